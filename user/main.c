// SPDX-License-Identifier: GPL-2.0 OR MIT
/* mazectl: solves mazes through /dev/maze, or by itself where there is no such device. */
#include <jansson.h>
#include <signal.h>
#include <stdio.h>

#include "commands/commands.h"
#include "base/progress.h"

static const struct command *const commands[] = {
	&solve_command,
	&distance_command,
	&watch_command,
	&draw_command,
	&compare_command,
	&generate_command,
	&verify_command,
	&ioctl_command,
	&info_command,
	&doctor_command,
};

static void list_commands(FILE *out)
{
	fputs("usage: mazectl COMMAND [FLAG]... [FILE]...\n\n", out);
	fputs("Solve mazes, through /dev/maze if there is one.\n", out);
	fputs("Try: mazectl generate | mazectl solve\n\n", out);
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		fprintf(out, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
	fputs("\nmazectl help COMMAND gives a command's flags and examples,\n", out);
	fputs("and mazectl --version the version.\n", out);
}

static int run_command(const struct command *command, int argc, char **argv, bool helps)
{
	struct options options;
	int status = options_parse(command, argc, argv, &options);

	if (!status && (helps || options.value[FLAG_HELP]))
		options_help(command);
	else if (!status)
		status = command->run(&options);
	options_free(&options);
	return status;
}

static int run(int argc, char **argv)
{
	bool helps;

	if (argc < 1) {
		list_commands(stderr);
		return STATUS_BAD;
	}
	if (!strcmp(argv[0], "--version")) {
		puts("mazectl " MAZE_VERSION);
		return STATUS_OK;
	}
	helps = !strcmp(argv[0], "help") || !strcmp(argv[0], "--help") || !strcmp(argv[0], "-h");
	if (helps && argc == 1) {
		list_commands(stdout);
		return STATUS_OK;
	}
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		if (!strcmp(argv[helps], commands[i]->name))
			return run_command(commands[i], argc - helps, argv + helps, helps);
	return fail(STATUS_BAD, "there is no command '%s'; see mazectl --help", argv[helps]);
}

int main(int argc, char **argv)
{
	int status, cause;

	/* Past a file size limit, write() then fails with a cause instead of ending the program. */
	signal(SIGXFSZ, SIG_IGN);
	json_set_alloc_funcs(must_malloc, free);
	status = run(argc - 1, argv + 1);
	progress_end();
	cause = flush_output();
	if (!cause)
		return status;
	complain("cannot write the output: %s", strerror(cause));
	return max_t(int, status, STATUS_BAD);
}
