// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "output.h"
#include "base/progress.h"

static const struct output *const outputs[] = {
	&grid_output, &path_output, &moves_output, &json_output, &matrix_output, &marks_output,
	&cost_output,
};

const char *output_name(u32 index)
{
	return index < ARRAY_SIZE(outputs) ? outputs[index]->name : NULL;
}

void printer_init(struct printer *printer, u32 output, bool several_files, bool reverse)
{
	*printer = (struct printer){
		.output = outputs[output],
		.several_files = several_files,
		.on_terminal = isatty(STDOUT_FILENO),
		.reverse = reverse,
	};
}

const char *word_for_no_path(const struct search *search)
{
	return search_was_stopped(search) ? status_name(search->result.status) : "none";
}

static void begin_answer(struct printer *printer)
{
	if (printer->printed && !printer->output->one_line)
		putchar('\n');
	printer->printed = true;
}

static int print_path(struct printer *printer, struct search *search)
{
	struct path path = {};
	int status = STATUS_OK;

	if (!printer->output->one_line)
		status = search_report(search, search_path(search, &path));
	if (!status) {
		/* On a terminal the user sees the output arrive, and needs no progress line. */
		if (printer->on_terminal)
			progress_end();
		else
			progress_begin("printing", 0);
		begin_answer(printer);
		status = printer->output->print(printer, search, &path);
	}
	free(path.moves);
	return status;
}

int print_result(struct printer *printer, struct search *search)
{
	int status = STATUS_OK;

	if (!printer->output->needs_path || search->result.status == MAZE_FOUND) {
		status = print_path(printer, search);
	} else if (printer->in_step) {
		begin_answer(printer);
		puts(word_for_no_path(search));
	}
	printer->answered = !status;
	/* Whoever reads a pipe gets each result at once. main() reports a failed write. */
	return flush_output() ? STATUS_BAD : status;
}

void printer_end_question(struct printer *printer, int status)
{
	if (printer->in_step && status >= STATUS_BAD && !printer->answered) {
		begin_answer(printer);
		if (printer->output->print_error)
			printer->output->print_error(printer);
		else
			puts("error");
		flush_output();
	}
	printer->answered = false;
}
