/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The guesses weigh one count against a share of another. Each share has a name and a reason. */
#ifndef MAZECTL_GUESS_SHARE_H
#define MAZECTL_GUESS_SHARE_H

#include "base/types.h"

/* So many @parts out @of so many. SHARE(3, 4) is three quarters, and SHARE(4, 1) four times. */
struct share {
	u64 parts;
	u64 of;
};

#define SHARE(parts, of)	((struct share){ parts, of })
#define HALF			SHARE(1, 2)

static inline bool is_over(u64 count, struct share share, u64 whole)
{
	return count * share.of > share.parts * whole;
}

static inline bool is_under(u64 count, struct share share, u64 whole)
{
	return count * share.of < share.parts * whole;
}

static inline bool is_at_most(u64 count, struct share share, u64 whole)
{
	return !is_over(count, share, whole);
}

static inline bool is_at_least(u64 count, struct share share, u64 whole)
{
	return !is_under(count, share, whole);
}

/* Rounded down. */
static inline u64 share_of(struct share share, u64 whole)
{
	return whole * share.parts / share.of;
}

#endif
