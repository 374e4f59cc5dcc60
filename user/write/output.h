/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The forms in which solve prints a result: a table, and a file for each. */
#ifndef MAZECTL_OUTPUT_H
#define MAZECTL_OUTPUT_H

#include "puzzle/coordinates.h"
#include "verdict.h"

/**
 * struct printer - how results are printed, and whether any has been
 * @output: the chosen form
 * @file: the current maze's file, as typed
 * @several_files: results should name their file
 * @in_step: there are several questions, so each must get an answer on the output, even a failure
 * @on_terminal: standard output is a terminal
 * @must_fit: leave out a grid that is wider than the terminal
 * @reverse: list a path's goal first
 * @printed: an earlier result is on the output
 * @answered: the present file or query has a result there
 */
struct printer {
	const struct output *output;
	const char *file;
	bool several_files;
	bool in_step;
	bool on_terminal;
	bool must_fit;
	bool reverse;
	bool printed;
	bool answered;
};

/**
 * struct output - a value of --format
 * @name: as typed
 * @print: prints a result, and returns an &enum status
 * @print_error: prints the answer to a question that has failed. If it is NULL, that is "error".
 * @needs_path: @print is only for a path that was found
 * @one_line: a result is one line, with no blank line before the next. @print is given an empty
 *	path, and reads the real one with print_letters().
 * @describes: it says in words how the search ended
 * @names_search: it says which search has run
 */
struct output {
	const char *name;
	int (*print)(const struct printer *printer, struct search *search, const struct path *path);
	void (*print_error)(const struct printer *printer);
	bool needs_path;
	bool one_line;
	bool describes;
	bool names_search;
};

extern const struct output grid_output, path_output, moves_output, json_output, matrix_output,
	marks_output, cost_output;

/* The names of the forms in turn, and then NULL. The first is the default. */
const char *output_name(u32 index);
void printer_init(struct printer *printer, u32 output, bool several_files, bool reverse);
int print_result(struct printer *printer, struct search *search);
/* Follows each file or query, so that one with an error keeps its place. */
void printer_end_question(struct printer *printer, int status);

/* What stands for a path that was not found: "none", "paused" or "stack-full". */
const char *word_for_no_path(const struct search *search);

/*
 * Reads the path a piece at a time, so that a long one takes no memory, and prints the user's moves
 * as letters unless @out is NULL. @before comes first, once the first piece has proved sound.
 */
int print_letters(struct search *search, const char *before, FILE *out);

#endif
