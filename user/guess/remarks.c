// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The text round a maze may speak of its endpoints, by numbers or in words. That is never obeyed,
 * since it comes in any language and layout. But where it is at odds with what has been guessed,
 * the file is refused.
 */
#include <ctype.h>

#include "guess.h"
#include "read/endpoints.h"
#include "remarks.h"

/* So much text on either side of the maze is looked at. */
#define REACH		4096
/* One point may be anything, unless it has a label. More than this are a path or a table. */
#define MOST_POINTS	4

enum { BEFORE, AFTER, SIDES_OF_MAZE };

/* In JSON the grid's span is the whole object, whose other members stand at one of its ends. */
static struct line text_beside(const struct source *source, struct line span, int side)
{
	const u8 *first = source->text, *last = first + source->size;
	const size_t reach = min_t(size_t, source->size, REACH);
	const u8 *begin = source->decoded ? span.begin : first + reach;
	const u8 *end = source->decoded ? span.end : last - reach;

	if (side == BEFORE)
		return (struct line){ begin - min_t(size_t, begin - first, REACH), begin, 0 };
	return (struct line){ end, end + min_t(size_t, last - end, REACH), 0 };
}

static struct line beside(const struct symbol_counts *counts, int side)
{
	return text_beside(counts->source, counts->grid->span, side);
}

struct line text_before(const struct symbol_counts *counts)
{
	return beside(counts, BEFORE);
}

struct line text_after(const struct symbol_counts *counts)
{
	return beside(counts, AFTER);
}

/* Reads up to @most numbers with commas between them, if a bracket or the line's end follows. */
static u32 read_list(const u8 *at, u32 *numbers, u32 most)
{
	u32 count = 0;

	do {
		at += 1 + strspn((const char *)at + 1, " ");
		if (!is_digit(*at) || count == most)
			return 0;
		numbers[count++] = strtoul((const char *)at, (char **)&at, 10);
	} while (*at == ',');
	return !*at || is_one_of(*at, ")]}\n;") ? count : 0;
}

/*
 * True for the bracket of "Point(0, 2)" or of a bare "(0, 2)", and not for that of "range(0, 2)".
 */
static bool may_open_point(struct line text, const u8 *at)
{
	const u8 *name = at;

	while (!begins_word(text, name))
		name--;
	return is_one_of(*at, "([{") && (name == at || isupper(*name));
}

/* Reads the one point of "(2, 0)", "= 2, 0" or ": 2, 0", or the two of "(maze, 0, 0, 2, 0)". */
static u32 points_at(struct line text, const u8 *at, struct maze_point *points)
{
	const bool follows_name = *at == ',' && at > text.begin && isalpha(at[-1]);
	u32 numbers[2 * ENDS] = {}, count = 0;

	if (follows_name && read_list(at, numbers, 2 * ENDS) == 2 * ENDS)
		count = ENDS;
	else if (is_one_of(*at, "=:") || may_open_point(text, at))
		count = read_list(at, numbers, 2) == 2;
	for (size_t i = 0; i < count; i++)
		points[i] = (struct maze_point){ numbers[2 * i], numbers[2 * i + 1] };
	return count;
}

static const struct maze_point *cell_of_end(const struct puzzle *puzzle,
					    const struct end_choices *chosen, enum end end)
{
	return chosen->count[end] ? chosen->cells[end] : list_of_ends(puzzle, end);
}

static bool is_an_end(const struct puzzle *puzzle, const struct end_choices *chosen,
		      struct maze_point point)
{
	const struct maze_point mirrored = { point.col, point.row };

	for (enum end end = START; end < ENDS; end++) {
		const struct maze_point *cell = cell_of_end(puzzle, chosen, end);

		if (cell && (same_point(*cell, puzzle_from_own(puzzle, point)) ||
			     same_point(*cell, puzzle_from_own(puzzle, mirrored))))
			return true;
	}
	return false;
}

/* Pairs of 0s and 1s are the moves of a program, and the maze's size is no cell of it. */
static bool is_unexplained(const struct puzzle *puzzle, const struct end_choices *chosen,
			   struct maze_point point)
{
	const struct maze_point mirrored = { point.col, point.row };
	const u32 larger = max_t(u32, point.row, point.col);

	return larger > 1 && larger <= MAZE_MAX_SIDE && !is_an_end(puzzle, chosen, point) &&
	       (puzzle_is_open(puzzle, puzzle_from_own(puzzle, point)) ||
		puzzle_is_open(puzzle, puzzle_from_own(puzzle, mirrored)));
}

const u8 *find_unexplained_point(const struct symbol_counts *counts, const struct puzzle *puzzle,
				 const struct end_choices *chosen, struct maze_point *pairs)
{
	const struct symbol_grid *grid = counts->grid;
	struct maze_point points[ENDS];
	const u8 *first = NULL;
	u32 count = 0;

	for (u32 i = 0; i < grid->other_point_count; i++) {
		if (is_unexplained(puzzle, chosen, grid->other_points[i]))
			first = grid->span.begin;
		if (i < ENDS)
			pairs[i] = grid->other_points[i];
	}
	if (!counts->source->decoded)
		return first;
	for (int side = BEFORE; side < SIDES_OF_MAZE; side++) {
		const struct line text = beside(counts, side);

		for (const u8 *at = text.begin; at < text.end; at++) {
			for (u32 i = 0, found = points_at(text, at, points); i < found; i++) {
				const bool is_new = is_unexplained(puzzle, chosen, points[i]);

				if (is_new && !first)
					first = at;
				if ((is_new || is_an_end(puzzle, chosen, points[i])) &&
				    count++ < ENDS)
					pairs[count - 1] = points[i];
			}
		}
	}
	return first && (count >= ENDS || *first == ':') && count <= MOST_POINTS ? first : NULL;
}

/* The end whose row or column a word such as "start_row", "GOAL_X" or "sy" names, or else %ENDS. */
static enum end end_of_coordinate(struct line word)
{
	static const char *const axes[] = { "row", "col", "x", "y", "_r", "_c" };

	for (size_t i = 0; i < ARRAY_SIZE(axes); i++) {
		const size_t length = strlen(axes[i]);

		if (length_of(word) <= length || !starts_with(word.end - length, axes[i]))
			continue;
		if (length_of(word) == 2 && is_one_of(tolower(*word.begin), "seg"))
			return tolower(*word.begin) == 's' ? START : GOAL;
		for (enum end end = START; end < ENDS; end++)
			for (const char *const *name = end_names[end]; *name; name++)
				if (starts_with(word.begin, *name))
					return end;
	}
	return ENDS;
}

const u8 *find_other_coordinate(const struct symbol_counts *counts, const struct puzzle *puzzle,
				const struct end_choices *chosen)
{
	for (int side = BEFORE; side < SIDES_OF_MAZE; side++) {
		const struct line text = beside(counts, side);

		for (const u8 *at = text.begin; at < text.end; at++) {
			struct line word = { at, at, 0 };
			struct maze_point cell;
			const u8 *value;
			enum end end;
			u64 number;

			while (begins_word(text, at) && (isalpha(*word.end) || *word.end == '_'))
				word.end++;
			end = end_of_coordinate(word);
			value = word.end + strspn((const char *)word.end, "\" =:\t");
			if (end == ENDS || !chosen->count[end] || !is_digit(*value))
				continue;
			number = strtoull((const char *)value, NULL, 10);
			cell = puzzle_shown(puzzle, *chosen->cells[end]);
			if (number != cell.row && number != cell.col)
				return at;
		}
	}
	return NULL;
}

bool has_word_at(struct line text, const u8 *at, const char *const *words)
{
	for (; *words && begins_word(text, at); words++) {
		const size_t length = strlen(*words);

		if (starts_with(at, *words) && !isalpha(at[length + (tolower(at[length]) == 's')]))
			return true;
	}
	return false;
}

static bool names_end(struct line text, enum end end)
{
	for (const u8 *at = text.begin; at < text.end; at++)
		if (has_word_at(text, at, end_names[end]))
			return true;
	return false;
}

/* Whether the word at @at names a part of the maze, such as its top, in which @cell is not. */
static bool is_elsewhere(const struct puzzle *puzzle, struct maze_point cell, struct line text,
			 const u8 *at)
{
	const u32 up = cell.row, down = puzzle->rows - 1 - cell.row;
	const u32 left = cell.col, right = puzzle->cols - 1 - cell.col;
	const struct {
		const char *words[4];
		bool is_wrong;
	} parts[] = {
		{ { "top", "upper", "north" }, up > down },
		{ { "bottom", "lower", "south" }, down > up },
		{ { "left", "west" }, left > right },
		{ { "right", "east" }, right > left },
		{ { "centre", "center", "middle" }, (!up || !down) && (!left || !right) },
	};

	for (size_t i = 0; i < ARRAY_SIZE(parts); i++)
		if (parts[i].is_wrong && has_word_at(text, at, parts[i].words))
			return true;
	return false;
}

const u8 *find_other_place(const struct symbol_counts *counts, const struct puzzle *puzzle,
			   const struct end_choices *chosen)
{
	static const char *const leads[ENDS][2] = { { "from" }, { "to" } };

	for (int side = BEFORE; side < SIDES_OF_MAZE; side++) {
		const struct line text = beside(counts, side);
		enum end subject = ENDS;

		for (const u8 *at = text.begin; at < text.end; at++) {
			if (is_one_of(*at, CLAUSE_ENDS ".("))
				subject = ENDS;
			for (enum end end = START; end < ENDS; end++)
				if (has_word_at(text, at, end_names[end]) ||
				    (has_word_at(text, at, leads[end]) &&
				     starts_with(at + strlen(*leads[end]), " the ")))
					subject = end;
			if (subject != ENDS && chosen->count[subject] == 1 &&
			    is_elsewhere(puzzle, *chosen->cells[subject], text, at))
				return at;
		}
	}
	return NULL;
}

bool labels_run_upward(const struct symbol_counts *counts)
{
	const struct line above = beside(counts, BEFORE), below = beside(counts, AFTER);

	return counts->source->decoded && names_end(above, GOAL) && !names_end(above, START) &&
	       names_end(below, START) && !names_end(below, GOAL);
}

bool mentions_number(const struct source *source, struct line span, u64 number)
{
	for (int side = BEFORE; side < SIDES_OF_MAZE; side++) {
		const struct line text = text_beside(source, span, side);

		for (const u8 *at = text.begin; at < text.end;) {
			const bool in_word = at > text.begin && (at[-1] == '.' || isalpha(at[-1]));

			if (!is_digit(*at))
				at++;
			else if (strtoull((const char *)at, (char **)&at, 10) == number && !in_word)
				return true;
		}
	}
	return false;
}
