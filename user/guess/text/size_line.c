// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The numbers above and below a maze. A size among them is evidence that no row was lost, but it
 * may count rooms or leave out the border. Any other numbers may be endpoints.
 */
#include "block.h"

#define MOST_NUMBERS	8
#define LONGEST_LINE	(8 * MOST_NUMBERS)
/* A size, a start and a goal are six numbers. One number alone is a size only if it is small. */
#define FEW_NUMBERS	6
#define LARGEST_SIZE	9999

/* True for a few whole numbers. One such as 0110 is a row of digits, and 12345 a ruler. */
bool is_number_line(struct line line)
{
	u64 numbers[MOST_NUMBERS];
	u32 count;

	if (length_of(line) > LONGEST_LINE)
		return false;
	for (const u8 *at = line.begin; at + 1 < line.end; at++)
		if (*at == '0' && is_digit(at[1]) && (at == line.begin || !is_digit(at[-1])))
			return false;
	count = parse_numbers(line.begin, line.end, numbers, MOST_NUMBERS);
	return count == 1 ? numbers[0] <= LARGEST_SIZE : count && count <= FEW_NUMBERS;
}

enum way_to_count { ALL_CELLS, INSIDE_BORDER, ROOMS, WAYS };

static bool counts(u64 number, u32 cells, enum way_to_count way)
{
	const u64 ways[WAYS] = {
		[ALL_CELLS] = number, [INSIDE_BORDER] = number + 2, [ROOMS] = 2 * number + 1,
	};

	return ways[way] == cells;
}

static bool is_size(u64 one, u64 other, const struct symbol_grid *grid)
{
	for (enum way_to_count way = 0; way < WAYS; way++)
		if ((counts(one, grid->rows, way) && counts(other, grid->cols, way)) ||
		    (counts(other, grid->rows, way) && counts(one, grid->cols, way)))
			return true;
	return false;
}

/* Gathers the numbers of the lines from @first to just before @end, and returns how many. */
static u32 gather(const struct line *first, const struct line *end, u64 *numbers)
{
	u32 count = 0;

	for (; first < end && count < MOST_NUMBERS; first++)
		count += parse_numbers(first->begin, first->end, numbers + count,
				       MOST_NUMBERS - count);
	return min_t(u32, count, MOST_NUMBERS);
}

/* How many of the @numbers are the maze's size, or a 1 before it that counts the mazes. */
static u32 size_among(const u64 *numbers, u32 count, const struct symbol_grid *grid)
{
	for (u32 i = 0; i + 1 < count; i++)
		if (is_size(numbers[i], numbers[i + 1], grid))
			return 2 + (i == 1 && numbers[0] == 1);
	for (u32 i = 0; i < count && i <= (numbers[0] == 1); i++)
		if (is_size(numbers[i], numbers[i], grid) ||
		    (count == 1 && *numbers == grid->rows))
			return i + 1;
	return 0;
}

/* Numbers that are no size may be an endpoint, if they lie in the grid and fit neither side. */
static bool may_be_cells(const u64 *numbers, u32 count, const struct symbol_grid *grid)
{
	for (u32 i = 0; i < count; i++)
		if (numbers[i] == grid->cols || (count > 1 && numbers[i] == grid->rows) ||
		    (count > 1 && numbers[i] > max_t(u32, grid->rows, grid->cols)))
			return false;
	return true;
}

static bool has_cells_of(const struct symbol_grid *grid, struct line line)
{
	for (const u8 *at = line.begin; at < line.end; at++)
		if (is_digit(*at) && !memchr(grid->cells, *at, grid->cols) &&
		    !memchr(grid_row(grid, grid->rows / 2), *at, grid->cols))
			return false;
	return true;
}

/* The first of the source's lines that ends after @at. */
static const struct line *line_after(const struct source *source, const u8 *at)
{
	const struct line *line = source->lines.at, *end = line + source->lines.count;

	while (line < end && line->end < at)
		line++;
	return line;
}

static void find_numbers_below(const struct source *source, struct symbol_grid *grid)
{
	const struct line *end = source->lines.at + source->lines.count;
	u64 numbers[MOST_NUMBERS];

	for (const struct line *line = line_after(source, grid->span.end + 1); line < end; line++)
		if (!grid->unclear_ends && is_number_line(*line) &&
		    gather(line, line + 1, numbers) > 1)
			grid->unclear_ends = line->begin;
}

int check_size_line(struct source *source, const struct row_layout *layout,
		    struct symbol_grid *grid, bool *is_stated)
{
	const struct line *top = line_after(source, grid->span.begin), *first = top, *line;
	u64 numbers[MOST_NUMBERS] = {};
	u32 count, used, labels;

	find_numbers_below(source, grid);
	while (top > source->lines.at && is_header(layout->dialect, top[-1], &labels) &&
	       labels >= grid->cols && labels > 2)
		first = --top;
	for (line = top; line-- > source->lines.at && (!length_of(*line) || is_number_line(*line));)
		first = length_of(*line) ? line : first;
	count = gather(first, top, numbers);
	used = size_among(numbers, count, grid);
	*is_stated = used;
	if (count - used > 1)
		grid->unclear_ends = first->begin;
	if (!count || used)
		return STATUS_OK;

	if (check_size(source, first->begin, numbers[0] ?: 1, numbers[count > 1] ?: 1) && count > 1)
		return STATUS_LIMIT;
	if (length_of(top[-1]) && has_cells_of(grid, top[-1]) && count > 1)
		return refuse_row(source, top[-1].end, count_cells(layout->dialect, top[-1]),
				  grid->cols);
	if (may_be_cells(numbers, count, grid))
		return STATUS_OK;
	return refuse(source, first->begin, "the size here is %llu x %llu, but the grid is %u x %u",
		      numbers[0], numbers[count > 1], grid->rows, grid->cols);
}
