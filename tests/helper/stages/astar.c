// SPDX-License-Identifier: GPL-2.0 OR MIT
/* astar, which may give any shortest path, against bfs. This stage runs on the local engine too. */
#include "../harness.h"

/* Runs @check on seeded grids, with astar's whole search just done. */
static void on_random_grids(u32 grids, void (*check)(struct client *client, struct sample *sample,
						     struct maze_result whole))
{
	struct client *client = client_new();

	for (u32 seed = 0; seed < (use_local_engine ? grids : grids / 30); seed++) {
		u32 side = seed % 4 ? 40 : 200;
		struct sample sample;

		seed_random(seed);
		sample = sample_random(random_below(side) + 1, random_below(side) + 1);
		context("the %u x %u grid of seed %u", sample.rows, sample.cols, seed);
		check(client, &sample, load_query(client, &sample, query_of(&sample, MAZE_ASTAR)));
		free(sample.cells);
	}
	client_free(client);
}

static void is_shortest(struct client *client, struct sample *sample, struct maze_result whole)
{
	struct maze_result bfs;

	if (whole.status == MAZE_FOUND)
		expect_path(client, sample, whole.path_cells);
	bfs = solve(client, query_of(sample, MAZE_BFS));
	EXPECT_EQUAL(whole.status, bfs.status);
	EXPECT_EQUAL(whole.path_cells, bfs.path_cells);
	EXPECT_EQUAL(whole.peak_depth, bfs.peak_depth);
}

static void solve_and_compare(struct client *client, struct sample *sample)
{
	is_shortest(client, sample, solve(client, query_of(sample, MAZE_ASTAR)));
}

static void random_grids(void)
{
	on_random_grids(6000, is_shortest);
}

static void every_size(void)
{
	u32 most = use_local_engine ? 34 : 18;
	struct client *client = client_new();

	for (u32 size = 0; size < most * most; size++) {
		struct sample sample;

		seed_random(size);
		sample = sample_random(size / most + 1, size % most + 1);
		context("%u x %u", sample.rows, sample.cols);
		load(client, &sample);
		solve_and_compare(client, &sample);
		free(sample.cells);
	}
	client_free(client);
}

/* Three tiles a side put the start in each of the nine zones around the goal. */
static void every_pair(void)
{
	struct sample sample = sample_open(20, 20);
	struct client *client = client_new();

	for (u32 cell = 1; cell < 399; cell++)
		sample.cells[cell] = random_below(100) < 28;
	load(client, &sample);
	for (u32 pair = 0; pair < 400 * 400; pair += use_local_engine ? 1 : 211) {
		if (sample.cells[pair / 400] || sample.cells[pair % 400])
			continue;
		sample.start = (struct maze_point){ pair / 400 / 20, pair / 400 % 20 };
		sample.goal = (struct maze_point){ pair % 400 / 20, pair % 20 };
		context("from cell %u to cell %u", pair / 400, pair % 400);
		solve_and_compare(client, &sample);
	}
	free(sample.cells);
	client_free(client);
}

static void is_same_in_pieces(struct client *client, struct sample *sample,
			      struct maze_result whole)
{
	struct maze_point *path = read_path(client, whole.path_cells), *again;
	struct maze_query query = random_query(sample, MAZE_ASTAR);
	struct maze_result result;
	u32 most = random_below(2) ? 1 : 9;

	query.max_steps = 1;
	result = solve(client, query);
	while (result.status == MAZE_PAUSED) {
		u32 steps = random_below(most) + 1;

		EXPECT_EQUAL(result.steps, query.max_steps);
		EXPECT_EQUAL(result.path_cells, 0);
		query.max_steps += steps;
		result = resume(client, steps);
	}
	expect_same_result(result, whole);
	again = read_path(client, whole.path_cells);
	EXPECT(!memcmp(path, again, whole.path_cells * sizeof(*path)));
	free(path);
	free(again);
}

static void pausing(void)
{
	on_random_grids(1500, is_same_in_pieces);
}

static void is_bounded(struct client *client, struct sample *sample, struct maze_result whole)
{
	struct maze_query query = query_of(sample, MAZE_ASTAR);
	struct maze_result result;

	if (whole.path_cells < 2)
		return;
	query.stack_limit = whole.path_cells;
	expect_same_result(solve(client, query), whole);
	query.stack_limit--;
	result = solve(client, query);
	EXPECT_EQUAL(result.status, MAZE_STACK_FULL);
	EXPECT_EQUAL(result.steps, whole.steps - 1);
	free(read_path(client, 0));
}

static void stack_limit(void)
{
	on_random_grids(1500, is_bounded);
}

static bool is_expanded(const struct sample *sample, const u8 *marks, u32 row, u32 col)
{
	return row < sample->rows && col < sample->cols &&
	       marks[row * sample->cols + col] >= MAZE_MARK_PATH;
}

/* The waiting cells are exactly the open ones that border on the expanded. */
static void expect_marks(struct client *client, struct sample *sample, struct maze_result result)
{
	u8 *marks = marks_of(client, sample);
	u32 on_path = 0, cols = sample->cols;

	for (u32 cell = 0; cols && cell < sample->rows * cols; cell++) {
		u32 row = cell / cols, col = cell % cols;
		bool borders = is_expanded(sample, marks, row - 1, col) ||
			       is_expanded(sample, marks, row + 1, col) ||
			       is_expanded(sample, marks, row, col - 1) ||
			       is_expanded(sample, marks, row, col + 1);

		EXPECT_EQUAL(marks[cell] == MAZE_MARK_WALL, sample->cells[cell] != 0);
		if (result.steps && !sample->cells[cell] && marks[cell] < MAZE_MARK_PATH)
			EXPECT_EQUAL(marks[cell] == MAZE_MARK_WAITING, borders);
		on_path += marks[cell] == MAZE_MARK_PATH;
	}
	EXPECT_EQUAL(on_path, result.path_cells);
	EXPECT(is_expanded(sample, marks, result.cell.row, result.cell.col));
	free(marks);
}

static void has_marks(struct client *client, struct sample *sample, struct maze_result whole)
{
	struct maze_query query = query_of(sample, MAZE_ASTAR);

	expect_marks(client, sample, whole);
	query.max_steps = random_below(whole.steps) + 1;
	expect_marks(client, sample, solve(client, query));
}

static void marks(void)
{
	on_random_grids(900, has_marks);
}

const struct test astar_tests[] = {
	{ "astar's path is as short as that of bfs, on random grids", random_grids },
	{ "and on grids of every size around the edges of tiles", every_size },
	{ "and between any two cells of one grid", every_pair },
	{ "paused anywhere, and whatever the order, astar gives the same result", pausing },
	{ "astar needs a stack of exactly its path's cells", stack_limit },
	{ "astar's marks show the path, the expanded cells and their border", marks },
	{}
};
