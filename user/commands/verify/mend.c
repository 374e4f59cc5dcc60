// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * An answer is never called wrong for a fault that a line which was passed over could mend.
 *
 * So for a list that is no path, we ask where a walker could get to who follows all of that list,
 * and before and after it any of the file's other steps. If a goal is among those places, there is
 * no verdict. Other steps are used in two cases only: they stand on the line just above the list,
 * as after a prompt, or they are a whole path by themselves.
 */
#include "prose.h"

/* A file that takes more work than this to weigh is assumed to have a line that mends. */
#define MOST_WORK	(1 << 26)

/* Where the walker is before the first cell of a list. It is outside every grid. */
static const struct maze_point nowhere = { -2U, -2U };

/* A cell that the walker can reach, and the first other line that it took to get there, or 0. */
struct place {
	struct maze_point at;
	size_t line;
};

/**
 * struct walker - all the places that some choice of steps leads to
 * @puzzle: the maze, with its starts and goals exchanged for a list that has the goal first
 * @places: the places
 * @count: how many
 * @work: the steps and comparisons so far
 */
struct walker {
	struct puzzle puzzle;
	struct place *places;
	size_t count;
	u64 work;
};

static struct walker walker_begin(const struct puzzle *puzzle, enum form form, bool reverse)
{
	struct walker walker = { *puzzle, .count = form == FORM_CELLS ? 1 : puzzle->start_count };

	if (form == FORM_CELLS && reverse) {
		swap(walker.puzzle.starts, walker.puzzle.goals);
		swap(walker.puzzle.start_count, walker.puzzle.goal_count);
	}
	walker.places = must(calloc(walker.count, sizeof(*walker.places)));
	for (size_t i = 0; i < walker.count; i++)
		walker.places[i].at = form == FORM_CELLS ? nowhere : puzzle->starts[i];
	return walker;
}

static bool step_to(const struct puzzle *puzzle, struct maze_point *at, struct maze_point cell)
{
	if (same_point(*at, nowhere)) {
		*at = cell;
		return puzzle_is_start(puzzle, cell);
	}
	for (u32 move = 0; move < MOVES; move++)
		if (same_point(puzzle_after_move(puzzle, *at, move), cell))
			return take_step(puzzle, at, move);
	return false;
}

/* Follows @list from @at. Its first cell may be the one where the walker stands. */
static bool follow(struct walker *walker, const struct answer *list, struct maze_point *at)
{
	const struct puzzle *puzzle = &walker->puzzle;

	for (size_t i = 0; i < list->count; i++, walker->work++) {
		if (list->form == FORM_MOVES) {
			if (!take_step(puzzle, at, list->moves[i]))
				return false;
		} else if (i || !same_point(*at, cell_point(puzzle, list->cells[i]))) {
			if (!step_to(puzzle, at, cell_point(puzzle, list->cells[i])))
				return false;
		}
	}
	return true;
}

static void must_follow(struct walker *walker, const struct answer *list)
{
	size_t kept = 0;

	for (size_t i = 0; i < walker->count && (!i || walker->work < MOST_WORK); i++)
		if (follow(walker, list, &walker->places[i].at))
			walker->places[kept++] = walker->places[i];
	walker->count = kept;
}

static void add_place(struct walker *walker, struct place place)
{
	for (size_t i = 0; i < walker->count; i++, walker->work++)
		if (same_point(walker->places[i].at, place.at))
			return;
	walker->places = must(reallocarray(walker->places, walker->count + 1, sizeof(place)));
	walker->places[walker->count++] = place;
}

static void may_follow(struct walker *walker, const struct answer *piece)
{
	const size_t count = walker->count;

	for (size_t i = 0; i < count && walker->work < MOST_WORK; i++, walker->work++) {
		struct place place = walker->places[i];

		if (follow(walker, piece, &place.at))
			add_place(walker, (struct place){ place.at, place.line ?: piece->line });
	}
}

/* Moves count as their line has them. Each cell counts by itself, as in "from (1,0) to (5,5)". */
static void may_follow_any(struct walker *walker, const struct answer *list,
			   const struct answer *pieces, size_t count)
{
	for (size_t number = 0; number < count; number++) {
		const struct answer *piece = &pieces[number];

		if (piece == list || piece->form != list->form)
			continue;
		if (piece->form == FORM_MOVES)
			may_follow(walker, piece);
		for (size_t i = 0; piece->form == FORM_CELLS && i < piece->count; i++) {
			const struct answer cell = { .form = FORM_CELLS, .line = piece->line,
						     .cells = piece->cells + i, .count = 1 };

			may_follow(walker, &cell);
		}
	}
}

/* Frees @walker, and gives a place of its that is a goal. Without one, that is nowhere. */
static struct place walker_end(struct walker *walker)
{
	struct place goal = { nowhere, 0 };

	for (size_t i = 0; i < walker->count; i++)
		if (puzzle_is_goal(&walker->puzzle, walker->places[i].at))
			goal = walker->places[i];
	free(walker->places);
	return goal;
}

bool is_path(const struct puzzle *puzzle, const struct answer *list, bool reverse)
{
	struct walker walker = walker_begin(puzzle, list->form, reverse);

	must_follow(&walker, list);
	return !same_point(walker_end(&walker).at, nowhere);
}

static size_t find_mending_line(const struct answers *answers, const struct answer *list,
				const struct prose *prose, const struct puzzle *puzzle,
				bool reverse)
{
	struct walker walker = walker_begin(puzzle, list->form, reverse);
	size_t line;

	/* Lists and prose may take turns, so there is a round for each list, on either side. */
	for (u32 round = 0; round < 2 * answers->count; round++) {
		if (round == answers->count)
			must_follow(&walker, list);
		may_follow_any(&walker, list, prose->pieces, prose->count);
		may_follow_any(&walker, list, answers->each, answers->count);
	}
	line = walker_end(&walker).line;
	if (!line && prose->count && (prose->is_cut_short || walker.work >= MOST_WORK))
		return prose->pieces->line;
	return line;
}

/* Puts the steps at the end of the line above @list in front of it, if that makes it a path. */
static bool join_line_above(struct answer *list, const struct prose *prose,
			    const struct puzzle *puzzle, bool reverse)
{
	struct answer joined = { .form = list->form, .line = list->line - 1 };
	const struct answer *above = NULL;

	for (size_t i = 0; i < prose->count; i++)
		if (prose->pieces[i].line == joined.line && prose->pieces[i].form == list->form &&
		    !prose->pieces[i].doubt)
			above = &prose->pieces[i];
	if (!above)
		return false;
	list_append(&joined, above);
	list_append(&joined, list);
	if (!is_path(puzzle, &joined, reverse)) {
		answer_free(&joined);
		return false;
	}
	joined.last_line = list->last_line ?: list->line;
	joined.doubt = list->doubt ?: above->count == 2 ? "its first line is in doubt" : NULL;
	answer_free(list);
	*list = joined;
	return true;
}

static bool is_same_list(const struct answer *one, const struct answer *other)
{
	if (one->count != other->count)
		return false;
	if (one->form == FORM_MOVES)
		return !memcmp(one->moves, other->moves, one->count);
	return !memcmp(one->cells, other->cells, one->count * sizeof(*one->cells));
}

/* Whether @piece, on the line just above or below @list, could be one more step of it. */
static bool may_extend(const struct answer *list, const struct answer *piece)
{
	const bool is_above = piece->line + 1 == list->line;
	struct written_cell end;

	if (piece->form != list->form || piece->count != 1 || piece->doubt ||
	    (!is_above && piece->line != (list->last_line ?: list->line) + 1))
		return false;
	if (list->form == FORM_MOVES)
		return list->last_line;
	end = list->cells[is_above ? 0 : list->count - 1];
	return llabs(end.row - piece->cells->row) + llabs(end.col - piece->cells->col) == 1;
}

/* A line that is passed over may spoil a right list, as well as mend a wrong one. */
static void weigh_neighbours(struct answer *list, const struct prose *prose)
{
	for (size_t i = 0; i < prose->count; i++)
		if (may_extend(list, &prose->pieces[i]))
			list->rival = "the line beside this list may be a step of it";
}

static void keep_if_path(struct answers *answers, const struct answer *list,
			 const struct puzzle *puzzle, bool reverse)
{
	if (list->count < LEAST_STEPS)
		return;
	if (!is_path(puzzle, list, reverse)) {
		answers->other_list_line = list->line;
		return;
	}
	/* Two paths in prose may be those of two searches, and nothing says which one counts. */
	if (answers->in_prose.form == list->form && !is_same_list(&answers->in_prose, list))
		answers->other_list_line = answers->in_prose.line;
	answer_free(&answers->in_prose);
	answers->in_prose = (struct answer){ .form = list->form, .line = list->line };
	list_append(&answers->in_prose, list);
}

/* Looks for a path in each piece, and in each run of lines such as "Move to (1, 2)". */
static void find_path_in_prose(struct answers *answers, const struct prose *prose, enum form form,
			       const struct puzzle *puzzle, bool reverse)
{
	struct answer run = {};
	size_t last_line = 0;

	for (size_t number = 0; number < prose->count; number++) {
		const struct answer *piece = &prose->pieces[number];

		if (piece->form != form || piece->doubt)
			continue;
		if (!run.form || piece->line > last_line + 1) {
			keep_if_path(answers, &run, puzzle, reverse);
			answer_free(&run);
			run = (struct answer){ .form = form, .line = piece->line };
		}
		/* A line with many steps is a list of its own, and no part of a run. */
		if (piece->count >= LEAST_STEPS)
			keep_if_path(answers, piece, puzzle, reverse);
		else
			list_append(&run, piece);
		last_line = piece->line;
	}
	keep_if_path(answers, &run, puzzle, reverse);
	answer_free(&run);
}

void weigh_prose(struct answers *answers, const struct prose *prose, const struct puzzle *puzzle,
		 bool reverse)
{
	if (!prose->count && answers->count < 2)
		return;
	for (struct answer *list = answers->each; list < answers->each + answers->count; list++) {
		if (!is_list(list))
			continue;
		if (is_path(puzzle, list, reverse) || join_line_above(list, prose, puzzle, reverse))
			list->mending_line = 0;
		else if (!list->mending_line)
			list->mending_line = find_mending_line(answers, list, prose, puzzle,
							       reverse);
		weigh_neighbours(list, prose);
		if (list->form == FORM_MOVES && list->count == 1 && !list->doubt)
			list->doubt = "one move among other output may be a stray letter";
		if (list > answers->each && list[-1].last_line + 1 == list->line &&
		    list[-1].spelling != list->spelling)
			list->doubt = "its letters may mean other moves than URDL or NESW";
	}
	if (!prose->count)
		return;
	find_path_in_prose(answers, prose, FORM_MOVES, puzzle, reverse);
	find_path_in_prose(answers, prose, FORM_CELLS, puzzle, reverse);
}
