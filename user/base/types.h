/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The kernel's basic types and helpers, so that mazectl is written as the driver is. */
#ifndef MAZECTL_TYPES_H
#define MAZECTL_TYPES_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <time.h>
#include <linux/types.h>

typedef __u8 u8;
typedef __u32 u32;
typedef __u64 u64;

#define DIGITS			"0123456789"
#define ARRAY_SIZE(array)	(sizeof(array) / sizeof((array)[0]))
#define DIV_ROUND_UP(n, d)	(((n) + (d) - 1) / (d))
#define EACH_BYTE(value)	(0x0101010101010101ULL * (value))
#define unlikely(condition)	__builtin_expect(!!(condition), 0)
#define swap(a, b)		({ __auto_type swap_a = (a); (a) = (b); (b) = swap_a; })

/*
 * The smaller and the larger of two values, each evaluated once and compared as a @type. Every use
 * gets variables with names of their own, so that one use may stand inside another.
 */
#define min_t(type, a, b)	PICK(type, a, <, b, __COUNTER__)
#define max_t(type, a, b)	PICK(type, a, >, b, __COUNTER__)
#define PICK(type, a, op, b, id) PICK_NAMED(type, a, op, b, id)
#define PICK_NAMED(type, a, op, b, id) \
	({ type a_##id = (a); type b_##id = (b); a_##id op b_##id ? a_##id : b_##id; })

/* Nanoseconds on a clock that never goes back. */
static inline u64 now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

#endif
