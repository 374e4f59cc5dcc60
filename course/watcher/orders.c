// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Carries out the checker's orders, which orders.h describes. There is one order at a time, and the
 * task that gave it is its subject. The guest has one processor and the checker's threads take
 * turns on it, so none of this needs a lock.
 */
#include <linux/rcupdate.h>
#include <linux/sched/signal.h>
#include <linux/uaccess.h>
#include <linux/version.h>

#include "watcher.h"

#if LINUX_VERSION_CODE < KERNEL_VERSION(5, 14, 0)
#define __state	state
#endif

/* A rival that has made so many calls of the kernel is waiting for the subject in a loop. */
#define RIVAL_MAX_EVENTS	1000

static struct watch_order order;
static struct watch_report report;
static pid_t subject = -1;
static ulong last_event;
static u32 since_yield;

/* While the subject is held: how many calls its rival has made, and the wait that it is in. */
static bool holding;
static unsigned int rival_events;
static struct task_struct *waiter;
static ulong waits_at;

bool watch_is_ordered(void)
{
	if (!in_task() || subject < 0)
		return false;
	if (order.kinds & WATCH_IN_WORKER)
		return current->flags & PF_KTHREAD;
	return current->pid == subject;
}

bool watch_can_sleep(void)
{
	return !watch_is_atomic() && !rcu_preempt_depth() && current->__state == TASK_RUNNING;
}

/* The kernel's workers run meanwhile. */
void watch_doze(void)
{
	schedule_timeout_uninterruptible(2);
}

bool watch_is_in_quarantine(void)
{
	return watch_is_ordered() && order.action == WATCH_QUARANTINE && watch_can_sleep();
}

/* A real-time thread that yields runs again only when the others of its priority cannot. */
static void watch_hold(void)
{
	waiter = NULL;
	rival_events = 0;
	holding = true;
	yield();
	holding = false;
	if (waiter) {
		snprintf(report.waited, sizeof(report.waited), "%pS", (void *)waits_at);
		report.deaf = waiter->__state == TASK_UNINTERRUPTIBLE;
	}
}

static void watch_rival_calls(const struct watch_call *call)
{
	if (call->waits) {
		waiter = current;
		waits_at = call->caller;
	}
	if (++rival_events > RIVAL_MAX_EVENTS && watch_can_sleep())
		yield();
}

/* Counts the event, and returns true if it is the one that the order is about. */
static bool watch_is_nth(const struct watch_call *call)
{
	if (!(call->kind & order.kinds) || (call->user && !call->copies))
		return false;
	if ((order.action == WATCH_HOLD || order.action == WATCH_DOZE) && !watch_can_sleep())
		return false;
	if (order.action == WATCH_FAIL && call->gfp & __GFP_NOFAIL)
		return false;
	last_event = call->caller;
	since_yield = call->kind & WATCH_YIELD ? 0 : since_yield + 1;
	report.unbroken = max(report.unbroken, since_yield);
	if (++report.events != order.nth)
		return false;
	report.kind = call->kind & order.kinds;
	snprintf(report.place, sizeof(report.place), "%pS", (void *)call->caller);
	return true;
}

/* Returns true for a copy, which is made all the same, but at an address with no memory. */
static bool watch_fail(struct watch_call *call)
{
	if (report.kind & (WATCH_ALLOCATION | WATCH_SET_UP)) {
		call->result = call->gives_errno ? -ENOMEM : 0;
		return false;
	}
	if (report.kind & WATCH_INTERRUPTIBLE) {
		send_sig(SIGUSR1, current, 0);
		call->result = -EINTR;
		return false;
	}
	*call->user = 0;
	return true;
}

static bool watch_act(struct watch_call *call)
{
	if (order.action == WATCH_SIGNAL)
		send_sig(SIGUSR1, current, 0);
	if (order.action == WATCH_HOLD)
		watch_hold();
	if (order.action == WATCH_DOZE)
		watch_doze();
	return order.action != WATCH_FAIL || watch_fail(call);
}

/* A race does its harm after a free or an unlock, so those are events once they are done. */
static bool watch_counts_after(const struct watch_call *call)
{
	return call->lock == DROPS_MUTEX || (call->frees && !call->allocates);
}

/* Returns false if the call is to fail without the real function, with the result that it has. */
bool watch_obey_before(struct watch_call *call)
{
	if (holding && in_task() && current->policy == SCHED_FIFO)
		watch_rival_calls(call);
	if (watch_is_ordered() && call->copies)
		watch_name_plain_lock(report.unkillable);
	if (!watch_is_ordered() || watch_counts_after(call) || !watch_is_nth(call))
		return true;
	return watch_act(call);
}

void watch_obey_after(struct watch_call *call)
{
	if (waiter == current)
		waiter = NULL;
	/* On another processor a sleeper may run as soon as it is woken. Here it always does. */
	if (call->wakes && watch_can_sleep())
		yield();
	if (!watch_is_ordered())
		return;
	if (call->kind & WATCH_COPY_IN || call->waits)
		call->kind = WATCH_AFTERWARDS;
	if ((watch_counts_after(call) || call->kind == WATCH_AFTERWARDS) && watch_is_nth(call))
		watch_act(call);
	if (call->allocates && call->family < PAGES && order.action >= WATCH_FENCE_AFTER)
		call->result = watch_fence(call->result, call->allocates,
					   order.action == WATCH_FENCE_AFTER);
	/* A driver may ask need_resched() before it yields. While yields are counted, say yes. */
	if (order.action == WATCH_COUNT && order.kinds & WATCH_YIELD)
		set_thread_flag(TIF_NEED_RESCHED);
}

static long watch_begin(const void __user *user)
{
	if (copy_from_user(&order, user, sizeof(order)))
		return -EFAULT;
	if (order.action >= WATCH_FENCE_AFTER)
		watch_build_fences();
	watch_take_uncharged(report.uncharged);
	memset(&report, 0, sizeof(report));
	last_event = 0;
	since_yield = 0;
	subject = current->pid;
	return 0;
}

static long watch_end(void __user *user)
{
	subject = -1;
	if (last_event)
		snprintf(report.last, sizeof(report.last), "%pS", (void *)last_event);
	watch_take_uncharged(report.uncharged);
	return copy_to_user(user, &report, sizeof(report)) ? -EFAULT : 0;
}

long watch_ioctl(struct file *filp, unsigned int request, ulong argument)
{
	u8 stack[800];

	/* For a compiler that cannot poison locals. The task's next call uses the same stack. */
	memset(stack, (u8)STACK_POISON, sizeof(stack));
	barrier_data(stack);

	switch (request) {
	case WATCH_IOC_BEGIN:
		return watch_begin((void __user *)argument);
	case WATCH_IOC_END:
		return watch_end((void __user *)argument);
	case WATCH_IOC_POLL_LATE:
		return watch_poll_late(argument);
	default:
		return -ENOTTY;
	}
}
