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

static void expect_same_path_and_marks(struct client *one, struct client *other,
				       const struct sample *sample, u32 cells)
{
	struct maze_point *paths[] = { read_path(one, cells), read_path(other, cells) };
	u8 *marks[] = { marks_of(one, sample), marks_of(other, sample) };

	EXPECT(!memcmp(paths[0], paths[1], cells * sizeof(struct maze_point)));
	EXPECT(!memcmp(marks[0], marks[1], (size_t)sample->rows * sample->cols));
	for (u32 i = 0; i < 2; i++) {
		free(paths[i]);
		free(marks[i]);
	}
}

/*
 * A search that begins with a single step runs in its plain form, and one that begins with many
 * runs in its tuned form. After that, both are taken through the same pauses.
 */
static void expect_same_steps(const struct sample *sample, struct maze_query query, u32 most)
{
	struct client *plain = client_new(), *tuned = client_new();
	struct maze_result wanted, got;

	query.max_steps = 1;
	load_query(plain, sample, query);
	wanted = resume(plain, 99);
	query.max_steps = 100;
	got = load_query(tuned, sample, query);
	EXPECT(info_of(tuned).bytes_held > info_of(plain).bytes_held);
	for (u32 pause = 0; pause < 200 && wanted.status == MAZE_PAUSED; pause++) {
		u32 steps = pause == 199 ? 0 : random_below(most) + 1;

		expect_same_result(got, wanted);
		wanted = resume(plain, steps);
		got = resume(tuned, steps);
	}
	expect_same_result(got, wanted);
	expect_same_path_and_marks(tuned, plain, sample, got.path_cells);
	client_free(plain);
	client_free(tuned);
}

static void tuned_dfs(void)
{
	for (u32 seed = 0; seed < (use_local_engine ? 600 : 30); seed++) {
		struct sample sample;
		struct maze_query query;

		context("seed %u", seed);
		seed_random(seed);
		sample = seed % 10 ? sample_random(40 + random_below(60), 40 + random_below(60)) :
				     sample_snake(99);
		query = random_query(&sample, MAZE_DFS);
		query.stack_limit = seed % 4 ? 0 : random_below(2000);
		expect_same_steps(&sample, query, seed % 3 ? 300 : 1);
		free(sample.cells);
	}
}

/* Large enough that the queue grows while it is wrapped round, and the trace takes two slices. */
static void large_grids(void)
{
	struct sample open = sample_open(700, 700), snake = sample_snake(201);
	struct client *client = client_new();

	open.start = (struct maze_point){ 350, 350 };
	open.goal = (struct maze_point){ 0, 0 };
	EXPECT_EQUAL(load_query(client, &open, query_of(&open, MAZE_BFS)).steps, 700 * 700);
	EXPECT(same_point(solve(client, query_of(&open, MAZE_PUSH_ALL)).cell, open.goal));
	for (u32 algorithm = 0; info_of(client).algorithms >> algorithm; algorithm++) {
		u32 cells = load_query(client, &snake, query_of(&snake, algorithm)).path_cells;

		EXPECT_EQUAL(cells, 101 * 201 + 100);
		expect_path(client, &snake, cells);
	}
	free(open.cells);
	free(snake.cells);
	client_free(client);
}

const struct test search_tests[] = {
	{ "dfs matches the reference: whole, at the stack's limit, and step by step", dfs },
	{ "the tuned dfs agrees with the plain one, step for step", tuned_dfs },
	{ "backtrack matches it likewise", backtrack },
	{ "backtrack, resumed after a find, gives each further path and then none", every_path },
	{ "push-all matches it likewise", push_all },
	{ "bfs matches it likewise", bfs },
	{ "every search copes with a grid for which its storage must grow", large_grids },
	{}
};
