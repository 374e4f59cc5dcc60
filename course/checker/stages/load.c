// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Stage 2: load and read, with dfs alone. */
#include "../generated/generated.h"
#include "../watched/watched.h"

#define BEND	"S.#./#.#./#..G"

static void finds(void)
{
	struct sample sample = sample_drawn(BEND);
	struct client *client = client_new();
	struct maze_result result = load(client, &sample);

	EXPECT_STATUS(result.status, MAZE_FOUND);
	EXPECT_EQUAL(result.path_cells, 6);
	expect_moves(client, sample.start, "RDDRR");
	EXPECT_EQUAL(info_of(client).rows, 3);
	EXPECT_EQUAL(info_of(client).cols, 4);
	DEMAND(info_of(client).bytes_held, "INFO gave 0 as bytes_held for a loaded grid");
}

static void no_path(void)
{
	struct sample sample = sample_drawn("S.#G");
	struct client *client = client_new();
	struct maze_result result = load(client, &sample);

	EXPECT_STATUS(result.status, MAZE_NO_PATH);
	EXPECT_EQUAL(result.path_cells, 0);
	free(read_path(client, 0));
}

static void start_is_goal(void)
{
	struct sample sample = sample_open(1, 1);
	struct client *client = client_new();
	struct maze_result result = load(client, &sample);

	EXPECT_STATUS(result.status, MAZE_FOUND);
	EXPECT_COUNT(result.steps, 0);
	expect_moves(client, sample.start, "");
}

static void zero_is_wall(void)
{
	struct sample sample = sample_snake(21);
	struct maze_load request = load_request(&sample);

	for (u32 i = 0; i < 21 * 21; i++)
		sample.cells[i] = sample.cells[i] ? 0 : 1 << i % 8;
	request.flags = MAZE_LOAD_ZERO_IS_WALL;
	EXPECT_OK(call(client_new(), MAZE_IOC_LOAD, &request));
	EXPECT_EQUAL(request.result.path_cells, 11 * 21 + 10);
}

static void any_piece(void)
{
	static const size_t pieces[] = { 1, 3, 8, 4099 };
	struct sample sample = sample_snake(41);
	struct client *client = client_new();
	size_t size = load(client, &sample).path_cells * sizeof(struct maze_point);
	u8 *whole = (u8 *)read_path(client, size / sizeof(struct maze_point));
	u8 piece[4100];

	for (size_t i = 0; i < ARRAY_SIZE(pieces); i++) {
		context("pieces of %zu bytes", pieces[i]);
		load(client, &sample);
		for (size_t done = 0; done < size; done += pieces[i]) {
			size_t expected = min_t(size_t, pieces[i], size - done);

			memset(piece, POISON, pieces[i] + 1);
			EXPECT_BYTES(read_bytes(client, piece, pieces[i]), expected);
			DEMAND(!memcmp(piece, whole + done, expected),
			       "The piece at byte %zu differs from what one whole read gave", done);
			DEMAND(piece[expected] == POISON, "read wrote more bytes than it returned");
		}
		EXPECT_BYTES(read_bytes(client, piece, pieces[i]), 0);
	}
}

static void solves_again(void)
{
	struct sample sample = sample_drawn(BEND);
	struct client *client = client_with_state();

	sample.start = (struct maze_point){ 0, 3 };
	sample.goal = (struct maze_point){ 1, 1 };
	EXPECT_STATUS(solve(client, query_of(&sample, MAZE_DFS)).status, MAZE_FOUND);
	expect_moves(client, sample.start, "DDLLU");
}

static void replaces(void)
{
	struct sample sample = sample_drawn("G/./S");
	struct client *client = client_with_state();
	u64 held;

	load(client, &sample);
	memset(sample.cells, 1, 3);
	expect_moves(client, sample.start, "UU");
	EXPECT_EQUAL(info_of(client).cols, 1);
	context("the same grid is loaded once more");
	held = info_of(client).bytes_held;
	memset(sample.cells, 0, 3);
	load(client, &sample);
	EXPECT_EQUAL(info_of(client).bytes_held, held);
}

static void longest_sides(void)
{
	struct sample wide = sample_open(1, MAZE_MAX_SIDE), tall = sample_open(MAZE_MAX_SIDE, 1);
	struct client *client = client_new();

	EXPECT_EQUAL(load(client, &wide).path_cells, MAZE_MAX_SIDE);
	expect_cell(read_path(client, MAZE_MAX_SIDE), MAZE_MAX_SIDE - 1, wide.goal);
	EXPECT_EQUAL(load(client, &tall).path_cells, MAZE_MAX_SIDE);
	expect_cell(read_path(client, MAZE_MAX_SIDE), MAZE_MAX_SIDE - 1, tall.goal);
}

static void random_grids(void)
{
	agree_with_reference(WHOLE, MAZE_DFS, false);
}

static void own_state(void)
{
	struct client *first = client_with_state(), *second = client_new();
	struct sample sample = sample_drawn("G.S");

	context("a second file is opened and loaded while the first is being read");
	EXPECT_EQUAL(info_of(second).rows, 0);
	load(second, &sample);
	expect_moves(second, sample.start, "LL");
	client_free(second);
	expect_state_unchanged(first);
}

/* The goal is walled in, so the search looks every way from each cell of the border. */
static void stays_inside(void)
{
	struct sample sample = sample_drawn("S......./...#..../..#G#.../...#..../........");
	struct client *client = client_new();

	for (u32 fence = WATCH_FENCE_AFTER; fence <= WATCH_FENCE_BEFORE; fence++) {
		context("no memory lies just %s what the driver allocates, so a read there faults",
			fence == WATCH_FENCE_AFTER ? "after" : "before");
		begin_order(fence, 0, 0);
		EXPECT_STATUS(load(client, &sample).status, MAZE_NO_PATH);
		EXPECT_STATUS(solve(client, query_of(&sample, MAZE_DFS)).status, MAZE_NO_PATH);
		end_order();
	}
}

static void charged(void)
{
	expect_charged(NEW_FILE, &load_act);
	expect_charged(HALF_READ, &solve_act);
}

static void sequences(void)
{
	random_sequences(LOADING);
}

const struct test load_tests[] = {
	{ "LOAD finds a path, and read gives it from the start, then 0",
	  finds, "2-load.md#step-2-take-the-grid",
	  "one of steps 2 to 4 is not finished" },
	{ "no path is an answer, with nothing to read",
	  no_path, "2-load.md#step-3-search",
	  "an empty stack does not set MAZE_NO_PATH and a path_cells of 0" },
	{ "a start on the goal is a path of one cell, in 0 steps",
	  start_is_goal, "2-load.md#step-3-search",
	  "the start is not compared with the goal when the search begins" },
	{ "MAZE_LOAD_ZERO_IS_WALL makes the zero bytes the walls",
	  zero_is_wall, "2-load.md#step-2-take-the-grid",
	  "the flag is ignored, or only a byte of 1 counts as nonzero" },
	{ "read takes pieces of 1, 3, 8 or any other number of bytes",
	  any_piece, "2-load.md#step-4-read",
	  "the read position is not kept in bytes, or not moved by what was copied" },
	{ "SOLVE searches the loaded grid anew, and rewinds read",
	  solves_again, "2-load.md#step-5-solve-again",
	  "the last search's marks, or its read position, are still there" },
	{ "a second LOAD replaces the grid, and rewinds read",
	  replaces, "2-load.md#step-2-take-the-grid",
	  "the old size or read position is kept" },
	{ "dfs gives the reference's path and counts, in any order of moves",
	  random_grids, "2-load.md#step-3-search",
	  "a move, a bound or a count differs from the chapter's" },
	{ "a grid may be 65536 long either way",
	  longest_sides, "2-load.md#step-1-decide-what-a-file-remembers",
	  "a row or column is kept in 16 bits, or a limit is one too low" },
	{ "each open file has a grid, a search and a read position of its own",
	  own_state, "1-open.md#the-usual-mistake",
	  "some of the state is in a global variable" },
	{ "the search touches no memory outside the grid and its stack",
	  stays_inside, "2-load.md#the-usual-mistakes",
	  "a test has <= where it needs <", WATCHER },
	{ "a grid's memory is charged to the program that loaded it",
	  charged, "2-load.md#the-kernel-calls",
	  "it is allocated without GFP_KERNEL_ACCOUNT", WATCHER },
	{ "random sequences of calls get a right driver's answers",
	  sequences, "2-load.md#step-5-solve-again",
	  "something of an earlier call is still there, or has been lost" },
	{}
};
