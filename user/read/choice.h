/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * A choice is one way to read a file, put as the flags that state it. It holds their values as
 * text, so that what the reader tries is exactly what the user would type.
 */
#ifndef MAZECTL_CHOICE_H
#define MAZECTL_CHOICE_H

#include "options.h"

#define VALUE_BYTES	80
/* A refusal offers no more choices than this. */
#define MOST_CHOICES	4

/* In the order in which advice prints them. The last two are in the order of &enum end. */
enum read_flag {
	READ_LINES, READ_COLS, READ_CROP, READ_THRESHOLD, READ_COSTS, READ_ONE_BASED,
	READ_WALL, READ_OPEN, READ_START, READ_GOAL, READ_FLAGS
};

/**
 * struct choice - some flags
 * @value: each flag's value, or "" if it is not among them. A switch has any other text.
 * @is_spoiled: a value was too long, so the choice must not be offered
 */
struct choice {
	char value[READ_FLAGS][VALUE_BYTES];
	bool is_spoiled;
};

/* The user's options with a choice added. They point into the choice, and into @ends. */
struct chosen_options {
	struct read_options options;
	struct endpoint ends[ENDS];
};

__printf(3, 4) void choose(struct choice *choice, enum read_flag flag, const char *format, ...);
/* Adds to @choice those flags of @more that it lacks. Returns whether there were any. */
bool choice_extend(struct choice *choice, const struct choice *more);
/* Only the --start and --goal of @choice. */
struct choice ends_of(const struct choice *choice);
/* A choice adds to the user's symbols and endpoints, but never replaces them. */
bool choice_apply(const struct choice *choice, const struct read_options *options,
		  struct chosen_options *chosen);
/* All the flags of @options as a shell would take them, or NULL if they cannot be printed. */
char *options_as_flags(const struct read_options *options);

/* Chooses the engine's @cell of @puzzle as the start or the goal. */
static inline void choose_cell(struct choice *choice, enum end end, const struct puzzle *puzzle,
			       struct maze_point cell)
{
	choose(choice, READ_START + end, "%s", cell_name(puzzle, cell).text);
}

#endif
