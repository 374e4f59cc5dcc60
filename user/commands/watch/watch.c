// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <unistd.h>

#include "commands/commands.h"
#include "commands/flags.h"
#include "base/progress.h"
#include "stepper.h"

static int print_trace(struct stepper *stepper)
{
	progress_begin("tracing", 0);
	while (!stepper_done(stepper)) {
		int status = stepper_next(stepper);

		if (status)
			return status;
		/* main() reports a failed write. */
		if (stepper->line[0] && puts(stepper->line) < 0)
			return STATUS_BAD;
		progress_at(stepper->search->result.steps);
	}
	return STATUS_OK;
}

/* Quitting in mid-search is no failure. */
static int conclude(const struct stepper *stepper)
{
	const struct search *search = stepper->search;
	char line[256];

	if (!stepper_done(stepper))
		return STATUS_OK;
	if (search_status(search) == STATUS_LIMIT || !stepper->paths)
		return search_conclude(search, false);
	stepper_describe(stepper, line, sizeof(line));
	note("%s: %s", search->puzzle.name, line);
	return STATUS_OK;
}

static int watch(struct search *search, bool all)
{
	static char whole_frame[1 << 18];
	struct stepper stepper;
	int status;

	setvbuf(stdout, whole_frame, _IOFBF, sizeof(whole_frame));
	status = stepper_open(&stepper, search, all);
	if (!status)
		status = isatty(STDOUT_FILENO) ? animate(&stepper) : print_trace(&stepper);
	if (!status)
		status = conclude(&stepper);
	stepper_close(&stepper);
	return status;
}

static int run(const struct options *options)
{
	const struct search_defaults defaults = { .algorithm = MAZE_DFS };
	const bool all = options->value[FLAG_ALL];
	struct search_settings settings;
	struct search search;
	int status;

	status = parse_search_flags(&settings, options, defaults);
	if (status)
		return status;
	status = search_open(&search, &settings);
	if (status)
		return status;
	status = search_read(&search, only_file(options), &settings.read);
	if (!status)
		status = watch(&search, all);
	search_close(&search);
	return status;
}

const struct command watch_command = {
	.name		= "watch",
	.operands	= "[FILE]",
	.max_operands	= 1,
	.summary	= "animate a search, or list its steps",
	.flags		= SEARCH_FLAGS | TAKES(ALL),
	.run		= run,
	.help =
	"On a terminal, space pauses, n takes a step, + and - change the speed, and q\n"
	"quits. Elsewhere each step is a line, such as \"push 1,2 depth 3\".\n"
	"The default search is dfs, or astar with --diagonal or --costs.\n"
	"\n"
	"Examples:\n"
	"  mazectl watch maze.txt\n"
	"  mazectl watch maze.txt -a backtrack --order DRUL > trace.txt\n",
};
