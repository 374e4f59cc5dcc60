/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The command line: one table of flags, from which each command picks its own. */
#ifndef MAZECTL_OPTIONS_H
#define MAZECTL_OPTIONS_H

#include "report.h"

/* In the order of --help, which sets the less common ones apart from FLAG_ORDER on. */
enum flag {
	FLAG_KIND, FLAG_ROWS, FLAG_COLS, FLAG_SEED, FLAG_BRAID, FLAG_UNSOLVABLE,
	FLAG_MOVES, FLAG_PATH, FLAG_SHORTEST, FLAG_EXACT,
	FLAG_FD, FLAG_BACKGROUND, FLAG_ROOT, FLAG_OUTPUT, FLAG_MARKS, FLAG_UNSOLVED,
	FLAG_ALGORITHM, FLAG_START, FLAG_GOAL, FLAG_FORMAT, FLAG_MAP_FORMAT, FLAG_VERDICT_FORMAT,
	FLAG_WALL, FLAG_DIAGONAL, FLAG_COSTS, FLAG_COST, FLAG_CLOSEST,

	FLAG_ORDER, FLAG_STACK_LIMIT, FLAG_MAX_STEPS, FLAG_ALL, FLAG_QUERIES, FLAG_REVERSE,
	FLAG_OPEN, FLAG_LINES, FLAG_COLUMNS, FLAG_CROP, FLAG_THRESHOLD, FLAG_NO_GUESS,
	FLAG_ONE_BASED, FLAG_ENGINE, FLAG_DEVICE, FLAG_QUIET, FLAG_HELP,
	FLAG_COUNT
};

#define TAKES(name)	(1ULL << FLAG_##name)
#define READING_FLAGS	(TAKES(START) | TAKES(GOAL) | TAKES(WALL) | TAKES(OPEN) | \
			 TAKES(ONE_BASED) | TAKES(DIAGONAL) | TAKES(COSTS) | TAKES(COST) | \
			 TAKES(THRESHOLD) | TAKES(LINES) | TAKES(COLUMNS) | TAKES(CROP) | \
			 TAKES(NO_GUESS))
#define ENGINE_FLAGS	(TAKES(ENGINE) | TAKES(DEVICE))
#define QUERY_FLAGS	(TAKES(ALGORITHM) | TAKES(ORDER) | TAKES(STACK_LIMIT) | TAKES(MAX_STEPS))
#define SEARCH_FLAGS	(READING_FLAGS | ENGINE_FLAGS | QUERY_FLAGS)

/**
 * struct options - a parsed command line
 * @value: each flag's text as typed, "" for a switch, or NULL if it was not given
 * @earlier: for a flag that was repeated, its texts before the last one, which is @value
 * @operands: the other arguments
 * @earlier_count: how many texts each flag has in @earlier
 * @operand_count: how many @operands there are
 */
struct options {
	const char *value[FLAG_COUNT];
	const char **earlier[FLAG_COUNT];
	char **operands;
	u32 earlier_count[FLAG_COUNT];
	int operand_count;
};

/**
 * struct command - a subcommand
 * @name: as typed
 * @operands: their synopsis
 * @max_operands: how many it takes at most
 * @summary: one line for the list of commands
 * @help: what its --help says after the flags
 * @flags: the flags that it takes, as TAKES() bits
 * @prepare: if it is not NULL, this sees the flags before any fault in them is reported
 * @run: does it, and returns the exit status
 */
struct command {
	const char *name;
	const char *operands;
	int max_operands;
	const char *summary;
	const char *help;
	u64 flags;
	void (*prepare)(const struct options *options);
	int (*run)(const struct options *options);
};

int options_parse(const struct command *command, int argc, char **argv, struct options *options);
void options_free(struct options *options);
void options_help(const struct command *command);

/* Refuses any flag in @mask, which has TAKES() bits, as having no effect @where. */
int options_refuse(const struct options *options, u64 mask, const char *where);

/* These two leave the result as it is when the flag was not given. */
int option_number(const struct options *options, enum flag flag, u64 least, u64 most, u64 *number);
int option_choice(const struct options *options, enum flag flag, const char *(*name_of)(u32 index),
		  u32 *choice);

/* How often @flag was given. */
static inline u32 option_count(const struct options *options, enum flag flag)
{
	return options->earlier_count[flag] + !!options->value[flag];
}

/* Its text each time, for an @index from 0. */
static inline const char *option_text(const struct options *options, enum flag flag, u32 index)
{
	return index < options->earlier_count[flag] ? options->earlier[flag][index] :
						      options->value[flag];
}

/* The operand of a command that reads one maze; none means standard input. */
static inline const char *only_file(const struct options *options)
{
	return options->operand_count ? options->operands[0] : "-";
}

#endif
