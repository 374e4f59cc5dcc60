// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Dijkstra's algorithm and A*, to one goal with diagonal moves. This is plain/dijkstra.c, with the
 * buckets of buckets.h in place of its heap.
 */
#include "buckets.h"

/**
 * struct dijkstra - the search's own state
 * @came_by: for each settled cell, the move that reached it
 * @goal: the goal, for the estimates of A*
 * @buckets: the ways that wait. Each has its last move.
 */
struct dijkstra {
	u8 *came_by;
	struct maze_point goal;
	struct maze_buckets buckets;
};

static bool dijkstra_suits(const struct maze_grid *grid, const struct maze_query *query,
			   const struct maze_task *task)
{
	return grid->rows * grid->cols >= MAZE_LEAST_TUNED_CELLS;
}

static int dijkstra_reserve(struct maze_solver *solver, void *state, u32 starts)
{
	struct dijkstra *dijkstra = state;

	dijkstra->came_by = maze_alloc(&solver->account, maze_plane_cells(&solver->grid));
	if (!dijkstra->came_by)
		return -ENOMEM;
	return maze_buckets_reserve(&solver->account, &dijkstra->buckets, starts);
}

static void dijkstra_release(struct maze_solver *solver, void *state)
{
	struct dijkstra *dijkstra = state;

	maze_array_free(&solver->account, &dijkstra->buckets.pool);
	maze_free(&solver->account, dijkstra->came_by, maze_plane_cells(&solver->grid));
}

static void dijkstra_begin(struct maze_solver *solver)
{
	struct maze_point start = maze_point_of(&solver->grid, solver->task.start);
	struct dijkstra *dijkstra = solver->state;

	dijkstra->goal = maze_point_of(&solver->grid, solver->task.goal);
	maze_buckets_clear(&dijkstra->buckets);
	/* Here a cell stays untouched until it is settled. */
	maze_set(solver->untouched, solver->task.start);
	maze_buckets_push(&dijkstra->buckets, 0,
			  (struct maze_waiting){ .row = start.row, .col = start.col });
}

/* Queues the ways on from @cell, which @way has just reached. */
static void expand(struct maze_solver *solver, struct maze_waiting way, u32 cell)
{
	const struct maze_grid *grid = &solver->grid;
	struct dijkstra *dijkstra = solver->state;
	const bool octile = solver->task.flags & MAZE_QUERY_OCTILE;
	const u32 straight = octile ? MAZE_STRAIGHT : 1;
	const u32 diagonal = octile ? MAZE_DIAGONAL : 1;
	const struct maze_point point = maze_waiting_point(way);
	u32 ways = maze_ways_into(grid, solver->untouched, cell, MAZE_ALL_MOVES);

	if (octile)
		ways &= maze_octile_ways(maze_ways_into(grid, grid->open, cell, MAZE_MOVES) | 0xf0);

	for (; ways; ways &= ways - 1) {
		u32 move = __ffs64(ways), rise = move < MAZE_MOVES ? straight : diagonal;
		struct maze_point to = maze_point_after(point, move);

		if (grid->costs)
			rise *= grid->costs[maze_neighbour(grid, cell, move)];
		if (solver->task.algorithm == MAZE_ASTAR)
			rise += maze_estimate(to, dijkstra->goal, straight, diagonal) -
				maze_estimate(point, dijkstra->goal, straight, diagonal);
		maze_buckets_push(&dijkstra->buckets, rise, (struct maze_waiting){
			.row = to.row,
			.col = to.col,
			.length = way.length + 1,
			.moves = move,
		});
	}
}

static __always_inline void look_ahead(const struct maze_solver *solver, struct maze_waiting way)
{
	const struct dijkstra *dijkstra = solver->state;
	const struct maze_buckets *buckets = &dijkstra->buckets;
	const struct maze_waiting *next = maze_pooled(buckets, way.next);
	const struct maze_waiting *soon = maze_pooled(buckets, next->next);

	prefetch(maze_pooled(buckets, soon->next));
	prefetch(&dijkstra->came_by[maze_cell(&solver->grid, maze_waiting_point(*soon))]);
	maze_fetch_around(solver, maze_waiting_point(*soon));
}

static int dijkstra_advance(struct maze_solver *solver, u32 steps)
{
	struct dijkstra *dijkstra = solver->state;
	struct maze_buckets *buckets = &dijkstra->buckets;

	while (steps-- && buckets->count) {
		struct maze_waiting way = maze_buckets_peek(buckets);
		u32 cell = maze_cell(&solver->grid, maze_waiting_point(way));

		if (maze_buckets_reserve(&solver->account, buckets,
					 buckets->count + MAZE_ALL_MOVES))
			return -ENOMEM;
		if (cell == solver->task.goal && !maze_reach_goal(solver, cell, way.length))
			return 0;
		maze_buckets_pop(buckets);
		solver->result.steps++;
		look_ahead(solver, way);
		if (!maze_test(solver->untouched, cell))
			continue;

		maze_clear(solver->untouched, cell);
		dijkstra->came_by[cell] = way.moves;
		solver->cell = cell;
		if (cell == solver->task.goal)
			return 0;
		expand(solver, way, cell);
	}
	if (!buckets->count)
		solver->result.status = MAZE_NO_PATH;
	return 0;
}

static void dijkstra_trace(struct maze_solver *solver, u32 moves)
{
	const struct dijkstra *dijkstra = solver->state;

	maze_trace_bytes(solver, dijkstra->came_by, moves);
}

static int dijkstra_mark_waiting(const struct maze_solver *solver, u64 *plane)
{
	const struct dijkstra *dijkstra = solver->state;

	return maze_buckets_mark(&dijkstra->buckets, solver, maze_is_untouched, plane);
}

const struct maze_search maze_bucket_dijkstra = {
	.algorithm	= MAZE_DIJKSTRA,
	.diagonals	= true,
	.suits		= dijkstra_suits,
	.state_size	= sizeof(struct dijkstra),
	.reserve	= dijkstra_reserve,
	.release	= dijkstra_release,
	.begin		= dijkstra_begin,
	.advance	= dijkstra_advance,
	.trace		= dijkstra_trace,
	.mark_waiting	= dijkstra_mark_waiting,
};

const struct maze_search maze_bucket_astar = {
	.algorithm	= MAZE_ASTAR,
	.diagonals	= true,
	.suits		= dijkstra_suits,
	.state_size	= sizeof(struct dijkstra),
	.reserve	= dijkstra_reserve,
	.release	= dijkstra_release,
	.begin		= dijkstra_begin,
	.advance	= dijkstra_advance,
	.trace		= dijkstra_trace,
	.mark_waiting	= dijkstra_mark_waiting,
};
