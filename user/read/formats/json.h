/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef MAZECTL_READ_JSON_H
#define MAZECTL_READ_JSON_H

#include <jansson.h>

#include "formats.h"

#define JSON_SPACE	" \t\r\n"
/* A footer may follow the object, and a random seed is often too large for 64 bits. */
#define JSON_FLAGS	(JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES)

/* A rectangle of single digits, such as [[0, 1], [0, 0]]. @end is just past its last bracket. */
struct digit_grid {
	const char *end;
	size_t rows;
	size_t cols;
};

/**
 * struct cell_list - an array of cells that are objects
 * @end: how far it has been read
 * @is_whole: that is just past its last bracket
 * @has_rows: the cells stand in rows, and not in one list
 * @has_walls: their sides are under the key "walls"
 * @has_blocked: one of them is marked as a wall itself
 * @has_misplaced: some cell has an "i" and a "j" that are not its place
 * @base: the number from which those count
 * @cells: the cells
 * @count: how many there are
 * @good: how many come before the first that lacks something
 * @about: for each endpoint, the text of a cell that speaks of it, if any does
 */
struct cell_list {
	const char *end;
	bool is_whole;
	bool has_rows;
	bool has_walls;
	bool has_blocked;
	bool has_misplaced;
	u32 base;
	struct sided_cell *cells;
	size_t count;
	size_t good;
	struct line about[ENDS];
};

/* A huge array, which is @digits or a @list. @begin is NULL if the text has none. */
struct bulk {
	const char *begin;
	const char *end;
	struct digit_grid digits;
	struct cell_list list;
};

static inline const char *next_visible(const char *at)
{
	do
		at++;
	while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t');
	return at;
}

struct digit_grid scan_digits(const char *at, struct symbol_grid *grid);
struct bulk find_bulk(struct line text);
json_t *load_around(struct line text, const struct bulk *bulk, json_error_t *error);
bool is_stand_in(const json_t *array);

struct cell_list scan_cells(const char *at, const char *limit);
int put_cell_list(struct source *source, struct symbol_grid *grid, const struct cell_list *list);

json_t *member(json_t *object, const char *const *keys);
bool take_named_point(json_t *object, struct maze_point *point);
bool speaks_of(json_t *value, enum end end);
void take_json_ends(struct symbol_grid *grid, json_t *root);

#endif
