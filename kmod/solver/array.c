// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "array.h"

/* This fits in the size_t of a 32-bit kernel, and keeps the list of blocks within 64 KiB. */
#define MOST_BYTES	INT_MAX

static int double_first_block(struct maze_account *account, struct maze_array *array)
{
	void **blocks = array->blocks.data;
	struct maze_buffer first = { blocks[0], array->size };

	if (maze_buffer_double(account, &first))
		return -ENOMEM;
	blocks[0] = first.data;
	array->size = first.size;
	return 0;
}

static int add_block(struct maze_account *account, struct maze_array *array)
{
	void **block = (void **)array->blocks.data + array->size / MAZE_BLOCK;

	*block = maze_alloc(account, MAZE_BLOCK);
	if (!*block)
		return -ENOMEM;
	array->size += MAZE_BLOCK;
	/* A step needs one block at most, but a flood's starts may need a thousand at once. */
	maze_yield();
	return 0;
}

int maze_array_grow(struct maze_account *account, struct maze_array *array, u64 size)
{
	int err = 0;

	if (size > MOST_BYTES)
		return maze_refuse(-ENOMEM, "memory: a queue of %llu bytes must be at most %d",
				   size, MOST_BYTES);
	while (!err && array->size < size) {
		if (array->size / MAZE_BLOCK == array->blocks.size / sizeof(void *))
			err = maze_buffer_double(account, &array->blocks);
		else if (array->size < MAZE_BLOCK)
			err = double_first_block(account, array);
		else
			err = add_block(account, array);
	}
	return err;
}

void maze_array_free(struct maze_account *account, struct maze_array *array)
{
	void **blocks = array->blocks.data;

	for (size_t i = 0; i < DIV_ROUND_UP(array->size, MAZE_BLOCK); i++) {
		maze_free(account, blocks[i], min_t(size_t, array->size, MAZE_BLOCK));
		maze_yield();
	}
	maze_buffer_free(account, &array->blocks);
}
