// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <float.h>
#include <jansson.h>

#include "commands/commands.h"
#include "base/progress.h"
#include "read/load.h"
#include "settings.h"

enum format { FORMAT_TEXT, FORMAT_JSON };

static const char *format_name(u32 index)
{
	static const char *const names[] = { "text", "json" };

	return index < ARRAY_SIZE(names) ? names[index] : NULL;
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

static int parse_flags(struct verify_settings *settings, const struct options *options)
{
	const struct search_defaults defaults = { .algorithm = MAZE_ASTAR };

	*settings = (struct verify_settings){
		.file = only_file(options),
		.moves = options->value[FLAG_MOVES],
		.path = options->value[FLAG_PATH],
		.answer.reverse = options->value[FLAG_REVERSE],
		.answer.no_guess = options->value[FLAG_NO_GUESS],
		.shortest = options->value[FLAG_SHORTEST],
		.exact = options->value[FLAG_EXACT],
	};
	if (check_flags(options))
		return STATUS_BAD;
	return parse_search_flags(&settings->search, options, defaults);
}

static bool has_form(const struct answers *answers, enum form form)
{
	for (u32 i = 0; i < answers->count; i++)
		if (answers->each[i].form == form)
			return true;
	return answers->in_prose.form == form;
}

static int read_answers(struct answers *answers, const struct verify_settings *settings,
			const struct puzzle *puzzle)
{
	u8 *bytes;
	size_t size;
	int status;

	/* The answer may come from a program that is still running. */
	progress_end();
	if (settings->moves) {
		status = answers_from_moves(answers, settings->moves, puzzle);
	} else {
		status = load_file(settings->path, &bytes, &size);
		if (status)
			return status;
		status = answers_parse(answers, file_label(settings->path), (char *)bytes, size,
				       puzzle, settings->answer);
		free(bytes);
	}
	if (!status && settings->answer.reverse && !has_form(answers, FORM_CELLS))
		return fail(STATUS_BAD, "--reverse needs a list of cells");
	return status;
}

/* Frees @object. */
static void print_object(json_t *object)
{
	json_dumpf(must(object), stdout, JSON_COMPACT | JSON_REAL_PRECISION(DBL_DIG));
	putchar('\n');
	json_decref(object);
}

static void print_json(const struct puzzle *puzzle, const struct verdict *verdict, const char *word)
{
	char cost[32] = "null";

	if (verdict->arrives)
		snprintf(cost, sizeof(cost), "%.*f", cost_decimals(puzzle), verdict->cost);
	print_object(json_pack("{ss,ss,so,so,so,ss}",
			       "verdict", word,
			       "answer", verdict->says_no_path ? "no-path" : "path",
			       "step", verdict->step == NO_STEP ? json_null() :
								  json_integer(verdict->step),
			       "length", verdict->arrives ? json_integer(verdict->length) :
							    json_null(),
			       "cost", json_loads(cost, JSON_DECODE_ANY, NULL),
			       "reason", verdict->reason));
}

static void print_no_verdict(const char *reason)
{
	print_object(json_pack("{sn,sn,sn,sn,sn,ss}", "verdict", "answer", "step", "length", "cost",
			       "reason", reason));
}

static int verify(const struct verify_settings *settings, enum format format)
{
	struct answers answers = {};
	struct verdict verdict = {};
	struct search search;
	int status;

	search_init(&search, &settings->search);
	status = search_read(&search, settings->file, &settings->search.read);
	if (!status)
		status = read_answers(&answers, settings, &search.puzzle);
	/* Following a path takes no search, and so no engine. */
	if (!status && (settings->shortest || settings->exact || has_form(&answers, FORM_NO_PATH)))
		status = engine_open(&search.engine, &settings->search.engine, O_RDONLY);
	if (!status)
		status = mark_answers(&search, &answers, settings, &verdict);
	progress_end();
	if (status <= STATUS_NO) {
		const char *word = status ? "wrong" : "right";

		on_first_error = NULL;
		if (format == FORMAT_JSON)
			print_json(&search.puzzle, &verdict, word);
		else
			printf("%s: %s\n", word, verdict.reason);
	}
	search_close(&search);
	answers_free(&answers);
	return status;
}

/* Any error leaves the answer without a verdict, and is the reason for that. */
static void prepare(const struct options *options)
{
	if (!strcasecmp(options->value[FLAG_VERDICT_FORMAT] ?: "", format_name(FORMAT_JSON)))
		on_first_error = print_no_verdict;
}

static int run(const struct options *options)
{
	struct verify_settings settings;
	u32 format = FORMAT_TEXT;

	if (option_choice(options, FLAG_VERDICT_FORMAT, format_name, &format))
		return STATUS_BAD;
	if (parse_flags(&settings, options))
		return STATUS_BAD;
	return verify(&settings, format);
}

const struct command verify_command = {
	.name		= "verify",
	.operands	= "[FILE] --moves LETTERS|--path FILE",
	.max_operands	= 1,
	.summary	= "check an answer, and name its first wrong step",
	.flags		= SEARCH_FLAGS | TAKES(MOVES) | TAKES(PATH) | TAKES(REVERSE) |
			  TAKES(SHORTEST) | TAKES(EXACT) | TAKES(VERDICT_FORMAT),
	.prepare	= prepare,
	.run		= run,
	.help =
	"The status is 0 for a right answer, 1 for a wrong one, and 2 or 3 if there is\n"
	"no verdict. With costs or diagonals --shortest means cheapest. A diagonal move\n"
	"is its digit on a keypad: 7, 9, 1 or 3. Without -a, --exact means dfs, or\n"
	"astar with costs or diagonals.\n"
	"For marking, give --no-guess: the file must then hold one answer and nothing else.\n"
	"\n"
	"Examples:\n"
	"  mazectl verify maze.txt --moves RRDDLD\n"
	"  ./my-solver maze.txt | mazectl verify maze.txt --path - --shortest\n"
	"  mazectl verify maze.txt --path out.txt --exact --order RDLU --format json\n",
};
