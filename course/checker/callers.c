// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <sched.h>

#include "callers.h"

void give_worker_a_turn(void)
{
	usleep(500);
}

static void *run_caller(void *argument)
{
	struct caller *caller = argument;

	caller->answer = caller->attempt();
	caller->returned = true;
	return NULL;
}

/* When this returns, the call has either returned or gone to sleep. */
void start_caller(struct caller *caller, long (*attempt)(void))
{
	*caller = (struct caller){ .attempt = attempt };
	EXPECT(!pthread_create(&caller->thread, NULL, run_caller, caller));
	sched_yield();
}

long answer_of(struct caller *caller)
{
	for (u32 turns = 0; !caller->returned; turns++) {
		if (turns == TURNS_TO_WAKE)
			broken(__FILE__, __LINE__, "The search stopped, but the call slept on");
		give_worker_a_turn();
	}
	pthread_join(caller->thread, NULL);
	return caller->answer;
}
