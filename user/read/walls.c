// SPDX-License-Identifier: GPL-2.0 OR MIT
/* From a grid of symbols and its legend to a puzzle's walls and costs. */
#include "base/memory.h"
#include "legend.h"

/* There is a pass for each symbol of a wall, and most mazes have only one. */
static void pack_walls(const struct symbol_grid *grid, const struct legend *legend,
		       struct puzzle *puzzle)
{
	const size_t size = puzzle->rows * row_bytes(puzzle->cols);

	puzzle->walls = memset(must(large_malloc(size)), 0, size);
	for (u32 symbol = 0; symbol < SYMBOLS; symbol++)
		for (u32 row = 0; legend->role[symbol] == ROLE_WALL && row < puzzle->rows; row++)
			bits_pack(puzzle_row(puzzle, row), grid_row(grid, row), puzzle->cols,
				  symbol, symbol);
}

/* An open cell costs what --cost says, else its own number with --costs, and otherwise 1. */
static void take_costs(struct source *source, struct symbol_grid *grid, const struct legend *legend,
		       struct puzzle *puzzle)
{
	const u8 any = symbol_of_flag(source, ANY_COST);
	u8 cost[SYMBOLS], *next;

	for (u32 symbol = 0; symbol < SYMBOLS; symbol++) {
		const int own = grid->costs ? cost_of_name(name_of(source, symbol)) : 1;

		cost[symbol] = legend->cost[symbol] ?: max_t(int, own, 1);
		if (legend->role[symbol] == ROLE_WALL)
			cost[symbol] = 0;
	}
	puzzle->costs = grid->costs ?: must(large_malloc(puzzle_cells(puzzle)));
	next = puzzle->costs;
	for (u32 row = 0; row < grid->rows; row++)
		for (const u8 *at = grid_row(grid, row), *end = at + grid->cols; at < end; at++)
			*next++ = *at == any && grid->costs ? grid->costs[at - grid->cells] :
							      cost[*at];
	grid->costs = NULL;
}

void make_walls(struct symbol_grid *grid, const struct symbol_counts *counts,
		const struct legend *legend, struct puzzle *puzzle)
{
	const struct read_options *options = counts->source->options;

	puzzle->rows = grid->rows;
	puzzle->cols = grid->cols;
	puzzle->inside = (struct box){ 0, 0, grid->rows - 1, grid->cols - 1 };
	puzzle->walls_between = grid->walls_between;
	puzzle->walls_assumed = !walls_are_stated(counts) && !grid->walls_between;
	puzzle->zero_is_wall = legend->role['0'] == ROLE_WALL && legend->role['1'] == ROLE_OPEN &&
			       !options->costs && !grid->walls_between;
	if (options->costs && counts->count['0'] && legend->role['0'] == ROLE_WALL &&
	    !legend->named['0'])
		assume(counts->source, "0 is a wall, and not a free cell; --cost 0=1 opens it");
	pack_walls(grid, legend, puzzle);
	if (options->costs || options->terrain_count)
		take_costs(counts->source, grid, legend, puzzle);
}
