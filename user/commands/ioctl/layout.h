/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The fields of each request's struct, by name: to show them, and to set them. */
#ifndef MAZECTL_LAYOUT_H
#define MAZECTL_LAYOUT_H

#include "base/report.h"
#include "header.h"

int layout_set(const struct layout *layout, void *bytes, const char *name, const char *value);
void layout_print(const struct layout *layout, const u8 *before, const u8 *after, size_t size);
bool layout_hides_change(const struct layout *layout, const u8 *before, const u8 *after,
			 size_t size);
/* For --quiet: the fields of the struct's result or, if it has none, all of its fields. */
void layout_print_briefly(const struct layout *layout, const u8 *bytes, size_t size);

/* Takes decimal, or hexadecimal after 0x. A negative number wraps round, as in C. */
bool parse_any_number(const char *text, u64 *number);
/* Stores @number in @size bytes. Returns false if it fits neither as signed nor as unsigned. */
bool store_number(void *bytes, u32 size, u64 number);

#endif
