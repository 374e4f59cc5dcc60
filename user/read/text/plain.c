// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Exact first. If all the lines of a file are rows of one width, and they hold at most two known
 * symbols besides markers and what the flags name, then each line is a row and nothing is guessed.
 */
#include "rows.h"

/* The symbols that people draw walls and floors with. This does not say which is which. */
#define KNOWN_SYMBOLS	WALL_SYMBOLS OPEN_SYMBOLS "01*"
#define MOST_KNOWN	2
#define VECTOR		128

/**
 * struct check - how far the lines have been found to be plain
 * @source: the file
 * @legend: the symbols that the flags name
 * @dialect: the dialect that is being tried
 * @known: the known symbols so far, and then zeroes
 * @common: two symbols that have been accepted, with which most cells can be passed over
 * @has_only_single_blanks: each line so far is like "0 1 0", if blanks are the separator
 */
struct check {
	struct source *source;
	const struct legend *legend;
	const struct dialect *dialect;
	u8 known[MOST_KNOWN];
	u8 common[2];
	bool has_only_single_blanks;
};

static bool is_named(const struct check *check, u8 symbol)
{
	return check->legend->named[symbol] || check->legend->cost[symbol] ||
	       (check->source->options->costs && is_digit(symbol));
}

static bool accept_known(struct check *check, u8 symbol)
{
	if (!is_one_of(symbol, KNOWN_SYMBOLS) && symbol != SYMBOL_BLOCK)
		return false;
	for (u32 i = 0; i < MOST_KNOWN; i++) {
		if (!check->known[i])
			check->known[i] = symbol;
		if (check->known[i] == symbol)
			return true;
	}
	return false;
}

static bool accept_symbol(struct check *check, u8 symbol)
{
	if (symbol == check->common[0] || symbol == check->common[1])
		return true;
	if (is_one_of(symbol, START_LETTERS GOAL_LETTERS))
		return true;
	if (!is_named(check, symbol) && !accept_known(check, symbol))
		return false;
	check->common[1] = check->common[0];
	check->common[0] = symbol;
	return true;
}

/* The compiler turns a loop of a fixed length into vector instructions. */
static bool has_only_common(const struct check *check, const u8 *text)
{
	const u8 one = check->common[0], other = check->common[1];
	const u8 separator = check->dialect->separator;
	u8 others = 0;

	for (size_t i = 0; i < VECTOR; i++)
		others |= (text[i] != one) & (text[i] != other) & (text[i] != separator);
	return !others;
}

/* For a line in which each cell is one character. */
static bool accept_characters(struct check *check, struct line line)
{
	while (line.begin < line.end) {
		const u8 *end = line.begin + min_t(size_t, length_of(line), VECTOR);

		if (end - line.begin == VECTOR && has_only_common(check, line.begin))
			line.begin = end;
		for (; line.begin < end; line.begin++)
			if (*line.begin != check->dialect->separator &&
			    !accept_symbol(check, *line.begin))
				return false;
	}
	return true;
}

static bool accept_cell(struct check *check, struct line cell)
{
	struct symbols *symbols = &check->source->symbols;

	if (!length_of(cell) || !text_is_cell(symbols, cell.begin, length_of(cell)))
		return false;
	if (check->source->options->costs && length_of(cell) > 1)
		return true;
	return accept_symbol(check, symbol_of_text(symbols, cell.begin, length_of(cell), NULL));
}

/* Gives the number of cells in @line, or 0 if it is no plain row. */
static u32 accept_row(struct check *check, struct line line)
{
	struct splitter splitter = { check->dialect, line, {} };
	u32 count = 0;

	/* Among packed costs, "3 3" is a size, and no row with a blank in it. */
	if (!check->dialect->separator && check->source->options->costs &&
	    parse_numbers(line.begin, line.end, NULL, 0) == 2)
		return 0;
	if (!check->dialect->separator)
		return accept_characters(check, line) ? length_of(line) : 0;
	if (is_regular(check->dialect, line))
		return accept_characters(check, line) ? DIV_ROUND_UP(length_of(line), 2) : 0;
	check->has_only_single_blanks = false;
	for (; next_cell(&splitter); count++)
		if (!accept_cell(check, splitter.cell))
			return 0;
	return count;
}

static bool has_known(const struct check *check, u8 symbol)
{
	return memchr(check->known, symbol, MOST_KNOWN);
}

/*
 * Between walls and markers alone, uneven blanks are the floor of a drawing and separate nothing.
 */
static bool blanks_are_separators(const struct check *check)
{
	return check->has_only_single_blanks || check->source->options->costs ||
	       has_known(check, '0') || has_known(check, '.') || check->legend->named['0'];
}

/*
 * A drawing's blanks could also be indentation, spacing, or strays after the rows. That is so
 * unless some row begins at the left edge, some row reaches the right edge, and some odd column is
 * used.
 */
static bool blanks_are_plainly_cells(struct lines rows, size_t width)
{
	bool left = false, right = false, odd = false;

	for (u32 i = 0; i < rows.count; i++) {
		const struct line row = rows.at[i];

		if (length_of(row) + row.blanks < width)
			return false;
		left |= *row.begin != ' ';
		right |= length_of(row) + row.blanks == width;
		for (size_t col = 1; !odd && col < length_of(row); col += 2)
			odd = row.begin[col] != ' ';
	}
	return left && right && odd;
}

/* Gives the width of @rows in @dialect, or 0 unless they are all plain and equally wide. */
static u32 plain_width(struct source *source, const struct legend *legend,
		       const struct dialect *dialect, struct lines rows)
{
	struct check check = { source, legend, dialect, .has_only_single_blanks = true };
	u32 least = UINT32_MAX, most = 0;

	for (u32 i = 0; i < rows.count && least; i++) {
		const u32 cells = accept_row(&check, rows.at[i]);

		least = min_t(u32, least, cells);
		most = max_t(u32, most, cells);
	}
	if (!least || (dialect == blanks_dialect && !blanks_are_separators(&check)))
		return 0;
	if (dialect == drawing_dialect && (has_known(&check, ' ') || legend->named[' ']))
		return blanks_are_plainly_cells(rows, most) ? most : 0;
	return least == most ? most : 0;
}

static struct lines lines_with_text(struct lines lines)
{
	struct lines rows = { must(calloc(lines.count + 1, sizeof(*lines.at))), 0 };

	for (u32 i = 0; i < lines.count; i++)
		if (length_of(lines.at[i]))
			rows.at[rows.count++] = lines.at[i];
	return rows;
}

/* In a drawing, an empty line may be a row of floor, and so it is not passed over. */
static bool may_hide_blank_row(const struct source *source, struct lines rows)
{
	const struct line span = span_of(rows);

	for (u32 i = 0; i < source->lines.count; i++) {
		const struct line line = source->lines.at[i];
		const bool is_inside = line.begin > span.begin && line.begin < span.end;

		if (!length_of(line) && (is_inside || line.blanks))
			return memchr(span.begin, ' ', length_of(span));
	}
	return false;
}

static bool width_suits(const struct read_options *options, const struct dialect *dialect,
			struct lines rows, u32 width)
{
	/* A line without the separator is one cell, which is a row only in a list to be folded. */
	if (width == 1 && dialect->separator &&
	    (!options->cols || options->cols == length_of(*rows.at)))
		return false;
	return width && (!options->cols || options->cols == width || width == 1 || rows.count == 1);
}

bool find_plain_rows(struct source *source, const struct legend *legend, struct row_layout *layout)
{
	const struct lines rows = lines_with_text(source->lines);

	for (const struct dialect *dialect = dialects; rows.count && dialect <= drawing_dialect;
	     dialect++) {
		const u32 width = plain_width(source, legend, dialect, rows);

		if (!width_suits(source->options, dialect, rows, width))
			continue;
		if (dialect == drawing_dialect && may_hide_blank_row(source, rows))
			break;
		*layout = (struct row_layout){
			.rows = rows, .whole = span_of(rows), .dialect = dialect, .cols = width,
			.pads_rows = dialect == drawing_dialect, .is_plain = true,
		};
		return true;
	}
	free(rows.at);
	return false;
}
