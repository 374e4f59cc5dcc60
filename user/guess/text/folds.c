// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * One row or column may be a flat list of a larger maze's cells. These are the widths it may have.
 */
#include "block.h"

/* The smallest maze that a list is suspected to be has two rows of three. */
#define LEAST_SIDE	2
#define LEAST_CELLS	6
/* A program declares its sizes within so many characters of the list. */
#define REACH		4096
#define MOST_WIDTHS	3

struct widths {
	u64 at[MOST_WIDTHS];
	u32 count;
};

static void add_width(struct widths *widths, u64 cells, u64 width)
{
	if (width < LEAST_SIDE || width * LEAST_SIDE > cells || cells % width ||
	    widths->count == MOST_WIDTHS)
		return;
	for (u32 i = 0; i < widths->count; i++)
		if (widths->at[i] == width)
			return;
	widths->at[widths->count++] = width;
}

static bool mentions(struct line text, u64 number)
{
	for (const u8 *at = text.begin; at < text.end;) {
		const bool in_word = at > text.begin && (at[-1] == '.' || at[-1] >= 'A');

		if (!is_digit(*at))
			at++;
		else if (strtoull((const char *)at, (char **)&at, 10) == number && !in_word)
			return true;
	}
	return false;
}

/* In JSON the span is the whole object, whose sizes stand at one of its ends. */
static bool is_mentioned(const struct source *source, struct line span, u64 number)
{
	const u8 *first = source->text, *last = first + source->size;
	const u8 *begin = source->decoded ? span.begin : first + min_t(size_t, last - first, REACH);
	const u8 *end = source->decoded ? span.end : last - min_t(size_t, last - first, REACH);

	return mentions((struct line){ begin - min_t(size_t, begin - first, REACH), begin, 0 },
			number) ||
	       mentions((struct line){ end, end + min_t(size_t, last - end, REACH), 0 }, number);
}

/* The widths whose two sides the file mentions, or else those that come nearest to a square. */
static struct widths likely_widths(const struct source *source, struct line span, u64 cells)
{
	struct widths widths = {};
	u64 root = 1;

	while ((root + 1) * (root + 1) <= cells)
		root++;
	for (u32 pass = 0; pass < 2 && !widths.count; pass++) {
		for (u64 side = root; side >= LEAST_SIDE; side--) {
			if (cells % side || (!pass && !(is_mentioned(source, span, side) &&
							is_mentioned(source, span, cells / side))))
				continue;
			add_width(&widths, cells, cells / side);
			add_width(&widths, cells, side);
		}
	}
	return widths;
}

void suggest_folds(struct source *source, const struct row_layout *layout,
		   const struct symbol_grid *grid)
{
	struct doubt *doubt = &source->diagnosis->doubts[DOUBT_ONE_ROW];
	const bool is_line = grid->rows == 1 || grid->cols == 1;
	const bool is_ragged_list = layout->is_flat && !grid->rows;
	struct widths widths;
	u64 cells;

	if (source->options->cols || grid->has_no_markers || !(is_line || is_ragged_list))
		return;
	cells = is_line ? (u64)grid->rows * grid->cols : count_all_cells(layout);
	if (cells < LEAST_CELLS)
		return;
	widths = likely_widths(source, grid->span, cells);
	for (u32 i = 0; i < widths.count; i++)
		choose(suggest(source), READ_COLS, "%llu", widths.at[i]);
	doubt->is_raised = widths.count;
	choose(&doubt->ours, READ_COLS, "%u", grid->cols);
}
