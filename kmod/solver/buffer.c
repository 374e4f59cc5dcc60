// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "buffer.h"

#define FIRST_SIZE	1024

/* A memcpy() that lets other tasks run. It ignores signals, since half a copy is of no use. */
void maze_copy(void *to, const void *from, size_t size)
{
	for (size_t done = 0; done < size; done += MAZE_SLICE_BYTES) {
		memcpy((u8 *)to + done, (const u8 *)from + done,
		       min_t(size_t, size - done, MAZE_SLICE_BYTES));
		maze_yield();
	}
}

/* The same for memset(). It does nothing with NULL. */
void maze_fill(void *to, u8 byte, size_t size)
{
	for (size_t done = 0; to && done < size; done += MAZE_SLICE_BYTES) {
		memset((u8 *)to + done, byte, min_t(size_t, size - done, MAZE_SLICE_BYTES));
		maze_yield();
	}
}

/* The contents are kept, whether this succeeds or not. */
int maze_buffer_double(struct maze_account *account, struct maze_buffer *buffer)
{
	struct maze_buffer larger = { .size = buffer->size ? 2 * buffer->size : FIRST_SIZE };

	larger.data = maze_alloc(account, larger.size);
	if (!larger.data)
		return -ENOMEM;
	if (buffer->data)
		memcpy(larger.data, buffer->data, buffer->size);
	maze_buffer_free(account, buffer);
	*buffer = larger;
	return 0;
}

void maze_buffer_free(struct maze_account *account, struct maze_buffer *buffer)
{
	maze_free(account, buffer->data, buffer->size);
}
