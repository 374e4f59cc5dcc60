/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The formats that have a structure of their own. Each reader gives a status, or NOT_MINE. */
#ifndef MAZECTL_FORMATS_H
#define MAZECTL_FORMATS_H

#include "sides.h"

int read_json(struct source *source, struct symbol_grid *grid);
int read_pyamaze(struct source *source, struct symbol_grid *grid);
int read_movingai(struct source *source, struct symbol_grid *grid);
/* A wall drawing, with posts or with underscores. */
int read_drawing(struct source *source, struct symbol_grid *grid);

/**
 * struct hex_rows - rows of hexadecimal digits, which may stand for the sides of cells
 * @span: their text
 * @digits: the value of each, row by row. The caller frees them.
 * @rows: how many rows
 * @cols: the digits in each
 * @bit: the bit that stands for each side. The file does not say, so the caller fills this in.
 */
struct hex_rows {
	struct line span;
	u8 *digits;
	size_t rows;
	size_t cols;
	u8 bit[SIDES];
};

bool find_hex_rows(const struct source *source, struct hex_rows *hex);
int read_hex(struct source *source, const struct hex_rows *hex, struct symbol_grid *grid);

#endif
