/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A student's answer: a list of moves or of cells, a drawing, or that there is no path. */
#ifndef MAZECTL_ANSWER_H
#define MAZECTL_ANSWER_H

#include "base/report.h"
#include "puzzle/coordinates.h"

#define MAX_ANSWERS	8

enum form { FORM_NONE, FORM_MOVES, FORM_CELLS, FORM_DRAWING, FORM_NO_PATH };

/* As the student wrote it, so it may be anywhere. */
struct written_cell {
	long long row, col;
};

/* What a drawing says of a cell. An endpoint need not be marked, so a path may take it or not. */
enum drawn { DRAWN_BLANK, DRAWN_ENDPOINT, DRAWN_MARK };

/* The ways to spell a move. One list keeps to one, so that a word such as "RULES" is no list. */
enum spelling { SPELLING_ANY, SPELLING_URDL, SPELLING_COMPASS };

/**
 * struct habits - how a list's moves are written
 * @has_letters: some are letters
 * @has_names: some are words such as "right"
 * @has_arrows: some are arrows
 * @singles: the moves that stand alone
 * @corners: the groups of two moves at a right angle, as "RD" and "down-right"
 * @runs: the other groups of moves
 */
struct habits {
	bool has_letters;
	bool has_names;
	bool has_arrows;
	u32 singles;
	u32 corners;
	u32 runs;
};

struct answer {
	enum form form;
	enum spelling spelling;
	size_t line;			/* where it begins in the file, from 1 */
	size_t last_line;		/* where a list ends, if that is a later line */
	u8 *moves;			/* judge_walk() turns the other forms into these */
	struct written_cell *cells;
	u8 *drawing;			/* an enum drawn for each of the engine's cells */
	size_t count;			/* the length of moves, or until then of cells */
	size_t room;			/* the items that are allocated for a list */
	struct maze_point start;	/* set by judge_walk() */
	size_t mending_line;		/* a line with steps that would make it a path, or 0 */
	const char *doubt;		/* why it may mean something else if it is wrong, or NULL */
	const char *rival;		/* why it may do so even if it is right, or NULL */
	struct habits habits;
};

/**
 * struct answers - what a program has printed
 * @each: its answers. It may give more than one, such as a drawing and then a list.
 * @count: how many
 * @in_prose: a whole path among the lines that are passed over, or else it has no form
 * @prose_is_trace: its line speaks of visited cells or of an example
 * @passed_over: the first line that is no part of an answer, or 0
 * @other_list_line: where those lines have a list that is no path, or 0
 */
struct answers {
	struct answer each[MAX_ANSWERS];
	u32 count;
	struct answer in_prose;
	bool prose_is_trace;
	size_t passed_over;
	size_t other_list_line;
};

/**
 * struct answer_options - how to read an answer
 * @reverse: a list of cells has the goal first
 * @no_guess: the file must hold one answer and nothing else
 */
struct answer_options {
	bool reverse;
	bool no_guess;
};

/* answer.c. @text has a NUL after it, and is changed. answers_free() follows even a failure. */
int answers_parse(struct answers *answers, const char *name, char *text, size_t size,
		  const struct puzzle *puzzle, struct answer_options options);
int answers_from_moves(struct answers *answers, const char *moves, const struct puzzle *puzzle);
void answers_free(struct answers *answers);

/* list.c */
/* Returns false, and leaves @list as long as it was, if @text is no list of its form. */
bool list_extend(struct answer *list, const char *text, bool diagonals);
/* Reads @text as a new list of either form. If it is none, @list is left without a form. */
void list_begin(struct answer *list, const char *text, const struct puzzle *puzzle);
/* Once a list is whole, this gives it the doubts that the way it is written calls for. */
void list_weigh_habits(struct answer *list, bool diagonals);
void list_add_cell(struct answer *list, struct written_cell cell);
/* Adds the steps of @more, which has the same form. A cell at the joint is not repeated. */
void list_append(struct answer *list, const struct answer *more);
void list_reverse(struct answer *list);
void answer_free(struct answer *answer);

/* drawing.c. Empties the lines of all @copies of the maze, and tells if the last has marks. */
bool take_drawing(struct answer *answer, char *text, const char *end, const struct puzzle *puzzle,
		  size_t *copies);

/* The reader ends each line with a NUL. */
static inline char *next_line(char *line)
{
	return line + strlen(line) + 1;
}

static inline bool same_cell(struct written_cell one, struct written_cell other)
{
	return one.row == other.row && one.col == other.col;
}

static inline bool is_list(const struct answer *answer)
{
	return answer->form == FORM_MOVES || answer->form == FORM_CELLS;
}

static inline bool is_among(char symbol, const char *symbols)
{
	return symbol && strchr(symbols, symbol);
}

/* The engine's cell for @cell, or one outside every grid. */
static inline struct maze_point cell_point(const struct puzzle *puzzle, struct written_cell cell)
{
	const u64 row = cell.row - puzzle->base, col = cell.col - puzzle->base;

	if (row >= puzzle->rows || col >= puzzle->cols)
		return (struct maze_point){ -1U, -1U };
	return puzzle_from_own(puzzle, (struct maze_point){ row, col });
}

/* Makes one of the user's moves from @at, if that is allowed. */
static inline bool take_step(const struct puzzle *puzzle, struct maze_point *at, u32 move)
{
	if (!puzzle_allows(puzzle, *at, move) ||
	    !puzzle_is_open(puzzle, puzzle_after_move(puzzle, *at, move)))
		return false;
	*at = puzzle_after_move(puzzle, *at, move);
	return true;
}

#endif
