/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * What each request of maze.h does, written once for the driver and for mazectl's local engine.
 *
 * The solver takes no locks and knows nothing of files. Its caller keeps one pointer to a solver
 * for each client, NULL until a load succeeds, and sees that only one call uses it at a time.
 *
 * A request that searches has two halves. The first checks everything and sets the search up; if
 * it fails, nothing has changed. The second, maze_run(), takes the steps.
 */
#ifndef MAZE_REQUESTS_H
#define MAZE_REQUESTS_H

#include "solver.h"

#define MAZE_DEFAULT_MAX_STEPS	(1UL << 30)

/**
 * struct maze_limits - the limits that one call works under, from its start to its end
 * @max_cells: the most cells in a grid
 * @max_steps: the most steps in a call
 * @max_background: the most background searches at once; 0 refuses them
 * @only_paths: nobody will look at the map of a flood to goals, so it need not make one
 */
struct maze_limits {
	unsigned long max_cells;
	unsigned long max_steps;
	unsigned long max_background;
	bool only_paths;
};

/* Builds a new solver in @fresh, so that the caller can keep its old one if this fails. */
int maze_request_load(struct maze_solver **fresh, const struct maze_load *load,
		      const struct maze_limits *limits);

/* The two halves of the answer to an info request. The solver may be NULL. */
void maze_describe_grid(const struct maze_solver *solver, struct maze_info *info);
void maze_describe_limits(const struct maze_limits *limits, struct maze_info *info);

/* False before a load, and after an edit. */
static inline bool maze_holds_search(const struct maze_solver *solver)
{
	return solver && solver->task.search;
}

/* These give -ENODATA for a NULL solver. */
int maze_request_result(const struct maze_solver *solver, struct maze_result *result);
int maze_request_solve(struct maze_solver *solver, const struct maze_query *query,
		       const struct maze_limits *limits);
int maze_request_flood(struct maze_solver *solver, const struct maze_flood *flood,
		       const struct maze_limits *limits);
int maze_request_resume(struct maze_solver *solver, u64 max_steps,
			const struct maze_limits *limits);
int maze_request_marks(struct maze_solver *solver, const struct maze_marks *marks);
ssize_t maze_request_read(struct maze_solver *solver, u64 buffer, size_t count);
ssize_t maze_request_write(struct maze_solver *solver, u64 edits, size_t count);

#endif
