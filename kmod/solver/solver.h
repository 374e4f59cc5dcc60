/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The solver: one grid and one search on it, for the driver and for mazectl's local engine.
 *
 * It knows nothing of files or user pointers and takes no locks. A search starts in two parts:
 * maze_prepare() does all that can fail and leaves the earlier result alone, and maze_start(),
 * which replaces that result, comes after it.
 */
#ifndef MAZE_SOLVER_H
#define MAZE_SOLVER_H

#include "astar.h"
#include "buffer.h"
#include "dfs.h"
#include "grid.h"
#include "stack.h"

#define MAZE_DEFAULT_MAX_STEPS	(1UL << 30)
#define MAZE_PIECE		4096

/**
 * struct maze_cursor - a place on the path, kept so that reading it in pieces takes linear time
 * @index: cells from the start
 * @point: the cell there
 */
struct maze_cursor {
	u32 index;
	struct maze_point point;
};

/**
 * struct maze_solver - a grid, and the state of the search on it
 * @account: the memory behind everything here
 * @grid: the walls
 * @untouched: a plane with a 1 for each open cell that the search may still enter
 * @stack: the path so far
 * @cursor: where maze_unpack_path() stopped
 * @piece: %MAZE_PIECE bytes for the caller to pack from and unpack into
 * @algorithm: the query's algorithm
 * @search: its row in the table
 * @start: the query's start
 * @goal: the query's goal
 * @limit: the query's stack limit, with 0 resolved
 * @order: the query's order, as moves
 * @result: the result so far; a search keeps status, steps, depth and peak_depth up to date
 * @cell: what becomes the result's cell
 * @length: the moves on the path, once bfs or astar has reached the goal
 * @untraced: those of them that remain to be traced back, from @stack.top
 * @cells: push-all's stack, or the queue of bfs
 * @backtrack: the state of backtrack
 * @backtrack.next: the place in @order of the top cell's next move
 * @bfs: the state of bfs
 * @bfs.moves: for each cell that it has reached, the move that did so
 * @bfs.head: the queue's first entry in @cells, which is a ring
 * @bfs.count: the queue's length
 * @bfs.distance: the moves from the start to the first entry
 * @bfs.at_distance: the entries that are as far away as the first
 * @dfs: the state of dfs
 * @astar: the state of astar
 */
struct maze_solver {
	struct maze_account account;
	struct maze_grid grid;
	u64 *untouched;
	struct maze_stack stack;
	struct maze_cursor cursor;
	void *piece;

	u32 algorithm;
	const struct maze_search *search;
	u32 start;
	u32 goal;
	u32 limit;
	u8 order[MAZE_MOVES];
	struct maze_result result;
	u32 cell;
	u32 length;
	u32 untraced;

	struct maze_buffer cells;
	struct {
		u32 next;
	} backtrack;
	struct {
		u64 *moves;
		u32 head;
		u32 count;
		u32 distance;
		u32 at_distance;
	} bfs;
	struct maze_astar astar;
	struct maze_dfs dfs;
};

/**
 * struct maze_overlay - the two planes that marks need beyond the solver's own
 * @path: the cells on the current path
 * @waiting: the cells on the stack or queue that are not yet tried
 */
struct maze_overlay {
	u64 *path;
	u64 *waiting;
};

/* query.c */
u32 maze_algorithms(void);
int maze_check_load(const struct maze_load *load, u64 max_cells);
int maze_prepare(struct maze_solver *solver, const struct maze_query *query);

/* solver.c. The grid of a new solver is all walls until maze_grid_pack() fills it. */
struct maze_solver *maze_create(u32 rows, u32 cols, size_t max_bytes);
void maze_destroy(struct maze_solver *solver);
int maze_start(struct maze_solver *solver, const struct maze_query *query, u64 step_limit);
int maze_resume(struct maze_solver *solver, u64 max_steps, u64 step_limit);

/* unpack.c */
const void *maze_unpack_path(struct maze_solver *solver, size_t offset, size_t *bytes);
int maze_overlay_create(struct maze_solver *solver, struct maze_overlay *overlay);
void maze_overlay_destroy(struct maze_solver *solver, struct maze_overlay *overlay);
void maze_unpack_marks(const struct maze_solver *solver, const struct maze_overlay *overlay,
		       u32 first, u8 *marks, u32 count);

#endif
