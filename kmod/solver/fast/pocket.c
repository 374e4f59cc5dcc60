// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Finds out quickly that the goal lies in a small pocket, with no way in. A search from the start
 * would have to cover all the rest of the grid to learn that.
 *
 * This floods the open cells from the goal, a tile at a time. It gives up if the pocket is large,
 * or holds a cell that the search has touched. It changes nothing but the solver's scratch memory.
 */
#include "../search.h"

#define MOST_TILES	128
/* A winding pocket may lead into one tile many times. */
#define MOST_TURNS	(4 * MOST_TILES)

/**
 * struct pocket - the part of the pocket that is known
 * @count: its tiles
 * @tiles: their numbers
 * @cells: its cells in each
 * @grown: for each, whether it has gained cells that have not spread yet
 */
struct pocket {
	u32 count;
	u32 tiles[MOST_TILES];
	u64 cells[MOST_TILES];
	bool grown[MOST_TILES];
};

static_assert(sizeof(struct pocket) <= MAZE_PIECE, "it lies in the scratch memory");

/* Adds those of @cells that are open. Returns false if there is no room. */
static bool add(struct pocket *pocket, const struct maze_grid *grid, u32 tile, u64 cells)
{
	u32 i = 0;

	cells &= grid->open[tile];
	if (!cells)
		return true;
	while (i < pocket->count && pocket->tiles[i] != tile)
		i++;
	if (i == MOST_TILES)
		return false;
	if (i == pocket->count)
		pocket->tiles[pocket->count++] = tile;
	pocket->grown[i] |= !!(cells & ~pocket->cells[i]);
	pocket->cells[i] |= cells;
	return true;
}

/* Spreads through the pocket's tile number @i, and over its edges. Returns false to give up. */
static bool spread(struct pocket *pocket, const struct maze_solver *solver, u32 i)
{
	const struct maze_grid *grid = &solver->grid;
	const u32 tile = pocket->tiles[i];
	u64 cells = pocket->cells[i], before = 0;

	while (cells != before) {
		before = cells;
		cells |= maze_spread(cells, ~0ULL, ~0ULL, ~0ULL, ~0ULL) & grid->open[tile];
	}
	pocket->cells[i] = cells;
	pocket->grown[i] = false;
	if (cells & ~solver->untouched[tile])
		return false;
	return add(pocket, grid, tile - 1, cells << 56) &&
	       add(pocket, grid, tile + 1, cells >> 56) &&
	       add(pocket, grid, tile - grid->stride, (cells & MAZE_LEFT_COLUMN) << 7) &&
	       add(pocket, grid, tile + grid->stride, (cells & MAZE_RIGHT_COLUMN) >> 7);
}

/* For a search that has touched its start. False means only that it is not known. */
bool maze_goal_is_walled_in(struct maze_solver *solver)
{
	struct pocket *pocket = solver->piece;

	/*
	 * A king slips between two walls. An octile diagonal leads nowhere that straight moves do
	 * not.
	 */
	if (solver->task.flags & MAZE_QUERY_KING)
		return false;
	memset(pocket, 0, sizeof(*pocket));
	add(pocket, &solver->grid, maze_tile(solver->task.goal), maze_bit(solver->task.goal));
	for (u32 turn = 0; turn < MOST_TURNS; turn++) {
		const bool *grown = memchr(pocket->grown, true, pocket->count);

		if (!grown)
			return true;
		if (!spread(pocket, solver, grown - pocket->grown))
			break;
	}
	return false;
}
