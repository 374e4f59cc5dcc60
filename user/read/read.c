// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Reads a maze, and tells the user what was assumed, or why it is refused and what may cure that.
 */
#include "attempt.h"
#include "base/progress.h"
#include "read.h"

static void print_refusal(struct input *input, const struct read_options *options,
			  const struct diagnosis *diagnosis, int status)
{
	struct advice advice = {};

	/* No flag cures a file that is past a limit, and it is to be refused quickly. */
	if (status == STATUS_BAD)
		advice = find_advice(input, options, diagnosis);
	complain_unprefixed("%s:%u:%u: %s", input->name, diagnosis->line, diagnosis->column,
			    diagnosis->cause);
	for (u32 i = 0; i < advice.count; i++) {
		print_message(false, " ", "%s", advice.choices[i]);
		free(advice.choices[i]);
	}
}

static int read_input(struct puzzle *puzzle, struct input *input,
		      const struct read_options *options)
{
	struct diagnosis *diagnosis = must(malloc(sizeof(*diagnosis)));
	int status = attempt(input, options, puzzle, diagnosis);

	if (status)
		print_refusal(input, options, diagnosis, status);
	else if (*diagnosis->assumed)
		note("%s: assumed %s", input->name, diagnosis->assumed);
	free(diagnosis);
	input_close(input);
	return status;
}

int puzzle_parse(struct puzzle *puzzle, const char *name, u8 *bytes, size_t size,
		 const struct read_options *options)
{
	struct input input = { .name = name, .bytes = bytes, .size = size };

	return read_input(puzzle, &input, options);
}

int puzzle_read(struct puzzle *puzzle, const char *file, const struct read_options *options)
{
	struct input input;
	int status;

	*puzzle = (struct puzzle){};
	/* Standard input may come from a person, or a program that shows its own progress. */
	if (strcmp(file, "-") != 0)
		progress_begin("reading", 0);
	status = input_open(&input, file);
	if (status)
		return status;
	progress_begin("reading", 0);
	return read_input(puzzle, &input, options);
}
