// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "endpoints.h"

int ends_add(struct source *source, struct maze_point **ends, u32 *count, enum end end,
	     struct maze_point point)
{
	if (*count == MAZE_MAX_ENDS)
		return too_big(source, NULL, "past the limit of %u %ss; choose one with --%s",
			       MAZE_MAX_ENDS, *end_names[end], *end_names[end]);
	if (!points_append(ends, count, point))
		return too_big(source, NULL, "out of memory");
	return STATUS_OK;
}

int puzzle_add_end(struct source *source, struct puzzle *puzzle, enum end end,
		   struct maze_point point)
{
	if (end == START)
		return ends_add(source, &puzzle->starts, &puzzle->start_count, end, point);
	return ends_add(source, &puzzle->goals, &puzzle->goal_count, end, point);
}

/* @base is what @typed counts from. A file counts from 0, whatever the user does. */
static int add_cell(struct source *source, struct puzzle *puzzle, enum end end,
		    struct typed_cell typed, u32 base)
{
	const u32 rows = puzzle_own_rows(puzzle), cols = puzzle_own_cols(puzzle);
	const struct maze_point cell = resolve_cell(typed, base, rows, cols);
	const u32 shift = puzzle->base - base;

	if ((cell.row < rows && cell.col < cols) || source->options->unchecked)
		return puzzle_add_end(source, puzzle, end, puzzle_from_own(puzzle, cell));
	return refuse(source, NULL,
		      "the %s %lld,%lld is outside the grid of %u rows and %u columns (%s %u)",
		      *end_names[end], typed.row + shift, typed.col + shift, rows, cols,
		      "cells are ROW,COL, from", puzzle->base);
}

int add_typed_ends(struct source *source, struct puzzle *puzzle)
{
	const struct read_options *options = source->options;

	for (enum end end = START; end < ENDS; end++) {
		for (u32 i = 0; i < options->end_count[end]; i++) {
			const struct endpoint *given = &options->ends[end][i];
			int status;

			if (given->is_symbol)
				continue;
			status = add_cell(source, puzzle, end, given->cell, options->base);
			if (status)
				return status;
		}
	}
	return STATUS_OK;
}

/* Adds every cell that holds @symbol. */
static int add_holders(const struct symbol_counts *counts, struct puzzle *puzzle, enum end end,
		       u8 symbol)
{
	const struct symbol_grid *grid = counts->grid;
	u32 left = counts->count[symbol];

	for (u32 row = counts->first[symbol].row; left; row++) {
		const u8 *cells = grid_row(grid, row), *at = cells;

		for (; (at = memchr(at, symbol, cells + grid->cols - at)); at++, left--) {
			const struct maze_point cell = { row, at - cells };
			int status = puzzle_add_end(counts->source, puzzle, end, cell);

			if (status)
				return status;
		}
	}
	return STATUS_OK;
}

static int add_named_end(const struct symbol_counts *counts, struct puzzle *puzzle, enum end end)
{
	struct source *source = counts->source;
	const struct read_options *options = source->options;
	const struct maze_point stated = counts->grid->ends[end];

	if (!options->end_count[end] && counts->grid->has_end[end])
		return add_cell(source, puzzle, end, (struct typed_cell){ stated.row, stated.col },
				0);
	for (u32 i = 0; i < options->end_count[end]; i++) {
		const struct endpoint *given = &options->ends[end][i];
		int status;
		u8 symbol;

		if (!given->is_symbol)
			continue;
		symbol = symbol_of_flag(source, given->text);
		if (!counts->count[symbol] || has_only_sides(counts->grid))
			return refuse(source, NULL, "--%s: no cell holds '%.40s'; %s",
				      *end_names[end], given->text,
				      "give a symbol of the maze, or ROW,COL");
		status = add_holders(counts, puzzle, end, symbol);
		if (status)
			return status;
	}
	return STATUS_OK;
}

int add_named_ends(const struct symbol_counts *counts, struct puzzle *puzzle)
{
	int status = add_named_end(counts, puzzle, START);

	if (status)
		return status;
	return add_named_end(counts, puzzle, GOAL);
}

bool end_is_given(const struct symbol_counts *counts, enum end end)
{
	return counts->source->options->end_count[end] || counts->grid->has_end[end];
}

bool given_cell(const struct symbol_counts *counts, enum end end, struct maze_point *cell)
{
	const struct read_options *options = counts->source->options;
	const struct symbol_grid *grid = counts->grid;
	const u32 scale = grid->walls_between ? 2 : 1;

	if (!options->end_count[end]) {
		*cell = grid->ends[end];
		return grid->has_end[end];
	}
	*cell = resolve_cell(options->ends[end]->cell, options->base, grid->rows / scale,
			     grid->cols / scale);
	return !options->ends[end]->is_symbol;
}

/* A second start is more often a slip, or a letter that means something else, than it is meant. */
static int refuse_second_start(const struct symbol_counts *counts, const struct puzzle *puzzle,
			       u8 symbol)
{
	struct source *source = counts->source;

	choose_cell(suggest(source), START, puzzle, puzzle->starts[0]);
	choose_cell(suggest(source), START, puzzle, puzzle->starts[1]);
	if (counts->count[symbol] > 1)
		choose(suggest(source), READ_START, "%s", name_of(source, symbol));
	return refuse(source, place_of(counts, symbol),
		      "there is a start at %s, and a second start at %s; give --start",
		      cell_name(puzzle, puzzle->starts[0]).text,
		      cell_name(puzzle, puzzle->starts[1]).text);
}

static int refuse_second_goal(const struct symbol_counts *counts, u8 first, u8 second)
{
	struct source *source = counts->source;

	choose(suggest(source), READ_GOAL, "%s", name_of(source, first));
	choose(suggest(source), READ_GOAL, "%s", name_of(source, second));
	return refuse(source, place_of(counts, second), "'%s' may be a goal too; give --goal",
		      name_of(source, second));
}

static int add_marked_end(const struct symbol_counts *counts, const struct legend *legend,
			  struct puzzle *puzzle, enum end end)
{
	const bool matters = is_needed(counts->source->options, end);
	u8 symbol, earlier = 0;

	for_each_symbol(symbol, counts) {
		int status;

		if (legend->role[symbol] != role_of_end(end))
			continue;
		if (end == GOAL && earlier && matters)
			return refuse_second_goal(counts, earlier, symbol);
		status = add_holders(counts, puzzle, end, symbol);
		if (status)
			return status;
		if (end == START && puzzle->start_count > 1 && matters)
			return refuse_second_start(counts, puzzle, symbol);
		earlier = symbol;
	}
	return STATUS_OK;
}

int add_marked_ends(const struct symbol_counts *counts, const struct legend *legend,
		    struct puzzle *puzzle)
{
	for (enum end end = START; end < ENDS; end++) {
		int status;

		if (end_is_given(counts, end))
			continue;
		status = add_marked_end(counts, legend, puzzle, end);
		if (status)
			return status;
	}
	return STATUS_OK;
}

static int check_open(struct source *source, const struct puzzle *puzzle, enum end end)
{
	const struct maze_point *list = list_of_ends(puzzle, end);

	for (u32 i = 0; i < count_of_ends(puzzle, end); i++)
		if (!puzzle_is_open(puzzle, list[i]))
			return refuse(source, NULL, "the %s %s is on a wall; move it with --%s%s",
				      *end_names[end], cell_name(puzzle, list[i]).text,
				      *end_names[end],
				      puzzle->walls_assumed ? ", or name the walls with --wall" :
							      "");
	return STATUS_OK;
}

int check_ends(struct source *source, struct puzzle *puzzle)
{
	const struct read_options *options = source->options;
	int status;

	puzzle->start_count = points_sort(puzzle->starts, puzzle->start_count);
	puzzle->goal_count = points_sort(puzzle->goals, puzzle->goal_count);
	if (options->unchecked || !is_needed(options, START))
		return STATUS_OK;
	status = check_open(source, puzzle, START);
	if (status || options->closest)
		return status;
	return check_open(source, puzzle, GOAL);
}
