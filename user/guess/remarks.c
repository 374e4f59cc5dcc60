// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The text round a maze may speak of it: which symbol is the wall, a cell that is changed later, a
 * point of some kind. Such words are never obeyed, since they come in any language and layout. But
 * where they are at odds with what has been guessed, the file is refused.
 */
#include <ctype.h>

#include "guess.h"
#include "read/endpoints.h"
#include "remarks.h"

/* So much text on either side of the maze is looked at. */
#define REACH		4096
/* So many characters on either side of the word "wall" may belong to its clause. */
#define CLAUSE_REACH	16
#define CLAUSE_ENDS	",;\n[{}"
/* One point may be anything, and more than this are a path or a table. */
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

static bool begins_word(struct line text, const u8 *at)
{
	return at == text.begin || !isalnum(at[-1]);
}

/* A digit or capital that stands alone in the clause round @word and is no wall, unless one is. */
static u8 floor_called_wall(const struct legend *legend, struct line text, const u8 *word)
{
	const u8 *at = word;
	u8 floor = 0;

	while (at > text.begin && word - at < CLAUSE_REACH && !is_one_of(at[-1], CLAUSE_ENDS))
		at--;
	for (; at < text.end && at - word < CLAUSE_REACH && !is_one_of(*at, CLAUSE_ENDS); at++) {
		if (!begins_word(text, at) || isalnum(at[1]) || !(is_digit(*at) || isupper(*at)))
			continue;
		if (legend->role[*at] == ROLE_WALL)
			return 0;
		if (legend->role[*at] == ROLE_OPEN)
			floor = *at;
	}
	return floor;
}

static int check_wall_words(const struct symbol_counts *counts, const struct legend *legend,
			    struct line text)
{
	struct source *source = counts->source;

	for (const u8 *at = text.begin; at < text.end; at++) {
		const u8 floor = starts_with(at, "wall") ? floor_called_wall(legend, text, at) : 0;

		if (!floor)
			continue;
		choose(suggest(source), READ_WALL, "%c", floor);
		return refuse(source, at, "this seems to call '%c' a wall, %s; give --wall", floor,
			      "though the maze looks otherwise");
	}
	return STATUS_OK;
}

/* The name in "maze[1][2] = ", if that stands at @at. */
static struct line assigned_name(const u8 *at)
{
	struct line name = { at, at, 0 };
	char indexes[CLAUSE_REACH + 1] = "";
	int length = 0;
	char sign = 0;

	while (isalnum(*name.end) || *name.end == '_')
		name.end++;
	if (*name.end != '[')
		return (struct line){};
	/* sscanf() would measure all the rest of the file, so it gets a copy. */
	memcpy(indexes, name.end, strnlen((const char *)name.end, CLAUSE_REACH));
	sscanf(indexes, "[%*[0-9]%*[][, ]%*[0-9]] =%n%c", &length, &sign);
	return length && sign != '=' ? name : (struct line){};
}

static int check_assignments(const struct symbol_counts *counts)
{
	const struct line before = beside(counts, BEFORE), after = beside(counts, AFTER);
	const u8 *equals = memrchr(before.begin, '=', length_of(before));
	const u8 *declaration = equals;
	struct source *source = counts->source;

	if (!equals || source->options->lines.first)
		return STATUS_OK;
	while (declaration > before.begin && declaration[-1] != '\n')
		declaration--;
	for (const u8 *at = after.begin; at < after.end; at++) {
		const struct line name = begins_word(after, at) ? assigned_name(at) :
								  (struct line){};

		if (length_of(name) &&
		    memmem(declaration, equals - declaration, name.begin, length_of(name)))
			return refuse(source, at, "this changes a cell of the array; %s",
				      "put it into the array, or give --lines to leave it out");
	}
	return STATUS_OK;
}

int check_remarks(const struct symbol_counts *counts, const struct legend *legend,
		  const struct row_layout *layout)
{
	int status = STATUS_OK;

	for (int side = BEFORE; side < SIDES_OF_MAZE && !status; side++)
		if (!walls_are_stated(counts) && !counts->grid->walls_between)
			status = check_wall_words(counts, legend, beside(counts, side));
	if (status || !layout->is_array)
		return status;
	status = check_assignments(counts);
	if (status)
		choose_lines(suggest(counts->source), counts->source, layout->whole);
	return status;
}

/* Reads "(2, 0)" or "= 2, 0" at @at, but not the arguments of a call, nor a longer list. */
static bool point_at(struct line text, const u8 *at, struct maze_point *point)
{
	char *end;

	if (*at != '=' && !(is_one_of(*at, "([{") && begins_word(text, at)))
		return false;
	at += 1 + strspn((const char *)at + 1, " ");
	if (!is_digit(*at))
		return false;
	point->row = strtoul((const char *)at, &end, 10);
	if (*end != ',')
		return false;
	end += 1 + strspn(end + 1, " ");
	if (!is_digit(*end))
		return false;
	point->col = strtoul(end, &end, 10);
	return !*end || is_one_of(*end, ")]}\n;");
}

/* Pairs of 0s and 1s are the moves of a program, and the maze's size is no cell of it. */
static bool is_unexplained(const struct puzzle *puzzle, const struct end_choices *chosen,
			   struct maze_point point)
{
	const struct maze_point mirrored = { point.col, point.row };

	if (max_t(u32, point.row, point.col) <= 1 ||
	    max_t(u32, point.row, point.col) > MAZE_MAX_SIDE)
		return false;
	for (enum end end = START; end < ENDS; end++) {
		const struct maze_point *cells = chosen->count[end] ? chosen->cells[end] :
								      list_of_ends(puzzle, end);

		if (cells && (same_point(*cells, puzzle_from_own(puzzle, point)) ||
			      same_point(*cells, puzzle_from_own(puzzle, mirrored))))
			return false;
	}
	return puzzle_is_open(puzzle, puzzle_from_own(puzzle, point)) ||
	       puzzle_is_open(puzzle, puzzle_from_own(puzzle, mirrored));
}

const u8 *find_unexplained_point(const struct symbol_counts *counts, const struct puzzle *puzzle,
				 const struct end_choices *chosen, struct maze_point *pairs)
{
	const struct symbol_grid *grid = counts->grid;
	const u8 *first = NULL;
	struct maze_point point;
	u32 count = 0;

	for (u32 i = 0; i < grid->other_point_count; i++)
		if (is_unexplained(puzzle, chosen, grid->other_points[i]) && count++ < ENDS)
			pairs[count - 1] = grid->other_points[i];
	if (!counts->source->decoded)
		return count ? grid->span.begin : NULL;
	for (int side = BEFORE; side < SIDES_OF_MAZE; side++) {
		const struct line text = beside(counts, side);

		for (const u8 *at = text.begin; at < text.end; at++) {
			if (!point_at(text, at, &point) || !is_unexplained(puzzle, chosen, point))
				continue;
			if (!count)
				first = at;
			if (count++ < ENDS)
				pairs[count - 1] = point;
		}
	}
	return count >= ENDS && count <= MOST_POINTS ? first : NULL;
}

static bool names_end(struct line text, enum end end)
{
	for (const u8 *at = text.begin; at < text.end; at++)
		for (const char *const *name = end_names[end]; *name; name++)
			if (begins_word(text, at) && starts_with(at, *name) &&
			    !isalpha(at[strlen(*name)]))
				return true;
	return false;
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
