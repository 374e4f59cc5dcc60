// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * What our driver adds to the stages write, wait and map: its parameters, fdinfo, costs, floods
 * with goals, and searches that never end.
 */
#include <poll.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/mman.h>

#include "../harness.h"

static void expect_state(struct client *client, const char *state)
{
	char path[40], line[40];

	snprintf(path, sizeof(path), "/proc/self/fdinfo/%d", client->fd);
	snprintf(line, sizeof(line), "maze-state:\t%s\n", state);
	context("%s", state);
	EXPECT(file_has(path, line));
}

static void forbidden(void)
{
	struct sample sample = sample_open(1, 3);
	struct maze_solve solve = solve_request(in_background((struct maze_query){}));
	struct maze_load load = load_request(&sample);
	struct client *client = client_with_state();
	int load_err, solve_err;

	load.query = solve.query;
	EXPECT_OK(set_parameter("max_background", "0"));
	load_err = call(client, MAZE_IOC_LOAD, &load);
	solve_err = call(client, MAZE_IOC_SOLVE, &solve);
	EXPECT_OK(set_parameter("max_background", "1"));
	EXPECT_ERROR(load_err, EPERM);
	EXPECT_ERROR(solve_err, EPERM);
	expect_state_unchanged(client);
	EXPECT_OK(call(client_new(), MAZE_IOC_LOAD, &load));
}

static void turns(void)
{
	struct sample sample = sample_snake(31);
	struct client *client = client_new(), *endless[16];

	EXPECT_OK(set_parameter("max_background", "1"));
	for (size_t i = 0; i < ARRAY_SIZE(endless); i++)
		endless[i] = client_running();
	load_query(client, &sample, in_background(query_of(&sample, MAZE_DFS)));
	EXPECT_EQUAL(await_result(client).status, MAZE_FOUND);
	for (size_t i = 0; i < ARRAY_SIZE(endless); i++)
		while (!result_of(endless[i]).steps)
			sched_yield();
	for (size_t i = 0; i < ARRAY_SIZE(endless); i++)
		EXPECT_EQUAL(result_of(endless[i]).status, MAZE_RUNNING);
}

static void out_of_memory(void)
{
	struct sample sample = sample_open(300, 300);
	struct maze_query query = query_of(&sample, MAZE_PUSH_ALL);
	struct client *client = client_new();
	struct maze_result whole, result;
	struct maze_resume again = {};
	struct maze_point cell;

	whole = load_query(client, &sample, query);
	query.max_steps = 1;
	load_query(client, &sample, in_background(query));
	await_result(client);
	set_limits(0, 0, info_of(client).bytes_held);
	resume(client, 0);
	EXPECT_EQUAL(events_of(client, -1), POLLIN | POLLOUT);
	EXPECT_ERROR(call(client, MAZE_IOC_RESULT, &result), ENOMEM);
	EXPECT_ERROR(read_bytes(client, &cell, sizeof(cell)), ENOMEM);
	EXPECT_ERROR(call(client, MAZE_IOC_RESUME, &again), ENOMEM);
	set_limits(0, 0, 0);
	EXPECT_EQUAL(resume(client, 0).status, MAZE_RUNNING);
	expect_same_result(await_result(client), whole);
}

static void fdinfo(void)
{
	struct client *client = client_running();

	expect_state(client, "running");
	solve(client, in_background((struct maze_query){}));
	await_result(client);
	expect_state(client, "found");
	edit(client, 1, 1, 1);
	expect_state(client, "edited");
}

static void floods(void)
{
	struct problem problem = problem_of(sample_open(90, 90), MAZE_LOAD_COSTS, 255);
	struct client *client = client_new();

	problem.floods = true;
	problem.query = in_background((struct maze_query){ .algorithm = MAZE_DIJKSTRA });
	upload(client, &problem);
	for (u32 round = 0; round < 4; round++) {
		problem.goal_count = round % 2;
		EXPECT_EQUAL(ask(client, &problem).status, MAZE_RUNNING);
		expect_answer(client, &problem, least_costs(&problem), await_result(client));
		for (u32 i = 0; i < 200; i++) {
			u32 cell = 1 + random_below(90 * 90 - 2);

			problem.bytes[cell] = i % 2 ? random_below(256) : 0;
			problem.sample.cells[cell] = !problem.bytes[cell];
			edit(client, cell / 90, cell % 90, problem.bytes[cell]);
		}
	}
}

static void flood_cancels(void)
{
	struct problem problem = flood_of(sample_endless());
	struct maze_flood request = flood_request(&problem);
	struct client *client = client_running();

	request.start_count = 0;
	EXPECT_ERROR(call(client, MAZE_IOC_FLOOD, &request), EINVAL);
	EXPECT_EQUAL(result_of(client).status, MAZE_RUNNING);
	expect_answer(client, &problem, least_costs(&problem), ask(client, &problem));
}

static void edited(void)
{
	struct client *client = client_with_state();
	struct maze_result result;

	edit(client, 0, 1, 1);
	EXPECT_ERROR(call(client, MAZE_IOC_RESULT, &result), ENODATA);
	EXPECT_EQUAL(events_of(client, 0), POLLIN | POLLOUT);
	solve(client, (struct maze_query){});
	EXPECT_EQUAL(result_of(client).status, MAZE_FOUND);
}

static int watch(int epoll, struct client *client, u32 events)
{
	struct epoll_event event = { .events = events, .data.ptr = client };

	return epoll_ctl(epoll, EPOLL_CTL_ADD, client->fd, &event) ? -errno : 0;
}

/* An edge is reported only if the driver wakes its wait queue. */
static void epoll_wakes(void)
{
	struct client *endless = client_running(), *client = client_running();
	struct epoll_event events[2];
	int epoll = epoll_create1(0);

	EXPECT_OK(watch(epoll, endless, EPOLLIN | EPOLLOUT));
	EXPECT_OK(watch(epoll, client, EPOLLIN | EPOLLET));
	EXPECT_EQUAL(epoll_wait(epoll, events, 2, 0), 0);
	solve(client, in_background((struct maze_query){ .goal = { 0, 2 } }));
	EXPECT_EQUAL(epoll_wait(epoll, events, 2, -1), 1);
	EXPECT(events[0].data.ptr == client);
	EXPECT_EQUAL(result_of(client).status, MAZE_FOUND);
}

/* A release that waited for these searches to end would meet the test's time limit. */
static void closed(void)
{
	for (u32 i = 0; i < 200; i++) {
		struct client *client = client_running();

		close(dup(client->fd));
		EXPECT_EQUAL(result_of(client).status, MAZE_RUNNING);
		client_free(client);
	}
}

static void flood_to_a_goal(void)
{
	struct problem problem = flood_of(sample_open(62, 50));
	struct client *client = client_after(&problem);
	const u32 *map = map_of(client, &problem);

	problem.starts[0] = problem.goals[0];
	problem.goal_count = 1;
	ask(client, &problem);
	expect_map(&problem, least_costs(&problem), map);
}

static void dropped_pages(void)
{
	struct problem problem = flood_of(sample_open(62, 50));
	const u32 *map = map_of(client_after(&problem), &problem);
	const double *costs = least_costs(&problem);

	expect_map(&problem, costs, map);
	EXPECT(!madvise((void *)map, map_size(&problem), MADV_DONTNEED));
	expect_map(&problem, costs, map);
}

const struct test background_tests[] = {
	{ "a max_background of 0 gives EPERM, and changes nothing", forbidden },
	{ "endless searches take turns, and do not starve a short one", turns },
	{ "a background search that runs out of max_bytes gives ENOMEM, and resumes unharmed",
	  out_of_memory },
	{ "fdinfo says running, and edited", fdinfo },
	{ "a background flood gives the right map, also after edits of costs", floods },
	{ "a FLOOD cancels a background search, unless it is refused", flood_cancels },
	{ "after an edit, RESULT gives ENODATA and poll reports a ready file", edited },
	{ "epoll reports the search that has ended, and not an endless one", epoll_wakes },
	{ "the last close cancels an endless search, and does not wait for it", closed },
	{ "a flood that stops at its goal leaves no old distance in a mapping", flood_to_a_goal },
	{ "the pages of a map come back after MADV_DONTNEED", dropped_pages },
	{}
};
