/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What a search gives the solver, and what the searches share. */
#ifndef MAZE_SEARCH_H
#define MAZE_SEARCH_H

#include "solver.h"

/**
 * struct maze_search - one algorithm; only @begin and @advance are required
 * @reserve: allocates what @begin needs, unless an earlier query did
 * @begin: puts the start in place; it has already left the untouched plane
 * @advance: takes up to @steps steps, or fewer if the status changes. Returns 0, or -ENOMEM
 *	before a step that it has no room for.
 * @trace: for a search that finds the goal first and the path after: puts up to @moves more of the
 *	path on the stack
 * @next_path: lets a search that has found a path go on to another
 * @mark_waiting: sets the waiting cells in @plane
 */
struct maze_search {
	int (*reserve)(struct maze_solver *solver);
	void (*begin)(struct maze_solver *solver);
	int (*advance)(struct maze_solver *solver, u32 steps);
	void (*trace)(struct maze_solver *solver, u32 moves);
	void (*next_path)(struct maze_solver *solver);
	int (*mark_waiting)(const struct maze_solver *solver, u64 *plane);
};

extern const struct maze_search maze_dfs, maze_backtrack, maze_push_all, maze_bfs, maze_astar;

void maze_adopt_query(struct maze_solver *solver, const struct maze_query *query);

/* Reports a depth-first search's stack: @depth cells, with @top uppermost. */
static inline void maze_report_stack(struct maze_solver *solver, u32 depth, u32 top)
{
	solver->result.depth = depth;
	solver->result.peak_depth = max_t(u32, solver->result.peak_depth, depth);
	solver->cell = top;
}

static inline void maze_push_start(struct maze_solver *solver)
{
	solver->stack.depth = 1;
	maze_report_stack(solver, 1, solver->start);
}

/*
 * Takes the step that reaches the goal, @length moves from the start, and hands over to the trace.
 * Returns false, without the step, if that path would pass the stack's limit.
 */
static inline bool maze_reach_goal(struct maze_solver *solver, u32 length)
{
	if (length >= solver->limit) {
		solver->result.status = MAZE_STACK_FULL;
		return false;
	}
	solver->result.steps++;
	solver->length = length;
	solver->cell = solver->goal;
	solver->stack.top = solver->goal;
	solver->untraced = length;
	return true;
}

/* For a loop that yields once a slice: true if a signal should end it at its turn @index. */
static inline bool maze_interrupted(u32 index)
{
	return index % MAZE_SLICE == MAZE_SLICE - 1 && maze_yield();
}

#endif
