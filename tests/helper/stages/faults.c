// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Each allocation and each copy of a call fails in turn, on the debug kernel. */
#include <fcntl.h>

#include "../harness.h"

/* Large enough for vmalloc(), and for every queue to grow. */
#define SIDE	201

static struct sample field;

static void set_up(void)
{
	EXPECT(prepare_faults());
	field = sample_open(SIDE, SIDE);
	for (u32 cell = 2 * SIDE; cell < SIDE * SIDE; cell++)
		field.cells[cell] = cell / SIDE % 2 && cell % SIDE % 2;
	field.start = (struct maze_point){ SIDE / 2, SIDE / 2 };
	field.goal = (struct maze_point){ 0, 0 };
	/* The detour that this wall forces makes astar spread out. */
	memset(field.cells + SIDE, 1, SIDE - 1);
	set_limits(0, 0, 0);
}

static void arm(u32 nth)
{
	context("with fault %u", nth);
	arm_fault(nth);
}

static void expect_clean(long err)
{
	EXPECT(err >= 0 || err == -ENOMEM || err == -EFAULT);
}

/* With a byte still counted, a budget of exactly one grid would not do for that grid. */
static void expect_no_bytes_held(void)
{
	struct client *client = client_new();
	u64 needed;

	load(client, &field);
	needed = info_of(client).bytes_held;
	client_free(client);
	client = client_new();
	set_limits(0, 0, needed);
	load(client, &field);
	set_limits(0, 0, 0);
	client_free(client);
}

static void opens(void)
{
	u32 failures = 0;

	set_up();
	for (u32 nth = 1, struck = true; struck; nth++) {
		int fd, err;

		arm(nth);
		fd = open(DEFAULT_DEVICE, O_RDONLY);
		err = fd < 0 ? -errno : 0;
		struck = disarm_fault();
		expect_clean(err);
		failures += !!err;
		close(fd);
	}
	EXPECT(failures > 0);
}

/* Afterwards the file has its old search untouched, or the new one, which can be finished. */
static bool search_with_fault(unsigned long request, u32 algorithm, u32 nth, u32 *outcomes)
{
	struct maze_load load = load_request(&field);
	struct maze_solve solve = solve_request(query_of(&field, algorithm));
	struct maze_query old = { .start = { 0, 0 }, .goal = { 0, 3 } };
	struct client local = { .ops = &local_ops }, *client = client_new();
	struct sample small = sample_open(1, 4);
	struct maze_result result;
	struct maze_point first;
	bool struck, kept;
	int err;

	load.query = solve.query;
	load_query(client, request == MAZE_IOC_LOAD ? &small : &field, old);
	EXPECT_EQUAL(read_bytes(client, &first, sizeof(first)), sizeof(first));
	arm(nth);
	err = call(client, request, request == MAZE_IOC_LOAD ? (void *)&load : &solve);
	struck = disarm_fault();
	expect_clean(err);

	kept = read_bytes(client, &first, sizeof(first)) > 0 && first.row == 0;
	if (kept) {
		EXPECT(err);
		expect_moves(client, (struct maze_point){ 0, 2 }, "R");
	} else {
		result = resume(client, 0);
		expect_same_result(result, load_query(&local, &field, solve.query));
		expect_path(client, &field, result.path_cells);
	}
	outcomes[kept] += err == -ENOMEM;
	local_ops.close(&local);
	client_free(client);
	free(small.cells);
	return struck;
}

static void searches(unsigned long request)
{
	static const u32 algorithms[] = { MAZE_DFS, MAZE_PUSH_ALL, MAZE_BFS, MAZE_ASTAR };
	u32 outcomes[2] = {};

	set_up();
	for (size_t i = 0; i < ARRAY_SIZE(algorithms); i++)
		for (u32 nth = 1; search_with_fault(request, algorithms[i], nth, outcomes); nth++)
			;
	printf("# ENOMEM %u times before the search, and %u during it\n", outcomes[1], outcomes[0]);
	EXPECT(outcomes[0] && outcomes[1]);
	expect_no_bytes_held();
}

static void loads(void)
{
	searches(MAZE_IOC_LOAD);
}

static void solves(void)
{
	searches(MAZE_IOC_SOLVE);
}

static void marks_and_reads(void)
{
	static u8 marks[SIDE * SIDE];
	struct maze_marks request = { (uintptr_t)marks, sizeof(marks) };
	struct client *client = client_new();
	u32 failures = 0;
	u8 *right, *path;
	size_t size;

	set_up();
	size = load(client, &field).path_cells * sizeof(struct maze_point);
	right = marks_of(client, &field);
	path = (u8 *)read_path(client, size / sizeof(struct maze_point));
	size = min_t(size_t, size, sizeof(marks));
	for (u32 nth = 1, struck = true; struck; nth++) {
		long err;

		memset(marks, POISON, sizeof(marks));
		arm(nth);
		err = call(client, MAZE_IOC_MARKS, &request);
		struck = disarm_fault();
		expect_clean(err);
		EXPECT(err || !memcmp(marks, right, sizeof(marks)));
		failures += err == -ENOMEM;

		resume(client, 0);
		arm(nth);
		err = read_bytes(client, marks, size);
		struck |= disarm_fault();
		expect_clean(err);
		err = err < 0 ? 0 : err;
		EXPECT_EQUAL(read_bytes(client, marks + err, size - err), size - err);
		EXPECT(!memcmp(marks, path, size));
	}
	EXPECT(failures > 1);
	client_free(client);
	expect_no_bytes_held();
}

/* A call that fails leaves the old search, which has one cell, or a new one that can finish. */
static bool costs_with_fault(const struct problem *problem, const double *costs, u32 nth,
			     u32 *failures)
{
	struct maze_flood flood = flood_request(problem);
	struct maze_load load = problem_load(problem);
	struct client *client = client_new();
	struct maze_result result;
	int err, map_err;
	const u32 *map;
	bool struck;

	upload(client, problem);
	load.query = problem->query;
	arm(nth);
	err = problem->floods ? call(client, MAZE_IOC_FLOOD, &flood) :
				call(client, MAZE_IOC_LOAD, &load);
	map_err = client->ops->map(client, map_size(problem), &map);
	struck = disarm_fault();
	expect_clean(err);
	*failures += err == -ENOMEM;

	result = resume(client, 0);
	if (result.path_cells == 1) {
		EXPECT(err && map_err);
	} else {
		expect_clean(problem->floods ? map_err : 0);
		expect_answer(client, problem, costs, result);
	}
	if (!map_err)
		upload(client, problem);
	client_free(client);
	if (!map_err) {
		expect_map(problem, costs, map);
		device_ops.unmap(map, map_size(problem));
	}
	return struck;
}

static void costs_and_floods(void)
{
	struct problem problem = problem_of(sample_open(36, 36), MAZE_LOAD_COSTS, 255);

	set_up();
	for (u32 round = 0; round < 3; round++) {
		u32 failures = 0;
		double *costs;

		problem.floods = round > 0;
		problem.query.algorithm = round < 2 ? MAZE_DIJKSTRA : MAZE_BFS;
		problem.query.flags = round < 2 ? MAZE_QUERY_KING : 0;
		costs = least_costs(&problem);
		for (u32 nth = 1; costs_with_fault(&problem, costs, nth, &failures); nth++)
			;
		EXPECT(failures > 2);
		free(costs);
	}
	expect_no_bytes_held();
}

/* The faults strike only this thread, so the search itself always finishes. */
static void background_loads(void)
{
	struct maze_result wanted, result;
	struct maze_load request;
	u32 failures = 0;

	set_up();
	request = load_request(&field);
	for (u32 nth = 1, struck = true; struck; nth++) {
		struct client *client = client_running();
		int err;

		request.query = in_background(query_of(&field, MAZE_DFS));
		arm(nth);
		err = call(client, MAZE_IOC_LOAD, &request);
		struck = disarm_fault();
		expect_clean(err);
		if (info_of(client).rows == ENDLESS_SIDE) {
			EXPECT(err);
			EXPECT_EQUAL(result_of(client).status, MAZE_RUNNING);
			failures++;
		} else {
			result = await_result(client);
			wanted = load(client, &field);
			expect_same_result(result, wanted);
		}
		client_free(client);
	}
	EXPECT(failures > 2);
	expect_no_bytes_held();
}

/* The count that write() returns says exactly which walls are there. */
static void writes(void)
{
	struct maze_edit edits[SIDE - 1];
	struct client *client = client_new();
	u32 failures = 0;

	set_up();
	for (u32 i = 0; i < ARRAY_SIZE(edits); i++)
		edits[i] = (struct maze_edit){ { 0, i + 1 }, 1 };
	for (u32 nth = 1, struck = true; struck; nth++) {
		long written;
		u8 *marks;

		load_query(client, &field, (struct maze_query){});
		arm(nth);
		written = write_bytes(client, edits, sizeof(edits));
		struck = disarm_fault();
		expect_clean(written);
		failures += written != sizeof(edits);
		solve(client, (struct maze_query){});
		marks = marks_of(client, &field);
		for (long col = 1; col < SIDE; col++)
			EXPECT_EQUAL(marks[col] == MAZE_MARK_WALL,
				     col * (long)sizeof(*edits) <= written);
		free(marks);
	}
	EXPECT(failures > 0);
	client_free(client);
	expect_no_bytes_held();
}

const struct test fault_tests[] = {
	{ "open fails cleanly at each allocation", opens },
	{ "LOAD fails cleanly at each allocation and copy", loads },
	{ "SOLVE does too", solves },
	{ "MARKS and read do too, and lose nothing", marks_and_reads },
	{ "a load of costs, FLOOD and mmap do too", costs_and_floods },
	{ "a background LOAD does too, and cancels only if it is accepted", background_loads },
	{ "write does too, and counts the edits that it made", writes },
	{}
};
