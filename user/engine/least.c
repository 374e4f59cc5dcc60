// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A quiet search in the local engine, for code that only has to weigh a reading. */
#include <math.h>

#include "search.h"

static void show_no_progress(u64 steps)
{
}

double least_cost(const struct puzzle *puzzle)
{
	struct search search = {
		.engine = { .ops = &local_engine, .only_paths = true },
		.puzzle = *puzzle,
		.query.algorithm = MAZE_ASTAR,
		.max_steps = UINT64_MAX,
		.on_progress = show_no_progress,
	};
	double cost = NAN;

	if (!search_best(&search) && !search_read_cost(&search))
		cost = search.result.status == MAZE_FOUND ? search.cost : INFINITY;
	search.engine.ops->close(&search.engine);
	return cost;
}
