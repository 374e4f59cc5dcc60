/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The fields of each request's struct, by name: to show them, and to set them. */
#ifndef MAZECTL_LAYOUT_H
#define MAZECTL_LAYOUT_H

#include "base/report.h"

/**
 * struct layout - a request
 * @verb: its name on the command line
 * @name: its name in maze.h
 * @request: its number
 * @fields: a list that ends with a nameless one
 */
struct layout {
	const char *verb;
	const char *name;
	unsigned long request;
	const struct field *fields;
};

/* Both give NULL for a request that is not ours. Direction and size need not match. */
const struct layout *layout_of_verb(const char *verb);
const struct layout *layout_of_request(unsigned long request);

int layout_set(const struct layout *layout, void *bytes, const char *name, const char *value);
void layout_print(const struct layout *layout, const u8 *before, const u8 *after, size_t size);

/* Takes decimal, or hexadecimal after 0x. A negative number wraps round, as in C. */
bool parse_any_number(const char *text, u64 *number);

#endif
