/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The ways in which a line splits into cells. */
#ifndef MAZECTL_DIALECTS_H
#define MAZECTL_DIALECTS_H

#include "text.h"

/**
 * struct dialect - one way to write a row
 * @separator: what stands between two cells. ' ' is any run of blanks, and 0 is nothing at all.
 * @padding: what may stand round a cell, and is no part of it
 */
struct dialect {
	u8 separator;
	const char *padding;
};

/* The table ends with the dialect of drawings, in which each character is a cell. */
extern const struct dialect dialects[];
extern const struct dialect *const bars_dialect;
extern const struct dialect *const comma_dialect, *const blanks_dialect, *const drawing_dialect;

/**
 * struct splitter - gives a line's cells in turn; see next_cell()
 * @dialect: how the line is written
 * @rest: what is left of the line
 * @cell: the latest cell, without its padding and quotes. A blank cell has no length.
 */
struct splitter {
	const struct dialect *dialect;
	struct line rest;
	struct line cell;
};

bool next_cell(struct splitter *splitter);
bool is_regular(const struct dialect *dialect, struct line line);
u32 count_cells(const struct dialect *dialect, struct line line);
u32 leading_blanks(const struct dialect *dialect, struct line line);

#endif
