/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the readers of several formats share. */
#ifndef MAZECTL_READERS_H
#define MAZECTL_READERS_H

#include "read/grid.h"
#include "read/text/text.h"

/**
 * struct drawing_kind - how to find a kind of drawing among other lines, and read it
 * @is_top: true for a line with which one may begin
 * @goes_on: true if @line belongs to the same drawing as the last line @above that is not empty
 * @read: fills the grid from a copy of the drawing's @lines, which it may change
 */
struct drawing_kind {
	bool (*is_top)(struct line line);
	bool (*goes_on)(struct line above, struct line line);
	int (*read)(struct source *source, struct symbol_grid *grid, struct lines lines);
};

extern const struct drawing_kind drawing_with_posts, drawing_with_underscores;

struct line find_near_top(const struct source *source, bool (*fits)(struct line line));
int allocate_rooms(struct source *source, struct symbol_grid *grid, u64 rows, u64 cols);

#endif
