/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What a heading such as "start_x,start_y,goal_x,goal_y" says about the numbers of a query. */
#ifndef MAZECTL_HEADING_H
#define MAZECTL_HEADING_H

#include "puzzle/moves.h"

/**
 * struct query_order - the order of a query's four numbers
 * @names_axes: a heading has said which is the row and which the column
 * @col_first: for the first pair and for the second, the column comes before the row
 * @goal_first: the first pair is the goal
 */
struct query_order {
	bool names_axes;
	bool col_first[ENDS];
	bool goal_first;
};

/* Whether @text names axes and ends, and nothing else. Any other line may be a sentence. */
bool is_sure_heading(const char *text);
/* Heeds what @text says. False, and no change, if its axes do not come in two pairs. */
bool read_heading(struct query_order *order, const char *text);

#endif
