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

/* What prose and programs call the two ends. */
static const char *const end_words[ENDS][12] = {
	{ "start", "entrance", "entry", "enter", "source", "begin", "player", "agent", "robot",
	  "mouse" },
	{ "goal", "end", "exit", "finish", "target", "destination", "leave", "cheese" },
};

enum { BEFORE, AFTER, SIDES_OF_MAZE };

/* In JSON the grid's span is the whole object, whose other members stand at one of its ends. */
static struct line text_beside(const struct source *source, struct line span, int side)
{
	const u8 *first = source->text, *last = first + source->size;
	const size_t reach = min_t(size_t, source->size, REACH);
	const u8 *begin = source->decoded ? span.begin : first + reach;
	const u8 *end = source->decoded ? span.end : last - min_t(size_t, last - begin, REACH);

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

/* The name of the call whose bracket is at @at, which may be empty. */
static struct line callee_of(struct line text, const u8 *at)
{
	struct line name = { at, at, 0 };

	while (!begins_word(text, name.begin))
		name.begin--;
	return name;
}

static bool is_search(struct line name)
{
	static const char *const parts[] = { "dfs", "bfs", "solve", "path", "search" };

	for (const u8 *at = name.begin; at < name.end; at++)
		for (size_t i = 0; i < ARRAY_SIZE(parts); i++)
			if (starts_with(at, parts[i]))
				return true;
	return false;
}

/* Reads an axis and its number, as in "row 3" or "x: 0", and moves @at past them. */
static bool read_axis(struct line text, const u8 **at, u32 *number)
{
	static const char *const axes[] = { "row", "col", "column", "x", "y", NULL };
	const u8 *value = *at;

	if (!has_word_at(text, *at, axes))
		return false;
	while (isalpha(*value))
		value++;
	/* "rows = 3" is a size, and "Column1" a label. */
	if (tolower(value[-1]) == 's' || is_digit(*value))
		return false;
	value += strspn((const char *)value, "\"' :=");
	if (!is_digit(*value))
		return false;
	*number = strtoul((const char *)value, (char **)at, 10);
	*at += strspn((const char *)*at, "\"', ");
	return true;
}

/*
 * Reads the one point of "(2, 0)" or "row 2, column 0", or the two of "(maze, 0, 0, 2, 0)". A point
 * @is_pointed_out if a label, its axes or a search show that it is a cell of the maze.
 */
static u32 points_at(struct line text, const u8 *at, struct maze_point *points,
		     bool *is_pointed_out)
{
	const bool follows_name = *at == ',' && at > text.begin && isalpha(at[-1]);
	const struct line callee = is_one_of(*at, "([{") ? callee_of(text, at) : (struct line){};
	u32 numbers[2 * ENDS] = {}, count = 0;
	const u8 *rest = at;

	*is_pointed_out = *at == ':' || is_search(callee) ||
			  (at - text.begin >= 3 && starts_with(at - 3, "== ("));
	if (follows_name && read_list(at, numbers, 2 * ENDS) == 2 * ENDS) {
		count = ENDS;
	} else if (read_axis(text, &rest, &numbers[0]) && read_axis(text, &rest, &numbers[1])) {
		*is_pointed_out = true;
		count = 1;
	} else if (is_one_of(*at, "=:") || *is_pointed_out ||
		   (callee.begin && (!length_of(callee) || isupper(*callee.begin)))) {
		/* So "Point(0, 2)" counts, and "range(0, 2)" does not. */
		count = read_list(at, numbers, 2) == 2;
	}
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

/* The same for a @point that may count from 1. */
static bool new_from_one(const struct puzzle *puzzle, const struct end_choices *chosen,
			 struct maze_point point)
{
	return !is_an_end(puzzle, chosen, point) &&
	       is_unexplained(puzzle, chosen, (struct maze_point){ point.row - 1, point.col - 1 });
}

/* In JSON, only what follows a word with no quote between them is part of a sentence. */
static bool follows_word(struct line text, const u8 *at)
{
	while (at > text.begin && is_one_of(at[-1], " :="))
		at--;
	return at > text.begin && isalpha(at[-1]);
}

const u8 *find_unexplained_point(const struct symbol_counts *counts, const struct puzzle *puzzle,
				 const struct end_choices *chosen, struct maze_point *pairs)
{
	const struct symbol_grid *grid = counts->grid;
	struct maze_point points[ENDS];
	bool is_pointed_out, is_sure = false;
	const u8 *first = NULL;
	u32 count = 0;

	for (u32 i = 0; i < grid->other_point_count; i++) {
		if (is_unexplained(puzzle, chosen, grid->other_points[i]))
			first = grid->span.begin;
		if (i < ENDS)
			pairs[i] = grid->other_points[i];
	}
	if (first)
		return first;
	for (int side = BEFORE; side < SIDES_OF_MAZE; side++) {
		const struct line text = beside(counts, side);

		for (const u8 *at = text.begin; at < text.end; at++) {
			const u32 found = counts->source->decoded || follows_word(text, at) ?
					  points_at(text, at, points, &is_pointed_out) : 0;

			for (u32 i = 0; i < found; i++) {
				const bool is_new = is_unexplained(puzzle, chosen, points[i]) ||
					(is_pointed_out && new_from_one(puzzle, chosen, points[i]));

				is_sure |= is_new && is_pointed_out;
				if (is_new && !first)
					first = at;
				if ((is_new || is_an_end(puzzle, chosen, points[i])) &&
				    count++ < ENDS)
					pairs[count - 1] = points[i];
			}
		}
	}
	return (count >= ENDS || is_sure) && count <= MOST_POINTS ? first : NULL;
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
			for (const char *const *name = end_words[end]; *name; name++)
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
	static const char *const signs[ENDS][2] = { { "in" }, { "out" } };

	for (const u8 *at = text.begin; at < text.end; at++)
		if (has_word_at(text, at, end_words[end]) ||
		    (has_word_at(text, at, signs[end]) && isupper(at[1])))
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

/* A cell of a spreadsheet, such as A3, may count its rows from either end. */
static bool is_sheet_cell(struct line text, const u8 *at)
{
	return begins_word(text, at) && isupper(at[0]) && is_digit(at[1]) &&
	       !isalpha(at[1 + strspn((const char *)at + 1, "0123456789")]);
}

/* True for what follows "from" or "to", if it begins as "the top" or "A3" do. */
static bool names_place(const u8 *at)
{
	return starts_with(at, " the ") || (*at == ' ' && isupper(at[1]) && is_digit(at[2]));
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
				if (has_word_at(text, at, end_words[end]) ||
				    (has_word_at(text, at, leads[end]) &&
				     names_place(at + strlen(*leads[end]))))
					subject = end;
			if (subject != ENDS && chosen->count[subject] == 1 &&
			    (is_elsewhere(puzzle, *chosen->cells[subject], text, at) ||
			     is_sheet_cell(text, at)))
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
