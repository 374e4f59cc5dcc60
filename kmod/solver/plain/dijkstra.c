// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Dijkstra's algorithm, and A*.
 *
 * A heap holds the known ways into untouched cells, and each step takes the cheapest. No cheaper
 * way into that cell can turn up later, since every move adds to the cost. So the cell is settled:
 * it remembers the move that reached it, and the ways on to its neighbours join the heap. A cell
 * may be in the heap several times, and the dearer ways are dropped when their turn comes.
 *
 * A* differs in one thing. It sorts the heap by a way's cost plus an estimate of what remains to
 * the goal, and so leaves out most of the cells that lie in the wrong direction.
 *
 * Only the first of two neighbours to be settled adds a way to the other. So besides the starts,
 * the heap never holds more than two entries for each open cell, or four with diagonals.
 */
#include "../cost.h"
#include "../search.h"
#include "heap.h"

/**
 * struct dijkstra - the search's own state
 * @came_by: for each settled cell, the move that reached it
 * @heap: the ways that wait
 * @goal: the goal, for the estimates of A*
 */
struct dijkstra {
	u8 *came_by;
	struct maze_heap heap;
	struct maze_point goal;
};

static u64 estimate(const struct maze_solver *solver, struct maze_point point)
{
	const struct dijkstra *dijkstra = solver->state;
	u32 flags = solver->task.flags;

	if (solver->task.algorithm != MAZE_ASTAR)
		return 0;
	if (!(flags & MAZE_DIAGONALS))
		return maze_manhattan(point, dijkstra->goal) * MAZE_COST_ONE;
	return maze_estimate(point, dijkstra->goal, MAZE_COST_ONE,
			     maze_move_cost(flags, MAZE_MOVES));
}

static int dijkstra_reserve(struct maze_solver *solver, void *state, u32 starts)
{
	struct dijkstra *dijkstra = state;

	dijkstra->came_by = maze_alloc(&solver->account, maze_plane_cells(&solver->grid));
	if (!dijkstra->came_by)
		return -ENOMEM;
	return maze_heap_reserve(&solver->account, &dijkstra->heap, starts);
}

static void dijkstra_release(struct maze_solver *solver, void *state)
{
	struct dijkstra *dijkstra = state;

	maze_array_free(&solver->account, &dijkstra->heap.array);
	maze_free(&solver->account, dijkstra->came_by, maze_plane_cells(&solver->grid));
}

static void dijkstra_add_start(struct maze_solver *solver, u32 cell)
{
	struct dijkstra *dijkstra = solver->state;

	maze_heap_push(&dijkstra->heap, (struct maze_way_in){
		.priority = estimate(solver, maze_point_of(&solver->grid, cell)),
		.cell = cell,
	});
}

static void dijkstra_begin(struct maze_solver *solver)
{
	struct dijkstra *dijkstra = solver->state;

	dijkstra->goal = maze_point_of(&solver->grid, solver->task.goal);
	dijkstra->heap.count = 0;
	/* Here a cell stays untouched until it is settled. */
	maze_set(solver->untouched, solver->task.start);
	dijkstra_add_start(solver, solver->task.start);
}

/* An octile diagonal may not cut the corner of a wall. */
static bool cuts_corner(const struct maze_solver *solver, u32 cell, u32 move)
{
	const struct maze_grid *grid = &solver->grid;

	return move >= MAZE_MOVES && solver->task.flags & MAZE_QUERY_OCTILE &&
	       !(maze_test(grid->open, maze_neighbour(grid, cell, maze_beside(move, 0))) &&
		 maze_test(grid->open, maze_neighbour(grid, cell, maze_beside(move, 1))));
}

static void settle(struct maze_solver *solver, struct dijkstra *dijkstra, struct maze_way_in way)
{
	const struct maze_grid *grid = &solver->grid;
	u32 moves = solver->task.flags & MAZE_DIAGONALS ? MAZE_ALL_MOVES : MAZE_MOVES;
	struct maze_point point = maze_point_of(grid, way.cell);
	u64 cost = way.priority - estimate(solver, point);

	maze_clear(solver->untouched, way.cell);
	dijkstra->came_by[way.cell] = way.move;
	solver->cell = way.cell;
	if (solver->task.floods)
		maze_flood_visit(solver, way.cell, point, maze_round_cost(cost), way.length);

	for (u32 move = 0; move < moves && way.cell != solver->task.goal; move++) {
		u32 next = maze_neighbour(grid, way.cell, move);
		u64 price;

		if (!maze_test(solver->untouched, next) || cuts_corner(solver, way.cell, move))
			continue;
		price = maze_move_cost(solver->task.flags, move);
		if (grid->costs)
			price *= grid->costs[next];
		maze_heap_push(&dijkstra->heap, (struct maze_way_in){
			.priority = cost + price + estimate(solver, maze_point_after(point, move)),
			.cell = next,
			.move = move,
			.length = way.length + 1,
		});
	}
}

static int dijkstra_advance(struct maze_solver *solver, u32 steps)
{
	struct dijkstra *dijkstra = solver->state;
	struct maze_heap *heap = &dijkstra->heap;

	while (steps-- && solver->result.status == MAZE_PAUSED && !solver->untraced) {
		struct maze_way_in way = *maze_heap_at(heap, 0);

		if (maze_heap_reserve(&solver->account, heap, heap->count + MAZE_ALL_MOVES))
			return -ENOMEM;
		if (way.cell == solver->task.goal && !maze_reach_goal(solver, way.cell, way.length))
			break;
		maze_heap_pop(heap);
		if (maze_test(solver->untouched, way.cell))
			settle(solver, dijkstra, way);
		solver->result.steps++;

		if (heap->count && maze_heap_at(heap, 0)->priority == way.priority)
			continue;
		if (!maze_flood_reach_goal(solver) && !heap->count && !solver->untraced)
			solver->result.status = MAZE_NO_PATH;
	}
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

	for (u32 i = 0; i < dijkstra->heap.count; i++) {
		u32 cell = maze_heap_at(&dijkstra->heap, i)->cell;

		if (maze_test(solver->untouched, cell))
			maze_set(plane, cell);
		if (maze_killed_at(i))
			return -EINTR;
	}
	return 0;
}

const struct maze_search maze_dijkstra = {
	.algorithm	= MAZE_DIJKSTRA,
	.diagonals	= true,
	.state_size	= sizeof(struct dijkstra),
	.reserve	= dijkstra_reserve,
	.release	= dijkstra_release,
	.begin		= dijkstra_begin,
	.add_start	= dijkstra_add_start,
	.advance	= dijkstra_advance,
	.trace		= dijkstra_trace,
	.mark_waiting	= dijkstra_mark_waiting,
};

/* A* cannot flood, since its estimate needs the one goal. */
const struct maze_search maze_astar = {
	.algorithm	= MAZE_ASTAR,
	.diagonals	= true,
	.state_size	= sizeof(struct dijkstra),
	.reserve	= dijkstra_reserve,
	.release	= dijkstra_release,
	.begin		= dijkstra_begin,
	.advance	= dijkstra_advance,
	.trace		= dijkstra_trace,
	.mark_waiting	= dijkstra_mark_waiting,
};
