/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Memory in one piece: how to make more of it, and how to go through much of it politely. */
#ifndef MAZE_BUFFER_H
#define MAZE_BUFFER_H

#include "port.h"

/* To allocate, copy or fill so many bytes takes about as long as a slice. They come to 2 MiB. */
#define MAZE_SLICE_BYTES	((size_t)128 * MAZE_SLICE)

/**
 * struct maze_buffer - memory that doubles
 * @data: the memory, or NULL before its first use
 * @size: its bytes, a power of two
 *
 * Doubling copies everything at once, so a buffer must stay within %MAZE_SLICE_BYTES. What may grow
 * beyond that belongs in a &struct maze_array.
 */
struct maze_buffer {
	void *data;
	size_t size;
};

int maze_buffer_double(struct maze_account *account, struct maze_buffer *buffer);
void maze_buffer_free(struct maze_account *account, struct maze_buffer *buffer);
void maze_copy(void *to, const void *from, size_t size);
void maze_fill(void *to, u8 byte, size_t size);

#endif
