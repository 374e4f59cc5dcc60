// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * poll_wait() is inline and has no stand-in. So the watcher polls a file itself, as the system call
 * does, but sleeps inside poll_wait() just before it joins the queue.
 */
#include <linux/file.h>
#include <linux/poll.h>

#include "watcher.h"

/* A search of a few cells ends in the first of these. */
#define MOST_DOZES	100

static poll_queue_proc join_queue;

static void watch_join_late(struct file *filp, wait_queue_head_t *queue, poll_table *table)
{
	if (watch_can_sleep())
		watch_doze();
	join_queue(filp, queue, table);
}

/* Gives 1 if the file @fd is ready or the poll is woken, and 0 if it would sleep for ever. */
noinline long watch_poll_late(unsigned int fd)
{
	struct file *filp = fget(fd);
	struct poll_wqueues waiter;
	unsigned int dozes = 0;
	bool is_ready;

	if (!filp)
		return -EBADF;
	poll_initwait(&waiter);
	join_queue = waiter.pt._qproc;
	waiter.pt._qproc = watch_join_late;
	is_ready = vfs_poll(filp, &waiter.pt);
	while (!is_ready && dozes++ < MOST_DOZES) {
		watch_doze();
		is_ready = READ_ONCE(waiter.triggered);
	}
	poll_freewait(&waiter);
	fput(filp);
	return is_ready;
}
