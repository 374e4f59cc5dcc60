// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The depth-first search of many textbooks: push all of a cell's untouched neighbours at once.
 *
 * Its stack is its own state, an array of cells. Some of them only wait to be tried, and the others
 * are being tried and so make up the path. The path is also kept in solver->stack, where read()
 * expects it. No cell is pushed twice, which bounds the stack.
 */
#include "../array.h"
#include "../search.h"

/* The stack's cell number @index, counting from the bottom. */
static u32 *stacked(const struct maze_solver *solver, u32 index)
{
	return maze_array_at(solver->state, index, sizeof(u32));
}

static int push_all_reserve(struct maze_solver *solver, void *stack, u32 starts)
{
	return maze_array_reserve(&solver->account, stack, 1, sizeof(u32));
}

static void push_all_release(struct maze_solver *solver, void *stack)
{
	maze_array_free(&solver->account, stack);
}

static void push_all_begin(struct maze_solver *solver)
{
	*stacked(solver, 0) = solver->task.start;
	maze_report_stack(solver, 1, solver->task.start);
}

/* Adds @cell to the path, unless it is already the last cell. It is a neighbour of that one. */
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

	for (u32 place = 0; place < MAZE_MOVES && top != solver->task.goal; place++) {
		u32 next = maze_neighbour(&solver->grid, top, solver->task.order[place]);

		if (maze_test(solver->untouched, next))
			fresh[count++] = next;
	}
	if (depth + count > solver->task.limit) {
		result->status = MAZE_STACK_FULL;
		return 0;
	}
	if (maze_array_reserve(&solver->account, solver->state, depth + count, sizeof(u32)))
		return -ENOMEM;

	mark_as_being_tried(solver, top);
	for (u32 i = 0; i < count; i++) {
		maze_clear(solver->untouched, fresh[i]);
		*stacked(solver, depth++) = fresh[i];
	}
	if (top == solver->task.goal) {
		result->status = MAZE_FOUND;
	} else if (!count) {
		maze_pop(&solver->stack, &solver->grid);
		if (!--depth)
			result->status = MAZE_NO_PATH;
	}
	result->steps++;
	maze_report_stack(solver, depth, depth ? *stacked(solver, depth - 1) : solver->task.start);
	return 0;
}

static int push_all_advance(struct maze_solver *solver, u32 steps)
{
	int err = 0;

	while (steps-- && !err && solver->result.status == MAZE_PAUSED)
		err = look_at_top(solver);
	return err;
}

/* This sets the cells of the path too, but the mark for the path is painted over this one. */
static int push_all_mark_waiting(const struct maze_solver *solver, u64 *plane)
{
	for (u32 i = 0; i < solver->result.depth; i++) {
		maze_set(plane, *stacked(solver, i));
		if (maze_killed_at(i))
			return -EINTR;
	}
	return 0;
}

const struct maze_search maze_push_all = {
	.algorithm	= MAZE_PUSH_ALL,
	.state_size	= sizeof(struct maze_array),
	.reserve	= push_all_reserve,
	.release	= push_all_release,
	.begin		= push_all_begin,
	.advance	= push_all_advance,
	.mark_waiting	= push_all_mark_waiting,
};
