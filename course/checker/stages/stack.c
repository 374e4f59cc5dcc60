// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Stage 4: the bounded stack, with dfs alone. */
#include "../generated/generated.h"
#include "../watched/watched.h"

static void counts_both_ends(void)
{
	struct sample sample = sample_drawn("S...G");
	struct maze_query query = query_of(&sample, MAZE_DFS);
	struct client *client = client_new();
	struct maze_result result;

	query.stack_limit = 5;
	EXPECT_STATUS(load_query(client, &sample, query).status, MAZE_FOUND);
	query.stack_limit = 4;
	result = load_query(client, &sample, query);
	EXPECT_STATUS(result.status, MAZE_STACK_FULL);
	EXPECT_COUNT(result.peak_depth, 4);
	EXPECT_COUNT(result.steps, 3);
	EXPECT_EQUAL(result.path_cells, 0);
	free(read_path(client, 0));
}

static void extremes(void)
{
	sweep(STACK, ALL_VERBS, BIT(LIMIT));
}

static void random_grids(void)
{
	agree_with_reference(AT_THE_LIMIT, MAZE_DFS, false);
}

/* A recursive solver needs two million frames here; the kernel's stack holds a few hundred. */
static void long_corridor(void)
{
	const u32 side = 2049, cells = 1025 * side + 1024;
	struct sample sample = sample_snake(side);
	struct client *client = client_new();
	struct maze_point *path;

	EXPECT_EQUAL(load(client, &sample).path_cells, cells);
	path = read_path(client, cells);
	for (u32 i = 0; i < cells; i++) {
		u32 lap = i / (side + 1), along = min_t(u32, i % (side + 1), side - 1);
		struct maze_point cell = { 2 * lap + (i % (side + 1) == side),
					   lap % 2 ? side - 1 - along : along };

		expect_cell(path, i, cell);
	}
}

/* A loop over the cells may yield too, so compare with a search of no steps on the same grid. */
static void yields(void)
{
	struct sample hall = sample_hall(1024);
	struct maze_solve none = {}, all = solve_request(query_of(&hall, MAZE_DFS));
	struct client *client = client_new();
	u32 without_steps;

	load_query(client, &hall, none.query);
	without_steps = yields_in(client, MAZE_IOC_SOLVE, &none);
	DEMAND(yields_in(client, MAZE_IOC_SOLVE, &all) > without_steps,
	       "The search took %llu steps without letting any other task run", all.result.steps);
	expect_upload_to_yield();
}

const struct test stack_tests[] = {
	{ "stack_limit counts start and goal, and the step past it is not taken",
	  counts_both_ends, "4-stack.md#the-idea",
	  "the limit is tested after the push, or the refused push is counted" },
	{ "any stack_limit is valid, and 0 or a huge one allows every cell",
	  extremes, "4-stack.md#the-idea",
	  "0 is taken for a limit, or a huge one for an error" },
	{ "a limit of the peak depth is enough, and one less is not",
	  random_grids, "4-stack.md#the-idea",
	  "the comparison with the limit is off by one" },
	{ "a path of two million cells is found and read whole",
	  long_corridor, "4-stack.md#the-usual-mistake",
	  "the stack comes from kmalloc(), or has no room for every cell" },
	{ "a long search lets other tasks run",
	  yields, "4-stack.md#the-idea",
	  "a long loop does not call cond_resched()", WATCHER },
	{}
};
