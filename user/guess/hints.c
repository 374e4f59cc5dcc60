// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A file may hint at its endpoints: with numbers round the maze, with words such as "start = 0,4",
 * or with rare symbols. Numbers do not say whether they are row and column or x and y, nor from
 * which base, so a hint is never taken. But it is a reason not to assume other endpoints.
 */
#include <ctype.h>

#include "endpoints.h"
#include "remarks.h"
#include "symbols/symbols.h"

/* How far after a word its numbers may stand, and how far a list of four numbers may reach. */
#define WORD_REACH	40
#define LIST_REACH	120
/* A start and a goal are four numbers, and a size or a count may stand beside them. */
#define END_NUMBERS	4
#define MOST_NUMBERS	8

/* Programs shorten the names, and use "begin" for too much else for it to count. */
static bool starts_with_name(const u8 *at, enum end end)
{
	for (const char *const *name = end_names[end]; *name; name++)
		if (starts_with(at, *name))
			return !starts_with(at, "begin");
	return end == START ? starts_with(at, "src") :
			      starts_with(at, "dest") || starts_with(at, "dst");
}

/* Finds two numbers, a comma or blanks apart, on the rest of the line. */
static bool pair_after(const u8 *word, struct maze_point *pair)
{
	const u8 *at = word;
	char *end;

	while (*at && *at != '\n' && !is_digit(*at) && at < word + WORD_REACH)
		at++;
	if (!is_digit(*at))
		return false;
	pair->row = strtoul((const char *)at, &end, 10);
	end += strspn(end, ", \t");
	pair->col = strtoul(end, NULL, 10);
	return is_digit(*end);
}

/* The first word in @text that names @end and has a @pair of numbers after it, or NULL. */
static const u8 *find_mention(struct line text, const struct puzzle *puzzle, enum end end,
			      struct maze_point *pair)
{
	for (const u8 *at = text.begin; at < text.end; at++) {
		if (!isalpha(*at) || (at > text.begin && isalpha(at[-1])) ||
		    !starts_with_name(at, end) || !pair_after(at, pair))
			continue;
		/* Numbers too large for the grid are something else, such as a year. */
		if (max_t(u32, pair->row, pair->col) <= max_t(u32, puzzle->rows, puzzle->cols))
			return at;
	}
	return NULL;
}

/*
 * Suggests @pairs as row and column and as x and y, from 0 and from 1, where those are open cells.
 */
static void suggest_pairs(struct source *source, const struct puzzle *puzzle,
			  const struct maze_point *pairs, const bool *has_pair)
{
	for (u32 way = 0; way < 4; way++) {
		const bool is_x_y = way % 2;
		const u32 base = way / 2;
		struct choice choice = {};
		bool fits = true;

		for (enum end end = START; end < ENDS; end++) {
			struct maze_point cell = { pairs[end].row - base, pairs[end].col - base };

			if (!has_pair[end] || count_of_ends(puzzle, end))
				continue;
			if (is_x_y)
				cell = (struct maze_point){ cell.col, cell.row };
			fits &= cell.row < puzzle_own_rows(puzzle) &&
				cell.col < puzzle_own_cols(puzzle);
			cell = puzzle_from_own(puzzle, cell);
			fits &= puzzle_is_open(puzzle, cell);
			choose_cell(&choice, end, puzzle, cell);
		}
		if (fits)
			*suggest(source) = choice;
	}
}

/* Refuses the @chosen endpoints if the text outside the grid names others. */
static int check_mentions(const struct symbol_counts *counts, const struct puzzle *puzzle,
			  const struct end_choices *chosen)
{
	struct source *source = counts->source;
	const struct line span = counts->grid->span;
	const struct line outside[] = {
		{ source->text, span.begin, 0 }, { span.end, source->text + source->size, 0 },
	};
	struct maze_point pairs[ENDS] = {}, pair;
	const u8 *differs = NULL;
	bool has_pair[ENDS] = {};

	for (enum end end = START; end < ENDS && source->decoded; end++) {
		for (size_t i = 0; i < ARRAY_SIZE(outside) && chosen->count[end]; i++) {
			const u8 *word = find_mention(outside[i], puzzle, end, &pair);
			const bool agrees =
				word && same_point(pair, puzzle_shown(puzzle, *chosen->cells[end]));

			if (!word || (agrees && has_pair[end]))
				continue;
			pairs[end] = pair;
			has_pair[end] = true;
			if (!agrees && !differs)
				differs = word;
		}
	}
	if (!differs)
		return STATUS_OK;
	suggest_pairs(source, puzzle, pairs, has_pair);
	return refuse(source, differs, "these coordinates could be read in more than one way; %s",
		      "say which cell is meant with --start and --goal");
}

/*
 * Refuses the @chosen endpoints if the text has points of its own, or labels the doors otherwise.
 */
static int check_other_points(const struct symbol_counts *counts, const struct puzzle *puzzle,
			      const struct end_choices *chosen)
{
	struct source *source = counts->source;
	const bool both[ENDS] = { true, true };
	struct maze_point pairs[ENDS] = { { -1U, -1U }, { -1U, -1U } };
	const u8 *point = find_unexplained_point(counts, puzzle, chosen, pairs);

	if (!point)
		point = find_other_coordinate(counts, puzzle, chosen) ?:
			find_other_place(counts, puzzle, chosen);
	if (point) {
		suggest_pairs(source, puzzle, pairs, both);
	} else if (chosen->count[START] && chosen->count[GOAL] && labels_run_upward(counts)) {
		struct choice *upward = suggest(source);

		choose_cell(upward, START, puzzle, *chosen->cells[GOAL]);
		choose_cell(upward, GOAL, puzzle, *chosen->cells[START]);
		*suggest(source) = ends_of(&source->diagnosis->guesses);
	} else {
		return STATUS_OK;
	}
	return refuse(source, point, "the text round the maze may name other endpoints %s",
		      "than the usual ones; give --start and --goal");
}

/* The endpoints are likely to be the first four numbers at the place, or else the last four. */
static int refuse_unclear_ends(const struct symbol_counts *counts, const struct puzzle *puzzle)
{
	struct source *source = counts->source;
	const struct symbol_grid *grid = counts->grid;
	const u8 *at = grid->unclear_ends, *end = at + strnlen((const char *)at, LIST_REACH);
	const bool both[ENDS] = { true, true };
	u32 numbers[MOST_NUMBERS], count = 0;

	if (at < grid->span.begin && grid->span.begin < end)
		end = grid->span.begin;
	while (at < end && count < MOST_NUMBERS) {
		if (is_digit(*at))
			numbers[count++] = strtoul((const char *)at, (char **)&at, 10);
		else
			at++;
	}
	for (u32 i = 0; count >= END_NUMBERS && i < (count > END_NUMBERS ? 2 : 1); i++) {
		const u32 *four = i ? numbers : numbers + count - END_NUMBERS;
		const struct maze_point pairs[ENDS] = { { four[0], four[1] },
							{ four[2], four[3] } };

		/* In JSON, numbers that merely follow the key may belong to anything. */
		if (source->decoded)
			suggest_pairs(source, puzzle, pairs, both);
	}
	return refuse(source, grid->unclear_ends, "%s; give --start and --goal",
		      "this may state the endpoints, in any order and from 0 or 1");
}

int guess_grid_ends(const struct symbol_counts *counts, const struct legend *legend,
		    const struct puzzle *puzzle, struct end_choices *chosen)
{
	struct source *source = counts->source;
	const u8 rare = find_rare_floor(counts, legend);
	int status;

	if (counts->grid->unclear_ends)
		return refuse_unclear_ends(counts, puzzle);
	if (rare)
		suggest_symbols_as_ends(counts, legend);
	status = guess_ends(source, puzzle, chosen);
	if (status)
		return status;
	if (!rare) {
		status = check_mentions(counts, puzzle, chosen);
		if (status)
			return status;
		return check_other_points(counts, puzzle, chosen);
	}
	*suggest(source) = ends_of(&source->diagnosis->guesses);
	return refuse(source, place_of(counts, rare), "'%s' may mark an endpoint; give --%s",
		      name_of(source, rare), chosen->count[START] ? "start and --goal" : "goal");
}

/* A JSON key such as "origin" is taken for an endpoint, but not beside a point that has no use. */
int check_loose_keys(const struct symbol_counts *counts, const struct puzzle *puzzle)
{
	struct source *source = counts->source;
	const struct symbol_grid *grid = counts->grid;
	bool has_rival = false;

	for (enum end end = START; end < ENDS; end++) {
		const struct maze_point stated = puzzle_from_own(puzzle, grid->ends[end]);

		if (!grid->has_loose_key[end] || source->options->end_count[end] ||
		    !is_needed(source->options, end))
			continue;
		choose_cell(guessed_end(source, end), end, puzzle, stated);
		for (u32 i = 0; i < grid->other_point_count; i++) {
			const struct maze_point other = puzzle_from_own(puzzle,
									grid->other_points[i]);

			if (!puzzle_is_open(puzzle, other) || same_point(other, stated))
				continue;
			choose_cell(suggest(source), end, puzzle, other);
			has_rival = true;
		}
		if (!has_rival)
			continue;
		choose_cell(suggest(source), end, puzzle, stated);
		return refuse(source, grid->span.begin, "%s %s; give --%s",
			      "more than one point in this file could be the", *end_names[end],
			      *end_names[end]);
	}
	return STATUS_OK;
}

/* After a refusal: a start and a goal that fit the maze only as x and y are probably meant so. */
void suggest_swapped_ends(const struct symbol_counts *counts, const struct puzzle *puzzle)
{
	struct source *source = counts->source;
	const struct read_options *options = source->options;
	struct choice swapped = {};
	bool fit_as_given = true;

	for (enum end end = START; end < ENDS; end++) {
		struct maze_point given, cell;

		if (!given_cell(counts, end, &given))
			return;
		fit_as_given &= puzzle_is_open(puzzle, puzzle_from_own(puzzle, given));
		cell = puzzle_from_own(puzzle, (struct maze_point){ given.col, given.row });
		if (!puzzle_is_open(puzzle, cell))
			return;
		choose_cell(&swapped, end, puzzle, cell);
	}
	if (fit_as_given)
		return;
	/* A choice can only add to the user's endpoints, so for those the cause has to say it. */
	if (options->end_count[START] || options->end_count[GOAL])
		append(source->diagnosis->cause, "; as x,y they would be --start %s --goal %s",
		       swapped.value[READ_START], swapped.value[READ_GOAL]);
	else
		*suggest(source) = swapped;
}
