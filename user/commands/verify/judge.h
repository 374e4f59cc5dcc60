/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Follows an answer through a maze, and gives the verdict. */
#ifndef MAZECTL_JUDGE_H
#define MAZECTL_JUDGE_H

#include "answer.h"
#include "write/verdict.h"

#define NO_STEP	SIZE_MAX

struct verdict {
	char reason[320];	/* the words after "right:" or "wrong:" */
	size_t step;		/* the first wrong step, 0 for the start, or NO_STEP */
	bool arrives;		/* the answer is a path from a start to a goal */
	double cost;		/* of that path */
	size_t length;		/* its moves */
	bool says_no_path;	/* the answer is that there is none */
};

/* These return STATUS_OK for a right answer, STATUS_NO and a verdict, or a failure. */
__printf(3, 4) int wrong(struct verdict *verdict, size_t step, const char *format, ...);
/* Turns the answer into moves. @hint, which may have no cells, settles what it leaves open. */
int judge_walk(const struct puzzle *puzzle, struct answer *answer, const struct path *hint,
	       struct verdict *verdict);
/* length.c */
int judge_length(struct search *search, const struct answer *answer, struct verdict *verdict);
/* Follows judge_walk() even if that said "wrong", since an earlier step may differ from @path. */
int judge_exact(const struct puzzle *puzzle, const struct maze_query *query,
		const struct answer *answer, const struct path *path, struct verdict *verdict);
/* doubts.c. Gives STATUS_NO if the @verdict "wrong" stands, and else says why it does not. */
int check_surely_wrong(const struct puzzle *puzzle, const struct answers *answers,
		       const struct verdict *verdict, bool reverse);
/* trace.c, for judge_walk() */
int trace_drawing(const struct puzzle *puzzle, struct answer *answer, const struct path *hint,
		  struct verdict *verdict);
/* Leaves @path without cells if there is none. A search that is cut short is a failure. */
int find_path(struct search *search, struct path *path);

#endif
