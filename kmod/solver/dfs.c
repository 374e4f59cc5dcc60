// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Depth-first search: push the first neighbour that was never entered, or pop if there is none. */
#include "search.h"

static int dfs_advance(struct maze_solver *solver, u32 steps)
{
	const struct maze_grid *grid = &solver->grid;
	struct maze_stack *stack = &solver->stack;
	struct maze_result *result = &solver->result;

	while (steps-- && result->status == MAZE_PAUSED) {
		u32 place = 0;

		while (place < MAZE_MOVES &&
		       !maze_test(solver->untouched,
				  maze_neighbour(grid, stack->top, solver->order[place])))
			place++;

		if (place < MAZE_MOVES && stack->depth == solver->limit) {
			result->status = MAZE_STACK_FULL;
			break;
		}
		if (place == MAZE_MOVES) {
			maze_pop(stack, grid);
			if (!stack->depth)
				result->status = MAZE_NO_PATH;
		} else {
			maze_push(stack, grid, solver->order[place]);
			maze_clear(solver->untouched, stack->top);
			if (stack->top == solver->goal)
				result->status = MAZE_FOUND;
		}
		result->steps++;
		maze_report_stack(solver, stack->depth, stack->top);
	}
	return 0;
}

const struct maze_search maze_dfs = {
	.begin		= maze_push_start,
	.advance	= dfs_advance,
};
