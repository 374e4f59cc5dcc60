/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the formats share that store, for each cell, which of its four sides have a wall. */
#ifndef MAZECTL_SIDES_H
#define MAZECTL_SIDES_H

#include "readers.h"

enum side { SIDE_NORTH, SIDE_EAST, SIDE_SOUTH, SIDE_WEST, SIDES };

#define ALL_SIDES	((1 << SIDES) - 1)

/* @point counts from 0, and @set has a bit for each side that the file marks as 1 or true. */
struct sided_cell {
	struct maze_point point;
	u8 set;
};

/* What a side that is 1 or true stands for, if the format says. */
enum set_means { SET_IS_UNKNOWN, SET_IS_WALL, SET_IS_OPEN };

/* Gives SIDES for a word that names no side. */
enum side side_named(const char *word, size_t length);
int put_sides(struct source *source, struct symbol_grid *grid, const struct sided_cell *cells,
	      size_t count, enum set_means means);

#endif
