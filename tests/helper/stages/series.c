// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Many queries and edits on one loaded grid, which is large enough for the tuned searches. This
 * stage runs on the local engine too; the guest is slow, and takes fewer grids.
 */
#include "../harness.h"

#define QUERIES	12

static u32 least_side = 32;

/* Thin grids have runs of several words, and few walls give long diagonals. */
static struct sample some_sample(void)
{
	static const u32 walls_in_1000[] = { 0, 1, 5, 30, 100, 300 };
	u32 side = least_side + random_below(random_below(4) ? 60 : 200);
	u32 thin = 3 + random_below(20);
	u32 walls = walls_in_1000[random_below(ARRAY_SIZE(walls_in_1000))], shape = random_below(6);
	struct sample sample;

	if (!shape)
		return sample_random(side, side);
	sample = sample_open(shape == 1 ? thin : shape == 2 ? 11 * 32 : side,
			     shape == 1 ? 11 * 32 : shape == 2 ? thin : side + thin);
	for (u32 cell = 0; cell < sample.rows * sample.cols; cell++)
		sample.cells[cell] = random_below(1000) < walls;
	pick_endpoints(&sample);
	return sample;
}

static void set_cell(struct client *client, struct problem *problem, struct maze_point at, u8 wall)
{
	u32 cell = at.row * problem->sample.cols + at.col;

	if (problem->bytes[cell] != wall)
		edit(client, at.row, at.col, wall);
	problem->sample.cells[cell] = wall;
	problem->bytes[cell] = wall;
}

/* May build or remove a straight wall where the last search has been. Then picks new endpoints. */
static void change(struct client *client, struct problem *problem)
{
	struct sample *sample = &problem->sample;
	struct maze_point at = sample->start;
	bool down = random_below(2), wall = random_below(3);
	u32 length = random_below(2) ? random_below(30) : 0;

	for (; length-- && at.row < sample->rows && at.col < sample->cols;
	     at.row += down, at.col += !down)
		set_cell(client, problem, at, wall);
	pick_endpoints(sample);
	set_cell(client, problem, sample->start, 0);
	set_cell(client, problem, sample->goal, 0);
	problem->query = query_of(sample, MAZE_ASTAR);
	problem->starts[0] = sample->start;
	problem->goals[0] = sample->goal;
}

static void on_series(u32 grids, void (*check)(struct client *client, struct problem *problem))
{
	for (u32 seed = 0; seed < (use_local_engine ? grids : grids / 40); seed++) {
		struct client *client = client_new();
		struct problem problem;

		seed_random(seed);
		problem = problem_of(some_sample(), 0, 1);
		upload(client, &problem);
		for (u32 query = 0; query < QUERIES; query++) {
			context("query %u on the grid of seed %u", query, seed);
			change(client, &problem);
			check(client, &problem);
		}
		problem_free(&problem);
		client_free(client);
	}
}

static void is_cheapest(struct client *client, struct problem *problem)
{
	struct maze_result result;
	double *costs;

	problem->query.flags = MAZE_QUERY_OCTILE | (random_below(2) ? MAZE_QUERY_MOVES : 0);
	problem->query.max_steps = random_below(20);
	costs = least_costs(problem);
	for (result = ask(client, problem); result.status == MAZE_PAUSED;)
		result = resume(client, random_below(20));
	expect_answer(client, problem, costs, result);
	free(costs);
}

static void octile_routes(void)
{
	on_series(160, is_cheapest);
}

/* After each pause, the map has a cell for each step, and no nearer cell is missing. */
static void is_whole_map(struct client *client, struct problem *problem)
{
	const u32 cells = problem->sample.rows * problem->sample.cols;
	struct maze_result result;
	const u32 *map;
	double *costs;

	problem->floods = true;
	problem->query = (struct maze_query){ .algorithm = MAZE_BFS, .max_steps = 1 };
	problem->starts[1] = problem->sample.goal;
	problem->start_count = 1 + random_below(2);
	problem->goal_count = 0;
	costs = least_costs(problem);
	result = ask(client, problem);
	map = map_of(client, problem);
	while (result.status == MAZE_PAUSED) {
		u32 farthest = map[result.cell.row * problem->sample.cols + result.cell.col];
		u8 *marks = marks_of(client, &problem->sample);
		u64 taken = 0;

		for (u32 i = 0; i < cells; i++) {
			bool mapped = map[i] != MAZE_UNREACHED;

			EXPECT_EQUAL(marks[i] == MAZE_MARK_TRIED, mapped);
			EXPECT(mapped ? map[i] <= farthest : costs[i] >= farthest);
			taken += mapped;
		}
		EXPECT_EQUAL(result.steps, taken);
		free(marks);
		result = resume(client, 1 + random_below(cells / 2));
	}
	client->ops->unmap(map, map_size(problem));
	expect_answer(client, problem, costs, result);
	free(costs);
}

static void maps(void)
{
	on_series(80, is_whole_map);
}

/* Most searches pause early, since only a small one is undone tile by tile. */
static void is_as_after_a_load(struct client *client, struct problem *problem)
{
	static const u32 diagonals[] = { 0, MAZE_QUERY_OCTILE, MAZE_QUERY_KING };
	struct maze_query *query = &problem->query;
	struct client *fresh = client_new();
	u8 *marks, *wanted;

	query->algorithm = random_below(MAZE_DIJKSTRA + 1);
	query->flags = query->algorithm >= MAZE_ASTAR ? diagonals[random_below(3)] : 0;
	query->max_steps = 1 + random_below(random_below(4) ? 60 : 6000);
	problem->floods = query->algorithm == MAZE_BFS && random_below(2);
	problem->starts[1] = problem->sample.goal;
	problem->start_count = problem->floods ? 1 + random_below(2) : 1;
	problem->goal_count = random_below(2);

	upload(fresh, problem);
	expect_same_result(ask(client, problem), ask(fresh, problem));
	marks = marks_of(client, &problem->sample);
	wanted = marks_of(fresh, &problem->sample);
	EXPECT(!memcmp(marks, wanted, (size_t)problem->sample.rows * problem->sample.cols));
	free(marks);
	free(wanted);
	client_free(fresh);
}

static void no_traces(void)
{
	on_series(400, is_as_after_a_load);
}

static struct maze_point open_cell_near(const struct sample *sample, struct maze_point at)
{
	struct maze_point near = { at.row + random_below(9) - 4, at.col + random_below(9) - 4 };

	return near.row < sample->rows && near.col < sample->cols &&
	       !sample->cells[near.row * sample->cols + near.col] ? near : at;
}

/* Small floods are cleared tile by tile, and large ones, or those with many goals, as a whole. */
static void floods_as_after_a_load(struct client *client, struct problem *problem)
{
	static struct maze_point goals[200];
	struct client *fresh = client_new();
	struct maze_flood request, same;
	const u32 *map, *wanted;

	problem->query.max_steps = 9;
	if (random_below(2))
		solve(client, problem->query);
	problem->query = (struct maze_query){ .algorithm = MAZE_BFS };
	if (random_below(2)) {
		problem->query.algorithm = MAZE_DIJKSTRA;
		problem->query.flags = random_below(2) * MAZE_QUERY_OCTILE;
	}
	problem->query.max_steps = 1 + random_below(random_below(8) ? 60 : 20000);
	problem->starts[1] = problem->sample.goal;
	problem->start_count = 1 + random_below(2);
	request = flood_request(problem);
	request.goals = (uintptr_t)goals;
	request.goal_count = random_below(random_below(8) ? 3 : ARRAY_SIZE(goals));
	for (u32 i = 0; i < request.goal_count; i++)
		goals[i] = open_cell_near(&problem->sample, problem->starts[random_below(2)]);

	same = request;
	upload(fresh, problem);
	EXPECT_OK(call(client, MAZE_IOC_FLOOD, &request));
	EXPECT_OK(call(fresh, MAZE_IOC_FLOOD, &same));
	expect_same_result(request.result, same.result);
	map = map_of(client, problem);
	wanted = map_of(fresh, problem);
	EXPECT(!memcmp(map, wanted, map_size(problem)));
	client->ops->unmap(map, map_size(problem));
	fresh->ops->unmap(wanted, map_size(problem));
	client_free(fresh);
}

static void no_old_distances(void)
{
	least_side = 250;
	on_series(120, floods_as_after_a_load);
}

const struct test series_tests[] = {
	{ "octile routes are the cheapest, between edits and with pauses", octile_routes },
	{ "so are the maps of floods without goals, which grow by a cell a step", maps },
	{ "a query goes as on a new load, whatever searches and edits came before", no_traces },
	{ "and a flood finds none of the distances or goals of those before it", no_old_distances },
	{}
};
