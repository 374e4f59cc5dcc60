/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The endpoints that the flags, the file or its markers state. All give an &enum status. */
#ifndef MAZECTL_ENDPOINTS_H
#define MAZECTL_ENDPOINTS_H

#include "legend.h"

/* Adds an engine's cell to @ends, which is a puzzle's list or a guess's. */
int ends_add(struct source *source, struct maze_point **ends, u32 *count, enum end end,
	     struct maze_point point);
int puzzle_add_end(struct source *source, struct puzzle *puzzle, enum end end,
		   struct maze_point point);
/* Adds the cells that --start and --goal give as ROW,COL. */
int add_typed_ends(struct source *source, struct puzzle *puzzle);
/* Adds the cells of the symbols that they give, or else the cells that the file states. */
int add_named_ends(const struct symbol_counts *counts, struct puzzle *puzzle);
/* Adds the cells of the start's and the goal's marker, for an end that nothing else gives. */
int add_marked_ends(const struct symbol_counts *counts, const struct legend *legend,
		    struct puzzle *puzzle);
/* Puts the endpoints into reading order, and checks them against the walls. */
int check_ends(struct source *source, struct puzzle *puzzle);

/* True if a flag or the file gives @end, so that no marker does. */
bool end_is_given(const struct symbol_counts *counts, enum end end);
/* Gives the cell that the first flag for @end, or else the file, states as a row and a column. */
bool given_cell(const struct symbol_counts *counts, enum end end, struct maze_point *cell);

static inline u32 count_of_ends(const struct puzzle *puzzle, enum end end)
{
	return end == START ? puzzle->start_count : puzzle->goal_count;
}

static inline struct maze_point *list_of_ends(const struct puzzle *puzzle, enum end end)
{
	return end == START ? puzzle->starts : puzzle->goals;
}

/* True if the command needs @end, and @puzzle does not have it yet. */
static inline bool lacks_end(const struct source *source, const struct puzzle *puzzle, enum end end)
{
	return is_needed(source->options, end) && !count_of_ends(puzzle, end);
}

#endif
