// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Backtracking: depth first, but a popped cell is untouched again, so every simple path comes up
 * in turn.
 *
 * A recursive version keeps a loop counter in each frame. Here the stack needs none: the move that
 * a pop returns says where the cell beneath had got to.
 */
#include "search.h"

static void backtrack_begin(struct maze_solver *solver)
{
	maze_push_start(solver);
	solver->backtrack.next = 0;
}

static u32 place_in_order(const struct maze_solver *solver, u32 move)
{
	u32 place = 0;

	while (solver->order[place] != move)
		place++;
	return place;
}

static int backtrack_advance(struct maze_solver *solver, u32 steps)
{
	const struct maze_grid *grid = &solver->grid;
	struct maze_stack *stack = &solver->stack;
	struct maze_result *result = &solver->result;

	while (steps-- && result->status == MAZE_PAUSED) {
		u32 place = solver->backtrack.next;

		while (place < MAZE_MOVES &&
		       !maze_test(solver->untouched,
				  maze_neighbour(grid, stack->top, solver->order[place])))
			place++;

		if (place < MAZE_MOVES && stack->depth == solver->limit) {
			result->status = MAZE_STACK_FULL;
			break;
		}
		if (place == MAZE_MOVES) {
			maze_set(solver->untouched, stack->top);
			solver->backtrack.next = place_in_order(solver, maze_pop(stack, grid)) + 1;
			/* With the start popped, every choice has been tried. */
			if (!stack->depth)
				result->status = MAZE_NO_PATH;
		} else {
			maze_push(stack, grid, solver->order[place]);
			maze_clear(solver->untouched, stack->top);
			solver->backtrack.next = 0;
			if (stack->top == solver->goal)
				result->status = MAZE_FOUND;
		}
		result->steps++;
		maze_report_stack(solver, stack->depth, stack->top);
	}
	return 0;
}

/* No simple path goes on through the goal, so its next step is a pop. */
static void backtrack_next_path(struct maze_solver *solver)
{
	solver->backtrack.next = MAZE_MOVES;
}

const struct maze_search maze_backtrack = {
	.begin		= backtrack_begin,
	.advance	= backtrack_advance,
	.next_path	= backtrack_next_path,
};
