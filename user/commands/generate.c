// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <ctype.h>
#include <stdlib.h>

#include "commands.h"
#include "generators/generator.h"
#include "write/pictures/maze_files.h"

/* At two bytes a cell, this stays below the 64 MiB of JSON that mazectl reads. */
#define MAX_JSON_CELLS	(1 << 24)

/**
 * struct generate_settings - the command line of generate
 * @puzzle: a puzzle of the size that is wanted, and as yet without cells
 * @path: the file to write, or "-"
 * @kind: --kind
 * @seed: --seed, or one from the clock
 * @names_seed: --seed was given
 * @braid: --braid
 * @unsolvable: --unsolvable
 */
struct generate_settings {
	struct puzzle puzzle;
	const char *path;
	u32 kind;
	u64 seed;
	bool names_seed;
	double braid;
	bool unsolvable;
};

static int parse_size(const struct options *options, struct puzzle *puzzle)
{
	u64 rows = 21, cols = 39;

	if (option_number(options, FLAG_ROWS, 3, UINT64_MAX, &rows) ||
	    option_number(options, FLAG_COLS, 3, UINT64_MAX, &cols))
		return STATUS_BAD;
	if (rows > MAZE_MAX_SIDE || cols > MAZE_MAX_SIDE || rows * cols > MAZE_MAX_CELLS)
		return fail(STATUS_LIMIT, "%llu x %llu is past the limit of %u a side and %u cells",
			    rows, cols, MAZE_MAX_SIDE, MAZE_MAX_CELLS);
	if (rows % 2 == 0 || cols % 2 == 0)
		return fail(STATUS_BAD, "--rows and --cols must be odd, %s; try %llu x %llu",
			    "as walls and rooms take turns", rows | 1, cols | 1);
	*puzzle = (struct puzzle){ .rows = rows, .cols = cols };
	return STATUS_OK;
}

static int parse_braid(const char *text, double *braid)
{
	char *end;

	*braid = strtod(text, &end);
	if (end == text || *end || !(*braid >= 0 && *braid <= 1))
		return fail(STATUS_BAD,
			    "--braid takes a number from 0 to 1, such as 0.25, not '%s'", text);
	return STATUS_OK;
}

static const struct {
	const char *extension;
	bool (*write)(FILE *out, const void *puzzle);
} writers[] = {
	{ ".txt", write_maze_text }, { ".maze", write_maze_text }, { ".csv", write_maze_csv },
	{ ".json", write_maze_json }, { ".png", write_maze_png }, { ".pbm", write_maze_pbm },
};

/* A name that ends in other letters promises another format, so it would be wrong to write text. */
static int save_maze(struct generate_settings *settings)
{
	const char *path = settings->path, *ending = strrchr(basename(path), '.');
	struct puzzle *puzzle = &settings->puzzle;
	size_t row = 0;
	int status;

	while (ending && isalpha((u8)ending[1]) && !has_extension(path, writers[row].extension))
		if (++row == ARRAY_SIZE(writers))
			return fail(STATUS_BAD, "generate writes %s, not %s; %s",
				    ".txt, .maze, .csv, .json, .png or .pbm", ending,
				    "draw makes an SVG, and > gives the text any name");
	if (writers[row].write == write_maze_json && puzzle_cells(puzzle) > MAX_JSON_CELLS)
		return fail(STATUS_LIMIT, "past the limit of 2^24 cells for .json; try .csv");

	generate(puzzle, settings->kind, settings->seed, settings->braid, settings->unsolvable);
	status = save(path, writers[row].write, puzzle);
	puzzle_free(puzzle);
	return status;
}

static int parse_flags(struct generate_settings *settings, const struct options *options)
{
	*settings = (struct generate_settings){
		.path = options->value[FLAG_OUTPUT] ?: "-",
		.seed = now_ns() / 1000 % 1000000,
		.names_seed = options->value[FLAG_SEED],
		.unsolvable = options->value[FLAG_UNSOLVABLE],
	};
	if (option_choice(options, FLAG_KIND, generator_name, &settings->kind) ||
	    option_number(options, FLAG_SEED, 0, UINT64_MAX, &settings->seed) ||
	    parse_braid(options->value[FLAG_BRAID] ?: "0", &settings->braid))
		return STATUS_BAD;
	return parse_size(options, &settings->puzzle);
}

static int run(const struct options *options)
{
	struct generate_settings settings;
	int status = parse_flags(&settings, options);

	if (status)
		return status;
	status = save_maze(&settings);
	if (!status && !settings.names_seed)
		note("--seed %llu gives this maze again", settings.seed);
	return status;
}

const struct command generate_command = {
	.name		= "generate",
	.operands	= "",
	.summary	= "make a maze",
	.flags		= TAKES(KIND) | TAKES(ROWS) | TAKES(COLS) | TAKES(SEED) | TAKES(BRAID) |
			  TAKES(UNSOLVABLE) | TAKES(OUTPUT),
	.run		= run,
	.help =
	"The maze is a drawing, unless FILE ends in .csv or .json (a grid with 1 for a\n"
	"wall), .png or .pbm. It has exactly one path unless it is braided or\n"
	"unsolvable, and a seed gives the same maze on every machine.\n"
	"\n"
	"Examples:\n"
	"  mazectl generate --kind wilson --rows 15 --cols 31 --seed 7 | mazectl solve\n"
	"  mazectl generate --kind prim --rows 101 --cols 101 --braid 0.3 -o maze.png\n",
};
