// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * What A* on tiles does when its deque is full.
 *
 * On some grids, every tile that the search passes leaves many detours waiting, and at 16 bytes an
 * entry they would outgrow the grid. So the back half of a full deque is spilled into planes, where
 * a waiting cell takes one bit. The waiting cells have only two different counts of detours, so two
 * planes are enough: one for the even count and one for the odd. They borrow the memory of the
 * stack, which this search does not need until it traces its path.
 *
 * A bookmark, an entry without cells, keeps the place of a plane in the deque. It names the goal's
 * tile, since a run of steps always stops there. When it comes to the front, the plane's cells are
 * fetched back a few tiles at a time.
 */
#include "astar.h"

/* One refill looks at no more than so many tiles, and fetches no more than so many entries. */
#define REFILL_TILES	64
#define REFILL_ENTRIES	16

static u64 *spilled(const struct maze_solver *solver, bool odd)
{
	return solver->stack.moves + odd * solver->grid.tiles;
}

/* Clears a slice's worth of the two planes. Returns true if they were all clear already. */
static bool clear_planes(struct maze_solver *solver, struct maze_astar *astar)
{
	size_t rest = 2 * maze_plane_bytes(&solver->grid) - astar->cleared;
	size_t bytes = min_t(size_t, rest, MAZE_SLICE_BYTES);

	memset((u8 *)spilled(solver, false) + astar->cleared, 0, bytes);
	astar->cleared += bytes;
	return !rest;
}

/* Returns false if it has spent the slice on clearing the planes, and has spilled nothing yet. */
bool maze_astar_spill(struct maze_solver *solver)
{
	struct maze_astar *astar = solver->state;
	const u32 first = astar->head + (astar->tail - astar->head) / 2, end = astar->tail;
	const bool first_odd = maze_odd_detours(maze_astar_entry(astar, first)->place);
	const bool last_odd = maze_odd_detours(maze_astar_entry(astar, end - 1)->place);

	if (!clear_planes(solver, astar))
		return false;

	for (u32 index = first; index != end; index++) {
		struct maze_entry entry = *maze_astar_entry(astar, index);

		spilled(solver, maze_odd_detours(entry.place))[maze_place_tile(entry.place)] |=
			entry.cells;
	}

	/* The deque is in order of detours, so its two ends tell which planes were written. */
	astar->tail = first;
	for (u32 plane = 0; plane <= (first_odd != last_odd); plane++) {
		bool odd = first_odd ^ plane;
		struct maze_entry *bookmark = maze_astar_entry(astar, astar->tail++);

		*bookmark = maze_entry_of(&solver->grid, solver->task.goal, odd);
		bookmark->cells = 0;
		astar->unrefilled[odd] = 0;
	}
	return true;
}

/* Puts the cells from the next few tiles of the @odd or even plane on the deque's front. */
static void fetch_back(struct maze_solver *solver, bool odd)
{
	struct maze_astar *astar = solver->state;
	u32 room = maze_astar_capacity(astar) - (astar->tail - astar->head);
	u32 most = min_t(u32, room, REFILL_ENTRIES), count = 0, tile;
	u32 end = min_t(u32, astar->unrefilled[odd] + REFILL_TILES, solver->grid.tiles);
	u64 *plane = spilled(solver, odd);

	for (tile = astar->unrefilled[odd]; tile < end && count < most; tile++) {
		if (plane[tile] & solver->untouched[tile]) {
			struct maze_entry *entry = maze_astar_entry(astar, --astar->head);

			*entry = maze_entry_of(&solver->grid, tile * 64, odd);
			entry->cells = plane[tile];
			count++;
		}
		plane[tile] = 0;
	}
	astar->unrefilled[odd] = tile;
}

/*
 * Sees that no bookmark is at the front. It returns false if the slice's @refills run out first. A
 * step always leaves room for at least one entry.
 */
bool maze_astar_refill(struct maze_solver *solver, u32 *refills)
{
	struct maze_astar *astar = solver->state;

	for (; *refills; --*refills) {
		const struct maze_entry *front = maze_astar_entry(astar, astar->head);
		bool odd = maze_odd_detours(front->place);

		if (astar->head == astar->tail || front->cells)
			return true;
		if (astar->unrefilled[odd] < solver->grid.tiles)
			fetch_back(solver, odd);
		else
			astar->head++;
	}
	return false;
}
