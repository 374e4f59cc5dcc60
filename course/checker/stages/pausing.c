// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Stage 5: pausing, resuming and marks, with dfs alone. */
#include "../generated/generated.h"
#include "../watched/watched.h"

static struct client *paused_corridor(void)
{
	struct sample sample = sample_drawn("S...G");
	struct maze_query query = query_of(&sample, MAZE_DFS);
	struct client *client = client_new();

	query.max_steps = 2;
	EXPECT_STATUS(load_query(client, &sample, query).status, MAZE_PAUSED);
	return client;
}

static void path_so_far(void)
{
	expect_moves(paused_corridor(), (struct maze_point){}, "RR");
}

static void last_step_ends(void)
{
	struct maze_result result = resume(paused_corridor(), 2);

	EXPECT_STATUS(result.status, MAZE_FOUND);
	EXPECT_COUNT(result.steps, 4);
}

static void no_limit(void)
{
	sweep(PAUSING, ALL_VERBS, BIT(STEPS));
}

static void repeats(void)
{
	struct client *client = paused_corridor();
	struct maze_result first = resume(client, 0), again;

	expect_moves(client, (struct maze_point){}, "RRRR");
	again = resume(client, 0);
	DEMAND(SAME(first, again), "The second RESUME gave another result than the first");
	expect_moves(client, (struct maze_point){}, "RRRR");
}

static void marks_change_nothing(void)
{
	struct client *client = client_with_state();
	u8 *marks = marks_of(client, &(struct sample){ .rows = 3, .cols = 4 });

	DEMAND(!memcmp(marks, (u8[]){ 3, 3, 0, 1, 0, 3, 0, 1, 0, 3, 3, 3 }, 12),
	       "The marks of S.#./#.#./#..G are not its walls, its path and two untouched cells");
	expect_state_unchanged(client);
}

static void every_step(void)
{
	agree_with_reference(IN_PIECES, MAZE_DFS, false);
}

static void marks_at_every_step(void)
{
	agree_with_reference(IN_PIECES, MAZE_DFS, true);
}

static void counts_time(void)
{
	struct sample hall = sample_hall(200);
	struct maze_query query = query_of(&hall, MAZE_DFS);
	struct client *client = client_new();
	u64 first;

	query.max_steps = 30000;
	first = load_query(client, &hall, query).solve_ns;
	DEMAND(first, "solve_ns is 0 after 30000 steps");
	DEMAND(resume(client, 1).solve_ns >= first, "solve_ns went down in a RESUME");
	/* A busy host can make any one search slow, but a sum never goes down. */
	for (u32 tries = 0; solve(client, (struct maze_query){}).solve_ns >= first; tries++) {
		DEMAND(tries < 20, "solve_ns goes on counting from the search before");
		first = solve(client, query).solve_ns;
	}
}

/* A signal that comes before the search may end the call with EINTR, so then it comes later. */
static void signalled(void)
{
	struct sample hall = sample_hall(1024);
	struct maze_query query = query_of(&hall, MAZE_DFS);
	struct client *client = client_new();
	struct maze_resume request = {};
	int err = -EINTR;

	query.max_steps = 1;
	load_query(client, &hall, query);
	for (u32 nth = 1; nth < 10 && err == -EINTR; nth++) {
		begin_order(WATCH_SIGNAL, WATCH_ANY, nth);
		err = call(client, MAZE_IOC_RESUME, &request);
		end_order();
	}
	EXPECT_OK(err);
	DEMAND(request.result.status == MAZE_PAUSED,
	       "A signal came during RESUME, and the search still took all of its %llu steps",
	       request.result.steps);
	DEMAND(request.result.steps > 1, "With a signal pending, RESUME took no step at all");
	EXPECT_EQUAL(resume(client, 5).steps, request.result.steps + 5);
}

static void large(void)
{
	twice_on_large_grid(PAUSING);
}

static void sequences(void)
{
	random_sequences(PAUSING);
}

const struct test pause_tests[] = {
	{ "max_steps pauses a search, and read gives the path so far",
	  path_so_far, "5-pausing.md#the-idea",
	  "max_steps is ignored, or path_cells is not the depth during a pause" },
	{ "a step that ends the search ends it, even as the last one allowed",
	  last_step_ends, "5-pausing.md#the-usual-mistake",
	  "the budget counts the whole search, or its end overwrites the status" },
	{ "any max_steps is valid, and 0 or a huge one means the module's limit",
	  no_limit, "5-pausing.md#the-usual-mistake",
	  "0 is taken for no steps, or max_steps is kept in 32 bits" },
	{ "RESUME repeats a finished search's result, and rewinds read",
	  repeats, "5-pausing.md#the-idea",
	  "RESUME runs or times a search that has ended, or keeps the read position" },
	{ "paused at any step, dfs stands where the reference does",
	  every_step, "5-pausing.md#the-idea",
	  "a part of the search's state is in a local variable, or the budget is off by one" },
	{ "MARKS shows the search, and changes nothing",
	  marks_change_nothing, "5-pausing.md#the-idea",
	  "the grid's bytes are not the values of enum maze_mark" },
	{ "the marks are the reference's at any step",
	  marks_at_every_step, "5-pausing.md#the-idea",
	  "a pushed cell is not marked as the path, or a popped one as tried" },
	{ "solve_ns counts the time of all of a search's calls",
	  counts_time, "5-pausing.md#the-kernel-calls",
	  "each run's time is not added to solve_ns, or a new search does not zero it" },
	{ "a signal pauses a long search, after some steps",
	  signalled, "5-pausing.md#the-idea",
	  "the search's loop does not look at signal_pending() after its steps", WATCHER },
	{ "RESUME, MARKS and read work on a million cells, twice over",
	  large, "5-pausing.md#the-idea",
	  "a buffer of the grid's size comes from kmalloc()" },
	{ "random sequences of calls get a right driver's answers",
	  sequences, "5-pausing.md#the-idea",
	  "something of an earlier call is still there, or has been lost" },
	{}
};
