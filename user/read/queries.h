/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Reads queries a line at a time, so that each can be answered before the next is written. */
#ifndef MAZECTL_QUERIES_H
#define MAZECTL_QUERIES_H

#include "heading.h"
#include "read.h"

/**
 * struct queries - an open file of queries
 * @in: the file
 * @name: its name, for messages
 * @line: the number of the line in @text, from 1
 * @text: that line, cut short if it does not fit
 * @length: its whole length
 * @ending: the character that ended it
 * @pending: queries_next() has yet to hand that line out
 * @scenario: the file is a Moving AI scenario
 * @order: the order of a query's numbers
 * @has_text: it has more than empty lines and comments
 * @count: the queries that have been parsed, good or bad
 * @closest: a goal may be a wall; the caller sets this
 */
struct queries {
	FILE *in;
	const char *name;
	u64 line;
	char text[4096];
	size_t length;
	int ending;
	bool pending;
	bool scenario;
	struct query_order order;
	bool has_text;
	u64 count;
	bool closest;
};

/* Waits for the first line, which tells whether this is a scenario. "-" is standard input. */
int queries_open(struct queries *queries, const char *file);
/* Moves to the next query's line. False at the end of the file. */
bool queries_next(struct queries *queries);
/* Gives that line's endpoints as open cells of @puzzle, or says what is wrong with the line. */
int queries_parse(struct queries *queries, const struct puzzle *puzzle,
		  struct maze_point *start, struct maze_point *goal);
/* Fails if the file could not be read to its end. */
int queries_close(struct queries *queries);

#endif
