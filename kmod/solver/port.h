/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * All that the solver needs from its surroundings: memory, the client's memory, a clock, and ways
 * to let other tasks run and to say why a call is refused. The kernel's headers give some of it,
 * and outside the kernel this file supplies the same names. The functions at the end are defined by
 * the driver and by mazectl.
 */
#ifndef MAZE_PORT_H
#define MAZE_PORT_H

#ifdef __KERNEL__

#include <linux/bitops.h>
#include <linux/err.h>
#include <linux/errno.h>
#include <linux/kernel.h>
#include <linux/ktime.h>
#include <linux/math64.h>
#include <linux/nospec.h>
#include <linux/prefetch.h>
#include <linux/printk.h>
#include <linux/sched/signal.h>
#include <linux/string.h>
#include <linux/types.h>

static inline u64 maze_now_ns(void)
{
	return ktime_get_ns();
}

/* Lets other tasks run. Returns true if this one has a signal to attend to. */
static inline bool maze_yield(void)
{
	cond_resched();
	return signal_pending(current);
}

/*
 * The same, but true only for a signal that kills the task. Work that cannot be paused uses this.
 * If it began again after every signal, a fast timer could keep it from ever ending.
 */
static inline bool maze_yield_killed(void)
{
	cond_resched();
	return fatal_signal_pending(current);
}

/*
 * Says why a call is refused, and evaluates to the negative errno @err. The reason names a field,
 * its value and the rule, as in "reserved: 1 must be 0".
 *
 * pr_debug() is silent until root turns it on through dynamic debug, so no user can fill the log.
 * This is a macro because dynamic debug then lists each check with its own file and line.
 */
#define maze_refuse(err, format, ...) ({						\
	int refusal = (err);								\
											\
	pr_debug("maze: pid %d: %pe: " format "\n", task_pid_nr(current),		\
		 ERR_PTR(refusal), ##__VA_ARGS__);					\
	refusal;									\
})

#else

#include <assert.h>
#include <endian.h>
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <linux/types.h>
#include <sys/types.h>

typedef __u8 u8;
typedef __u16 u16;
typedef __u32 u32;
typedef __u64 u64;

#define ARRAY_SIZE(array)	(sizeof(array) / sizeof((array)[0]))
#define DIV_ROUND_UP(n, d)	(((n) + (d) - 1) / (d))
#define div_u64(n, d)		((n) / (d))
#define min_t(type, a, b)	({ type min_a = (a), min_b = (b); min_a < min_b ? min_a : min_b; })
#define max_t(type, a, b)	({ type max_a = (a), max_b = (b); max_a > max_b ? max_a : max_b; })
#define swap(a, b)		({ __auto_type swap_a = (a); (a) = (b); (b) = swap_a; })
#define likely(condition)	__builtin_expect(!!(condition), 1)
#define unlikely(condition)	__builtin_expect(!!(condition), 0)
#define noinline		__attribute__((__noinline__))
#define __aligned(bytes)	__attribute__((__aligned__(bytes)))
#define array_index_nospec(index, size)	(index)
#define le64_to_cpu		le64toh
#define cpu_to_le64		htole64
#define prefetch		__builtin_prefetch
#define __ffs64			__builtin_ctzll

static inline u64 maze_now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

bool maze_yield(void);
#define maze_yield_killed	maze_yield

__attribute__((__format__(printf, 1, 2))) void maze_note_refusal(const char *format, ...);
#define maze_refuse(err, ...)	(maze_note_refusal(__VA_ARGS__), (err))

#endif /* __KERNEL__ */

/*
 * A slice is the work between two calls of maze_yield(): so many steps, about a millisecond. It is
 * also one turn of a background search. No slice may take longer because the grid or a queue is
 * large. The tests build with shorter slices, so that small grids show whether that holds.
 */
#ifndef MAZE_SLICE
#define MAZE_SLICE	16384
#endif

/**
 * struct maze_account - the memory of one solver
 * @held: the bytes that it has now
 * @user: whose share of the memory they count against
 */
struct maze_account {
	size_t held;
	u32 user;
};

u32 maze_calling_user(void);

/*
 * Returns zeroed memory, or says why it cannot and returns NULL. The memory is freed with the same
 * size, and freeing NULL does nothing.
 */
void *maze_alloc(struct maze_account *account, size_t size);
void maze_free(struct maze_account *account, void *memory, size_t size);

/**
 * struct maze_map - a flood's distances, in memory that a client may go on reading after the solver
 *	is gone
 * @distances: a number for each cell, row by row
 */
struct maze_map {
	u32 *distances;
};

/* A new map is all MAZE_UNREACHED, or NULL. Putting one gives it up; the last holder frees it. */
struct maze_map *maze_map_create(struct maze_account *account, size_t size);
void maze_map_put(struct maze_map *map);

/* Copies from and to an address that the client gave. Both return the bytes that they missed. */
size_t maze_copy_in(void *to, u64 address, size_t size);
size_t maze_copy_out(u64 address, const void *from, size_t size);

#endif
