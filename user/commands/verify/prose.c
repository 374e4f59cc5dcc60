// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Picks the cells and moves out of a line of prose. mend.c decides whether they matter. */
#include <ctype.h>

#include "prose.h"
#include "words.h"

#define MOST_PIECES	(1 << 16)
#define CAPITALS	"ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SMALL_LETTERS	"abcdefghijklmnopqrstuvwxyz"
#define LETTERS		SMALL_LETTERS CAPITALS
#define MOST_REPEATS	99
/* The two numbers of a cell are no further apart than in "row = 1, column = 2". */
#define MOST_BETWEEN	12

void prose_add(struct prose *prose, struct answer *piece)
{
	prose->is_cut_short |= piece->count && prose->count == MOST_PIECES;
	if (!piece->count || prose->is_cut_short) {
		answer_free(piece);
		return;
	}
	if (!prose->pieces)
		prose->pieces = must(calloc(MOST_PIECES, sizeof(*piece)));
	prose->pieces[prose->count++] = *piece;
	*piece = (struct answer){};
}

/* Pairs the numbers off, but passes over one that stands alone, as in "Step 3 is at (1, 2)". */
static void pick_cells(struct answer *list, const char *text)
{
	for (const char *at = strpbrk(text, DIGITS); at; at = strpbrk(at, DIGITS)) {
		char *end;
		const long long row = strtoll(at, &end, 10);
		const size_t between = strcspn(end, DIGITS);

		at = end;
		if (!at[between] || between > MOST_BETWEEN || *at == '.' ||
		    memchr(at, '(', between))
			continue;
		list_add_cell(list, (struct written_cell){ row, strtoll(at + between, &end, 10) });
		at = end;
	}
}

/*
 * Adds the moves of a word. Small letters would make moves of "we" and "see", so those do not
 * count.
 */
static void pick_word(struct answer *list, const char *text, size_t length, bool diagonals)
{
	const size_t before = list->count;
	char *word = must(strndup(text, length));

	list->spelling = SPELLING_ANY;
	if (list_extend(list, word, diagonals) && list->count - before == length &&
	    islower(word[length - 1]))
		list->count = before;
	free(word);
}

/* With @repeats, a number beside a move is how often it is made, as in "right 3" and "3R". */
static void pick_moves(struct answer *list, const char *text, bool diagonals, bool repeats)
{
	const char *number = strpbrk(text, DIGITS);
	const u64 times = repeats && number ? strtoull(number, NULL, 10) : !repeats;

	for (const char *at = strpbrk(text, LETTERS); at; at = strpbrk(at, LETTERS)) {
		const size_t capitals = strspn(at, CAPITALS);
		const size_t length = capitals > 1 && islower(at[capitals]) ? capitals - 1 :
				      capitals + strspn(at + capitals, SMALL_LETTERS);

		/* A line end may be missing, as in "RRLength" or "RightDone". */
		for (u64 i = 0; i < times && times <= MOST_REPEATS; i++)
			pick_word(list, at, length, diagonals);
		at += length;
	}
}

/*
 * A line of only "START" or "GOAL" may stand for that cell, and one with "x=" has the column first.
 */
static void add_hinted_cells(struct prose *prose, const struct answer *cells, const char *text,
			     const struct puzzle *puzzle)
{
	struct answer hinted = { .form = FORM_CELLS, .line = cells->line, .doubt = "only hinted" };
	const bool is_start = !strcasecmp(text, "start");

	if (is_start || !strcasecmp(text, "goal") || !strcasecmp(text, "end") ||
	    !strcasecmp(text, "exit")) {
		const struct maze_point end = puzzle_shown(puzzle, is_start ? *puzzle->starts :
									      *puzzle->goals);

		list_add_cell(&hinted, (struct written_cell){ end.row, end.col });
	}
	for (size_t i = 0; i < cells->count && strcasestr(text, "x="); i++)
		list_add_cell(&hinted,
			      (struct written_cell){ cells->cells[i].col, cells->cells[i].row });
	prose_add(prose, &hinted);
}

/* The number in "right 2" may say how often. So may that in "2 right", unless it counts up. */
static void weigh_counts(struct prose *prose, struct answer *moves, const char *text)
{
	const u64 step = strtoull(text + strcspn(text, DIGITS), NULL, 10);
	const bool counts_up = moves->count == 1 && prose->step && step == prose->step + 1;

	if (!moves->count)
		return;
	if (match(COUNT_AFTER, text) || (!counts_up && match(COUNT_BEFORE, text)))
		moves->rival = "a number beside a move may be a count; print each move alone";
	prose->step = step;
}

/* What follows a prompt or a label may be a whole list. This changes @text. */
void prose_add_line(struct prose *prose, size_t line, char *text, const struct puzzle *puzzle)
{
	struct answer cells = { .form = FORM_CELLS, .line = line };
	struct answer moves = { .form = FORM_MOVES, .line = line };
	struct answer repeated = moves;
	struct answer tail = { .line = line };
	char *label_end = NULL;

	for (char *at = text; (at = strpbrk(at, ":=?")); at++)
		label_end = at;
	if (label_end && !strcasestr(text, "x="))
		list_begin(&tail, label_end + 1, puzzle);
	/* A number after a label is a count, though its digits could be diagonal moves. */
	if (tail.form == FORM_MOVES && !strpbrk(label_end, LETTERS "^><"))
		answer_free(&tail);
	if (tail.form)
		*label_end = '\0';
	pick_cells(&cells, text);
	if (is_among(*text, "^>v<") && text[1] == ' ' && isalpha(text[2]))
		list_extend(&moves, (char[]){ *text, '\0' }, false);
	pick_moves(&moves, text, puzzle->diagonal, false);
	weigh_counts(prose, &moves, text);
	/* What looked like the end of a label may only join two steps. */
	if (tail.form == FORM_MOVES ? moves.count >= LEAST_STEPS : cells.count >= LEAST_STEPS) {
		list_append(tail.form == FORM_MOVES ? &moves : &cells, &tail);
		answer_free(&tail);
	}
	if (tail.form == FORM_CELLS && tail.count == 1 && match(GOAL_LABEL, text))
		tail.doubt = "the line only names the goal";
	if (moves.count == 1)
		pick_moves(&repeated, text, puzzle->diagonal, true);
	repeated.doubt = "the number may be that of the step";
	add_hinted_cells(prose, &cells, text, puzzle);
	prose_add(prose, &cells);
	prose_add(prose, &repeated);
	prose_add(prose, &moves);
	prose_add(prose, &tail);
}

void prose_free(struct prose *prose)
{
	while (prose->count)
		answer_free(&prose->pieces[--prose->count]);
	free(prose->pieces);
}
