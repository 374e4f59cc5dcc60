/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the text round a maze says about it. */
#ifndef MAZECTL_GUESS_REMARKS_H
#define MAZECTL_GUESS_REMARKS_H

#include <ctype.h>

#include "choices.h"
#include "read/counts.h"

#define CLAUSE_ENDS	",;\n[{}"

/* The nearest few thousand characters on either side of the maze. */
struct line text_before(const struct symbol_counts *counts);
struct line text_after(const struct symbol_counts *counts);
/* True if one of @words, or its plural, is at @at. That list ends in NULL. */
bool has_word_at(struct line text, const u8 *at, const char *const *words);

static inline bool begins_word(struct line text, const u8 *at)
{
	return at == text.begin || !isalnum(at[-1]);
}

/* Where the text names open cells that are no endpoints, or NULL. @pairs gets the first two. */
const u8 *find_unexplained_point(const struct symbol_counts *counts, const struct puzzle *puzzle,
				 const struct end_choices *chosen, struct maze_point *pairs);
/* Where a statement such as "start_row = 2" differs from the @chosen endpoint, or NULL. */
const u8 *find_other_coordinate(const struct symbol_counts *counts, const struct puzzle *puzzle,
				const struct end_choices *chosen);
/* Where words such as "Start: top right" differ from the @chosen endpoint, or NULL. */
const u8 *find_other_place(const struct symbol_counts *counts, const struct puzzle *puzzle,
			   const struct end_choices *chosen);
/* True if a word for the goal stands above the maze, and one for the start below it. */
bool labels_run_upward(const struct symbol_counts *counts);
bool mentions_number(const struct source *source, struct line span, u64 number);

#endif
