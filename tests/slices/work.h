/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Measures the longest stretch of work that the solver does without a break. */
#ifndef TESTS_WORK_H
#define TESTS_WORK_H

#include "solver/requests.h"

/* Gives the longest stretch since the last call of this, and starts to measure again. */
u64 take_longest_stretch(void);

/*
 * Runs one slice, and counts all of it as one stretch. A yield in its middle would let other tasks
 * run, but would neither answer a signal nor give the next background search its turn.
 */
int run_counted_slice(struct maze_solver *solver);

#endif
