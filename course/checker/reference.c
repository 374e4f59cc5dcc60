// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The searches as a textbook writes them: recursive where that is natural, a byte a cell, and no
 * code in common with the solver.
 */
#include "harness.h"

#define MAX_CELLS	(RANDOM_SIDE * RANDOM_SIDE)

struct walk {
	const struct sample *sample;
	struct maze_query query;
	struct outcome *out;
	u32 paths_to_skip;
};

static u8 *mark(const struct walk *walk, struct maze_point cell)
{
	return &walk->out->marks[cell.row * walk->sample->cols + cell.col];
}

static bool untouched_neighbour(const struct walk *walk, struct maze_point cell, u32 place,
				struct maze_point *next)
{
	u8 letter = walk->query.order[0] ? walk->query.order[place] : "URDL"[place];

	next->row = cell.row + (letter == 'D') - (letter == 'U');
	next->col = cell.col + (letter == 'R') - (letter == 'L');
	return next->row < walk->sample->rows && next->col < walk->sample->cols &&
	       *mark(walk, *next) == MAZE_MARK_UNTOUCHED;
}

static bool end(const struct walk *walk, u32 status)
{
	walk->out->result.status = status;
	return true;
}

/* Takes a step that leaves @depth cells on the stack, or returns true if the search stops here. */
static bool stopped(const struct walk *walk, u32 depth)
{
	struct maze_result *result = &walk->out->result;

	if (walk->query.max_steps && result->steps == walk->query.max_steps)
		return end(walk, MAZE_PAUSED);
	if (walk->query.stack_limit && depth > walk->query.stack_limit)
		return end(walk, MAZE_STACK_FULL);
	result->steps++;
	result->depth = depth;
	result->peak_depth = max_t(u32, result->peak_depth, depth);
	return false;
}

/* dfs and backtrack. Returns true once the search has stopped. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool descend(struct walk *walk, struct maze_point cell, u32 depth)
{
	struct maze_result *result = &walk->out->result;
	bool at_goal = same_point(cell, walk->query.goal);
	struct maze_point next;

	*mark(walk, cell) = MAZE_MARK_PATH;
	walk->out->path[depth - 1] = cell;
	result->path_cells = depth;
	result->cell = cell;
	if (at_goal && !walk->paths_to_skip--)
		return end(walk, MAZE_FOUND);

	for (u32 place = 0; place < 4 && !at_goal; place++) {
		if (!untouched_neighbour(walk, cell, place, &next))
			continue;
		if (stopped(walk, depth + 1) || descend(walk, next, depth + 1))
			return true;
		result->cell = cell;
	}
	if (stopped(walk, depth - 1))
		return true;
	result->path_cells = depth - 1;
	*mark(walk, cell) = walk->query.algorithm == MAZE_DFS ? MAZE_MARK_TRIED :
								MAZE_MARK_UNTOUCHED;
	return false;
}

/* push-all, from its first look at @cell, which is entry @depth of the stack, to popping it. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool try_cell(struct walk *walk, struct maze_point cell, u32 depth)
{
	struct maze_result *result = &walk->out->result;
	bool at_goal = same_point(cell, walk->query.goal);
	struct maze_point fresh[5];
	u32 count = 0;

	for (u32 place = 0; place < 4 && !at_goal; place++)
		count += untouched_neighbour(walk, cell, place, &fresh[count]);
	result->cell = cell;
	if ((count || at_goal) && stopped(walk, depth + count))
		return true;
	if (count || at_goal) {
		*mark(walk, cell) = MAZE_MARK_PATH;
		walk->out->path[result->path_cells++] = cell;
	}
	if (at_goal)
		return end(walk, MAZE_FOUND);

	for (u32 i = 0; i < count; i++)
		*mark(walk, fresh[i]) = MAZE_MARK_WAITING;
	for (u32 i = count; i > 0; i--)
		if (try_cell(walk, fresh[i - 1], depth + i))
			return true;
	result->cell = cell;
	if (stopped(walk, depth - 1))
		return true;
	result->path_cells -= count > 0;
	*mark(walk, cell) = MAZE_MARK_TRIED;
	return false;
}

static bool spread(struct walk *walk)
{
	static __thread struct {
		struct maze_point cell;
		u32 parent, cells;
	} queue[MAX_CELLS + 1];
	struct maze_result *result = &walk->out->result;
	u32 tail = 1;

	queue[0].cell = walk->query.start;
	queue[0].cells = 1;
	for (u32 head = 0; head < tail; head++) {
		bool at_goal = same_point(queue[head].cell, walk->query.goal);

		if (stopped(walk, at_goal ? queue[head].cells : 0))
			return true;
		result->cell = queue[head].cell;
		*mark(walk, result->cell) = MAZE_MARK_TRIED;
		if (at_goal) {
			result->path_cells = queue[head].cells;
			for (u32 i = result->path_cells, at = head; i--; at = queue[at].parent) {
				walk->out->path[i] = queue[at].cell;
				*mark(walk, queue[at].cell) = MAZE_MARK_PATH;
			}
			return end(walk, MAZE_FOUND);
		}
		for (u32 place = 0; place < 4; place++) {
			if (!untouched_neighbour(walk, result->cell, place, &queue[tail].cell))
				continue;
			*mark(walk, queue[tail].cell) = MAZE_MARK_WAITING;
			queue[tail].parent = head;
			queue[tail++].cells = queue[head].cells + 1;
		}
	}
	return false;
}

/* Here the query's max_steps counts over the whole search. */
void reference(const struct sample *sample, struct maze_query query, u32 paths_to_skip,
	       struct outcome *outcome)
{
	struct walk walk = { sample, query, outcome, paths_to_skip };
	bool trivial = same_point(query.start, query.goal);
	struct maze_result *result = &outcome->result;

	for (u32 i = 0; i < sample->rows * sample->cols; i++)
		outcome->marks[i] = sample->cells[i] ? MAZE_MARK_WALL : MAZE_MARK_UNTOUCHED;
	*mark(&walk, query.start) = MAZE_MARK_WAITING;
	*result = (struct maze_result){ .status = MAZE_NO_PATH, .cell = query.start };
	result->depth = query.algorithm != MAZE_BFS || trivial;
	result->peak_depth = result->depth;

	if (query.algorithm <= MAZE_BACKTRACK || trivial)
		descend(&walk, query.start, 1);
	else if (query.algorithm == MAZE_PUSH_ALL)
		try_cell(&walk, query.start, 1);
	else
		spread(&walk);
	if (result->status == MAZE_STACK_FULL)
		result->path_cells = 0;
}

void expect_outcome(struct client *client, const struct sample *sample, struct maze_result result,
		    const struct outcome *wanted, bool with_marks)
{
	struct maze_point *path;
	u8 *marks;

	EXPECT_STATUS(result.status, wanted->result.status);
	EXPECT_EQUAL(result.path_cells, wanted->result.path_cells);
	EXPECT_COUNT(result.steps, wanted->result.steps);
	EXPECT_COUNT(result.depth, wanted->result.depth);
	EXPECT_COUNT(result.peak_depth, wanted->result.peak_depth);
	DEMAND(same_point(result.cell, wanted->result.cell),
	       "The result's cell is %u,%u, but should be %u,%u", result.cell.row, result.cell.col,
	       wanted->result.cell.row, wanted->result.cell.col);
	path = read_path(client, result.path_cells);
	for (u32 i = 0; i < result.path_cells; i++)
		expect_cell(path, i, wanted->path[i]);
	free(path);
	if (!with_marks)
		return;
	marks = marks_of(client, sample);
	for (u32 i = 0; i < sample->rows * sample->cols; i++)
		DEMAND(marks[i] == wanted->marks[i],
		       "MARKS gave %u for cell %u,%u, but should have given %u", marks[i],
		       i / sample->cols, i % sample->cols, wanted->marks[i]);
	free(marks);
}
