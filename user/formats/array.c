// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * An array pasted from a program, in any language: the largest stretch of brackets that holds
 * nothing but cells. Its innermost brackets are the rows, and the code around it is ignored.
 */
#include <ctype.h>
#include <stdlib.h>

#include "cells.h"
#include "formats.h"

#define OPENERS		"[{("
#define CLOSERS		"]})"
#define SEPARATORS	" \t\n,;"
/* One more than a grid may have, so that the size check sees the excess. */
#define MAX_ROWS	(MAZE_MAX_SIDE + 1)

/**
 * struct literal - a stretch of brackets and cells
 * @span: from its first bracket to its last
 * @stop: where the scan of it ended
 * @weight: the characters in its cells
 * @groups: its innermost brackets that hold cells
 * @unclosed: the '[' and '{' that are still open at @stop
 */
struct literal {
	struct line span;
	const u8 *stop;
	size_t weight;
	u32 groups;
	size_t unclosed;
};

static const u8 *line_end(const u8 *at)
{
	return (const u8 *)strchrnul((const char *)at, '\n');
}

/* Returns the end of the comment at @at, or @at. A '#' among cells has a bracket after it. */
static const u8 *skip_comment(const struct source *source, const u8 *at)
{
	const char *text = (const char *)at, *close;

	if (at[0] == '/' && at[1] == '*') {
		close = strstr(text + 2, "*/");
		return close ? (const u8 *)close + 2 : source->text + source->size;
	}
	if (at[0] == '/' && at[1] == '/')
		return line_end(at);
	if (at[0] != '#' || at[1] == ',' || is_one_of(at[1], CLOSERS))
		return at;
	close = text + strcspn(text, CLOSERS "\n");
	if (!is_one_of(*close, CLOSERS) || has_words(source, trimmed(at, (const u8 *)close)))
		return line_end(at);
	return at;
}

/* Returns the end of the string or bare word at @at. */
static const u8 *skip_token(const u8 *at)
{
	const u8 *end = at + 1;

	if (*at == '"' || *at == '\'') {
		while (*end && *end != *at && *end != '\n')
			end++;
		return end + (*end == *at);
	}
	while (*end && (isalnum(*end) || !is_one_of(*end, SEPARATORS OPENERS CLOSERS "\"'/")))
		end++;
	return end;
}

/* A name that builds a row, as in "vec![", "listOf(" or "new int[]". */
static bool is_constructor(const u8 *word, const u8 *end)
{
	return isalpha(*word) && end - word > 1 &&
	       (is_one_of(*end, OPENERS) || !strncmp((const char *)word, "new ", 4));
}

static void add_row(struct lines *rows, const u8 *begin, const u8 *end)
{
	if (rows && rows->count < MAX_ROWS)
		rows->at[rows->count++] = without_indent(trimmed(begin, end));
}

/* Scans from an opening bracket. Given @rows, it lists the groups and blanks out the comments. */
static struct literal scan(struct source *source, const u8 *at, struct lines *rows)
{
	struct literal literal = { .span = { .begin = at, .end = at } };
	size_t depth = 0, round = 0, weight = 0;
	const u8 *group = NULL;

	while (*at) {
		const u8 *next = at + 1;

		if (depth && is_digit(*at) && (*next == ',' || *next == ' ')) {
			weight++;
			next++;
		} else if (*at == ' ' || is_one_of(*at, SEPARATORS)) {
			/* Nothing to note. */
		} else if (is_one_of(*at, OPENERS)) {
			depth++;
			round += *at == '(';
			group = next;
			weight = 0;
		} else if (is_one_of(*at, CLOSERS) && depth) {
			depth--;
			round -= *at == ')' && round;
			if (group && weight) {
				add_row(rows, group, at);
				literal.groups++;
				literal.weight += weight;
			}
			group = NULL;
			literal.span.end = next;
		} else if (skip_comment(source, at) != at) {
			next = skip_comment(source, at);
			for (u8 *blank = (u8 *)at; rows && blank < next; blank++)
				*blank = *blank == '\n' ? '\n' : ' ';
		} else {
			next = skip_token(at);
			if (!depth)
				break;
			if (group && (*at == '"' || *at == '\'' ||
				      text_is_cell(&source->symbols, at, next - at)))
				weight += next - at;
			else if (!is_constructor(at, next))
				break;
		}
		at = next;
	}
	literal.weight += group ? weight : 0;
	literal.stop = at;
	literal.unclosed = depth - min_t(size_t, depth, round);
	return literal;
}

/* The cells on lines that have neither words nor brackets: a plain grid, if there is one. */
static size_t plain_weight(const struct source *source, const u8 *at, const u8 *end)
{
	size_t weight = 0;

	for (; at < end; at = line_end(at) + 1) {
		struct line line = without_indent(trimmed(at, line_end(at)));

		if (at + strcspn((const char *)at, OPENERS CLOSERS "=\n") >= line.end &&
		    !is_one_of(*line.begin, "/") && !has_words(source, line))
			weight += (length_of(line) + 1) / 2;
	}
	return weight;
}

/* Whether @next is just more rows of an array in which something was not a cell. */
static bool continues(struct literal broken, struct literal next)
{
	struct line between;
	bool comma;

	if (!broken.unclosed)
		return false;
	between = trimmed(broken.span.end, next.span.begin);
	if (length_of(between) < 2 || memchr(between.begin, '=', length_of(between)))
		return false;
	comma = between.end[-1] == ',';
	return is_one_of(between.end[-1 - comma], CLOSERS) && (comma || broken.unclosed > 1);
}

static struct literal find_literal(struct source *source)
{
	const u8 *at = source->text, *end = at + source->size;
	struct literal best = {}, last = {};

	while (at += strcspn((const char *)at, OPENERS), at < end) {
		struct literal literal = scan(source, at, NULL);

		at = literal.stop;
		if (continues(last, literal)) {
			last.weight += literal.weight;
			literal = last;
		}
		if (literal.weight > best.weight)
			best = literal;
		last = literal;
		last.span.end = at;
	}
	if (best.weight && best.weight <= plain_weight(source, source->text, best.span.begin) +
					  plain_weight(source, best.stop, end))
		best.weight = 0;
	return best;
}

/* The text of a cell that is a string of several characters, or an empty line. */
static struct line as_string(const struct source *source, const u8 *at)
{
	const u8 *end = skip_token(at);

	if ((*at != '"' && *at != '\'') || end - at < 4 ||
	    (memchr(at, '.', end - at) && text_is_cell(&source->symbols, at + 1, end - at - 2)))
		return (struct line){};
	return (struct line){ .begin = at + 1, .end = end - 1 };
}

/* One pair of brackets holds all rows: strings, or cells with ';' or a line end between rows. */
static void split_only_group(const struct source *source, struct lines *rows)
{
	struct line group = rows->at[0];
	bool strings = length_of(as_string(source, group.begin));

	rows->count = 0;
	for (const u8 *at = group.begin, *end; at < group.end; at = end) {
		end = strings ? skip_token(at) : at + strcspn((const char *)at, ";\n" CLOSERS);
		add_row(rows, at, end);
		end += strspn((const char *)end, SEPARATORS);
		if (end == at)
			break;
	}
}

static bool rows_are_strings(const struct source *source, struct lines rows)
{
	return length_of(as_string(source, rows.at[0].begin)) &&
	       skip_token(rows.at[0].begin) == rows.at[0].end;
}

static int put_strings(struct source *source, struct sheet *sheet, struct lines rows)
{
	size_t cols = 0;
	int status;

	for (u32 row = 0; row < rows.count; row++) {
		struct line *line = &rows.at[row];

		if (!is_one_of(*line->begin, "\"'") || length_of(*line) < 2)
			return refuse(source, line->begin,
				      "this row is not a string like the first");
		*line = (struct line){ .begin = line->begin + 1, .end = line->end - 1 };
		cols = max_t(size_t, cols, length_of(*line));
	}
	status = sheet_allocate(source, sheet, sheet->span.begin, rows.count, cols);
	for (u32 row = 0; row < rows.count && !status; row++)
		sheet_put_row(sheet, row, rows.at[row], 1);
	return status;
}

static int put_rows(struct source *source, struct sheet *sheet, struct lines rows)
{
	struct dialect dialect;

	if (rows_are_strings(source, rows))
		return put_strings(source, sheet, rows);
	dialect_init(source, &dialect, rows.at[0]);
	dialect.kind['\t'] = PADDING;
	return sheet_allocate(source, sheet, sheet->span.begin, rows.count,
			      usual_width(source, &dialect, rows)) ?:
	       put_cells(source, &dialect, sheet, rows, 0, false);
}

int read_array(struct source *source, struct sheet *sheet)
{
	struct literal literal = find_literal(source);
	struct lines rows = {};
	int status;

	if (!literal.weight)
		return NOT_MINE;
	if (!strncmp((const char *)literal.stop, "...", 3))
		return refuse(source, literal.stop, "'...' stands for cells that were left out");
	if (literal.unclosed)
		return refuse(source, literal.stop, "%s", *literal.stop ?
			      "this is not a cell, and the array has not ended" :
			      "the array is cut off: a bracket is not closed");

	rows.at = must(calloc(MAX_ROWS, sizeof(*rows.at)));
	sheet->span = scan(source, literal.span.begin, &rows).span;
	if (literal.groups == 1)
		split_only_group(source, &rows);
	status = rows.count ? put_rows(source, sheet, rows) : NOT_MINE;
	free(rows.at);
	return status;
}
