// SPDX-License-Identifier: GPL-2.0 OR MIT
/* An answer gets no verdict if it would get the opposite one when read in another plain way. */
#include <math.h>

#include "judge.h"
#include "prose.h"

static bool are_neighbours(const struct puzzle *puzzle, struct written_cell one,
			   struct written_cell other)
{
	return move_between((struct maze_point){ one.row, one.col },
			    (struct maze_point){ other.row, other.col }) <
	       (puzzle->diagonal ? MOVES : STRAIGHT_MOVES);
}

/* Numbers such as a size or a count may have been taken for cells, before a path or after it. */
static bool holds_path(const struct puzzle *puzzle, const struct answer *list, bool reverse)
{
	for (size_t first = 0, end = 1; first < list->count; first = end++) {
		struct answer part = { .form = FORM_CELLS, .cells = list->cells + first };

		while (end < list->count &&
		       are_neighbours(puzzle, list->cells[end - 1], list->cells[end]))
			end++;
		part.count = end - first;
		if (part.count > 1 && part.count < list->count && is_path(puzzle, &part, reverse))
			return true;
	}
	return false;
}

/* A list of edges, as in "(0,0)->(0,1), (0,1)->(1,1)", has each inner cell twice. */
static bool lists_edges(const struct answer *list)
{
	for (size_t i = 1; i + 1 < list->count; i += 2)
		if (!same_cell(list->cells[i], list->cells[i + 1]))
			return false;
	return list->count > 2 && list->count % 2 == 0;
}

/* In "S -> E -> S -> E", the first and the last letter may stand for the start and the end. */
static bool is_framed(const struct puzzle *puzzle, const struct answer *list)
{
	const struct answer inside = {
		.form = FORM_MOVES, .moves = list->moves + 1, .count = list->count - 2,
	};

	return list->spelling == SPELLING_COMPASS && list->count > 2 &&
	       *list->moves == move_of_letter('D') &&
	       list->moves[list->count - 1] == move_of_letter('R') &&
	       is_path(puzzle, &inside, false);
}

static const char *other_meaning(const struct puzzle *puzzle, const struct answer *answer,
				 bool reverse)
{
	if (answer->doubt)
		return answer->doubt;
	if (answer->form == FORM_CELLS && holds_path(puzzle, answer, reverse))
		return "a part of it is a path; print nothing else with the path";
	if (answer->form == FORM_CELLS && lists_edges(answer))
		return "it may be a list of edges; print each cell once";
	if (answer->form == FORM_MOVES && is_framed(puzzle, answer))
		return "its S and E may mean the start and the end; print only the moves";
	return NULL;
}

/* A search that gives up may print how far it came, and say in any words that there is no path. */
static bool may_have_given_up(const struct puzzle *puzzle, const struct answers *answers,
			      const struct verdict *verdict)
{
	const struct answer *answer = answers->each;
	const bool stops_short = !verdict->arrives && verdict->step == verdict->length;

	if (!answers->passed_over || answer->form == FORM_NO_PATH)
		return false;
	return (stops_short || answer->form == FORM_DRAWING || answer->count <= ENDS) &&
	       isinf(least_cost(puzzle));
}

int check_surely_wrong(const struct puzzle *puzzle, const struct answers *answers,
		       const struct verdict *verdict, bool reverse)
{
	for (const struct answer *answer = answers->each; answer < answers->each + answers->count;
	     answer++) {
		const char *doubt = other_meaning(puzzle, answer, reverse);

		if (answer->mending_line)
			return fail(STATUS_BAD,
				    "the list on line %zu is no path, but line %zu %s%s",
				    answer->line, answer->mending_line, "may hold steps of it; ",
				    "print the path with nothing else on its lines");
		if (doubt)
			return fail(STATUS_BAD,
				    "the answer on line %zu is wrong as it was read, but %s",
				    answer->line, doubt);
	}
	if (may_have_given_up(puzzle, answers, verdict))
		return fail(STATUS_BAD, "there is no path, and line %zu may say so; print %s",
			    answers->passed_over, "\"no path\"");
	return STATUS_NO;
}
