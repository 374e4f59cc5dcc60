// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Counts a grid's symbols. */
#include "counts.h"

#define VECTOR	128

/* Counts %VECTOR cells at once if they hold only the two commonest symbols, as most do. */
static bool count_many(struct symbol_counts *counts, const u8 *cells)
{
	const u8 one = counts->symbols[0], other = counts->symbols[1];
	u8 ones = 0, others = 0;

	/* The compiler turns a loop of a fixed length into vector instructions. */
	for (size_t i = 0; i < VECTOR; i++) {
		ones += cells[i] == one;
		others += cells[i] == other;
	}
	if (counts->kinds < 2 || ones + others != VECTOR)
		return false;
	counts->count[one] += ones;
	counts->count[other] += others;
	return true;
}

static int commonest_first(const void *left, const void *right, void *counts)
{
	const u32 *count = counts;
	const u8 a = *(const u8 *)left, b = *(const u8 *)right;

	if (count[a] != count[b])
		return count[a] > count[b] ? -1 : 1;
	return a - b;
}

void count_symbols(struct symbol_counts *counts, struct source *source,
		   const struct symbol_grid *grid)
{
	*counts = (struct symbol_counts){ .source = source, .grid = grid };
	for (u32 row = 0; row < grid->rows; row++) {
		const u8 *cells = grid_row(grid, row);

		for (u32 col = 0; col < grid->cols; col++) {
			if (col % VECTOR == 0 && grid->cols - col >= VECTOR &&
			    count_many(counts, cells + col)) {
				col += VECTOR - 1;
			} else if (!counts->count[cells[col]]++) {
				counts->first[cells[col]] = (struct maze_point){ row, col };
				counts->symbols[counts->kinds++] = cells[col];
			}
		}
		qsort_r(counts->symbols, counts->kinds, 1, commonest_first, counts->count);
	}
}

/* Where @symbol first stands in the text, or at least where that row begins. */
const u8 *place_of(const struct symbol_counts *counts, u8 symbol)
{
	const u8 *row = counts->grid->row_text[counts->first[symbol].row], *at;

	if (counts->source->symbols.first[symbol] || !row)
		return counts->source->symbols.first[symbol] ?: counts->grid->span.begin;
	at = row + strcspn((const char *)row, (char[]){ (char)symbol, '\n', '\0' });
	return *at == symbol && symbol != ' ' ? at : row;
}
