// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <limits.h>
#include <stdio.h>

#include "commands.h"
#include "base/progress.h"
#include "flags.h"
#include "read/queries.h"
#include "write/output.h"

/**
 * struct solve_settings - the command line of solve
 * @search: the search flags
 * @files: the mazes
 * @file_count: how many, which is at least 1
 * @queries: --queries, or NULL
 * @all: --all
 * @printer: prints as --format and --reverse say
 */
struct solve_settings {
	struct search_settings search;
	const char *const *files;
	int file_count;
	const char *queries;
	bool all;
	struct printer printer;
};

static int solve_best(struct search *search, struct printer *printer, bool closest)
{
	int status = search_report(search, closest ? search_closest(search) : search_best(search));

	if (status)
		return status;
	status = print_result(printer, search);
	if (status)
		return status;
	return search_conclude(search, printer->output->describes);
}

static int print_and_go_on(struct search *search, struct printer *printer)
{
	int status = print_result(printer, search), err;

	if (status)
		return status;
	err = search_resume(search, 1);
	if (!err)
		err = search_finish(search);
	return search_report(search, err);
}

static int solve_all(struct search *search, struct printer *printer)
{
	const struct puzzle *puzzle = &search->puzzle;
	u64 pairs = (u64)puzzle->start_count * puzzle->goal_count;
	bool found = false;

	for (u64 pair = 0; pair < pairs; pair++) {
		struct maze_point start = puzzle->starts[pair / puzzle->goal_count];
		struct maze_point goal = puzzle->goals[pair % puzzle->goal_count];
		int status = search_report(search, search_between(search, start, goal));

		while (!status && search->result.status == MAZE_FOUND) {
			found = true;
			status = print_and_go_on(search, printer);
		}
		if (status)
			return status;
		if (search->result.status != MAZE_NO_PATH)
			return search_conclude(search, false);
	}
	return found ? STATUS_OK : search_conclude(search, false);
}

static int solve(struct search *search, struct solve_settings *settings)
{
	if (settings->all)
		return solve_all(search, &settings->printer);
	return solve_best(search, &settings->printer, settings->search.read.closest);
}

static int solve_files(struct search *search, struct solve_settings *settings)
{
	struct printer *printer = &settings->printer;
	int worst = STATUS_OK;

	for (int i = 0; i < settings->file_count; i++) {
		int status;

		printer->file = settings->files[i];
		status = search_read(search, printer->file, &settings->search.read);
		if (!status)
			status = solve(search, settings);
		printer_end_question(printer, status);
		worst = max_t(int, worst, status);
	}
	return worst;
}

/* Each line in turn supplies the puzzle's one start and one goal. */
static int solve_queries(struct search *search, struct solve_settings *settings,
			 struct queries *queries)
{
	struct puzzle *puzzle = &search->puzzle;
	int worst;

	settings->search.read.needs = NEEDS_NEITHER;
	settings->printer.file = settings->files[0];
	queries->closest = settings->search.read.closest;
	worst = search_read(search, settings->files[0], &settings->search.read);
	if (worst)
		return worst;

	puzzle->starts = must(realloc(puzzle->starts, sizeof(*puzzle->starts)));
	puzzle->goals = must(realloc(puzzle->goals, sizeof(*puzzle->goals)));
	puzzle->start_count = 1;
	puzzle->goal_count = 1;
	while (worst != STATUS_DEVICE && !ferror(stdout) && queries_next(queries)) {
		int status = queries_parse(queries, puzzle, puzzle->starts, puzzle->goals);

		if (!status)
			status = solve(search, settings);
		printer_end_question(&settings->printer, status);
		worst = max_t(int, worst, status);
		/* Waiting for the next line is not work in progress. */
		progress_end();
	}
	if (queries->has_text && !queries->count)
		return fail(STATUS_BAD, "%s has no query; a query is four numbers, R,C R,C",
			    queries->name);
	return worst;
}

static int check_queries(const struct options *options)
{
	if (options->operand_count > 1)
		return fail(STATUS_BAD, "--queries asks about one maze, not %d",
			    options->operand_count);
	if (options->value[FLAG_START] || options->value[FLAG_GOAL])
		return fail(STATUS_BAD, "a query has its own endpoints; drop --start and --goal");
	if (options->value[FLAG_ALL])
		return fail(STATUS_BAD, "a query gets one answer; drop --all");
	if (!strcmp(only_file(options), "-") && !strcmp(options->value[FLAG_QUERIES], "-"))
		return fail(STATUS_BAD, "the maze and the queries cannot both be standard input");
	return STATUS_OK;
}

/* All but the search flags, whose defaults depend on the file of queries. */
static int parse_own_flags(struct solve_settings *settings, const struct options *options)
{
	static const char *const standard_input = "-";
	struct printer *printer = &settings->printer;
	u32 output = 0;

	*settings = (struct solve_settings){
		.files = options->operand_count ? (const char **)options->operands :
						  &standard_input,
		.file_count = max_t(int, options->operand_count, 1),
		.queries = options->value[FLAG_QUERIES],
		.all = options->value[FLAG_ALL],
	};
	if (option_choice(options, FLAG_FORMAT, output_name, &output))
		return STATUS_BAD;
	printer_init(printer, output, settings->file_count > 1, options->value[FLAG_REVERSE]);
	printer->in_step = printer->several_files || settings->queries;
	printer->must_fit = printer->on_terminal && !options->value[FLAG_FORMAT];
	if (printer->output != &path_output &&
	    options_refuse(options, TAKES(REVERSE), "without --format path"))
		return STATUS_BAD;
	if (settings->all && options_refuse(options, TAKES(CLOSEST), "with --all"))
		return STATUS_BAD;
	return settings->queries ? check_queries(options) : STATUS_OK;
}

/* Nothing else would show that the number or the path is another search's than the usual one. */
static void note_implied_search(const struct search_settings *settings)
{
	if (settings->implied_by && !settings->names_algorithm)
		note("%s implies -a %s, which does not promise a shortest path",
		     settings->implied_by, algorithm_name(settings->query.algorithm));
}

static int open_and_solve(struct solve_settings *settings, struct queries *queries)
{
	struct search search;
	int status = search_open(&search, &settings->search);

	if (status)
		return status;
	if (!settings->printer.output->names_search)
		note_implied_search(&settings->search);
	if (settings->queries)
		status = solve_queries(&search, settings, queries);
	else
		status = solve_files(&search, settings);
	search_close(&search);
	return status;
}

static int run(const struct options *options)
{
	struct search_defaults defaults = { .algorithm = MAZE_ASTAR };
	struct solve_settings settings;
	struct queries queries = {};
	int status = parse_own_flags(&settings, options);

	if (!status && settings.queries)
		status = queries_open(&queries, settings.queries);
	if (status)
		return status;
	if (queries.scenario)
		defaults.diagonal = DIAGONAL_OCTILE;
	status = parse_search_flags(&settings.search, options, defaults);
	if (!status)
		status = open_and_solve(&settings, &queries);
	if (settings.queries)
		status = max_t(int, status, queries_close(&queries));
	return status;
}

const struct command solve_command = {
	.name		= "solve",
	.operands	= "[FILE]...",
	.max_operands	= INT_MAX,
	.summary	= "find a path through each maze",
	.flags		= SEARCH_FLAGS | TAKES(ALL) | TAKES(QUERIES) | TAKES(FORMAT) |
			  TAKES(REVERSE) | TAKES(CLOSEST),
	.run		= run,
	.help =
	"No FILE, or -, is standard input. Cells are ROW,COL from 0,0 at the top left.\n"
	"The default search, astar, finds a cheapest path. -a dfs is the classic search on\n"
	"a bounded stack, and the default with --order, --stack-limit or --format marks.\n"
	"\n"
	"Examples:\n"
	"  mazectl solve maze.txt\n"
	"  mazectl solve maze.txt -a dfs --start 1,0 --goal 7,7 --format moves\n"
	"  mazectl solve maze.txt --all --format json\n"
	"  mazectl solve map.txt --cost '~=5' --cost T=3 --closest\n"
	"  echo 1,1 5,7 | mazectl solve maze.txt --queries - --format cost\n"
	"\n"
	"Exit status: 0 found, 1 no path, 2 bad usage or input, 3 a limit was reached,\n"
	"4 the device cannot be used.\n",
};
