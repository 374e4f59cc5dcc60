/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The state of astar, which astar.c explains. */
#ifndef MAZE_ASTAR_H
#define MAZE_ASTAR_H

#include "buffer.h"
#include "grid.h"

/**
 * struct maze_zone - the tiles that lie the same way from the goal's tile: 3 x 3 zones in all
 * @toward: for each move, the cells from which it leads toward the goal
 * @phase: the cells whose phase is 1, if they are reached after an even number of detours
 */
struct maze_zone {
	u64 toward[MAZE_MOVES];
	u64 phase;
};

/**
 * struct maze_entry - some cells of one tile that wait to be expanded
 * @cells: their bits
 * @place: three numbers in one word, so that one addition moves them all: the tile in bits 0 to
 *	31, its row in bits 32 to 47, and above that the detours that led here, as far as they fit
 */
struct maze_entry {
	u64 cells;
	u64 place;
};

#define MAZE_ONE_DOWN		((1ULL << 32) + 1)
#define MAZE_ONE_DETOUR		(1ULL << 48)

/**
 * struct maze_astar - the state of astar
 * @phase: a plane with bit 1 of each reached cell's distance from the start
 * @deque: a ring of entries, each some cells of one tile
 * @head: the first entry; it wraps freely, and is masked when used
 * @tail: just past the last entry, likewise
 * @detours: the moves away from the goal on the way to the cells last expanded
 * @direct: the moves from start to goal, were there no walls
 * @goal: the goal
 * @zones: by how the tile's row, and then its column, compare with the goal's
 */
struct maze_astar {
	u64 *phase;
	struct maze_buffer deque;
	u32 head;
	u32 tail;
	u32 detours;
	u32 direct;
	struct maze_point goal;
	struct maze_zone zones[3][3];
};

struct maze_solver;

u32 maze_astar_lanes(struct maze_solver *solver, u32 steps);
void maze_astar_trace(struct maze_solver *solver, u32 moves);

static inline u32 maze_manhattan(struct maze_point a, struct maze_point b)
{
	return (a.row > b.row ? a.row - b.row : b.row - a.row) +
	       (a.col > b.col ? a.col - b.col : b.col - a.col);
}

static inline struct maze_entry maze_entry_of(const struct maze_grid *grid, u32 cell, u32 detours)
{
	u64 row = maze_tile(cell) % grid->stride;

	return (struct maze_entry){
		.cells = maze_bit(cell),
		.place = detours * MAZE_ONE_DETOUR + (row << 32) + maze_tile(cell),
	};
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

/* The detours of the first entry. They never fall and rise by one at most, so a bit tells. */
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

/* The phase of a cell at @distance from the start. */
static inline bool maze_phase(u32 distance)
{
	return distance & 2;
}

#endif
