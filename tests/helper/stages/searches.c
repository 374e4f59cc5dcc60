// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Every search against the reference. This stage runs on the local engine too. */
#include "../harness.h"

static void agrees(u32 algorithm)
{
	for (enum comparison comparison = WHOLE; comparison <= IN_PIECES; comparison++)
		agree_with_reference(comparison, algorithm, true);
}

static void dfs(void)
{
	agrees(MAZE_DFS);
}

static void backtrack(void)
{
	agrees(MAZE_BACKTRACK);
}

static void every_path(void)
{
	agree_with_reference(PATH_AFTER_PATH, MAZE_BACKTRACK, true);
}

static void push_all(void)
{
	agrees(MAZE_PUSH_ALL);
}

static void bfs(void)
{
	agrees(MAZE_BFS);
}

/* Large enough that the queue grows while it is wrapped round, and the trace takes two slices. */
static void large_grids(void)
{
	struct sample open = sample_open(700, 700), snake = sample_snake(201);
	struct engine *engine = engine_new();

	open.start = (struct maze_point){ 350, 350 };
	open.goal = (struct maze_point){ 0, 0 };
	EXPECT_EQUAL(load_query(engine, &open, query_of(&open, MAZE_BFS)).steps, 700 * 700);
	EXPECT(same_point(solve(engine, query_of(&open, MAZE_PUSH_ALL)).cell, open.goal));
	for (u32 algorithm = 0; info_of(engine).algorithms >> algorithm; algorithm++) {
		u32 cells = load_query(engine, &snake, query_of(&snake, algorithm)).path_cells;

		EXPECT_EQUAL(cells, 101 * 201 + 100);
		expect_path(engine, &snake, cells);
	}
	free(open.cells);
	free(snake.cells);
	engine_free(engine);
}

const struct test search_tests[] = {
	{ "dfs matches the reference: whole, at the stack's limit, and step by step", dfs },
	{ "backtrack matches it likewise", backtrack },
	{ "backtrack, resumed after a find, gives each further path and then none", every_path },
	{ "push-all matches it likewise", push_all },
	{ "bfs matches it likewise", bfs },
	{ "every search copes with a grid for which its storage must grow", large_grids },
	{}
};
