/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The watcher: a module that stands between the driver under test and some of the kernel's
 * functions. So a stock kernel can tell of leaks and of misused locks, and the checker can make an
 * allocation fail or hold a call still.
 *
 * watcher.py writes the list of those functions into functions.h, and course/checker/loader.c turns
 * the driver's calls of kfree() to watched_kfree(), and so on.
 * Every function's name begins with "watch", so that a stack trace cannot confuse it with the
 * driver's.
 */
#ifndef WATCHER_H
#define WATCHER_H

#include <linux/module.h>
#include <linux/sched.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include "orders.h"

/* What slub_debug leaves in new memory, and gcc's -ftrivial-auto-var-init=pattern in a local. */
#define HEAP_POISON	0x6b6b6b6b
#define STACK_POISON	0xfefefefe

enum watch_lock { NO_LOCK, TAKES_MUTEX, TRIES_MUTEX, DROPS_MUTEX, TAKES_SPINLOCK };
/*
 * Where memory comes from. kvmalloc() chooses between the first two, and kvfree() takes both.
 * Whole pages are given as a struct page or as an address.
 */
enum watch_family { ANY_FAMILY, KMALLOC, VMALLOC, KVMALLOC, PAGES, PAGES_BY_ADDRESS };
enum watch_thing { NO_THING, MISC_DEVICE, CDEV, CLASS, WORKQUEUE, TIMER, THREAD };

/* One call that the driver makes. watcher.py says how each function fills it in. */
struct watch_call {
	const char *name;
	ulong caller;
	ulong *arguments;
	ulong result;

	u32 kind;
	bool sleeps;
	/* It may wait for another task. */
	bool waits;
	/* It wakes a wait queue that has somebody on it. */
	bool wakes;
	/* It fails with an errno or an ERR_PTR(), and not with NULL. */
	bool gives_errno;

	size_t allocates;
	gfp_t gfp;
	/* The new memory is not the driver's to fill. */
	bool filled;
	ulong frees;
	/* The memory keeps its contents for a while, as with RCU or a cache's constructor. */
	bool lingers;
	/* What it allocates, or all that it can free. */
	enum watch_family family;
	/* The address of which it says whether vmalloc() has given it. */
	ulong asks_family;

	/* A copy's size, and the argument that is its address in user space. */
	size_t copies;
	ulong *user;
	const void *sends;

	/* What it does to a lock, which argument that is, and whether it returns void. */
	enum watch_lock lock;
	unsigned int lock_argument;
	bool cannot_fail;

	/* What it sets up, at the address @thing or else at its result, or what it takes down. */
	enum watch_thing starts;
	ulong thing, stops;
};

/* findings.c */
#define SAFEGUARDS	"1-open.md#what-keeps-the-starter-safe"

__printf(2, 3) void watch_find(const char *section, const char *format, ...);
int watch_show_findings(struct seq_file *out, void *unused);
void watch_forget_findings(void);

/* memory.c */
bool watch_is_too_large(const struct watch_call *call);
void watch_allocated(const struct watch_call *call, bool under_order);
void watch_asked_family(ulong address);
bool watch_freed(const struct watch_call *call, size_t *bytes);
void watch_take_uncharged(char *place);
int watch_show_allocations(struct seq_file *out, void *unused);
void watch_forget_allocations(void);

/* poison.c */
void watch_poison(const struct watch_call *call, void *memory);
void watch_quarantine(const struct watch_call *call, size_t bytes);
void watch_check_sent(const struct watch_call *call);

/* fences.c */
void watch_build_fences(void);
ulong watch_fence(ulong address, size_t bytes, bool after);
void watch_unfence(ulong block, ulong *arguments);

/* locks.c */
bool watch_is_atomic(void);
bool watch_before_lock(const struct watch_call *call);
void watch_after_lock(const struct watch_call *call);
void watch_name_plain_lock(char *place);
void watch_check_freed_locks(ulong address, size_t bytes);
int watch_offer_holders(void);

/* orders.c */
bool watch_is_ordered(void);
bool watch_is_in_quarantine(void);
bool watch_can_sleep(void);
void watch_doze(void);
bool watch_obey_before(struct watch_call *call);
void watch_obey_after(struct watch_call *call);
long watch_ioctl(struct file *filp, unsigned int request, ulong argument);

/* polls.c */
long watch_poll_late(unsigned int fd);

/* leftovers.c */
void watch_started(const struct watch_call *call);
void watch_stopped(ulong address);
int watch_modules(void);

#endif
