/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A file's bytes, whatever is in them. "-" is standard input. */
#ifndef MAZECTL_LOAD_H
#define MAZECTL_LOAD_H

#include "base/report.h"

/* What messages call @file. */
const char *file_label(const char *file);
/* The bytes have a NUL after them, and the caller frees them. */
int load_file(const char *file, u8 **bytes, size_t *size);

/**
 * struct input - a file whose bytes may be needed several times, since reading them changes them
 * @name: what messages call it
 * @path: where it can be loaded again, or NULL for a pipe
 * @bytes: its bytes. With a @path they are given away, and without one they are kept and copied.
 * @size: how many
 */
struct input {
	const char *name;
	const char *path;
	u8 *bytes;
	size_t size;
};

int input_open(struct input *input, const char *file);
/* Gives the bytes as load_file() does, or returns false. It prints nothing. */
bool input_take(struct input *input, u8 **bytes, size_t *size);
void input_close(struct input *input);

#endif
