// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Judges each of a program's answers as the flags demand, and makes one verdict of them. */
#include "prose.h"
#include "settings.h"

/* Other ways to read a list, which can be combined. The first also suits moves. */
enum { GOAL_FIRST = 1, AS_X_Y = 2, OTHER_BASE = 4, READINGS = 8 };

/**
 * struct marking - what all the answers are judged by
 * @search: the engine, set to the search that tells the best path
 * @settings: the flags
 * @path: with --exact the path that is demanded. Otherwise a cheapest one, once it is needed.
 */
struct marking {
	struct search *search;
	const struct verify_settings *settings;
	struct path path;
};

/* Chooses the search that tells the best path, and whether there is one at all. */
static int choose_yardstick(struct search *search, const struct verify_settings *settings)
{
	const u32 asked = search->query.algorithm;

	search->query = (struct maze_query){ .algorithm = MAZE_ASTAR };
	if (settings->search.names_algorithm && !settings->exact)
		search->query.algorithm = asked;
	else if (search->engine.ops && puzzle_is_plain(&search->puzzle))
		search->query.algorithm = best_search_of(&search->engine, MAZE_BFS);
	if (promises_best(&search->puzzle, search->query.algorithm))
		return STATUS_OK;
	return fail(STATUS_BAD, "-a %s does not promise a cheapest path here, so it needs --exact",
		    algorithm_name(asked));
}

static int judge_no_path(struct search *search, struct verdict *verdict)
{
	const struct puzzle *puzzle = &search->puzzle;
	struct path path = {};
	int status = find_path(search, &path);

	free(path.moves);
	verdict->says_no_path = true;
	if (status)
		return status;
	if (!path.cells) {
		snprintf(verdict->reason, sizeof(verdict->reason), "there is no path");
		return STATUS_OK;
	}
	if (puzzle_is_plain(puzzle))
		return wrong(verdict, NO_STEP, "there is a path; the shortest has %.0f move%s",
			     search->cost, plural(search->cost));
	return wrong(verdict, NO_STEP, "there is a path; the cheapest has %u move%s and costs %.*f",
		     path.cells - 1, plural(path.cells - 1), cost_decimals(puzzle), search->cost);
}

static void describe_right_path(const struct marking *marking, struct verdict *verdict)
{
	const struct verify_settings *settings = marking->settings;
	const struct puzzle *puzzle = &marking->search->puzzle;
	const char *best = puzzle_is_plain(puzzle) ? "shortest " : "cheapest ";
	char cost[48] = "", exact[48] = "";

	if (!puzzle_is_plain(puzzle))
		snprintf(cost, sizeof(cost), ", costing %.*f", cost_decimals(puzzle),
			 verdict->cost);
	if (settings->exact)
		snprintf(exact, sizeof(exact), ", the one that %s finds",
			 algorithm_name(settings->search.query.algorithm));
	snprintf(verdict->reason, sizeof(verdict->reason), "a %spath of %zu move%s%s%s",
		 settings->shortest ? best : "", verdict->length, plural(verdict->length), cost,
		 exact);
}

static int judge_path(struct marking *marking, struct answer *answer, struct verdict *verdict)
{
	const struct verify_settings *settings = marking->settings;
	struct search *search = marking->search;
	const struct path *path = &marking->path, no_hint = {};
	int status;

	/* Of the ways to read a drawing, the cheapest path is the one to prefer. */
	if (answer->drawing && settings->shortest && !path->moves) {
		status = find_path(search, &marking->path);
		if (status)
			return status;
	}
	status = judge_walk(&search->puzzle, answer,
			    answer->drawing || settings->exact ? path : &no_hint, verdict);
	if (settings->exact && status <= STATUS_NO && path->cells)
		status = judge_exact(&search->puzzle, &settings->search.query, answer, path,
				     verdict);
	else if (settings->exact && !status)
		status = search_report(search, -EPROTO);
	if (!status && settings->shortest)
		status = judge_length(search, answer, verdict);
	if (!status)
		describe_right_path(marking, verdict);
	return status;
}

/* A copy of @list as it is meant, if it is written as the bits of @reading say. */
static struct answer read_as(const struct puzzle *puzzle, const struct answer *list, u32 reading)
{
	const int shift = reading & OTHER_BASE ? (puzzle->base ? 1 : -1) : 0;
	struct answer copy = { .form = list->form, .line = list->line };

	list_append(&copy, list);
	if (reading & GOAL_FIRST)
		list_reverse(&copy);
	for (size_t i = 0; copy.form == FORM_CELLS && i < copy.count; i++) {
		copy.cells[i].row += shift;
		copy.cells[i].col += shift;
		if (reading & AS_X_Y)
			swap(copy.cells[i].row, copy.cells[i].col);
	}
	/*
	 * Moves from the goal to the start are the opposite ones. Others are only in reverse order.
	 */
	if (copy.form == FORM_MOVES && reading & GOAL_FIRST && !is_path(puzzle, &copy, false))
		for (size_t i = 0; i < copy.count; i++)
			copy.moves[i] = opposite_move(copy.moves[i]);
	return copy;
}

static void name_reading(struct verdict *verdict, enum form form, u32 changes,
			 const struct verify_settings *settings)
{
	const char *joint = "; it would be right if read";

	if (changes & GOAL_FIRST) {
		append(verdict->reason, "%s %s first%s", joint,
		       form == FORM_CELLS && settings->answer.reverse ? "start" : "goal",
		       form == FORM_CELLS ? " (see --reverse)" : "");
		joint = " and";
	}
	if (changes & AS_X_Y) {
		append(verdict->reason, "%s as X,Y instead of ROW,COL", joint);
		joint = " and";
	}
	if (changes & OTHER_BASE)
		append(verdict->reason, "%s from %u (see --one-based)", joint,
		       !settings->search.read.base);
}

/* A wrong list often just names its cells in another way. That is still wrong, but worth saying. */
static void try_other_readings(struct marking *marking, const struct answer *list, u32 usual,
			       struct verdict *verdict)
{
	const struct puzzle *puzzle = &marking->search->puzzle;
	const u32 readings = list->form == FORM_CELLS ? READINGS : GOAL_FIRST + 1;

	/* Moves that lead to a goal as they stand were meant as they stand. */
	if (list->form == FORM_MOVES && is_path(puzzle, list, false))
		return;
	for (u32 changes = 1; changes < readings; changes++) {
		struct answer other = read_as(puzzle, list, usual ^ changes);
		struct verdict unused = {};
		const bool is_right = is_path(puzzle, &other, false) &&
				      !judge_path(marking, &other, &unused);

		answer_free(&other);
		if (is_right) {
			name_reading(verdict, list->form, changes, marking->settings);
			return;
		}
	}
}

static int judge(struct marking *marking, struct answer *answer, struct verdict *verdict)
{
	const u32 usual = answer->form == FORM_CELLS && marking->settings->answer.reverse ?
			  GOAL_FIRST : 0;
	struct answer list;
	int status;

	*verdict = (struct verdict){ .step = NO_STEP };
	if (answer->form == FORM_NO_PATH)
		return judge_no_path(marking->search, verdict);
	if (answer->form == FORM_DRAWING)
		return judge_path(marking, answer, verdict);
	list = read_as(&marking->search->puzzle, answer, usual);
	status = judge_path(marking, &list, verdict);
	answer_free(&list);
	if (status == STATUS_NO && (!verdict->arrives || marking->settings->exact))
		try_other_readings(marking, answer, usual, verdict);
	return status;
}

static int refuse_disagreement(const struct answer *one, const struct answer *other)
{
	return fail(STATUS_BAD, "the answers on lines %zu and %zu disagree: only one is right",
		    one->line, other->line);
}

/* There is a verdict only if all the answers get the same one. The reason is the first one's. */
static int judge_all(struct marking *marking, struct answers *answers, struct verdict *verdict)
{
	const int status = judge(marking, answers->each, verdict);

	for (u32 i = 1; i < answers->count && status <= STATUS_NO; i++) {
		struct verdict other;
		const int again = judge(marking, &answers->each[i], &other);

		if (again != status)
			return again > STATUS_NO ? again :
			       refuse_disagreement(answers->each, &answers->each[i]);
	}
	if (status != STATUS_NO)
		return status;
	return check_surely_wrong(&marking->search->puzzle, answers, verdict,
				  marking->settings->answer.reverse);
}

/* A path in prose may be a search's trace and no answer, so it is never called wrong. */
static int judge_with_prose(struct marking *marking, struct answers *answers,
			    struct verdict *verdict)
{
	struct answer *in_prose = &answers->in_prose;
	struct verdict other;
	int status, again;

	if (!answers->count) {
		status = judge(marking, in_prose, verdict);
		if (status != STATUS_NO)
			return status;
		return fail(STATUS_BAD, "line %zu may not be the answer, and if it is, %s",
			    in_prose->line, verdict->reason);
	}
	status = judge_all(marking, answers, verdict);
	if (status > STATUS_NO || !in_prose->form || (!status && answers->prose_is_trace))
		return status;
	again = judge(marking, in_prose, &other);
	if (again == status || again > STATUS_NO)
		return again;
	return refuse_disagreement(answers->each, in_prose);
}

int mark_answers(struct search *search, struct answers *answers,
		 const struct verify_settings *settings, struct verdict *verdict)
{
	struct marking marking = { search, settings, {} };
	int status = settings->exact ? find_path(search, &marking.path) : STATUS_OK;

	if (!status)
		status = choose_yardstick(search, settings);
	if (!status)
		status = judge_with_prose(&marking, answers, verdict);
	free(marking.path.moves);
	return status;
}
