/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * What moves cost.
 *
 * The kernel does not use floating point, so a cost is a whole number of very small units. The two
 * numbers below are a fraction that gives the square root of 2 to fourteen digits. The dearest
 * path, diagonally through 2^28 cells that cost 255 each, still comes to less than 2^61 units.
 */
#ifndef MAZE_COST_H
#define MAZE_COST_H

#include "solver.h"

#define MAZE_COST_ONE		15994428ULL
#define MAZE_COST_ROOT_TWO	22619537ULL

static inline u64 maze_round_cost(u64 cost)
{
	return div_u64(cost + MAZE_COST_ONE / 2, MAZE_COST_ONE);
}

/* The cost of @move under a query's @flags, into a cell that costs 1. */
static inline u64 maze_move_cost(u32 flags, u32 move)
{
	return move >= MAZE_MOVES && flags & MAZE_QUERY_OCTILE ? MAZE_COST_ROOT_TWO : MAZE_COST_ONE;
}

/*
 * The cost from @a to @b if there were no walls, for moves that cost @straight and @diagonal. Where
 * diagonals are not allowed, one counts as two straight moves. No real path is cheaper than this.
 */
static __always_inline u64 maze_estimate(struct maze_point a, struct maze_point b, u64 straight,
					 u64 diagonal)
{
	u32 rows = abs((int)(a.row - b.row)), cols = abs((int)(a.col - b.col));

	return (rows + cols) * straight - min_t(u32, rows, cols) * (2 * straight - diagonal);
}

static inline u32 maze_manhattan(struct maze_point a, struct maze_point b)
{
	return maze_estimate(a, b, 1, 2);
}

#endif
