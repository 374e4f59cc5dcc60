/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * A priority queue for small whole numbers, whose entries lie side by side in memory.
 *
 * As in buckets.h, there is a ring with a bucket for each priority. But a bucket is a chain of
 * arrays, of which only the newest may be partly full. So a search can take many entries at once,
 * and does not have to follow a link to find each.
 */
#ifndef MAZE_CHAINS_H
#define MAZE_CHAINS_H

#include "../array.h"
#include "../grid.h"

/* No entry's priority is more than this above the least. It is the dearest cell's cost. */
#define MAZE_MOST_RISE		255
#define MAZE_CHAINS		(MAZE_MOST_RISE + 1)
#define MAZE_LINK_ENTRIES	127

struct maze_link {
	u64 entries[MAZE_LINK_ENTRIES];
	struct maze_link *older __aligned(8);
};

static_assert(sizeof(struct maze_link) == 1024, "an item of a maze_array is a power of two");
static_assert(MAZE_CHAINS * sizeof(struct maze_link) >= MAZE_BLOCK,
	      "the pool begins with a whole block, so that no link ever moves");

/**
 * struct maze_chains - the queue
 * @pool: the links
 * @fresh: the first link of the pool that this search has not used yet
 * @spare: a chain of the links that it has finished with
 * @count: how many entries are queued
 * @least: the priority that was last taken
 * @filled: a bit for each bucket that holds an entry
 * @newest: each bucket's newest link, or NULL
 * @room: how many more entries that link can take
 */
struct maze_chains {
	struct maze_array pool;
	u32 fresh;
	struct maze_link *spare;
	u32 count;
	u64 least;
	u64 filled[MAZE_CHAINS / 64];
	struct maze_link *newest[MAZE_CHAINS];
	u32 room[MAZE_CHAINS];
};

/* Makes room for @count entries in all, however they are spread over the buckets. */
static inline int maze_chains_reserve(struct maze_account *account, struct maze_chains *chains,
				      u32 count)
{
	return maze_array_reserve(account, &chains->pool, count / MAZE_LINK_ENTRIES + MAZE_CHAINS,
				  sizeof(struct maze_link));
}

static inline void maze_chains_clear(struct maze_chains *chains)
{
	struct maze_array pool = chains->pool;

	memset(chains, 0, sizeof(*chains));
	chains->pool = pool;
}

static inline void maze_chains_add_link(struct maze_chains *chains, u32 bucket)
{
	struct maze_link *link = chains->spare;

	if (link)
		chains->spare = link->older;
	else
		link = maze_array_at(&chains->pool, chains->fresh++, sizeof(*link));
	link->older = chains->newest[bucket];
	chains->newest[bucket] = link;
	chains->room[bucket] = MAZE_LINK_ENTRIES;
	maze_set(chains->filled, bucket);
}

/* A link fills up from its end, so its newest entry comes first. The caller adds to the count. */
static __always_inline void maze_chains_push(struct maze_chains *chains, u32 priority, u64 entry)
{
	u32 bucket = priority % MAZE_CHAINS;

	if (unlikely(!chains->room[bucket]))
		maze_chains_add_link(chains, bucket);
	chains->newest[bucket]->entries[--chains->room[bucket]] = entry;
}

/* Whether any entry is left with the priority that was last taken. */
static inline bool maze_chains_have_least(const struct maze_chains *chains)
{
	return chains->newest[chains->least % MAZE_CHAINS];
}

/* Moves up to @most of the newest entries with the least priority into @taken, and counts them. */
static inline u32 maze_chains_take(struct maze_chains *chains, u64 *taken, u32 most)
{
	u64 least = chains->least, filled;
	struct maze_link *link;
	u32 bucket, count;

	while (!(filled = chains->filled[least % MAZE_CHAINS / 64] >> least % 64))
		least = (least | 63) + 1;
	chains->least = least + __ffs64(filled);
	bucket = chains->least % MAZE_CHAINS;
	link = chains->newest[bucket];

	count = min_t(u32, most, MAZE_LINK_ENTRIES - chains->room[bucket]);
	memcpy(taken, link->entries + chains->room[bucket], count * sizeof(*taken));
	chains->count -= count;
	chains->room[bucket] += count;
	if (chains->room[bucket] < MAZE_LINK_ENTRIES)
		return count;

	/* The link is empty, and any older one is full. */
	chains->room[bucket] = 0;
	chains->newest[bucket] = link->older;
	if (!link->older)
		maze_clear(chains->filled, bucket);
	link->older = chains->spare;
	chains->spare = link;
	return count;
}

#endif
