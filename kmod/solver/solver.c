// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Creates and destroys a solver, and runs any of the searches on it, a slice at a time. */
#include "search.h"

/* Every state has room for so many starts, so that floods from a few cells can share one. */
#define LEAST_STARTS	32
/* After so many steps, astar has taken long enough that a look round its goal costs little more. */
#define POCKET_STEPS	8192

static size_t solver_bytes(void)
{
	return sizeof(struct maze_solver) + maze_search_count * sizeof(struct maze_state);
}

/* The scratch memory, with the flood's list of tiles behind it. */
static size_t piece_bytes(const struct maze_grid *grid)
{
	return MAZE_PIECE + (maze_few_tiles(grid) + 1) * sizeof(u32);
}

/* The longest path goes through every cell. With the border, this also has room for two planes. */
static size_t stack_bytes(const struct maze_grid *grid)
{
	return maze_moves_bytes(maze_plane_cells(grid));
}

static size_t diagonal_bytes(const struct maze_grid *grid)
{
	return (grid->rows * grid->cols / 64 + 1) * sizeof(u64);
}

/* After a failure, maze_destroy() frees whatever this has allocated. */
static int allocate_arrays(struct maze_solver *solver)
{
	struct maze_account *account = &solver->account;
	struct maze_grid *grid = &solver->grid;

	grid->open = maze_alloc(account, maze_plane_bytes(grid));
	if (!grid->open)
		return -ENOMEM;
	solver->untouched = maze_alloc(account, maze_plane_bytes(grid));
	if (!solver->untouched)
		return -ENOMEM;
	solver->stack.moves = maze_alloc(account, stack_bytes(grid));
	if (!solver->stack.moves)
		return -ENOMEM;
	solver->piece = maze_alloc(account, piece_bytes(grid));
	if (!solver->piece)
		return -ENOMEM;
	solver->flood.tiles = (u32 *)solver->piece + MAZE_PIECE / sizeof(u32);

	if (!(grid->flags & MAZE_LOAD_COSTS))
		return 0;
	grid->costs = maze_alloc(account, maze_plane_cells(grid));
	return grid->costs ? 0 : -ENOMEM;
}

/* The grid of a new solver is all walls, until maze_grid_pack() fills it. */
struct maze_solver *maze_create(const struct maze_load *load)
{
	struct maze_account account = { .user = maze_calling_user() };
	struct maze_solver *solver;

	solver = maze_alloc(&account, solver_bytes());
	if (!solver)
		return NULL;
	solver->account = account;
	maze_grid_measure(&solver->grid, load->rows, load->cols);
	solver->grid.flags = load->flags;
	if (allocate_arrays(solver)) {
		maze_destroy(solver);
		return NULL;
	}
	return solver;
}

static void destroy_state(struct maze_solver *solver, const struct maze_search *search, void *data)
{
	if (data && search->release)
		search->release(solver, data);
	maze_free(&solver->account, data, search->state_size);
}

/* Takes NULL too, and a solver that maze_create() could not finish. */
void maze_destroy(struct maze_solver *solver)
{
	struct maze_account account;

	if (!solver)
		return;
	for (u32 slot = 0; slot < maze_search_count; slot++)
		destroy_state(solver, maze_searches[slot], solver->states[slot].data);
	if (solver->flood.map)
		maze_map_put(solver->flood.map);

	/* The account lies inside the solver, which is freed last, so work with a copy. */
	account = solver->account;
	maze_free(&account, solver->flood.goals, maze_plane_bytes(&solver->grid));
	maze_free(&account, solver->stack.diagonal, diagonal_bytes(&solver->grid));
	maze_free(&account, solver->grid.costs, maze_plane_cells(&solver->grid));
	maze_free(&account, solver->piece, piece_bytes(&solver->grid));
	maze_free(&account, solver->stack.moves, stack_bytes(&solver->grid));
	maze_free(&account, solver->untouched, maze_plane_bytes(&solver->grid));
	maze_free(&account, solver->grid.open, maze_plane_bytes(&solver->grid));
	maze_free(&account, solver, solver_bytes());
}

/* Builds a state in @fresh, unless the one that the solver has kept will do for @task. */
static int create_state(struct maze_solver *solver, const struct maze_task *task,
			struct maze_state *fresh)
{
	const struct maze_search *search = task->search;

	if (!search->state_size || task->start_count <= solver->states[task->slot].starts)
		return 0;
	fresh->starts = max_t(u32, task->start_count, LEAST_STARTS);
	fresh->data = maze_alloc(&solver->account, search->state_size);
	if (!fresh->data)
		return -ENOMEM;
	return search->reserve ? search->reserve(solver, fresh->data, fresh->starts) : 0;
}

/*
 * Gives the solver the memory that @task needs in order to begin. All of it is built aside and put
 * in place only at the end, so after a failure the earlier search can go on as if nothing happened.
 */
static int reserve(struct maze_solver *solver, const struct maze_task *task)
{
	struct maze_state fresh = {};
	u64 *diagonal = NULL;

	if (create_state(solver, task, &fresh))
		goto undo;
	if (task->flags & MAZE_DIAGONALS && !solver->stack.diagonal) {
		diagonal = maze_alloc(&solver->account, diagonal_bytes(&solver->grid));
		if (!diagonal)
			goto undo;
	}
	if (task->needs_map && !solver->flood.map) {
		solver->flood.map = maze_map_create(&solver->account,
						    maze_map_bytes(&solver->grid));
		if (!solver->flood.map)
			goto undo;
	}

	/* Nothing can fail from here on. */
	if (diagonal)
		solver->stack.diagonal = diagonal;
	if (fresh.data) {
		destroy_state(solver, task->search, solver->states[task->slot].data);
		solver->states[task->slot] = fresh;
	}
	return 0;

undo:
	maze_free(&solver->account, diagonal, diagonal_bytes(&solver->grid));
	destroy_state(solver, task->search, fresh.data);
	return -ENOMEM;
}

/* Replaces the earlier search with @task, or gives -ENOMEM and changes nothing. */
int maze_begin(struct maze_solver *solver, const struct maze_task *task)
{
	int err = reserve(solver, task);
	u64 began_ns = maze_now_ns();

	if (err)
		return err;
	maze_untouch(solver);
	solver->task = *task;
	solver->state = solver->states[task->slot].data;
	solver->result = (struct maze_result){ .status = MAZE_PAUSED };
	solver->stack.depth = 0;
	solver->stack.top = task->start;
	solver->cell = task->start;
	solver->untraced = 0;
	solver->resumed = false;
	solver->flood.best_goal = MAZE_NO_CELL;
	maze_clear(solver->untouched, task->start);
	task->search->begin(solver);

	if (task->start == task->goal) {
		maze_push_start(solver);
		solver->result.status = MAZE_FOUND;
	}
	solver->result.solve_ns = maze_now_ns() - began_ns;
	return 0;
}

/* @edit has passed maze_check_edit(). */
void maze_edit(struct maze_solver *solver, const struct maze_edit *edit)
{
	struct maze_grid *grid = &solver->grid;
	u32 cell = maze_checked_cell(grid, edit->cell), tile = maze_tile(cell);
	u64 touched;

	/* The two planes go on differing in the same cells, which maze_untouch() relies on. */
	touched = grid->open[tile] ^ solver->untouched[tile];
	maze_grid_edit(grid, cell, edit->value);
	solver->untouched[tile] = grid->open[tile] ^ touched;

	for (u32 slot = 0; slot < maze_search_count; slot++)
		if (solver->states[slot].data && maze_searches[slot]->tile_edited)
			maze_searches[slot]->tile_edited(solver, solver->states[slot].data, tile);
}

/* Lets the search take @steps more steps. Its path will change, so reading starts over. */
void maze_allow(struct maze_solver *solver, u64 steps)
{
	solver->last_step = solver->result.steps + steps;
	solver->offset = 0;
}

/* Tracing a path back does not count as steps, so max_steps does not pause it. */
bool maze_has_work(const struct maze_solver *solver)
{
	return solver->result.status == MAZE_PAUSED &&
	       (solver->untraced || solver->result.steps < solver->last_step);
}

/*
 * The look comes after the same step however the search is paused, so the result is the same too.
 */
static int advance(struct maze_solver *solver, u32 steps)
{
	const struct maze_search *search = solver->task.search;
	int err;

	if (search->algorithm != MAZE_ASTAR || solver->result.steps >= POCKET_STEPS)
		return search->advance(solver, steps);
	err = search->advance(solver, min_t(u32, steps, POCKET_STEPS - solver->result.steps));
	if (solver->result.steps == POCKET_STEPS && solver->result.status == MAZE_PAUSED &&
	    !solver->untraced && maze_goal_is_walled_in(solver)) {
		solver->result.status = MAZE_NO_PATH;
		return 0;
	}
	return err;
}

/* Returns 0, or -ENOMEM, which leaves the search paused. */
int maze_run_slice(struct maze_solver *solver)
{
	const struct maze_search *search = solver->task.search;
	u32 steps = min_t(u64, solver->last_step - solver->result.steps, MAZE_SLICE);
	u64 began_ns = maze_now_ns();
	int err = 0;

	if (!maze_has_work(solver))
		return 0;
	if (!solver->untraced)
		err = advance(solver, steps);
	if (solver->untraced) {
		search->trace(solver, min_t(u32, solver->untraced, MAZE_SLICE));
		maze_end_trace(solver);
	}
	solver->result.solve_ns += maze_now_ns() - began_ns;
	return err;
}

/* The cells that read() would give. */
u32 maze_path_cells(const struct maze_solver *solver)
{
	return solver->result.status == MAZE_STACK_FULL ? 0 : solver->stack.depth;
}

void maze_get_result(const struct maze_solver *solver, struct maze_result *result)
{
	*result = solver->result;
	result->path_cells = maze_path_cells(solver);
	result->cell = maze_point_of(&solver->grid, solver->cell);
}

/**
 * maze_run() - search until the search ends, its steps are used up, or a signal comes
 * @solver: a solver that a load, solve, flood or resume has just set up
 * @result: receives the result
 *
 * Signals are looked for after each slice and not before it, so every call makes progress.
 *
 * Return: 0, or -ENOMEM, which leaves the search paused.
 */
int maze_run(struct maze_solver *solver, struct maze_result *result)
{
	int err;

	do {
		err = maze_run_slice(solver);
	} while (!err && !maze_yield() && maze_has_work(solver));
	maze_get_result(solver, result);
	return err;
}
