// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A short cut for A* on tiles. While only one cell waits, and it lies in a straight corridor, the
 * search has no choice to make. So it follows the corridor a lane at a time, whether that leads
 * toward the goal or not. A lane counts as one step.
 *
 * Any path that is found later must go through that corridor. So a long one is written down, and
 * the trace jumps it. Only its first and last lanes then need their phases.
 */
#include "../search.h"
#include "astar.h"
#include "lane.h"

#define LEAST_LANES_TO_JUMP	4

/*
 * If @cell is the first of a lane of untouched cells, and the cell behind it is not untouched,
 * returns the move along that lane. Otherwise it returns MAZE_MOVES.
 */
static u32 way_into_lane(const struct maze_solver *solver, u32 cell)
{
	u64 open = solver->untouched[maze_tile(cell)];
	u32 move;

	for (move = 0; move < MAZE_MOVES; move++) {
		u32 behind = maze_neighbour(&solver->grid, cell, maze_opposite(move));

		if (maze_tile(behind) != maze_tile(cell) && !(maze_lane(cell, move) & ~open) &&
		    !maze_test(solver->untouched, behind))
			break;
	}
	return move;
}

/* Phases repeat every four cells, so all the lanes from @cell on get the same pattern. */
static void set_phases(struct maze_solver *solver, u32 cell, u32 move, u32 distance, u32 lanes)
{
	u32 tile = maze_tile(cell), offset = maze_tile_offset(&solver->grid, move);
	u64 lane = maze_lane(cell, move), phases = 0, *plane = maze_phases(solver);

	for (u32 i = 0; i < MAZE_LANE; i++) {
		phases |= maze_phase(distance + i) ? maze_bit(cell) : 0;
		cell = maze_neighbour(&solver->grid, cell, move);
	}
	for (; lanes--; tile += offset)
		plane[tile] = (plane[tile] & ~lane) | phases;
}

/* @cell is the first of the lanes, and lies at @distance. */
static void prepare_trace(struct maze_solver *solver, u32 cell, u32 move, u32 distance, u32 lanes)
{
	struct maze_astar *astar = solver->state;

	if (lanes < LEAST_LANES_TO_JUMP ||
	    astar->stretch_count == maze_most_stretches(&solver->grid)) {
		set_phases(solver, cell, move, distance, lanes);
		return;
	}
	set_phases(solver, cell, move, distance, 1);
	set_phases(solver, maze_after_lanes(&solver->grid, cell, move, lanes - 1), move, distance,
		   1);
	astar->stretches[astar->stretch_count++] = (struct maze_stretch){
		distance + (lanes - 1) * MAZE_LANE, lanes - 1, move
	};
}

static u32 estimate(const struct maze_solver *solver, u32 cell)
{
	const struct maze_astar *astar = solver->state;

	return maze_manhattan(maze_point_of(&solver->grid, cell), astar->goal);
}

/* The deque must have just one entry. Returns the steps taken, which is 0 outside a corridor. */
u32 maze_astar_lanes(struct maze_solver *solver, u32 steps)
{
	const struct maze_grid *grid = &solver->grid;
	struct maze_astar *astar = solver->state;
	struct maze_entry *entry = maze_astar_entry(astar, astar->head);
	u32 cell = maze_place_tile(entry->place) * 64 + __ffs64(entry->cells);
	u32 move, behind, lanes, distance;

	if (entry->cells != maze_bit(cell))
		return 0;
	move = way_into_lane(solver, cell);
	if (move == MAZE_MOVES)
		return 0;
	behind = maze_neighbour(grid, cell, maze_opposite(move));
	lanes = maze_take_lanes(solver, behind, move, steps);
	if (!lanes)
		return 0;

	distance = astar->direct + 2 * maze_detours_at(astar, entry->place) -
		   estimate(solver, cell);
	prepare_trace(solver, cell, move, distance, lanes);
	solver->cell = maze_after_lanes(grid, behind, move, lanes);

	cell = maze_after_lanes(grid, cell, move, lanes);
	if (maze_test(solver->untouched, cell)) {
		distance += lanes * MAZE_LANE;
		astar->detours = (distance + estimate(solver, cell) - astar->direct) / 2;
		*entry = maze_entry_of(grid, cell, astar->detours);
	} else {
		astar->head++;
	}
	return lanes;
}
