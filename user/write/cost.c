// SPDX-License-Identifier: GPL-2.0 OR MIT
/* --format cost: a line with the path's cost. */
#include <stdio.h>

#include "output.h"

static int print(const struct printer *printer, struct search *search, const struct path *path)
{
	int status = print_letters(search, "", NULL);

	if (status)
		return status;
	if (search->result.status == MAZE_FOUND)
		printf("%.*f\n", cost_decimals(&search->puzzle), search->cost);
	else
		puts(word_for_no_path(search));
	return STATUS_OK;
}

const struct output cost_output = { .name = "cost", .print = print, .one_line = true };
