// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "judge.h"

int wrong(struct verdict *verdict, size_t step, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(verdict->reason, sizeof(verdict->reason), format, arguments);
	va_end(arguments);
	verdict->step = step;
	return STATUS_NO;
}

/* The most steps that are spent on trying moves from one start after another. */
#define MAX_TRIAL_STEPS	(1 << 26)

static bool start_at(const struct puzzle *puzzle, struct written_cell cell)
{
	return puzzle_is_start(puzzle, cell_point(puzzle, cell));
}

/* A step that is no move becomes MOVES. */
static void cells_to_moves(struct answer *answer)
{
	const struct written_cell *cell = answer->cells;

	answer->moves = must(malloc(answer->count--));
	for (size_t i = 0; i < answer->count; i++, cell++)
		answer->moves[i] = move_between((struct maze_point){ cell[0].row, cell[0].col },
						(struct maze_point){ cell[1].row, cell[1].col });
}

/* Follows up to @most of the answer's steps from its start. Returns how many were allowed. */
static size_t walk(const struct puzzle *puzzle, const struct answer *answer, size_t most,
		   struct maze_point *at)
{
	size_t steps = 0;

	*at = answer->start;
	while (steps < most && take_step(puzzle, at, answer->moves[steps]))
		steps++;
	return steps;
}

/* The cost of the answer's first @steps, all of which are allowed. */
static double cost_of_steps(const struct puzzle *puzzle, const struct answer *answer, size_t steps)
{
	struct path path = { .start = answer->start, .cells = steps + 1, .moves = answer->moves };

	return puzzle_is_plain(puzzle) ? (double)steps : path_cost(puzzle, &path);
}

/*
 * Moves do not say where they begin, so they get the start from which they reach a goal most
 * cheaply. They shift every start by the same rows and columns, which rules out most starts
 * without a walk. If none is left, the verdict is about the first.
 */
static int choose_start(const struct puzzle *puzzle, struct answer *answer)
{
	struct maze_point shift = {};
	struct answer tried = *answer;
	size_t furthest = 0, spent = 0;
	double least = INFINITY;

	for (size_t i = 0; i < answer->count; i++)
		shift = puzzle_after_move(puzzle, shift, answer->moves[i]);
	answer->start = puzzle->starts[0];
	for (u32 i = 0; i < puzzle->start_count; i++) {
		struct maze_point end = puzzle->starts[i];
		double cost;
		size_t steps;

		tried.start = end;
		end = (struct maze_point){ end.row + shift.row, end.col + shift.col };
		if (!puzzle_is_goal(puzzle, end))
			continue;
		if (spent > MAX_TRIAL_STEPS)
			return fail(STATUS_LIMIT, "the moves fit too many starts; list the cells");
		steps = walk(puzzle, &tried, tried.count, &end);
		spent += steps;
		cost = steps == tried.count ? cost_of_steps(puzzle, &tried, steps) : INFINITY;
		if (cost < least || steps > furthest) {
			answer->start = tried.start;
			least = cost;
			furthest = steps;
		}
		if (isfinite(least) && !puzzle->costs)
			break;
	}
	return STATUS_OK;
}

/* Says why step number @step, from the cell @at, is not allowed. */
static int blame_step(const struct puzzle *puzzle, const struct answer *answer, size_t step,
		      struct maze_point at, struct verdict *verdict)
{
	u32 move = answer->moves[step - 1];
	struct maze_point next;

	if (answer->cells && (move == MOVES || (is_diagonal(move) && !puzzle->diagonal)))
		return wrong(verdict, step,
			     "step %zu goes from %s to %lld,%lld, which is not next to it%s",
			     step, cell_name(puzzle, at).text, answer->cells[step].row,
			     answer->cells[step].col,
			     move == MOVES || puzzle->walls_between ? "" : " without --diagonal");
	next = puzzle_after_move(puzzle, at, move);
	if (!puzzle_holds(puzzle, next) || !box_holds(puzzle->inside, next))
		return wrong(verdict, step, "step %zu, %c from %s, leaves the maze", step,
			     MOVE_LETTERS[move], cell_name(puzzle, at).text);
	if (is_diagonal(move) && puzzle_is_open(puzzle, next))
		return wrong(verdict, step, "step %zu, %c from %s, cuts the corner of a wall", step,
			     MOVE_LETTERS[move], cell_name(puzzle, at).text);
	return wrong(verdict, step, "step %zu, %c from %s, hits the wall %s %s", step,
		     MOVE_LETTERS[move], cell_name(puzzle, at).text,
		     puzzle->walls_between ? "before" : "at", cell_name(puzzle, next).text);
}

int judge_walk(const struct puzzle *puzzle, struct answer *answer, const struct path *hint,
	       struct verdict *verdict)
{
	struct maze_point at;
	size_t steps;

	if (answer->drawing) {
		int status = trace_drawing(puzzle, answer, hint, verdict);

		if (status)
			return status;
	} else if (answer->cells) {
		if (!start_at(puzzle, answer->cells[0]))
			return wrong(verdict, 0,
				     "step 0: the path begins at %lld,%lld, but %s start is %s",
				     answer->cells[0].row, answer->cells[0].col,
				     puzzle->start_count > 1 ? "the first" : "the",
				     cell_name(puzzle, puzzle->starts[0]).text);
		answer->start = cell_point(puzzle, answer->cells[0]);
		cells_to_moves(answer);
	} else if (hint->cells) {
		answer->start = hint->start;
	} else if (choose_start(puzzle, answer)) {
		return STATUS_LIMIT;
	}

	steps = walk(puzzle, answer, answer->count, &at);
	if (steps < answer->count)
		return blame_step(puzzle, answer, steps + 1, at, verdict);
	verdict->arrives = puzzle_is_goal(puzzle, at);
	verdict->cost = cost_of_steps(puzzle, answer, steps);
	verdict->length = steps;
	if (verdict->arrives)
		return STATUS_OK;
	return wrong(verdict, steps, "after step %zu the path ends at %s, and not at %s%s", steps,
		     cell_name(puzzle, at).text, puzzle->goal_count > 1 ? "a goal" : "the goal ",
		     puzzle->goal_count > 1 ? "" : cell_name(puzzle, puzzle->goals[0]).text);
}

int judge_exact(const struct puzzle *puzzle, const struct maze_query *query,
		const struct answer *answer, const struct path *path, struct verdict *verdict)
{
	const char *name = algorithm_name(query->algorithm);
	const size_t length = puzzle_length(puzzle, path->cells);
	struct maze_point at;
	size_t same = 0;

	/* An answer that could not be turned into moves has its verdict already. */
	if ((answer->cells && !answer->moves) || (answer->drawing && !verdict->arrives))
		return STATUS_NO;
	if (!same_point(answer->start, path->start))
		return wrong(verdict, 0, "step 0: the path begins at %s, but that of %s at %s",
			     cell_name(puzzle, answer->start).text, name,
			     cell_name(puzzle, path->start).text);
	while (same < length && same < answer->count &&
	       answer->moves[same] == puzzle_own_move(puzzle, path, same))
		same++;
	if (verdict->arrives && same == answer->count && same < length)
		return wrong(verdict, same, "the path ends after step %zu, but %s goes on", same,
			     name);
	/* If the step that differs is missing or not allowed, the verdict says more as it is. */
	if (same == answer->count || walk(puzzle, answer, same + 1, &at) == same)
		return verdict->arrives ? STATUS_OK : STATUS_NO;
	walk(puzzle, answer, same, &at);
	if (same == length)
		return wrong(verdict, same + 1, "step %zu goes on from %s, where %s stops",
			     same + 1, cell_name(puzzle, at).text, name);
	wrong(verdict, same + 1, "step %zu, %c from %s, differs: %s", same + 1,
	      MOVE_LETTERS[answer->moves[same]], cell_name(puzzle, at).text, name);
	if (!promises_cheapest(query->algorithm))
		append(verdict->reason, " with order %.4s", (const char *)query->order);
	append(verdict->reason, " goes %c", MOVE_LETTERS[puzzle_own_move(puzzle, path, same)]);
	return STATUS_NO;
}

int find_path(struct search *search, struct path *path)
{
	int status = search_report(search, search_best(search));

	if (status || search_status(search) == STATUS_NO)
		return status;
	status = search_conclude(search, false);
	if (status)
		return status;
	return search_report(search, search_path(search, path));
}
