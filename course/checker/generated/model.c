// SPDX-License-Identifier: GPL-2.0 OR MIT
/* What a right driver answers to a call that it accepts. refusals.c has the other calls. */
#include "generated.h"

static size_t cells_of(const struct model *model)
{
	return (size_t)model->rows * model->cols;
}

static size_t index_of(const struct model *model, struct maze_point cell)
{
	return (size_t)cell.row * model->cols + cell.col;
}

static struct maze_point neighbour(struct maze_point cell, u8 letter)
{
	return (struct maze_point){ cell.row + (letter == 'D') - (letter == 'U'),
				    cell.col + (letter == 'R') - (letter == 'L') };
}

static u8 mark_for(const struct model *model, u32 value)
{
	return !value == model->zero_is_wall ? MAZE_MARK_WALL : MAZE_MARK_UNTOUCHED;
}

static void push(struct model *model, struct maze_point cell)
{
	struct maze_result *result = &model->result;

	model->marks[index_of(model, cell)] = MAZE_MARK_PATH;
	model->stack[result->depth++] = cell;
	result->peak_depth = max_t(u32, result->peak_depth, result->depth);
	if (same_point(cell, model->query.goal))
		result->status = MAZE_FOUND;
}

static void step(struct model *model)
{
	struct maze_result *result = &model->result;
	const struct maze_point top = model->stack[result->depth - 1];

	for (u32 i = 0; i < STRAIGHT_MOVES; i++) {
		const struct maze_point next = neighbour(top, model->query.order[i]);

		if (!model_is_open(model, next) ||
		    model->marks[index_of(model, next)] != MAZE_MARK_UNTOUCHED)
			continue;
		if (result->depth == model->query.stack_limit) {
			result->status = MAZE_STACK_FULL;
			return;
		}
		push(model, next);
		result->steps++;
		return;
	}
	model->marks[index_of(model, top)] = MAZE_MARK_TRIED;
	result->steps++;
	if (!--result->depth)
		result->status = MAZE_NO_PATH;
}

static void run(struct model *model, u64 max_steps)
{
	struct maze_result *result = &model->result;

	model->position = 0;
	for (u64 left = max_steps ?: UINT64_MAX; left && result->status == MAZE_PAUSED; left--)
		step(model);
	result->cell = model->stack[result->depth ? result->depth - 1 : 0];
	result->path_cells = result->status == MAZE_STACK_FULL ? 0 : result->depth;
}

static void solve_anew(struct model *model, struct maze_query query)
{
	for (size_t i = 0; i < cells_of(model); i++)
		if (model->marks[i] != MAZE_MARK_WALL)
			model->marks[i] = MAZE_MARK_UNTOUCHED;
	if (!*query.order)
		memcpy(query.order, MOVE_LETTERS, STRAIGHT_MOVES);
	model->state = SEARCHED;
	model->query = query;
	model->result = (struct maze_result){ .status = MAZE_PAUSED };
	push(model, query.start);
	run(model, query.max_steps);
}

static void take_grid(struct model *model, const struct call *call)
{
	model_free(model);
	model->rows = value_of(call, ROWS);
	model->cols = value_of(call, COLS);
	model->zero_is_wall = value_of(call, FLAGS);
	model->marks = malloc(cells_of(model));
	model->stack = malloc(cells_of(model) * sizeof(*model->stack));
	EXPECT(model->marks && model->stack);
	fill_cells(call, model->marks);
	for (size_t i = 0; i < cells_of(model); i++)
		model->marks[i] = mark_for(model, model->marks[i]);
}

static void reach(struct model *model, struct maze_point cell, u32 distance, size_t *queued)
{
	if (!model_is_open(model, cell) || model->map[index_of(model, cell)] != MAZE_UNREACHED)
		return;
	model->map[index_of(model, cell)] = distance;
	model->stack[(*queued)++] = cell;
}

static void flood(struct model *model, const struct call *call)
{
	size_t queued = 0;

	model->map = model->map ?: malloc(cells_of(model) * sizeof(*model->map));
	EXPECT(model->map);
	memset(model->map, 0xff, cells_of(model) * sizeof(*model->map));
	for (u32 i = 0; i < value_of(call, STARTS) && i < 2; i++)
		reach(model, end_of(call, i), 0, &queued);
	for (size_t taken = 0; taken < queued; taken++)
		for (u32 i = 0; i < STRAIGHT_MOVES; i++)
			reach(model, neighbour(model->stack[taken], MOVE_LETTERS[i]),
			      model->map[index_of(model, model->stack[taken])] + 1, &queued);
	model->state = HAS_FLOODED;
	model->result = (struct maze_result){ .status = MAZE_NO_PATH };
	model->position = 0;
}

static size_t write_records(struct model *model, const struct call *call)
{
	const size_t whole = value_of(call, BYTES) / sizeof(struct maze_edit);
	size_t done = 0;

	for (; done < whole && is_good_record(model, call, done); done++) {
		model->marks[index_of(model, end_of(call, done))] =
			mark_for(model, value_of(call, VALUE));
		model->state = NO_SEARCH;
	}
	return done * sizeof(struct maze_edit);
}

/* The bytes that a read, MARKS or mmap gives, if it succeeds. */
size_t model_size(const struct model *model, const struct call *call)
{
	const size_t path = model->result.path_cells * sizeof(struct maze_point);

	if (call->verb == READ)
		return min_t(u64, value_of(call, BYTES), path - model->position);
	return cells_of(model) * (call->verb == MAP ? sizeof(u32) : call->verb == MARKS);
}

struct reply model_answer(struct model *model, const struct call *call)
{
	struct reply reply = { .size = model_size(model, call) };

	switch (call->verb) {
	case LOAD:
		take_grid(model, call);
		solve_anew(model, query_in(call));
		break;
	case SOLVE:
		solve_anew(model, query_in(call));
		break;
	case RESUME:
		run(model, value_of(call, STEPS));
		break;
	case MARKS:
		reply.bytes = model->state == SEARCHED ? model->marks : NULL;
		break;
	case FLOOD:
		flood(model, call);
		break;
	case READ:
		reply.returned = (long)reply.size;
		reply.bytes = (const u8 *)model->stack + model->position;
		model->position += reply.size;
		break;
	case WRITE:
		reply.returned = (long)write_records(model, call);
		break;
	case MAP:
		reply.bytes = (const u8 *)model->map;
		break;
	default:
		break;
	}
	reply.rows = model->rows;
	reply.cols = model->cols;
	reply.result = model->result;
	return reply;
}

void model_free(struct model *model)
{
	free(model->marks);
	free(model->stack);
	free(model->map);
	*model = (struct model){};
}
