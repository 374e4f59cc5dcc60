// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Plays a case to the driver and the model. If they differ, shortens the case and explains it. */
#include <stdarg.h>
#include <sys/prctl.h>

#include "../watched/watched.h"
#include "generated.h"

/* A rule fails if earlier stages' mistakes let fewer than one in so many of its cases be tried. */
#define LEAST_SHARE	10
#define TEXT_SIZE	256
/* The name of a finding. Later stages make the same calls, and are not charged for it again. */
#define WRONG_ANSWER	"A call that stage %u teaches got a wrong answer."

/**
 * struct difference - how a case has ended
 * @played: the calls that were made, the last of which may have been answered wrongly
 * @stages: for each, the stage that teaches it
 * @text: what was wrong, or "" if nothing was
 */
struct difference {
	struct sequence played;
	enum stage_number stages[MOST_CALLS];
	char text[TEXT_SIZE];
};

static enum stage_number present_stage;
/* A bit for each stage that the driver has, and for each search. */
static u32 learnt, algorithms;
/* The cases so far, and those in which a call of this stage was reached. */
static u32 cases, reached;
static bool has_told_earlier;
/* The counts are compared: this stage teaches them, and the simplest search has them right. */
static bool has_counts;

bool has_learnt(enum stage_number stage)
{
	return learnt & BIT(stage);
}

static bool counts_rightly(void)
{
	struct sample sample = sample_drawn("S.G");
	struct client *client = client_new();
	const struct maze_result result = load(client, &sample);

	client_free(client);
	free(sample.cells);
	return EXPECT_COUNT(result.steps, 2) && EXPECT_COUNT(result.depth, 3) &&
	       EXPECT_COUNT(result.peak_depth, 3);
}

/* The last three stages can be done in any order, so those before this one are only looked for. */
void begin_trials(enum stage_number stage)
{
	struct client *client = client_with_state();
	struct maze_result result;

	allow_more_time();
	present_stage = stage;
	has_counts = (stage == LOADING || stage == STACK || stage == PAUSING) && counts_rightly();
	algorithms = info_of(client).algorithms;
	learnt = (BIT(min_t(u32, stage, CONCURRENCY) + 1) - 1) | BIT(stage);
	if (stage > WAITING && !call(client, MAZE_IOC_RESULT, &result))
		learnt |= BIT(WAITING);
	if (stage > WRITING &&
	    write_bytes(client, &(struct maze_edit){}, sizeof(struct maze_edit)) > 0)
		learnt |= BIT(WRITING);
	client_free(client);
}

static u32 stages_of(const struct call *call, const struct refusals *refusals)
{
	u32 stages = BIT(verbs[call->verb].stage);

	for (enum field field = 0; field < FIELDS; field++)
		if (is_set(call, field))
			stages |= BIT(fields[field].stage);
	if (refusals->due || refusals->allowed)
		stages |= BIT(ERRORS);
	else if (call->verb == MARKS && has_learnt(PAUSING))
		stages |= BIT(PAUSING);
	if (value_of(call, QUERY_FLAGS) == MAZE_QUERY_BACKGROUND)
		stages |= BIT(WAITING);
	return stages;
}

bool is_fair(const struct model *model, const struct call *call, struct refusals *refusals)
{
	const bool is_huge = value_of(call, ROWS) * value_of(call, COLS) > MOST_ITEMS ||
			     value_of(call, STARTS) > MOST_ITEMS ||
			     value_of(call, GOALS) > MOST_ITEMS;

	*refusals = model_refusals(model, call, algorithms);
	/*
	 * The local engine is a function call, so it has neither bad addresses nor request numbers.
	 */
	if (use_local_engine && call->is_set & (BIT(ADDRESS) | BIT(SIZE) | REQUEST_PARTS))
		return false;
	/* Only the watcher keeps a huge allocation from using up the machine's memory. */
	if (is_huge && refusals->allowed && host_port < 0)
		return false;
	return !refusals->is_untaught && !(stages_of(call, refusals) & ~learnt);
}

/* Says what is wrong, and returns true. */
static __printf(2, 3) bool differ(char *text, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, TEXT_SIZE, format, arguments);
	va_end(arguments);
	return true;
}

static bool errors_differ(char *text, const char *name, long got, const struct refusals *refusals)
{
	const u64 allowed = refusals->due | refusals->allowed;

	if (got >= 0 ? !refusals->due : got > -64 && allowed >> -got & 1)
		return false;
	if (!refusals->due)
		return differ(text, "%s gave %s, but it is a valid call and must succeed", name,
			      outcome_name(got));
	return differ(text, "%s gave %s, but should have given %s", name, outcome_name(got),
		      outcome_name(-__builtin_ctzll(refusals->due)));
}

/* A stage that does not teach the counts passes over them, so that one slip there costs little. */
static bool results_differ(char *text, const char *name, const struct maze_result *got,
			   const struct maze_result *wanted, bool with_counts)
{
	const struct {
		const char *field;
		u64 got, wanted;
	} pairs[] = {
		{ "path_cells", got->path_cells, wanted->path_cells },
		{ "steps", got->steps, wanted->steps },
		{ "depth", got->depth, wanted->depth },
		{ "peak_depth", got->peak_depth, wanted->peak_depth },
		{ "cell.row", got->cell.row, wanted->cell.row },
		{ "cell.col", got->cell.col, wanted->cell.col },
	};

	if (got->status != wanted->status)
		return differ(text, "%s gave the status %s, but should have given %s", name,
			      status_name(got->status), status_name(wanted->status));
	for (size_t i = 0; i < (with_counts ? ARRAY_SIZE(pairs) : 1); i++)
		if (pairs[i].got != pairs[i].wanted)
			return differ(text, "%s gave %llu as %s, but should have given %llu", name,
				      pairs[i].got, pairs[i].field, pairs[i].wanted);
	return false;
}

static bool bytes_differ(char *text, enum verb verb, const struct reply *got,
			 const struct reply *wanted)
{
	const size_t unit = verb == MAP ? sizeof(u32) : 1;
	u32 one = 0, other = 0;
	size_t at = 0;

	if (!wanted->bytes || !memcmp(got->bytes, wanted->bytes, wanted->size))
		return false;
	while (got->bytes[at] == wanted->bytes[at])
		at++;
	memcpy(&one, got->bytes + at / unit * unit, unit);
	memcpy(&other, wanted->bytes + at / unit * unit, unit);
	if (verb == READ)
		return differ(text, "read gave %u as its byte %zu, but the path has %u there", one,
			      at, other);
	return differ(text, "%s gave %u for cell %zu,%zu, but should have given %u",
		      verbs[verb].name, one, at / unit / wanted->cols, at / unit % wanted->cols,
		      other);
}

static bool answers_differ(char *text, struct client *client, struct model *model,
			   const struct call *call, const struct refusals *refusals)
{
	const enum verb verb = call->verb;
	const char *name = verbs[verb].name;
	const struct reply got = make_call(client, call,
					   refusals->due ? 0 : model_size(model, call));
	struct reply wanted;

	if (errors_differ(text, name, got.returned, refusals))
		return true;
	if (got.fault && !(got.returned < 0 && !verbs[verb].request))
		return differ(text, "%s %s", name, got.fault);
	if (got.returned < 0)
		return false;
	wanted = model_answer(model, call);
	if (got.returned != wanted.returned)
		return differ(text, "%s returned %ld, but should have returned %ld", name,
			      got.returned, wanted.returned);
	if (verb == INFO && (got.rows != wanted.rows || got.cols != wanted.cols))
		return differ(text, "INFO gave %u x %u, but should have given %u x %u", got.rows,
			      got.cols, wanted.rows, wanted.cols);
	if (verb == READ || verb == MAP || verb == MARKS)
		return (verb != MARKS || has_learnt(PAUSING)) &&
		       bytes_differ(text, verb, &got, &wanted);
	return verb != INFO && verb != WRITE &&
	       results_differ(text, name, &got.result, &wanted.result,
			      has_counts && model->state == SEARCHED);
}

/* An oops names the process, so the host can leave out the calls that a crash has prevented. */
static void name_process(long call_number)
{
	char name[32];

	snprintf(name, sizeof(name), "call-%ld", call_number);
	prctl(PR_SET_NAME, name);
}

/*
 * Makes the calls up to the first wrong answer, but none from stage @below on. True if there is
 * one.
 */
static bool play(const struct sequence *sequence, u32 below, struct difference *difference)
{
	struct sequence *played = &difference->played;
	struct client *clients[2] = {};
	struct model models[2] = {};
	bool differs = false;

	played->count = 0;
	for (const struct call *call = sequence->calls;
	     call < sequence->calls + sequence->count && !differs; call++) {
		struct refusals refusals;

		if (!is_fair(&models[call->file], call, &refusals) ||
		    stages_of(call, &refusals) >> below)
			continue;
		difference->stages[played->count] = 31 - __builtin_clz(stages_of(call, &refusals));
		played->calls[played->count++] = *call;
		clients[call->file] = clients[call->file] ?: client_new();
		name_process(call - sequence->calls + 1);
		differs = answers_differ(difference->text, clients[call->file], &models[call->file],
					 call, &refusals);
	}
	name_process(MOST_CALLS);
	for (u32 file = 0; file < 2; file++) {
		if (clients[file])
			client_free(clients[file]);
		model_free(&models[file]);
	}
	return differs;
}

/* Keeps @simpler in place of the case, if that fails too. */
static bool fails_too(const struct sequence *simpler, struct difference *difference)
{
	static struct difference other;

	context("%s", words_of(simpler, "\t"));
	if (!play(simpler, MAPPING + 1, &other))
		return false;
	*difference = other;
	return true;
}

/* Leaves out each call, and each field of a call, that the failure does not need. */
static void shrink(struct difference *difference)
{
	const struct sequence *played = &difference->played;
	static struct sequence simpler;

	for (u32 i = played->count; i--;) {
		if (i + 1 >= played->count)
			continue;
		simpler = *played;
		simpler.count--;
		memmove(simpler.calls + i, simpler.calls + i + 1,
			(simpler.count - i) * sizeof(*simpler.calls));
		fails_too(&simpler, difference);
	}
	for (u32 i = 0; i < played->count; i++) {
		for (enum field field = FIELDS - 1; field >= ORDER && i < played->count; field--) {
			if (!is_set(&played->calls[i], field) ||
			    (field == SIZE && is_set(&played->calls[i], EXTRA)))
				continue;
			simpler = *played;
			simpler.calls[i].is_set &= ~BIT(field);
			simpler.calls[i].values[field] = 0;
			fails_too(&simpler, difference);
		}
	}
}

static enum stage_number latest_stage(const struct difference *difference)
{
	u32 stage = LOADING;

	for (u32 i = 0; i < difference->played.count; i++)
		stage = max_t(u32, stage, difference->stages[i]);
	return stage;
}

/* A sentence on where the driver was in the case's last call, as far as the watcher can tell. */
static const char *place_of(const struct difference *difference)
{
	static char text[WATCH_PLACE_SIZE + 64];
	static struct difference again;
	struct watch_report report;

	if (host_port < 0)
		return "";
	begin_order(WATCH_COUNT, WATCH_COPY, 0);
	play(&difference->played, MAPPING + 1, &again);
	report = end_order();
	if (*report.last)
		snprintf(text, sizeof(text), ". The driver's last copy was at %s", report.last);
	return text;
}

void try_sequence(const struct sequence *sequence)
{
	static struct difference difference, earlier;
	bool is_earlier;

	context("%s", words_of(sequence, "\t"));
	cases++;
	if (!play(sequence, MAPPING + 1, &difference)) {
		reached++;
		return;
	}
	reached += latest_stage(&difference) >= present_stage;
	/* Shrinking is slow, so first see whether it fails without this stage's calls. */
	if (play(&difference.played, present_stage, &earlier)) {
		if (has_told_earlier)
			return;
		difference = earlier;
	}
	shrink(&difference);
	is_earlier = latest_stage(&difference) < present_stage;
	context("%s", words_of(&difference.played, ""));
	/* If a plain load is answered wrongly, this rule's likely cause is not the cause. */
	if (difference.played.count == 1 && latest_stage(&difference) == LOADING && !is_earlier)
		test_in_hand = NULL;
	if (host_port >= 0 && is_earlier)
		report_finding(WRONG_ANSWER "\tThe case: %s\tIts last call, %s%s.",
			       latest_stage(&difference), words_of(&difference.played, ""),
			       difference.text, place_of(&difference));
	else if (host_port >= 0)
		report_finding(WRONG_ANSWER, latest_stage(&difference));
	DEMAND(host_port >= 0 && is_earlier, "Its last call, %s%s", difference.text,
	       place_of(&difference));
	has_told_earlier = true;
}

void end_trials(void)
{
	context("all of this rule's cases");
	DEMAND(reached * LEAST_SHARE >= cases,
	       "A mistake in an earlier stage kept nearly all of them from being tried");
}
