// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Questions with costs, diagonals or many endpoints: how to make them up, and how to ask them. */
#include "harness.h"

/* Takes over the sample. Its open cells cost 1 to @dearest, in runs, if the flags say so. */
struct problem problem_of(struct sample sample, u32 load_flags, u32 dearest)
{
	struct problem problem = {
		.sample = sample, .load_flags = load_flags,
		.bytes = malloc((size_t)sample.rows * sample.cols),
		.query = query_of(&sample, MAZE_BFS),
		.starts = { sample.start }, .start_count = 1,
		.goals = { sample.goal }, .goal_count = 1,
	};
	u32 run = random_below(2) ? 1 : 300, cost = dearest;

	EXPECT(problem.bytes);
	for (u32 i = 0; i < sample.rows * sample.cols; i++) {
		if (!random_below(run))
			cost = 1 + random_below(dearest);
		problem.bytes[i] = !load_flags ? sample.cells[i] : sample.cells[i] ? 0 : cost;
	}
	return problem;
}

/* A bfs flood from the sample's start, without a goal. */
struct problem flood_of(struct sample sample)
{
	struct problem problem = problem_of(sample, 0, 1);

	problem.floods = true;
	problem.goal_count = 0;
	return problem;
}

void problem_free(struct problem *problem)
{
	free(problem->sample.cells);
	free(problem->bytes);
}

/* The search that comes with the load has nowhere to go. */
struct maze_load problem_load(const struct problem *problem)
{
	struct maze_load request = load_request(&problem->sample);

	request.cells = (uintptr_t)problem->bytes;
	request.flags = problem->load_flags;
	request.query.goal = request.query.start;
	return request;
}

void upload(struct client *client, const struct problem *problem)
{
	struct maze_load request = problem_load(problem);

	EXPECT_OK(call(client, MAZE_IOC_LOAD, &request));
}

struct maze_flood flood_request(const struct problem *problem)
{
	struct maze_flood request = {
		.starts = (uintptr_t)problem->starts, .start_count = problem->start_count,
		.goals = (uintptr_t)problem->goals, .goal_count = problem->goal_count,
		.query = problem->query,
	};

	request.query.start = (struct maze_point){};
	request.query.goal = (struct maze_point){};
	memset(&request.result, POISON, sizeof(request.result));
	return request;
}

/* Floods or solves the loaded grid. */
struct maze_result ask(struct client *client, const struct problem *problem)
{
	struct maze_flood request = flood_request(problem);

	if (!problem->floods)
		return solve(client, problem->query);
	EXPECT_OK(call(client, MAZE_IOC_FLOOD, &request));
	return request.result;
}

struct client *client_after(const struct problem *problem)
{
	struct client *client = client_new();

	upload(client, problem);
	ask(client, problem);
	return client;
}

size_t map_size(const struct problem *problem)
{
	return sizeof(u32) * problem->sample.rows * problem->sample.cols;
}

const u32 *map_of(struct client *client, const struct problem *problem)
{
	const u32 *map;

	calling("mmap");
	EXPECT_OK(client->ops->map(client, map_size(problem), &map));
	return map;
}
