// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A* on whole tiles, for four moves that all cost the same.
 *
 * A* always goes on from a cell with the least estimate: the moves made so far, plus the Manhattan
 * distance to the goal. A move toward the goal leaves that estimate as it is, and a move away from
 * the goal, a detour, adds 2. So the waiting cells have only two different estimates, and a
 * double-ended queue (a deque) can replace the usual heap. Cells that were reached without a
 * further detour go on its front, and the others on its back. The newest cell is taken first, which
 * among equal estimates favours those nearest the goal.
 *
 * An entry of the deque is not one cell but a mask of cells in one tile. One step spreads them
 * through that tile toward the goal, with shifts and masks, and queues what lies beyond.
 *
 * No cell records its parent. Each neighbour of a reached cell is either one move nearer the start
 * or one move further, and two distances that differ by 2 differ in bit 1. So that one bit of each
 * cell's distance, its phase, is enough to find the way back; astar_trace.c does so.
 *
 * The deque never grows beyond a bit for each cell, nor beyond what one slice can copy.
 * astar_spill.c has what happens when it is full.
 */
#include "../search.h"
#include "astar.h"
#include "lane.h"

/* The slots that a step may write: one for its own tile, and one for each neighbour. */
#define STEP_SLOTS	5

/* Copies of the fields that a run of steps uses, which the compiler can keep in registers. */
struct front {
	struct maze_entry *entries;
	u32 mask;
	u32 head;
	u32 tail;
	u64 *untouched;
	u64 *phase;
	u64 stride;
};

/* Returns 0 if @value is below @first, 1 if it is among the next @length values, and else 2. */
static inline u32 compare(u32 value, u32 first, u32 length)
{
	return (value >= first) + (value >= first + length);
}

/*
 * Works out the masks of a zone. From one tile to the next, distances change by 8, which leaves
 * their phase alone. So the masks of the tile next to the goal's serve for all tiles of its zone.
 */
static void map_zone(struct maze_astar *astar, u32 down, u32 across)
{
	struct maze_point goal = { astar->goal.row % 8 + 8, astar->goal.col % 8 + 8 };
	struct maze_zone *zone = &astar->zones[down][across];

	*zone = (struct maze_zone){};
	for (u32 bit = 0; bit < 64; bit++) {
		struct maze_point point = { down * 8 + bit / 8, across * 8 + bit % 8 };

		zone->toward[MAZE_UP] |= (u64)(point.row > goal.row) << bit;
		zone->toward[MAZE_DOWN] |= (u64)(point.row < goal.row) << bit;
		zone->toward[MAZE_LEFT] |= (u64)(point.col > goal.col) << bit;
		zone->toward[MAZE_RIGHT] |= (u64)(point.col < goal.col) << bit;
		zone->phase |= (u64)maze_phase(astar->direct - maze_manhattan(point, goal)) << bit;
	}
}

static bool astar_suits(const struct maze_grid *grid, const struct maze_query *query,
			const struct maze_task *task)
{
	return !grid->costs;
}

static size_t stretch_bytes(const struct maze_grid *grid)
{
	return maze_most_stretches(grid) * sizeof(struct maze_stretch);
}

static int astar_reserve(struct maze_solver *solver, void *state, u32 starts)
{
	struct maze_astar *astar = state;

	astar->phase = maze_alloc(&solver->account, maze_plane_bytes(&solver->grid));
	if (!astar->phase)
		return -ENOMEM;
	astar->stretches = maze_alloc(&solver->account, stretch_bytes(&solver->grid));
	if (!astar->stretches)
		return -ENOMEM;
	return maze_buffer_double(&solver->account, &astar->deque);
}

static void astar_release(struct maze_solver *solver, void *state)
{
	struct maze_astar *astar = state;

	maze_buffer_free(&solver->account, &astar->deque);
	maze_free(&solver->account, astar->stretches, stretch_bytes(&solver->grid));
	maze_free(&solver->account, astar->phase, maze_plane_bytes(&solver->grid));
}

static void astar_begin(struct maze_solver *solver)
{
	struct maze_astar *astar = solver->state;

	astar->goal = maze_point_of(&solver->grid, solver->task.goal);
	astar->direct = maze_manhattan(maze_point_of(&solver->grid, solver->task.start),
				       astar->goal);
	astar->detours = 0;
	astar->cleared = 0;
	astar->stretch_count = 0;
	for (u32 zone = 0; zone < 9; zone++)
		map_zone(astar, zone / 3, zone % 3);

	/* Here a cell stays untouched while it waits, since a better way to it may yet turn up. */
	maze_set(solver->untouched, solver->task.start);
	*maze_astar_entry(astar, 0) = maze_entry_of(&solver->grid, solver->task.start, 0);
	astar->head = 0;
	astar->tail = 1;
}

/* Spreads @cells through the tile's @open cells, using only moves toward the goal. */
static __always_inline u64 flood(u64 cells, u64 open, u64 up, u64 right, u64 down, u64 left)
{
	u64 before;

	/* The processor often guesses the loop's test wrong, so do four rounds for each test. */
	do {
		cells |= maze_spread(cells, up, right, down, left) & open;
		cells |= maze_spread(cells, up, right, down, left) & open;
		cells |= maze_spread(cells, up, right, down, left) & open;
		before = cells;
		cells |= maze_spread(cells, up, right, down, left) & open;
	} while (cells != before);
	return cells;
}

/* Queues those of @cells that are untouched: in front if they lie @toward the goal, else behind. */
static __always_inline void queue(struct front *front, bool toward, u64 place, u64 cells)
{
	cells &= front->untouched[maze_place_tile(place)];
	if (!toward) {
		/* Always write the entry, but keep it only if it has cells. That saves a branch. */
		front->entries[front->tail & front->mask] =
			(struct maze_entry){ cells, place + MAZE_ONE_DETOUR };
		front->tail += cells != 0;
	} else if (cells) {
		front->entries[--front->head & front->mask] = (struct maze_entry){ cells, place };
	}
}

/* One step. The four masks are the cells from which each move leads toward the goal. */
static __always_inline void expand(struct front *front, struct maze_entry entry, u64 phase,
				   u64 up, u64 right, u64 down, u64 left)
{
	u32 tile = maze_place_tile(entry.place);
	u64 cells = flood(entry.cells, front->untouched[tile], up, right, down, left);
	u64 place = entry.place;

	front->untouched[tile] &= ~cells;
	phase ^= -(u64)maze_odd_detours(place);
	front->phase[tile] = (front->phase[tile] & ~cells) | (phase & cells);

	queue(front, false, place, maze_spread(cells, ~up, ~right, ~down, ~left));
	queue(front, up & 1, place - MAZE_ONE_DOWN, cells << 56);
	queue(front, down >> 63, place + MAZE_ONE_DOWN, cells >> 56);
	queue(front, left & 1, place - front->stride, (cells & MAZE_LEFT_COLUMN) << 7);
	queue(front, right >> 63, place + front->stride, (cells & MAZE_RIGHT_COLUMN) >> 7);
}

/*
 * In the four corner zones, the same two moves lead toward the goal from every cell. Passing those
 * masks as constants lets the compiler leave out most of the step.
 */
static __always_inline void expand_in_zone(struct front *front, const struct maze_astar *astar,
					   u32 down, u32 across, struct maze_entry entry)
{
	const struct maze_zone *zone = &astar->zones[down][across];
	const u64 all = ~0ULL;

	if (down == 0 && across == 0)
		expand(front, entry, zone->phase, 0, all, all, 0);
	else if (down == 0 && across == 2)
		expand(front, entry, zone->phase, 0, 0, all, all);
	else if (down == 2 && across == 0)
		expand(front, entry, zone->phase, all, all, 0, 0);
	else if (down == 2 && across == 2)
		expand(front, entry, zone->phase, all, 0, 0, all);
	else
		expand(front, entry, zone->phase, zone->toward[MAZE_UP], zone->toward[MAZE_RIGHT],
		       zone->toward[MAZE_DOWN], zone->toward[MAZE_LEFT]);
}

/*
 * Takes at least one step, and returns how many. It stops where astar_advance() has to act: when
 * the next entry is in the goal's tile, or the deque is nearly full or has fewer than two entries.
 */
static u32 expand_entries(struct maze_solver *solver, u32 steps)
{
	struct maze_astar *astar = solver->state;
	const u32 stride = solver->grid.stride, goal_tile = maze_tile(solver->task.goal);
	const u32 goal_row = astar->goal.row / 8 + 1, goal_column = goal_tile - goal_row;
	const u32 roomy = maze_astar_capacity(astar) - STEP_SLOTS;
	struct front front = {
		.entries = astar->deque.data,
		.mask = maze_astar_capacity(astar) - 1,
		.head = astar->head,
		.tail = astar->tail,
		.untouched = solver->untouched,
		.phase = astar->phase,
		.stride = stride,
	};
	struct maze_entry entry = front.entries[front.head & front.mask];
	u32 left = steps;

	do {
		u32 tile = maze_place_tile(entry.place);

		front.head++;
		astar->detours = maze_detours_at(astar, entry.place);
		/* Other entries may have reached these cells first. */
		entry.cells &= front.untouched[tile];
		if (entry.cells) {
			solver->cell = tile * 64 + __ffs64(entry.cells);
			expand_in_zone(&front, astar,
				       compare(maze_place_row(entry.place), goal_row, 1),
				       compare(tile, goal_column, stride), entry);
		}
		entry = front.entries[front.head & front.mask];
	} while (--left && compare(front.tail - front.head, 2, roomy - 2) == 1 &&
		 maze_place_tile(entry.place) != goal_tile);

	astar->head = front.head;
	astar->tail = front.tail;
	return steps - left;
}

/* Ends the search, and returns true, if the next step would reach the goal. */
static bool reach_goal(struct maze_solver *solver)
{
	struct maze_astar *astar = solver->state;
	const struct maze_entry *entry = maze_astar_entry(astar, astar->head);
	const struct maze_zone *zone = &astar->zones[1][1];
	u32 tile = maze_tile(solver->task.goal);
	u64 open = solver->untouched[tile], cells;

	if (maze_place_tile(entry->place) != tile)
		return false;
	cells = flood(entry->cells & open, open, zone->toward[MAZE_UP], zone->toward[MAZE_RIGHT],
		      zone->toward[MAZE_DOWN], zone->toward[MAZE_LEFT]);
	if (!(cells & maze_bit(solver->task.goal)))
		return false;

	if (maze_reach_goal(solver, solver->task.goal,
			    astar->direct + 2 * maze_detours_at(astar, entry->place))) {
		solver->result.steps++;
		expand_entries(solver, 1);
		solver->cell = solver->task.goal;
	}
	return true;
}

static bool is_full(const struct maze_astar *astar)
{
	return astar->tail - astar->head + STEP_SLOTS > maze_astar_capacity(astar);
}

static bool may_grow(const struct maze_solver *solver, const struct maze_astar *astar)
{
	return 2 * astar->deque.size <=
	       min_t(size_t, maze_plane_bytes(&solver->grid), MAZE_SLICE_BYTES);
}

static int grow(struct maze_solver *solver, struct maze_astar *astar)
{
	const u32 capacity = maze_astar_capacity(astar), count = astar->tail - astar->head;
	struct maze_entry *entries;

	if (maze_buffer_double(&solver->account, &astar->deque))
		return -ENOMEM;
	astar->head &= capacity - 1;
	astar->tail = astar->head + count;
	/* Entries that had wrapped round to the front now belong after the others. */
	entries = astar->deque.data;
	memcpy(entries + capacity, entries, astar->head * sizeof(*entries));
	return 0;
}

static int astar_advance(struct maze_solver *solver, u32 steps)
{
	struct maze_astar *astar = solver->state;
	u32 refills = MAZE_SLICE / 2;

	/* Spilling and refilling may each use up the slice, and then go on in the next one. */
	while (!astar->cleared || maze_astar_refill(solver, &refills)) {
		u32 taken = 0;

		if (astar->head == astar->tail) {
			solver->result.status = MAZE_NO_PATH;
			break;
		}
		if (!steps)
			break;
		if (is_full(astar) && may_grow(solver, astar) && grow(solver, astar))
			return -ENOMEM;
		if (is_full(astar) && !maze_astar_spill(solver))
			break;
		if (reach_goal(solver))
			break;
		if (astar->tail - astar->head == 1)
			taken = maze_astar_lanes(solver, steps);
		if (!taken)
			taken = expand_entries(solver, steps);
		solver->result.steps += taken;
		steps -= taken;
	}
	return 0;
}

/* The cells that wait are the untouched ones beside a reached cell, and at first the start. */
static int astar_mark_waiting(const struct maze_solver *solver, u64 *plane)
{
	const u32 stride = solver->grid.stride;

	maze_set(plane, solver->task.start);
	for (u32 tile = stride; tile < solver->grid.tiles - stride; tile++) {
		plane[tile] |= maze_spread(maze_reached(solver, tile), ~0ULL, ~0ULL, ~0ULL, ~0ULL) |
			       maze_reached(solver, tile - 1) >> 56 |
			       maze_reached(solver, tile + 1) << 56 |
			       (maze_reached(solver, tile - stride) & MAZE_RIGHT_COLUMN) >> 7 |
			       (maze_reached(solver, tile + stride) & MAZE_LEFT_COLUMN) << 7;
		plane[tile] &= solver->untouched[tile];
		if (maze_killed_at(tile))
			return -EINTR;
	}
	return 0;
}

const struct maze_search maze_tile_astar = {
	.algorithm	= MAZE_ASTAR,
	.suits		= astar_suits,
	.state_size	= sizeof(struct maze_astar),
	.reserve	= astar_reserve,
	.release	= astar_release,
	.begin		= astar_begin,
	.advance	= astar_advance,
	.trace		= maze_astar_trace,
	.mark_waiting	= astar_mark_waiting,
};
