/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the user's flags say about reading a file. */
#ifndef MAZECTL_READ_OPTIONS_H
#define MAZECTL_READ_OPTIONS_H

#include "base/report.h"
#include "puzzle/coordinates.h"

/* A row and a column as the user has typed them. A negative one counts from the end. */
struct typed_cell {
	long long row;
	long long col;
};

/**
 * struct endpoint - one --start or --goal
 * @text: its value
 * @is_symbol: @text is a symbol, which stands for every cell that holds it
 * @cell: otherwise, the cell that @text names
 */
struct endpoint {
	const char *text;
	bool is_symbol;
	struct typed_cell cell;
};

/**
 * struct terrain - one --cost
 * @symbol: the text of the cells that it is about
 * @cost: the cost of entering each of them
 */
struct terrain {
	const char *symbol;
	u8 cost;
};

/* The lines of a file from @first to @last, counted from 1. Both are 0 if none are named. */
struct line_range {
	u32 first;
	u32 last;
};

/* The pixels of --crop, if it @is_given: from one corner to the other, both included. */
struct crop {
	bool is_given;
	struct typed_cell top_left;
	struct typed_cell bottom_right;
};

/* The endpoints that a command cannot do without. Only those are assumed where none is given. */
enum needs { NEEDS_BOTH, NEEDS_START, NEEDS_NEITHER };

/**
 * struct read_options - what the flags say about reading a file
 * @lines: --lines
 * @cols: --cols, or 0
 * @crop: --crop
 * @threshold: --threshold, or 0
 * @wall: --wall, or NULL
 * @open: --open, or NULL
 * @costs: --costs
 * @terrain: each --cost
 * @terrain_count: how many
 * @ends: each --start and each --goal
 * @end_count: how many of either
 * @base: 1 with --one-based
 * @diagonal: --diagonal
 * @closest: --closest, with which a goal may lie on a wall
 * @no_guess: --no-guess
 * @needs: what the command needs. It sets this and the next two itself.
 * @unchecked: a given endpoint may lie on a wall, or outside the grid
 * @keep_pixels: the puzzle is to keep a picture's colours, to be drawn on
 */
struct read_options {
	struct line_range lines;
	u32 cols;
	struct crop crop;
	u32 threshold;
	const char *wall;
	const char *open;
	bool costs;
	const struct terrain *terrain;
	u32 terrain_count;
	const struct endpoint *ends[ENDS];
	u32 end_count[ENDS];
	u32 base;
	enum diagonal diagonal;
	bool closest;
	bool no_guess;

	enum needs needs;
	bool unchecked;
	bool keep_pixels;
};

/* These read a flag's value, from the command line or from advice. False if it is no such value. */
bool parse_endpoint(const char *text, struct endpoint *endpoint);
bool parse_line_range(const char *text, struct line_range *lines);
bool parse_crop(const char *text, struct crop *crop);

/* The cell, from 0, that @typed names in a grid of this size. It may lie outside that grid. */
struct maze_point resolve_cell(struct typed_cell typed, u32 base, u32 rows, u32 cols);

static inline bool is_needed(const struct read_options *options, enum end end)
{
	return options->needs == NEEDS_BOTH || (options->needs == NEEDS_START && end == START);
}

static inline bool names_symbols(const struct read_options *options)
{
	return options->wall || options->open;
}

#endif
