// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Habits that no answer shows: who pays for memory, and whether others can run or end a wait. */
#include "watched.h"

/* The first call is not watched, since it may set up something that all files share. */
void expect_charged(enum scene scene, const struct act *act)
{
	struct client *client = file_in(scene);
	struct watch_report report;

	EXPECT_OK(perform(act, client, 0).returned);
	client = file_in(scene);
	begin_order(WATCH_COUNT, 0, 0);
	perform(act, client, 0);
	report = end_order();
	DEMAND(!*report.uncharged, "%s keeps memory from %s, which is charged to nobody", act->name,
	       report.uncharged);
}

/* A copy can take any time, so whoever waits for a mutex that is held across one may wait long. */
void expect_killable(enum scene scene, const struct act *act)
{
	struct client *client = file_in(scene);
	struct watch_report report;

	context("%s", act->name);
	begin_order(WATCH_COUNT, 0, 0);
	perform(act, client, 0);
	report = end_order();
	DEMAND(!*report.unkillable, "It took the mutex at %s, where not even kill -9 ends a wait",
	       report.unkillable);
}

/* How often the driver offers the processor to others during a request, which must succeed. */
u32 yields_in(struct client *client, unsigned long request, void *argument)
{
	begin_order(WATCH_COUNT, WATCH_YIELD, 0);
	EXPECT_OK(call(client, request, argument));
	return end_order().events;
}
