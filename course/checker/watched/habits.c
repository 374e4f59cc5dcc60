// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Habits that no answer shows: who pays for memory, and whether others can run or end a wait. */
#include "watched.h"

/* Far more rounds than the few thousand after which a loop is to yield. */
#define LONG_LOOP	MAZE_MAX_SIDE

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

/* A driver may copy a grid in one call. But a loop that copies it row by row must yield. */
void expect_upload_to_yield(void)
{
	struct sample tall = sample_open(LONG_LOOP, 1);
	struct maze_load request = load_request(&tall);
	struct client *client = client_new();
	struct watch_report copies;

	request.query.goal = request.query.start;
	begin_order(WATCH_COUNT, WATCH_COPY_IN | WATCH_YIELD, LONG_LOOP / 2);
	EXPECT_OK(call(client, MAZE_IOC_LOAD, &request));
	copies = end_order();
	DEMAND(copies.unbroken < LONG_LOOP,
	       "LOAD made %u copies at %s without letting any other task run", copies.unbroken,
	       copies.place);
}
