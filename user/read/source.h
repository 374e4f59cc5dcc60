/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * A file while it is being read, and the diagnosis of it. A reader prints nothing: it records the
 * cause of a refusal and its place, or what it has assumed, and read.c tells the user.
 */
#ifndef MAZECTL_SOURCE_H
#define MAZECTL_SOURCE_H

#include "maze.h"
#include "choice.h"
#include "text/symbols.h"

/* What a reader returns, instead of an &enum status, for a file in another format. */
#define NOT_MINE	(-1)

/* This leaves room for a file's name and a place, in a line of under 200 characters. */
#define CAUSE_BYTES		160
#define MOST_SUGGESTIONS	12

/**
 * struct line - a line, or some other stretch of the text
 * @begin: its first character
 * @end: just past its last, trailing blanks aside
 * @blanks: the blanks after that
 */
struct line {
	const u8 *begin;
	const u8 *end;
	u32 blanks;
};

struct lines {
	struct line *at;
	u32 count;
};

/* The guesses whose answer is withheld if a search shows that they may be wrong; see doubts.c. */
enum doubt_kind {
	DOUBT_WALL, DOUBT_FIRST_COLUMN, DOUBT_LAST_COLUMN, DOUBT_BLANK_ROWS, DOUBT_MARGIN,
	DOUBT_SPACING, DOUBT_FRAME, DOUBT_ONE_ROW, DOUBTS
};

/**
 * struct doubt - a guess that has a rival
 * @is_raised: there is such a guess
 * @ours: the flags that state it
 * @rival: the flags that state its rival, unless its rivals are among the suggestions
 */
struct doubt {
	bool is_raised;
	struct choice ours;
	struct choice rival;
};

/**
 * struct diagnosis - what the user is to be told
 * @line: the place of a refusal, from 1
 * @column: likewise
 * @cause: its cause, and what is missing
 * @suggestions: flags that may cure a refusal. They have not been tried, and need not be complete.
 * @suggestion_count: how many
 * @assumed: after a success, the words for all that the user has not stated
 * @first_guess: the first question that only a guess has answered, or NULL
 * @guesses: the flags that state all guesses, as far as flags can
 * @doubts: the guesses that have rivals
 */
struct diagnosis {
	u32 line;
	u32 column;
	char cause[CAUSE_BYTES];
	struct choice suggestions[MOST_SUGGESTIONS + 1];
	u32 suggestion_count;
	char assumed[2048];
	const char *first_guess;
	struct choice guesses;
	struct doubt doubts[DOUBTS];
};

/**
 * struct source - the input of a reader
 * @options: the flags
 * @text: the file, or its --lines, with a NUL after it. A reader that keeps this sets it to NULL.
 * @size: its length
 * @decoded: @text now has one symbol for each character, and '\n' for each line end
 * @lines: @text's lines, once they are split
 * @excess_line: if there are too many to split, the first that is past the limit, and else NULL
 * @symbols: the symbols met so far
 * @diagnosis: the outcome
 */
struct source {
	const struct read_options *options;
	u8 *text;
	size_t size;
	bool decoded;
	struct lines lines;
	const u8 *excess_line;
	struct symbols symbols;
	struct diagnosis *diagnosis;
};

/* The number, in the whole file, of the line that holds @where. */
u32 source_line(const struct source *source, const u8 *where);
__printf(3, 4) void diagnose(struct source *source, const u8 *where, const char *format, ...);
__printf(2, 3) void assume(struct source *source, const char *format, ...);
/* Gives an empty choice to fill in, which is tried if the file is refused. */
struct choice *suggest(struct source *source);
/* Records that a guess has answered @question. Gives the choice that is to get its flags. */
struct choice *guessed(struct source *source, const char *question);
void choose_lines(struct choice *choice, const struct source *source, struct line span);
int check_size(struct source *source, const u8 *where, u64 rows, u64 cols);

/* Both record a cause at a place in the text, or at its start for NULL, and give the status. */
#define refuse(source, ...)	(diagnose(source, __VA_ARGS__), STATUS_BAD)
#define too_big(source, ...)	(diagnose(source, __VA_ARGS__), STATUS_LIMIT)

static inline const char *name_of(const struct source *source, u8 symbol)
{
	return source->symbols.name[symbol ?: ' '];
}

/* For the formats that are read before the text is decoded. */
static inline const u8 *after_byte_order_mark(const struct source *source)
{
	return source->text + (starts_with(source->text, "\xef\xbb\xbf") ? 3 : 0);
}

static inline size_t length_of(struct line line)
{
	return line.end - line.begin;
}

#endif
