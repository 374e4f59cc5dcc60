// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <float.h>
#include <jansson.h>

#include "commands/commands.h"
#include "commands/flags.h"
#include "base/progress.h"
#include "read/load.h"
#include "judge.h"

enum format { FORMAT_TEXT, FORMAT_JSON };

static const char *format_name(u32 index)
{
	static const char *const names[] = { "text", "json" };

	return index < ARRAY_SIZE(names) ? names[index] : NULL;
}

static void reverse_cells(struct answer *answer)
{
	for (size_t low = 0, high = answer->count - 1; low < high; low++, high--) {
		struct written_cell cell = answer->cells[low];

		answer->cells[low] = answer->cells[high];
		answer->cells[high] = cell;
	}
}

static int check_flags(const struct options *options)
{
	const char *const *given = options->value;

	if (!given[FLAG_MOVES] == !given[FLAG_PATH])
		return fail(STATUS_BAD, "verify needs either --moves LETTERS or --path FILE");
	if (option_count(options, FLAG_MOVES) + option_count(options, FLAG_PATH) > 1)
		return fail(STATUS_BAD, "verify marks one answer: give --moves or --path once");
	if (given[FLAG_PATH] && !strcmp(given[FLAG_PATH], "-") && !strcmp(only_file(options), "-"))
		return fail(STATUS_BAD, "the maze and the path cannot both be standard input");
	if (given[FLAG_EXACT])
		return STATUS_OK;
	if (given[FLAG_MOVES] && !given[FLAG_SHORTEST])
		return options_refuse(options, QUERY_FLAGS | TAKES(DEVICE),
				      "on --moves without --shortest or --exact");
	return options_refuse(options, TAKES(ORDER) | TAKES(STACK_LIMIT), "without --exact");
}

/* Chooses the search that tells the best path, and whether there is one at all. */
static int choose_yardstick(struct search *search, const struct options *options)
{
	const u32 asked = search->query.algorithm;

	search->query = (struct maze_query){ .algorithm = MAZE_ASTAR };
	if (options->value[FLAG_ALGORITHM] && !options->value[FLAG_EXACT])
		search->query.algorithm = asked;
	else if (search->engine.ops && puzzle_is_plain(&search->puzzle))
		search->query.algorithm = best_search_of(&search->engine, MAZE_BFS);
	if (promises_best(&search->puzzle, search->query.algorithm))
		return STATUS_OK;
	return fail(STATUS_BAD, "-a %s does not promise a cheapest path here, so it needs --exact",
		    algorithm_name(asked));
}

static int read_answers(struct answers *answers, const struct options *options,
			const struct puzzle *puzzle)
{
	const char *file = options->value[FLAG_PATH];
	bool reversed = false;
	u8 *bytes;
	size_t size;
	int status;

	/* The answer may come from a program that is still running. */
	progress_end();
	if (!file) {
		status = answers_from_moves(answers, options->value[FLAG_MOVES], puzzle);
	} else {
		status = load_file(file, &bytes, &size);
		if (status)
			return status;
		status = answers_parse(answers, file_label(file), (char *)bytes, size, puzzle);
		free(bytes);
	}
	if (status || !options->value[FLAG_REVERSE])
		return status;
	for (u32 i = 0; i < answers->count; i++) {
		if (answers->each[i].form == FORM_CELLS) {
			reverse_cells(&answers->each[i]);
			reversed = true;
		}
	}
	return reversed ? STATUS_OK : fail(STATUS_BAD, "--reverse needs a list of cells");
}

static int judge_no_path(struct search *search, struct verdict *verdict)
{
	const struct puzzle *puzzle = &search->puzzle;
	struct path path = {};
	int status = find_path(search, &path);

	free(path.moves);
	if (status)
		return status;
	if (!path.cells) {
		snprintf(verdict->reason, sizeof(verdict->reason), "there is no path");
		return STATUS_OK;
	}
	if (puzzle_is_plain(puzzle))
		return wrong(verdict, NO_STEP, "there is a path; the shortest has %.0f move%s",
			     search->cost, plural(search->cost));
	return wrong(verdict, NO_STEP, "there is a path; the cheapest has %u move%s and costs %.*f",
		     path.cells - 1, plural(path.cells - 1), cost_decimals(puzzle), search->cost);
}

/* With --exact, @path is the one that is demanded, and @query the search that found it. */
static int judge_path(struct search *search, struct answer *answer, const struct options *options,
		      const struct maze_query *query, const struct path *path,
		      struct verdict *verdict)
{
	const struct puzzle *puzzle = &search->puzzle;
	const char *best = puzzle_is_plain(puzzle) ? "shortest " : "cheapest ";
	char cost[48] = "", exact[48] = "";
	const bool is_exact = options->value[FLAG_EXACT];
	int status = judge_walk(puzzle, answer, path, verdict);

	if (is_exact && status <= STATUS_NO && path->cells)
		status = judge_exact(puzzle, query, answer, path, verdict);
	else if (is_exact && !status)
		status = search_report(search, -EPROTO);
	if (!status && options->value[FLAG_SHORTEST])
		status = judge_length(search, answer, verdict);
	if (status)
		return status;

	if (!puzzle_is_plain(puzzle))
		snprintf(cost, sizeof(cost), ", costing %.*f", cost_decimals(puzzle),
			 verdict->cost);
	if (is_exact)
		snprintf(exact, sizeof(exact), ", the one that %s finds",
			 algorithm_name(query->algorithm));
	snprintf(verdict->reason, sizeof(verdict->reason), "a %spath of %zu move%s%s%s",
		 options->value[FLAG_SHORTEST] ? best : "", answer->count, plural(answer->count),
		 cost, exact);
	return STATUS_OK;
}

/* Judges each of the answers. There is a verdict only if they all get the same one. */
static int judge(struct search *search, struct answers *answers, const struct options *options,
		 struct verdict *verdict)
{
	const struct maze_query query = search->query;
	struct path path = {};
	int status = options->value[FLAG_EXACT] ? find_path(search, &path) : STATUS_OK;

	if (!status)
		status = choose_yardstick(search, options);
	for (u32 i = 0; i < answers->count && status <= STATUS_NO; i++) {
		struct answer *answer = &answers->each[i];
		struct verdict own = { .step = NO_STEP };

		status = STATUS_OK;
		/* Of the ways to read a drawing, the cheapest path is the one to prefer. */
		if (answer->drawing && options->value[FLAG_SHORTEST] && !path.moves)
			status = find_path(search, &path);
		if (answer->form == FORM_NO_PATH)
			status = judge_no_path(search, &own);
		else if (!status)
			status = judge_path(search, answer, options, &query, &path, &own);
		if (!i)
			*verdict = own;
		if (status <= STATUS_NO && strcmp(own.reason, verdict->reason) != 0)
			status = fail(STATUS_BAD, "the answers on lines %zu and %zu disagree",
				      answers->each[0].line, answer->line);
	}
	free(path.moves);
	return status;
}

static void print_json(const struct puzzle *puzzle, const struct answer *answer,
		       const struct verdict *verdict, const char *word)
{
	char cost[32] = "null";
	json_t *object;

	if (verdict->arrives)
		snprintf(cost, sizeof(cost), "%.*f", cost_decimals(puzzle), verdict->cost);
	object = must(json_pack("{ss,ss,so,so,so,ss}",
				"verdict", word,
				"answer", answer->form == FORM_NO_PATH ? "no-path" : "path",
				"step", verdict->step == NO_STEP ? json_null() :
								   json_integer(verdict->step),
				"length", verdict->arrives ? json_integer(answer->count) :
							     json_null(),
				"cost", json_loads(cost, JSON_DECODE_ANY, NULL),
				"reason", verdict->reason));
	json_dumpf(object, stdout, JSON_COMPACT | JSON_REAL_PRECISION(DBL_DIG));
	putchar('\n');
	json_decref(object);
}

/* Following a path takes no search, and so no engine. */
static bool needs_engine(const struct answers *answers, const struct options *options)
{
	for (u32 i = 0; i < answers->count; i++)
		if (answers->each[i].form == FORM_NO_PATH)
			return true;
	return options->value[FLAG_SHORTEST] || options->value[FLAG_EXACT];
}

static int run(const struct options *options)
{
	const struct search_defaults defaults = { .algorithm = MAZE_ASTAR };
	struct answers answers = {};
	struct verdict verdict = {};
	struct search_settings settings;
	struct search search;
	u32 format = FORMAT_TEXT;
	int status = check_flags(options);

	if (status)
		return status;
	if (parse_search_flags(&settings, options, defaults) ||
	    option_choice(options, FLAG_VERDICT_FORMAT, format_name, &format))
		return STATUS_BAD;
	search_init(&search, &settings);
	status = search_read(&search, only_file(options), &settings.read);
	if (!status)
		status = read_answers(&answers, options, &search.puzzle);
	if (!status && needs_engine(&answers, options))
		status = engine_open(&search.engine, &settings.engine, O_RDONLY);
	if (!status)
		status = judge(&search, &answers, options, &verdict);
	progress_end();
	if (verdict.reason[0] && status <= STATUS_NO) {
		const char *word = status ? "wrong" : "right";

		if (format == FORMAT_JSON)
			print_json(&search.puzzle, answers.each, &verdict, word);
		else
			printf("%s: %s\n", word, verdict.reason);
	}
	search_close(&search);
	answers_free(&answers);
	return status;
}

const struct command verify_command = {
	.name		= "verify",
	.operands	= "[FILE] --moves LETTERS|--path FILE",
	.max_operands	= 1,
	.summary	= "check an answer, and name its first wrong step",
	.flags		= SEARCH_FLAGS | TAKES(MOVES) | TAKES(PATH) | TAKES(REVERSE) |
			  TAKES(SHORTEST) | TAKES(EXACT) | TAKES(VERDICT_FORMAT),
	.run		= run,
	.help =
	"The status is 0 for a right answer, 1 for a wrong one, and 2 or 3 if there is\n"
	"no verdict. With costs or diagonals --shortest means cheapest. A diagonal move\n"
	"is its digit on a keypad: 7, 9, 1 or 3. Without -a, --exact means dfs.\n"
	"\n"
	"Examples:\n"
	"  mazectl verify maze.txt --moves RRDDLD\n"
	"  ./my-solver maze.txt | mazectl verify maze.txt --path - --shortest\n"
	"  mazectl verify maze.txt --path out.txt --exact --order RDLU --format json\n",
};
