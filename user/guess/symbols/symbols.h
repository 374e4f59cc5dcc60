/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the guesses about a grid's symbols share. */
#ifndef MAZECTL_GUESS_SYMBOLS_H
#define MAZECTL_GUESS_SYMBOLS_H

#include "guess/guess.h"
#include "guess/share.h"
#include "read/endpoints.h"

/* custom.c */
enum role customary_role(const struct source *source, u8 symbol);
bool is_terrain_by_custom(const struct source *source, u8 symbol);
bool is_number(const struct source *source, u8 symbol);

/* evidence.c: which of two symbols is the wall. Gives 0, and says @why, if there is no telling. */
u8 choose_wall(const struct symbol_counts *counts, const struct legend *legend, u8 one, u8 other,
	       const char **why);
bool wall_is_certain(const struct symbol_counts *counts, u8 wall, u8 floor);

/* sides.c */
void guess_side_values(const struct symbol_counts *counts, struct legend *legend);

/* offers.c */
int refuse_undecided_wall(const struct symbol_counts *counts, u8 one, u8 other, const char *why);
int refuse_unknown_symbols(const struct symbol_counts *counts, const struct legend *legend);
u8 find_rare_floor(const struct symbol_counts *counts, const struct legend *legend);
void suggest_symbols_as_ends(const struct symbol_counts *counts, const struct legend *legend);

/* markers.c */
bool comes_first_as_marker(const struct symbol_counts *counts, u8 one, u8 other);

/* Records the @rival of a @wall that is only guessed. */
static inline void doubt_wall(struct source *source, u8 wall, u8 rival)
{
	struct doubt *doubt = &source->diagnosis->doubts[DOUBT_WALL];

	doubt->is_raised = true;
	choose(&doubt->ours, READ_WALL, "%s", name_of(source, wall));
	choose(&doubt->rival, READ_WALL, "%s", name_of(source, rival));
}

#endif
