// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Turns a refusal's suggestions into advice. Each is tried on the file. One that is accepted
 * becomes a choice. One that is refused again is extended by the suggestions of that refusal, and
 * waits for its turn once more. So nothing is offered that has not worked, just as it is printed.
 */
#include "attempt.h"

/* Each trial reads the whole file, so this bounds the time that a refusal takes. */
#define MOST_TRIALS	20

/**
 * struct trials - the choices to try, in order
 * @input: the file
 * @options: the user's own flags
 * @waiting: the choices, tried or not
 * @count: how many
 * @diagnosis: what the latest trial has found
 */
struct trials {
	struct input *input;
	const struct read_options *options;
	struct choice waiting[MOST_TRIALS];
	u32 count;
	struct diagnosis diagnosis;
};

/* Queues @choice with each suggestion of @refusal in turn, if that adds anything to it. */
static void queue_suggestions(struct trials *trials, const struct choice *choice,
			      const struct diagnosis *refusal)
{
	for (u32 i = 0; i < refusal->suggestion_count && trials->count < MOST_TRIALS; i++) {
		struct choice longer = *choice;

		if (choice_extend(&longer, &refusal->suggestions[i]))
			trials->waiting[trials->count++] = longer;
	}
}

/* Gives the flags of @choice, with the user's own, or NULL if the file is refused with those. */
static char *try_choice(struct trials *trials, const struct choice *choice)
{
	struct chosen_options chosen;
	struct puzzle puzzle;

	trials->diagnosis.suggestion_count = 0;
	if (!choice_apply(choice, trials->options, &chosen))
		return NULL;
	if (attempt(trials->input, &chosen.options, &puzzle, &trials->diagnosis))
		return NULL;
	puzzle_free(&puzzle);
	trials->diagnosis.suggestion_count = 0;
	return options_as_flags(&chosen.options);
}

/* A choice names the endpoints that would be guessed, so that the user sees them beforehand. */
static char *with_endpoints(struct trials *trials, const struct choice *choice, char *flags)
{
	const struct choice ends = ends_of(&trials->diagnosis.guesses);
	struct choice complete = *choice;
	char *longer;

	if (!choice_extend(&complete, &ends))
		return flags;
	longer = try_choice(trials, &complete);
	if (!longer)
		return flags;
	free(flags);
	return longer;
}

static void add_choice(struct advice *advice, char *flags)
{
	for (u32 i = 0; i < advice->count; i++) {
		if (!strcmp(advice->choices[i], flags)) {
			free(flags);
			return;
		}
	}
	advice->choices[advice->count++] = flags;
}

struct advice find_advice(struct input *input, const struct read_options *options,
			  const struct diagnosis *refusal)
{
	struct trials *trials = must(calloc(1, sizeof(*trials)));
	const struct choice nothing = {};
	struct advice advice = {};

	trials->input = input;
	trials->options = options;
	queue_suggestions(trials, &nothing, refusal);
	for (u32 i = 0; i < trials->count && advice.count < MOST_CHOICES; i++) {
		const struct choice *choice = &trials->waiting[i];
		char *flags = try_choice(trials, choice);

		if (flags)
			add_choice(&advice, with_endpoints(trials, choice, flags));
		else
			queue_suggestions(trials, choice, &trials->diagnosis);
	}
	free(trials);
	return advice;
}
