// SPDX-License-Identifier: GPL-2.0 OR MIT
/* An empty line, a band of blanks, a double wall or a rule may be where the maze ends. */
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

	for (u32 i = 0; i < count && doors <= MOST_DOORS; i++) {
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

static bool has_only_one_symbol(const struct symbol_grid *grid, u32 row)
{
	return !memcmp(grid_row(grid, row), grid_row(grid, row) + 1, grid->cols - 1);
}

/* The top or the bottom of a maze has one door at most, where a row of rooms may have two. */
static bool is_end_wall(const struct symbol_grid *grid, u32 row)
{
	const u8 *cells = grid_row(grid, row);
	u32 doors = 0;

	if (!row_is_wall(grid, row))
		return false;
	for (u32 col = 1; col < grid->cols; col++)
		doors += cells[col] != *cells && cells[col - 1] == *cells;
	return doors <= 1;
}

/* True if outer walls meet above @row, with no way through both and a maze on either side. */
static bool is_seam(const struct symbol_grid *grid, u32 row)
{
	const u8 *above = grid_row(grid, row - 1), *below = grid_row(grid, row);

	for (u32 col = 0; col < grid->cols; col++)
		if (above[col] != *above && below[col] != *above)
			return false;
	return is_end_wall(grid, row - 1) && is_end_wall(grid, row) &&
	       !has_only_one_symbol(grid, row - 2) && !has_only_one_symbol(grid, row + 1) &&
	       is_walled_in(grid);
}

/* Two mazes may touch. Endpoints that are marked or stated show which one is meant. */
static int check_seams(const struct symbol_counts *counts, const struct row_layout *layout)
{
	struct source *source = counts->source;
	const struct line *rows = layout->rows.at, whole = layout->whole;

	if (counts->kinds > 2 || source->options->end_count[START] || layout->cols <= LEAST_SIDE)
		return STATUS_OK;
	for (u32 row = LEAST_SIDE; row + LEAST_SIDE <= layout->rows.count; row++) {
		if (!is_seam(counts->grid, row))
			continue;
		choose_lines(suggest(source), source,
			     (struct line){ whole.begin, rows[row - 1].end, 0 });
		choose_lines(suggest(source), source,
			     (struct line){ rows[row].begin, whole.end, 0 });
		choose_lines(suggest(source), source, whole);
		return refuse(source, rows[row].begin, "two outer walls meet here, so %s",
			      "another maze may begin; give --lines");
	}
	return STATUS_OK;
}

/* A row of wall that stands apart may belong to a title. */
static bool is_banner(const struct symbol_grid *grid, u32 row)
{
	return grid->rows > LEAST_SIDE && *grid_row(grid, row) == '#' &&
	       has_only_one_symbol(grid, row);
}

int check_gaps(const struct symbol_counts *counts, const struct row_layout *layout, bool has_size)
{
	const u32 rows = layout->rows.count, usual = usual_distance(layout);

	for (u32 row = end_of_part(layout, usual, 0); row < rows;
	     row = end_of_part(layout, usual, row))
		if ((row >= LEAST_ROWS || is_banner(counts->grid, 0)) &&
		    (rows - row >= LEAST_ROWS || is_banner(counts->grid, row)) &&
		    may_end_maze(counts, row, has_size))
			return refuse_parts(counts->source, layout, usual, row);
	return has_size ? STATUS_OK : check_seams(counts, layout);
}

/* True if @row has only blanks from column @first up to @end, and something on either side. */
static bool has_band(struct line row, size_t first, size_t end)
{
	return end < length_of(row) &&
	       strspn((const char *)row.begin + first, " \t") == end - first &&
	       !is_blank(row.begin[first - 1]);
}

/* True if the columns from @first up to @end are blank all the way down, between two mazes. */
static bool parts_mazes(const struct row_layout *layout, size_t first, size_t end)
{
	const u32 rows = layout->rows.count;
	u32 banded = 0;

	if (first < layout->skip + LEAST_SIDE || end + LEAST_SIDE > length_of(*layout->rows.at))
		return false;
	for (u32 row = 0; row < rows; row++) {
		for (size_t col = first; col < end; col++)
			if (!is_blank(character_at(layout->rows.at[row], col)))
				return false;
		banded += has_band(layout->rows.at[row], first, end);
	}
	/* One blank could be a corridor, so it needs outer walls on both sides. */
	return is_over(banded, MOST_ROWS, rows) && (end - first > 1 || rows - banded <= MOST_DOORS);
}

/* The most blanks that the cells of a row have between them, apart from its one widest gap. */
static size_t usual_gap(const struct row_layout *layout)
{
	const struct line top = without_indent(*layout->rows.at);
	size_t widest = 0, second = 0, width;

	if (!layout->dialect->separator && !layout->is_spaced)
		return 0;
	for (const u8 *at = top.begin; at < top.end; at += width ?: 1) {
		width = strspn((const char *)at, " \t");
		second = max_t(size_t, second, min_t(size_t, width, widest));
		widest = max_t(size_t, widest, width);
	}
	return max_t(size_t, second, 1);
}

/* Mazes side by side are parted by the only tab, or by more blanks than part their cells. */
int check_side_by_side(struct source *source, const struct row_layout *layout)
{
	const struct line top = *layout->rows.at;
	const u8 *tab = memchr(top.begin, '\t', length_of(top));
	const size_t usual = usual_gap(layout);
	size_t width;

	if (source->options->cols || layout->is_array || layout->rows.count < LEAST_SIDE)
		return STATUS_OK;
	if (tab != memrchr(top.begin, '\t', length_of(top)))
		tab = NULL;
	for (const u8 *at = without_indent(top).begin; at < top.end; at += width ?: 1) {
		width = strspn((const char *)at, " \t");
		if ((width <= usual && at != tab) ||
		    !parts_mazes(layout, at - top.begin, at - top.begin + width))
			continue;
		choose(suggest(source), READ_COLS, "%u", layout->cols);
		return refuse(source, at, "these blanks may part two mazes; %s",
			      "give each a file of its own, or --cols if this is one");
	}
	return STATUS_OK;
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

/* Whether @symbol fills whole rows, or the first column, and is nowhere else. */
static bool is_only_in_stripes(const struct symbol_counts *counts, u8 symbol)
{
	const struct symbol_grid *grid = counts->grid;
	u32 in_first_column = 0, in_rows = 0;

	for (u32 row = 0; row < grid->rows; row++) {
		in_first_column += *grid_row(grid, row) == symbol;
		if (*grid_row(grid, row) == symbol && has_only_one_symbol(grid, row))
			in_rows += grid->cols;
	}
	return counts->count[symbol] == (in_first_column == grid->rows ? grid->rows : in_rows);
}

/* A rule under a title, or the dashes of a list, would be a corridor beside the real floor. */
int check_stripes(const struct symbol_counts *counts, const struct legend *legend,
		  const struct row_layout *layout)
{
	u32 floors = 0;
	u8 symbol;

	if (!layout->rows.count || layout->is_plain)
		return STATUS_OK;
	for_each_symbol(symbol, counts)
		floors += legend->role[symbol] == ROLE_OPEN;
	for_each_symbol(symbol, counts)
		if (floors > 1 && legend->role[symbol] == ROLE_OPEN &&
		    is_one_of(symbol, RULE_SYMBOLS) && !legend->named[symbol] &&
		    !legend->cost[symbol] && counts->count[symbol] > 1 &&
		    is_only_in_stripes(counts, symbol))
			return refuse(counts->source, counts->grid->span.begin,
				      "'%c' fills whole rows or a column, so it may be a rule or %s",
				      symbol, "list marks; take it away, or name it with --open");
	return STATUS_OK;
}
