// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Checks requests, for both engines, and holds the table of searches. */
#include "search.h"

static const struct maze_search *const searches[] = {
	[MAZE_DFS]		= &maze_dfs,
	[MAZE_BACKTRACK]	= &maze_backtrack,
	[MAZE_PUSH_ALL]		= &maze_push_all,
	[MAZE_BFS]		= &maze_bfs,
	[MAZE_ASTAR]		= &maze_astar,
};

u32 maze_algorithms(void)
{
	return (1U << ARRAY_SIZE(searches)) - 1;
}

/* Turns the query's letters into moves. Returns false unless they are a permutation. */
static bool parse_order(const u8 *letters, u8 *moves)
{
	u32 seen = 0;

	if (!(letters[0] | letters[1] | letters[2] | letters[3]))
		letters = (const u8 *)MAZE_MOVE_LETTERS;

	for (u32 place = 0; place < MAZE_MOVES; place++) {
		for (u32 move = 0; move < MAZE_MOVES; move++) {
			if (letters[place] == MAZE_MOVE_LETTERS[move]) {
				moves[place] = move;
				seen |= 1U << move;
			}
		}
	}
	return seen == (1U << MAZE_MOVES) - 1;
}

/* All that can be said of a query without the walls. */
static int check_query(const struct maze_query *query, u32 rows, u32 cols)
{
	u8 order[MAZE_MOVES];

	if (query->flags || query->algorithm >= ARRAY_SIZE(searches))
		return -EINVAL;
	if (query->start.row >= rows || query->start.col >= cols)
		return -EINVAL;
	if (query->goal.row >= rows || query->goal.col >= cols)
		return -EINVAL;
	return parse_order(query->order, order) ? 0 : -EINVAL;
}

/* Refuses a bad load before anything is allocated or read for it. */
int maze_check_load(const struct maze_load *load, u64 max_cells)
{
	if (load->flags & ~MAZE_LOAD_ZERO_IS_WALL || load->reserved)
		return -EINVAL;
	if (!load->rows || !load->cols)
		return -EINVAL;
	if (load->rows > MAZE_MAX_SIDE || load->cols > MAZE_MAX_SIDE ||
	    (u64)load->rows * load->cols > max_cells)
		return -EFBIG;
	return check_query(&load->query, load->rows, load->cols);
}

/* A processor may run ahead of a bounds check, so an index from the client is clamped as well. */
static u32 checked_cell(const struct maze_grid *grid, struct maze_point point)
{
	return array_index_nospec(maze_cell(grid, point), grid->tiles * 64);
}

static const struct maze_search *checked_search(const struct maze_query *query)
{
	return searches[array_index_nospec(query->algorithm, ARRAY_SIZE(searches))];
}

int maze_prepare(struct maze_solver *solver, const struct maze_query *query)
{
	const struct maze_grid *grid = &solver->grid;
	const struct maze_search *search;
	int err;

	err = check_query(query, grid->rows, grid->cols);
	if (err)
		return err;
	if (!maze_test(grid->open, checked_cell(grid, query->start)) ||
	    !maze_test(grid->open, checked_cell(grid, query->goal)))
		return -EINVAL;

	search = checked_search(query);
	return search->reserve ? search->reserve(solver) : 0;
}

/* Takes over a query that maze_prepare() has accepted. */
void maze_adopt_query(struct maze_solver *solver, const struct maze_query *query)
{
	const struct maze_grid *grid = &solver->grid;

	solver->algorithm = query->algorithm;
	solver->search = checked_search(query);
	solver->start = checked_cell(grid, query->start);
	solver->goal = checked_cell(grid, query->goal);
	solver->limit = query->stack_limit ? query->stack_limit : grid->rows * grid->cols;
	parse_order(query->order, solver->order);
}
