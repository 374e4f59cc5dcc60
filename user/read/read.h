/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* From a file to a puzzle: the one entry to the readers. */
#ifndef MAZECTL_READ_H
#define MAZECTL_READ_H

#include "options.h"

/* After a failure there is nothing to free. puzzle_parse() takes over @bytes, with a NUL after. */
int puzzle_read(struct puzzle *puzzle, const char *file, const struct read_options *options);
int puzzle_parse(struct puzzle *puzzle, const char *name, u8 *bytes, size_t size,
		 const struct read_options *options);

#endif
