/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * Converts between a file's own cells, which the user sees, and the engine's.
 *
 * In most files a wall fills a cell, and the two are the same. A wall drawing has its walls between
 * its cells instead. The engine knows only walls that fill a cell, so its grid gets an extra row
 * and column wherever a wall can be, and the file's cell R,C is the engine's 2R+1,2C+1:
 *
 *	+---+---+		# # # # #
 *	| a   b |		# a . b #
 *	+---+---+		# # # # #
 *
 * One move of the user's, from a to b, is then two of the engine's.
 */
#ifndef MAZECTL_COORDINATES_H
#define MAZECTL_COORDINATES_H

#include <stdio.h>

#include "puzzle.h"

/* The engine's moves in one of the user's. Only this file needs to know. */
static inline u32 puzzle_scale(const struct puzzle *puzzle)
{
	return puzzle->walls_between ? 2 : 1;
}

static inline u32 puzzle_own_rows(const struct puzzle *puzzle)
{
	return puzzle->rows / puzzle_scale(puzzle);
}

static inline u32 puzzle_own_cols(const struct puzzle *puzzle)
{
	return puzzle->cols / puzzle_scale(puzzle);
}

/* The engine's cell for the file's cell @own, which is counted from 0. */
static inline struct maze_point puzzle_from_own(const struct puzzle *puzzle, struct maze_point own)
{
	u32 scale = puzzle_scale(puzzle);

	return (struct maze_point){ own.row * scale + scale - 1, own.col * scale + scale - 1 };
}

/* False for a cell of the engine's that lies between the file's own. */
static inline bool puzzle_is_own(const struct puzzle *puzzle, struct maze_point point)
{
	return !puzzle->walls_between || (point.row % 2 && point.col % 2);
}

/* @point if it is one of the file's own cells, or else one next to it, inside the border. */
static inline struct maze_point puzzle_nearest_own(const struct puzzle *puzzle,
						   struct maze_point point)
{
	if (!puzzle->walls_between)
		return point;
	return (struct maze_point){ min_t(u32, point.row | 1, puzzle->rows - 2),
				    min_t(u32, point.col | 1, puzzle->cols - 2) };
}

/* The row and column by which the user knows the engine's cell @point. */
static inline struct maze_point puzzle_shown(const struct puzzle *puzzle, struct maze_point point)
{
	const struct maze_point first = { puzzle->origin.row + puzzle->base,
					  puzzle->origin.col + puzzle->base };

	return (struct maze_point){ first.row + point.row / puzzle_scale(puzzle),
				    first.col + point.col / puzzle_scale(puzzle) };
}

struct cell_name {
	char text[24];
};

/* puzzle_shown() as "ROW,COL". The text lasts until the end of the caller's statement. */
static inline struct cell_name cell_name(const struct puzzle *puzzle, struct maze_point point)
{
	struct maze_point shown = puzzle_shown(puzzle, point);
	struct cell_name name;

	snprintf(name.text, sizeof(name.text), "%u,%u", shown.row, shown.col);
	return name;
}

/* The user's moves in a path that has @cells of the engine's cells. */
static inline u32 puzzle_length(const struct puzzle *puzzle, u32 cells)
{
	return (cells - 1) / puzzle_scale(puzzle);
}

/* The user's move number @index in @path, counted from 0. */
static inline u32 puzzle_own_move(const struct puzzle *puzzle, const struct path *path,
				  size_t index)
{
	return path->moves[index * puzzle_scale(puzzle)];
}

/* Cuts @count of the engine's @moves down to the user's, in place, and returns how many remain. */
static inline size_t puzzle_keep_own_moves(const struct puzzle *puzzle, u8 *moves, size_t count)
{
	const u32 scale = puzzle_scale(puzzle);

	for (size_t i = 0; scale > 1 && i < count / scale; i++)
		moves[i] = moves[i * scale];
	return count / scale;
}

/* Where one of the user's moves leads from @point. */
static inline struct maze_point puzzle_after_move(const struct puzzle *puzzle,
						  struct maze_point point, u32 move)
{
	for (u32 i = 0; i < puzzle_scale(puzzle); i++)
		point = point_after(point, move);
	return point;
}

/* Counts the file's own cells whose byte is above @floor. @bytes has one for each engine cell. */
static inline u32 puzzle_count_above(const struct puzzle *puzzle, const u8 *bytes, u8 floor)
{
	u32 scale = puzzle_scale(puzzle), count = 0;

	for (size_t row = scale - 1; row < puzzle->rows; row += scale)
		for (u32 col = scale - 1; col < puzzle->cols; col += scale)
			count += bytes[row * puzzle->cols + col] > floor;
	return count;
}

#endif
