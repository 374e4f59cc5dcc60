// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Where no goal can be reached: the way to the cell that comes closest to one.
 *
 * A flood tells which cells can be reached. Of those in one column, only the nearest above a goal
 * and the nearest below it can be the closest. So one sweep down the rows and one up them, which
 * remember the latest reached cell of each column, meet every cell that matters.
 */
#include <stdlib.h>

#include "puzzle/coordinates.h"
#include "search.h"

#define NO_ROW	UINT32_MAX

/**
 * struct nearest - the reached cells that are closest to a goal, so far
 * @cells: the cells, which may repeat
 * @count: how many
 * @squared: the square of their distance from it, in a straight line
 */
struct nearest {
	struct maze_point *cells;
	u32 count;
	u64 squared;
};

/* Returns false for lack of memory. */
static bool weigh(struct nearest *nearest, struct maze_point cell, struct maze_point goal)
{
	const u64 squared = squared_distance(cell, goal);

	if (squared > nearest->squared)
		return true;
	if (squared < nearest->squared)
		nearest->count = 0;
	nearest->squared = squared;
	return points_append(&nearest->cells, &nearest->count, cell);
}

/*
 * Whether no place on @row is nearest to @middle, not even in a tie. Along the row, each cell is
 * the nearer of two from some column on, and this compares those columns without dividing.
 */
static bool is_hidden(struct maze_point left, struct maze_point middle, struct maze_point right,
		      u32 row)
{
	const struct maze_point edge = { row, 0 };
	const int64_t at_middle = (int64_t)squared_distance(middle, edge);

	return (at_middle - (int64_t)squared_distance(left, edge)) * (right.col - middle.col) >
	       ((int64_t)squared_distance(right, edge) - at_middle) * (middle.col - left.col);
}

/*
 * Weighs each column's @latest reached cell against some goals of one row, from left to right. The
 * cells that are nearest to some place on that row come in the same order, so one pass through
 * @front, which has room for them, serves all the goals.
 */
static bool weigh_row(struct nearest *nearest, const u32 *latest, struct maze_point *front,
		      u32 cols, const struct maze_point *goals, u32 count)
{
	u32 size = 0, at = 0;
	bool ok = true;

	for (u32 col = 0; count && col < cols; col++) {
		struct maze_point cell = { latest[col], col };

		if (cell.row == NO_ROW)
			continue;
		while (size > 1 && is_hidden(front[size - 2], front[size - 1], cell, goals->row))
			size--;
		front[size++] = cell;
	}
	for (u32 i = 0; size && i < count; i++) {
		ok &= weigh(nearest, front[at], goals[i]);
		while (at + 1 < size && squared_distance(front[at + 1], goals[i]) <=
					squared_distance(front[at], goals[i]))
			ok &= weigh(nearest, front[++at], goals[i]);
	}
	return ok;
}

static bool sweep(const struct puzzle *puzzle, const u32 *map, bool down, struct nearest *nearest)
{
	struct maze_point *front = malloc(puzzle->cols * sizeof(*front));
	u32 *latest = malloc(puzzle->cols * sizeof(*latest));
	u32 first = down ? 0 : puzzle->goal_count, end = first;
	bool ok = latest && front;

	if (ok)
		memset(latest, 0xff, puzzle->cols * sizeof(*latest));
	for (u32 i = 0; ok && i < puzzle->rows; i++) {
		struct maze_point at = { down ? i : puzzle->rows - 1 - i, 0 };

		for (; at.col < puzzle->cols; at.col++)
			if (map[puzzle_index(puzzle, at)] != MAZE_UNREACHED &&
			    puzzle_is_own(puzzle, at))
				latest[at.col] = at.row;
		/*
		 * The goals are in reading order, so those of this row lie beside the last row's.
		 */
		first = down ? end : first;
		end = first;
		while (end < puzzle->goal_count && puzzle->goals[end].row == at.row)
			end++;
		while (first && puzzle->goals[first - 1].row == at.row)
			first--;
		ok = weigh_row(nearest, latest, front, puzzle->cols, puzzle->goals + first,
			       end - first);
	}
	free(front);
	free(latest);
	return ok;
}

/* bfs would choose among the goals by its moves. This leaves it only the cheapest. */
static int keep_cheapest_goal(struct search *search)
{
	struct puzzle *puzzle = &search->puzzle;
	const struct maze_query asked = search->query;
	int err;

	search->query.algorithm = MAZE_DIJKSTRA;
	err = search_best(search);
	if (!err && search->result.status == MAZE_FOUND) {
		*puzzle->goals = search->query.goal;
		puzzle->goal_count = 1;
	}
	search->query = asked;
	return err;
}

/* The cheapest of these cells, or on a tie the first, is just what a search for goals gives. */
static int search_among(struct search *search, const struct nearest *nearest)
{
	struct puzzle *puzzle = &search->puzzle;
	const struct puzzle asked = *puzzle;
	int err;

	puzzle->goals = nearest->cells;
	puzzle->goal_count = points_sort(nearest->cells, nearest->count);
	err = nearest->count ? 0 : -EPROTO;
	if (puzzle->goal_count > 1 && puzzle->costs && search->query.algorithm == MAZE_BFS)
		err = keep_cheapest_goal(search);
	if (!err)
		err = search_best(search);
	*puzzle = asked;

	search->falls_short = !err && nearest->squared && search->result.status == MAZE_FOUND;
	for (u32 i = puzzle->goal_count; i--;)
		if (squared_distance(search->query.goal, puzzle->goals[i]) == nearest->squared)
			search->missed_goal = puzzle->goals[i];
	return err;
}

static bool goals_are_open(const struct puzzle *puzzle)
{
	for (u32 i = 0; i < puzzle->goal_count; i++)
		if (!puzzle_is_open(puzzle, puzzle->goals[i]))
			return false;
	return true;
}

int search_closest(struct search *search)
{
	const struct puzzle *puzzle = &search->puzzle;
	struct nearest nearest = { .squared = UINT64_MAX };
	const u32 *map;
	int err;

	/* A goal that can be reached needs no flood. */
	if (goals_are_open(puzzle)) {
		err = search_best(search);
		if (err || search->result.status != MAZE_NO_PATH)
			return err;
	}
	err = search_flood(search, false);
	search->query.goal = puzzle->goals[0];
	if (err || search->result.status != MAZE_NO_PATH)
		return err;
	err = search_map(search, &map);
	if (err)
		return err;
	if (!sweep(puzzle, map, true, &nearest) || !sweep(puzzle, map, false, &nearest))
		err = -ENOBUFS;
	search_unmap(search, map);
	if (!err)
		err = search_among(search, &nearest);
	free(nearest.cells);
	return err;
}
