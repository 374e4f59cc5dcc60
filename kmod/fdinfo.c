// SPDX-License-Identifier: GPL-2.0 OR MIT
/* An open file's state, as the lines of /proc/PID/fdinfo/FD. */
#include "driver.h"

void maze_show_state(struct seq_file *out, const struct maze_solver *solver, size_t offset)
{
	static const char *const states[] = {
		[MAZE_FOUND]		= "found",
		[MAZE_NO_PATH]		= "no-path",
		[MAZE_STACK_FULL]	= "stack-full",
		[MAZE_PAUSED]		= "paused",
	};

	if (!solver) {
		seq_puts(out, "maze-state:\tempty\n");
		return;
	}
	seq_printf(out, "maze-state:\t%s\n", states[solver->result.status]);
	seq_printf(out, "maze-rows:\t%u\n", solver->grid.rows);
	seq_printf(out, "maze-cols:\t%u\n", solver->grid.cols);
	seq_printf(out, "maze-algorithm:\t%u\n", solver->algorithm);
	seq_printf(out, "maze-steps:\t%llu\n", solver->result.steps);
	seq_printf(out, "maze-depth:\t%u\n", solver->result.depth);
	seq_printf(out, "maze-path-cells:\t%u\n", solver->result.path_cells);
	seq_printf(out, "maze-bytes-read:\t%zu\n", offset);
	seq_printf(out, "maze-bytes-held:\t%zu\n", solver->account.held);
}
