/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef MAZECTL_READ_JSON_H
#define MAZECTL_READ_JSON_H

#include <jansson.h>

#include "formats.h"

#define JSON_SPACE	" \t\r\n"

/**
 * struct digit_grid - a rectangle of single digits, such as [[0, 1], [0, 0]]
 * @begin: its first bracket, or NULL if there is no such grid
 * @end: just past its last
 * @rows: its rows
 * @cols: the digits in each
 */
struct digit_grid {
	const char *begin;
	const char *end;
	size_t rows;
	size_t cols;
};

struct digit_grid scan_digits(const char *at, struct symbol_grid *grid);
json_t *load_around_digits(struct line text, struct digit_grid *digits, json_error_t *error);
bool stands_for_digits(const json_t *array);

json_t *member(json_t *object, const char *const *keys);
bool take_named_point(json_t *object, struct maze_point *point);
void take_json_ends(struct symbol_grid *grid, json_t *root);

#endif
