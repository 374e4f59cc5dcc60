// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Stage 7: editing the loaded grid, with dfs alone.
 *
 * Beyond the first six stages, a driver needs only write() of struct maze_edit records. It must
 * remember the load's MAZE_LOAD_ZERO_IS_WALL, and forget its search after an edit.
 */
#include "../generated/generated.h"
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
	sweep(WRITING, BIT(WRITE), BIT(BYTES));
}

static void no_grid(void)
{
	sweep_without_grid(WRITING, BIT(WRITE));
}

static void outside_the_grid(void)
{
	sweep(WRITING, BIT(WRITE), ENDPOINTS);
}

static void value_too_large(void)
{
	sweep(WRITING, BIT(WRITE), BIT(VALUE));
}

static void bad_pointer(void)
{
	struct client *client = client_with_state();

	/* The local engine is a function call, which a bad pointer would crash. */
	if (!use_local_engine)
		EXPECT_ERROR(write_bytes(client, before_unmapped_page(RECORD - 1), RECORD), EFAULT);
	expect_state_unchanged(client);
	sweep(WRITING, BIT(WRITE), BIT(ADDRESS));
}

static void races(void)
{
	race(PAUSED, ACTS(&write_act), ACTS(&load_act, &solve_act, &resume_act, &read_act));
	race_on_two_files(PAUSED, ACTS(&write_act));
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

static void large(void)
{
	twice_on_large_grid(WRITING);
}

static void sequences(void)
{
	random_sequences(WRITING);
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
	{ "a count that is no multiple of 12 gives EINVAL, and any other will do",
	  broken_count, "7-write.md#the-idea",
	  "the count is not tested, or so many bytes are allocated" },
	{ "before a load, a whole record gives ENODATA and a part of one EINVAL",
	  no_grid, "7-write.md#the-idea",
	  "write does not test the count first, and then whether there is a grid" },
	{ "a record outside the grid gives EINVAL if it is the first, or else a short write",
	  outside_the_grid, "7-write.md#the-idea",
	  "the row and the column are not each tested, or an error hides the progress" },
	{ "a first record whose value is above 255 gives EINVAL, and changes nothing",
	  value_too_large, "7-write.md#the-idea",
	  "the value is cut to a byte before it is tested" },
	{ "a bad pointer gives EFAULT, and changes nothing",
	  bad_pointer, "7-write.md#the-idea",
	  "the copy's result is not tested, or the search is dropped before the copy" },
	{ "a write is whole, whatever is called or fails meanwhile",
	  races, "7-write.md#the-idea",
	  "write does not hold the mutex, or does not test a result", WATCHER },
	{ "a long write lets other tasks run",
	  yields, "7-write.md#the-kernel-calls",
	  "the loop over the records does not call cond_resched()", WATCHER },
	{ "a huge count, on a million cells, is written as far as its first bad record",
	  large, "7-write.md#the-usual-mistake",
	  "the records are all copied at once" },
	{ "in random sequences of calls, an edit ends the search and changes one cell",
	  sequences, "7-write.md#the-idea",
	  "an edit leaves the old search, or a call does not look whether there is one" },
	{}
};
