/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* From lines of text that are known to be a maze's rows, to a grid of symbols. */
#ifndef MAZECTL_ROWS_H
#define MAZECTL_ROWS_H

#include "dialects.h"
#include "read/legend.h"

/**
 * struct row_layout - all that must be known in order to read a table, a drawing or an array
 * @rows: the text of each row. Whoever has the layout frees this list.
 * @whole: the stretch of text that they take, with any brackets or frame round them
 * @dialect: how a row splits into cells
 * @skip: the cells before each row that are no part of the maze, such as its number
 * @cols: the cells after those
 * @is_spaced: in a drawing, every second character only spaces the cells out
 * @pads_rows: a short row has lost blanks at its end, which are cells
 * @allows_empty_cells: an empty cell of a table is a blank, and not a missing number
 * @is_plain: every line of the file is a row or a comment
 * @is_array: the rows are those of an array in a program
 * @is_numbered: a label such as "Row 1:" has been cut off each row
 * @is_flat: the lines are one list that has merely been wrapped, so --cols may fold it anew
 */
struct row_layout {
	struct lines rows;
	struct line whole;
	const struct dialect *dialect;
	u32 skip;
	u32 cols;
	bool is_spaced;
	bool pads_rows;
	bool allows_empty_cells;
	bool is_plain;
	bool is_array;
	bool is_numbered;
	bool is_flat;
};

/* plain.c: true, with the @layout, if every line of the file is plainly a row. */
bool find_plain_rows(struct source *source, const struct legend *legend, struct row_layout *layout);

/* cells.c */
u64 count_all_cells(const struct row_layout *layout);
int refuse_row(struct source *source, const u8 *where, u32 cells, u32 expected);
int fill_grid(struct source *source, const struct row_layout *layout, struct symbol_grid *grid);

#endif
