// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A solver's life, and the loop that runs any search in slices. */
#include "search.h"

static size_t stack_bytes(const struct maze_grid *grid)
{
	return maze_moves_bytes(grid->rows * grid->cols);
}

struct maze_solver *maze_create(u32 rows, u32 cols, size_t max_bytes)
{
	struct maze_account account = { .limit = max_bytes };
	struct maze_solver *solver;
	struct maze_grid *grid;

	solver = maze_alloc(&account, sizeof(*solver));
	if (!solver)
		return NULL;
	solver->account = account;
	grid = &solver->grid;
	maze_grid_measure(grid, rows, cols);

	grid->open = maze_alloc(&solver->account, maze_plane_bytes(grid));
	if (!grid->open)
		goto destroy;
	solver->untouched = maze_alloc(&solver->account, maze_plane_bytes(grid));
	if (!solver->untouched)
		goto destroy;
	solver->stack.moves = maze_alloc(&solver->account, stack_bytes(grid));
	if (!solver->stack.moves)
		goto destroy;
	solver->piece = maze_alloc(&solver->account, MAZE_PIECE);
	if (!solver->piece)
		goto destroy;
	return solver;

destroy:
	maze_destroy(solver);
	return NULL;
}

void maze_destroy(struct maze_solver *solver)
{
	struct maze_account account;
	struct maze_grid *grid;

	if (!solver)
		return;
	account = solver->account;
	grid = &solver->grid;
	maze_buffer_free(&account, &solver->astar.deque);
	maze_free(&account, solver->astar.phase, maze_plane_bytes(grid));
	maze_free(&account, solver->bfs.moves, maze_moves_bytes(grid->tiles * 64));
	maze_buffer_free(&account, &solver->cells);
	maze_free(&account, solver->piece, MAZE_PIECE);
	maze_free(&account, solver->stack.moves, stack_bytes(grid));
	maze_free(&account, solver->untouched, maze_plane_bytes(grid));
	maze_free(&account, grid->open, maze_plane_bytes(grid));
	maze_free(&account, solver, sizeof(*solver));
}

/* Tracing back is not made of steps, so only a signal pauses it. */
static void trace_slice(struct maze_solver *solver)
{
	solver->search->trace(solver, min_t(u32, solver->untraced, MAZE_SLICE));
	if (solver->untraced)
		return;
	solver->stack.depth = solver->length + 1;
	maze_report_stack(solver, solver->stack.depth, solver->goal);
	solver->result.status = MAZE_FOUND;
}

/* The signal check follows the slice, so every call gets somewhere. */
static int run(struct maze_solver *solver, u64 max_steps, u64 step_limit, u64 began_ns)
{
	struct maze_result *result = &solver->result;
	u64 last_step;
	int err = 0;

	last_step = result->steps + (max_steps && max_steps < step_limit ? max_steps : step_limit);
	while (result->status == MAZE_PAUSED) {
		u32 steps = min_t(u64, last_step - result->steps, MAZE_SLICE);

		if (!solver->untraced) {
			if (!steps)
				break;
			err = solver->search->advance(solver, steps);
		}
		if (solver->untraced)
			trace_slice(solver);
		if (err || maze_yield())
			break;
	}

	result->path_cells = result->status == MAZE_STACK_FULL ? 0 : solver->stack.depth;
	result->cell = maze_point_of(&solver->grid, solver->cell);
	result->solve_ns += maze_now_ns() - began_ns;
	solver->cursor = (struct maze_cursor){ 0, maze_point_of(&solver->grid, solver->start) };
	return err;
}

/* Runs a query that maze_prepare() has accepted, for at most @step_limit steps. */
int maze_start(struct maze_solver *solver, const struct maze_query *query, u64 step_limit)
{
	u64 began_ns = maze_now_ns();

	maze_adopt_query(solver, query);
	solver->result = (struct maze_result){ .status = MAZE_PAUSED };
	solver->stack.depth = 0;
	solver->stack.top = solver->start;
	solver->cell = solver->start;
	solver->untraced = 0;
	maze_copy(solver->untouched, solver->grid.open, maze_plane_bytes(&solver->grid));
	maze_clear(solver->untouched, solver->start);
	solver->search->begin(solver);

	if (solver->start == solver->goal) {
		maze_push_start(solver);
		solver->result.status = MAZE_FOUND;
	}
	return run(solver, query->max_steps, step_limit, began_ns);
}

int maze_resume(struct maze_solver *solver, u64 max_steps, u64 step_limit)
{
	if (solver->result.status == MAZE_FOUND && solver->search->next_path) {
		solver->search->next_path(solver);
		solver->result.status = MAZE_PAUSED;
	}
	if (solver->result.status != MAZE_PAUSED)
		return 0;
	return run(solver, max_steps, step_limit, maze_now_ns());
}
