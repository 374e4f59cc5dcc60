// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Reads a line of moves or of cells. Anything else on the line makes it no list. */
#include <ctype.h>
#include <limits.h>
#include <strings.h>

#include "prose.h"

#define SEPARATORS	"\n ,;()[]{}'\""
#define ARROWS		"^>v<"
#define TWO_WAYS	"two of its moves may be one diagonal; write that as 7, 9, 1 or 3"
#define NO_DIAGONALS	"two of its moves may be one diagonal; set all moves apart alike"
#define MAX_DIGITS	9

/* "->" and a lone ">" join steps, but the dash of "-1" is a sign, and "1.5" is not two numbers. */
static bool is_separator(const char *text, const char *at)
{
	const char before = at > text ? at[-1] : ' ';

	if (*at == '>')
		return before == '-' || (is_among(before, " )") && isalnum(at[strspn(at, "> (")]));
	if (*at == '-')
		return !isdigit(at[1]) || !is_among(before, " ,;([{");
	if (*at == '_')
		return isalpha(before) && isalpha(at[1]);
	return *at == '.' ? !at[1] : is_among(*at, SEPARATORS);
}

/* Returns @items, with room for one more of @size bytes. */
static void *grow(struct answer *list, void *items, size_t size)
{
	if (list->count < list->room)
		return items;
	list->room = 2 * list->room + 16;
	return must(reallocarray(items, list->room, size));
}

static void add_move(struct answer *list, u32 move)
{
	list->moves = grow(list, list->moves, 1);
	list->moves[list->count++] = move;
}

void list_add_cell(struct answer *list, struct written_cell cell)
{
	list->cells = grow(list, list->cells, sizeof(cell));
	list->cells[list->count++] = cell;
}

static bool spells(struct answer *list, enum spelling spelling)
{
	if (list->spelling == SPELLING_ANY)
		list->spelling = spelling;
	return list->spelling == spelling;
}

/* In "down-right-right" the dashes part the moves, and do not join two into a diagonal. */
static bool ends_name(const char *text, const char *name, bool after_dash)
{
	const char *end = text + strlen(name);

	return !isalnum(*end) &&
	       !(strchr(name, '-') && (after_dash || (*end == '-' && isalpha(end[1]))));
}

/* If @text begins with the name of a move, this adds that move and gives the name's length. */
static size_t add_name(struct answer *list, const char *text, bool after_dash, bool diagonals)
{
	/* Each row is in the order of enum move. */
	static const struct {
		enum spelling spelling;
		const char *names[MOVES];
	} table[] = {
		{ SPELLING_COMPASS, { [STRAIGHT_MOVES] = "north-east", "south-east", "south-west",
				      "north-west" } },
		{ SPELLING_COMPASS, { [STRAIGHT_MOVES] = "ne", "se", "sw", "nw" } },
		{ SPELLING_COMPASS, { "north", "east", "south", "west",
				      "northeast", "southeast", "southwest", "northwest" } },
		{ SPELLING_URDL, { [STRAIGHT_MOVES] = "up-right", "down-right", "down-left",
				   "up-left" } },
		{ SPELLING_URDL, { [STRAIGHT_MOVES] = "right-up", "right-down", "left-down",
				   "left-up" } },
		{ SPELLING_URDL, { "up", "right", "down", "left",
				   "upright", "downright", "downleft", "upleft" } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(table); i++) {
		for (u32 move = 0; move < (diagonals ? MOVES : STRAIGHT_MOVES); move++) {
			const char *name = table[i].names[move];

			if (name && !strncasecmp(text, name, strlen(name)) &&
			    ends_name(text, name, after_dash) && spells(list, table[i].spelling)) {
				add_move(list, move);
				return strlen(name);
			}
		}
	}
	return 0;
}

/* Likewise for a word that has a letter for each move. */
static size_t add_letters(struct answer *list, const char *text, bool diagonals)
{
	static const char compass[] = "NESW";
	size_t length = 0;

	for (; isalnum(text[length]); length++) {
		const char *point = strchr(compass, toupper(text[length]));
		const u32 move = point ? point - compass : move_of_letter(toupper(text[length]));

		if (move >= (diagonals ? MOVES : STRAIGHT_MOVES) ||
		    !spells(list, point ? SPELLING_COMPASS : SPELLING_URDL))
			return 0;
		add_move(list, move);
	}
	return length;
}

/* Whether the move at @at and the next may be one diagonal, as in "D-R" or "down right". */
static bool may_join_next(const char *at, size_t length, bool has_dashes)
{
	const char *gap = at + length;

	if (is_among(*gap, "-_"))
		return isalpha(gap[1]);
	return !has_dashes && length > 1 && *gap == ' ' && isalpha(gap[1]) && isalpha(gap[2]);
}

/* Counts the moves from number @first on, which are written as one group. */
static void count_group(struct answer *list, size_t first)
{
	const u8 *moves = list->moves + first;

	if (list->count - first == 1)
		list->habits.singles++;
	else if (list->count - first == 2 && !is_diagonal(moves[0]) && !is_diagonal(moves[1]) &&
		 moves[0] % 2 != moves[1] % 2)
		list->habits.corners++;
	else
		list->habits.runs++;
}

static bool add_moves(struct answer *list, const char *text, bool diagonals)
{
	static const char arrows[] = ARROWS;
	const bool only_arrows = !text[strspn(text, ARROWS "V" SEPARATORS)];
	const bool has_dashes = strpbrk(text, "-_");
	size_t group = list->count, packed_words = 0;

	for (const char *at = text; *at;) {
		const size_t before = list->count;
		size_t length = 1;

		if (only_arrows && is_among(tolower(*at), ARROWS))
			add_move(list, strchr(arrows, tolower(*at)) - arrows);
		else if (!is_separator(text, at))
			length = add_name(list, at, at > text && at[-1] == '-', diagonals) ?:
				 add_letters(list, at, diagonals);
		if (!length)
			return false;
		if (list->count > before) {
			const bool is_name = length > list->count - before + 1;

			list->habits.has_arrows |= only_arrows;
			list->habits.has_names |= is_name || !strncasecmp(at, "up", 2);
			list->habits.has_letters |= !only_arrows && length == list->count - before;
			packed_words += list->count > before + 2;
			if (list->count > before + 1 || !may_join_next(at, length, has_dashes)) {
				count_group(list, group);
				group = list->count;
			} else if (diagonals) {
				list->doubt = TWO_WAYS;
			}
		}
		at += length;
	}
	if (packed_words > 1)
		list->doubt = "its words may be several paths; print one";
	return true;
}

void list_weigh_habits(struct answer *list, bool diagonals)
{
	const struct habits habits = list->habits;

	if (habits.has_letters + habits.has_names + habits.has_arrows > 1)
		list->doubt = "it writes moves in more than one way; print the path alone, in one";
	if (habits.corners && diagonals)
		list->doubt = TWO_WAYS;
	if (habits.corners && !habits.runs && habits.corners + habits.singles > 1)
		list->rival = diagonals ? TWO_WAYS : NO_DIAGONALS;
}

static bool add_cells(struct answer *list, const char *text)
{
	struct written_cell cell = {};
	const bool has_groups = strpbrk(text, "([") && strpbrk(strpbrk(text, "([") + 1, "([");
	bool has_row = false;
	int depth = 0, cell_depth = INT_MAX;
	u32 in_group = 0;

	/* A linked list is often printed with "-> NULL" at its end. */
	for (const char *at = text; *at && strcasecmp(at, "null") != 0;) {
		long long number;
		char *end;

		if (is_separator(text, at)) {
			/* Triples, or a list of rows beside one of columns, are no cells. */
			if (has_groups && is_among(*at, ")]") && in_group > 2)
				return false;
			if (is_among(*at, "()[]"))
				in_group = 0;
			depth += is_among(*at, "([") - is_among(*at, ")]");
			at++;
			continue;
		}
		number = strtoll(at, &end, 10);
		if (end == at || end - at > MAX_DIGITS)
			return false;
		/* In "([(0, 0), (0, 1)], 1, 7)" the last two numbers are something else. */
		if (cell_depth != INT_MAX && depth != cell_depth)
			return false;
		cell_depth = depth;
		cell = (struct written_cell){ cell.col, number };
		if (has_row)
			list_add_cell(list, cell);
		has_row = !has_row;
		in_group++;
		at = end;
	}
	return !has_row;
}

bool list_extend(struct answer *list, const char *text, bool diagonals)
{
	const size_t before = list->count;
	const struct habits habits = list->habits;
	const char *doubt = list->doubt;

	if (!(list->form == FORM_CELLS ? add_cells(list, text) :
					 add_moves(list, text, diagonals))) {
		list->count = before;
		list->habits = habits;
		list->doubt = doubt;
	}
	return list->count > before;
}

/* Numbers such as "3,3" could be diagonal moves. They are taken so only if those are a path. */
void list_begin(struct answer *list, const char *text, const struct puzzle *puzzle)
{
	struct answer moves = { .form = FORM_MOVES, .line = list->line };

	list->form = FORM_CELLS;
	if (!list_extend(list, text, false))
		answer_free(list);
	if (list->count != 1 && list_extend(&moves, text, puzzle->diagonal) &&
	    (!list->count || is_path(puzzle, &moves, false))) {
		answer_free(list);
		*list = moves;
		return;
	}
	answer_free(&moves);
}

void list_append(struct answer *list, const struct answer *more)
{
	list->rival = list->rival ?: more->rival;
	for (size_t i = 0; i < more->count; i++) {
		if (more->form == FORM_MOVES)
			add_move(list, more->moves[i]);
		else if (i || !list->count ||
			 !same_cell(list->cells[list->count - 1], *more->cells))
			list_add_cell(list, more->cells[i]);
	}
}

void list_reverse(struct answer *list)
{
	for (size_t i = 0; i < list->count / 2; i++) {
		if (list->form == FORM_CELLS)
			swap(list->cells[i], list->cells[list->count - 1 - i]);
		else
			swap(list->moves[i], list->moves[list->count - 1 - i]);
	}
}

void answer_free(struct answer *answer)
{
	free(answer->moves);
	free(answer->cells);
	free(answer->drawing);
	memset(answer, 0, sizeof(*answer));
}
