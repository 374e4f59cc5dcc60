/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The words that programs print round an answer. */
#ifndef MAZECTL_WORDS_H
#define MAZECTL_WORDS_H

#include "base/report.h"

enum pattern {
	LABEL,
	NUMBERING,
	NO_PATH,
	BEGINS_AS_CELL,
	TROUBLE,
	FOUND,
	CLAIM,
	DENIAL,
	BARE,
	COLUMN_FIRST,
	OTHER_ORDER,
	TRACE,
	NO_STEPS,
	GOAL_LABEL,
	LENGTH_REMARK,
	COUNT_AFTER,
	COUNT_BEFORE,
	PATTERNS
};

/* The length of @text up to the end of the match, or 0 if there is none. */
size_t match(enum pattern pattern, const char *text);
/* Makes @text ASCII, without colours, and returns its new end. Other characters become "?". */
char *simplify(char *text);
void blank_numpy_types(char *text);

#endif
