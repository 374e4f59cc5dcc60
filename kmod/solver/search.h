/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What a search must give the solver, and the helpers that the searches share. */
#ifndef MAZE_SEARCH_H
#define MAZE_SEARCH_H

#include "solver.h"

/**
 * struct maze_search - one way to search; only @algorithm, @begin and @advance are required
 * @algorithm: the &enum maze_algorithm that it carries out
 * @diagonals: it can make diagonal moves
 * @suits: for a tuned form: whether it should take this query, or leave it to the plain form
 * @state_size: the size of its own state. The solver allocates that, zeroed.
 * @reserve: gives a new state whatever else it needs in order to begin from so many @starts. It is
 *	never called on a state that has been used, so it cannot harm a search that is under way.
 * @release: frees all that the search has allocated itself, also after @reserve has failed
 * @begin: sets the search at its start, which has already been taken out of the untouched plane
 * @add_start: for a search that can flood: adds a further start, after @begin
 * @advance: gets on by at most @steps steps, and keeps the result's status, steps, depth and
 *	peak_depth up to date. Returns 0, or -ENOMEM before a step that it has no room for. This is
 *	one slice, so after %MAZE_SLICE units of any other work it returns, even without a step.
 * @trace: for a search that finds the goal first and the path afterwards: puts up to @moves more
 *	moves of the path on the stack, working back from the goal
 * @next_path: lets a search that has found a path go on to look for another
 * @mark_waiting: sets the bit in @plane of each cell that waits to be tried
 * @untouch: for a search that leaps over cells: gives back those that it has touched. Such a search
 *	cannot flood, so its state is still there when the next one begins.
 * @tile_edited: for a search that keeps its own copy of the walls: brings one tile up to date
 */
struct maze_search {
	u32 algorithm;
	bool diagonals;
	bool (*suits)(const struct maze_grid *grid, const struct maze_query *query,
		      const struct maze_task *task);
	size_t state_size;
	int (*reserve)(struct maze_solver *solver, void *state, u32 starts);
	void (*release)(struct maze_solver *solver, void *state);
	void (*begin)(struct maze_solver *solver);
	void (*add_start)(struct maze_solver *solver, u32 cell);
	int (*advance)(struct maze_solver *solver, u32 steps);
	void (*trace)(struct maze_solver *solver, u32 moves);
	void (*next_path)(struct maze_solver *solver);
	int (*mark_waiting)(const struct maze_solver *solver, u64 *plane);
	void (*untouch)(struct maze_solver *solver);
	void (*tile_edited)(const struct maze_solver *solver, void *state, u32 tile);
};

extern const struct maze_search maze_dfs, maze_backtrack, maze_push_all, maze_bfs;
extern const struct maze_search maze_dijkstra, maze_astar;
extern const struct maze_search maze_fast_dfs, maze_wave_bfs, maze_tile_astar, maze_jump_astar;
extern const struct maze_search maze_bucket_dijkstra, maze_bucket_astar;
extern const struct maze_search maze_batch_dijkstra, maze_batch_astar;
extern const struct maze_search maze_octile_map, maze_octile_dijkstra;

/* On a smaller grid, setting a tuned search up takes longer than it saves. */
#define MAZE_LEAST_TUNED_CELLS	1024

/* query.c holds the table of searches. */
extern const struct maze_search *const maze_searches[];
extern const u32 maze_search_count;
u32 maze_algorithms(void);

/* Tells the client that the stack has @depth cells, with @top uppermost. */
static inline void maze_report_stack(struct maze_solver *solver, u32 depth, u32 top)
{
	solver->result.depth = depth;
	solver->result.peak_depth = max_t(u32, solver->result.peak_depth, depth);
	solver->cell = top;
}

static inline void maze_push_start(struct maze_solver *solver)
{
	solver->stack.depth = 1;
	maze_report_stack(solver, 1, solver->task.start);
}

/* Once the whole path is on the stack, the search has found it. */
static inline void maze_end_trace(struct maze_solver *solver)
{
	if (solver->untraced)
		return;
	solver->task.start = solver->stack.top;
	solver->stack.depth = solver->length + 1;
	maze_report_stack(solver, solver->stack.depth, solver->task.goal);
	solver->result.status = MAZE_FOUND;
}

/*
 * Ends the search at @goal, which is @length moves from the start. The solver will then call the
 * search's trace(). Returns false if the path is too long for the stack.
 */
static inline bool maze_reach_goal(struct maze_solver *solver, u32 goal, u32 length)
{
	if (length >= solver->task.limit) {
		solver->result.status = MAZE_STACK_FULL;
		return false;
	}
	solver->task.goal = goal;
	solver->length = length;
	solver->cell = goal;
	solver->stack.top = goal;
	solver->untraced = length;
	maze_end_trace(solver);
	return true;
}

/* Traces @moves moves back, for a search that has noted for each cell the move that it @came_by. */
static inline void maze_trace_bytes(struct maze_solver *solver, const u8 *came_by, u32 moves)
{
	struct maze_stack *stack = &solver->stack;

	while (moves--) {
		u32 move = came_by[stack->top];

		maze_set_path_move(solver, solver->untraced--, move);
		stack->top = maze_neighbour(&solver->grid, stack->top, maze_opposite(move));
	}
}

static inline size_t maze_map_bytes(const struct maze_grid *grid)
{
	return (size_t)grid->rows * grid->cols * sizeof(u32);
}

static inline u32 *maze_distance_at(const struct maze_solver *solver, struct maze_point point)
{
	return &solver->flood.map->distances[point.row * solver->grid.cols + point.col];
}

/* pocket.c */
bool maze_goal_is_walled_in(struct maze_solver *solver);

/* flood.c */
bool maze_flood_reach_goal(struct maze_solver *solver);

/*
 * A flood calls this for each cell whose least @cost it has found, by a path of @length moves. All
 * the goals that come here cost the same, so the first in reading order is the best.
 */
static inline void maze_flood_visit(struct maze_solver *solver, u32 cell, struct maze_point point,
				    u64 cost, u32 length)
{
	struct maze_flooding *flood = &solver->flood;
	u32 place = point.row * solver->grid.cols + point.col;

	if (flood->map)
		flood->map->distances[place] = min_t(u64, cost, MAZE_FARTHEST);
	if (solver->task.goal_count && maze_test(flood->goals, cell) &&
	    (flood->best_goal == MAZE_NO_CELL || place < flood->best_place)) {
		flood->best_goal = cell;
		flood->best_place = place;
		flood->best_length = length;
	}
}

/*
 * A long loop calls this at each @turn. Once in a slice it lets other tasks run, and returns true
 * if the task is being killed.
 */
static inline bool maze_killed_at(u32 turn)
{
	return turn % MAZE_SLICE == MAZE_SLICE - 1 && maze_yield_killed();
}

#endif
