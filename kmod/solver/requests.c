// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The requests, as requests.h describes them.
 *
 * Large arrays cross to and from the client in pieces, through the solver's scratch memory, and
 * other tasks may run between two pieces. Each byte is fetched only once, so a client gains nothing
 * by changing its grid in the middle of a call.
 */
#include "checks.h"
#include "requests.h"
#include "search.h"

/* A client's 0 means the limit itself, which also caps any larger number. */
static u64 steps_allowed(u64 wanted, const struct maze_limits *limits)
{
	return wanted && wanted < limits->max_steps ? wanted : limits->max_steps;
}

static int check_background(u32 flags, const struct maze_limits *limits)
{
	if (flags & MAZE_QUERY_BACKGROUND && !limits->max_background)
		return maze_refuse(-EPERM,
				   "query.flags: 0x%x has BACKGROUND, but max_background is 0",
				   flags);
	return 0;
}

void maze_describe_grid(const struct maze_solver *solver, struct maze_info *info)
{
	*info = (struct maze_info){};
	if (solver) {
		info->bytes_held = solver->account.held;
		info->rows = solver->grid.rows;
		info->cols = solver->grid.cols;
	}
}

void maze_describe_limits(const struct maze_limits *limits, struct maze_info *info)
{
	info->max_cells = limits->max_cells;
	info->max_steps = limits->max_steps;
	info->max_side = MAZE_MAX_SIDE;
	info->algorithms = maze_algorithms();
}

int maze_request_result(const struct maze_solver *solver, struct maze_result *result)
{
	if (!maze_holds_search(solver))
		return maze_refuse_without_search(solver);
	maze_get_result(solver, result);
	return 0;
}

static int upload(struct maze_solver *solver, const struct maze_load *load)
{
	const u32 cells_a_byte = load->flags & MAZE_LOAD_BITS ? 8 : 1;
	const u32 row_bytes = DIV_ROUND_UP(load->cols, cells_a_byte);
	const size_t total = (size_t)load->rows * row_bytes;
	u8 *band = solver->piece;

	for (u32 top = 0; top < load->rows; top += 8) {
		for (u32 left = 0; left < row_bytes; left += MAZE_BAND_BYTES) {
			struct maze_point from = { top, left * cells_a_byte };

			if ((top || left) && maze_yield_killed())
				return -EINTR;
			for (u32 row = top; row < top + 8 && row < load->rows; row++)
				if (maze_copy_in(band + row % 8 * MAZE_BAND_BYTES,
						 load->cells + row * row_bytes + left,
						 min_t(u32, row_bytes - left, MAZE_BAND_BYTES)))
					return maze_refuse_unreadable("cells", load->cells, total);
			maze_grid_pack(&solver->grid, from, band);
		}
	}
	maze_grid_count_squares(&solver->grid);
	maze_untouch_all(solver);
	return 0;
}

int maze_request_load(struct maze_solver **fresh, const struct maze_load *load,
		      const struct maze_limits *limits)
{
	struct maze_solver *solver;
	int err;

	err = maze_check_load(load, limits->max_cells);
	if (err)
		return err;
	solver = maze_create(load);
	if (!solver)
		return -ENOMEM;
	err = upload(solver, load);
	if (err)
		goto destroy;
	err = maze_request_solve(solver, &load->query, limits);
	if (err)
		goto destroy;
	*fresh = solver;
	return 0;

destroy:
	maze_destroy(solver);
	return err;
}

int maze_request_solve(struct maze_solver *solver, const struct maze_query *query,
		       const struct maze_limits *limits)
{
	struct maze_task task;
	int err;

	if (!solver)
		return maze_refuse_without_search(false);
	err = check_background(query->flags, limits);
	if (err)
		return err;
	err = maze_check_query(&solver->grid, query);
	if (err)
		return err;
	maze_task_of_query(&solver->grid, query, &task);
	err = maze_begin(solver, &task);
	if (err)
		return err;

	maze_allow(solver, steps_allowed(query->max_steps, limits));
	return 0;
}

int maze_request_flood(struct maze_solver *solver, const struct maze_flood *flood,
		       const struct maze_limits *limits)
{
	struct maze_task task;
	int err;

	if (!solver)
		return maze_refuse_without_search(false);
	err = check_background(flood->query.flags, limits);
	if (err)
		return err;
	err = maze_check_flood(flood);
	if (err)
		return err;
	maze_task_of_flood(&solver->grid, flood, &task);
	task.needs_map = !limits->only_paths || !flood->goal_count;
	err = maze_begin_flood(solver, flood, &task);
	if (err)
		return err;

	maze_allow(solver, steps_allowed(flood->query.max_steps, limits));
	return 0;
}

int maze_request_resume(struct maze_solver *solver, u64 max_steps,
			const struct maze_limits *limits)
{
	bool next_path;

	if (!maze_holds_search(solver))
		return maze_refuse_without_search(solver);
	next_path = solver->result.status == MAZE_FOUND && solver->task.search->next_path;
	if (next_path || solver->result.status == MAZE_PAUSED) {
		int err = check_background(solver->task.flags, limits);

		if (err)
			return err;
	}

	solver->resumed = true;
	if (next_path) {
		solver->task.search->next_path(solver);
		solver->result.status = MAZE_PAUSED;
	}
	maze_allow(solver, steps_allowed(max_steps, limits));
	return 0;
}

int maze_request_marks(struct maze_solver *solver, const struct maze_marks *marks)
{
	if (!maze_holds_search(solver))
		return maze_refuse_without_search(solver);
	if (marks->size < solver->grid.rows * solver->grid.cols)
		return maze_refuse(-ERANGE, "size: %llu must be at least the grid's %u x %u",
				   marks->size, solver->grid.rows, solver->grid.cols);
	return maze_send_marks(solver, marks->cells);
}

/* A bad address makes the read short, unless no byte at all has been copied. */
ssize_t maze_request_read(struct maze_solver *solver, u64 buffer, size_t count)
{
	size_t done = 0;

	if (!maze_holds_search(solver))
		return maze_refuse_without_search(solver);
	while (done < count) {
		size_t bytes = count - done, missed;
		const void *piece = maze_unpack_path(solver, &bytes);

		missed = maze_copy_out(buffer + done, piece, bytes);
		solver->offset += bytes - missed;
		done += bytes - missed;
		if (missed && !done)
			return maze_refuse_unwritable("buffer", buffer, count);
		if (missed || !bytes || maze_yield_killed())
			break;
	}
	return done;
}

/* Fetches and makes edit number @index of those at @edits. */
static int make_edit(struct maze_solver *solver, u64 edits, size_t index)
{
	struct maze_edit edit;
	int err;

	if (maze_copy_in(&edit, edits + index * sizeof(edit), sizeof(edit)))
		return maze_refuse_unreadable("edits", edits, (index + 1) * sizeof(edit));
	err = maze_check_edit(&solver->grid, index, &edit);
	if (err)
		return err;
	maze_edit(solver, &edit);
	return 0;
}

/* A bad record or a bad address makes the write short, unless it comes first of all. */
ssize_t maze_request_write(struct maze_solver *solver, u64 edits, size_t count)
{
	const size_t record = sizeof(struct maze_edit);
	size_t done = 0;
	int err = 0;

	if (count % record)
		return maze_refuse(-EINVAL, "count: %zu must be a multiple of %zu", count, record);
	if (!solver)
		return maze_refuse_without_search(false);
	while (done < count / record) {
		err = make_edit(solver, edits, done);
		if (err || maze_killed_at(done++))
			break;
	}
	if (!done)
		return err;
	/* The old search's path may now lead through a wall. */
	solver->task.search = NULL;
	return done * record;
}
