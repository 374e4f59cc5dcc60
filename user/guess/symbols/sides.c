// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Which value is a wall, in a file that has a value for each side of each cell. */
#include "symbols.h"

/* Neighbours agree whichever value is the wall. But a maze has more wall than door around it. */
static bool border_is_set(const struct symbol_grid *grid)
{
	const u8 *top = grid_row(grid, 0), *bottom = grid_row(grid, grid->rows - 1);
	u32 set = 0, all = 0;

	for (u32 row = 1; row < grid->rows; row += 2, all += 2)
		set += (*grid_row(grid, row) == '1') + (grid_row(grid, row)[grid->cols - 1] == '1');
	for (u32 col = 1; col < grid->cols; col += 2, all += 2)
		set += (top[col] == '1') + (bottom[col] == '1');
	return is_at_least(set, HALF, all);
}

void guess_side_values(const struct symbol_counts *counts, struct legend *legend)
{
	struct source *source = counts->source;
	const u8 wall = border_is_set(counts->grid) ? '1' : '0', open = wall == '1' ? '0' : '1';

	legend->role[wall] = counts->count[wall] ? ROLE_WALL : ROLE_UNKNOWN;
	legend->role[open] = ROLE_OPEN;
	assume(source, "a side that is %s is a wall, as in the outer border",
	       wall == '1' ? "1 or true" : "0 or false");
	if (wall == '1')
		return;
	/* The file may just as well leave its outer walls out. */
	choose(guessed(source, "which value of a side is a wall"), READ_WALL, "0");
	doubt_wall(source, wall, open);
}
