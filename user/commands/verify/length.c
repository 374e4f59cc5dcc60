// SPDX-License-Identifier: GPL-2.0 OR MIT
/* --shortest: whether a path is a cheapest one, and if not, its first step that is on none. */
#include "judge.h"

/**
 * struct detour_search - the search for the first step of a path that is on no cheapest path
 * @search: the engine
 * @answer: the path
 * @least: what a cheapest path costs
 * @low: that step is none before this one, where step 0 is the choice of a start
 * @high: and none after this one
 */
struct detour_search {
	struct search *search;
	const struct answer *answer;
	struct walk least;
	size_t low;
	size_t high;
};

/* The answer's first @steps, with their cost counted in the engine's moves. */
static struct walk walk_answer(const struct puzzle *puzzle, const struct answer *answer,
			       size_t steps)
{
	struct walk walk = { .at = answer->start };

	for (size_t i = 0; i < steps; i++)
		walk_own_move(puzzle, &walk, answer->moves[i]);
	return walk;
}

/* Where @path, a cheapest way on from step number @step, agrees with the answer, that is sound. */
static void follow_agreement(struct detour_search *detour, size_t step, const struct path *path)
{
	const struct puzzle *puzzle = &detour->search->puzzle;
	const size_t length = puzzle_length(puzzle, path->cells);
	size_t same = 0;

	while (same < length && step + same < detour->high &&
	       detour->answer->moves[step + same] == puzzle_own_move(puzzle, path, same))
		same++;
	detour->low = min_t(size_t, step + same + 1, detour->high);
}

/* The answer is a path, so the engine must find one. */
static int find_some_path(struct search *search, struct path *path)
{
	int status = find_path(search, path);

	return status || path->cells ? status : search_report(search, -EPROTO);
}

/* Finds out whether the answer can still become a cheapest path after step number @step. */
static int probe(struct detour_search *detour, size_t step)
{
	struct search *search = detour->search;
	const struct puzzle whole = search->puzzle;
	struct walk walk = walk_answer(&whole, detour->answer, step);
	struct path path = {};
	int status;

	search->puzzle.starts = &walk.at;
	search->puzzle.start_count = 1;
	status = find_some_path(search, &path);
	search->puzzle = whole;
	walk.straight += search->walk.straight;
	walk.diagonal += search->walk.diagonal;
	if (!status && costs_more(&walk, &detour->least))
		detour->high = step;
	else if (!status)
		follow_agreement(detour, step, &path);
	free(path.moves);
	return status;
}

/*
 * No later step makes up for a detour, so a binary search finds the first. Most often it is the
 * very step at which the answer leaves the engine's path, so every other probe tries that one.
 */
static int find_detour(struct detour_search *detour)
{
	int status = STATUS_OK;

	for (u32 turn = 0; detour->low < detour->high && !status; turn++)
		status = probe(detour, turn % 2 ? (detour->low + detour->high) / 2 : detour->low);
	return status;
}

static int blame_detour(const struct puzzle *puzzle, const struct detour_search *detour,
			struct verdict *verdict)
{
	const struct answer *answer = detour->answer;
	const size_t step = detour->low;
	const struct maze_point at = walk_answer(puzzle, answer, step ? step - 1 : 0).at;
	const double least = walk_cost(puzzle, &detour->least);
	char place[80];

	if (step)
		snprintf(place, sizeof(place), "step %zu, %c from %s,", step,
			 MOVE_LETTERS[answer->moves[step - 1]], cell_name(puzzle, at).text);
	else
		snprintf(place, sizeof(place), "step 0: the start %s", cell_name(puzzle, at).text);
	if (puzzle_is_plain(puzzle))
		return wrong(verdict, step,
			     "%s is on no shortest path; this one has %zu moves, %s %.0f",
			     place, answer->count, "and the shortest", least);
	return wrong(verdict, step,
		     "%s is on no cheapest path; this one costs %.*f, and the cheapest %.*f", place,
		     cost_decimals(puzzle), verdict->cost, cost_decimals(puzzle), least);
}

static int compare_length(struct search *search, const struct answer *answer,
			  struct verdict *verdict)
{
	const struct walk whole = walk_answer(&search->puzzle, answer, answer->count);
	struct detour_search detour = { search, answer, .high = answer->count };
	struct path path = {};
	int status = find_some_path(search, &path);

	detour.least = search->walk;
	if (!status && same_point(path.start, answer->start))
		follow_agreement(&detour, 0, &path);
	free(path.moves);
	if (status || !costs_more(&whole, &detour.least))
		return status;
	status = find_detour(&detour);
	if (status)
		return status;
	return blame_detour(&search->puzzle, &detour, verdict);
}

/*
 * A search for one goal rounds the square root of 2, so a path may be as cheap as that search's and
 * still not the cheapest. A flood is slower, but settles that.
 */
int judge_length(struct search *search, const struct answer *answer, struct verdict *verdict)
{
	int status = compare_length(search, answer, verdict);

	if (status || search->puzzle.diagonal != DIAGONAL_OCTILE)
		return status;
	search->exact = true;
	status = compare_length(search, answer, verdict);
	search->exact = false;
	return status;
}
