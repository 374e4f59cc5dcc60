// SPDX-License-Identifier: GPL-2.0 OR MIT
/* An empty line or a comment among the rows may be a slip, or may lie between two mazes. */
#include "block.h"

/* One row alone is no maze. */
#define LEAST_ROWS	2
/* An outer wall has no more doors than this in its top or its bottom, or down one side. */
#define MOST_DOORS	2
/* A maze beside another is at least so many characters wide and high. */
#define LEAST_SIDE	3
/*
 * The band between two mazes has a symbol on both sides in more rows than this. The rest are doors.
 */
#define MOST_ROWS	SHARE(1, 2)

static u32 lines_between(const struct row_layout *layout, u32 row)
{
	const u8 *at = layout->rows.at[row - 1].end, *end = layout->rows.at[row].begin;
	u32 count = 0;

	for (; (at = memchr(at, '\n', end - at)); at++)
		count++;
	return count;
}

/* In a file with an empty line after every row, only a wider space than that is a gap. */
static u32 usual_distance(const struct row_layout *layout)
{
	u32 least = UINT32_MAX;

	for (u32 row = 1; row < layout->rows.count; row++)
		least = min_t(u32, least, lines_between(layout, row));
	return least;
}

/* The first row after @first that has a gap above it, or else the number of rows. */
static u32 end_of_part(const struct row_layout *layout, u32 usual, u32 first)
{
	u32 row = first + 1;

	while (row < layout->rows.count && lines_between(layout, row) == usual)
		row++;
	return row;
}

/* True if @count cells, each @step bytes after the last, are @wall but for a door or two. */
static bool is_outer_wall(const u8 *cells, u32 count, size_t step, u8 wall)
{
	u32 doors = 0, walls = 0;

	for (u32 i = 0; i < count; i++) {
		walls += cells[i * step] == wall;
		doors += i && cells[i * step] != wall && cells[(i - 1) * step] == wall;
	}
	return *cells == wall && doors <= MOST_DOORS && is_over(walls, HALF, count);
}

static bool row_is_wall(const struct symbol_grid *grid, u32 row)
{
	const u8 *cells = grid_row(grid, row);
	u32 length = grid->cols;

	/* The narrower of two drawings has been filled up with blanks. */
	while (length > 1 && cells[length - 1] == ' ')
		length--;
	return firm_role(*cells) != ROLE_OPEN && cells[length - 1] == *cells &&
	       is_outer_wall(cells, length, 1, *cells);
}

static bool is_walled_in(const struct symbol_grid *grid)
{
	const u8 *corner = grid_row(grid, 0);

	return row_is_wall(grid, 0) && row_is_wall(grid, grid->rows - 1) &&
	       is_outer_wall(corner, grid->rows, grid->stride, *corner) &&
	       is_outer_wall(corner + grid->cols - 1, grid->rows, grid->stride, *corner);
}

/* True if there are just two symbols that occur once, and the gap above @row lies between them. */
static bool parts_two_markers(const struct symbol_counts *counts, u32 row)
{
	u32 above = 0, below = 0;
	u8 symbol;

	for_each_symbol(symbol, counts) {
		if (counts->count[symbol] != 1 || !is_one_of(symbol, START_LETTERS GOAL_LETTERS))
			continue;
		if (counts->first[symbol].row < row)
			above += is_one_of(symbol, START_LETTERS) ? 1 : 2;
		else
			below += is_one_of(symbol, START_LETTERS) ? 1 : 2;
	}
	return above * below == 2;
}

/* A gap may end a maze, unless something shows that the rows on both sides belong together. */
static bool may_end_maze(const struct symbol_counts *counts, u32 row, bool has_size)
{
	const struct symbol_grid *grid = counts->grid;

	if (has_size)
		return false;
	if (row_is_wall(grid, row - 1) && row_is_wall(grid, row))
		return true;
	return !is_walled_in(grid) && !parts_two_markers(counts, row);
}

static int refuse_parts(struct source *source, const struct row_layout *layout, u32 usual, u32 gap)
{
	const struct line *rows = layout->rows.at;
	u32 suggested = 0;

	for (u32 first = 0, end; first < layout->rows.count && suggested < MOST_CHOICES;
	     first = end) {
		end = end_of_part(layout, usual, first);
		if (end - first < LEAST_ROWS)
			continue;
		choose_lines(suggest(source), source,
			     (struct line){ rows[first].begin, rows[end - 1].end, 0 });
		suggested++;
	}
	choose_lines(suggest(source), source, layout->whole);
	return refuse(source, line_end(rows[gap - 1].end) + 1, "this line may end one maze, %s",
		      "and another may follow; give --lines, or give each a file of its own");
}

int check_gaps(const struct symbol_counts *counts, const struct row_layout *layout, bool has_size)
{
	const u32 rows = layout->rows.count, usual = usual_distance(layout);

	for (u32 row = end_of_part(layout, usual, 0); row < rows;
	     row = end_of_part(layout, usual, row))
		if (row >= LEAST_ROWS && rows - row >= LEAST_ROWS &&
		    may_end_maze(counts, row, has_size))
			return refuse_parts(counts->source, layout, usual, row);
	return STATUS_OK;
}

/* True if @row has only blanks from column @first up to @end, and something on either side. */
static bool has_band(struct line row, size_t first, size_t end)
{
	return end < length_of(row) &&
	       strspn((const char *)row.begin + first, " \t") == end - first &&
	       !is_blank(row.begin[first - 1]);
}

/*
 * Two mazes side by side have a band of blanks between them, which is the only tab or the widest
 * gap.
 */
int check_side_by_side(struct source *source, const struct row_layout *layout)
{
	const struct line top = *layout->rows.at;
	const u8 *tab = memchr(top.begin, '\t', length_of(top));
	size_t first = 0, widest = 0, second = 0, width;
	u32 banded = 0;

	for (const u8 *at = without_indent(top).begin; at < top.end; at += width ?: 1) {
		width = strspn((const char *)at, " \t");
		second = max_t(size_t, second, min_t(size_t, width, widest));
		if (width > widest) {
			first = at - top.begin;
			widest = width;
		}
	}
	if (tab && tab == memrchr(top.begin, '\t', length_of(top))) {
		first = tab - top.begin;
		widest = 1;
	} else if (widest <= max_t(size_t, second, 1)) {
		return STATUS_OK;
	}
	if (source->options->cols || layout->is_array || layout->rows.count < LEAST_SIDE ||
	    first < LEAST_SIDE ||
	    first + widest + LEAST_SIDE > length_of(top))
		return STATUS_OK;
	for (u32 row = 0; row < layout->rows.count; row++)
		banded += has_band(layout->rows.at[row], first, first + widest);
	if (is_at_most(banded, MOST_ROWS, layout->rows.count))
		return STATUS_OK;
	for (u32 row = 0; row < layout->rows.count; row++)
		for (size_t col = first; col < first + widest; col++)
			if (!is_blank(character_at(layout->rows.at[row], col)))
				return STATUS_OK;
	choose(suggest(source), READ_COLS, "%u", layout->cols);
	return refuse(source, top.begin + first, "these blanks may part two mazes; %s",
		      "give each a file of its own, or --cols if this is one");
}

/* Where cells have sides, two mazes show as an empty line in the text and a wall right across. */
int check_stacked_sides(struct source *source, const struct symbol_grid *grid)
{
	const u8 *gap = memmem(grid->span.begin, length_of(grid->span), "\n\n", 2);

	for (u32 row = 2; gap && source->decoded && row + 1 < grid->rows; row += 2) {
		u32 col = 1;

		while (col < grid->cols && grid_row(grid, row)[col] == grid_row(grid, 1)[0])
			col += 2;
		if (col < grid->cols || source->options->lines.first)
			continue;
		choose_lines(suggest(source), source, (struct line){ grid->span.begin, gap, 0 });
		choose_lines(suggest(source), source, (struct line){ gap + 2, grid->span.end, 0 });
		choose_lines(suggest(source), source, grid->span);
		return refuse(source, gap + 1, "this line may end one maze; give --lines");
	}
	return STATUS_OK;
}
