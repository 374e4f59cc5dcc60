// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Dijkstra's algorithm for a flood with octile moves. Read plain/dijkstra.c first.
 *
 * A map needs exact costs, and there are far too many of those to give each a bucket. So a bucket
 * of buckets.h holds a range of costs, about 1/500 of a move wide. When its turn comes, its entries
 * move into a heap, which gives them back in their exact order. A bucket has few entries as a rule,
 * so this is much faster than one heap for all.
 *
 * Since cells are settled in their exact order, the first straight way into a cell beats all later
 * ways. So it claims the cell, and no more ways into that cell are queued.
 *
 * The ring of buckets reaches only so far ahead. A way that is dearer goes round it in laps: each
 * time that its bucket comes up, it is queued again with one lap less to do.
 */
#include "../plain/heap.h"
#include "buckets.h"

/* The units of cost.h that one bucket spans, and the buckets in a lap. */
#define BUCKET_WIDTH	(1ULL << 15)
#define LAP		(MAZE_BUCKETS / 2)

/**
 * struct octile - the search's own state
 * @came_by: in a flood to goals, the move that reached each settled cell, and %MAZE_NO_MOVE for
 *	each that waits. A flood without goals has no path, and knows its settled cells by its map.
 * @heap: the ways from the bucket whose turn it is. Their priority is their cost within it.
 * @buckets: the other ways. An entry's extra number is its cost within its bucket, plus
 *	%BUCKET_WIDTH for each lap that it has still to do.
 */
struct octile {
	u8 *came_by;
	struct maze_heap heap;
	struct maze_buckets buckets;
};

static bool octile_suits(const struct maze_grid *grid, const struct maze_query *query,
			 const struct maze_task *task)
{
	return task->floods && task->flags & MAZE_QUERY_OCTILE &&
	       grid->rows * grid->cols >= MAZE_LEAST_TUNED_CELLS;
}

static bool octile_map_suits(const struct maze_grid *grid, const struct maze_query *query,
			     const struct maze_task *task)
{
	return !task->goal_count && octile_suits(grid, query, task);
}

static int octile_map_reserve(struct maze_solver *solver, void *state, u32 starts)
{
	struct octile *octile = state;

	return maze_heap_reserve(&solver->account, &octile->heap, starts);
}

static int octile_reserve(struct maze_solver *solver, void *state, u32 starts)
{
	struct octile *octile = state;

	octile->came_by = maze_alloc(&solver->account, maze_plane_cells(&solver->grid));
	if (!octile->came_by)
		return -ENOMEM;
	return octile_map_reserve(solver, state, starts);
}

static void octile_release(struct maze_solver *solver, void *state)
{
	struct octile *octile = state;

	maze_free(&solver->account, octile->came_by, maze_plane_cells(&solver->grid));
	maze_array_free(&solver->account, &octile->buckets.pool);
	maze_array_free(&solver->account, &octile->heap.array);
}

static void octile_add_start(struct maze_solver *solver, u32 cell)
{
	struct octile *octile = solver->state;

	if (!maze_test(solver->untouched, cell))
		return;
	maze_clear(solver->untouched, cell);
	if (octile->came_by)
		octile->came_by[cell] = MAZE_NO_MOVE;
	maze_heap_push(&octile->heap, (struct maze_way_in){ .cell = cell });
}

static void octile_begin(struct maze_solver *solver)
{
	struct octile *octile = solver->state;

	maze_buckets_clear(&octile->buckets);
	octile->heap.count = 0;
	maze_set(solver->untouched, solver->task.start);
	octile_add_start(solver, solver->task.start);
}

/* Moves one entry of the cheapest bucket into the heap, or sends it on its next lap. */
static int move_to_heap(struct maze_solver *solver, struct octile *octile)
{
	struct maze_waiting way;

	if (maze_heap_reserve(&solver->account, &octile->heap, octile->heap.count + 1))
		return -ENOMEM;
	way = maze_buckets_peek(&octile->buckets);
	maze_buckets_pop(&octile->buckets);
	if (way.extra >= BUCKET_WIDTH) {
		way.extra -= BUCKET_WIDTH;
		maze_buckets_push(&octile->buckets, LAP, way);
		return 0;
	}
	maze_fetch_around(solver, maze_waiting_point(way));
	maze_heap_push(&octile->heap, (struct maze_way_in){
		.priority = way.extra,
		.cell = maze_cell(&solver->grid, maze_waiting_point(way)),
		.move = way.moves,
		.length = way.length,
	});
	return 0;
}

/* For a cell that has been queued. */
static bool waits(const struct maze_solver *solver, u32 cell)
{
	const struct octile *octile = solver->state;

	if (octile->came_by)
		return octile->came_by[cell] == MAZE_NO_MOVE;
	return *maze_distance_at(solver, maze_point_of(&solver->grid, cell)) == MAZE_UNREACHED;
}

static void settle(struct maze_solver *solver, struct octile *octile, struct maze_way_in way)
{
	const struct maze_grid *grid = &solver->grid;
	const struct maze_point point = maze_point_of(grid, way.cell);
	struct maze_buckets *buckets = &octile->buckets;
	const u32 cell = way.cell;
	u32 ways = maze_ways_into(grid, solver->untouched, cell, MAZE_ALL_MOVES) &
		   maze_octile_ways(maze_ways_into(grid, grid->open, cell, MAZE_MOVES) | 0xf0);

	maze_flood_visit(solver, cell, point,
			 maze_round_cost(buckets->least * BUCKET_WIDTH + way.priority), way.length);
	if (octile->came_by)
		octile->came_by[cell] = way.move;
	maze_clear(solver->untouched, cell);
	solver->cell = cell;
	for (; ways; ways &= ways - 1) {
		u32 move = __ffs64(ways), next = maze_neighbour(grid, cell, move);
		struct maze_point to = maze_point_after(point, move);
		u64 rise = way.priority + maze_move_cost(MAZE_QUERY_OCTILE, move) *
					  (grid->costs ? grid->costs[next] : 1);

		/* This claims the cell for a straight move, without a branch. */
		solver->untouched[maze_tile(next)] &= ~(maze_bit(next) * (move < MAZE_MOVES));
		if (octile->came_by)
			octile->came_by[next] = MAZE_NO_MOVE;
		maze_buckets_push(buckets, rise / BUCKET_WIDTH % LAP, (struct maze_waiting){
			.row = to.row,
			.col = to.col,
			/* A map needs no lengths, and the heap is faster with more ties. */
			.length = octile->came_by ? way.length + 1 : 0,
			.moves = move,
			.extra = rise / BUCKET_WIDTH / LAP * BUCKET_WIDTH + rise % BUCKET_WIDTH,
		});
	}
}

static int take_step(struct maze_solver *solver, struct octile *octile)
{
	struct maze_buckets *buckets = &octile->buckets;
	struct maze_way_in way = *maze_heap_at(&octile->heap, 0);

	if (maze_buckets_reserve(&solver->account, buckets, buckets->count + MAZE_ALL_MOVES))
		return -ENOMEM;
	maze_heap_pop(&octile->heap);
	if (waits(solver, way.cell))
		settle(solver, octile, way);
	solver->result.steps++;
	if (!octile->heap.count || maze_heap_at(&octile->heap, 0)->priority != way.priority)
		maze_flood_reach_goal(solver);
	return 0;
}

static int octile_advance(struct maze_solver *solver, u32 steps)
{
	const u64 last_step = solver->result.steps + steps;
	struct octile *octile = solver->state;
	int err = 0;

	/* One bucket may hold millions of entries, so moving them counts toward the slice too. */
	for (u32 work = 0; !err && work < MAZE_SLICE && solver->result.steps < last_step; work++) {
		if (octile->heap.count && !maze_buckets_have_least(&octile->buckets))
			err = take_step(solver, octile);
		else
			err = move_to_heap(solver, octile);
		if (solver->untraced || solver->result.status != MAZE_PAUSED)
			break;
		if (!octile->heap.count && !octile->buckets.count) {
			solver->result.status = MAZE_NO_PATH;
			break;
		}
	}
	return err;
}

static void octile_trace(struct maze_solver *solver, u32 moves)
{
	const struct octile *octile = solver->state;

	maze_trace_bytes(solver, octile->came_by, moves);
}

static int octile_mark_waiting(const struct maze_solver *solver, u64 *plane)
{
	const struct octile *octile = solver->state;

	for (u32 i = 0; i < octile->heap.count; i++) {
		u32 cell = maze_heap_at(&octile->heap, i)->cell;

		if (waits(solver, cell))
			maze_set(plane, cell);
		if (maze_killed_at(i))
			return -EINTR;
	}
	return maze_buckets_mark(&octile->buckets, solver, waits, plane);
}

const struct maze_search maze_octile_map = {
	.algorithm	= MAZE_DIJKSTRA,
	.diagonals	= true,
	.suits		= octile_map_suits,
	.state_size	= sizeof(struct octile),
	.reserve	= octile_map_reserve,
	.release	= octile_release,
	.begin		= octile_begin,
	.add_start	= octile_add_start,
	.advance	= octile_advance,
	.mark_waiting	= octile_mark_waiting,
};

const struct maze_search maze_octile_dijkstra = {
	.algorithm	= MAZE_DIJKSTRA,
	.diagonals	= true,
	.suits		= octile_suits,
	.state_size	= sizeof(struct octile),
	.reserve	= octile_reserve,
	.release	= octile_release,
	.begin		= octile_begin,
	.add_start	= octile_add_start,
	.advance	= octile_advance,
	.trace		= octile_trace,
	.mark_waiting	= octile_mark_waiting,
};
