// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A hexadecimal digit for each cell, with a bit for each of its sides. */
#include <ctype.h>
#include <stdlib.h>

#include "formats.h"

#define BETWEEN		" \t,;|\""
#define DECIMAL		"0123456789" BETWEEN
#define MOVES		"NESW"

static bool has_only_digits(struct line line)
{
	return has_only(line, "abcdefABCDEF" DECIMAL);
}

/* A letter must be among the digits, and not just those that mark endpoints among 0s and 1s. */
static bool is_surely_row(struct line line)
{
	return has_only_digits(line) && !has_only(line, DECIMAL) &&
	       !has_only(line, "01ABEFbe" BETWEEN);
}

/* Counts the digits in @line, and stores their @values unless that is NULL. */
static size_t take_digits(struct line line, u8 *values)
{
	size_t count = 0;

	for (const u8 *at = line.begin; at < line.end; at++) {
		if (values && isxdigit(*at))
			values[count] = is_digit(*at) ? *at - '0' : tolower(*at) - 'a' + 10;
		count += !!isxdigit(*at);
	}
	return count;
}

/* Goes from the row @model in the direction @step, over rows like it and empty lines. */
static const struct line *last_row(struct lines all, const struct line *model, int step)
{
	size_t cols = take_digits(*model, NULL);
	const struct line *last = model;

	for (size_t i = model - all.at + step; i < all.count; i += step) {
		if (has_only(all.at[i], BETWEEN))
			continue;
		if (!has_only_digits(all.at[i]) || length_of(all.at[i]) != length_of(*model) ||
		    take_digits(all.at[i], NULL) != cols)
			break;
		last = &all.at[i];
	}
	return last;
}

/* A row with a digit too few, too many or spoiled. Two numbers are a size or an endpoint. */
static bool is_nearly_row(struct line line, size_t cols)
{
	size_t digits = take_digits(line, NULL);

	if (has_only(line, DECIMAL))
		return digits >= cols && parse_numbers(line.begin, line.end, NULL, 0) != 2;
	return is_surely_row(line) || (digits + 1 >= cols && 2 * digits + 1 >= length_of(line));
}

/* How many more of the @moves go @forward than @back. */
static u64 travel(struct line moves, u8 forward, u8 back)
{
	u64 distance = 0;

	for (const u8 *at = moves.begin; at < moves.end; at++)
		distance += (*at == forward) - (*at == back);
	return distance;
}

/*
 * Below the rows may stand the start and the goal, each as X,Y, and then a path such as "EESW".
 * Some programs write ROW,COL instead, which shows in where that path leads.
 */
static int take_other_lines(struct source *source, struct symbol_grid *grid, size_t cols)
{
	const struct line rows = grid->span;
	u64 pairs[ENDS][2];
	bool row_first = false;
	int count = 0;

	for (u32 i = 0; i < source->lines.count; i++) {
		struct line line = without_indent(source->lines.at[i]);
		u32 numbers = parse_numbers(line.begin, line.end, NULL, 0);
		bool below = line.begin > rows.end;

		if (!length_of(line) || (line.begin >= rows.begin && !below))
			continue;
		if (below && numbers == 2 && count < ENDS) {
			parse_numbers(line.begin, line.end, pairs[count++], 2);
			grid->span.end = line.end;
		} else if (count == ENDS && has_only(line, MOVES)) {
			row_first = travel(line, 'E', 'W') != pairs[GOAL][0] - pairs[START][0] &&
				    travel(line, 'S', 'N') == pairs[GOAL][0] - pairs[START][0];
			grid->span.end = line.end;
		} else if ((below && numbers) || is_nearly_row(line, cols)) {
			return refuse(source, line.begin, "this is neither a row of %zu %s", cols,
				      "hexadecimal digits nor an endpoint below them, as X,Y");
		}
	}
	if (count == 1)
		return refuse(source, grid->span.end, "a goal must follow this start");
	for (int end = START; end < count; end++) {
		grid->has_end[end] = true;
		grid->ends[end].row = min_t(u64, pairs[end][!row_first], INT32_MAX);
		grid->ends[end].col = min_t(u64, pairs[end][row_first], INT32_MAX);
	}
	if (count)
		assume(source, "the endpoints below are %s", row_first ? "ROW,COL" : "X,Y");
	return STATUS_OK;
}

int read_hex(struct source *source, const struct hex_rows *hex, struct symbol_grid *grid)
{
	size_t count = hex->rows * hex->cols;
	struct sided_cell *cells;
	int status = check_size(source, hex->span.begin, 2 * hex->rows + 1, 2 * hex->cols + 1);

	if (status)
		return status;
	grid->span = hex->span;
	cells = must(calloc(count + 1, sizeof(*cells)));
	for (size_t i = 0; i < count; i++) {
		cells[i].point = (struct maze_point){ i / hex->cols, i % hex->cols };
		for (enum side side = 0; side < SIDES; side++)
			cells[i].set |= !!(hex->digits[i] & hex->bit[side]) << side;
	}
	assume(source, "a digit adds up north %u, east %u, south %u and west %u",
	       hex->bit[SIDE_NORTH], hex->bit[SIDE_EAST], hex->bit[SIDE_SOUTH],
	       hex->bit[SIDE_WEST]);
	status = put_sides(source, grid, cells, count, SET_IS_UNKNOWN);
	free(cells);
	if (status)
		return status;
	return take_other_lines(source, grid, hex->cols);
}

/* A flag that names other symbols than a side's 0 or 1 says that each digit is a cell. */
static bool digits_are_cells(const struct read_options *options)
{
	return options->costs || !is_side_value(options->wall) || !is_side_value(options->open);
}

bool find_hex_rows(const struct source *source, struct hex_rows *hex)
{
	const u8 *sure = find_near_top(source, is_surely_row).begin;
	const struct line *model = source->lines.at, *first, *last;

	if (!sure || !source->lines.count || digits_are_cells(source->options))
		return false;
	while (model->end <= sure && model + 1 < source->lines.at + source->lines.count)
		model++;
	first = last_row(source->lines, model, -1);
	last = last_row(source->lines, model, 1);
	*hex = (struct hex_rows){
		.span = { .begin = first->begin, .end = last->end },
		.cols = take_digits(*model, NULL),
		.digits = must(malloc(last->end - first->begin + 1)),
	};
	for (const struct line *row = first; row <= last; row++)
		hex->rows += take_digits(*row, hex->digits + hex->rows * hex->cols) > 0;
	return true;
}
