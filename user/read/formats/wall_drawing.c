// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Wall drawings, whose walls are lines between the cells:
 *
 *	+---+---+	#####
 *	| S |   |	#S# #
 *	+   +   +  ->	# # #
 *	|     G |	#  G#
 *	+---+---+	#####
 *
 * The posts lie on a lattice, whose spacing is measured. Each post, wall and cell of it becomes one
 * cell of the grid.
 */
#include <ctype.h>
#include <stdlib.h>

#include "readers.h"

/* The posts of the top line. Below it, colons are posts too. */
#define POSTS	"+oO.*"
/* Somebody's solution, which may also run between the cells. */
#define TRAIL	".*"

/**
 * struct lattice - a wall drawing's geometry
 * @lines: its lines, from the column of its left wall on
 * @post: the character of its top-left post
 * @indent: that post's column
 * @width: the columns from there to the right wall
 * @across: the characters from one post to the next
 * @down: the lines likewise
 */
struct lattice {
	struct lines lines;
	u8 post;
	size_t indent;
	size_t width;
	size_t across;
	size_t down;
};

static size_t gcd(size_t a, size_t b)
{
	while (b) {
		size_t rest = a % b;

		a = b;
		b = rest;
	}
	return a;
}

static bool has_word(struct line line)
{
	for (const u8 *at = line.begin; at + 1 < line.end; at++)
		if (isalpha(at[0]) && isalpha(at[1]))
			return true;
	return false;
}

/* Dashes between two posts, which stand apart. */
static bool is_top(struct line line)
{
	return length_of(line) > 2 && is_one_of(*line.begin, POSTS) &&
	       line.begin[1] != *line.begin && line.end[-1] == *line.begin &&
	       (contains(line, "-") || has_only(line, "+ ")) && !has_word(line);
}

/* A top or bottom wall has one door at most. */
static bool is_outer_wall(struct line line)
{
	u32 doors = 0;

	line = without_indent(line);
	for (const u8 *at = line.begin; at < line.end; at++)
		doors += at[0] == ' ' && at[1] != ' ';
	return is_top(line) && doors <= 1;
}

static bool goes_on(struct line above, struct line line)
{
	return contains(line, "|") ||
	       !(has_word(line) || (is_outer_wall(above) && is_outer_wall(line)));
}

/* A frame has only four posts. A ruled table has no opening beside a post, and holds symbols. */
static bool is_frame_or_table(struct lines lines, u8 post)
{
	size_t posts = 0, openings = 0, symbols = 0, walls = 0, marks = 0;

	for (u32 i = 0; i < lines.count; i++)
		for (const u8 *at = lines.at[i].begin; at < lines.at[i].end; at++) {
			bool is_post = *at == post || *at == ':';

			posts += is_post;
			openings += is_post && at + 1 < lines.at[i].end && at[1] == ' ';
			symbols += !is_post && !is_one_of(*at, " -|SG");
			marks += is_one_of(*at, "SG#");
			walls += is_one_of(*at, WALL_SYMBOLS) || *at == SYMBOL_BLOCK;
		}
	return posts <= 4 ||
	       (!openings && (symbols > ENDS || (walls && symbols + marks > ENDS)));
}

static bool has_posts(const struct lattice *lattice, struct line line)
{
	return contains(line, "-") || contains(line, "+") || contains(line, ":") ||
	       character_at(line, 0) == lattice->post;
}

/* Whether another line lies between these two. */
static bool are_apart(struct line above, struct line below)
{
	const u8 *end = line_end(above.end);

	return end < below.begin && line_end(end + 1) < below.begin;
}

/* Takes @lines without their indent. Between two lines of posts, an empty line is a row. */
static int take_lines(struct source *source, struct lattice *lattice, struct lines lines)
{
	struct lines *taken = &lattice->lines;

	for (u32 i = 0; i < lines.count; i++) {
		struct line line = lines.at[i];

		if (without_indent(line).begin < line.begin + lattice->indent)
			return refuse(source, line.begin, "this line starts left of the maze");
		line.begin += lattice->indent;
		if (i && has_posts(lattice, line) &&
		    has_posts(lattice, taken->at[taken->count - 1]) &&
		    are_apart(lines.at[i - 1], line))
			taken->at[taken->count++] = trimmed(line.begin, line.begin);
		taken->at[taken->count++] = line;
	}
	return STATUS_OK;
}

static int refuse_crooked(struct source *source, const u8 *where)
{
	choose(suggest(source), READ_WALL, "+-|");
	return refuse(source, where, "this post or wall is out of line with the others; %s",
		      "if each character is a cell, give --wall");
}

/* Finds the widest spacing, across and down, on which all posts and walls lie. */
static int measure(struct source *source, struct lattice *lattice)
{
	for (u32 i = 0; i < lattice->lines.count; i++) {
		struct line line = lattice->lines.at[i];
		u8 post = has_posts(lattice, line) ? lattice->post : '|';

		if (post != '|')
			lattice->down = gcd(lattice->down, i);
		for (size_t col = 0; col < length_of(line); col++) {
			if (line.begin[col] != '|' && line.begin[col] != post)
				continue;
			lattice->across = gcd(col, lattice->across);
			lattice->width = max_t(size_t, lattice->width, col);
			if (lattice->across == 1 || lattice->down == 1)
				return refuse_crooked(source, line.begin + col);
		}
	}
	if (!lattice->across || !lattice->down || (lattice->lines.count - 1) % lattice->down)
		return refuse(source, span_of(lattice->lines).end,
			      "the drawing is cut off: its bottom wall is missing");
	return STATUS_OK;
}

/* A wall counts by its middle, so "+ - +" is a wall and "+- -+" is a door. */
static bool is_wall(const struct lattice *lattice, size_t row, size_t col)
{
	struct line line = lattice->lines.at[(row * lattice->down + 1) / 2];

	if (row % 2 == col % 2)
		return row % 2 == 0;
	return is_one_of(character_at(line, col * lattice->across / 2), "-|") ||
	       is_one_of(character_at(line, (col * lattice->across + 1) / 2), "-|");
}

/* Maps a line or column of text to the grid. A doorway in the outer wall counts as its cell. */
static size_t grid_place(size_t place, size_t spacing, size_t last)
{
	place = min_t(size_t, max_t(size_t, place, 1), last - 1);
	return place / spacing * 2 + (place % spacing != 0);
}

static int put_symbols(struct source *source, struct symbol_grid *grid,
		       const struct lattice *lattice, u32 number)
{
	size_t row = grid_place(number, lattice->down, lattice->lines.count - 1);
	struct line line = lattice->lines.at[number];

	for (const u8 *at = line.begin; at < line.end; at++) {
		size_t place = at - line.begin, col;
		u8 *cell;

		if (place > lattice->width)
			return refuse(source, at, "this lies outside the maze's right wall");
		if (is_one_of(*at, "-| ") || !(number % lattice->down || place % lattice->across))
			continue;
		col = grid_place(place, lattice->across, lattice->width);
		cell = &grid_row(grid, row)[col];
		if (is_one_of(*at, TRAIL) && *cell != ' ')
			continue;
		if (row % 2 == 0 || col % 2 == 0) {
			if (is_one_of(*at, TRAIL))
				continue;
			return refuse(source, at, "this mark lies between two cells");
		}
		if (*cell != *at && !is_one_of(*cell, TRAIL " "))
			return refuse(source, at, "this cell has two marks; keep one");
		*cell = *at == SYMBOL_BLOCK ? '#' : *at;
	}
	return STATUS_OK;
}

/* A lone letter just above or below a door marks the cell inside. */
static void put_outside_markers(struct source *source, struct symbol_grid *grid,
				const struct lattice *lattice)
{
	const struct line span = grid->span;

	for (u32 i = 0; i < source->lines.count; i++) {
		struct line line = source->lines.at[i], mark = without_indent(line);
		bool above = line_end(line.end) + 1 + lattice->indent == span.begin;
		size_t place = length_of(line) - 1 - lattice->indent, col;

		if (length_of(mark) != 1 || place >= lattice->width ||
		    (!above && line.begin != line_end(span.end) + 1))
			continue;
		col = grid_place(place, lattice->across, lattice->width);
		if (grid_row(grid, above ? 0 : grid->rows - 1)[col] != ' ')
			continue;
		grid_row(grid, above ? 1 : grid->rows - 2)[col] = *mark.begin;
		if (above)
			grid->span.begin = line.begin;
		else
			grid->span.end = line.end;
	}
}

static int put_lattice(struct source *source, struct symbol_grid *grid, struct lattice *lattice)
{
	int status = measure(source, lattice);

	if (status)
		return status;
	grid->span = span_of(lattice->lines);
	status = allocate_rooms(source, grid, lattice->lines.count / lattice->down,
				lattice->width / lattice->across);
	for (u32 row = 0; row < grid->rows && !status; row++) {
		grid->row_text[row] = lattice->lines.at[row * lattice->down / 2].begin;
		for (u32 col = 0; col < grid->cols; col++)
			grid_row(grid, row)[col] = is_wall(lattice, row, col) ? '#' : ' ';
	}
	for (u32 i = 0; i < lattice->lines.count && !status; i++)
		status = put_symbols(source, grid, lattice, i);
	if (!status)
		put_outside_markers(source, grid, lattice);
	return status;
}

static int read_lines(struct source *source, struct symbol_grid *grid, struct lines lines)
{
	const u8 *corner = without_indent(*lines.at).begin;
	struct lattice lattice = { .post = *corner, .indent = corner - lines.at->begin };
	int status;

	/* A rule or a line of numbers below the drawing is no part of it. */
	while (!contains(lines.at[lines.count - 1], "|") &&
	       character_at(lines.at[lines.count - 1], lattice.indent) != lattice.post &&
	       character_at(lines.at[lines.count - 1], lattice.indent) != ':')
		lines.count--;
	if (!contains(span_of(lines), "|") || is_frame_or_table(lines, lattice.post))
		return NOT_MINE;
	lattice.lines.at = must(calloc(lines.count, 2 * sizeof(*lines.at)));
	status = take_lines(source, &lattice, lines);
	if (!status)
		status = put_lattice(source, grid, &lattice);
	free(lattice.lines.at);
	return status;
}

const struct drawing_kind drawing_with_posts = { is_top, goes_on, read_lines };
