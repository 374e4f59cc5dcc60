// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The table of searches, and how a query that has been checked becomes a task for one of them. */
#include "search.h"

/* A query gets the first row of its algorithm that suits it, so tuned forms stand above plain. */
const struct maze_search *const maze_searches[] = {
	&maze_fast_dfs,
	&maze_dfs,
	&maze_backtrack,
	&maze_push_all,
	&maze_wave_bfs,
	&maze_bfs,
	&maze_octile_map,
	&maze_octile_dijkstra,
	&maze_batch_dijkstra,
	&maze_bucket_dijkstra,
	&maze_dijkstra,
	&maze_tile_astar,
	&maze_jump_astar,
	&maze_batch_astar,
	&maze_bucket_astar,
	&maze_astar,
};

const u32 maze_search_count = ARRAY_SIZE(maze_searches);

/* A bit for each algorithm in the table. */
u32 maze_algorithms(void)
{
	u32 bits = 0;

	for (u32 slot = 0; slot < maze_search_count; slot++)
		bits |= 1U << maze_searches[slot]->algorithm;
	return bits;
}

static bool can_do(const struct maze_search *search, u32 algorithm, u32 flags, bool floods)
{
	return search->algorithm == algorithm && (search->diagonals || !(flags & MAZE_DIAGONALS)) &&
	       (search->add_start || !floods);
}

bool maze_can_search(u32 algorithm, u32 flags, bool floods)
{
	for (u32 slot = 0; slot < maze_search_count; slot++)
		if (can_do(maze_searches[slot], algorithm, flags, floods))
			return true;
	return false;
}

/* Turns the query's letters into moves. Returns false unless each of the four occurs once. */
bool maze_parse_order(const u8 *letters, u8 *moves)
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

/*
 * Takes over all of @query but its endpoints, and chooses the search. One is always found, since a
 * plain form suits every query, and can do all that its tuned forms can.
 */
static void fill_task(const struct maze_grid *grid, const struct maze_query *query,
		      struct maze_task *task)
{
	task->algorithm = query->algorithm;
	task->flags = query->flags;
	/* An octile diagonal crosses an open square of 2 x 2, which a narrow maze has nowhere. */
	if (!grid->square_tiles)
		task->flags &= ~MAZE_QUERY_OCTILE;
	task->limit = query->stack_limit ? query->stack_limit : grid->rows * grid->cols;
	maze_parse_order(query->order, task->order);

	for (task->slot = 0; task->slot < maze_search_count; task->slot++) {
		task->search = maze_searches[task->slot];
		if (can_do(task->search, query->algorithm, task->flags, task->floods) &&
		    (!task->search->suits || task->search->suits(grid, query, task)))
			break;
	}
}

void maze_task_of_query(const struct maze_grid *grid, const struct maze_query *query,
			struct maze_task *task)
{
	*task = (struct maze_task){
		.start_count = 1,
		.start = maze_open_cell(grid, query->start),
		.goal = maze_open_cell(grid, query->goal),
	};
	fill_task(grid, query, task);
}

void maze_task_of_flood(const struct maze_grid *grid, const struct maze_flood *flood,
			struct maze_task *task)
{
	*task = (struct maze_task){
		.floods = true,
		.start_count = flood->start_count,
		.goal_count = flood->goal_count,
	};
	fill_task(grid, &flood->query, task);
}
