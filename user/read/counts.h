/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* How often each symbol stands in a grid, and where it first does. */
#ifndef MAZECTL_COUNTS_H
#define MAZECTL_COUNTS_H

#include "grid.h"

/**
 * struct symbol_counts - a grid's symbols
 * @source: the file
 * @grid: its cells
 * @count: for each symbol, the cells that hold it
 * @first: the first of those
 * @symbols: those that occur, the commonest first
 * @kinds: how many they are
 */
struct symbol_counts {
	struct source *source;
	const struct symbol_grid *grid;
	u32 count[SYMBOLS];
	struct maze_point first[SYMBOLS];
	u8 symbols[SYMBOLS];
	u32 kinds;
};

void count_symbols(struct symbol_counts *counts, struct source *source,
		   const struct symbol_grid *grid);
const u8 *place_of(const struct symbol_counts *counts, u8 symbol);

/* The kernel's macros of this kind also take the variable that they set. */
#define for_each_symbol(symbol, counts) \
	for (u32 rank = 0; rank < (counts)->kinds && ((symbol) = (counts)->symbols[rank], true); \
	     rank++)

#endif
