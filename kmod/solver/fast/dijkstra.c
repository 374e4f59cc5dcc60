// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Dijkstra's algorithm and A*, tuned. Read plain/dijkstra.c first. This form is faster in
 * three ways.
 *
 * - Its queue is the buckets of buckets.h instead of a heap.
 * - Without octile moves, entering a cell costs the same from every side. Dijkstra's algorithm
 *   takes cells in order of their cost, so its first way into a cell is then the cheapest. It
 *   claims the cell at once, as bfs does, and queues no other way into it.
 * - With four moves, A* can do the same if it puts off each move away from the goal. Such a move
 *   adds 2 to the priority, so a cell that has any is queued again, 2 higher, and makes them then.
 */
#include "buckets.h"

/* Set beside an entry's move if its cell is queued again, for its moves away from the goal. */
#define SECOND_TURN	MAZE_ALL_MOVES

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
	return grid->rows * grid->cols >= MAZE_LEAST_TUNED_CELLS &&
	       !(task->floods && query->flags & MAZE_QUERY_OCTILE);
}

static bool claims_at_once(u32 algorithm, u32 diagonals)
{
	return !diagonals || (algorithm == MAZE_DIJKSTRA && diagonals == MAZE_QUERY_KING);
}

static bool has_claimed(const struct maze_solver *solver)
{
	return claims_at_once(solver->task.algorithm, solver->task.flags & MAZE_DIAGONALS);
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

static void dijkstra_add_start(struct maze_solver *solver, u32 cell)
{
	struct dijkstra *dijkstra = solver->state;
	struct maze_point point = maze_point_of(&solver->grid, cell);

	if (!maze_test(solver->untouched, cell))
		return;
	if (has_claimed(solver))
		maze_clear(solver->untouched, cell);
	maze_buckets_push(&dijkstra->buckets, 0,
			  (struct maze_waiting){ .row = point.row, .col = point.col });
}

static void dijkstra_begin(struct maze_solver *solver)
{
	struct dijkstra *dijkstra = solver->state;

	dijkstra->goal = maze_point_of(&solver->grid, solver->task.goal);
	maze_buckets_clear(&dijkstra->buckets);
	maze_set(solver->untouched, solver->task.start);
	dijkstra_add_start(solver, solver->task.start);
}

/* Gives those of @ways that lead toward the goal, and queues @way again if there are others. */
static __always_inline u32 put_off_detours(struct dijkstra *dijkstra, struct maze_waiting way,
					   u32 ways)
{
	const struct maze_point goal = dijkstra->goal;
	u32 toward = (way.row > goal.row) << MAZE_UP | (way.col < goal.col) << MAZE_RIGHT |
		     (way.row < goal.row) << MAZE_DOWN | (way.col > goal.col) << MAZE_LEFT;

	way.moves |= SECOND_TURN;
	if (ways & ~toward)
		maze_buckets_push(&dijkstra->buckets, 2, way);
	return ways & toward;
}

/* Queues the ways on from @cell, which @way has just reached. */
static __always_inline void expand(struct maze_solver *solver, struct maze_waiting way, u32 cell,
				   u32 algorithm, u32 diagonals)
{
	const struct maze_grid *grid = &solver->grid;
	struct dijkstra *dijkstra = solver->state;
	const bool octile = diagonals == MAZE_QUERY_OCTILE;
	const u32 straight = octile ? MAZE_STRAIGHT : 1;
	const u32 diagonal = octile ? MAZE_DIAGONAL : 1;
	const struct maze_point point = maze_waiting_point(way);
	const u32 moves = diagonals ? MAZE_ALL_MOVES : MAZE_MOVES;
	u32 ways = maze_ways_into(grid, solver->untouched, cell, moves);

	if (octile)
		ways &= maze_octile_ways(maze_ways_into(grid, grid->open, cell, MAZE_MOVES) | 0xf0);
	if (algorithm == MAZE_ASTAR && !diagonals && !(way.moves & SECOND_TURN))
		ways = put_off_detours(dijkstra, way, ways);

	for (; ways; ways &= ways - 1) {
		u32 move = __ffs64(ways), next = maze_neighbour(grid, cell, move);
		u32 rise = move < MAZE_MOVES ? straight : diagonal;
		struct maze_point to = maze_point_after(point, move);

		if (grid->costs)
			rise *= grid->costs[next];
		/* The estimate falls by 1, or rises by 1 after the cell has waited for 2. */
		if (algorithm == MAZE_ASTAR && !diagonals)
			rise--;
		else if (algorithm == MAZE_ASTAR)
			rise += maze_estimate(to, dijkstra->goal, straight, diagonal) -
				maze_estimate(point, dijkstra->goal, straight, diagonal);
		if (claims_at_once(algorithm, diagonals))
			maze_clear(solver->untouched, next);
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

static __always_inline int take_steps(struct maze_solver *solver, u32 steps, u32 algorithm,
				      u32 diagonals)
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
		if (!claims_at_once(algorithm, diagonals) && !maze_test(solver->untouched, cell))
			continue;

		maze_clear(solver->untouched, cell);
		dijkstra->came_by[cell] = way.moves & ~SECOND_TURN;
		solver->cell = cell;
		if (cell == solver->task.goal)
			return 0;
		expand(solver, way, cell, algorithm, diagonals);
		if (algorithm == MAZE_DIJKSTRA && solver->task.floods) {
			maze_flood_visit(solver, cell, maze_waiting_point(way), buckets->least,
					 way.length);
			if (!maze_buckets_have_least(buckets) && maze_flood_reach_goal(solver))
				return 0;
		}
	}
	if (!buckets->count)
		solver->result.status = MAZE_NO_PATH;
	return 0;
}

/* Constant arguments let the compiler make a leaner copy of the loop for four moves. */
static int dijkstra_advance(struct maze_solver *solver, u32 steps)
{
	u32 algorithm = solver->task.algorithm, diagonals = solver->task.flags & MAZE_DIAGONALS;

	if (diagonals)
		return take_steps(solver, steps, algorithm, diagonals);
	if (algorithm == MAZE_ASTAR)
		return take_steps(solver, steps, MAZE_ASTAR, 0);
	return take_steps(solver, steps, MAZE_DIJKSTRA, 0);
}

static void dijkstra_trace(struct maze_solver *solver, u32 moves)
{
	const struct dijkstra *dijkstra = solver->state;

	maze_trace_bytes(solver, dijkstra->came_by, moves);
}

static int dijkstra_mark_waiting(const struct maze_solver *solver, u64 *plane)
{
	const struct dijkstra *dijkstra = solver->state;
	const u64 *among = has_claimed(solver) ? solver->grid.open : solver->untouched;

	return maze_buckets_mark(&dijkstra->buckets, solver, among, plane);
}

const struct maze_search maze_bucket_dijkstra = {
	.algorithm	= MAZE_DIJKSTRA,
	.diagonals	= true,
	.suits		= dijkstra_suits,
	.state_size	= sizeof(struct dijkstra),
	.reserve	= dijkstra_reserve,
	.release	= dijkstra_release,
	.begin		= dijkstra_begin,
	.add_start	= dijkstra_add_start,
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
