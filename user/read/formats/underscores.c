// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Wall drawings with one line for each row, in which an underscore is the floor of its cell:
 *
 *	 _ _		#####
 *	|_  |	->	#   #
 *	|_ _|		### #
 *			#   #
 *			#####
 */
#include "readers.h"

#define PIECES	"_ .|"

static bool is_top(struct line line)
{
	return has_only(line, "_ .") && contains(line, "_");
}

static bool goes_on(struct line above, struct line line)
{
	return contains(line, "|") || (has_only(line, PIECES) && contains(above, "|"));
}

/* Whether walls stand only every @across columns from @left, with whole floors between them. */
static bool fits(struct lines lines, size_t left, size_t across)
{
	for (u32 i = 0; i < lines.count; i++)
		for (size_t col = left; col < length_of(lines.at[i]); col++) {
			size_t place = (col - left) % across;
			u8 piece = lines.at[i].begin[col];

			if (place && piece == '|')
				return false;
			if (place && place + 1 < across &&
			    piece != character_at(lines.at[i], col + 1))
				return false;
		}
	return true;
}

static int read_lines(struct source *source, struct symbol_grid *grid, struct lines lines)
{
	struct line inside = { .begin = lines.at[1].begin, .end = lines.at[lines.count - 1].begin };
	size_t left = SIZE_MAX, width = 0, across;
	int status;

	/* In a plain grid under a rule, bars are cells or separators. */
	if (!contains(lines.at[1], "|") || contains(lines.at[1], "|||"))
		return NOT_MINE;
	for (u32 i = 0; i < lines.count; i++) {
		struct line line = lines.at[i];

		if (!has_only(line, PIECES) && !contains(inside, "_"))
			return NOT_MINE;
		if (!has_only(line, PIECES))
			return refuse(source, line.begin + strspn((const char *)line.begin, PIECES),
				      "this may hide a floor; remove it, and give --start and --goal");
		left = min_t(size_t, left, without_indent(line).begin - line.begin);
		width = max_t(size_t, width, length_of(line) - 1);
	}
	width -= left;
	for (across = width; across > 1; across--)
		if (width % across == 0 && fits(lines, left, across))
			break;
	if (across < 2)
		return refuse(source, lines.at->begin, "the walls and floors are out of line");

	grid->span = span_of(lines);
	status = allocate_rooms(source, grid, lines.count - 1, width / across);
	for (u32 row = 0; row < grid->rows && !status; row++) {
		struct line line = lines.at[(row + 1) / 2];

		grid->row_text[row] = line.begin;
		for (u32 col = 0; col < grid->cols; col++) {
			u8 piece = character_at(line, left + col / 2 * across + col % 2);
			bool wall = row % 2 ? piece == '|' : piece == '_' || col % 2 == 0;

			grid_row(grid, row)[col] = wall ? '#' : ' ';
		}
	}
	return status;
}

const struct drawing_kind drawing_with_underscores = { is_top, goes_on, read_lines };
