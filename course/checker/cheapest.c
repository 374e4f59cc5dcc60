// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The reference for costs, diagonals and floods. It shares no code with the solver, and no method:
 * it lowers floating-point costs until none can be lowered, as Bellman and Ford did.
 */
#include <math.h>

#include "harness.h"

/* Two costs that differ by less are equal, but for rounding. */
#define TINY	0.0000001

static u32 place(const struct problem *problem, struct maze_point point)
{
	return point.row * problem->sample.cols + point.col;
}

static bool is_open(const struct problem *problem, u32 row, u32 col)
{
	const struct sample *sample = &problem->sample;

	return row < sample->rows && col < sample->cols && !sample->cells[row * sample->cols + col];
}

/* 0 if the move is not allowed. */
static double price(const struct problem *problem, struct maze_point from, struct maze_point to)
{
	int down = abs((int)(to.row - from.row)), across = abs((int)(to.col - from.col));
	u32 flags = problem->query.flags, cost = 1;

	if (down > 1 || across > 1 || down + across == 0 || !is_open(problem, to.row, to.col))
		return 0;
	if (problem->load_flags == MAZE_LOAD_COSTS && problem->query.algorithm != MAZE_BFS)
		cost = problem->bytes[place(problem, to)];
	if (down + across == 1 || flags & MAZE_QUERY_KING)
		return cost;
	if (flags & MAZE_QUERY_OCTILE && is_open(problem, from.row, to.col) &&
	    is_open(problem, to.row, from.col))
		return cost * M_SQRT2;
	return 0;
}

/* Each cell's cost from the nearest start, or INFINITY. The caller frees them. */
double *least_costs(const struct problem *problem)
{
	u32 cells = problem->sample.rows * problem->sample.cols, head = 0, tail = 0;
	struct maze_point *ring = calloc(cells + MOST_ENDS, sizeof(*ring));
	double *costs = calloc(cells, sizeof(*costs));
	bool *queued = calloc(cells, sizeof(*queued));

	EXPECT(ring && costs && queued);
	for (u32 i = 0; i < cells; i++)
		costs[i] = INFINITY;
	for (; tail < problem->start_count; tail++) {
		ring[tail] = problem->starts[tail];
		costs[place(problem, ring[tail])] = 0;
	}
	while (head < tail) {
		struct maze_point from = ring[head++ % (cells + MOST_ENDS)];

		queued[place(problem, from)] = false;
		for (u32 i = 0; i < 9; i++) {
			struct maze_point to = { from.row + i / 3 - 1, from.col + i % 3 - 1 };
			double step = price(problem, from, to);
			u32 cell = place(problem, to);

			if (!step || costs[place(problem, from)] + step > costs[cell] - TINY)
				continue;
			costs[cell] = costs[place(problem, from)] + step;
			if (!queued[cell])
				ring[tail++ % (cells + MOST_ENDS)] = to;
			queued[cell] = true;
		}
	}
	free(queued);
	free(ring);
	return costs;
}

/* Only octile costs may be inexact. */
static double slack(const struct problem *problem, double cost)
{
	return problem->query.flags & MAZE_QUERY_OCTILE ? cost / 100000 : 0;
}

static double best_cost(const struct problem *problem, const double *costs)
{
	double best = INFINITY;

	for (u32 i = 0; i < problem->goal_count; i++)
		if (costs[place(problem, problem->goals[i])] < best)
			best = costs[place(problem, problem->goals[i])];
	return best;
}

/* A cell may be left out only if the flood could end without it. A map is rounded exactly. */
void expect_map(const struct problem *problem, const double *costs, const u32 *map)
{
	double best = best_cost(problem, costs), needed = best;

	if (best < INFINITY)
		needed -= slack(problem, best);
	for (u32 i = 0; i < problem->sample.rows * problem->sample.cols; i++) {
		bool right = map[i] == MAZE_UNREACHED ? costs[i] >= needed :
			     costs[i] < INFINITY &&
			     fabs(map[i] - costs[i]) <= 0.5 + slack(problem, costs[i]) / 100;

		if (!right)
			broken(__FILE__, __LINE__,
			       "The map has %u for cell %u,%u, but its distance is %g",
			       map[i], i / problem->sample.cols, i % problem->sample.cols,
			       costs[i]);
	}
}

/* Reads a byte a move, in pieces of any size. Moves do not say where they begin. */
static struct maze_point *read_moves(struct client *client, struct maze_point start, u32 cells)
{
	static const char keypad[] = "7U9L.R1D3";
	struct maze_point *path = calloc(cells, sizeof(*path));
	u32 count = 1, size = 1 + random_below(random_below(2) ? 9 : 500);
	char piece[500];
	long got;

	EXPECT(path);
	path[0] = start;
	while ((got = read_bytes(client, piece, size)) > 0) {
		EXPECT((u32)got <= size && count + (u32)got <= cells);
		for (long i = 0; i < got; i++, count++) {
			const char *key = strchr(keypad, piece[i]);

			EXPECT(key && *key);
			path[count].row = path[count - 1].row + (key - keypad) / 3 - 1;
			path[count].col = path[count - 1].col + (key - keypad) % 3 - 1;
		}
	}
	EXPECT_OK(got);
	EXPECT_EQUAL(count, cells);
	return path;
}

/* The path's cells, whichever way the query has them read. The caller frees them. */
struct maze_point *path_of(struct client *client, const struct problem *problem, u32 cells)
{
	EXPECT(cells > 0);
	if (problem->query.flags & MAZE_QUERY_MOVES)
		return read_moves(client, problem->starts[0], cells);
	return read_path(client, cells);
}

static void expect_cheapest(const struct problem *problem, const double *costs,
			    const struct maze_point *path, u32 cells)
{
	double cost = 0, best = best_cost(problem, costs);
	u32 end = place(problem, path[cells - 1]);
	bool at_a_goal = false;

	EXPECT(is_open(problem, path[0].row, path[0].col) && !costs[place(problem, path[0])]);
	for (u32 i = 1; i < cells; i++) {
		EXPECT(price(problem, path[i - 1], path[i]));
		cost += price(problem, path[i - 1], path[i]);
	}
	if (cost > best + slack(problem, best))
		broken(__FILE__, __LINE__, "the path costs %.4f, expected %.4f", cost, best);
	for (u32 i = 0; i < problem->goal_count; i++) {
		u32 goal = place(problem, problem->goals[i]);

		at_a_goal |= goal == end;
		/* A tie goes to the first in reading order. */
		EXPECT(goal >= end || fabs(costs[goal] - costs[end]) > TINY);
	}
	EXPECT(at_a_goal);
}

/* Checks what holds at any moment, and returns how many cells are marked as the path. */
u32 expect_sound_marks(const struct problem *problem, const double *costs, const u8 *marks)
{
	u32 on_path = 0;

	for (u32 i = 0; i < problem->sample.rows * problem->sample.cols; i++) {
		EXPECT(marks[i] <= MAZE_MARK_TRIED);
		EXPECT((marks[i] == MAZE_MARK_WALL) == !!problem->sample.cells[i]);
		EXPECT(marks[i] <= MAZE_MARK_UNTOUCHED || costs[i] < INFINITY);
		on_path += marks[i] == MAZE_MARK_PATH;
	}
	return on_path;
}

/* The status, path, marks and map of a search that has ended. Any cheapest path will do. */
void expect_answer(struct client *client, const struct problem *problem, const double *costs,
		   struct maze_result result)
{
	bool found = best_cost(problem, costs) < INFINITY;
	u8 *marks = marks_of(client, &problem->sample);

	EXPECT_EQUAL(result.status, found ? MAZE_FOUND : MAZE_NO_PATH);
	EXPECT_EQUAL(expect_sound_marks(problem, costs, marks), result.path_cells);
	if (found) {
		struct maze_point *path = path_of(client, problem, result.path_cells);

		expect_cheapest(problem, costs, path, result.path_cells);
		for (u32 i = 0; i < result.path_cells; i++)
			EXPECT_EQUAL(marks[place(problem, path[i])], MAZE_MARK_PATH);
		free(path);
	} else {
		EXPECT_EQUAL(result.path_cells, 0);
		free(read_path(client, 0));
	}
	if (problem->floods) {
		const u32 *map = map_of(client, problem);

		expect_map(problem, costs, map);
		for (u32 i = 0; !found && i < map_size(problem) / sizeof(*map); i++)
			EXPECT((marks[i] == MAZE_MARK_TRIED) == (costs[i] < INFINITY));
		client->ops->unmap(map, map_size(problem));
	}
	free(marks);
}
