/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What a text's reader makes: a rectangle of symbols, whose meaning the legend gives. */
#ifndef MAZECTL_SHEET_H
#define MAZECTL_SHEET_H

#include "puzzle/moves.h"
#include "source.h"

#define MOST_OTHER_POINTS	4

/**
 * struct symbol_grid - a file's cells
 * @rows: as the engine counts them
 * @cols: likewise
 * @cells: a symbol for each, row by row
 * @stride: the bytes from one row to the next, which is @cols unless the cells are borrowed
 * @borrowed: @cells lie in the file's text
 * @costs: where numbers are costs, the cost of each cell whose symbol does not tell it, or else 0
 * @row_text: for messages, where each row begins in the text, or NULL
 * @span: the part of the text that the cells came from
 * @walls_between: as in &struct puzzle. A post or a drawn wall is then '#', and a room is ' ' or
 *	its marker. Where the file has a value for each side, that side is '0' or '1'.
 * @walls: the wall symbols, if the format fixes them
 * @has_no_markers: no symbol marks an endpoint
 * @rows_from_one: the file calls its first row 1
 * @has_end: the file states this endpoint apart from its cells
 * @ends: and this is where, in the file's own cells and from 0
 * @has_loose_key: the key that gives it could also mean something else
 * @other_points: cells that the file names under keys which mean nothing to us
 * @other_point_count: how many
 * @unclear_ends: a place where the file seems to state an endpoint in a way that we cannot use
 */
struct symbol_grid {
	u32 rows;
	u32 cols;
	u8 *cells;
	size_t stride;
	bool borrowed;
	u8 *costs;
	const u8 **row_text;
	struct line span;
	bool walls_between;
	const char *walls;
	bool has_no_markers;
	bool rows_from_one;
	bool has_end[ENDS];
	struct maze_point ends[ENDS];
	bool has_loose_key[ENDS];
	struct maze_point other_points[MOST_OTHER_POINTS];
	u32 other_point_count;
	const u8 *unclear_ends;
};

/* What files call the start and the goal, each list ending in NULL. Messages use the first. */
extern const char *const end_names[ENDS][7];

int grid_allocate(struct source *source, struct symbol_grid *grid, const u8 *where, u64 rows,
		  u64 cols);
int grid_allocate_folded(struct source *source, struct symbol_grid *grid, u64 cells);
void grid_free(struct symbol_grid *grid);
bool is_side_value(const char *flag);
int check_flags_fit(struct source *source, const struct symbol_grid *grid);

/* True if the file has a value for each side of a cell, and nothing in the cells themselves. */
static inline bool has_only_sides(const struct symbol_grid *grid)
{
	return grid->walls_between && grid->has_no_markers;
}

static inline u8 *grid_row(const struct symbol_grid *grid, u32 row)
{
	return grid->cells + row * grid->stride;
}

static inline u8 grid_at(const struct symbol_grid *grid, struct maze_point point)
{
	return grid_row(grid, point.row)[point.col];
}

/* Gives @cell, which is one of the grid's, the symbol for a decoded @text such as "1" or "2.0". */
static inline void grid_put(struct source *source, struct symbol_grid *grid, u8 *cell,
			    const u8 *text, size_t length)
{
	if (length == 1)
		*cell = *text;
	else
		*cell = symbol_of_text(&source->symbols, text, length,
				       grid->costs ? &grid->costs[cell - grid->cells] : NULL);
}

#endif
