// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Every small grid of 0s and 1s is read whole, in each separator. A row of such a grid can look
 * like a size, a heading or a rule, which a large maze with an outer wall never shows. There are
 * too many grids to start a process for each, so this calls the reader itself.
 */
#include <stdio.h>

#include "read/read.h"

#define MOST_SIDE	4
#define TEXT_BYTES	64

struct shape {
	u32 rows;
	u32 cols;
};

/* Bit number row * cols + col of @walls is that cell. */
static char *spell(struct shape shape, u32 walls, const char *separator)
{
	char *text = must(calloc(TEXT_BYTES, 1)), *end = text;

	for (u32 cell = 0; cell < shape.rows * shape.cols; cell++) {
		*end++ = (char)('0' + (walls >> cell & 1));
		end = stpcpy(end, (cell + 1) % shape.cols ? separator : "\n");
	}
	return text;
}

static bool is_read_whole(struct shape shape, u32 walls, const char *separator)
{
	const struct read_options options = { .wall = "1", .needs = NEEDS_NEITHER };
	char *text = spell(shape, walls, separator);
	struct puzzle puzzle;
	bool is_same;

	if (puzzle_parse(&puzzle, "grid", (u8 *)text, strlen(text), &options))
		return false;
	is_same = puzzle.rows == shape.rows && puzzle.cols == shape.cols;
	for (u32 cell = 0; is_same && cell < shape.rows * shape.cols; cell++)
		is_same = puzzle_is_wall(&puzzle, cell / shape.cols, cell % shape.cols) ==
			  (walls >> cell & 1);
	puzzle_free(&puzzle);
	return is_same;
}

static bool all_are_read(struct shape shape, const char *separator)
{
	for (u32 walls = 0; walls < 1U << shape.rows * shape.cols; walls++) {
		if (!is_read_whole(shape, walls, separator)) {
			printf("# %u x %u with the walls %#x\n", shape.rows, shape.cols, walls);
			return false;
		}
	}
	return true;
}

int main(void)
{
	static const char *const separators[] = { "", " ", ",", ", ", ";", "\t", "|" };
	bool failed = false;

	quiet = true;
	for (size_t i = 0; i < ARRAY_SIZE(separators); i++) {
		bool passed = all_are_read((struct shape){ 6, 2 }, separators[i]) &&
			      all_are_read((struct shape){ 2, 6 }, separators[i]);

		for (u32 rows = 1; rows <= MOST_SIDE; rows++)
			for (u32 cols = 1; cols <= MOST_SIDE; cols++)
				passed &= all_are_read((struct shape){ rows, cols }, separators[i]);
		printf("%sok %zu - every small grid with '%s' between its cells\n",
		       passed ? "" : "not ", i + 1, separators[i]);
		failed |= !passed;
	}
	printf("1..%zu\n", ARRAY_SIZE(separators));
	return failed;
}
