// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Traces the path of A* on tiles back from the goal. The parent of a cell at distance D is any
 * reached neighbour that has the phase of the distance D - 1.
 */
#include "../search.h"
#include "astar.h"
#include "lane.h"

/* The cells of @tile that may lie at @distance from the start. */
static inline u64 in_phase(const struct maze_solver *solver, u32 tile, u32 distance)
{
	return maze_reached(solver, tile) &
	       (maze_phases(solver)[tile] ^ ((u64)maze_phase(distance) - 1));
}

/*
 * The move between two neighbours, each given as its bit in a tile. Bits that are side by side make
 * it left, and otherwise it is up. If @to is the higher bit, it is the opposite of that.
 */
static inline u32 move_between(u64 from, u64 to)
{
	u32 across = (from << 1 | from >> 1) == (from << 1 | from >> 1 | to);

	return across * MAZE_LEFT ^ (to > from) * 2;
}

/* Follows parents for as long as they lie in @cell's tile. Returns the last of them. */
static inline u32 trace_in_tile(struct maze_solver *solver, u32 cell, u32 *distance)
{
	const u32 tile = maze_tile(cell);
	u64 bit = maze_bit(cell);

	for (; *distance; --*distance) {
		u64 parent = maze_spread(bit, ~0ULL, ~0ULL, ~0ULL, ~0ULL) &
			     in_phase(solver, tile, *distance - 1);

		if (!parent)
			break;
		parent &= -parent;
		maze_put_move(solver->stack.moves, *distance, move_between(parent, bit));
		bit = parent;
	}
	return tile * 64 + __ffs64(bit);
}

/*
 * The move from @cell to its parent, which is in another tile. So @cell is on an edge, and the move
 * goes either through the nearer of the top and bottom edges, or through the nearer side.
 */
static inline u32 way_out(const struct maze_solver *solver, u32 cell, u32 distance)
{
	u32 vertical = cell & 32 ? MAZE_DOWN : MAZE_UP;
	u32 next = maze_neighbour(&solver->grid, cell, vertical);
	bool is_parent = in_phase(solver, maze_tile(next), distance - 1) & maze_bit(next);

	return is_parent ? vertical : cell & 4 ? MAZE_RIGHT : MAZE_LEFT;
}

/* The stretch that ends just before the cell at @distance, or NULL. */
static const struct maze_stretch *stretch_before(struct maze_astar *astar, u32 distance)
{
	if (!astar->stretch_count ||
	    astar->stretches[astar->stretch_count - 1].distance != distance)
		return NULL;
	return &astar->stretches[--astar->stretch_count];
}

/* This finishes the tile or the stretch that it is in, so it may trace more than @moves. */
void maze_astar_trace(struct maze_solver *solver, u32 moves)
{
	const struct maze_grid *grid = &solver->grid;
	u32 cell = solver->stack.top, distance = solver->untraced, end = distance - moves;

	while (distance > end) {
		const struct maze_stretch *stretch;
		u32 back;

		cell = trace_in_tile(solver, cell, &distance);
		if (distance <= end)
			break;
		stretch = stretch_before(solver->state, distance);
		if (unlikely(stretch)) {
			distance -= stretch->lanes * MAZE_LANE;
			maze_fill_moves(solver->stack.moves, distance + 1,
					stretch->lanes * MAZE_LANE, stretch->move);
			cell = maze_after_lanes(grid, cell, maze_opposite(stretch->move),
						stretch->lanes);
			continue;
		}
		back = way_out(solver, cell, distance);
		maze_put_move(solver->stack.moves, distance--, maze_opposite(back));
		cell = maze_neighbour(grid, cell, back);
	}
	solver->stack.top = cell;
	solver->untraced = distance;
}
