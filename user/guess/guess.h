/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The guesses: which lines are the maze, which symbol is the wall, and where a picture's maze and
 * spots are. Only read/pipeline.c includes this file.
 *
 * A guess is made only about what the flags and the file leave open. It gives its choices back, and
 * the exact reader builds the puzzle from those. It also says in the diagnosis what it has assumed,
 * and which flags would state that. Where the evidence does not decide, it refuses the file and
 * suggests flags. A new kind of misread earns such a refusal, and not a new guess.
 *
 * The functions that return an int give an &enum status.
 */
#ifndef MAZECTL_GUESS_H
#define MAZECTL_GUESS_H

#include "choices.h"
#include "read/formats/formats.h"
#include "read/pictures/decode.h"
#include "read/text/rows.h"

/* What people underline a title with. */
#define RULE_SYMBOLS	"-=_*~"

/* Where a program assigns strings of several lines, this keeps only the lines of the longest. */
void guess_long_string(struct source *source);
/* Fills in the bit of each side. False if the digits are no sides at all. */
bool guess_hex_order(struct hex_rows *hex);
/* Finds a table, a drawing or an array among other text. */
int guess_rows(struct source *source, struct row_layout *layout, struct symbol_grid *grid);

/* These hold for a file that was read exactly too. They can only refuse it, or suggest flags. */
int check_cells_are_square(struct source *source, const struct row_layout *layout);
void suggest_folds(struct source *source, const struct row_layout *layout,
		   const struct symbol_grid *grid);
int check_list_size(struct source *source, const struct row_layout *layout,
		    const struct symbol_grid *grid);
int check_stripes(const struct symbol_counts *counts, const struct legend *legend,
		  const struct row_layout *layout);
int check_code(const struct symbol_counts *counts, const struct row_layout *layout);
int check_key_to_walls(const struct symbol_counts *counts, const struct legend *legend);
int check_key_to_ends(const struct symbol_counts *counts, const struct legend *legend);
int check_nothing_is_lost(const struct symbol_counts *counts, const struct row_layout *layout,
			  struct symbol_grid *grid);
int check_loose_keys(const struct symbol_counts *counts, const struct puzzle *puzzle);
void suggest_swapped_ends(const struct symbol_counts *counts, const struct puzzle *puzzle);

/* Gives a role to each symbol that has none, and weighs a wall that only custom has named. */
int guess_legend(const struct symbol_counts *counts, struct legend *legend);
/* Decides which marker is the start, and which the goal. */
int guess_markers(const struct symbol_counts *counts, struct legend *legend,
		  const struct puzzle *puzzle);
/* Chooses the endpoints that @puzzle still lacks. */
int guess_grid_ends(const struct symbol_counts *counts, const struct legend *legend,
		    const struct puzzle *puzzle, struct end_choices *chosen);

/* @image is the @crop of @puzzle's picture, and gives its pixels up. */
int guess_picture(struct source *source, struct image *image, const struct puzzle *puzzle,
		  struct box crop, struct picture_choices *chosen);

#endif
