/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The outer border of a grid, and the gaps in it. */
#ifndef MAZECTL_BORDER_H
#define MAZECTL_BORDER_H

#include "puzzle/coordinates.h"

/**
 * struct gap - a run of open cells along the border
 * @first: its place on the border, which runs clockwise from the top left
 * @length: its cells
 */
struct gap {
	u32 first;
	u32 length;
};

u32 border_length(struct box box);
struct maze_point border_cell(struct box box, u32 place);
bool has_outer_wall(const struct puzzle *puzzle);
u32 border_gaps(const struct puzzle *puzzle, struct gap **gaps);
struct maze_point gap_middle(const struct puzzle *puzzle, struct gap gap);
struct maze_point gap_cell(const struct puzzle *puzzle, struct gap gap, u32 index);
bool gap_has_start(const struct puzzle *puzzle, struct gap gap);

#endif
