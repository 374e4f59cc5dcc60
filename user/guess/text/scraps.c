// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Nothing is invented. What has been taken for the maze, or for its first row, may be mere text. */
#include "block.h"

/* A scrap is less than this share of its file. */
#define MOST_OF_SCRAP	SHARE(1, 10)
/* A maze of one row may have so many lines, with a title and a key. */
#define FEW_LINES	4

/* Any text has a line, or two short ones, that could be read as a maze. */
static bool is_scrap(const struct symbol_counts *counts, const struct row_layout *layout)
{
	const struct symbol_grid *grid = counts->grid;
	u32 unusual = 0;
	u8 symbol;

	if (grid->rows == 1 && !layout->is_array && counts->source->lines.count > FEW_LINES &&
	    is_under(length_of(grid->span), HALF, counts->source->size))
		return true;
	if (!is_under(length_of(grid->span), MOST_OF_SCRAP, counts->source->size))
		return false;
	for_each_symbol(symbol, counts)
		unusual += is_one_of(symbol, "[](){};");
	return unusual || grid->rows == 1 || grid->cols == 1;
}

/* The two numbers of a size would pass for two markers among blanks, or for a row of two costs. */
static bool begins_with_size(const struct source *source, const struct row_layout *layout)
{
	const struct line top = without_indent(*layout->rows.at);
	const u32 below = layout->rows.count - 1;
	u64 size[2];

	if (!below || layout->is_array || !is_number_pair(top))
		return false;
	if (!layout->dialect->separator)
		return !strpbrk((const char *)top.end, "0123456789");
	parse_numbers(top.begin, top.end, size, 2);
	return source->options->costs && below > 1 &&
	       ((size[0] == below && size[1] == 2) || (size[0] == 2 && size[1] == below));
}

int check_scraps(const struct symbol_counts *counts, const struct row_layout *layout)
{
	const struct symbol_grid *grid = counts->grid;
	struct source *source = counts->source;

	if (!layout->is_plain && is_scrap(counts, layout)) {
		choose_lines(suggest(source), source, layout->whole);
		return refuse(source, grid->span.begin, "no maze here, unless it is this scrap %s",
			      "of the text; if so, give --lines");
	}
	if (begins_with_size(source, layout)) {
		choose_lines(suggest(source), source,
			     (struct line){ layout->rows.at[1].begin, layout->whole.end, 0 });
		choose_lines(suggest(source), source, layout->whole);
		return refuse(source, grid->span.begin, "this may be a size; give --lines");
	}
	return STATUS_OK;
}
