// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The CSV that the Python package pyamaze saves. A line has a cell's row and column, from 1, and
 * then a 1 for each side that is open:
 *
 *	  cell  ,E,W,N,S
 *	"(1, 1)",1,0,0,1
 */
#include <stdlib.h>

#include "formats.h"

#define BETWEEN_FIELDS	" \t,;|\"'"

/* The numbers on a line. */
enum { ROW, COL, FIRST_SIDE, NUMBERS = FIRST_SIDE + SIDES };

/* True for the header, which gives the side that each of the four columns stands for. */
static bool take_header(const u8 *line, enum side *columns)
{
	const char *at = (const char *)line + strspn((const char *)line, BETWEEN_FIELDS);
	u32 named = 0;

	if (!starts_with((const u8 *)at, "cell"))
		return false;
	for (u32 i = 0; i < SIDES; i++) {
		at += strcspn(at, BETWEEN_FIELDS "\n");
		at += strspn(at, BETWEEN_FIELDS);
		columns[i] = side_named(at, strcspn(at, BETWEEN_FIELDS "\n"));
		named |= 1 << columns[i];
	}
	return named == ALL_SIDES;
}

/* Returns false unless the line at @at is a cell. */
static bool take_cell(const u8 *at, const enum side *columns, struct sided_cell *cell)
{
	u32 numbers[NUMBERS];

	*cell = (struct sided_cell){};
	for (u32 i = 0; i < NUMBERS; i++) {
		char *end;

		at += strspn((const char *)at, BETWEEN_FIELDS "()");
		if (!is_digit(*at))
			return false;
		numbers[i] = min_t(u64, strtoull((const char *)at, &end, 10), INT32_MAX);
		at = (const u8 *)end;
		if (i < FIRST_SIDE ? !numbers[i] : numbers[i] > 1)
			return false;
	}
	cell->point = (struct maze_point){ numbers[ROW] - 1, numbers[COL] - 1 };
	for (u32 i = 0; i < SIDES; i++)
		cell->set |= numbers[FIRST_SIDE + i] << columns[i];
	return at + strspn((const char *)at, BETWEEN_FIELDS) == line_end(at);
}

static bool is_header(struct line line)
{
	enum side columns[SIDES];

	return take_header(line.begin, columns);
}

int read_pyamaze(struct source *source, struct symbol_grid *grid)
{
	struct line header = find_near_top(source, is_header);
	enum side columns[SIDES];
	struct sided_cell *cells;
	size_t count = 0;
	int status = STATUS_OK;

	if (!header.begin || !take_header(header.begin, columns))
		return NOT_MINE;
	grid->span = header;
	/* Each of a cell's numbers takes two characters at least. */
	cells = must(calloc(source->size / NUMBERS / 2 + 1, sizeof(*cells)));
	for (const u8 *at = line_end(header.begin); *at && !status; at = line_end(at)) {
		if (take_cell(++at, columns, &cells[count])) {
			count++;
			grid->span.end = line_end(at);
		} else if (is_one_of(at[strspn((const char *)at, BETWEEN_FIELDS)], "(0123456789")) {
			status = refuse(source, at, "a cell must be \"(ROW, COL)\", from 1, %s",
					"and then a 0 or 1 for each of its four sides");
		}
	}
	if (!status)
		status = put_sides(source, grid, cells, count, SET_IS_OPEN);
	free(cells);
	grid->has_end[START] = true;
	grid->has_end[GOAL] = true;
	grid->ends[START] = (struct maze_point){ grid->rows / 2 - 1, grid->cols / 2 - 1 };
	assume(source, "the file's own way is from bottom right to top left, as in pyamaze");
	return status;
}
