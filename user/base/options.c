// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "options.h"

/* getopt_long() returns this for a long flag. It is above any letter of a short one. */
#define LONG_FLAG	256

static const struct {
	const char *name;
	char letter;
	const char *argument;
	const char *help;
} flags[FLAG_COUNT] = {
	[FLAG_KIND] = { "kind", 0, "NAME",
			"backtracker (default), kruskal, prim, wilson or division" },
	[FLAG_ROWS] = { "rows", 0, "N", "the grid's rows, an odd number (default: 21)" },
	[FLAG_COLS] = { "cols", 0, "N", "its columns, likewise (default: 39)" },
	[FLAG_SEED] = { "seed", 0, "N", "which maze of that kind and size (default: any)" },
	[FLAG_BRAID] = { "braid", 0, "P", "the chance, from 0 to 1, that a dead end is opened" },
	[FLAG_UNSOLVABLE] = { "unsolvable", 0, NULL, "wall the start off from the goal" },
	[FLAG_MOVES] = { "moves", 0, "LETTERS", "the answer, as moves" },
	[FLAG_PATH] = { "path", 0, "FILE", "the answer: cells, moves, a drawing or \"no path\"" },
	[FLAG_SHORTEST] = { "shortest", 0, NULL, "demand a shortest path" },
	[FLAG_EXACT] = { "exact", 0, NULL, "demand the very path that -a and --order give" },
	[FLAG_FD] = { "fd", 0, "N", "use this open descriptor" },
	[FLAG_BACKGROUND] = { "background", 0, NULL, "return while the search goes on" },
	[FLAG_ROOT] = { "root", 0, "DIR", "look for /proc, /sys, /dev and the rest under DIR" },
	[FLAG_OUTPUT] = { "output", 'o', "FILE", "the file to write; its ending picks the format" },
	[FLAG_MARKS] = { "marks", 0, NULL, "show the cells that the search touched" },
	[FLAG_UNSOLVED] = { "unsolved", 0, NULL, "show only the maze and its endpoints" },
	[FLAG_ALGORITHM] = { "algorithm", 'a', "NAME",
			     "dfs, backtrack, push-all, bfs, astar or dijkstra" },
	[FLAG_START] = { "start", 0, "R,C",
			 "a start, or a symbol that marks starts; may be repeated" },
	[FLAG_GOAL] = { "goal", 0, "R,C", "a goal, likewise" },
	[FLAG_FORMAT] = { "format", 0, "NAME",
			  "grid (default), path, moves, cost, json, matrix or marks" },
	[FLAG_MAP_FORMAT] = { "format", 0, "NAME", "matrix (default) or json" },
	[FLAG_VERDICT_FORMAT] = { "format", 0, "NAME", "text (default) or json" },
	[FLAG_WALL] = { "wall", 0, "SYMBOLS", "these are walls; alone, all others are open" },
	[FLAG_DIAGONAL] = { "diagonal", 0, "NAME", "none (default), octile or king" },
	[FLAG_COSTS] = { "costs", 0, NULL, "a number, 1 to 255, is the cost of entering its cell" },
	[FLAG_COST] = { "cost", 0, "SYMBOL=N", "entering such a cell costs N; may be repeated" },
	[FLAG_CLOSEST] = { "closest", 0, NULL, "with no way to the goal, go as near as possible" },
	[FLAG_ORDER] = { "order", 0, "URDL", "the order in which to try the four moves" },
	[FLAG_STACK_LIMIT] = { "stack-limit", 0, "N",
			       "the most cells on the stack (default: no limit)" },
	[FLAG_MAX_STEPS] = { "max-steps", 0, "N", "stop after N steps (default: 2^30)" },
	[FLAG_ALL] = { "all", 0, NULL, "every simple path, by backtrack" },
	[FLAG_QUERIES] = { "queries", 0, "FILE", "answer each line of FILE, a start and a goal" },
	[FLAG_REVERSE] = { "reverse", 0, NULL, "a list of cells has the goal first" },
	[FLAG_OPEN] = { "open", 0, "SYMBOLS", "these are open; alone, all others are walls" },
	[FLAG_LINES] = { "lines", 0, "A-B", "the maze is these lines of the file, from 1" },
	[FLAG_COLUMNS] = { "cols", 0, "N", "the maze has N columns; folds a flat list" },
	[FLAG_CROP] = { "crop", 0, "T,L,B,R", "look only at these pixels of a picture" },
	[FLAG_NO_GUESS] = { "no-guess", 0, NULL, "refuse a file that needs any guess" },
	[FLAG_THRESHOLD] = { "threshold", 0, "N", "a pixel darker than N (of 255) is a wall" },
	[FLAG_ONE_BASED] = { "one-based", 0, NULL, "count rows and columns from 1" },
	[FLAG_ENGINE] = { "engine", 0, "NAME", "auto (default), device or local" },
	[FLAG_DEVICE] = { "device", 0, "PATH", "the device node (default: /dev/maze)" },
	[FLAG_QUIET] = { "quiet", 'q', NULL, "print no notes; errors still show" },
	[FLAG_HELP] = { "help", 'h', NULL, "show this help" },
};

static bool takes(const struct command *command, int flag)
{
	return flag == FLAG_HELP || flag == FLAG_QUIET || command->flags >> flag & 1;
}

static int misused(const struct command *command, int key, int flag, const char *argument)
{
	const char letter[] = { '-', (char)flag, '\0' };

	if (key == ':')
		return fail(STATUS_BAD, "%s needs a value; see mazectl %s --help", argument,
			    command->name);
	return fail(STATUS_BAD, "%s has no flag %s; see mazectl %s --help", command->name,
		    flag && flag < LONG_FLAG ? letter : argument, command->name);
}

/*
 * Only a flag with a value keeps its earlier texts, of which there are fewer than @most. To give
 * the same text again changes nothing, so advice that repeats the user's flags can be added to
 * them.
 */
static void keep(struct options *options, int flag, const char *text, int most)
{
	if (options->value[flag] && !strcmp(text, options->value[flag]))
		return;
	if (options->value[flag] && flags[flag].argument) {
		if (!options->earlier[flag])
			options->earlier[flag] = must(calloc(most, sizeof(text)));
		options->earlier[flag][options->earlier_count[flag]++] = options->value[flag];
	}
	options->value[flag] = text;
}

void options_free(struct options *options)
{
	for (int flag = 0; flag < FLAG_COUNT; flag++)
		free(options->earlier[flag]);
}

/* @argv starts with the command's name. The caller ends with options_free(), even on failure. */
int options_parse(const struct command *command, int argc, char **argv, struct options *options)
{
	struct option longs[FLAG_COUNT + 1] = {}, *next = longs;
	char letters[2 * FLAG_COUNT + 2] = ":", *letter = letters + 1;
	const char *bad_argument = NULL;
	int key, bad_key = 0, bad_flag = 0;

	for (int flag = 0; flag < FLAG_COUNT; flag++) {
		if (!takes(command, flag))
			continue;
		*next++ = (struct option){ flags[flag].name, !!flags[flag].argument, NULL,
					   LONG_FLAG + flag };
		if (flags[flag].letter)
			*letter++ = flags[flag].letter;
		if (flags[flag].letter && flags[flag].argument)
			*letter++ = ':';
	}

	*options = (struct options){};
	while ((key = getopt_long(argc, argv, letters, longs, NULL)) != -1) {
		if ((key == '?' || key == ':') && !bad_key) {
			bad_key = key;
			bad_flag = optopt;
			bad_argument = argv[optind - 1];
		}
		for (int flag = 0; flag < FLAG_COUNT; flag++)
			if (key == LONG_FLAG + flag || key == flags[flag].letter)
				keep(options, flag, optarg ? optarg : "", argc);
	}
	if (command->prepare)
		command->prepare(options);
	if (bad_key)
		return misused(command, bad_key, bad_flag, bad_argument);
	quiet = options->value[FLAG_QUIET];
	options->operands = argv + optind;
	options->operand_count = argc - optind;
	if (options->operand_count > command->max_operands)
		return fail(STATUS_BAD, "%s does not expect '%s'; see mazectl %s --help",
			    command->name, options->operands[command->max_operands], command->name);
	return STATUS_OK;
}

void options_help(const struct command *command)
{
	printf("usage: mazectl %s [FLAG]...%s%s\n\n%c%s.\n\n", command->name,
	       *command->operands ? " " : "", command->operands, toupper(command->summary[0]),
	       command->summary + 1);
	for (int flag = 0; flag < FLAG_COUNT; flag++) {
		int width;

		if (!takes(command, flag))
			continue;
		if (flag == FLAG_ORDER)
			puts("\nLess common:");
		width = flags[flag].letter ? printf("  -%c, ", flags[flag].letter) :
					     printf("%6s", "");
		width += printf("--%s %s", flags[flag].name, flags[flag].argument ?: "");
		printf("%*s%s\n", 24 - width, "", flags[flag].help);
	}
	printf("\n%s", command->help);
}

int options_refuse(const struct options *options, u64 mask, const char *where)
{
	for (int flag = 0; flag < FLAG_COUNT; flag++)
		if (mask >> flag & 1 && options->value[flag])
			return fail(STATUS_BAD, "--%s has no effect %s; leave it out",
				    flags[flag].name, where);
	return STATUS_OK;
}

int option_number(const struct options *options, enum flag flag, u64 least, u64 most, u64 *number)
{
	const char *text = options->value[flag];
	char *end;

	if (!text)
		return STATUS_OK;
	errno = 0;
	*number = strtoull(text, &end, 10);
	if (!isdigit((u8)*text) || *end || errno || *number < least || *number > most)
		return fail(STATUS_BAD, "--%s takes a whole number from %llu to %llu, not '%s'",
			    flags[flag].name, least, most, text);
	return STATUS_OK;
}

/* @name_of gives the choices in turn, and then NULL. */
int option_choice(const struct options *options, enum flag flag, const char *(*name_of)(u32 index),
		  u32 *choice)
{
	const char *text = options->value[flag];
	char list[256];
	int used = 0;

	if (!text)
		return STATUS_OK;
	for (u32 index = 0; name_of(index); index++) {
		if (!strcasecmp(text, name_of(index))) {
			*choice = index;
			return STATUS_OK;
		}
		used += snprintf(list + used, sizeof(list) - used, "%s%s",
				 !index ? "" : name_of(index + 1) ? ", " : " or ", name_of(index));
	}
	return fail(STATUS_BAD, "--%s takes %s, not '%s'", flags[flag].name, used ? list : "",
		    text);
}
