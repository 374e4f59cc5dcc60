/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The steps that stand in lines which are no answer, such as "Enter file name: (1, 0)". */
#ifndef MAZECTL_PROSE_H
#define MAZECTL_PROSE_H

#include "answer.h"

/* Two cells that are merely named, as the start and the goal may be, are not yet a path. */
#define LEAST_STEPS	3

/**
 * struct prose - the steps in the lines that have been passed over
 * @pieces: a list for each part of a line that has some, in the order of the file
 * @count: how many
 * @step: the first number of the latest line that has moves, or 0
 * @is_cut_short: there were too many to keep
 */
struct prose {
	struct answer *pieces;
	size_t count;
	u64 step;
	bool is_cut_short;
};

/* prose.c */
void prose_add_line(struct prose *prose, size_t line, char *text, const struct puzzle *puzzle);
/* Takes over @piece. */
void prose_add(struct prose *prose, struct answer *piece);
void prose_free(struct prose *prose);

/* mend.c. With @reverse, cells are listed goal first. */
bool is_path(const struct puzzle *puzzle, const struct answer *list, bool reverse);
/* Fills in each list's mending_line, and @answers->in_prose. */
void weigh_prose(struct answers *answers, const struct prose *prose, const struct puzzle *puzzle,
		 bool reverse);

#endif
