// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Puts the cells of a table, a drawing or an array into a grid, exactly as their layout says. */
#include "rows.h"

/* The cells that @row has in the maze, not counting blank ones at its end. */
static u32 cells_of_row(const struct row_layout *layout, struct line row)
{
	const u32 all = count_cells(layout->dialect, row);
	const u32 cells = all - min_t(u32, all, layout->skip);

	return layout->is_spaced ? DIV_ROUND_UP(cells, 2) : cells;
}

u64 count_all_cells(const struct row_layout *layout)
{
	u64 total = 0;

	for (u32 i = 0; i < layout->rows.count; i++)
		total += cells_of_row(layout, layout->rows.at[i]);
	return total;
}

int refuse_row(struct source *source, const u8 *where, u32 cells, u32 expected)
{
	return refuse(source, where, "this row is too %s: it has %u cell%s, and %s %u",
		      cells < expected ? "short" : "long", cells, plural(cells),
		      source->options->cols == expected ? "--cols says" : "the others have",
		      expected);
}

static int check_widths(struct source *source, const struct row_layout *layout)
{
	for (u32 i = 0; i < layout->rows.count; i++) {
		const struct line row = layout->rows.at[i];
		const u32 cells = cells_of_row(layout, row);

		if (cells > layout->cols || (cells < layout->cols && !layout->pads_rows))
			return refuse_row(source, row.end, cells, layout->cols);
	}
	return STATUS_OK;
}

/* Copies every @step-th character of @row from number @first on. Returns how many those are. */
static u32 copy_characters(u8 *cells, struct line row, size_t first, size_t step)
{
	u32 count = 0;

	if (step == 1 && first < length_of(row)) {
		memcpy(cells, row.begin + first, length_of(row) - first);
		return length_of(row) - first;
	}
	for (size_t at = first; at < length_of(row); at += step)
		cells[count++] = row.begin[at];
	return count;
}

/* Fills @width of the grid's @cells from @row. */
static int fill_row(struct source *source, const struct row_layout *layout, struct line row,
		    struct symbol_grid *grid, u8 *cells, u32 width)
{
	struct splitter splitter = { layout->dialect, row, {} };
	u32 col = 0;

	if (!layout->dialect->separator) {
		col = copy_characters(cells, row, layout->skip, layout->is_spaced ? 2 : 1);
	} else if (is_regular(layout->dialect, row)) {
		col = copy_characters(cells, row, 2 * (size_t)layout->skip, 2);
	} else {
		for (u32 skipped = 0; skipped < layout->skip; skipped++)
			next_cell(&splitter);
		for (; col < width && next_cell(&splitter); col++) {
			const struct line cell = splitter.cell;

			if (length_of(cell))
				grid_put(source, grid, &cells[col], cell.begin, length_of(cell));
			else if (layout->allows_empty_cells)
				cells[col] = ' ';
			else
				return refuse(source, cell.begin, "a number is missing here");
		}
	}
	memset(cells + col, ' ', width - col);
	return STATUS_OK;
}

/* A drawing whose rows are whole, and lie at even distances in the text, need not be copied. */
static void borrow(struct source *source, const struct row_layout *layout, struct symbol_grid *grid)
{
	const struct lines rows = layout->rows;
	const size_t stride = rows.count > 1 ? rows.at[1].begin - rows.at[0].begin : 0;

	if (layout->dialect->separator || layout->is_spaced || source->options->costs)
		return;
	for (u32 i = 0; i < rows.count; i++)
		if (length_of(rows.at[i]) != layout->skip + layout->cols ||
		    rows.at[i].begin != rows.at->begin + i * stride)
			return;
	grid->cells = source->text + (rows.at->begin - source->text) + layout->skip;
	grid->stride = stride;
	grid->borrowed = true;
}

static int fill_rows(struct source *source, const struct row_layout *layout,
		     struct symbol_grid *grid)
{
	int status = check_widths(source, layout);

	if (status)
		return status;
	borrow(source, layout, grid);
	status = grid_allocate(source, grid, grid->span.begin, layout->rows.count, layout->cols);
	for (u32 row = 0; row < layout->rows.count && !status; row++) {
		grid->row_text[row] = layout->rows.at[row].begin;
		if (!grid->borrowed)
			status = fill_row(source, layout, layout->rows.at[row], grid,
					  grid_row(grid, row), grid->cols);
	}
	return status;
}

/* Takes the cells one after another, wherever their lines end. */
static int fill_folded(struct source *source, const struct row_layout *layout,
		       struct symbol_grid *grid)
{
	int status = grid_allocate_folded(source, grid, count_all_cells(layout));
	size_t done = 0;

	for (u32 i = 0; i < layout->rows.count && !status; i++) {
		const u32 cells = cells_of_row(layout, layout->rows.at[i]);

		status = fill_row(source, layout, layout->rows.at[i], grid, grid->cells + done,
				  cells);
		done += cells;
	}
	return status;
}

int fill_grid(struct source *source, const struct row_layout *layout, struct symbol_grid *grid)
{
	const u32 stated = source->options->cols;
	const bool is_list = layout->is_flat || layout->rows.count == 1 || layout->cols == 1;

	grid->span = span_of(layout->rows);
	if (stated && is_list && (stated != layout->cols || layout->is_flat))
		return fill_folded(source, layout, grid);
	return fill_rows(source, layout, grid);
}
