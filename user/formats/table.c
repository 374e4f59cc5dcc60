// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Tables: grids of numbers with any separator or none, and grids of symbols with a delimiter.
 * Around the cells there may be a title, comments, a size line and a spreadsheet's labels.
 */
#include <ctype.h>
#include <stdlib.h>

#include "cells.h"
#include "formats.h"

#define COMMENT_SIGNS	"#%"
/* After so many rows, a survey looks at ever fewer. */
#define SURVEYED_ROWS	16

/**
 * struct table - a table while it is being understood
 * @source: its file
 * @dialect: how it separates cells
 * @numeric: its cells are mostly numbers
 * @ragged: empty cells stand for open ones, so rows may end early
 * @rows: its lines, from which all but the rows are dropped in turn
 * @width: the cells in a line
 * @skip: those of them, at the left, that are not the maze's
 * @size: the size line
 */
struct table {
	struct source *source;
	struct dialect dialect;
	bool numeric;
	bool ragged;
	struct lines rows;
	size_t width;
	size_t skip;
	struct size_line size;
};

static struct row_shape shape_of(const struct table *table, struct line line)
{
	return row_shape(table->source, &table->dialect, line);
}

static bool is_comment_sign(const struct source *source, u8 symbol)
{
	return !source->named[symbol] && is_one_of(symbol, COMMENT_SIGNS);
}

/* The comment signs may be cells too, so words must follow. */
static struct line without_comment(const struct source *source, struct line line)
{
	for (const char *sign = COMMENT_SIGNS; *sign; sign++) {
		const u8 *at = memrchr(line.begin, *sign, length_of(line));

		if (at && is_comment_sign(source, *at) && is_remark(source, trimmed(at, line.end)))
			line = trimmed(line.begin, at);
	}
	return line;
}

static bool recognise(struct table *table, struct line sample)
{
	struct row_shape shape;
	bool delimited = false;

	dialect_init(table->source, &table->dialect, sample);
	shape = shape_of(table, sample);
	if (shape.width - shape.empty == 1 && !memchr(sample.begin, '.', length_of(sample))) {
		table->dialect.packed = true;
		shape = shape_of(table, sample);
	}
	table->numeric = shape.numbers &&
			 2 * shape.numbers >= shape.width - shape.empty - shape.marks - shape.odd;
	if (table->numeric || table->dialect.packed)
		return table->numeric;

	for (const u8 *at = without_indent(sample).begin; at < sample.end && !delimited; at++)
		delimited = table->dialect.kind[*at] >= DELIMITER;
	return delimited && shape.width >= 2 && 2 * shape.odd < shape.width - shape.empty;
}

/* Only separators, or among numbers the ruled line of a text table. */
static bool is_empty_row(const struct table *table, struct line line)
{
	const u8 *at = line.begin;

	while (at < line.end && (table->dialect.kind[*at] != IN_CELL ||
				 (table->numeric && !table->source->named[*at] &&
				  is_one_of(*at, "-=+:|"))))
		at++;
	return at == line.end && (table->numeric || !shape_of(table, line).width);
}

/* Symbols with empty cells between them: a line of separators is then a row of open cells. */
static bool uses_empty_cells(const struct table *table, struct line sample)
{
	for (u32 i = 0; i < (table->numeric ? 1 : table->rows.count); i += 1 + i / SURVEYED_ROWS) {
		struct row_shape shape =
			shape_of(table, table->numeric ? sample : table->rows.at[i]);

		if (shape.empty > shape.leading && !shape.odd &&
		    (!table->numeric || table->source->reading->wall))
			return true;
	}
	return false;
}

static void drop_empty_rows(struct table *table)
{
	struct lines *rows = &table->rows;
	u32 kept = 0, last_full = 0;

	for (u32 i = 0; i < rows->count; i++) {
		struct line line = without_comment(table->source, rows->at[i]);
		bool empty = is_empty_row(table, line);

		if (!empty || (table->ragged && kept && length_of(line)))
			rows->at[kept++] = line;
		if (!empty)
			last_full = kept;
	}
	rows->count = last_full;
	*rows = without_prose(table->source, *rows);
}

/* Among numbers, a line that starts with a comment sign and does not fit as a row is a comment. */
static void drop_comments(struct table *table)
{
	struct lines *rows = &table->rows;
	u32 kept = 0;

	for (u32 i = 0; i < rows->count; i++)
		if (!is_comment_sign(table->source, *without_indent(rows->at[i]).begin) ||
		    shape_of(table, rows->at[i]).width == table->width)
			rows->at[kept++] = rows->at[i];
	rows->count = kept;
}

/* A label's place in its series: a number, or a spreadsheet's A, B .. Z, AA. -1 for no label. */
static long label_value(struct line cell)
{
	long value = 0;

	if (length_of(cell) && is_digit(*cell.begin)) {
		char *end;
		double number = strtod((const char *)cell.begin, &end);

		value = number <= MAZE_MAX_SIDE ? (long)number : -1;
		return (const u8 *)end == cell.end && number == (double)value ? value : -1;
	}
	if (!length_of(cell) || length_of(cell) > 4)
		return -1;
	for (const u8 *at = cell.begin; at < cell.end; at++) {
		if (!isalpha(*at))
			return -1;
		value = value * 26 + tolower(*at) - 'a' + 1;
	}
	return value;
}

/* Follows cells that count up from 0 or 1. */
struct series {
	long next;
	size_t count;
	struct line last;
};

static bool series_add(struct series *series, struct line cell)
{
	long value = label_value(cell);

	if (series->count ? value != series->next : value != 0 && value != 1)
		return false;
	*series = (struct series){ value + 1, series->count + 1, cell };
	return true;
}

/* 0 and 1 could be cells, and so could anything that the flags name. */
static bool series_is_labels(const struct table *table, const struct series *series)
{
	return series->count >= 2 && series->next > 2 &&
	       (series->count > 3 || !table->source->named[*series->last.begin]) &&
	       (series->count > 2 || is_digit(*series->last.begin));
}

/* A header row; if it has a corner cell, or lacks one, the first column holds labels too. */
static bool take_header(struct table *table, struct line line)
{
	for (size_t corner = 0; corner < 2 && !table->dialect.packed; corner++) {
		struct line rest = line, cell, first = line;
		struct series series = {};
		bool counts = true;

		if (corner)
			next_cell(&table->dialect, &rest, &first);
		while (counts && next_cell(&table->dialect, &rest, &cell))
			counts = series_add(&series, cell) || !length_of(cell);
		if (!counts || !series.count || (corner && label_value(first) >= 0 &&
						 is_digit(*first.begin)))
			continue;
		if (series.count + 1 == table->width && (series.count > 2 || !table->size.count) &&
		    (series_is_labels(table, &series) || (corner && !length_of(first) &&
							  table->numeric && !table->ragged))) {
			table->skip = 1;
			return true;
		}
		if (!corner && series.count == table->width && series.count > 2 &&
		    series_is_labels(table, &series))
			return true;
	}
	return false;
}

static bool has_index_column(const struct table *table)
{
	struct series series = {};

	for (u32 i = 0; i < table->rows.count; i++) {
		struct line rest = table->rows.at[i], cell;

		if (!next_cell(&table->dialect, &rest, &cell) || !series_add(&series, cell))
			return false;
	}
	return table->width > 1 && series_is_labels(table, &series);
}

/* Whether a line of numbers above the rows could be a row itself, if a faulty one. */
static bool looks_like_row(const struct table *table, struct line line)
{
	u64 numbers[2];
	u32 count = parse_numbers(line.begin, line.end, numbers, 2);
	bool fits = shape_of(table, line).width == table->width, binary = true;

	if (!count || (!numbers[0] && !table->size.count))
		return true;
	if (!table->numeric && !fits)
		return false;
	for (const u8 *at = line.begin; at < line.end; at++)
		binary &= *at < '2' || *at > '9' || (fits && table->source->named[*at]);
	if (table->dialect.packed)
		return count == 1 && (fits || (binary && (length_of(line) > 4 || !numbers[0])));
	if (count > 2)
		return fits || (binary && !table->size.count && numbers[0] < 2);
	return fits && (!numbers[0] || !numbers[count - 1] ||
			(binary && numbers[0] < 10 && numbers[count - 1] < 10));
}

/* A short title, such as "Q1", has no word but is unlike the rows of numbers below it. */
static bool is_caption(const struct table *table, struct line line)
{
	struct row_shape shape = shape_of(table, line);

	if (is_remark(table->source, line))
		return true;
	if (shape.odd && 2 * shape.odd >= shape.width - shape.empty)
		return true;
	return table->numeric && shape.width != table->width &&
	       2 * (shape.numbers + shape.marks) <= shape.width;
}

static void take_headings(struct table *table)
{
	while (table->rows.count) {
		struct line line = table->rows.at[0];

		if (!(table->rows.count > 1 && take_header(table, line)) &&
		    !(!looks_like_row(table, line) && size_line_add(&table->size, line)) &&
		    !is_caption(table, line))
			break;
		drop_first(&table->rows);
	}
}

/* Finds the columns that the maze takes up. */
static void measure(struct table *table)
{
	size_t leading = SIZE_MAX, widest = 0;

	for (u32 i = 0; i < table->rows.count && (leading || table->ragged); i++) {
		struct row_shape shape = shape_of(table, table->rows.at[i]);

		if (shape.width)
			leading = min_t(size_t, leading, shape.leading);
		widest = max_t(size_t, widest, shape.width);
	}
	table->width = table->ragged ? widest :
				       usual_width(table->source, &table->dialect, table->rows);
	if (!table->dialect.packed && has_index_column(table))
		table->skip = 1;
	if (table->skip) {
		assume(table->source, "the first column holds labels");
	} else if (leading && leading < table->width) {
		assume(table->source, "the maze starts at the first column that is not empty");
		table->skip = leading;
	}
}

int read_table(struct source *source, struct sheet *sheet)
{
	struct table table = { .source = source, .rows = without_prose(source, source->lines) };
	struct line sample;
	size_t cols;
	int status;

	if (!table.rows.count)
		return NOT_MINE;
	sample = without_comment(source, typical_line(source, table.rows));
	if (!recognise(&table, sample))
		return NOT_MINE;

	table.ragged = uses_empty_cells(&table, sample);
	/* Tabs that merely line numbers up make no empty cells. */
	if (table.numeric && !table.ragged)
		table.dialect.kind['\t'] = PADDING;
	drop_empty_rows(&table);
	table.width = usual_width(source, &table.dialect, lower_half(table.rows));
	if (table.numeric)
		drop_comments(&table);
	take_headings(&table);
	measure(&table);

	cols = table.width - min_t(size_t, table.width, table.skip);
	status = size_line_check(source, &table.size, table.rows.count, cols);
	if (status)
		return status;
	if (table.rows.count)
		sheet->span = span_of(table.rows);
	return sheet_allocate(source, sheet, sheet->span.begin, table.rows.count, cols) ?:
	       put_cells(source, &table.dialect, sheet, table.rows, table.skip, table.ragged);
}
