// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Stage 6: many files, and many users of one file, with dfs alone. */
#include "../watched/watched.h"

#define FILES	64

static void outlives_a_child(void)
{
	struct client *client = client_with_state();
	struct maze_point cell;
	pid_t child = fork();

	if (!child) {
		EXPECT_BYTES(read_bytes(client, &cell, sizeof(cell)), sizeof(cell));
		client_free(client);
		_exit(0);
	}
	expect_success(child);
	expect_moves(client, (struct maze_point){ 1, 1 }, "DRR");
}

/* Every file is loaded before any is read. */
static void many_files(void)
{
	static struct outcome wanted;
	struct maze_result results[FILES];
	struct sample samples[FILES];
	struct client *files[FILES];

	for (u32 i = 0; i < FILES; i++) {
		files[i] = client_new();
		samples[i] = sample_random(random_below(20) + 1, random_below(20) + 1);
		results[i] = load(files[i], &samples[i]);
	}
	for (u32 i = 0; i < FILES; i++) {
		reference(&samples[i], query_of(&samples[i], MAZE_DFS), 0, &wanted);
		expect_outcome(files[i], &samples[i], results[i], &wanted, false);
	}
}

static void two_files(void)
{
	race_on_two_files(PAUSED, ACTS(&load_act, &solve_act, &resume_act, &read_act, &marks_act,
				       &info_act));
}

static void searching(void)
{
	race(PAUSED, ACTS(&load_act, &solve_act), ACTS(NULL));
}

static void reading(void)
{
	race(PAUSED, ACTS(&read_act), ACTS(&load_act, &solve_act));
}

static void resuming(void)
{
	race(PAUSED, ACTS(&resume_act), ACTS(&load_act, &solve_act, &read_act));
}

static void looking(void)
{
	race(PAUSED, ACTS(&info_act, &marks_act), ACTS(&load_act, &solve_act, &resume_act));
}

static void changing_request(void)
{
	race(PAUSED, ACTS(&resize_act, &wall_act), ACTS(&load_act));
}

static void interruptible(void)
{
	const struct act *const *acts =
		ACTS(&load_act, &solve_act, &resume_act, &marks_act, &info_act, &read_act);

	for (const struct act *const *act = acts; *act; act++) {
		struct watch_report report = wait_during_copy(PAUSED, &read_act, *act);

		DEMAND(!report.deaf, "%s waited at %s, where not even kill -9 could end it",
		       (*act)->name, report.waited);
	}
	fail_in_turn(PAUSED, acts, WATCH_INTERRUPTIBLE);
}

const struct test concurrency_tests[] = {
	{ "a child shares its parent's file, which outlives the child's close",
	  outlives_a_child, "6-concurrency.md#the-idea",
	  "the state belongs to a process, or is freed before release" },
	{ "64 files at once each give their own right answers",
	  many_files, "6-concurrency.md#the-idea",
	  "some of the state is global, or there is room for only so many files" },
	{ "calls on two files at once do not disturb each other",
	  two_files, "6-concurrency.md#the-idea",
	  "a buffer or a variable is global or static", WATCHER },
	{ "a LOAD or SOLVE is whole, whichever of them is made meanwhile",
	  searching, "6-concurrency.md#the-idea",
	  "one of the two does not hold the mutex for all of its use of the file", WATCHER },
	{ "a read is whole, whatever is called meanwhile",
	  reading, "6-concurrency.md#the-idea",
	  "read does not hold the mutex until the position has moved", WATCHER },
	{ "a RESUME is whole, whatever is called meanwhile",
	  resuming, "6-concurrency.md#the-idea",
	  "one of the two does not hold the mutex for all of its use of the file", WATCHER },
	{ "INFO and MARKS never show a call half done",
	  looking, "6-concurrency.md#the-idea",
	  "one of the two does not hold the mutex for all of its use of the file", WATCHER },
	{ "a request and a grid that change during LOAD do no harm",
	  changing_request, "6-concurrency.md#the-idea",
	  "the program's memory is copied twice, and only one copy is checked", WATCHER },
	{ "a signal ends the wait for the mutex, with EINTR and no change",
	  interruptible, "6-concurrency.md#the-kernel-calls",
	  "the lock is not mutex_lock_interruptible(), or its result is not tested", WATCHER },
	{}
};
