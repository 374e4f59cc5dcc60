// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The stand-ins, and the files in /proc through which the checker reaches the watcher. */
#include <linux/mm.h>
#include <linux/proc_fs.h>
#include <linux/uaccess.h>
#include <linux/version.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "watcher.h"

/* Says what a kernel with CONFIG_DEBUG_ATOMIC_SLEEP would, and stops the guest. */
static void watch_may_sleep(const char *function)
{
	if (!watch_is_atomic())
		return;
	pr_emerg("BUG: sleeping function called from invalid context: %s\n", function);
	dump_stack();
	panic("sleeping in atomic context");
}

/* kvfree() takes the place of a function that may be the wrong one, so that the guest lives. */
static bool watch_before_free(const struct watch_call *call)
{
	size_t bytes = 0;
	bool fits = watch_freed(call, &bytes);

	if (bytes && !call->allocates && !call->lingers && watch_is_in_quarantine())
		watch_quarantine(call, bytes);
	watch_unfence(call->frees, call->arguments);
	if (!fits)
		kvfree((void *)call->arguments[0]);
	return fits;
}

/* Only the newest kernels warn of a workqueue with neither flag, so that must cost no mark. */
static void watch_before_workqueue(const struct watch_call *call)
{
#if LINUX_VERSION_CODE >= KERNEL_VERSION(7, 0, 0)
	if (!(call->arguments[1] & WQ_UNBOUND))
		call->arguments[1] |= WQ_PERCPU;
#endif
}

/* Returns false if the real function is not to be called, and the call has its result already. */
static noinline bool watch_before(struct watch_call *call)
{
	if (call->sleeps || gfpflags_allow_blocking(call->gfp))
		watch_may_sleep(call->name);
	if (!watch_obey_before(call))
		return false;
	/* This is how yielding.h spells cond_resched(). */
	if (call->kind == WATCH_YIELD && !strcmp(call->name, "yield")) {
		cond_resched();
		watch_obey_after(call);
		return false;
	}
	if (watch_is_too_large(call)) {
		call->result = call->gives_errno ? -ENOMEM : 0;
		return false;
	}
	if (call->sends)
		watch_check_sent(call);
	if (call->asks_family)
		watch_asked_family(call->asks_family);
	if (call->frees && !watch_before_free(call))
		return false;
	if (call->starts == WORKQUEUE)
		watch_before_workqueue(call);
	if (call->stops)
		watch_stopped(call->stops);
	return !call->lock || watch_before_lock(call);
}

static noinline void watch_after(struct watch_call *call)
{
	if (call->lock)
		watch_after_lock(call);
	if (call->starts)
		watch_started(call);
	watch_obey_after(call);
	if (call->allocates)
		watch_allocated(call, watch_is_ordered());
}

/*
 * An allocator's flags follow its size. But from Linux 6.11 a set of buckets may come between them,
 * from 6.18 an alignment, and from 7.2 a token. slab.h has macros that pass just those which this
 * kernel's configuration has, so count what they pass.
 */
#define COUNT(...)	(sizeof((long[]){ __VA_ARGS__ }) / sizeof(long))
#ifdef PASS_TOKEN_PARAMS
#define TOKENS		(COUNT(PASS_TOKEN_PARAMS(0, 0)) - 1)
#else
#define TOKENS		0
#endif
#define BUCKETS		IS_ENABLED(CONFIG_SLAB_BUCKETS)
#ifdef kvmalloc_node_align
#define ALIGNMENTS	1
#else
#define ALIGNMENTS	0
#endif
#define FLAGS(index)	((__force gfp_t)arg[index])

/*
 * x86-64 and arm64 pass up to six integers or pointers in registers, and return one. So a single
 * signature fits every watched function. After its name, WATCH() takes the fields of its
 * struct watch_call, as expressions in the arguments.
 */
#define ARGUMENTS	ulong a, ulong b, ulong c, ulong d, ulong e, ulong f
#define WATCH(function, ...)								\
	ulong real_##function(ARGUMENTS) asm(#function);				\
	static ulong watched_##function(ARGUMENTS)					\
	{										\
		ulong arg[] = { a, b, c, d, e, f };					\
		struct watch_call call = {						\
			.name = #function, .caller = _RET_IP_, .arguments = arg,	\
			__VA_ARGS__							\
		};									\
											\
		if (!watch_before(&call))						\
			return call.result;						\
		call.result = real_##function(arg[0], arg[1], c, d, e, f);		\
		watch_after(&call);							\
		return call.result;							\
	}

#include "functions.h"
#undef WATCH

static int watch_show_stand_ins(struct seq_file *out, void *unused)
{
#define WATCH(function, ...)	seq_printf(out, "%lx %s\n", (ulong)watched_##function, #function)
#include "functions.h"
	return 0;
}

static int watch_open_allocations(struct inode *inode, struct file *filp)
{
	return single_open(filp, watch_show_allocations, NULL);
}

static ssize_t watch_write_allocations(struct file *filp, const char __user *text, size_t size,
				       loff_t *offset)
{
	watch_forget_allocations();
	return size;
}

static int watch_open_findings(struct inode *inode, struct file *filp)
{
	return single_open(filp, watch_show_findings, NULL);
}

static ssize_t watch_write_findings(struct file *filp, const char __user *text, size_t size,
				    loff_t *offset)
{
	watch_forget_findings();
	return size;
}

/* Any write to one of these two lists empties it. */
static const struct proc_ops allocations_ops = {
	.proc_open	= watch_open_allocations,
	.proc_read	= seq_read,
	.proc_write	= watch_write_allocations,
	.proc_lseek	= seq_lseek,
	.proc_release	= single_release,
};

static const struct proc_ops findings_ops = {
	.proc_open	= watch_open_findings,
	.proc_read	= seq_read,
	.proc_write	= watch_write_findings,
	.proc_lseek	= seq_lseek,
	.proc_release	= single_release,
};

static const struct proc_ops orders_ops = {
	.proc_open	= nonseekable_open,
	.proc_ioctl	= watch_ioctl,
};

/* The guest is of no use without the watcher, so there is nothing to undo, and no exit function. */
static int __init watch_init(void)
{
	if (!proc_create_single("maze-stand-ins", 0400, NULL, watch_show_stand_ins) ||
	    !proc_create("maze-allocations", 0600, NULL, &allocations_ops) ||
	    !proc_create("maze-findings", 0600, NULL, &findings_ops) ||
	    !proc_create("maze-orders", 0600, NULL, &orders_ops) || watch_modules() ||
	    watch_offer_holders())
		panic("the watcher could not start");
	return 0;
}
module_init(watch_init);

MODULE_DESCRIPTION("Stands between a driver under test and the kernel");
MODULE_LICENSE("Dual MIT/GPL");
