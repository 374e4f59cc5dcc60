/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * An array that grows as a search needs it, and is kept for the next query.
 *
 * The usual way to grow is to double and copy. But then one step of a search might allocate and
 * copy hundreds of megabytes, while signals and other files' searches wait. So the items lie in
 * blocks of one size, and to grow is to add a block. Only the first block doubles, until it has
 * that size, so that a small search takes little memory.
 */
#ifndef MAZE_ARRAY_H
#define MAZE_ARRAY_H

#include "buffer.h"

/* The bytes in a block: 256 KiB. An item's size is a power of two, so none lies in two blocks. */
#define MAZE_BLOCK	(MAZE_SLICE_BYTES / 8)

/**
 * struct maze_array - items in blocks
 * @blocks: a pointer to each block, in order
 * @size: the bytes in all the blocks together
 */
struct maze_array {
	struct maze_buffer blocks;
	size_t size;
};

int maze_array_grow(struct maze_account *account, struct maze_array *array, u64 size);
void maze_array_free(struct maze_account *account, struct maze_array *array);

/* Makes room for @count items of @size bytes. Those that are there are kept in any case. */
static inline int maze_array_reserve(struct maze_account *account, struct maze_array *array,
				     u32 count, size_t size)
{
	if (count <= array->size / size)
		return 0;
	return maze_array_grow(account, array, (u64)count * size);
}

static __always_inline void *maze_array_at(const struct maze_array *array, u32 index, size_t size)
{
	const u32 per_block = MAZE_BLOCK / size;
	u8 *const *blocks = array->blocks.data;

	return blocks[index / per_block] + index % per_block * size;
}

/* The number of items from @index to the end of its block, which a pointer can run through. */
static inline u32 maze_array_run(u32 index, size_t size)
{
	const u32 per_block = MAZE_BLOCK / size;

	return per_block - index % per_block;
}

#endif
