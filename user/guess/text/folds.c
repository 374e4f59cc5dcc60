// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * One row or column may be a flat list of a larger maze's cells. These are the widths it may have.
 */
#include "block.h"
#include "guess/remarks.h"

/* The smallest maze that a list is suspected to be has two rows of three. */
#define LEAST_SIDE	2
#define LEAST_CELLS	6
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

/* The widths that come nearest to a square. With @only_mentioned, the file must name both sides. */
static struct widths widths_of(const struct source *source, struct line span, u64 cells,
			       bool only_mentioned)
{
	struct widths widths = {};
	u64 root = 1;

	while ((root + 1) * (root + 1) <= cells)
		root++;
	for (u64 side = root; side >= LEAST_SIDE; side--) {
		if (cells % side ||
		    (only_mentioned && !(mentions_number(source, span, side) &&
					 mentions_number(source, span, cells / side))))
			continue;
		add_width(&widths, cells, cells / side);
		add_width(&widths, cells, side);
	}
	return widths;
}

static void suggest_widths(struct source *source, struct widths widths)
{
	for (u32 i = 0; i < widths.count; i++)
		choose(suggest(source), READ_COLS, "%llu", widths.at[i]);
}

/* A list's lines are taken for its rows, but not if the file names other sides that fit it. */
int check_list_size(struct source *source, const struct row_layout *layout,
		    const struct symbol_grid *grid)
{
	const u64 cells = (u64)grid->rows * grid->cols;
	struct widths widths;

	if (source->options->cols || grid->has_no_markers || cells < LEAST_CELLS ||
	    !(layout->is_flat || grid->rows == 1) ||
	    mentions_number(source, grid->span, grid->cols))
		return STATUS_OK;
	widths = widths_of(source, grid->span, cells, true);
	if (!widths.count)
		return STATUS_OK;
	suggest_widths(source, widths);
	choose(suggest(source), READ_COLS, "%u", grid->cols);
	return refuse(source, grid->span.begin, "this is a flat list, and the file names sides %s",
		      "that would fold it; give --cols");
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
	widths = widths_of(source, grid->span, cells, true);
	if (!widths.count)
		widths = widths_of(source, grid->span, cells, false);
	suggest_widths(source, widths);
	doubt->is_raised = widths.count;
	choose(&doubt->ours, READ_COLS, "%u", grid->cols);
}
