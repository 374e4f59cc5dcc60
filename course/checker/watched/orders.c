// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Gives the watcher its orders. */
#include <signal.h>
#include <sys/ioctl.h>

#include "watched.h"

static int watcher;

static void ignore(int number)
{
}

/* With @restarts, the kernel repeats a call that answers the watcher's signal by -ERESTARTSYS. */
void restart_calls(bool restarts)
{
	const struct sigaction action = { .sa_handler = ignore, .sa_flags = restarts * SA_RESTART };

	EXPECT(!sigaction(SIGUSR1, &action, NULL));
}

static void open_watcher(void)
{
	if (watcher)
		return;
	watcher = open("/proc/maze-orders", O_RDWR);
	restart_calls(false);
}

/* True if a poll is answered or woken, though the worker runs just before it joins the queue. */
bool late_poll_ends(const struct client *client)
{
	open_watcher();
	return ioctl(watcher, WATCH_IOC_POLL_LATE, client->fd) == 1;
}

/* The order is about this thread's calls, up to end_order(). */
void begin_order(enum watch_action action, u32 kinds, u32 nth)
{
	open_watcher();
	EXPECT(!ioctl(watcher, WATCH_IOC_BEGIN, &(struct watch_order){ action, kinds, nth }));
}

struct watch_report end_order(void)
{
	struct watch_report report;

	EXPECT(!ioctl(watcher, WATCH_IOC_END, &report));
	return report;
}
