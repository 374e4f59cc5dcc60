// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A puzzle with several starts or goals. One flood chooses the nearest pair, and the search runs on
 * that. Where there can be no flood, it runs on each pair, and the best path is kept.
 */
#include <math.h>
#include <stdlib.h>

#include "puzzle/coordinates.h"
#include "search.h"

/* A search is ranked by its path's cost, and lower is better. */
#define RANK_NO_PATH	INFINITY

struct candidate {
	struct maze_point goal;
	/* The moves to the goal if there were no walls. No real path costs less. */
	u32 least_cost;
};

/**
 * struct choice - the best pair of endpoints so far
 * @start: its start
 * @goal: its goal
 * @rank: how its search ended
 */
struct choice {
	struct maze_point start;
	struct maze_point goal;
	double rank;
};

static int by_least_cost(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	if (a->least_cost != b->least_cost)
		return a->least_cost < b->least_cost ? -1 : 1;
	return in_reading_order(&a->goal, &b->goal);
}

static struct candidate *nearest_first(const struct puzzle *puzzle, struct maze_point start)
{
	struct candidate *list = calloc(puzzle->goal_count, sizeof(*list));

	if (!list)
		return NULL;
	for (u32 i = 0; i < puzzle->goal_count; i++) {
		struct maze_point goal = puzzle->goals[i];
		u32 down = abs((int)(goal.row - start.row));
		u32 across = abs((int)(goal.col - start.col));
		u32 moves = puzzle->diagonal ? max_t(u32, down, across) : down + across;

		list[i] = (struct candidate){ goal, puzzle_length(puzzle, moves + 1) };
	}
	qsort(list, puzzle->goal_count, sizeof(*list), by_least_cost);
	return list;
}

/* bfs promises the fewest moves whatever the costs, so its paths are ranked by their length. */
static bool ranks_by_length(const struct search *search)
{
	return puzzle_is_plain(&search->puzzle) || search->query.algorithm == MAZE_BFS;
}

/* Makes the search that has just ended the @best, if it is. A tie goes to the earlier goal. */
static int consider(struct search *search, struct choice *best)
{
	const struct maze_result *result = &search->result;
	struct choice new = { search->query.start, search->query.goal, RANK_NO_PATH };
	int err = 0;

	if (result->status == MAZE_FOUND && ranks_by_length(search)) {
		new.rank = puzzle_length(&search->puzzle, result->path_cells);
	} else if (result->status == MAZE_FOUND) {
		err = search_read_cost(search);
		new.rank = search->cost;
	}
	if (new.rank < best->rank || (new.rank == best->rank && reads_before(new.goal, best->goal)))
		*best = new;
	return err;
}

/*
 * Searches for the goals in turn, the nearest first, and stops once the rest are too far away to
 * beat the best path so far. It also stops at a search that a limit cuts short.
 */
static int try_goals(struct search *search, struct maze_point start, struct choice *best)
{
	const struct puzzle *puzzle = &search->puzzle;
	struct candidate *list = nearest_first(puzzle, start);
	int err = list ? 0 : -ENOBUFS;
	u8 *reached = NULL;

	for (u32 i = 0; !err && i < puzzle->goal_count && list[i].least_cost <= best->rank; i++) {
		struct maze_point goal = list[i].goal;

		if (reached && reached[puzzle_index(puzzle, goal)] == MAZE_MARK_UNTOUCHED)
			continue;
		err = search_between(search, start, goal);
		if (!err)
			err = consider(search, best);
		if (search_was_stopped(search))
			break;
		/*
		 * A search that finds no path has marked every cell that can be reached, so goals
		 * without a mark can be skipped. backtrack erases its marks, and astar may stop
		 * early.
		 */
		if (!err && search->result.status == MAZE_NO_PATH && !reached &&
		    i + 1 < puzzle->goal_count && search->query.algorithm != MAZE_BACKTRACK &&
		    search->query.algorithm != MAZE_ASTAR) {
			reached = malloc(puzzle_cells(puzzle));
			err = reached ? search_marks(search, reached) : -ENOBUFS;
		}
	}
	free(reached);
	free(list);
	return err;
}

/* A search for each pair of endpoints. Afterwards the engine holds the search for the best. */
static int best_by_pairs(struct search *search)
{
	const struct puzzle *puzzle = &search->puzzle;
	struct choice best = { puzzle->starts[0], puzzle->goals[0], RANK_NO_PATH };
	int err = 0;

	for (u32 i = 0; i < puzzle->start_count && !err; i++) {
		err = try_goals(search, puzzle->starts[i], &best);
		/* The pair that was cut short might have been the best, so there is no answer. */
		if (search_was_stopped(search))
			return err;
	}
	/* A path that was read for its cost cannot be read again. */
	if (err || (same_point(best.start, search->query.start) &&
		    same_point(best.goal, search->query.goal) && ranks_by_length(search)))
		return err;
	return search_between(search, best.start, best.goal);
}

/*
 * A flood has found the best pair. Searching between the two gives the path, the marks and the
 * counts of the search that the user asked for, just as if there were no other endpoints.
 */
static int search_flooded_pair(struct search *search)
{
	struct path path;
	int err = search_path(search, &path);

	if (!err && !puzzle_is_goal(&search->puzzle, path_end(&path)))
		err = -EPROTO;
	if (!err)
		err = search_between(search, path.start, path_end(&path));
	free(path.moves);
	return err;
}

static int best_by_flood(struct search *search)
{
	const struct puzzle *puzzle = &search->puzzle;
	const u64 max_steps = search->max_steps;
	int err;

	/* A depth-first search does not flood, so its limit on steps is no limit on the flood. */
	if (!promises_shortest(search->query.algorithm))
		search->max_steps = UINT64_MAX;
	err = search_flood(search, true);
	search->max_steps = max_steps;
	if (err || search_was_stopped(search))
		return err;
	if (search->result.status == MAZE_FOUND)
		return search->exact ? 0 : search_flooded_pair(search);
	/* There is no path. Only the flood has the marks of several starts. */
	if (puzzle->start_count > 1)
		return 0;
	err = search_between(search, puzzle->starts[0], puzzle->goals[0]);
	return !err && search->result.status == MAZE_FOUND ? -EPROTO : err;
}

int search_best(struct search *search)
{
	const struct puzzle *puzzle = &search->puzzle;
	int err;

	if (puzzle->start_count == 1 && puzzle->goal_count == 1 && !search->exact)
		return search_between(search, puzzle->starts[0], puzzle->goals[0]);
	search->engine.only_paths = true;
	err = best_by_flood(search);
	search->engine.only_paths = false;
	if (err == -ENOMEM) {
		/* What the flood did get stays with the grid, and the searches need that room. */
		search->loaded = false;
		err = engine_reopen(&search->engine);
		if (err)
			return err;
		return best_by_pairs(search);
	}
	return err == -EOPNOTSUPP ? best_by_pairs(search) : err;
}
