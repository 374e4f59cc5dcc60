/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* One try at reading a file with some options. Nothing here prints. */
#ifndef MAZECTL_ATTEMPT_H
#define MAZECTL_ATTEMPT_H

#include "load.h"
#include "source.h"

/* pipeline.c: takes over @bytes. After a failure, @puzzle has nothing to free. */
int read_bytes(const char *name, u8 *bytes, size_t size, const struct read_options *options,
	       struct puzzle *puzzle, struct diagnosis *diagnosis);

/* doubts.c: the same for the bytes of @input, but it withholds an answer that is in doubt. */
int attempt(struct input *input, const struct read_options *options, struct puzzle *puzzle,
	    struct diagnosis *diagnosis);

/* The flags of each choice that has been tried and accepted. The caller frees them. */
struct advice {
	char *choices[MOST_CHOICES];
	u32 count;
};

/* advice.c */
struct advice find_advice(struct input *input, const struct read_options *options,
			  const struct diagnosis *refusal);

#endif
