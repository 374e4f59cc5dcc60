// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The libFuzzer target for the path files that verify reads. */
#include <assert.h>
#include <stdlib.h>

#include "commands/verify/judge.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static u8 walls[4] = { [1] = 0x40 };
	struct puzzle puzzle = {
		.rows = 4, .cols = 4, .walls = walls, .inside = { 0, 0, 3, 3 },
		.starts = &(struct maze_point){ 0, 0 }, .start_count = 1,
		.goals = &(struct maze_point){ 2, 3 }, .goal_count = 1,
	};
	char *text = memcpy(must(calloc(size + 1, 1)), data, size);
	struct answers answers = {};
	int status;

	puzzle.diagonal = size % 2 ? DIAGONAL_OCTILE : DIAGONAL_NONE;
	status = answers_parse(&answers, "input", text, size, &puzzle,
			       (struct answer_options){ .reverse = !(size % 3),
							.no_guess = !(size % 5) });
	assert(status || answers.count || answers.in_prose.form);
	for (u32 i = 0; !status && i < answers.count; i++) {
		struct answer *answer = &answers.each[i];
		struct verdict verdict = {};

		if (answer->form != FORM_NO_PATH)
			judge_walk(&puzzle, answer, &(struct path){}, &verdict);
		/* A drawing is either traced to the goal, or has no step to blame. */
		assert(!answer->drawing || !verdict.reason[0] || verdict.step == NO_STEP);
	}
	answers_free(&answers);
	free(text);
	return 0;
}
