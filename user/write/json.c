// SPDX-License-Identifier: GPL-2.0 OR MIT
/* --format json: one object on one line. */
#include <float.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "output.h"

/* A name that is not UTF-8 cannot be a JSON string, so its bytes are spelled out. */
static json_t *file_name(const char *file)
{
	char *spelled = printable(file);
	json_t *name = json_string(file) ?: json_string(spelled);

	free(spelled);
	return name;
}

/* The same number as --format cost gives: an integer, unless it is octile. */
static json_t *cost_of(const struct search *search)
{
	char text[32];

	snprintf(text, sizeof(text), "%.*f", cost_decimals(&search->puzzle), search->cost);
	return json_loads(text, JSON_DECODE_ANY, NULL);
}

/* Frees @object, and returns its members as text, without the braces. The caller frees that. */
static char *members(json_t *object)
{
	const size_t flags = JSON_COMPACT | JSON_EMBED | JSON_REAL_PRECISION(DBL_DIG);
	char *text = json_dumps(must(object), flags);

	json_decref(object);
	return must(text);
}

static char *before_moves(const struct printer *printer, const struct search *search)
{
	const struct puzzle *puzzle = &search->puzzle;
	struct maze_point start = puzzle_shown(puzzle, search->query.start);
	struct maze_point end = puzzle_shown(puzzle, search->query.goal);
	struct maze_point goal = search->falls_short ? puzzle_shown(puzzle, search->missed_goal) :
						       end;
	const char *status = search->falls_short ? "closest" : status_name(search->result.status);

	/* Jansson leaves out a member whose format is o* and whose value is NULL. */
	return members(json_pack("{so,ss,si,si,s[ii],s[ii],so*}",
				 "file", file_name(printer->file),
				 "status", status,
				 "rows", puzzle_own_rows(puzzle),
				 "cols", puzzle_own_cols(puzzle),
				 "start", start.row, start.col,
				 "goal", goal.row, goal.col,
				 "closest", search->falls_short ?
					    json_pack("[ii]", end.row, end.col) : NULL));
}

static char *after_moves(const struct search *search, bool found)
{
	const struct maze_result *result = &search->result;
	u32 length = puzzle_length(&search->puzzle, result->path_cells);

	return members(json_pack("{so,so,ss,ss,sI,si,sI}",
				 "length", found ? json_integer(length) : json_null(),
				 "cost", found ? cost_of(search) : json_null(),
				 "algorithm", algorithm_name(search->query.algorithm),
				 "engine", search->engine.ops->name,
				 "steps", (json_int_t)result->steps,
				 "peak_depth", result->peak_depth,
				 "solve_ns", (json_int_t)result->solve_ns));
}

/* The moves may be millions, and need no escapes, so they go past the library. */
static int print(const struct printer *printer, struct search *search, const struct path *path)
{
	const bool found = search->result.status == MAZE_FOUND;
	char *before = before_moves(printer, search), *opening;
	int status;

	if (asprintf(&opening, "{%s,\"moves\":%s", before, found ? "\"" : "null") < 0)
		opening = NULL;
	status = print_letters(search, must(opening), found ? stdout : NULL);
	if (!status) {
		char *after = after_moves(search, found);

		printf("%s,%s}\n", found ? "\"" : opening, after);
		free(after);
	}
	free(opening);
	free(before);
	return status;
}

static void print_error(const struct printer *printer)
{
	char *text = members(json_pack("{so,ss}", "file", file_name(printer->file), "status",
				       "error"));

	printf("{%s}\n", text);
	free(text);
}

const struct output json_output = {
	.name = "json", .print = print, .print_error = print_error, .one_line = true,
	.names_search = true,
};
