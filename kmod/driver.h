/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the driver's files share. */
#ifndef MAZE_DRIVER_H
#define MAZE_DRIVER_H

#include <linux/seq_file.h>
#include <linux/uaccess.h>

#include "solver/solver.h"

/**
 * struct maze_limits - the module parameters, as one call sees them from start to end
 * @max_cells: the most cells in a grid
 * @max_steps: the most steps in a call
 * @max_bytes: the most memory that all open files together may hold
 */
struct maze_limits {
	unsigned long max_cells;
	unsigned long max_steps;
	unsigned long max_bytes;
};

/* fdinfo.c */
void maze_show_state(struct seq_file *out, const struct maze_solver *solver, size_t offset);

/* limits.c */
void maze_limits_init(void);
struct maze_limits maze_read_limits(void);

/* transfer.c */
int maze_request_in(void *request, size_t size, const void __user *user, size_t user_size);
int maze_request_out(void __user *user, size_t user_size, const void *request, size_t size);
int maze_copy_grid_in(struct maze_solver *solver, const struct maze_load *load);
int maze_copy_marks_out(struct maze_solver *solver, const struct maze_marks *marks);
ssize_t maze_copy_path_out(struct maze_solver *solver, size_t offset, char __user *buffer,
			   size_t count);

#endif
