// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The numbers that spreadsheets, pandas and R put above the columns and beside the rows. */
#include <ctype.h>

#include "block.h"

#define NO_NUMBER	(-2)
#define LONGEST_LABEL	16

/* The number in a label such as 7, V7 or [7,]. The letters A, B ... AA count from 1. */
static long number_of(struct line label)
{
	long letters = 0;

	if (!length_of(label) || length_of(label) > LONGEST_LABEL)
		return NO_NUMBER;
	for (const u8 *at = label.begin; at < label.end; at++) {
		if (is_digit(*at))
			return strtol((const char *)at, NULL, 10);
		letters = isalpha(*at) && letters < MAZE_MAX_SIDE ?
			  26 * letters + toupper(*at) - 'A' + 1 : MAZE_MAX_SIDE;
	}
	return letters;
}

/* True if @line's cells count up from 0, 1 or A, perhaps after a corner. Gives how many do. */
bool is_header(const struct dialect *dialect, struct line line, u32 *labels)
{
	struct splitter splitter = { dialect, line, {} };
	long next = 0;
	u32 words = 0;

	for (*labels = 0; next_cell(&splitter);) {
		long number = number_of(splitter.cell);

		if (!length_of(splitter.cell))
			continue;
		if (!*labels && number > 1 && length_of(splitter.cell) > 1 && !words++ &&
		    !is_digit(*splitter.cell.begin))
			continue;
		if (*labels ? number != next : number > 1)
			return false;
		next = number + 1;
		++*labels;
	}
	return *labels >= 2;
}

static long number_beside(const struct dialect *dialect, struct line row)
{
	struct splitter splitter = { dialect, row, {} };

	while (next_cell(&splitter) && !length_of(splitter.cell))
		;
	return number_of(splitter.cell);
}

long first_number(const struct block *block)
{
	return number_beside(block->dialect, *block->lines.at);
}

/* True if the first cells of the rows count up. */
bool rows_are_numbered(const struct block *block)
{
	long next = first_number(block);

	for (u32 i = 0; i < block->lines.count; i++)
		if (!is_empty_line(block->dialect, block->lines.at[i]) &&
		    number_beside(block->dialect, block->lines.at[i]) != next++)
			return false;
	return true;
}
