/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * A priority queue without comparisons, after Robert Dial.
 *
 * The priorities are whole numbers, and there is a bucket for each: a list of the entries that have
 * it, the newest first. A search never queues a priority below the last one that it took, nor far
 * above it. So a ring of buckets is enough, and a bit for each says which of them hold anything.
 *
 * To keep octile priorities whole, a straight move counts 169 and a diagonal 239. The ratio of the
 * two is within a part in 114,000 of the square root of 2.
 */
#ifndef MAZE_BUCKETS_H
#define MAZE_BUCKETS_H

#include "../array.h"
#include "../cost.h"
#include "../search.h"

#define MAZE_BUCKETS		65536
#define MAZE_STRAIGHT		169
#define MAZE_DIAGONAL		239

/**
 * struct maze_waiting - an entry: one way to reach a cell
 * @next: the entry after this one in its list, or 0
 * @row: the cell's row
 * @col: the cell's column
 * @length: the number of moves on the way there
 * @extra: a number for the search's own use
 * @moves: for jump point search, a bit for each way on; for the others, the way's last move
 */
struct maze_waiting {
	u32 next;
	u16 row;
	u16 col;
	u64 length : 28;
	u64 extra : 28;
	u64 moves : 8;
};

/**
 * struct maze_buckets - the queue
 * @pool: the entries. Number 0 is never used, so that 0 can end a list.
 * @count: how many are queued
 * @fresh: the first entry of the pool that this search has not used yet
 * @spare: a list of the entries that it has finished with, which ends at @fresh
 * @least: the priority that was last taken, or is about to be
 * @filled: a bit for each bucket that holds an entry
 * @first: for each of those, its first entry
 */
struct maze_buckets {
	struct maze_array pool;
	u32 count;
	u32 fresh;
	u32 spare;
	u64 least;
	u64 filled[MAZE_BUCKETS / 64];
	u32 first[MAZE_BUCKETS];
};

static inline struct maze_waiting *maze_pooled(const struct maze_buckets *buckets, u32 number)
{
	return maze_array_at(&buckets->pool, number, sizeof(struct maze_waiting));
}

/* Makes room for @count entries in all. */
static inline int maze_buckets_reserve(struct maze_account *account, struct maze_buckets *buckets,
				       u32 count)
{
	return maze_array_reserve(account, &buckets->pool, count + 1, sizeof(struct maze_waiting));
}

static inline void maze_buckets_clear(struct maze_buckets *buckets)
{
	memset(buckets->filled, 0, sizeof(buckets->filled));
	buckets->count = 0;
	buckets->fresh = 1;
	buckets->spare = 1;
	buckets->least = 0;
}

/* The entry's priority is the least one plus @rise, which must be below %MAZE_BUCKETS. */
static __always_inline void maze_buckets_push(struct maze_buckets *buckets, u32 rise,
					      struct maze_waiting waiting)
{
	u32 bucket = (buckets->least + rise) % MAZE_BUCKETS, number = buckets->spare;
	struct maze_waiting *entry = maze_pooled(buckets, number);

	buckets->spare = number == buckets->fresh ? ++buckets->fresh : entry->next;
	buckets->count++;
	/* The mask is all ones if the bucket is filled, and else 0. That saves a branch. */
	waiting.next = buckets->first[bucket] & -(u32)maze_test(buckets->filled, bucket);
	*entry = waiting;
	buckets->first[bucket] = number;
	maze_set(buckets->filled, bucket);
}

/* Whether any entry is left with the priority that was last taken. */
static __always_inline bool maze_buckets_have_least(const struct maze_buckets *buckets)
{
	return maze_test(buckets->filled, buckets->least % MAZE_BUCKETS);
}

/* Finds the entry with the least priority. The queue must not be empty. */
static __always_inline struct maze_waiting maze_buckets_peek(struct maze_buckets *buckets)
{
	u64 least = buckets->least, filled;

	while (!(filled = buckets->filled[least % MAZE_BUCKETS / 64] >> least % 64))
		least = (least | 63) + 1;
	buckets->least = least + __ffs64(filled);
	return *maze_pooled(buckets, buckets->first[buckets->least % MAZE_BUCKETS]);
}

/* Removes the entry that has just been peeked at. */
static __always_inline void maze_buckets_pop(struct maze_buckets *buckets)
{
	u32 bucket = buckets->least % MAZE_BUCKETS, number = buckets->first[bucket];
	struct maze_waiting *entry = maze_pooled(buckets, number);

	buckets->first[bucket] = entry->next;
	buckets->filled[bucket / 64] ^= (u64)!entry->next << bucket % 64;
	entry->next = buckets->spare;
	buckets->spare = number;
	buckets->count--;
}

static inline struct maze_point maze_waiting_point(struct maze_waiting waiting)
{
	return (struct maze_point){ waiting.row, waiting.col };
}

/* Has the processor fetch what a step at @point will need, so that the step does not wait. */
static __always_inline void maze_fetch_around(const struct maze_solver *solver,
					      struct maze_point point)
{
	u32 cell = maze_cell(&solver->grid, point);

	prefetch(&solver->untouched[maze_tile(cell)]);
	if (solver->grid.costs)
		prefetch(&solver->grid.costs[cell]);
	if (solver->task.floods && solver->flood.map)
		prefetch(maze_distance_at(solver, point));
}

static inline bool maze_is_untouched(const struct maze_solver *solver, u32 cell)
{
	return maze_test(solver->untouched, cell);
}

/*
 * Sets the bit in @plane of each queued cell that still @waits, since a better way may have come.
 */
static inline int maze_buckets_mark(const struct maze_buckets *buckets,
				    const struct maze_solver *solver,
				    bool (*waits)(const struct maze_solver *solver, u32 cell),
				    u64 *plane)
{
	u32 turn = 0;

	for (u32 bucket = 0; bucket < MAZE_BUCKETS; bucket++) {
		u32 number = maze_test(buckets->filled, bucket) ? buckets->first[bucket] : 0;

		for (; number; number = maze_pooled(buckets, number)->next) {
			struct maze_point point = maze_waiting_point(*maze_pooled(buckets, number));
			u32 cell = maze_cell(&solver->grid, point);

			if (waits(solver, cell))
				maze_set(plane, cell);
			if (maze_killed_at(turn++))
				return -EINTR;
		}
	}
	return 0;
}

#endif
