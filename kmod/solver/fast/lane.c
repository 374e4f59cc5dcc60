// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "lane.h"

/*
 * @cell is the last of its lane. This marks up to @most of the lanes after it as touched, and
 * returns how many. Each must be wholly untouched, with no untouched cell beside it, so that a
 * search would have no choice in it. The goal's tile is left for ordinary steps.
 */
u32 maze_take_lanes(struct maze_solver *solver, u32 cell, u32 move, u32 most)
{
	const struct maze_grid *grid = &solver->grid;
	const u32 one_side = maze_neighbour(grid, cell, move ^ 1);
	const u32 other_side = maze_neighbour(grid, cell, move ^ 3);
	const u64 lane = maze_lane(cell, move);
	const u64 one_lane = maze_lane(one_side, move), other_lane = maze_lane(other_side, move);
	const long ahead = (int)maze_tile_offset(grid, move);
	const long to_one = (long)maze_tile(one_side) - maze_tile(cell);
	const long to_other = (long)maze_tile(other_side) - maze_tile(cell);
	const u64 *goal = solver->untouched + maze_tile(solver->task.goal);
	u64 *tile = solver->untouched + maze_tile(cell);
	u32 lanes;

	for (lanes = 0; lanes < most; lanes++) {
		tile += ahead;
		if (~*tile & lane || tile == goal || tile[to_one] & one_lane ||
		    tile[to_other] & other_lane)
			break;
		*tile &= ~lane;
	}
	return lanes;
}

/* Sets @count bits of an array, from @first on, as they are in @pattern. */
void maze_fill_bits(u64 *bits, u32 first, u32 count, u64 pattern)
{
	u64 *word = bits + first / 64, mask = ~0ULL << first % 64;

	for (count += first % 64; count >= 64; count -= 64, word++, mask = ~0ULL)
		*word = (*word & ~mask) | (pattern & mask);
	mask &= (1ULL << count) - 1;
	if (mask)
		*word = (*word & ~mask) | (pattern & mask);
}
