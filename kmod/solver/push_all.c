// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The depth-first search of many textbooks: push all of a cell's untouched neighbours at once.
 *
 * Its stack, solver->cells, mixes waiting cells with those being tried. The latter are the path,
 * and are kept in solver->stack too. A cell is pushed once at most, which bounds the stack.
 */
#include "search.h"

static int push_all_reserve(struct maze_solver *solver)
{
	return maze_buffer_reserve(&solver->account, &solver->cells, sizeof(u32));
}

static void push_all_begin(struct maze_solver *solver)
{
	u32 *cells = solver->cells.data;

	cells[0] = solver->start;
	maze_report_stack(solver, 1, solver->start);
}

/* A waiting cell was pushed by the path's last cell, so it is one move from there. */
static void mark_as_being_tried(struct maze_solver *solver, u32 cell)
{
	struct maze_stack *path = &solver->stack;

	if (!path->depth)
		path->depth = 1;
	for (u32 move = 0; path->top != cell; move++)
		if (maze_neighbour(&solver->grid, path->top, move) == cell)
			maze_push(path, &solver->grid, move);
}

static int look_at_top(struct maze_solver *solver)
{
	struct maze_result *result = &solver->result;
	u32 top = solver->cell, depth = result->depth;
	u32 fresh[MAZE_MOVES], count = 0;
	u32 *cells;

	for (u32 place = 0; place < MAZE_MOVES && top != solver->goal; place++) {
		u32 next = maze_neighbour(&solver->grid, top, solver->order[place]);

		if (maze_test(solver->untouched, next))
			fresh[count++] = next;
	}
	if (depth + count > solver->limit) {
		result->status = MAZE_STACK_FULL;
		return 0;
	}
	if (maze_buffer_reserve(&solver->account, &solver->cells, (depth + count) * sizeof(u32)))
		return -ENOMEM;
	cells = solver->cells.data;

	mark_as_being_tried(solver, top);
	for (u32 i = 0; i < count; i++) {
		maze_clear(solver->untouched, fresh[i]);
		cells[depth++] = fresh[i];
	}
	if (top == solver->goal) {
		result->status = MAZE_FOUND;
	} else if (!count) {
		maze_pop(&solver->stack, &solver->grid);
		if (!--depth)
			result->status = MAZE_NO_PATH;
	}
	result->steps++;
	maze_report_stack(solver, depth, depth ? cells[depth - 1] : solver->start);
	return 0;
}

static int push_all_advance(struct maze_solver *solver, u32 steps)
{
	int err = 0;

	while (steps-- && !err && solver->result.status == MAZE_PAUSED)
		err = look_at_top(solver);
	return err;
}

/* The path's cells are set too; their own mark comes first. */
static int push_all_mark_waiting(const struct maze_solver *solver, u64 *plane)
{
	const u32 *cells = solver->cells.data;

	for (u32 i = 0; i < solver->result.depth; i++) {
		maze_set(plane, cells[i]);
		if (maze_interrupted(i))
			return -EINTR;
	}
	return 0;
}

const struct maze_search maze_push_all = {
	.reserve	= push_all_reserve,
	.begin		= push_all_begin,
	.advance	= push_all_advance,
	.mark_waiting	= push_all_mark_waiting,
};
