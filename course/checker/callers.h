/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Calls that may sleep, each in a thread of its own. They are for use after take_processors(). */
#ifndef CHECKER_CALLERS_H
#define CHECKER_CALLERS_H

#include <pthread.h>
#include <stdatomic.h>

#include "harness.h"

/* More turns than a worker can need to get from the end of its search to its wake-up call. */
#define TURNS_TO_WAKE	3000

struct caller {
	long (*attempt)(void);
	pthread_t thread;
	long answer;
	atomic_bool returned;
};

void give_worker_a_turn(void);
void start_caller(struct caller *caller, long (*attempt)(void));
long answer_of(struct caller *caller);

#endif
