// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Every copy to and from user memory.
 *
 * Each byte is fetched once, so a client that changes its request or its grid in mid-call gains
 * nothing. Large copies go through the solver's one piece of scratch memory, with a yield point
 * after each piece; the caller holds the file's lock, or has not yet shared the solver.
 */
#include "driver.h"

int maze_request_in(void *request, size_t size, const void __user *user, size_t user_size)
{
	if (user_size < size)
		return -EINVAL;
	return copy_struct_from_user(request, size, user, user_size);
}

int maze_request_out(void __user *user, size_t user_size, const void *request, size_t size)
{
	if (user_size < size)
		return -EINVAL;
	if (copy_to_user(user, request, size) || clear_user(user + size, user_size - size))
		return -EFAULT;
	return 0;
}

int maze_copy_grid_in(struct maze_solver *solver, const struct maze_load *load)
{
	const u8 __user *cells = u64_to_user_ptr(load->cells);
	u32 total = load->rows * load->cols;

	for (u32 done = 0; done < total; done += MAZE_PIECE) {
		u32 count = min_t(u32, total - done, MAZE_PIECE);

		if (done && maze_yield())
			return -ERESTARTSYS;
		if (copy_from_user(solver->piece, cells + done, count))
			return -EFAULT;
		maze_grid_pack(&solver->grid, done, solver->piece, count,
			       load->flags & MAZE_LOAD_ZERO_IS_WALL);
	}
	return 0;
}

int maze_copy_marks_out(struct maze_solver *solver, const struct maze_marks *marks)
{
	u8 __user *cells = u64_to_user_ptr(marks->cells);
	u32 total = solver->grid.rows * solver->grid.cols;
	struct maze_overlay overlay;
	int err;

	if (marks->size < total)
		return -ERANGE;
	err = maze_overlay_create(solver, &overlay);
	if (err)
		return err == -EINTR ? -ERESTARTSYS : err;

	for (u32 done = 0; done < total && !err; done += MAZE_PIECE) {
		u32 count = min_t(u32, total - done, MAZE_PIECE);

		maze_unpack_marks(solver, &overlay, done, solver->piece, count);
		if (copy_to_user(cells + done, solver->piece, count))
			err = -EFAULT;
		else if (done + count < total && maze_yield())
			err = -ERESTARTSYS;
	}
	maze_overlay_destroy(solver, &overlay);
	return err;
}

/* Copies the path's bytes from @offset on. A fault or a signal after the first byte shortens it. */
ssize_t maze_copy_path_out(struct maze_solver *solver, size_t offset, char __user *buffer,
			   size_t count)
{
	size_t done = 0;

	while (done < count) {
		size_t bytes = count - done, missed;
		const void *piece = maze_unpack_path(solver, offset + done, &bytes);

		missed = copy_to_user(buffer + done, piece, bytes);
		done += bytes - missed;
		if (missed && !done)
			return -EFAULT;
		if (missed || !bytes || maze_yield())
			break;
	}
	return done;
}
