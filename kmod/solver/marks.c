// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Tells the client each cell's part in the search. The solver's own planes say whether a cell is a
 * wall, untouched or tried. Two more, for the path and the waiting cells, exist only for the call.
 */
#include "checks.h"
#include "search.h"

static int mark_path(const struct maze_solver *solver, u64 *plane)
{
	u32 cell = solver->task.start;

	for (u32 index = 0; index < solver->stack.depth; index++) {
		if (index)
			cell = maze_neighbour(&solver->grid, cell, maze_path_move(solver, index));
		maze_set(plane, cell);
		if (maze_killed_at(index))
			return -EINTR;
	}
	return 0;
}

/* Gives the marks of the cells from number @first on, counting row by row. */
static void unpack_marks(const struct maze_solver *solver, const u64 *path, const u64 *waiting,
			 u32 first, u8 *marks, u32 count)
{
	const struct maze_grid *grid = &solver->grid;
	struct maze_point point = { first / grid->cols, first % grid->cols };

	while (count--) {
		u32 cell = maze_cell(grid, point);
		u8 mark = maze_test(grid->open, cell) ? MAZE_MARK_TRIED : MAZE_MARK_WALL;

		mark = maze_test(solver->untouched, cell) ? MAZE_MARK_UNTOUCHED : mark;
		mark = maze_test(waiting, cell) ? MAZE_MARK_WAITING : mark;
		*marks++ = maze_test(path, cell) ? MAZE_MARK_PATH : mark;
		if (++point.col == grid->cols)
			point = (struct maze_point){ point.row + 1, 0 };
	}
}

static int send_pieces(struct maze_solver *solver, const u64 *path, const u64 *waiting,
		       u64 address)
{
	u32 total = solver->grid.rows * solver->grid.cols;

	for (u32 done = 0; done < total; done += MAZE_PIECE) {
		u32 count = min_t(u32, total - done, MAZE_PIECE);

		if (done && maze_yield_killed())
			return -EINTR;
		unpack_marks(solver, path, waiting, done, solver->piece, count);
		if (maze_copy_out(address + done, solver->piece, count))
			return maze_refuse_unwritable("cells", address, total);
	}
	return 0;
}

/* Writes a byte for each cell to the client's @address. */
int maze_send_marks(struct maze_solver *solver, u64 address)
{
	const struct maze_search *search = solver->task.search;
	size_t bytes = 2 * maze_plane_bytes(&solver->grid);
	u64 *path = maze_alloc(&solver->account, bytes), *waiting;
	int err;

	if (!path)
		return -ENOMEM;
	waiting = path + solver->grid.tiles;
	err = mark_path(solver, path);
	if (!err && search->mark_waiting)
		err = search->mark_waiting(solver, waiting);
	if (!err)
		err = send_pieces(solver, path, waiting, address);
	maze_free(&solver->account, path, bytes);
	return err;
}
