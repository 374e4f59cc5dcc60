// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Seeded random grids and orders, compared with the reference. */
#include "harness.h"

/* backtrack is exponential, so every comparison stops here. */
#define MOST_STEPS	5000

struct trial {
	struct client *client;
	struct sample sample;
	struct maze_query query;
	struct outcome wanted;
	bool with_marks;
};

static void compare(struct trial *trial, struct maze_result result, u32 paths_to_skip)
{
	reference(&trial->sample, trial->query, paths_to_skip, &trial->wanted);
	expect_outcome(trial->client, &trial->sample, result, &trial->wanted, trial->with_marks);
}

static void load_and_compare(struct trial *trial)
{
	compare(trial, load_query(trial->client, &trial->sample, trial->query), 0);
}

static void at_the_limit(struct trial *trial)
{
	u32 peak, status;

	load_and_compare(trial);
	peak = trial->wanted.result.peak_depth;
	status = trial->wanted.result.status;
	trial->query.stack_limit = peak;
	load_and_compare(trial);
	EXPECT_EQUAL(trial->wanted.result.status, status);
	if (peak < 2)
		return;
	trial->query.stack_limit = peak - 1;
	load_and_compare(trial);
	EXPECT_STATUS(trial->wanted.result.status, MAZE_STACK_FULL);
}

/* Pauses after every step, or for every other grid after a random few. */
static void in_pieces(struct trial *trial)
{
	u32 most = random_below(2) ? 1 : 40;

	trial->query.max_steps = 1;
	load_and_compare(trial);
	for (u32 i = 0; i < 300 && trial->wanted.result.status == MAZE_PAUSED; i++) {
		u32 steps = random_below(most) + 1;

		trial->query.max_steps += steps;
		compare(trial, resume(trial->client, steps), 0);
	}
}

static void path_after_path(struct trial *trial)
{
	load_and_compare(trial);
	for (u32 found = 1; found < 30 && trial->wanted.result.status == MAZE_FOUND; found++) {
		trial->query.max_steps = trial->wanted.result.steps + MOST_STEPS;
		compare(trial, resume(trial->client, MOST_STEPS), found);
	}
}

void agree_with_reference(enum comparison comparison, u32 algorithm, bool with_marks)
{
	static void (*const comparisons[])(struct trial *trial) = {
		[WHOLE] = load_and_compare, [AT_THE_LIMIT] = at_the_limit,
		[IN_PIECES] = in_pieces, [PATH_AFTER_PATH] = path_after_path,
	};
	struct trial trial = { .client = client_new(), .with_marks = with_marks };
	u32 grids = (use_local_engine ? 3000 : 100) / (comparison >= IN_PIECES ? 5 : 1);

	for (u32 seed = 0; seed < grids; seed++) {
		u32 side = seed % 8 == 7 ? RANDOM_SIDE : seed % 2 ? 40 : 10;

		seed_random(seed);
		trial.sample = sample_random(random_below(side) + 1, random_below(side) + 1);
		trial.query = random_query(&trial.sample, algorithm);
		trial.query.max_steps = algorithm == MAZE_BACKTRACK ? MOST_STEPS : 0;
		context("random grid %u, of %u x %u cells, with algorithm %u in the order %.4s",
			seed, trial.sample.rows, trial.sample.cols, algorithm, trial.query.order);
		comparisons[comparison](&trial);
		free(trial.sample.cells);
	}
	client_free(trial.client);
}
