/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The priority queue of dijkstra.c: a binary heap in an array. Entry N never comes after its two
 * children, 2N + 1 and 2N + 2, so entry 0 is always the first.
 */
#ifndef MAZE_HEAP_H
#define MAZE_HEAP_H

#include "../array.h"

/**
 * struct maze_way_in - one way to reach a cell
 * @priority: what the heap is sorted by; the least comes first
 * @cell: the cell
 * @move: the last move on the way there
 * @length: the number of moves on the way there
 */
struct maze_way_in {
	u64 priority;
	u32 cell : 29;
	u32 move : 3;
	u32 length;
};

struct maze_heap {
	struct maze_array array;
	u32 count;
};

static inline struct maze_way_in *maze_heap_at(const struct maze_heap *heap, u32 index)
{
	return maze_array_at(&heap->array, index, sizeof(struct maze_way_in));
}

/* On a tie, the longer way comes first. For A* that is the one nearer the goal. */
static inline bool maze_comes_before(const struct maze_way_in *a, const struct maze_way_in *b)
{
	return a->priority != b->priority ? a->priority < b->priority : a->length > b->length;
}

static inline int maze_heap_reserve(struct maze_account *account, struct maze_heap *heap, u32 count)
{
	return maze_array_reserve(account, &heap->array, count, sizeof(struct maze_way_in));
}

/* The new entry starts at the end, and rises past each parent that it comes before. */
static inline void maze_heap_push(struct maze_heap *heap, struct maze_way_in way)
{
	u32 hole = heap->count++;

	while (hole && maze_comes_before(&way, maze_heap_at(heap, (hole - 1) / 2))) {
		*maze_heap_at(heap, hole) = *maze_heap_at(heap, (hole - 1) / 2);
		hole = (hole - 1) / 2;
	}
	*maze_heap_at(heap, hole) = way;
}

/* The last entry takes the place of the first, and sinks past each child that comes before it. */
static inline void maze_heap_pop(struct maze_heap *heap)
{
	struct maze_way_in last = *maze_heap_at(heap, --heap->count);
	u32 hole = 0;

	for (u32 child = 1; child < heap->count; child = 2 * hole + 1) {
		if (child + 1 < heap->count &&
		    maze_comes_before(maze_heap_at(heap, child + 1), maze_heap_at(heap, child)))
			child++;
		if (!maze_comes_before(maze_heap_at(heap, child), &last))
			break;
		*maze_heap_at(heap, hole) = *maze_heap_at(heap, child);
		hole = child;
	}
	*maze_heap_at(heap, hole) = last;
}

#endif
