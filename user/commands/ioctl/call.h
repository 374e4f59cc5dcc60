/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* One call to an engine, made exactly as given and shown in full. */
#ifndef MAZECTL_CALL_H
#define MAZECTL_CALL_H

#include "base/options.h"
#include "engine/engine.h"

/* Room for the largest struct that a request number can name. */
#define ARGUMENT_BYTES	(_IOC_SIZEMASK + 1)

/*
 * These return STATUS_OK if the call succeeded, and STATUS_NO if it gave an errno. For @can_follow,
 * see blame_ioctl().
 */
int show_ioctl(struct engine *engine, unsigned long request, u8 *argument, size_t size,
	       bool can_follow);
int show_outcome(long returned);

/* A call is shown either in full or, under --quiet, as one line of words. */
__printf(1, 2) void show(const char *format, ...);
__printf(1, 2) void show_briefly(const char *format, ...);
void show_hex_briefly(const char *name, const u8 *bytes, size_t size);
void end_brief_line(void);

void show_request(unsigned long request);
void show_bytes(const char *title, const u8 *bytes, size_t size);

/* raw.c */
int call_raw(struct engine *engine, char **words, int count, const struct options *options);

#endif
