/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The legend says what each symbol of a grid stands for. */
#ifndef MAZECTL_LEGEND_H
#define MAZECTL_LEGEND_H

#include "counts.h"

/* A marker is a symbol that marks an endpoint, and is open. ROLE_MARKER may mark either one. */
enum role { ROLE_UNKNOWN, ROLE_WALL, ROLE_OPEN, ROLE_MARKER, ROLE_START, ROLE_GOAL };

/* What the flags call a symbol. */
enum named { NAMED_WALL = 1, NAMED_OPEN = 2, NAMED_START = 4, NAMED_GOAL = 8 };

/**
 * struct legend - the meaning of each symbol
 * @named: its &enum named bits
 * @cost: what --cost gives it, or 0
 * @role: its &enum role, as far as that is settled
 */
struct legend {
	u8 named[SYMBOLS];
	u8 cost[SYMBOLS];
	u8 role[SYMBOLS];
};

/* names.c. The first comes before the file is read, so that a word which a flag names is a cell. */
int name_symbols(struct source *source, struct legend *legend);
void rename_symbols(const struct symbol_counts *counts, struct legend *legend);
u8 symbol_of_flag(struct source *source, const char *value);
void choose_symbols(struct choice *choice, enum read_flag flag, const struct symbol_counts *counts,
		    const bool *chosen);

/* legend.c */
enum role firm_role(u8 symbol);
enum role role_without_guess(const struct symbol_counts *counts, u8 symbol);
bool walls_are_stated(const struct symbol_counts *counts);
int state_legend(const struct symbol_counts *counts, struct legend *legend);
bool legend_is_complete(const struct symbol_counts *counts, const struct legend *legend);
void note_legend(const struct symbol_counts *counts, const struct legend *legend);
void note_unused_flags(const struct symbol_counts *counts, const struct legend *legend);

/* walls.c. This takes over the grid's costs. */
void make_walls(struct symbol_grid *grid, const struct symbol_counts *counts,
		const struct legend *legend, struct puzzle *puzzle);

static inline bool is_marker(const struct legend *legend, u8 symbol)
{
	return legend->role[symbol] >= ROLE_MARKER;
}

static inline enum role role_of_end(enum end end)
{
	return end == START ? ROLE_START : ROLE_GOAL;
}

#endif
