/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The state of A* on tiles, which astar.c explains. */
#ifndef MAZE_ASTAR_H
#define MAZE_ASTAR_H

#include "../buffer.h"
#include "../cost.h"

/**
 * struct maze_zone - the tiles that lie in one direction from the goal's tile
 * @toward: for each move, the cells from which it leads toward the goal
 * @phase: the cells whose phase is 1, if they are reached after an even number of detours
 *
 * A tile is above, level with or below the goal's, and likewise across. That makes 3 x 3 zones.
 */
struct maze_zone {
	u64 toward[MAZE_MOVES];
	u64 phase;
};

/**
 * struct maze_entry - some cells of one tile that wait to be expanded
 * @cells: their bits
 * @place: three numbers packed into one word, so that a single addition updates them all. Bits 0
 *	to 31 are the tile, bits 32 to 47 its row, and the rest count the detours that led here.
 */
struct maze_entry {
	u64 cells;
	u64 place;
};

#define MAZE_ONE_DOWN		((1ULL << 32) + 1)
#define MAZE_ONE_DETOUR		(1ULL << 48)

/**
 * struct maze_stretch - lanes of a straight corridor that the path goes through
 * @distance: the moves from the start to the cell just after them
 * @lanes: how many
 * @move: the move along them
 */
struct maze_stretch {
	u32 distance;
	u16 lanes;
	u16 move;
};

/**
 * struct maze_astar - the state of astar
 * @phase: a plane with bit 1 of each reached cell's distance from the start
 * @deque: a ring of entries, each some cells of one tile
 * @head: a counter which, modulo the ring's size, is the place of the first entry
 * @tail: the same for the place after the last entry
 * @detours: the moves away from the goal on the way to the cells last expanded
 * @direct: the Manhattan distance from the start to the goal
 * @goal: the goal
 * @cleared: the bytes of the planes of spilled cells that this search has cleared. It stays 0 until
 *	the deque is first full.
 * @unrefilled: for each of the two planes of spilled cells, the first tile that may hold any
 * @stretches: the long corridors that the search has gone through, in order
 * @stretch_count: how many of them the trace has yet to jump
 * @zones: indexed by how a tile's row, and then its column, compare with the goal's
 */
struct maze_astar {
	u64 *phase;
	struct maze_buffer deque;
	u32 head;
	u32 tail;
	u32 detours;
	u32 direct;
	struct maze_point goal;
	size_t cleared;
	u32 unrefilled[2];
	struct maze_stretch *stretches;
	u32 stretch_count;
	struct maze_zone zones[3][3];
};

u32 maze_astar_lanes(struct maze_solver *solver, u32 steps);
bool maze_astar_spill(struct maze_solver *solver);
bool maze_astar_refill(struct maze_solver *solver, u32 *refills);
void maze_astar_trace(struct maze_solver *solver, u32 moves);

static inline struct maze_entry maze_entry_of(const struct maze_grid *grid, u32 cell, u32 detours)
{
	u64 row = maze_tile(cell) % grid->stride;

	return (struct maze_entry){
		.cells = maze_bit(cell),
		.place = detours * MAZE_ONE_DETOUR + (row << 32) + maze_tile(cell),
	};
}

/* Any further corridors are traced cell by cell. */
static inline u32 maze_most_stretches(const struct maze_grid *grid)
{
	return grid->tiles / 8 + 1;
}

static inline u32 maze_place_tile(u64 place)
{
	return (u32)place;
}

static inline u32 maze_place_row(u64 place)
{
	return place >> 32 & 0xffff;
}

static inline bool maze_odd_detours(u64 place)
{
	return place & MAZE_ONE_DETOUR;
}

/*
 * The detours of the entry at the front, whose own count may have overflowed. Entries leave the
 * deque in order of detours, and the count grows by at most one at a time. So the lowest bit of an
 * entry's count is enough to tell whether it has grown.
 */
static inline u32 maze_detours_at(const struct maze_astar *astar, u64 place)
{
	return astar->detours + (maze_odd_detours(place) ^ (astar->detours & 1));
}

static inline u32 maze_astar_capacity(const struct maze_astar *astar)
{
	return astar->deque.size / sizeof(struct maze_entry);
}

/* The entry that @index stands for. The capacity is a power of two. */
static inline struct maze_entry *maze_astar_entry(const struct maze_astar *astar, u32 index)
{
	return (struct maze_entry *)astar->deque.data + (index & (maze_astar_capacity(astar) - 1));
}

static inline u64 maze_reached(const struct maze_solver *solver, u32 tile)
{
	return solver->grid.open[tile] & ~solver->untouched[tile];
}

static inline u64 *maze_phases(const struct maze_solver *solver)
{
	const struct maze_astar *astar = solver->state;

	return astar->phase;
}

/* The phase of a cell at @distance from the start. */
static inline bool maze_phase(u32 distance)
{
	return distance & 2;
}

#endif
