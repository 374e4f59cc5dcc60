// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Costs, diagonals, moves and floods. No test asks for a count of steps, or for one of several
 * equal paths. This stage runs on the local engine too; the guest is slow, and takes fewer grids.
 */
#include "../harness.h"

static const u32 load_flags[] = { 0, MAZE_LOAD_ZERO_IS_WALL, MAZE_LOAD_COSTS };
static const u32 diagonals[] = { 0, MAZE_QUERY_OCTILE, MAZE_QUERY_KING };

/* Each way to ask: a load flag, a kind of diagonal, and points or moves. */
#define MIXES	18

typedef void check_fn(struct client *client, struct problem *problem, const double *costs);

/* Some are open but for a few cells, so that they have long stretches and many ties. */
static struct sample some_sample(u32 least_side, u32 most_side)
{
	u32 rows = least_side + random_below(most_side - least_side + 1);
	u32 cols = least_side + random_below(most_side - least_side + 1);
	struct sample sample;

	if (random_below(3))
		return sample_random(rows, cols);
	sample = sample_open(rows, cols);
	for (u32 walls = random_below(rows + cols); walls--;)
		sample.cells[random_below(rows * cols)] = 1;
	pick_endpoints(&sample);
	return sample;
}

/* Moves do not say which start they leave from, so with them all the starts are one cell. */
static void scatter_ends(struct problem *problem)
{
	struct sample sample = problem->sample;
	bool one_start = problem->query.flags & MAZE_QUERY_MOVES;

	problem->start_count = 1 + random_below(random_below(2) ? 3 : MOST_ENDS);
	problem->goal_count = random_below(random_below(2) ? 3 : MOST_ENDS);
	for (u32 i = 1; i < MOST_ENDS; i++) {
		do
			sample.goal = (struct maze_point){ random_below(sample.rows),
							   random_below(sample.cols) };
		while (sample.cells[sample.goal.row * sample.cols + sample.goal.col]);
		problem->goals[i] = sample.goal;
	}
	for (u32 i = 1; i < problem->start_count; i++)
		problem->starts[i] = one_start || !random_below(4) ?
				     problem->starts[random_below(i)] :
				     problem->goals[MOST_ENDS - i];
}

static void check_mix(check_fn *check, struct client *client, struct sample sample, u32 mix,
		      bool floods)
{
	static const u32 dearest[] = { 1, 2, 9, 255, 255 };
	struct problem problem = problem_of(sample, load_flags[mix % 3], dearest[random_below(5)]);
	const u32 algorithms[] = { MAZE_DIJKSTRA, floods ? MAZE_BFS : MAZE_ASTAR };
	double *costs = NULL;

	problem.floods = floods;
	problem.query = random_query(&sample, MAZE_DIJKSTRA);
	problem.query.flags = diagonals[mix / 3 % 3] | (mix / 9 ? MAZE_QUERY_MOVES : 0);
	if (floods)
		scatter_ends(&problem);
	upload(client, &problem);
	for (u32 i = 0; i < 2; i++) {
		problem.query.algorithm = algorithms[i];
		if (algorithms[i] == MAZE_BFS)
			problem.query.flags &= MAZE_QUERY_MOVES;
		if (algorithms[i] != MAZE_ASTAR) {
			free(costs);
			costs = least_costs(&problem);
		}
		check(client, &problem, costs);
	}
	free(costs);
	problem_free(&problem);
}

/* Even rounds solve and odd rounds flood. */
static void on_grids(check_fn *check, u32 rounds, u32 least_side, u32 most_side)
{
	struct client *client = client_new();

	for (u32 round = 0; round < rounds * (use_local_engine ? 6 : 1); round++) {
		context("round %u", round);
		seed_random(round + 1000 * most_side);
		check_mix(check, client, some_sample(least_side, most_side), round / 2 * 5 % MIXES,
			  round % 2);
	}
	client_free(client);
}

static void check_whole(struct client *client, struct problem *problem, const double *costs)
{
	expect_answer(client, problem, costs, ask(client, problem));
}

static void small_grids(void)
{
	on_grids(check_whole, 6 * MIXES, 1, 7);
	on_grids(check_whole, 2 * MIXES, 1, 36);
}

static void large_grids(void)
{
	on_grids(check_whole, use_local_engine ? MIXES : 6, 60, 200);
}

static void check_pausing(struct client *client, struct problem *problem, const double *costs)
{
	struct maze_result whole = ask(client, problem), result;
	u64 piece = problem->sample.rows < 20 ? 1 : 1 + random_below(whole.steps / 2 + 1), most = 0;

	problem->query.max_steps = piece;
	result = ask(client, problem);
	problem->query.max_steps = 0;
	while (result.status == MAZE_PAUSED) {
		u8 *marks = marks_of(client, &problem->sample);

		expect_sound_marks(problem, costs, marks);
		free(marks);
		EXPECT(result.steps <= most + piece);
		EXPECT_EQUAL(result.path_cells, 0);
		most = result.steps;
		result = resume(client, piece);
	}
	EXPECT(result.steps <= most + piece);
	expect_same_result(result, whole);
	expect_answer(client, problem, costs, result);
	expect_same_result(resume(client, 0), whole);
}

static void pausing(void)
{
	on_grids(check_pausing, 2 * MIXES, 1, 9);
	on_grids(check_pausing, 2, 60, 130);
}

/* Under a lower limit, a path of the same cost with fewer cells is a right answer too. */
static void check_limit(struct client *client, struct problem *problem, const double *costs)
{
	u32 cells = ask(client, problem).path_cells;
	struct maze_result result;

	if (cells < 2)
		return;
	problem->query.stack_limit = cells;
	check_whole(client, problem, costs);
	problem->query.stack_limit = cells - 1;
	result = ask(client, problem);
	EXPECT(result.path_cells < cells && result.peak_depth < cells);
	if (result.status != MAZE_STACK_FULL)
		expect_answer(client, problem, costs, result);
	problem->query.stack_limit = 0;
}

static void stack_limit(void)
{
	on_grids(check_limit, 2 * MIXES, 3, 14);
}

static void ties(void)
{
	struct problem problem = flood_of(sample_drawn("...../...../..S../...../....."));
	static const struct maze_point goals[] = {
		{ 4, 2 }, { 2, 4 }, { 2, 0 }, { 0, 2 }, { 2, 2 },
	};
	struct client *client = client_after(&problem);

	/* Each goal beats those before it, and the last is the start. */
	memcpy(problem.goals, goals, sizeof(goals));
	for (u32 i = 0; i < 2 * ARRAY_SIZE(goals); i++) {
		struct maze_point *path;
		u32 cells;

		problem.query.algorithm = i % 2 ? MAZE_BFS : MAZE_DIJKSTRA;
		problem.goal_count = i / 2 + 1;
		cells = ask(client, &problem).path_cells;
		EXPECT_EQUAL(cells, problem.goal_count < ARRAY_SIZE(goals) ? 3 : 1);
		path = read_path(client, cells);
		EXPECT(same_point(path[cells - 1], goals[i / 2]));
		free(path);
	}
	problem_free(&problem);
	client_free(client);
}

/* The grid has one path, which is longer than a page of moves in the later rounds. */
static void moves(void)
{
	for (u32 round = 0; round < 4 * (MAZE_DIJKSTRA + 1); round++) {
		u32 side = round < 3 * (MAZE_DIJKSTRA + 1) ? 1 + round / 2 * 2 : 101;
		struct problem problem = problem_of(sample_snake(side), 0, 1);
		struct client *client = client_after(&problem);
		u32 cells = ask(client, &problem).path_cells;
		struct maze_point *points = read_path(client, cells), *path;
		char *letters = malloc(cells);

		problem.query.algorithm = round % (MAZE_DIJKSTRA + 1);
		problem.query.flags = MAZE_QUERY_MOVES;
		context("algorithm %u, side %u", problem.query.algorithm, side);
		EXPECT_EQUAL(ask(client, &problem).path_cells, cells);
		path = path_of(client, &problem, cells);
		EXPECT(!memcmp(path, points, cells * sizeof(*path)));
		ask(client, &problem);
		EXPECT_EQUAL(read_bytes(client, letters, cells), cells - 1);
		EXPECT_EQUAL(read_bytes(client, letters, cells), 0);
		free(letters);
		free(path);
		free(points);
		problem_free(&problem);
		client_free(client);
	}
}

static void costs_ignored(void)
{
	struct problem problem = problem_of(sample_random(5, 5), MAZE_LOAD_COSTS, 255);
	struct client *costly = client_after(&problem), *plain = client_new();

	for (u32 algorithm = 0; algorithm <= MAZE_BFS; algorithm++) {
		struct maze_query query = query_of(&problem.sample, algorithm);

		expect_same_result(solve(costly, query), load_query(plain, &problem.sample, query));
	}
	problem_free(&problem);
	client_free(costly);
	client_free(plain);
}

static void expect_refused(unsigned long request, void *argument, int wanted)
{
	struct client *client = client_with_state();
	const u32 *map;

	EXPECT_ERROR(call(client, request, argument), wanted);
	EXPECT_ERROR(client->ops->map(client, 1, &map), ENODATA);
	expect_state_unchanged(client);
}

/* Makes the request @good with one change, which must be refused. */
#define REFUSED(request, good, change, wanted) ({	\
	typeof(good) bad = (good);			\
							\
	context("%s", #change);				\
	change;						\
	expect_refused(request, &bad, wanted);		\
})

static void bad_flags(void)
{
	struct problem problem = problem_of(sample_drawn("S.#./#.#./#..G"), MAZE_LOAD_COSTS, 9);
	struct maze_load load = problem_load(&problem);
	struct maze_solve solve = solve_request(problem.query);

	REFUSED(MAZE_IOC_LOAD, load, bad.flags |= MAZE_LOAD_ZERO_IS_WALL, EINVAL);
	REFUSED(MAZE_IOC_LOAD, load, bad.query.goal.col = 2, EINVAL);
	for (u32 algorithm = 0; algorithm <= MAZE_DIJKSTRA; algorithm++) {
		load.query.algorithm = algorithm;
		solve.query.algorithm = algorithm;
		for (u32 i = algorithm <= MAZE_BFS ? 1 : 3; i <= 3; i++) {
			u32 flags = i < 3 ? diagonals[i] : MAZE_QUERY_OCTILE | MAZE_QUERY_KING;

			REFUSED(MAZE_IOC_LOAD, load, bad.query.flags = flags, EINVAL);
			REFUSED(MAZE_IOC_SOLVE, solve, bad.query.flags = flags, EINVAL);
		}
	}
	problem_free(&problem);
}

static void bad_floods(void)
{
	static const struct maze_point wrong[] = { { 0, 2 }, { 3, 0 }, { 0, 4 }, { ~0U, ~0U } };
	static const u32 others[] = {
		MAZE_DFS, MAZE_BACKTRACK, MAZE_PUSH_ALL, MAZE_ASTAR, RESERVED_ALGORITHM,
	};
	struct problem problem = flood_of(sample_drawn("S.#./#.#./#..G"));
	struct maze_flood flood = flood_request(&problem);
	struct client *empty = client_new();

	EXPECT_ERROR(call(empty, MAZE_IOC_FLOOD, &flood), ENODATA);
	flood.goal_count = 1;
	REFUSED(MAZE_IOC_FLOOD, flood, bad.start_count = 0, EINVAL);
	REFUSED(MAZE_IOC_FLOOD, flood, bad.start_count = MAZE_MAX_ENDS + 1, EFBIG);
	REFUSED(MAZE_IOC_FLOOD, flood, bad.goal_count = MAZE_MAX_ENDS + 1, EFBIG);
	REFUSED(MAZE_IOC_FLOOD, flood, bad.query.start.col = 1, EINVAL);
	REFUSED(MAZE_IOC_FLOOD, flood, bad.query.goal.col = 1, EINVAL);
	REFUSED(MAZE_IOC_FLOOD, flood, bad.query.flags = MAZE_QUERY_OCTILE, EINVAL);
	REFUSED(MAZE_IOC_FLOOD, flood, bad.query.flags = MAZE_QUERY_KING, EINVAL);
	REFUSED(MAZE_IOC_FLOOD, flood, bad.query.flags = RESERVED_FLAG, EINVAL);
	REFUSED(MAZE_IOC_FLOOD, flood, bad.query.order[0] = 'U', EINVAL);
	for (size_t i = 0; i < ARRAY_SIZE(others); i++)
		REFUSED(MAZE_IOC_FLOOD, flood, bad.query.algorithm = others[i], EINVAL);
	for (size_t i = 0; i < ARRAY_SIZE(wrong); i++) {
		problem.starts[1] = wrong[i];
		problem.goals[1] = wrong[i];
		REFUSED(MAZE_IOC_FLOOD, flood, bad.start_count = 2, EINVAL);
		REFUSED(MAZE_IOC_FLOOD, flood, bad.goal_count = 2, EINVAL);
	}
	if (!use_local_engine) {
		uintptr_t cut_short = (uintptr_t)before_unmapped_page(4);

		REFUSED(MAZE_IOC_FLOOD, flood, bad.starts = cut_short, EFAULT);
		REFUSED(MAZE_IOC_FLOOD, flood, bad.goals = cut_short, EFAULT);
	}
	problem_free(&problem);
	client_free(empty);
}

/* Storage doubles, so a search may grow by twice the bound on its heap of 16-byte entries. */
static void check_bound(struct client *client, struct problem *problem, const double *costs)
{
	u64 entries = problem->start_count, before;

	for (u32 i = 0; i < problem->sample.rows * problem->sample.cols; i++)
		if (!problem->sample.cells[i])
			entries += problem->query.flags & ~MAZE_QUERY_MOVES ? 4 : 2;
	problem->query.max_steps = 1;
	problem->goal_count = !problem->floods;
	/* A new load drops what earlier searches have grown. */
	upload(client, problem);
	ask(client, problem);
	before = info_of(client).bytes_held;
	EXPECT(resume(client, 0).status != MAZE_PAUSED);
	EXPECT(info_of(client).bytes_held <= before + 2 * 16 * entries);
}

static void bounds(void)
{
	on_grids(check_bound, 6, 50, 70);
}

/* One corridor of cells that cost 255. The guest has neither the time nor the memory for it. */
static void past_32_bits(void)
{
	const u32 side = 5805, cells = side * (side / 2 + 1) + side / 2;
	struct problem problem = flood_of(sample_snake(side));
	struct client *client = client_new();
	const u32 *map;

	for (u32 i = 0; i < side * side; i++)
		problem.bytes[i] = problem.bytes[i] ? 0 : 255;
	problem.load_flags = MAZE_LOAD_COSTS;
	problem.query.algorithm = MAZE_DIJKSTRA;
	problem.goal_count = 1;
	upload(client, &problem);
	EXPECT_EQUAL(ask(client, &problem).path_cells, cells);
	map = map_of(client, &problem);
	for (u64 row = 0; row < side; row += 4)
		for (u64 col = 0; col < side; col++)
			EXPECT_EQUAL(map[row * side + col],
				     min_t(u64, 255 * (row / 2 * (side + 1) + col), 0xfffffffe));
	EXPECT_EQUAL(map[side * side - 1], 0xfffffffe);
	problem_free(&problem);
	client_free(client);
}

/*
 * Two ways meet at 3,5. One costs 577 and 6 diagonals, and the other 414 diagonals, which is less
 * by a thousandth. At the last cell, that decides which way the cost is rounded.
 */
static void exact_octile_map(void)
{
	static const u8 corner[9][10] = {
		{   0,   0,   0,   0,   0,   0, 255,   1,   0,   0 },
		{   0,   0,   0,   0,   0, 255, 207, 255,   0,   0 },
		{   0,   0,   0,   0,   0, 207, 255,   0,   0,   0 },
		{ 255,   6, 194, 193, 190,   1,   0,   0,   0,   0 },
		{   1, 255,   0,   0,   0,   1, 255,   0,   0,   0 },
		{   0,   0,   0,   0,   0, 255, 194, 255,   0,   0 },
		{   0,   0,   0,   0,   0,   0, 255, 194, 255,   0 },
		{   0,   0,   0,   0,   0,   0,   0, 255, 194, 255 },
		{   0,   0,   0,   0,   0,   0,   0,   0, 255, 193 },
	};
	struct problem problem = flood_of(sample_open(40, 40));
	struct client *client;

	for (u32 row = 0; row < 9; row++)
		memcpy(problem.bytes + row * 40, corner[row], 10);
	problem.load_flags = MAZE_LOAD_COSTS;
	problem.sample.start = (struct maze_point){ 4, 0 };
	problem.starts[0] = problem.sample.start;
	problem.starts[problem.start_count++] = (struct maze_point){ 0, 7 };
	problem.query.algorithm = MAZE_DIJKSTRA;
	problem.query.flags = MAZE_QUERY_OCTILE;
	client = client_after(&problem);
	EXPECT_EQUAL(map_of(client, &problem)[8 * 40 + 9], 1683);
	client_free(client);
	problem_free(&problem);
}

const struct test cost_tests[] = {
	{ "searches and floods agree with the reference under every mix of flags", small_grids },
	{ "they do on large grids too", large_grids },
	{ "an octile map is rounded from exact costs", exact_octile_map },
	{ "pausing at any step changes nothing, and the marks are sound meanwhile", pausing },
	{ "a path may fill stack_limit, but not pass it", stack_limit },
	{ "a tie goes to the first goal in reading order, and a start may be a goal", ties },
	{ "every search gives its path as moves, in reads of any size", moves },
	{ "the four other searches ignore costs", costs_ignored },
	{ "flags that do not go together give EINVAL, and change nothing", bad_flags },
	{ "a bad flood gives its errno, and changes nothing", bad_floods },
	{ "no heap grows past its stated bound", bounds },
	{}
};

const struct test overflow_tests[] = {
	{ "a cost may pass 2^32, and the map then says 0xfffffffe", past_32_bits },
	{}
};
