// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Seeded random sequences of calls on two files, with refused calls among them. */
#include "../watched/watched.h"
#include "generated.h"

#define SEQUENCES	120
#define MOST_SIDE	6

static bool one_in(u32 count)
{
	return !random_below(count);
}

/* Some have the size of the grid before, since a driver may then keep too much. */
static void draw_grid(struct call *call, const struct model *model)
{
	const bool is_alike = model->rows && max_t(u32, model->rows, model->cols) <= MOST_SIDE &&
			      one_in(3);
	const u32 rows = is_alike ? model->rows : 1 + random_below(MOST_SIDE);
	const u32 cols = is_alike ? model->cols : 1 + random_below(MOST_SIDE);
	const bool zero_is_wall = one_in(4);
	char *at = call->drawing;

	for (u32 cell = 0; cell < rows * cols; cell++) {
		if (cell && cell % cols == 0)
			*at++ = '/';
		*at++ = one_in(4) == zero_is_wall ? '.' : '#';
	}
	if (zero_is_wall)
		set(call, FLAGS, MAZE_LOAD_ZERO_IS_WALL);
}

static void choose_query(struct call *call)
{
	const u32 has = verbs[call->verb].fields;
	const struct sample nothing = {};
	u32 order;

	memcpy(&order, random_query(&nothing, MAZE_DFS).order, sizeof(order));
	if (has & BIT(ORDER) && one_in(2))
		set(call, ORDER, order);
	if (has & BIT(LIMIT) && has_learnt(STACK) && one_in(4))
		set(call, LIMIT, 1 + random_below(8));
	if (has & BIT(STEPS) && has_learnt(PAUSING) && one_in(2))
		set(call, STEPS, 1 + random_below(10));
	if (has & BIT(ORDER) && has_learnt(WAITING) && one_in(4))
		set(call, QUERY_FLAGS, MAZE_QUERY_BACKGROUND);
}

/* A call that is probably valid, but for its endpoints, which may be walls. */
static struct call random_call(const struct model *model, enum verb verb)
{
	struct call call = { verb };
	u32 rows = model->rows, cols = model->cols;

	if (verb == LOAD) {
		draw_grid(&call, model);
		rows = value_of(&call, ROWS);
		cols = value_of(&call, COLS);
	}
	if (verbs[verb].fields & ENDPOINTS)
		set_ends(&call, (struct maze_point){ random_below(rows), random_below(cols) },
			 (struct maze_point){ random_below(rows), random_below(cols) });
	choose_query(&call);
	if (verb == READ && one_in(2))
		set(&call, BYTES, 1 + random_below(20));
	if (verb == FLOOD)
		set(&call, STARTS, 1 + random_below(2) * random_below(50));
	if (verb == WRITE) {
		set(&call, VALUE, one_in(2) ? 0 : random_below(256));
		set(&call, BYTES, (1 + random_below(3)) * sizeof(struct maze_edit));
	}
	return call;
}

static void spoil(struct call *call)
{
	const enum field field = random_below(FIELDS);

	if (verbs[call->verb].fields & ~BIT(EXTRA) & BIT(field))
		set(call, field, random_boundary(field));
}

/* A model follows the calls, so that most of them fit what their file then holds. */
static void make_up(struct sequence *sequence, u32 length, enum stage_number stage)
{
	struct model models[2] = {};

	for (sequence->count = 0; sequence->count < length;) {
		const u32 file = one_in(4);
		struct model *model = &models[file];
		const enum verb verb = model->state == NO_GRID && !one_in(8) ? LOAD :
									       random_below(VERBS);
		struct call call = random_call(model, verb);
		struct refusals refusals;

		call.file = file;
		if (stage >= ERRORS && one_in(3))
			spoil(&call);
		if (!is_fair(model, &call, &refusals) || (refusals.allowed && !refusals.due))
			continue;
		if (!refusals.due)
			model_answer(model, &call);
		sequence->calls[sequence->count++] = call;
	}
	model_free(&models[0]);
	model_free(&models[1]);
}

/* The short ones come first, since a case that crashes the guest cannot be shortened afterwards. */
void random_sequences(enum stage_number stage)
{
	static struct sequence sequence;

	begin_trials(stage);
	for (u32 i = 0; i < SEQUENCES; i++) {
		seed_random(stage * SEQUENCES + i);
		make_up(&sequence, min_t(u32, 2 + i / 3, MOST_CALLS), stage);
		if (host_port >= 0 && stage == LOADING)
			begin_order(i % 2 ? WATCH_FENCE_AFTER : WATCH_FENCE_BEFORE, 0, 0);
		try_sequence(&sequence);
	}
	end_trials();
}
