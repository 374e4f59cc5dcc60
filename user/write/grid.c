// SPDX-License-Identifier: GPL-2.0 OR MIT
/* --format grid: the maze with its path, and a summary. */
#include <stdio.h>
#include <stdlib.h>

#include "output.h"
#include "write/pictures/terminal.h"

static void print_grid(const struct puzzle *puzzle, const struct path *path)
{
	u8 *scene = scene_create(puzzle, path);
	struct terminal_style style = terminal_style(puzzle->cols);

	scene_finish(scene, puzzle);
	for (u32 row = 0; row < puzzle->rows; row++) {
		terminal_row(scene + (size_t)row * puzzle->cols, puzzle->cols, style);
		putchar('\n');
	}
	free(scene);
}

static int print(const struct printer *printer, struct search *search, const struct path *path)
{
	const struct puzzle *puzzle = &search->puzzle;
	bool too_wide = printer->must_fit && puzzle->cols > terminal_size().cols;
	char line[256];

	if (!too_wide)
		print_grid(puzzle, path);
	if (printer->several_files) {
		char *name = printable(puzzle->name);

		printf("%s: ", name);
		free(name);
	}
	search_describe(search, line, sizeof(line));
	puts(line);
	if (too_wide)
		note("%s: its %u columns do not fit the window; %s", puzzle->name, puzzle->cols,
		     "see it with mazectl draw -o FILE.png, or ask for --format grid");
	return STATUS_OK;
}

const struct output grid_output = {
	.name = "grid", .print = print, .describes = true, .names_search = true,
};
