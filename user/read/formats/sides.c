// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The way from cells with four sides to a grid like a wall drawing's, in which every cell, side and
 * corner post has a place of its own. Two neighbours write their shared side to the same place, so
 * the second one finds out whether they agree.
 *
 *	north, west | north, east		#####
 *	------------+------------	->	#   #
 *	west, south | east, south		# # #
 *						#   #
 *						#####
 */
#include "sides.h"

/* What a place holds. The legend will say which of CLEAR and SET is the wall. */
enum { UNTOUCHED = SYMBOL_MISSING, CELL = ' ', CLEAR = '0', SET = '1' };

static const char *const side_names[SIDES][4] = {
	{ "north", "n", "top", "up" },
	{ "east", "e", "right", "right" },
	{ "south", "s", "bottom", "down" },
	{ "west", "w", "left", "left" },
};

enum side side_named(const char *word, size_t length)
{
	for (enum side side = 0; side < SIDES; side++)
		for (size_t i = 0; i < ARRAY_SIZE(*side_names); i++)
			if (strlen(side_names[side][i]) == length &&
			    !strncasecmp(word, side_names[side][i], length))
				return side;
	return SIDES;
}

static int put_cell(struct source *source, struct symbol_grid *grid, struct sided_cell cell)
{
	u8 *middle = &grid_row(grid, 2 * cell.point.row + 1)[2 * cell.point.col + 1];
	u8 *places[SIDES] = { middle - grid->cols, middle + 1, middle + grid->cols, middle - 1 };

	if (*middle != UNTOUCHED)
		return refuse(source, grid->span.begin, "cell %u of row %u is listed twice",
			      cell.point.col + 1, cell.point.row + 1);
	*middle = CELL;
	for (enum side side = 0; side < SIDES; side++) {
		u8 value = cell.set & (1 << side) ? SET : CLEAR;

		if (*places[side] != UNTOUCHED && *places[side] != value)
			return refuse(source, grid->span.begin,
				      "cell %u of row %u and the one to its %s disagree about a wall",
				      cell.point.col + 1, cell.point.row + 1, *side_names[side]);
		*places[side] = value;
	}
	return STATUS_OK;
}

int put_sides(struct source *source, struct symbol_grid *grid, const struct sided_cell *cells,
	      size_t count, enum set_means means)
{
	u64 rows = 0, cols = 0;
	int status;

	for (size_t i = 0; i < count; i++) {
		rows = max_t(u64, rows, cells[i].point.row + 1);
		cols = max_t(u64, cols, cells[i].point.col + 1);
	}
	status = check_size(source, grid->span.begin, rows, cols);
	if (status)
		return status;
	if (count < rows * cols)
		return refuse(source, grid->span.begin,
			      "cells are missing: a %llu x %llu maze lists only %zu",
			      rows, cols, count);
	status = allocate_rooms(source, grid, rows, cols);
	for (size_t i = 0; i < count && !status; i++)
		status = put_cell(source, grid, cells[i]);
	if (status)
		return status;
	for (u8 *place = grid->cells; place < grid_row(grid, grid->rows); place++)
		if (*place == UNTOUCHED)
			*place = '#';
	grid->has_no_markers = true;
	if (means != SET_IS_UNKNOWN)
		grid->walls = means == SET_IS_WALL ? "1" : "0";
	return STATUS_OK;
}
