/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The block: the lines of a text that are the maze's rows. */
#ifndef MAZECTL_BLOCK_H
#define MAZECTL_BLOCK_H

#include "guess/guess.h"
#include "guess/share.h"

/**
 * struct block - some lines that follow each other, and how they split into cells
 * @lines: the rows, with any empty lines between them
 * @whole: the text that they take, with their brackets or frame. It is empty if there are none.
 * @dialect: how they are written
 * @cols: the cells of a usual row
 * @sheet_cols: the same with the empty ones at its end, if it may be a spreadsheet's, or else 0
 * @rows: how many of the lines are not empty
 * @size: how much of a maze they are: about their characters, with little for words
 * @ruled_cols: the columns that a line of numbers above numbered rows counts, or 0
 * @ruled_width: the characters of that line, if the rows are a drawing
 * @is_numbered: a number has been cut off each row
 * @may_be_shifted: its numbers differ in length, and only blanks show where the cells begin
 * @has_margin: a blank has been cut off both ends of each row, inside a frame
 * @has_index: the first cell of each row is only its number
 * @keeps_blanks: no blank in the rows is mere indentation
 * @is_flat: the lines are one list that has been wrapped
 */
struct block {
	struct lines lines;
	struct line whole;
	const struct dialect *dialect;
	u32 cols;
	u32 sheet_cols;
	u32 rows;
	size_t size;
	u32 ruled_cols;
	u32 ruled_width;
	bool is_numbered;
	bool may_be_shifted;
	bool has_margin;
	bool has_index;
	bool keeps_blanks;
	bool is_flat;
};

#define MOST_ARRAYS	8
#define OPENERS		"[{("
#define CLOSERS		"]})"

/**
 * struct arrays - the arrays in a program's text
 * @at: the largest, and then others that could be mazes
 * @count: how many
 * @nested: a bracket inside a row of the first, as of a call or a cast, or NULL
 * @has_twin: the second is as large as the first
 * @is_cut_off: the file ends inside the first
 */
struct arrays {
	struct block at[MOST_ARRAYS];
	u32 count;
	const u8 *nested;
	bool has_twin;
	bool is_cut_off;
};

/* arrays.c. arrays_free() follows even a failure. */
int find_arrays(struct source *source, struct arrays *arrays);
void arrays_free(struct arrays *arrays);
bool array_counts_from_one(const struct source *source, const struct block *array);

/* run.c: the largest run of @lines that split into the same number of cells, if there is one. */
struct block largest_run(const struct source *source, struct lines lines);
u32 sheet_cells(const struct dialect *dialect, struct line line);
bool is_as_wide(const struct block *block, struct line line);
bool is_ruled(struct line line);
bool is_empty_line(const struct dialect *dialect, struct line line);
bool is_mostly_cells(const struct source *source, const struct dialect *dialect, struct line line);

/* block.c: makes a run the whole block, by adding the rows next to it and leaving out titles. */
void complete_block(const struct source *source, struct block *block);

/* numbered.c: false unless the run lies among rows that begin with their numbers. */
bool strip_row_numbers(const struct source *source, struct block *block);
int check_row_numbers(struct source *source, const struct block *block,
		      const struct row_layout *layout);

/* boxes.c: gives %NOT_MINE unless @run lies in a ruled table. */
int lay_out_table(struct source *source, const struct block *run, struct row_layout *layout);

/* layout.c */
bool is_blank_row(const struct dialect *dialect, struct line line, u32 cols);
bool is_spaced(const struct row_layout *layout, u32 first);
void lay_out_block(struct source *source, const struct block *block, struct row_layout *layout);

/* labels.c */
bool is_header(const struct dialect *dialect, struct line line, u32 *labels);
bool rows_are_numbered(const struct block *block);
long first_number(const struct block *block);

/* size_line.c. @is_stated says whether a size above the rows is that of the grid. */
bool is_number_line(struct line line);
int check_size_line(struct source *source, const struct row_layout *layout,
		    struct symbol_grid *grid, bool *is_stated);

/* scraps.c */
int check_scraps(const struct symbol_counts *counts, const struct row_layout *layout);

/* gaps.c */
int check_side_by_side(struct source *source, const struct row_layout *layout);
int check_stacked_sides(struct source *source, const struct symbol_grid *grid);
int check_gaps(const struct symbol_counts *counts, const struct row_layout *layout,
	       bool has_size);

static inline bool holds_any(struct line text, const char *symbols)
{
	for (const u8 *at = text.begin; at < text.end; at++)
		if (is_one_of(*at, symbols))
			return true;
	return false;
}

static inline bool is_number_pair(struct line line)
{
	return is_number_line(line) && parse_numbers(line.begin, line.end, NULL, 0) == 2;
}

#endif
