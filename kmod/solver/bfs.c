// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Breadth-first search: a first-in first-out queue, and for each cell the move that first reached
 * it. A cell is queued once at most, which bounds the queue.
 */
#include "search.h"

static u32 capacity(const struct maze_solver *solver)
{
	return solver->cells.size / sizeof(u32);
}

/* The queue's entry @index places behind its head. The capacity is a power of two. */
static u32 *queued(const struct maze_solver *solver, u32 index)
{
	return (u32 *)solver->cells.data + ((solver->bfs.head + index) & (capacity(solver) - 1));
}

static int bfs_reserve(struct maze_solver *solver)
{
	if (!solver->bfs.moves)
		solver->bfs.moves = maze_alloc(&solver->account,
					       maze_moves_bytes(solver->grid.tiles * 64));
	if (!solver->bfs.moves)
		return -ENOMEM;
	return maze_buffer_reserve(&solver->account, &solver->cells, sizeof(u32));
}

static void bfs_begin(struct maze_solver *solver)
{
	solver->bfs.head = 0;
	solver->bfs.count = 1;
	solver->bfs.distance = 0;
	solver->bfs.at_distance = 1;
	*queued(solver, 0) = solver->start;
}

static u32 dequeue(struct maze_solver *solver)
{
	u32 cell = *queued(solver, 0);

	solver->bfs.head = (solver->bfs.head + 1) & (capacity(solver) - 1);
	solver->bfs.count--;
	return cell;
}

static void expand(struct maze_solver *solver, u32 cell)
{
	for (u32 place = 0; place < MAZE_MOVES; place++) {
		u32 move = solver->order[place];
		u32 next = maze_neighbour(&solver->grid, cell, move);

		if (!maze_test(solver->untouched, next))
			continue;
		maze_clear(solver->untouched, next);
		maze_put_move(solver->bfs.moves, next, move);
		*queued(solver, solver->bfs.count++) = next;
	}
	solver->cell = cell;
}

static int bfs_advance(struct maze_solver *solver, u32 steps)
{
	while (steps-- && solver->result.status == MAZE_PAUSED) {
		if (*queued(solver, 0) == solver->goal) {
			if (maze_reach_goal(solver, solver->bfs.distance))
				dequeue(solver);
			break;
		}
		if (solver->bfs.count + MAZE_MOVES > capacity(solver) &&
		    maze_ring_grow(&solver->account, &solver->cells,
				   solver->bfs.head * sizeof(u32)))
			return -ENOMEM;

		expand(solver, dequeue(solver));
		solver->result.steps++;
		if (!--solver->bfs.at_distance) {
			solver->bfs.distance++;
			solver->bfs.at_distance = solver->bfs.count;
		}
		if (!solver->bfs.count)
			solver->result.status = MAZE_NO_PATH;
	}
	return 0;
}

static void bfs_trace(struct maze_solver *solver, u32 moves)
{
	struct maze_stack *stack = &solver->stack;

	while (moves--) {
		u32 move = maze_get_move(solver->bfs.moves, stack->top);

		maze_put_move(stack->moves, solver->untraced--, move);
		stack->top = maze_neighbour(&solver->grid, stack->top, maze_opposite(move));
	}
}

static int bfs_mark_waiting(const struct maze_solver *solver, u64 *plane)
{
	for (u32 i = 0; i < solver->bfs.count; i++) {
		maze_set(plane, *queued(solver, i));
		if (maze_interrupted(i))
			return -EINTR;
	}
	return 0;
}

const struct maze_search maze_bfs = {
	.reserve	= bfs_reserve,
	.begin		= bfs_begin,
	.advance	= bfs_advance,
	.trace		= bfs_trace,
	.mark_waiting	= bfs_mark_waiting,
};
