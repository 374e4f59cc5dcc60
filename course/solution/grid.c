// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The grid, a byte a cell: its upload and its edits. */
#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "solution.h"

static u8 mark_of(const struct grid *grid, u8 value)
{
	bool wall = grid->zero_is_wall ? !value : value;

	return wall ? MAZE_MARK_WALL : MAZE_MARK_UNTOUCHED;
}

void grid_free(struct grid *grid)
{
	if (!grid)
		return;
	kvfree(grid->stack);
	kvfree(grid->marks);
	kfree(grid);
}

static int upload(struct grid *grid, const u8 __user *cells)
{
	for (u32 row = 0; row < grid->rows; row++) {
		size_t first = (size_t)row * grid->cols;

		if (copy_from_user(grid->marks + first, cells + first, grid->cols))
			return -EFAULT;
		for (size_t i = first; i < first + grid->cols; i++)
			grid->marks[i] = mark_of(grid, grid->marks[i]);
		cond_resched();
	}
	return 0;
}

/* Checks the whole request and builds its grid aside, so that a refusal changes nothing. */
struct grid *grid_create(const struct maze_load *load)
{
	struct grid *grid;
	int err = -ENOMEM;

	if (!load->rows || !load->cols || load->reserved || load->flags & ~MAZE_LOAD_ZERO_IS_WALL)
		return ERR_PTR(-EINVAL);
	if (load->rows > MAZE_MAX_SIDE || load->cols > MAZE_MAX_SIDE ||
	    (u64)load->rows * load->cols > MAZE_MAX_CELLS)
		return ERR_PTR(-EFBIG);

	grid = kzalloc(sizeof(*grid), GFP_CLIENT);
	if (!grid)
		return ERR_PTR(-ENOMEM);
	grid->rows = load->rows;
	grid->cols = load->cols;
	grid->zero_is_wall = load->flags & MAZE_LOAD_ZERO_IS_WALL;
	grid->marks = kvmalloc(grid_cells(grid), GFP_CLIENT);
	grid->stack = kvmalloc_array(grid_cells(grid), sizeof(*grid->stack), GFP_CLIENT);
	if (!grid->marks || !grid->stack)
		goto free;

	err = upload(grid, u64_to_user_ptr(load->cells));
	if (err)
		goto free;
	err = search_check(grid, &load->query);
	if (err)
		goto free;
	return grid;

free:
	grid_free(grid);
	return ERR_PTR(err);
}

int grid_edit(struct grid *grid, const struct maze_edit *edit)
{
	if (!grid_has(grid, edit->cell) || edit->value > U8_MAX)
		return -EINVAL;
	grid->marks[grid_index(grid, edit->cell)] = mark_of(grid, edit->value);
	/* The old path may lead through the new wall. */
	grid->result.status = 0;
	return 0;
}
