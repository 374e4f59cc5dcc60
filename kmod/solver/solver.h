/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A solver: one grid, and the search that is being run on it. */
#ifndef MAZE_SOLVER_H
#define MAZE_SOLVER_H

#include "grid.h"
#include "stack.h"

#define MAZE_PIECE	(8 * MAZE_BAND_BYTES)
#define MAZE_DIAGONALS	(MAZE_QUERY_OCTILE | MAZE_QUERY_KING)

/**
 * struct maze_task - a query that has been checked, in the form that the searches use
 * @algorithm: the query's &enum maze_algorithm
 * @search: the form of it to run
 * @slot: its row in the table of searches
 * @flags: the query's flags
 * @floods: it is a flood, whose goals are in &struct maze_flooding
 * @needs_map: the flood is to make a map, if there is none yet
 * @start_count: the starts; only a flood has more than one
 * @goal_count: a flood's goals
 * @start: the start cell. For a flood it is the first start, and in the end that of the path.
 * @goal: the goal cell. For a flood it is %MAZE_NO_CELL until the flood ends.
 * @limit: the most cells on the stack; never 0
 * @order: the four moves, in the order to try them
 */
struct maze_task {
	u32 algorithm;
	const struct maze_search *search;
	u32 slot;
	u32 flags;
	bool floods;
	bool needs_map;
	u32 start_count;
	u32 goal_count;
	u32 start;
	u32 goal;
	u32 limit;
	u8 order[MAZE_MOVES];
};

/**
 * struct maze_flooding - what a flood needs beyond its search's own state
 * @map: the distances; NULL before the grid's first flood
 * @goals: a plane of the goals; NULL before the first flood that has any
 * @tiles: the tiles with a start or goal of the latest flood and, once maze_untouch() has undone
 *	that flood, those that it touched. Only these need clearing for the next one.
 * @tile_count: how many. If that is above maze_few_tiles(), the list is not to be used.
 * @best_goal: the best goal reached so far, or %MAZE_NO_CELL
 * @best_place: its number in reading order
 * @best_length: the moves on the path to it
 */
struct maze_flooding {
	struct maze_map *map;
	u64 *goals;
	u32 *tiles;
	u32 tile_count;
	u32 best_goal;
	u32 best_place;
	u32 best_length;
};

/**
 * struct maze_cursor - a place on the path, kept so that each read can go on from the one before
 * @index: the number of moves from the start
 * @point: the cell there
 */
struct maze_cursor {
	u32 index;
	struct maze_point point;
};

/**
 * struct maze_state - one search's own state, kept so that a second query allocates nothing
 * @data: the state, or NULL before the search's first use
 * @starts: the most starts that it can begin from
 */
struct maze_state {
	void *data;
	u32 starts;
};

/**
 * struct maze_solver - a grid, and the search on it
 * @account: counts the memory of everything here
 * @grid: the walls
 * @untouched: a plane with a 1 for each open cell that the search may still enter
 * @stack: the path so far
 * @piece: %MAZE_PIECE bytes of scratch memory, for copies to and from the client
 * @task: what is being searched for; its search is NULL after an edit
 * @state: the current search's own state, which is the data of one of @states
 * @flood: the map and goals of the latest flood
 * @result: the result so far, but for its path_cells and cell. Its status is %MAZE_PAUSED
 *	until the search ends.
 * @cell: the cell that the search was last at, which becomes the result's cell
 * @last_step: the search pauses when the result's steps reach this number
 * @length: the moves on the path, for a search that reaches the goal first and traces the path
 *	back afterwards
 * @untraced: how many of those moves are not yet on the stack
 * @resumed: the search has been resumed since it began
 * @offset: the bytes of the path that the client has read
 * @cursor: the place on the path where that reading stopped
 * @states: a state for each row of the table of searches
 */
struct maze_solver {
	struct maze_account account;
	struct maze_grid grid;
	u64 *untouched;
	struct maze_stack stack;
	void *piece;

	struct maze_task task;
	void *state;
	struct maze_flooding flood;
	struct maze_result result;
	u32 cell;
	u64 last_step;
	u32 length;
	u32 untraced;
	bool resumed;

	size_t offset;
	struct maze_cursor cursor;
	struct maze_state states[];
};

/* query.c */
bool maze_can_search(u32 algorithm, u32 flags, bool floods);
bool maze_parse_order(const u8 *letters, u8 *moves);
void maze_task_of_query(const struct maze_grid *grid, const struct maze_query *query,
			struct maze_task *task);
void maze_task_of_flood(const struct maze_grid *grid, const struct maze_flood *flood,
			struct maze_task *task);

/* solver.c */
struct maze_solver *maze_create(const struct maze_load *load);
void maze_destroy(struct maze_solver *solver);
int maze_begin(struct maze_solver *solver, const struct maze_task *task);
void maze_edit(struct maze_solver *solver, const struct maze_edit *edit);
void maze_allow(struct maze_solver *solver, u64 steps);
bool maze_has_work(const struct maze_solver *solver);
int maze_run_slice(struct maze_solver *solver);
u32 maze_path_cells(const struct maze_solver *solver);
void maze_get_result(const struct maze_solver *solver, struct maze_result *result);
int maze_run(struct maze_solver *solver, struct maze_result *result);

/* untouch.c */
void maze_untouch_all(struct maze_solver *solver);
void maze_untouch(struct maze_solver *solver);

/* flood.c */
int maze_begin_flood(struct maze_solver *solver, const struct maze_flood *flood,
		     struct maze_task *task);

/* path.c */
const void *maze_unpack_path(struct maze_solver *solver, size_t *bytes);

/* marks.c */
int maze_send_marks(struct maze_solver *solver, u64 address);

/* To visit one tile takes about as long as to copy 32, so a longer list would save no time. */
static inline u32 maze_few_tiles(const struct maze_grid *grid)
{
	return grid->tiles / 32;
}

/* The move into the path's cell number @index. */
static inline u32 maze_path_move(const struct maze_solver *solver, u32 index)
{
	u32 move = maze_get_move(solver->stack.moves, index);

	if (solver->task.flags & MAZE_DIAGONALS && maze_test(solver->stack.diagonal, index))
		return MAZE_MOVES + move;
	return move;
}

static inline void maze_set_path_move(struct maze_solver *solver, u32 index, u32 move)
{
	maze_put_move(solver->stack.moves, index, move % MAZE_MOVES);
	if (move >= MAZE_MOVES)
		maze_set(solver->stack.diagonal, index);
	else if (solver->task.flags & MAZE_DIAGONALS)
		maze_clear(solver->stack.diagonal, index);
}

#endif
