// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A wrong guess often shows itself as "no path". So where a guess has a rival, both are searched,
 * and if the answer hangs on the guess the user is asked. The reader never switches in silence.
 */
#include <math.h>

#include "attempt.h"
#include "engine/search.h"

/* The least cost in the file as @choice reads it. A choice that is refused has no path. */
static double least_cost_with(struct input *input, const struct read_options *options,
			      const struct choice *choice)
{
	struct diagnosis *diagnosis = must(malloc(sizeof(*diagnosis)));
	struct chosen_options chosen;
	double cost = INFINITY;
	struct puzzle puzzle;
	size_t size;
	u8 *bytes;

	if (choice_apply(choice, options, &chosen) && input_take(input, &bytes, &size) &&
	    !read_bytes(input->name, bytes, size, &chosen.options, &puzzle, diagnosis)) {
		cost = least_cost(&puzzle);
		puzzle_free(&puzzle);
	}
	free(diagnosis);
	return cost;
}

/* True if the answer, which has this @cost, hangs on the guess. */
static bool is_decisive(struct input *input, const struct read_options *options,
			enum doubt_kind kind, const struct diagnosis *diagnosis, double cost)
{
	struct choice rival = diagnosis->doubts[kind].rival;
	double rival_cost;

	/* Blanks that are typed out may also be a short cut. The rest matter without a path. */
	if (kind != DOUBT_LAST_COLUMN && kind != DOUBT_BLANK_ROWS && kind != DOUBT_FRAME &&
	    !isinf(cost))
		return false;
	if (kind == DOUBT_ONE_ROW)
		return true;
	/* With more blanks the wall might be in doubt, which would hide the rival's path. */
	if (kind != DOUBT_WALL)
		memcpy(rival.value[READ_WALL], diagnosis->guesses.value[READ_WALL], VALUE_BYTES);
	rival_cost = least_cost_with(input, options, &rival);
	return isfinite(rival_cost) && rival_cost != cost;
}

static int withhold(struct diagnosis *diagnosis, enum doubt_kind kind)
{
	static const char *const causes[DOUBTS] = {
		[DOUBT_WALL] =
			"there is no path, unless walls and floor are the other way round; give --wall",
		[DOUBT_FIRST_COLUMN] =
			"the spaces before the rows may be an indent, or floor; give --cols",
		[DOUBT_LAST_COLUMN] =
			"the blanks after the rows may be stray, or a last column; give --cols",
		[DOUBT_BLANK_ROWS] =
			"a blank line beside the rows may be stray, or a row of floor; give --lines",
		[DOUBT_MARGIN] =
			"the blanks round the maze may be stray, or floor; give --cols",
		[DOUBT_SPACING] =
			"some blank columns may only space the cells out, or be floor; give --cols",
		[DOUBT_FRAME] =
			"the blanks inside the frame may be a margin, or floor; give --cols",
		[DOUBT_ONE_ROW] =
			"as one row or column this has no path, so it may be a flat list; give --cols",
	};
	struct source source = { .diagnosis = diagnosis };
	const struct doubt *doubt = &diagnosis->doubts[kind];

	if (kind != DOUBT_ONE_ROW) {
		diagnosis->suggestion_count = 0;
		*suggest(&source) = doubt->rival;
	}
	*suggest(&source) = doubt->ours;
	return refuse(&source, NULL, "%s", causes[kind]);
}

static int check_doubts(struct input *input, const struct read_options *options,
			const struct puzzle *puzzle, struct diagnosis *diagnosis)
{
	bool has_searched = false;
	double cost = NAN;

	/* In these cases there is nothing to search for, or an endpoint may lie on a wall. */
	if (options->needs != NEEDS_BOTH || options->closest || options->unchecked)
		return STATUS_OK;
	for (enum doubt_kind kind = 0; kind < DOUBTS; kind++) {
		if (!diagnosis->doubts[kind].is_raised)
			continue;
		if (!has_searched)
			cost = least_cost(puzzle);
		has_searched = true;
		if (!isnan(cost) && is_decisive(input, options, kind, diagnosis, cost))
			return withhold(diagnosis, kind);
	}
	return STATUS_OK;
}

/* The guess is made all the same, so that its flags can be offered. */
static int refuse_guess(struct diagnosis *diagnosis)
{
	struct source source = { .diagnosis = diagnosis };

	diagnosis->suggestion_count = 0;
	*suggest(&source) = diagnosis->guesses;
	return refuse(&source, NULL, "--no-guess is given, and nothing states %s",
		      diagnosis->first_guess);
}

int attempt(struct input *input, const struct read_options *options, struct puzzle *puzzle,
	    struct diagnosis *diagnosis)
{
	size_t size;
	u8 *bytes;
	int status;

	if (!input_take(input, &bytes, &size)) {
		*diagnosis = (struct diagnosis){ 1, 1, .cause = "the file cannot be read again" };
		return STATUS_BAD;
	}
	status = read_bytes(input->name, bytes, size, options, puzzle, diagnosis);
	if (status)
		return status;
	status = check_doubts(input, options, puzzle, diagnosis);
	if (!status && options->no_guess && diagnosis->first_guess)
		status = refuse_guess(diagnosis);
	if (status)
		puzzle_free(puzzle);
	return status;
}
