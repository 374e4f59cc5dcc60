// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Finds the rows of a table, a drawing or an array, in a text that has other things too. */
#include "block.h"

/*
 * An array's lines are a run too, with their brackets and remarks, and so up to this much larger.
 */
#define MOST_RUN_OF_ARRAY	SHARE(3, 1)
/* So few lines of words are no maze. */
#define FEW_LINES		3

static bool opens_array(struct line line)
{
	for (const u8 *at = line.begin; at < line.end; at++)
		if (is_one_of(*at, "[{") && is_one_of(at[1], "[{0123456789\"'"))
			return true;
	return false;
}

/* Whether the maze is the largest @array, and not the largest @run of lines. */
static bool is_array(const struct block *array, const struct block *run)
{
	if (!array->rows || (array->rows == 1 && run->rows > 1 && run->dialect->separator))
		return false;
	if (array->rows > 1 && run->rows < 2)
		return true;
	if (run->rows && opens_array(*run->lines.at))
		return true;
	return (array->rows > 1 || run->rows < 2) &&
	       is_at_most(run->size, MOST_RUN_OF_ARRAY, array->size);
}

static int refuse_twins(struct source *source, const struct arrays *arrays)
{
	const struct block *one = &arrays->at[0], *other = &arrays->at[1];

	choose_lines(suggest(source), source, one->whole);
	choose_lines(suggest(source), source, other->whole);
	return refuse(source, other->lines.at->begin,
		      "this array and another are alike in size; %s",
		      "give --lines, or give the maze a file of its own");
}

static int take_array(struct source *source, struct arrays *arrays, struct row_layout *layout,
		      struct symbol_grid *grid)
{
	struct block *array = arrays->at;
	const struct block run = largest_run(source, array->lines);

	if (arrays->is_cut_off)
		return refuse(source, source->text + source->size, "the array is cut off");
	if (arrays->nested)
		return refuse(source, arrays->nested, "this cell is code; write its value instead");
	if (arrays->has_twin)
		return refuse_twins(source, arrays);
	if (array->rows == 1 && !source->options->cols)
		assume(source, "the array is a single row");
	array->dialect = array->is_flat ? comma_dialect : run.dialect;
	array->cols = array->is_flat ? count_cells(comma_dialect, *array->lines.at) : run.cols;
	/* The blanks at the ends of a string were typed on purpose. */
	array->keeps_blanks = true;
	lay_out_block(source, array, layout);
	layout->is_array = true;
	grid->rows_from_one = array_counts_from_one(source, array);
	return STATUS_OK;
}

static bool is_no_row(const struct block *block, struct line line)
{
	return is_empty_line(block->dialect, line) &&
	       !is_blank_row(block->dialect, line, block->cols);
}

/* With --lines, each line is a row. If that fails, the user may have meant only the @block's. */
static void take_all_lines(struct source *source, struct block *block)
{
	struct lines all = source->lines;

	while (is_no_row(block, *all.at) && all.at < block->lines.at) {
		all.at++;
		all.count--;
	}
	while (is_no_row(block, all.at[all.count - 1]) &&
	       all.at + all.count > block->lines.at + block->lines.count)
		all.count--;
	if (all.count == block->lines.count || length_of(block->whole))
		return;
	choose_lines(suggest(source), source, span_of(block->lines));
	block->lines = all;
	block->has_index = false;
}

static int take_run(struct source *source, struct block *run, struct row_layout *layout)
{
	int status;

	if (source->excess_line)
		return too_big(source, source->excess_line,
			       "past the limit of %u lines, or %u rows", MAX_LINES, MAZE_MAX_SIDE);
	if (!run->rows)
		return refuse(source, NULL, "no maze here: %s",
			      source->options->lines.first ? "these lines are empty" :
							     "the file is empty");
	if (!strip_row_numbers(source, run) && run->size == run->rows && run->rows < FEW_LINES &&
	    is_wordy(*run->lines.at))
		return refuse(source, NULL, "no maze here: there are only words");
	status = lay_out_table(source, run, layout);
	if (status != NOT_MINE)
		return status;
	complete_block(source, run);
	if (source->options->lines.first)
		take_all_lines(source, run);
	lay_out_block(source, run, layout);
	return check_row_numbers(source, run, layout);
}

int guess_rows(struct source *source, struct row_layout *layout, struct symbol_grid *grid)
{
	struct lines lines = source->lines;
	struct arrays arrays;
	struct block run;
	bool fills_file;
	int status;

	status = find_arrays(source, &arrays);
	if (status)
		goto free_arrays;
	/* An array that fills the file has no rival among the lines. */
	fills_file = is_at_least(arrays.at->size, HALF, source->size);
	if (fills_file)
		lines.count = 0;
	run = largest_run(source, lines);
	if ((fills_file || !source->excess_line) && is_array(arrays.at, &run))
		status = take_array(source, &arrays, layout, grid);
	else
		status = take_run(source, &run, layout);
free_arrays:
	arrays_free(&arrays);
	return status;
}
