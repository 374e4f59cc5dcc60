// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Which task holds which of the driver's locks, and where it took them. So a missing unlock is
 * blamed on the line that locked, and a spinlock is seen in a kernel that does not count them.
 */
#include <linux/mutex.h>
#include <linux/sched/task.h>
#include <linux/sysrq.h>
#include <linux/version.h>

#include "watcher.h"

#define MAX_HELD	256
#define LOCKING		"6-concurrency.md#the-kernel-calls"

struct held {
	ulong lock, place;
	struct task_struct *task;
	bool spins;
	/* It was taken with a call that no signal ends. */
	bool is_plain;
};

static DEFINE_SPINLOCK(lock);
static struct held held[MAX_HELD];
static unsigned int held_count;
/* Once a lock has gone unrecorded, an unlock without a record proves nothing. */
static bool overflowed;

static struct held *watch_holder(ulong address)
{
	struct held *entry;

	for (entry = held; entry < held + held_count; entry++)
		if (entry->lock == address)
			return entry;
	return NULL;
}

static void watch_forget_lock(struct held *entry)
{
	put_task_struct(entry->task);
	*entry = held[--held_count];
}

static void watch_find_kept(const struct held *entry)
{
	watch_find(LOCKING,
		   "The mutex that was locked at %pS was not unlocked: a way out of that call misses mutex_unlock(), or the call locks it twice",
		   (void *)entry->place);
}

/* spin_unlock() is inline and has no stand-in, so look whether each spinlock is still locked. */
bool watch_is_atomic(void)
{
	bool spins = false;
	unsigned int i;

	if (preempt_count() || irqs_disabled())
		return true;
	spin_lock_irq(&lock);
	for (i = held_count; i--;) {
		if (held[i].spins && raw_spin_is_locked((raw_spinlock_t *)held[i].lock))
			spins |= held[i].task == current;
		else if (held[i].spins)
			watch_forget_lock(&held[i]);
	}
	spin_unlock_irq(&lock);
	return spins;
}

/* To wait for this holder would be to wait for ever. */
static bool watch_never_unlocks(const struct held *entry)
{
	return entry->task == current || entry->task->flags & PF_EXITING;
}

/*
 * Returns false if the real function must not be called. A task that would wait for ever takes the
 * mutex over instead, so that the rule ends and the guest lives.
 */
bool watch_before_lock(const struct watch_call *call)
{
	struct held *entry;
	bool goes_on = true;
	ulong flags;

	spin_lock_irqsave(&lock, flags);
	entry = watch_holder(call->arguments[call->lock_argument]);
	if (call->lock == TAKES_MUTEX && entry && watch_never_unlocks(entry)) {
		watch_find_kept(entry);
		put_task_struct(entry->task);
		entry->task = get_task_struct(current);
		entry->place = call->caller;
		goes_on = false;
	} else if (call->lock == DROPS_MUTEX && !overflowed && (!entry || entry->task != current)) {
		watch_find(LOCKING,
			   "The driver unlocked a mutex that it did not hold, at %pS: it never locked it, has unlocked it already, or went on after mutex_lock_interruptible() failed",
			   (void *)call->caller);
		goes_on = false;
	} else if (entry && call->lock == DROPS_MUTEX) {
		watch_forget_lock(entry);
	}
	spin_unlock_irqrestore(&lock, flags);
	return goes_on;
}

static bool watch_has_locked(const struct watch_call *call)
{
	if (call->lock == TRIES_MUTEX)
		return (int)call->result;
	if (call->lock == TAKES_MUTEX)
		return call->cannot_fail || !(int)call->result;
	return call->lock == TAKES_SPINLOCK && in_task();
}

void watch_after_lock(const struct watch_call *call)
{
	struct held *entry;
	ulong flags;

	if (!watch_has_locked(call))
		return;
	spin_lock_irqsave(&lock, flags);
	/* A record is stale if the lock was let go by a function that has no stand-in. */
	entry = watch_holder(call->arguments[call->lock_argument]);
	if (entry)
		watch_forget_lock(entry);
	if (held_count < MAX_HELD)
		held[held_count++] = (struct held){
			.lock = call->arguments[call->lock_argument], .place = call->caller,
			.task = get_task_struct(current), .spins = call->lock == TAKES_SPINLOCK,
			.is_plain = call->cannot_fail,
		};
	else
		overflowed = true;
	spin_unlock_irqrestore(&lock, flags);
}

/* If this task holds a mutex that it took with plain mutex_lock(), writes where into @place. */
void watch_name_plain_lock(char *place)
{
	struct held *entry;

	spin_lock_irq(&lock);
	for (entry = held; entry < held + held_count; entry++)
		if (entry->task == current && entry->is_plain)
			snprintf(place, WATCH_PLACE_SIZE, "%pS", (void *)entry->place);
	spin_unlock_irq(&lock);
}

/* A file is often closed straight after the call that kept its mutex. */
void watch_check_freed_locks(ulong address, size_t bytes)
{
	unsigned int i;
	ulong flags;

	spin_lock_irqsave(&lock, flags);
	for (i = held_count; i--;) {
		if (held[i].lock - address >= bytes)
			continue;
		if (!held[i].spins)
			watch_find_kept(&held[i]);
		watch_forget_lock(&held[i]);
	}
	spin_unlock_irqrestore(&lock, flags);
}

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 6, 0)
static void watch_show_holders(int key)
#else
static void watch_show_holders(u8 key)
#endif
{
	struct held *entry;

	for (entry = held; entry < held + held_count; entry++)
		pr_emerg("still locked: %pS\n", (void *)entry->place);
}

/* In a deadlock the stacks show only who waits. SysRq-y tells the host who took the locks. */
int watch_offer_holders(void)
{
	static const struct sysrq_key_op key = {
		.handler = watch_show_holders, .help_msg = "holders(y)", .action_msg = "Holders",
	};

	return register_sysrq_key('y', &key);
}
