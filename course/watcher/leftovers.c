// SPDX-License-Identifier: GPL-2.0 OR MIT
/* What the driver has registered or set running, and its exit function has not taken down. */
#include <linux/kthread.h>
#include <linux/miscdevice.h>
#include <linux/sched/task.h>
#include <linux/timer.h>
#include <linux/version.h>

#include "watcher.h"

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 2, 0)
#define timer_delete_sync	del_timer_sync
#endif

#define MAX_THINGS	128

struct thing {
	enum watch_thing kind;
	ulong address;
	/* As text, since an init function is gone by the time that this is wanted. */
	char place[WATCH_PLACE_SIZE];
};

static const struct {
	const char *name, *remedy;
} kinds[] = {
	[MISC_DEVICE]	= { "misc device", "misc_deregister()" },
	[CDEV]		= { "cdev", "cdev_del()" },
	[CLASS]		= { "class", "class_destroy()" },
	[WORKQUEUE]	= { "workqueue", "destroy_workqueue()" },
	[TIMER]		= { "timer or delayed work", "the function that cancels it and waits" },
	[THREAD]	= { "thread", "kthread_stop()" },
};

static DEFINE_SPINLOCK(lock);
static struct thing things[MAX_THINGS];
static unsigned int thing_count;
static struct module *driver;

static struct thing *watch_thing_at(ulong address)
{
	struct thing *thing;

	for (thing = things; thing < things + thing_count; thing++)
		if (thing->address == address)
			return thing;
	return NULL;
}

static bool watch_has_started(const struct watch_call *call)
{
	/* A timer anywhere else lies in allocated memory, and is a leak if it is left. */
	if (call->starts == TIMER)
		return driver && within_module(call->thing, driver);
	return call->thing ? !(int)call->result : !IS_ERR_OR_NULL((void *)call->result);
}

void watch_started(const struct watch_call *call)
{
	ulong address = call->thing ?: call->result, flags;

	if (!watch_has_started(call))
		return;
	spin_lock_irqsave(&lock, flags);
	if (thing_count < MAX_THINGS && !watch_thing_at(address)) {
		struct thing *thing = &things[thing_count++];

		thing->kind = call->starts;
		thing->address = address;
		snprintf(thing->place, sizeof(thing->place), "%pS", (void *)call->caller);
		/* A thread may end by itself, so keep its struct to look at. */
		if (thing->kind == THREAD)
			get_task_struct((void *)address);
	}
	spin_unlock_irqrestore(&lock, flags);
}

void watch_stopped(ulong address)
{
	struct thing *thing;
	ulong flags;

	spin_lock_irqsave(&lock, flags);
	thing = watch_thing_at(address);
	if (thing)
		*thing = things[--thing_count];
	spin_unlock_irqrestore(&lock, flags);
}

/* Takes down what would crash the guest later. Returns true if it was still there. */
static bool watch_take_down(const struct thing *thing)
{
	void *object = (void *)thing->address;

	switch (thing->kind) {
	case MISC_DEVICE:
		misc_deregister(object);
		return true;
	case TIMER:
		return timer_delete_sync(object);
	case THREAD:
		if (((struct task_struct *)object)->flags & PF_EXITING)
			return false;
		kthread_stop(object);
		return true;
	default:
		return true;
	}
}

/* A module is "going" after its exit function or a failed init, until its memory is freed. */
static int watch_module_changes(struct notifier_block *block, ulong state, void *module)
{
	if (state == MODULE_STATE_COMING)
		driver = module;
	if (state != MODULE_STATE_GOING || module != driver)
		return NOTIFY_DONE;
	while (thing_count) {
		struct thing thing = things[thing_count - 1];

		watch_stopped(thing.address);
		if (watch_take_down(&thing))
			watch_find(SAFEGUARDS,
				   "When the module had gone, the %s from %s was still there: the exit function, and an init function that fails later, must call %s",
				   kinds[thing.kind].name, thing.place, kinds[thing.kind].remedy);
	}
	watch_check_freed_locks(0, SIZE_MAX);
	driver = NULL;
	return NOTIFY_DONE;
}

int watch_modules(void)
{
	static struct notifier_block notifier = { .notifier_call = watch_module_changes };

	return register_module_notifier(&notifier);
}
