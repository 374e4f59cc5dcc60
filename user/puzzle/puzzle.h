/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A maze as mazectl holds it: what a file's reader makes, and an engine searches. */
#ifndef MAZECTL_PUZZLE_H
#define MAZECTL_PUZZLE_H

#include <stdlib.h>

#include "bits.h"
#include "moves.h"

/* A rectangle of cells; all four edges belong to it. */
struct box {
	u32 top, left, bottom, right;
};

/**
 * struct puzzle - a grid and its endpoints, in the engine's cells
 * @name: the file's name, for messages
 * @rows: the grid's rows
 * @cols: the grid's columns
 * @walls: a bit a cell as in bits.h, 1 for a wall; the padding is 0
 * @costs: a byte a cell, the cost of entering it or 0 for a wall; NULL if every cell costs 1
 * @diagonal: the diagonal moves that are allowed; always none with @walls_between
 * @walls_between: the file draws its walls between its cells; see coordinates.h
 * @base: what the user calls the first row and column, 0 or 1
 * @origin: for a part of a picture, where its top-left pixel lies in the whole; otherwise 0,0
 * @zero_is_wall: the file is a 0/1 grid that writes a wall as 0
 * @walls_assumed: neither the flags nor the format said which symbol is the wall
 * @is_picture: the file is a picture, and each cell is one of its pixels
 * @pixels: a picture's red, green and blue for each cell, upright and laid over white, if the
 *	command wants them kept; NULL otherwise, and for a PBM, which is black and white
 * @inside: the part of the grid inside an image's blank margin; the margin counts as walls
 * @starts: the starts, in reading order
 * @start_count: how many; at least 1, unless the puzzle was read as needing none
 * @goals: the goals, in reading order
 * @goal_count: how many, likewise
 */
struct puzzle {
	const char *name;
	u32 rows;
	u32 cols;
	u8 *walls;
	u8 *costs;
	enum diagonal diagonal;
	bool walls_between;
	u32 base;
	struct maze_point origin;
	bool zero_is_wall;
	bool walls_assumed;
	bool is_picture;
	u8 *pixels;
	struct box inside;
	struct maze_point *starts;
	u32 start_count;
	struct maze_point *goals;
	u32 goal_count;
};

/**
 * struct path - a path through a puzzle
 * @start: its first cell
 * @cells: its cells; 0 if there is no path
 * @moves: an &enum move for each cell after the first
 */
struct path {
	struct maze_point start;
	u32 cells;
	u8 *moves;
};

/**
 * struct walk - how far some moves have led, and what they have cost
 * @at: the cell that they have reached
 * @straight: the sum of their costs, but for octile diagonals
 * @diagonal: the sum for those, which is still to be multiplied by the square root of 2
 */
struct walk {
	struct maze_point at;
	u64 straight;
	u64 diagonal;
};

static inline size_t puzzle_cells(const struct puzzle *puzzle)
{
	return (size_t)puzzle->rows * puzzle->cols;
}

static inline size_t puzzle_index(const struct puzzle *puzzle, struct maze_point point)
{
	return (size_t)point.row * puzzle->cols + point.col;
}

static inline u8 *puzzle_row(const struct puzzle *puzzle, u32 row)
{
	return puzzle->walls + row * row_bytes(puzzle->cols);
}

static inline bool puzzle_is_wall(const struct puzzle *puzzle, u32 row, u32 col)
{
	return bit_at(puzzle_row(puzzle, row), col);
}

static inline void puzzle_set_wall(struct puzzle *puzzle, u32 row, u32 col, bool wall)
{
	u8 *byte = &puzzle_row(puzzle, row)[col / 8];

	*byte = wall ? *byte | col_bit(col) : *byte & ~col_bit(col);
}

/* Fills and returns @bytes: a byte a cell, 1 for a wall and 0 for an open cell. */
static inline u8 *puzzle_unpack(const struct puzzle *puzzle, u8 *bytes)
{
	for (size_t row = 0; row < puzzle->rows; row++)
		bits_unpack(puzzle_row(puzzle, row), bytes + row * puzzle->cols, puzzle->cols);
	return bytes;
}

static inline bool puzzle_holds(const struct puzzle *puzzle, struct maze_point point)
{
	return point.row < puzzle->rows && point.col < puzzle->cols;
}

/* False outside the grid too. */
static inline bool puzzle_is_open(const struct puzzle *puzzle, struct maze_point point)
{
	return puzzle_holds(puzzle, point) && !puzzle_is_wall(puzzle, point.row, point.col);
}

static inline bool points_hold(const struct maze_point *sorted, u32 count, struct maze_point point)
{
	return count && bsearch(&point, sorted, count, sizeof(point), in_reading_order);
}

static inline bool puzzle_is_start(const struct puzzle *puzzle, struct maze_point point)
{
	return points_hold(puzzle->starts, puzzle->start_count, point);
}

static inline bool puzzle_is_goal(const struct puzzle *puzzle, struct maze_point point)
{
	return points_hold(puzzle->goals, puzzle->goal_count, point);
}

/* True if every move costs 1 and none is diagonal, so that a path's cost is its length. */
static inline bool puzzle_is_plain(const struct puzzle *puzzle)
{
	return !puzzle->costs && !puzzle->diagonal;
}

static inline bool box_holds(struct box box, struct maze_point point)
{
	return point.row >= box.top && point.row <= box.bottom &&
	       point.col >= box.left && point.col <= box.right;
}

static inline void puzzle_free(struct puzzle *puzzle)
{
	free(puzzle->walls);
	free(puzzle->costs);
	free(puzzle->pixels);
	free(puzzle->starts);
	free(puzzle->goals);
	*puzzle = (struct puzzle){};
}

/* points.c */
/* Adds to a list that began as NULL. Returns false, and changes nothing, for lack of memory. */
bool points_append(struct maze_point **list, u32 *count, struct maze_point point);
/* Puts @list into reading order, drops its repeats, and returns how many points are left. */
u32 points_sort(struct maze_point *list, u32 count);

/* travel.c */
bool puzzle_allows(const struct puzzle *puzzle, struct maze_point from, u32 move);
bool walk_letters(const struct puzzle *puzzle, struct walk *walk, const u8 *letters, size_t count);
void walk_own_move(const struct puzzle *puzzle, struct walk *walk, u32 move);
bool costs_more(const struct walk *one, const struct walk *other);
double walk_cost(const struct puzzle *puzzle, const struct walk *walk);
double path_cost(const struct puzzle *puzzle, const struct path *path);
struct maze_point path_end(const struct path *path);

/* The decimals with which a cost is written, as in printf("%.*f", cost_decimals(puzzle), cost). */
static inline int cost_decimals(const struct puzzle *puzzle)
{
	return puzzle->diagonal == DIAGONAL_OCTILE ? 5 : 0;
}

#endif
