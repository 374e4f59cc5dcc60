// SPDX-License-Identifier: GPL-2.0 OR MIT
/* What an open file holds. This stage runs on the local engine too. */
#include "../harness.h"

static void expect_a_byte_a_cell(struct sample sample, u32 status)
{
	struct client *client = client_new();

	EXPECT_EQUAL(load(client, &sample).status, status);
	EXPECT_EQUAL(solve(client, query_of(&sample, MAZE_ASTAR)).status, status);
	EXPECT(info_of(client).bytes_held <= (u64)sample.rows * sample.cols);
	free(sample.cells);
	client_free(client);
}

/* The longest path, and the widest frontier. The guest is slow, so it takes smaller grids. */
static void a_byte_a_cell(void)
{
	u32 side = use_local_engine ? 8191 : 1023;
	struct sample sealed = sample_open(side, side);

	for (u32 cell = 8 * side; cell < side * side - 1; cell++)
		sealed.cells[cell] = random_below(10) < 3;
	sealed.cells[side * side - 2] = 1;
	sealed.cells[side * side - 1 - side] = 1;
	expect_a_byte_a_cell(sealed, MAZE_NO_PATH);
	expect_a_byte_a_cell(sample_snake(side), MAZE_FOUND);
}

/* Walls that leave many detours waiting in every tile: at random, or @tile over and over. */
static struct sample sample_of_detours(u32 side, u64 tile)
{
	struct sample sample = sample_open(side, side);

	for (u32 row = 1; row < side - 1; row++)
		for (u32 col = 1; col < side - 1; col++)
			sample.cells[row * side + col] =
				tile ? tile >> (row % 8 * 8 + col % 8) & 1 : random_below(100) < 15;
	return sample;
}

/* A wall with one gap stands before the goal, so the search floods much of the grid first. */
static void expect_shortest(struct sample sample)
{
	const u32 side = sample.rows, gap = random_below(side), wall = side - 2 - random_below(9);
	struct client *client = client_new();
	struct maze_result result;
	struct maze_query query;

	for (u32 row = 0; row < side; row++)
		sample.cells[row * side + wall] = row != gap;
	sample.start = (struct maze_point){ random_below(side), random_below(side / 2) };
	sample.goal.row = random_below(side);
	sample.cells[sample.start.row * side + sample.start.col] = 0;
	query = query_of(&sample, MAZE_ASTAR);
	query.max_steps = 97;
	for (result = load_query(client, &sample, query); result.status == MAZE_PAUSED;)
		result = resume(client, query.max_steps);
	if (result.status == MAZE_FOUND)
		expect_path(client, &sample, result.path_cells);
	EXPECT_EQUAL(solve(client, query_of(&sample, MAZE_BFS)).path_cells, result.path_cells);
	free(sample.cells);
	client_free(client);
}

static void many_detours(void)
{
	static const u64 tiles[] = { 0, 0x12a00540ca085540ULL };
	const u32 side = use_local_engine ? 1024 : 512;

	for (size_t i = 0; i < ARRAY_SIZE(tiles); i++) {
		struct sample sealed = sample_of_detours(side, tiles[i]);

		context("the tile %llx", tiles[i]);
		sealed.cells[side * side - 2] = 1;
		sealed.cells[side * side - 1 - side] = 1;
		expect_a_byte_a_cell(sealed, MAZE_NO_PATH);
		for (u32 round = 0; round < (use_local_engine ? 400 : 10); round++)
			expect_shortest(sample_of_detours(40 + random_below(120), tiles[i]));
	}
}

static void second_query(void)
{
	struct sample sample = sample_open(300, 300);
	struct client *client = client_new();
	u64 held;

	load(client, &sample);
	for (u32 algorithm = 0; algorithm <= MAZE_ASTAR; algorithm++)
		solve(client, query_of(&sample, algorithm));
	held = info_of(client).bytes_held;

	/* With the budget spent, even a passing allocation would fail. */
	if (!use_local_engine)
		set_limits(0, 0, 1);
	for (u32 algorithm = 0; algorithm <= MAZE_ASTAR; algorithm++)
		EXPECT_EQUAL(solve(client, query_of(&sample, algorithm)).status, MAZE_FOUND);
	if (!use_local_engine)
		set_limits(0, 0, 0);
	EXPECT_EQUAL(info_of(client).bytes_held, held);
	free(sample.cells);
	client_free(client);
}

/*
 * What a search has grown by, beyond its first step, may be twice its queue's bound. Few walls give
 * the longest queues, and a goal that is walled in makes the search use them.
 */
static void expect_bound(u32 algorithm, u32 bytes_a_cell)
{
	struct client *client = client_new();

	for (u32 percent = 0; percent < 45; percent += 3) {
		struct sample sample = sample_open(150, 150);
		struct maze_query query;
		u64 before, open = 0;

		for (u32 cell = 0; cell < 150 * 150; cell++)
			sample.cells[cell] = random_below(100) < percent;
		pick_endpoints(&sample);
		sample.goal = (struct maze_point){ 0, 0 };
		sample.cells[0] = 0;
		sample.cells[1] = 1;
		sample.cells[150] = 1;
		for (u32 cell = 0; cell < 150 * 150; cell++)
			open += !sample.cells[cell];

		query = query_of(&sample, algorithm);
		query.max_steps = 1;
		load_query(client, &sample, query);
		before = info_of(client).bytes_held;
		EXPECT_EQUAL(resume(client, 0).status, MAZE_NO_PATH);
		EXPECT(info_of(client).bytes_held - before <= 2 * open * bytes_a_cell);
		free(sample.cells);
	}
	client_free(client);
}

static void bounds(void)
{
	expect_bound(MAZE_DFS, 0);
	expect_bound(MAZE_PUSH_ALL, 4);
	expect_bound(MAZE_BFS, 4);
	expect_bound(MAZE_ASTAR, 2 * 16);
}

const struct test memory_tests[] = {
	{ "with dfs and astar, a file holds a byte a cell at most", a_byte_a_cell },
	{ "and astar does, with a shortest path, where detours pile up", many_detours },
	{ "a second query allocates nothing", second_query },
	{ "no queue grows past its stated bound", bounds },
	{}
};
