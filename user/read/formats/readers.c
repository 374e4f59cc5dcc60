// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "readers.h"

#define MOST_TITLE_LINES	64

/* The first line that @fits, or one that begins at NULL. A large file is ruled out at its top. */
struct line find_near_top(const struct source *source, bool (*fits)(struct line line))
{
	const u8 *at = source->text, *end = at + source->size;

	for (u32 i = 0; i < MOST_TITLE_LINES && at < end; i++, at = line_end(at) + 1) {
		struct line line = without_indent(trimmed(at, line_end(at)));

		if (fits(line))
			return line;
	}
	return (struct line){};
}

/* Makes a grid in which each cell, each wall and each corner post has a place of its own. */
int allocate_rooms(struct source *source, struct symbol_grid *grid, u64 rows, u64 cols)
{
	grid->walls_between = true;
	return grid_allocate(source, grid, grid->span.begin, 2 * rows + 1, 2 * cols + 1);
}
