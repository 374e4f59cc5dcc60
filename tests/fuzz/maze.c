// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The libFuzzer target for maze files. tests/fuzz/run aims it at one kind of file by its seeds. */
#include <assert.h>
#include <stdlib.h>
#include <time.h>

#include "commands/flags.h"
#include "read/read.h"

/* See check_growth(). */
#define STRETCH_ONE_IN	1024
#define STRETCHED_BYTES	(128 << 10)
/* Twice the input takes a linear reader twice the time, and a quadratic one four times. */
#define MOST_GROWTH	3
#define SLOW_SECONDS	1.0

/* An input's size picks its flags, so that the input stays a plain file which mazectl can try. */
static const struct options flags[] = {
	[2] = { .value = { [FLAG_COSTS] = "" } },
	[3] = { .value = { [FLAG_COSTS] = "", [FLAG_START] = "1", [FLAG_DIAGONAL] = "king" } },
	[4] = { .value = { [FLAG_START] = "0,0", [FLAG_GOAL] = "1,1" } },
	[5] = { .value = { [FLAG_WALL] = "#1" } },
	[6] = { .value = { [FLAG_OPEN] = "0,255", [FLAG_START] = "2" } },
	[7] = { .value = { [FLAG_START] = "2,1", [FLAG_ONE_BASED] = "" } },
	[8] = { .value = { [FLAG_LINES] = "2-4", [FLAG_GOAL] = "-1,-1" } },
	[9] = { .value = { [FLAG_COLUMNS] = "3" } },
	[10] = { .value = { [FLAG_CROP] = "1,1,-2,-2" } },
	[11] = { .value = { [FLAG_NO_GUESS] = "" } },
};

/* The CPU time to read the input, with its first line repeated to fill @extra bytes. */
static double stretched_seconds(const u8 *data, size_t size, size_t extra,
				const struct read_options *read_options)
{
	const u8 *newline = memchr(data, '\n', size);
	size_t line = newline ? newline + 1 - data : size;
	u8 *bytes = must(calloc(extra + size + 1, 1));
	struct puzzle puzzle;
	clock_t before;

	extra -= extra % line;
	for (size_t at = 0; at < extra; at += line)
		memcpy(bytes + at, data, line);
	memcpy(bytes + extra, data, size);
	before = clock();
	puzzle_parse(&puzzle, "input", bytes, extra + size, read_options);
	puzzle_free(&puzzle);
	return (double)(clock() - before) / CLOCKS_PER_SEC;
}

/*
 * A fuzzer's inputs are too short to be slow, so some are stretched. They are picked by their
 * content, so that a find fails again when it is replayed. A slow reader must be linear. Its time
 * may jump once, where the stretch becomes the maze, so two doublings are looked at.
 */
static void check_growth(const u8 *data, size_t size, const struct read_options *read_options)
{
	double whole, half, quarter;
	u32 hash = 0;

	for (size_t i = 0; i < size; i++)
		hash = hash * 31 + data[i];
	if (!size || hash % STRETCH_ONE_IN)
		return;
	whole = stretched_seconds(data, size, STRETCHED_BYTES, read_options);
	if (whole < SLOW_SECONDS)
		return;
	half = stretched_seconds(data, size, STRETCHED_BYTES / 2, read_options);
	quarter = stretched_seconds(data, size, STRETCHED_BYTES / 4, read_options);
	assert(whole < MOST_GROWTH * half || half < MOST_GROWTH * quarter);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	u8 *bytes = memcpy(must(calloc(size + 1, 1)), data, size);
	struct read_options read_options = {};
	struct puzzle puzzle;
	int status;

	parse_read_flags(&read_options, &flags[size % ARRAY_SIZE(flags)]);
	check_growth(data, size, &read_options);
	status = puzzle_parse(&puzzle, "input", bytes, size, &read_options);
	assert(status != STATUS_NO && status != STATUS_DEVICE);
	if (status)
		return 0;

	/* What is accepted here, an engine must accept too. */
	assert(puzzle.rows <= MAZE_MAX_SIDE && puzzle.cols <= MAZE_MAX_SIDE);
	for (u32 col = puzzle.cols; col % 8; col++)
		assert(!puzzle_is_wall(&puzzle, puzzle.rows - 1, col));
	for (size_t i = 0; puzzle.costs && i < puzzle_cells(&puzzle); i++)
		assert(!puzzle.costs[i] ==
		       puzzle_is_wall(&puzzle, i / puzzle.cols, i % puzzle.cols));
	assert(puzzle.start_count && puzzle.goal_count);
	for (u32 i = 0; i < puzzle.start_count; i++)
		assert(puzzle_is_open(&puzzle, puzzle.starts[i]));
	for (u32 i = 0; i < puzzle.goal_count; i++)
		assert(puzzle_is_open(&puzzle, puzzle.goals[i]));
	puzzle_free(&puzzle);
	return 0;
}
