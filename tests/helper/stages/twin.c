// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A refused call changes nothing. Two files get the same searches, and one of them also gets calls
 * of every kind that are refused, while its search is paused, running or ended. Their results,
 * paths, marks and maps must stay equal.
 *
 * Unlike the stage `random`, this finds a fault that both engines share. It runs on either. CALLS
 * and SEED in the environment choose the sequence.
 */
#include "../harness.h"

#define MOST_STARTS	3000
#define LARGEST_SIDE	72

/* A search that is finished has had this many more steps, which only backtrack needs. */
#define ENOUGH_STEPS	100000

/* A load, solve, flood or marks request. */
struct request {
	unsigned long number;
	union {
		struct maze_load load;
		struct maze_solve solve;
		struct maze_flood flood;
		struct maze_marks marks;
	};
};

/* The two files, and the grid that both have. */
static struct client *spared, *pestered;
static struct problem problem;
static struct maze_point ends[MOST_STARTS];
static bool in_the_background, maps_may_differ;
static unsigned long calls, refusals, shortages;

static bool one_in(u32 times)
{
	return !random_below(times);
}

static int counted_call(struct client *client, unsigned long number, void *argument)
{
	calls++;
	return call(client, number, argument);
}

/* Small grids get the plain searches, and the others the tuned ones. */
static void choose_grid(void)
{
	u32 side = one_in(3) ? 20 + random_below(12) : 32 + random_below(LARGEST_SIDE - 31);
	struct sample sample = sample_open(side, side);
	u32 walls_in_100 = random_below(3) * 10;

	for (u32 cell = 0; cell < side * side; cell++)
		sample.cells[cell] = random_below(100) < walls_in_100;
	pick_endpoints(&sample);
	for (u32 i = 0; i < MOST_STARTS;) {
		ends[i] = (struct maze_point){ random_below(side), random_below(side) };
		i += !sample.cells[ends[i].row * side + ends[i].col];
	}
	problem = problem_of(sample, one_in(3) ? MAZE_LOAD_COSTS : 0, 9);
}

static struct maze_query some_query(u32 algorithm, u64 steps)
{
	struct maze_query query = random_query(&problem.sample, algorithm);

	query.max_steps = steps;
	if (algorithm >= MAZE_ASTAR && one_in(2))
		query.flags |= one_in(2) ? MAZE_QUERY_OCTILE : MAZE_QUERY_KING;
	return query;
}

/* A flood where @algorithm can, half of the time, and otherwise a solve. */
static struct request some_search(u32 algorithm, u64 steps)
{
	struct request request = { MAZE_IOC_SOLVE, .solve.query = some_query(algorithm, steps) };
	struct maze_query query = request.solve.query;

	if ((algorithm != MAZE_BFS && algorithm != MAZE_DIJKSTRA) || one_in(2))
		return request;
	query.start = (struct maze_point){};
	query.goal = (struct maze_point){};
	return (struct request){ MAZE_IOC_FLOOD, .flood = {
		.starts = (uintptr_t)ends,
		.start_count = one_in(2) ? MOST_STARTS : 1 + random_below(40),
		.goals = (uintptr_t)&problem.sample.goal,
		.goal_count = !one_in(3),
		.query = query,
	} };
}

static struct request some_load(void)
{
	struct request request = { MAZE_IOC_LOAD, .load = problem_load(&problem) };

	request.load.query = some_query(random_below(MAZE_DIJKSTRA + 1), 1);
	return request;
}

static struct maze_query *query_in(struct request *request)
{
	if (request->number == MAZE_IOC_LOAD)
		return &request->load.query;
	return request->number == MAZE_IOC_FLOOD ? &request->flood.query : &request->solve.query;
}

/* Waits for the search to stop. False if it ran in the background and met the shortage too. */
static bool settle(struct client *client, struct maze_result *result)
{
	int err;

	if (!use_local_engine)
		events_of(client, -1);
	err = counted_call(client, MAZE_IOC_RESULT, result);
	EXPECT(!err || err == -ENOMEM);
	return !err;
}

static void resume_both(u64 steps)
{
	calls += 2;
	resume(spared, steps);
	resume(pestered, steps);
}

static void expect_same_maps(void)
{
	const u32 *wanted, *got;
	size_t size = map_size(&problem);
	int err = spared->ops->map(spared, size, &wanted);

	EXPECT_EQUAL(pestered->ops->map(pestered, size, &got), err);
	if (err)
		return;
	EXPECT(!memcmp(got, wanted, size));
	spared->ops->unmap(wanted, size);
	pestered->ops->unmap(got, size);
}

/* Only a part of the path is read, so a later comparison sees whether the position has moved. */
static void expect_same_state(void)
{
	static u8 got[sizeof(struct maze_point) * LARGEST_SIDE * LARGEST_SIDE], wanted[sizeof(got)];
	u8 *marks = marks_of(pestered, &problem.sample), *right = marks_of(spared, &problem.sample);
	size_t count = one_in(2) ? sizeof(got) : random_below(50);
	long bytes = read_bytes(spared, wanted, count);

	expect_same_result(result_of(pestered), result_of(spared));
	EXPECT(!memcmp(marks, right, (size_t)problem.sample.rows * problem.sample.cols));
	EXPECT(bytes >= 0);
	EXPECT_EQUAL(read_bytes(pestered, got, count), bytes);
	EXPECT(!memcmp(got, wanted, bytes));
	if (!maps_may_differ)
		expect_same_maps();
	calls += 8;
	free(marks);
	free(right);
}

/* Two files that are not at the same step, through a shortage, must still come to the same end. */
static void finish_both(void)
{
	struct maze_result result;

	resume_both(ENOUGH_STEPS);
	EXPECT(settle(spared, &result) && settle(pestered, &result));
	expect_same_state();
}

/* A call that is wrong in itself. */
static void refuse_for_cause(u32 algorithm)
{
	struct request request = one_in(3) ? some_load() : some_search(algorithm, 1);
	struct maze_point last = ends[MOST_STARTS - 1];
	struct maze_edit outside = { { LARGEST_SIDE, 0 }, 1 };
	struct maze_marks small = { (uintptr_t)&outside, sizeof(outside) };
	int err;

	if (request.number == MAZE_IOC_FLOOD && one_in(2)) {
		request.flood.start_count = MOST_STARTS;
		ends[MOST_STARTS - 1] = outside.cell;
	} else if (request.number == MAZE_IOC_LOAD && !use_local_engine && one_in(2)) {
		request.load.cells = 8;
	} else if (one_in(2)) {
		query_in(&request)->flags |= RESERVED_FLAG;
	} else {
		query_in(&request)->goal = outside.cell;
	}
	err = counted_call(pestered, request.number, &request.load);
	ends[MOST_STARTS - 1] = last;
	EXPECT(err == -EINVAL || err == -EFAULT);
	EXPECT_ERROR(write_bytes(pestered, &outside, sizeof(outside)), EINVAL);
	EXPECT_ERROR(counted_call(pestered, MAZE_IOC_MARKS, &small), ERANGE);
	refusals += 3;
}

/*
 * Makes @request with each allocation failing in turn, until it is accepted. It then goes to the
 * spared file too. The earlier search has taken several steps, and the new one may take only one,
 * which tells them apart.
 */
static void refuse_for_memory(struct request request)
{
	for (u32 nth = 1;; nth++) {
		struct request copy = request;
		struct maze_result got;
		bool in_step;
		int err;

		/* A shortage of max_bytes would strike the spared file too, if it were running. */
		EXPECT(settle(spared, &got));
		err = call_in_shortage(pestered, copy.number, &copy.load, nth,
				       info_of(spared).bytes_held + info_of(pestered).bytes_held);
		in_step = settle(pestered, &got);
		calls += 3;
		EXPECT(!err || err == -ENOMEM || err == -EFAULT);
		if (!err && request.number == MAZE_IOC_MARKS) {
			finish_both();
			return;
		}
		if (!err || (in_step && got.steps <= 1)) {
			EXPECT_OK(counted_call(spared, request.number, &request.load));
			/* A solve leaves the map of a flood that it cancels half done. */
			maps_may_differ = in_the_background && request.number == MAZE_IOC_SOLVE;
			if (err && query_in(&request)->algorithm == MAZE_BACKTRACK)
				return;
			finish_both();
			return;
		}
		shortages++;
		if (in_step)
			expect_same_state();
		else
			finish_both();
		/* For a background search, this sets it running into the next turn. */
		resume_both(2);
	}
}

static struct request some_needy_request(u32 algorithm)
{
	static u8 marks[LARGEST_SIDE * LARGEST_SIDE];

	switch (random_below(8)) {
	case 0:
		return some_load();
	case 1:
		return (struct request){ MAZE_IOC_MARKS,
					 .marks = { (uintptr_t)marks, sizeof(marks) } };
	case 2 ... 3:
		return some_search(random_below(MAZE_DIJKSTRA + 1), 1);
	default:
		/* Only a request for the same search could use the earlier one's state. */
		return some_search(algorithm, 1);
	}
}

static void one_round(void)
{
	u32 algorithm = one_in(3) ? MAZE_BFS : random_below(MAZE_DIJKSTRA + 1);
	struct request earlier;
	struct maze_result result;

	choose_grid();
	earlier = some_search(algorithm, one_in(5) ? ENOUGH_STEPS : 2 + random_below(1500));
	in_the_background = one_in(3);
	maps_may_differ = false;
	if (in_the_background)
		query_in(&earlier)->flags |= MAZE_QUERY_BACKGROUND;
	spared = client_new();
	pestered = client_new();
	upload(spared, &problem);
	upload(pestered, &problem);
	EXPECT_OK(counted_call(spared, earlier.number, &earlier.load));
	EXPECT_OK(counted_call(pestered, earlier.number, &earlier.load));

	refuse_for_cause(algorithm);
	EXPECT(settle(spared, &result));
	expect_same_state();
	if (result.steps > 1) {
		resume_both(2);
		refuse_for_memory(some_needy_request(algorithm));
	}
	client_free(spared);
	client_free(pestered);
	problem_free(&problem);
}

static void sequence(void)
{
	const unsigned long most = setting("CALLS", 10000) * (use_local_engine ? 20 : 1);
	const unsigned long seed = setting("SEED", 1);

	if (!use_local_engine)
		prepare_faults();
	seed_random(seed);
	for (u32 round = 0; calls < most; round++) {
		context("round %u of seed %lu", round, seed);
		restart_time_limit();
		one_round();
	}
	printf("# %lu calls: %lu refused as wrong, and %lu for want of memory\n", calls, refusals,
	       shortages);
	EXPECT(shortages > calls / 200);
}

/* The queue of a paused bfs has wrapped round its ring, and the flood would need a larger one. */
static void wrapped_queue(void)
{
	struct request flood = { MAZE_IOC_FLOOD, .flood = {
		.starts = (uintptr_t)ends, .start_count = MOST_STARTS,
		.goals = (uintptr_t)ends, .goal_count = 1,
		.query = { .algorithm = MAZE_BFS, .max_steps = 1 },
	} };
	struct maze_query query = { { 30, 30 }, { 60, 60 }, MAZE_BFS, .max_steps = 220 };

	problem = problem_of(sample_open(LARGEST_SIDE, LARGEST_SIDE), 0, 1);
	spared = client_new();
	pestered = client_new();
	load_query(spared, &problem.sample, query);
	load_query(pestered, &problem.sample, query);
	refuse_for_memory(flood);
	EXPECT(shortages > 2);
}

const struct test twin_tests[] = {
	{ "a refused flood leaves the queue of a paused bfs alone", wrapped_queue },
	{ "a file that also gets refused calls stays equal to its twin", sequence },
	{}
};
