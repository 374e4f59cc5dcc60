/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the checker may ask of the watcher. Both use this file. */
#ifndef WATCHER_ORDERS_H
#define WATCHER_ORDERS_H

#include <linux/const.h>
#include <linux/ioctl.h>
#include <linux/types.h>

/* The kinds of event, each a call that the driver makes of the kernel. */
#define WATCH_ALLOCATION	_BITUL(0)
#define WATCH_COPY_IN		_BITUL(1)
#define WATCH_COPY_OUT		_BITUL(2)
#define WATCH_YIELD		_BITUL(3)
#define WATCH_INTERRUPTIBLE	_BITUL(4)
#define WATCH_OTHER		_BITUL(5)
#define WATCH_ANY		(_BITUL(6) - 1)
/* A registration, or the start of a workqueue or a thread. */
#define WATCH_SET_UP		_BITUL(6)
/* The moment just after a copy from the program, or after a wait for a lock. */
#define WATCH_AFTERWARDS	_BITUL(7)
/* Not a kind: the order is about the driver's work items and threads, and not about its giver. */
#define WATCH_IN_WORKER		_BITUL(8)
#define WATCH_COPY		(WATCH_COPY_IN | WATCH_COPY_OUT)

/**
 * enum watch_action - what to do about the events of the task that gives the order
 * @WATCH_COUNT: only count them
 * @WATCH_FAIL: make the nth fail. An interruptible lock fails by SIGUSR1.
 * @WATCH_SIGNAL: send the task SIGUSR1 at the nth
 * @WATCH_HOLD: at the nth, let the next real-time thread run until it ends or sleeps
 * @WATCH_DOZE: sleep at the nth, so that the kernel's workers run
 * @WATCH_QUARANTINE: at each free, let the workers run, and see that they leave that memory alone
 * @WATCH_FENCE_AFTER: put an unmapped page straight after each small allocation
 * @WATCH_FENCE_BEFORE: or straight before it
 */
enum watch_action {
	WATCH_COUNT, WATCH_FAIL, WATCH_SIGNAL, WATCH_HOLD, WATCH_DOZE, WATCH_QUARANTINE,
	WATCH_FENCE_AFTER, WATCH_FENCE_BEFORE,
};

/* Only events of these @kinds are counted, from 1. */
struct watch_order {
	__u32 action;
	__u32 kinds;
	__u32 nth;
};

/* A place in the driver is written as in a stack trace. It is empty if there is none. */
#define WATCH_PLACE_SIZE	160

/**
 * struct watch_report - what happened under an order
 * @events: how many events of its kinds there were
 * @unbroken: the most of those in a row that were no yields
 * @kind: the kind of the nth
 * @place: where the nth was
 * @last: where the last was
 * @uncharged: where memory that is still held was allocated without __GFP_ACCOUNT
 * @unkillable: where plain mutex_lock() took a mutex that was then held across a copy
 * @waited: where the other thread had to wait while this one was held
 * @deaf: 1 if not even SIGKILL would have ended that wait
 */
struct watch_report {
	__u32 events;
	__u32 unbroken;
	__u32 kind;
	char place[WATCH_PLACE_SIZE];
	char last[WATCH_PLACE_SIZE];
	char uncharged[WATCH_PLACE_SIZE];
	char unkillable[WATCH_PLACE_SIZE];
	char waited[WATCH_PLACE_SIZE];
	__u32 deaf;
};

#define WATCH_IOC_BEGIN		_IOW('w', 0, struct watch_order)
#define WATCH_IOC_END		_IOR('w', 1, struct watch_report)
/* The argument is a file descriptor; see polls.c. */
#define WATCH_IOC_POLL_LATE	_IO('w', 2)

#endif
