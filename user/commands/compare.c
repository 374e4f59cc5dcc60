// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stdlib.h>

#include "commands.h"
#include "base/progress.h"
#include "flags.h"
#include "write/verdict.h"

/*
 * In a maze with loops, backtrack can take longer than anyone will wait. It gets two steps a cell,
 * which is enough for any maze without loops, and this many more.
 */
#define BACKTRACK_STEPS	10000000

/**
 * struct comparison - the table so far
 * @search: the search of the latest row
 * @marks: room for its marks
 * @dfs_start: the start that dfs chose
 * @dfs_goal: the goal that dfs chose
 * @dfs_touched: the cells that dfs touched, or 0 if it was cut short
 */
struct comparison {
	struct search search;
	u8 *marks;
	struct maze_point dfs_start;
	struct maze_point dfs_goal;
	u32 dfs_touched;
};

/*
 * backtrack erases its marks as it retreats, so they cannot be counted. But if it finishes, it has
 * touched exactly the cells that dfs did, and that count is used.
 */
static int run_backtrack(struct comparison *comparison, bool bounded, u32 *touched)
{
	struct search *search = &comparison->search;
	u64 max_steps = search->max_steps;
	int status;

	if (!bounded)
		search->max_steps = BACKTRACK_STEPS + 2 * puzzle_cells(&search->puzzle);
	status = search_report(search, search_between(search, comparison->dfs_start,
						      comparison->dfs_goal));
	search->max_steps = max_steps;
	*touched = search_status(search) == STATUS_LIMIT ? 0 : comparison->dfs_touched;
	return status;
}

static int run_other(struct comparison *comparison, u32 *touched)
{
	struct search *search = &comparison->search;
	int err = search_best(search);

	if (!err)
		err = search_marks(search, comparison->marks);
	if (err)
		return search_report(search, err);
	*touched = puzzle_count_above(&search->puzzle, comparison->marks, MAZE_MARK_UNTOUCHED);
	if (search->query.algorithm == MAZE_DFS) {
		comparison->dfs_start = search->query.start;
		comparison->dfs_goal = search->query.goal;
		comparison->dfs_touched = search_status(search) == STATUS_LIMIT ? 0 : *touched;
	}
	return STATUS_OK;
}

static void print_count(bool known, u64 count)
{
	if (known)
		printf(" %11llu", count);
	else
		printf(" %11s", "-");
}

static int print_row(struct search *search, u32 touched)
{
	const struct maze_result *result = &search->result;
	const struct puzzle *puzzle = &search->puzzle;
	const bool found = result->status == MAZE_FOUND, has_cost = !puzzle_is_plain(puzzle);
	int err = found && has_cost ? search_read_cost(search) : 0;

	if (err)
		return search_report(search, err);
	progress_end();
	printf("%-10s %-10s", algorithm_name(search->query.algorithm), status_name(result->status));
	print_count(found, puzzle_length(puzzle, result->path_cells));
	if (has_cost && found)
		printf(" %11.*f", cost_decimals(puzzle), search->cost);
	else if (has_cost)
		print_count(false, 0);
	print_count(touched, touched);
	print_count(true, result->peak_depth);
	print_count(true, result->steps);
	printf(" %10.3f\n", result->solve_ns / 1e6);
	return STATUS_OK;
}

/* Returns the best of the searches' exit statuses, so 0 if any of them found a path. */
static int compare(struct comparison *comparison, const struct search_settings *settings)
{
	struct search *search = &comparison->search;
	const u32 chosen = settings->query.algorithm;
	int best = STATUS_LIMIT;

	comparison->marks = must(malloc(puzzle_cells(&search->puzzle)));
	progress_end();
	printf("%-10s %-10s %11s", "search", "result", "length");
	if (!puzzle_is_plain(&search->puzzle))
		printf(" %11s", "cost");
	printf(" %11s %11s %11s %10s\n", "touched", "peak depth", "steps", "time (ms)");
	for (u32 algorithm = 0; algorithm_name(algorithm); algorithm++) {
		u32 touched = 0;
		int status;

		if (settings->names_algorithm && algorithm != chosen && algorithm != MAZE_DFS)
			continue;
		if (search->puzzle.diagonal && !promises_cheapest(algorithm))
			continue;
		search->query.algorithm = algorithm;
		status = algorithm == MAZE_BACKTRACK ?
			 run_backtrack(comparison, settings->names_max_steps, &touched) :
			 run_other(comparison, &touched);
		if (!status)
			status = print_row(search, touched);
		if (status)
			return status;
		best = min_t(int, best, search_status(search));
	}
	return best == STATUS_NO ? min_t(int, search_conclude(search, true), best) : best;
}

static int run(const struct options *options)
{
	const struct search_defaults defaults = { .algorithm = MAZE_DFS, .runs_dfs_too = true };
	struct comparison comparison = {};
	struct search_settings settings;
	int status;

	status = parse_search_flags(&settings, options, defaults);
	if (status)
		return status;
	status = search_open(&comparison.search, &settings);
	if (status)
		return status;
	status = search_read(&comparison.search, only_file(options), &settings.read);
	if (!status)
		status = compare(&comparison, &settings);
	free(comparison.marks);
	search_close(&comparison.search);
	return status;
}

const struct command compare_command = {
	.name		= "compare",
	.operands	= "[FILE]",
	.max_operands	= 1,
	.summary	= "run every search on a maze, and tabulate them",
	.flags		= SEARCH_FLAGS,
	.run		= run,
	.help =
	"With -a, only that search stands beside dfs. Unless --max-steps says otherwise,\n"
	"backtrack is paused after ten million steps and two for each cell. Only astar\n"
	"and dijkstra heed costs, and with --diagonal only they run.\n"
	"\n"
	"Examples:\n"
	"  mazectl compare maze.txt\n"
	"  mazectl generate --braid 0.5 --seed 1 | mazectl compare --order DRUL\n",
};
