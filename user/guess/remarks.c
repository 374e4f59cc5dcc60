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

static bool is_in_name(u8 letter)
{
	return isalnum(letter) || letter == '_';
}

static bool has_name(struct line text, struct line name)
{
	const size_t length = length_of(name);

	for (const u8 *at = text.begin; at + length <= text.end; at++)
		if (begins_word(text, at) && !memcmp(at, name.begin, length) &&
		    !is_in_name(at[length]))
			return true;
	return false;
}

/* Whether the code round @name changes what it names, as in "maze[1][2] = 1" or "maze.pop()". */
static bool is_changed(struct line text, struct line name)
{
	static const char *const changes[] = {
		".append", ".push", ".insert", ".extend", ".pop", ".reverse",
		"+=", "-=", "|=", "^=", "++", "<-",
	};
	const u8 *at = name.end + strspn((const char *)name.end, " ");
	const bool has_index = is_one_of(*name.end, "[(");
	struct line value;

	if (name.begin - text.begin >= 4 && starts_with(name.begin - 4, "del "))
		return true;
	if (has_index)
		at += strspn((const char *)at, "[]()0123456789,:- ");
	for (size_t i = 0; i < ARRAY_SIZE(changes); i++)
		if (starts_with(at, changes[i]))
			return true;
	if (at[0] != '=' || at[1] == '=')
		return false;
	/* "maze = maze.T" makes another maze, but "maze = np.array(maze)" is the same one. */
	value = (struct line){ at, line_end(at), 0 };
	return has_index ||
	       (name.begin[-1] == '\n' && has_name(value, name) && !contains(value, "array("));
}

static int check_assignments(const struct symbol_counts *counts)
{
	const struct line before = beside(counts, BEFORE), after = beside(counts, AFTER);
	const u8 *equals = memrchr(before.begin, '=', length_of(before)) ?:
			   memrchr(before.begin, '<', length_of(before));
	const u8 *declaration = equals;
	struct source *source = counts->source;

	if (!equals || source->options->lines.first)
		return STATUS_OK;
	while (declaration > before.begin && declaration[-1] != '\n')
		declaration--;
	for (const u8 *at = after.begin; at < after.end; at++) {
		struct line name = { at, at, 0 };

		while (begins_word(after, at) && is_in_name(*name.end))
			name.end++;
		if (length_of(name) && is_changed(after, name) &&
		    has_name((struct line){ declaration, equals, 0 }, name))
			return refuse(source, at, "this changes the array; %s",
				      "put it into the array, or give --lines to leave it out");
	}
	return STATUS_OK;
}

/* The code on an array's first and last line may make columns of what is written as rows. */
static int check_upright(struct source *source, struct line whole)
{
	const struct line head = { line_begin(source, whole.begin), whole.begin + 1, 0 };
	const struct line tail = { whole.end, line_end(whole.end), 0 };

	if (contains(head, "cbind(") || contains(head, "transpose(") || contains(tail, ").T") ||
	    contains(tail, ".transpose") || starts_with(tail.begin, "]'") ||
	    (contains(head, "matrix(c(") && !contains(head, "byrow") &&
	     !strstr((const char *)tail.begin, "byrow")))
		return refuse(source, whole.begin, "the code turns this array's rows into %s",
			      "columns; print the finished array, and give that");
	return STATUS_OK;
}

/* Whether @symbol fills a row, or the first column, and is nowhere else. */
static bool is_one_stripe(const struct symbol_counts *counts, u8 symbol)
{
	const struct symbol_grid *grid = counts->grid;
	u32 in_first_column = 0, in_row = 0;

	for (u32 row = 0; row < grid->rows; row++) {
		const u8 *cells = grid_row(grid, row);

		in_first_column += *cells == symbol;
		while (*cells == symbol && in_row < grid->cols && cells[in_row] == symbol)
			in_row++;
	}
	return counts->count[symbol] == (in_first_column == grid->rows ? grid->rows : in_row) &&
	       (in_first_column == grid->rows || in_row == grid->cols);
}

/* A rule under a title, or the dashes of a list, would be a corridor beside the real floor. */
static int check_stripes(const struct symbol_counts *counts, const struct legend *legend)
{
	u32 floors = 0;
	u8 symbol;

	for_each_symbol(symbol, counts)
		floors += legend->role[symbol] == ROLE_OPEN;
	for_each_symbol(symbol, counts)
		if (floors > 1 && legend->role[symbol] == ROLE_OPEN &&
		    is_one_of(symbol, RULE_SYMBOLS) && !legend->named[symbol] &&
		    !legend->cost[symbol] && counts->count[symbol] > 1 &&
		    is_one_stripe(counts, symbol))
			return refuse(counts->source, counts->grid->span.begin,
				      "'%c' fills one row or column, so it may be a rule or a %s",
				      symbol, "list's marks; take it away, or name it with --open");
	return STATUS_OK;
}

int check_remarks(const struct symbol_counts *counts, const struct legend *legend,
		  const struct row_layout *layout)
{
	int status = STATUS_OK;

	for (int side = BEFORE; side < SIDES_OF_MAZE && !status; side++)
		if (!walls_are_stated(counts) && !counts->grid->walls_between)
			status = check_wall_words(counts, legend, beside(counts, side));
	if (!status && layout->rows.count && !layout->is_plain)
		status = check_stripes(counts, legend);
	if (status || !layout->is_array)
		return status;
	status = check_assignments(counts);
	if (status)
		choose_lines(suggest(counts->source), counts->source, layout->whole);
	return status ?: check_upright(counts->source, layout->whole);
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

/* Reads the one point of "(2, 0)" or "= 2, 0", or the two of "(maze, 0, 0, 2, 0)". */
static u32 points_at(struct line text, const u8 *at, struct maze_point *points)
{
	const bool follows_name = *at == ',' && at > text.begin && isalpha(at[-1]);
	u32 numbers[2 * ENDS] = {}, count = 0;

	if (follows_name && read_list(at, numbers, 2 * ENDS) == 2 * ENDS)
		count = ENDS;
	else if (*at == '=' || may_open_point(text, at))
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
	return count >= ENDS && count <= MOST_POINTS ? first : NULL;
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
