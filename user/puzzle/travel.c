// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Which moves a puzzle allows, and what they cost. */
#include <math.h>

#include "coordinates.h"

#define BLOCK	128

static u32 puzzle_moves(const struct puzzle *puzzle)
{
	return puzzle->diagonal ? MOVES : STRAIGHT_MOVES;
}

/* Whether one of the engine's moves may be made from the cell @from. */
bool puzzle_allows(const struct puzzle *puzzle, struct maze_point from, u32 move)
{
	struct maze_point to;

	if (move >= puzzle_moves(puzzle))
		return false;
	to = point_after(from, move);
	if (is_diagonal(move) && puzzle->diagonal == DIAGONAL_OCTILE &&
	    !(puzzle_is_open(puzzle, (struct maze_point){ from.row, to.col }) &&
	      puzzle_is_open(puzzle, (struct maze_point){ to.row, from.col })))
		return false;
	return puzzle_is_open(puzzle, to);
}

static void walk_move(const struct puzzle *puzzle, struct walk *walk, u32 move)
{
	u32 cost;

	walk->at = point_after(walk->at, move);
	cost = puzzle->costs ? puzzle->costs[puzzle_index(puzzle, walk->at)] : 1;
	if (is_diagonal(move) && puzzle->diagonal == DIAGONAL_OCTILE)
		walk->diagonal += cost;
	else
		walk->straight += cost;
}

/* One of the user's moves, which must stay in the grid. */
void walk_own_move(const struct puzzle *puzzle, struct walk *walk, u32 move)
{
	for (u32 i = 0; i < puzzle_scale(puzzle); i++)
		walk_move(puzzle, walk, move);
}

/*
 * Makes %BLOCK straight moves at once, by counting each letter. Returns false, and does nothing, if
 * there are other letters, or if the moves in some order could leave the grid.
 */
static bool walk_block(const struct puzzle *puzzle, struct walk *walk, const u8 *letters)
{
	const struct maze_point at = walk->at;
	u8 up = 0, right = 0, down = 0, left = 0;

	/* The compiler turns a loop of a fixed length into vector instructions. */
	for (size_t i = 0; i < BLOCK; i++) {
		up += letters[i] == 'U';
		right += letters[i] == 'R';
		down += letters[i] == 'D';
		left += letters[i] == 'L';
	}
	if (up + right + down + left != BLOCK || up > at.row || left > at.col ||
	    at.row + down >= puzzle->rows || at.col + right >= puzzle->cols)
		return false;
	walk->at = (struct maze_point){ at.row + down - up, at.col + right - left };
	walk->straight += BLOCK;
	return true;
}

/* Returns false at a letter that is none of the puzzle's moves, or that leads out of the grid. */
bool walk_letters(const struct puzzle *puzzle, struct walk *walk, const u8 *letters, size_t count)
{
	for (size_t done = 0; done < count; done += BLOCK) {
		if (!puzzle->costs && count - done >= BLOCK &&
		    walk_block(puzzle, walk, letters + done))
			continue;
		for (size_t i = done; i < done + BLOCK && i < count; i++) {
			u32 move = move_of_letter(letters[i]);

			if (move >= puzzle_moves(puzzle) ||
			    !puzzle_holds(puzzle, point_after(walk->at, move)))
				return false;
			walk_move(puzzle, walk, move);
		}
	}
	return true;
}

/*
 * True if @whole is more than @roots times the square root of 2. Their squares could overflow. But
 * a > b * sqrt(2) just when 2b - a < (a - b) * sqrt(2), and those are smaller numbers.
 */
static bool exceeds_roots(u64 whole, u64 roots)
{
	bool is_flipped = false;

	while (whole > roots && whole < 2 * roots) {
		const u64 difference = whole - roots;

		whole = roots - difference;
		roots = difference;
		is_flipped = !is_flipped;
	}
	return (whole > roots) != is_flipped;
}

/* Compares two costs exactly. */
bool costs_more(const struct walk *one, const struct walk *other)
{
	if (one->straight >= other->straight && one->diagonal >= other->diagonal)
		return one->straight > other->straight || one->diagonal > other->diagonal;
	if (one->straight >= other->straight)
		return exceeds_roots(one->straight - other->straight,
				     other->diagonal - one->diagonal);
	return one->diagonal > other->diagonal &&
	       !exceeds_roots(other->straight - one->straight, one->diagonal - other->diagonal);
}

/*
 * The cost as the user counts it. Whole numbers are summed and multiplied only at the end, so two
 * paths of equal cost give exactly the same number.
 */
double walk_cost(const struct puzzle *puzzle, const struct walk *walk)
{
	if (puzzle_is_plain(puzzle))
		return puzzle_length(puzzle, walk->straight + 1);
	return (double)walk->straight + (double)walk->diagonal * M_SQRT2;
}

/* The path must stay in the grid. */
double path_cost(const struct puzzle *puzzle, const struct path *path)
{
	struct walk walk = { .at = path->start };

	for (u32 i = 0; i + 1 < path->cells; i++)
		walk_move(puzzle, &walk, path->moves[i]);
	return walk_cost(puzzle, &walk);
}

struct maze_point path_end(const struct path *path)
{
	struct maze_point at = path->start;

	for (u32 i = 0; i + 1 < path->cells; i++)
		at = point_after(at, path->moves[i]);
	return at;
}
