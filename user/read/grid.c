// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stdlib.h>

#include "base/memory.h"
#include "grid.h"

const char *const end_names[ENDS][7] = {
	{ "start", "entrance", "entry", "source", "begin" },
	{ "goal", "end", "exit", "finish", "target", "destination" },
};

/* Checks the size, which stands at @where, and gives the grid cells that are all missing. */
int grid_allocate(struct source *source, struct symbol_grid *grid, const u8 *where, u64 rows,
		  u64 cols)
{
	int status = check_size(source, where, rows, cols);

	if (status)
		return status;
	grid->rows = rows;
	grid->cols = cols;
	grid->row_text = must(calloc(rows, sizeof(*grid->row_text)));
	if (grid->borrowed)
		return STATUS_OK;
	grid->stride = cols;
	grid->cells = with_huge_pages(calloc(rows, cols), rows * cols);
	if (source->options->costs)
		grid->costs = with_huge_pages(calloc(rows, cols), rows * cols);
	if (!grid->cells || (source->options->costs && !grid->costs))
		return too_big(source, where, "out of memory for %llu x %llu cells", rows, cols);
	return STATUS_OK;
}

/* The same for a flat list of @cells, which --cols folds into rows. Without it they are one row. */
int grid_allocate_folded(struct source *source, struct symbol_grid *grid, u64 cells)
{
	const u64 cols = source->options->cols ?: max_t(u64, cells, 1);

	if (cells % cols)
		return refuse(source, grid->span.begin,
			      "the %llu cells of this list do not fill rows of --cols %llu", cells,
			      cols);
	return grid_allocate(source, grid, grid->span.begin, cells / cols, cols);
}

void grid_free(struct symbol_grid *grid)
{
	if (!grid->borrowed)
		free(grid->cells);
	free(grid->costs);
	free(grid->row_text);
	*grid = (struct symbol_grid){};
}

/* True if @flag, a --wall or --open, is not given or can be about the sides of cells. */
bool is_side_value(const char *flag)
{
	return !flag || !strcmp(flag, "0") || !strcmp(flag, "1") || !strcasecmp(flag, "true") ||
	       !strcasecmp(flag, "false");
}

/* Refuses a flag that means nothing for this kind of file, or that the file contradicts. */
int check_flags_fit(struct source *source, const struct symbol_grid *grid)
{
	const struct read_options *options = source->options;
	const bool has_typed_start = options->end_count[START] && !options->ends[START]->is_symbol;
	const u32 cols = grid->walls_between ? grid->cols / 2 : grid->cols;
	const u8 *where = grid->span.begin;

	if (options->diagonal && grid->walls_between)
		return refuse(source, where, "%s; leave out --diagonal",
			      "this maze has its walls between its cells, so it has no diagonals");
	if (options->threshold || options->crop.is_given)
		return refuse(source, NULL, "this is no picture; leave out --%s",
			      options->threshold ? "threshold" : "crop");
	if ((options->costs && (grid->walls || grid->walls_between)) ||
	    (options->terrain_count && grid->walls_between))
		return refuse(source, where,
			      "this kind of file has only walls and open cells; leave out --%s",
			      options->costs ? "costs" : "cost");
	if (grid->walls_between && !(is_side_value(options->wall) && is_side_value(options->open)))
		return refuse(source, where, "%s, so --wall and --open take 0, 1, true or false",
			      "this file has a value for each side of a cell");
	if (options->cols && options->cols != cols)
		return refuse(source, where, "this maze has %u column%s, but --cols says %u", cols,
			      plural(cols), options->cols);
	if (grid->rows_from_one && has_typed_start && !options->base) {
		choose(suggest(source), READ_ONE_BASED, "yes");
		return refuse(source, where, "%s; give --one-based",
			      "the rows are numbered from 1, so there is no row 0");
	}
	return STATUS_OK;
}
