// SPDX-License-Identifier: GPL-2.0 OR MIT
/* --format moves: a line of letters. */
#include <stdio.h>

#include "output.h"

/* This is even, so that a piece never ends between the two halves of a wall drawing's move. */
#define PIECE	(1 << 18)

int print_letters(struct search *search, const char *before, FILE *out)
{
	static u8 letters[PIECE];
	int err = search_open_path(search);

	do {
		u32 count = min_t(u32, search->unread, PIECE);

		if (!err)
			err = search_letters(search, letters, count);
		if (err)
			return search_report(search, err);
		if (out) {
			fputs(before, out);
			count = puzzle_keep_own_moves(&search->puzzle, letters, count);
			fwrite(letters, 1, count, out);
		}
		before = "";
	} while (search->unread);
	return STATUS_OK;
}

static int print(const struct printer *printer, struct search *search, const struct path *path)
{
	int status = print_letters(search, "", stdout);

	if (!status)
		putchar('\n');
	return status;
}

const struct output moves_output = {
	.name = "moves", .print = print, .needs_path = true, .one_line = true,
};
