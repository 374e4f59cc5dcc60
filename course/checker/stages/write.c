// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Stage 7: editing the loaded grid, with dfs alone.
 *
 * Beyond the first six stages, a driver needs only write() of struct maze_edit records. It must
 * remember the load's MAZE_LOAD_ZERO_IS_WALL, and forget its search after an edit.
 */
#include "../watched/watched.h"

#define RECORD	sizeof(struct maze_edit)

static struct sample corridor;

static struct client *client_with_corridor(void)
{
	struct client *client = client_new();

	corridor = sample_open(1, 5);
	load(client, &corridor);
	return client;
}

static u32 status_now(struct client *client)
{
	return solve(client, query_of(&corridor, MAZE_DFS)).status;
}

/* A driver without write() also gives EINVAL, so refusals count only if a good edit works. */
static void expect_only_refusals(struct client *client)
{
	expect_state_unchanged(client);
	client = client_with_corridor();
	context("a good record");
	edit(client, 0, 2, 1);
	client_free(client);
}

static void walls(void)
{
	struct client *client = client_with_corridor();

	edit(client, 0, 2, 1);
	EXPECT_STATUS(status_now(client), MAZE_NO_PATH);
	edit(client, 0, 2, 0);
	EXPECT_STATUS(status_now(client), MAZE_FOUND);
	expect_moves(client, corridor.start, "RRRR");
	edit(client, 0, 2, 255);
	EXPECT_STATUS(status_now(client), MAZE_NO_PATH);
	client_free(client);
}

static void zero_is_wall(void)
{
	struct client *client = client_with_corridor();
	struct maze_load request = load_request(&corridor);

	memset(corridor.cells, 1, corridor.cols);
	request.flags = MAZE_LOAD_ZERO_IS_WALL;
	EXPECT_OK(call(client, MAZE_IOC_LOAD, &request));
	edit(client, 0, 2, 0);
	EXPECT_STATUS(status_now(client), MAZE_NO_PATH);
	edit(client, 0, 2, 7);
	EXPECT_STATUS(status_now(client), MAZE_FOUND);
	client_free(client);
}

static void many_records(void)
{
	static struct maze_edit edits[1000];
	struct client *client = client_new();
	struct sample sample = sample_open(37, 70);
	static struct outcome wanted;

	load(client, &sample);
	for (u32 round = 0; round < 4; round++) {
		for (size_t i = 0; i < ARRAY_SIZE(edits); i++) {
			u32 cell = 1 + random_below(sample.rows * sample.cols - 2);

			sample.cells[cell] = !random_below(4);
			edits[i].cell.row = cell / sample.cols;
			edits[i].cell.col = cell % sample.cols;
			edits[i].value = sample.cells[cell];
		}
		EXPECT_BYTES(write_bytes(client, edits, sizeof(edits)), sizeof(edits));
		reference(&sample, query_of(&sample, MAZE_DFS), 0, &wanted);
		expect_outcome(client, &sample, solve(client, query_of(&sample, MAZE_DFS)), &wanted,
			       true);
	}
	free(sample.cells);
	client_free(client);
}

static void broken_count(void)
{
	static const size_t sizes[] = { 1, 8, 11, 13, 23 };
	struct client *empty = client_new(), *client = client_with_state();
	struct maze_edit edits[2] = {};

	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		context("%zu bytes", sizes[i]);
		EXPECT_ERROR(write_bytes(empty, edits, sizes[i]), EINVAL);
		EXPECT_ERROR(write_bytes(client, edits, sizes[i]), EINVAL);
	}
	expect_only_refusals(client);
	client_free(empty);
}

static void no_grid(void)
{
	struct client *client = client_new();
	struct maze_edit record = {};

	EXPECT_ERROR(write_bytes(client, &record, RECORD), ENODATA);
	client_free(client);
}

static void outside_the_grid(void)
{
	static const struct maze_point outside[] = { { 3, 0 }, { 0, 4 }, { ~0U, 0 }, { 0, ~0U } };
	struct client *client = client_with_state();

	for (size_t i = 0; i < ARRAY_SIZE(outside); i++) {
		struct maze_edit edits[] = { { outside[i], 1 }, { { 1, 1 }, 1 } };

		context("cell %u,%u of 3 x 4", outside[i].row, outside[i].col);
		EXPECT_ERROR(write_bytes(client, edits, sizeof(edits)), EINVAL);
	}
	expect_only_refusals(client);
}

static void value_too_large(void)
{
	struct client *client = client_with_state();
	struct maze_edit record = { { 1, 1 }, 256 };

	EXPECT_ERROR(write_bytes(client, &record, RECORD), EINVAL);
	expect_only_refusals(client);
}

static void bad_pointer(void)
{
	struct client *client = client_with_state();

	/* The local engine is a function call, which a bad pointer would crash. */
	if (!use_local_engine) {
		EXPECT_ERROR(write_bytes(client, before_unmapped_page(0), RECORD), EFAULT);
		EXPECT_ERROR(write_bytes(client, before_unmapped_page(RECORD - 1), RECORD), EFAULT);
	}
	expect_only_refusals(client);
}

static void bad_later_record(void)
{
	struct maze_edit edits[] = { { { 0, 2 }, 1 }, { { 1, 0 }, 1 }, { { 0, 2 }, 0 } };
	struct client *client = client_with_corridor();

	EXPECT_BYTES(write_bytes(client, edits, sizeof(edits)), RECORD);
	EXPECT_STATUS(status_now(client), MAZE_NO_PATH);
	client_free(client);
}

static void no_search(void)
{
	struct client *client = client_with_corridor();
	struct maze_resume again = {};
	u8 bytes[8];
	struct maze_marks marks = { (uintptr_t)bytes, sizeof(bytes) };

	edit(client, 0, 2, 0);
	EXPECT_ERROR(read_bytes(client, bytes, sizeof(bytes)), ENODATA);
	EXPECT_ERROR(call(client, MAZE_IOC_RESUME, &again), ENODATA);
	EXPECT_ERROR(call(client, MAZE_IOC_MARKS, &marks), ENODATA);
	EXPECT_EQUAL(info_of(client).cols, corridor.cols);
	EXPECT_STATUS(status_now(client), MAZE_FOUND);
	expect_moves(client, corridor.start, "RRRR");
	client_free(client);
}

static void walled_endpoint(void)
{
	struct client *client = client_with_corridor();
	struct maze_solve request = solve_request(query_of(&corridor, MAZE_DFS));
	u8 byte;

	edit(client, 0, 0, 1);
	EXPECT_ERROR(call(client, MAZE_IOC_SOLVE, &request), EINVAL);
	EXPECT_ERROR(read_bytes(client, &byte, 1), ENODATA);
	client_free(client);
}

static void races(void)
{
	race(PAUSED, ACTS(&write_act), ACTS(&load_act, &solve_act, &resume_act, &read_act));
	fail_in_turn(PAUSED, ACTS(&write_act), WATCH_ALLOCATION | WATCH_COPY | WATCH_INTERRUPTIBLE);
}

static void yields(void)
{
	static struct maze_edit edits[1 << 16];
	struct client *client = client_with_corridor();

	allow_more_time();
	begin_order(WATCH_COUNT, WATCH_YIELD, 0);
	EXPECT_BYTES(write_bytes(client, edits, sizeof(edits)), sizeof(edits));
	DEMAND(end_order().events, "write applied %zu records without letting any other task run",
	       ARRAY_SIZE(edits));
}

const struct test write_tests[] = {
	{ "writing a nonzero value makes a wall, and writing 0 opens it",
	  walls, "7-write.md#the-idea",
	  "there is no .write, or the value is stored and not turned into a mark" },
	{ "after a load with ZERO_IS_WALL, writing 0 makes a wall",
	  zero_is_wall, "7-write.md#the-idea",
	  "the file does not remember the load's flag" },
	{ "one write applies many records, in order",
	  many_records, "7-write.md#the-idea",
	  "the loop does not move on by a record's size, or returns another count" },
	{ "a count that is no multiple of 12 gives EINVAL, even before a load",
	  broken_count, "7-write.md#the-idea",
	  "the count is not the first thing to be tested" },
	{ "a whole record before a load gives ENODATA",
	  no_grid, "7-write.md#the-idea",
	  "write does not look whether there is a grid" },
	{ "a first record outside the grid gives EINVAL, and changes nothing",
	  outside_the_grid, "7-write.md#the-idea",
	  "the row and the column are not each tested before anything changes" },
	{ "a first record whose value is above 255 gives EINVAL, and changes nothing",
	  value_too_large, "7-write.md#the-idea",
	  "the value is cut to a byte before it is tested" },
	{ "a bad pointer gives EFAULT, and changes nothing",
	  bad_pointer, "7-write.md#the-idea",
	  "the copy's result is not tested, or the search is dropped before the copy" },
	{ "a later bad record makes the write short",
	  bad_later_record, "7-write.md#the-idea",
	  "the error is returned although some records were applied" },
	{ "after an edit, read, RESUME and MARKS give ENODATA until a SOLVE",
	  no_search, "7-write.md#the-idea",
	  "an edit leaves the old search, or a call does not look whether there is one" },
	{ "a SOLVE from a cell that has become a wall gives EINVAL",
	  walled_endpoint, "7-write.md#the-idea",
	  "the endpoints are tested only in LOAD" },
	{ "a write is whole, whatever is called or fails meanwhile",
	  races, "7-write.md#the-idea",
	  "write does not hold the mutex, or does not test a result", WATCHER },
	{ "a long write lets other tasks run",
	  yields, "7-write.md#the-kernel-calls",
	  "the loop over the records does not call cond_resched()", WATCHER },
	{}
};
