// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Stage 6: many files, and many users of one file, with dfs alone. */
#include "../harness.h"

static void two_opens(void)
{
	struct engine *first = engine_with_state(), *second = engine_new();
	struct sample sample = sample_drawn("G.S");
	u8 byte;

	EXPECT_ERROR(read_bytes(second, &byte, 1), ENODATA);
	load(second, &sample);
	expect_moves(second, sample.start, "LL");
	engine_free(second);
	expect_state_unchanged(first);
}

const struct test concurrency_tests[] = {
	{ "each open has its own grid, search and read position", two_opens },
	{}
};
