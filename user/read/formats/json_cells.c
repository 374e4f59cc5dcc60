// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A JSON array of cells that are objects with four sides. They stand in rows, or in one list and
 * say their own row and column. Each is parsed on its own, so that only one is ever in memory.
 */
#include <stdlib.h>
#include <strings.h>

#include "json.h"

#define MOST_CELL_BYTES	65536

static json_t *walls_of(json_t *cell)
{
	return member(cell, (const char *const[]){ "walls", NULL });
}

/* Returns false unless the cell, or its "walls", gives all four sides as true, false, 1 or 0. */
static bool take_sides(json_t *cell, u8 *set)
{
	json_t *object = walls_of(cell) ?: cell, *value;
	const char *key;
	u8 given = 0;

	json_object_foreach(object, key, value) {
		enum side side = side_named(key, strlen(key));
		bool is_set = json_is_true(value) || json_number_value(value) == 1;
		bool is_clear = json_is_false(value) ||
				(json_is_number(value) && json_number_value(value) == 0);

		if (side == SIDES || is_set == is_clear)
			continue;
		given |= 1 << side;
		*set |= is_set << side;
	}
	return given == ALL_SIDES;
}

/* "isWall" and "is_wall" count as "wall". */
static bool is_listed_word(const char *word, const char *const *words)
{
	if (!strncasecmp(word, "is", 2))
		word += 2 + (word[2] == '_');
	while (*words && strcasecmp(word, *words) != 0)
		words++;
	return *words;
}

/* Programs also write a truth value as a number or as text. */
static bool is_true(const json_t *value)
{
	static const char *const words[] = { "true", "yes", "1", NULL };

	return json_is_true(value) || json_number_value(value) == 1 ||
	       is_listed_word(json_string_value(value) ?: "", words);
}

/* Whether the cell calls itself a wall, as with "blocked": true or "type": "wall". */
static bool is_blocked(json_t *cell)
{
	static const char *const shut[] = { "wall", "blocked", "obstacle", "solid", "impassable",
					    NULL };
	static const char *const open[] = { "walkable", "passable", "traversable", "open", "free",
					    "accessible", NULL };
	const char *key;
	json_t *value;

	json_object_foreach(cell, key, value) {
		if (is_listed_word(key, is_true(value) ? shut : open) ||
		    is_listed_word(json_string_value(value) ?: "", shut))
			return true;
	}
	return false;
}

/* "i" and "j" do not say which is the row. So they may only repeat the cell's place. */
static bool is_misplaced(struct cell_list *list, json_t *cell, struct maze_point place)
{
	const json_t *i = json_object_get(cell, "i"), *j = json_object_get(cell, "j");
	double first, second;

	if (!json_is_number(i) || !json_is_number(j))
		return false;
	if (!list->count)
		list->base = json_number_value(i) == 1;
	first = json_number_value(i) - list->base;
	second = json_number_value(j) - list->base;
	return !(first == place.row && second == place.col) &&
	       !(first == place.col && second == place.row);
}

static void add_cell(struct cell_list *list, json_t *object, struct maze_point place)
{
	struct sided_cell cell = {};
	bool has_place = take_named_point(object, &cell.point);

	if (!has_place)
		cell.point = place;
	if (!list->count)
		list->has_walls = walls_of(object);
	if (!(list->count & (list->count - 1)))
		list->cells = must(reallocarray(list->cells, 2 * list->count + 1, sizeof(cell)));
	if (take_sides(object, &cell.set) && (has_place || list->has_rows) &&
	    list->good == list->count)
		list->good++;
	list->has_blocked |= is_blocked(object) || is_blocked(walls_of(object));
	list->has_misplaced |= !has_place && is_misplaced(list, object, place);
	list->cells[list->count++] = cell;
}

/* Like the next function, this moves @list->end on, and says whether to go further. */
static bool scan_cell(struct cell_list *list, struct maze_point place, const char *limit)
{
	const char *at = list->end;
	json_error_t error;
	json_t *object = json_loadb(at, min_t(size_t, limit - at, MOST_CELL_BYTES),
				    JSON_FLAGS | JSON_DECODE_ANY, &error);

	list->end += error.position;
	if (!object)
		return false;
	add_cell(list, object, place);
	for (enum end end = START; end < ENDS; end++)
		if (speaks_of(object, end))
			list->about[end] = (struct line){ .begin = (const u8 *)at,
							  .end = (const u8 *)list->end };
	json_decref(object);
	return list->good;
}

static bool scan_row(struct cell_list *list, u32 row, const char *limit)
{
	u32 col = 0;

	if (*list->end != '[')
		return false;
	do {
		list->end = next_visible(list->end);
		if (!scan_cell(list, (struct maze_point){ row, col++ }, limit))
			return false;
		list->end = next_visible(list->end - 1);
	} while (*list->end == ',');
	return *list->end == ']';
}

/* Reads the array at @at, and gives up if its first item is no cell. The caller frees the cells. */
struct cell_list scan_cells(const char *at, const char *limit)
{
	struct cell_list list = { .end = at, .has_rows = *next_visible(at) == '[' };
	u32 row = 0;

	do {
		if (list.has_rows)
			list.end = next_visible(list.end);
		if (!scan_row(&list, row++, limit))
			return list;
		if (list.has_rows)
			list.end = next_visible(list.end);
	} while (*list.end == ',');
	list.is_whole = *list.end == ']';
	list.end += list.is_whole;
	return list;
}

int put_cell_list(struct source *source, struct symbol_grid *grid, const struct cell_list *list)
{
	if (list->good < list->count)
		return refuse(source, grid->span.begin,
			      "cell %u of row %u needs %snorth, east, south and west",
			      list->cells[list->good].point.col + 1,
			      list->cells[list->good].point.row + 1,
			      list->has_rows ? "" : "row, col, ");
	if (!list->is_whole)
		return refuse(source, grid->span.begin,
			      "each row must be an array of cells, and no cell may pass 64 KiB");
	if (list->has_blocked)
		return refuse(source, grid->span.begin,
			      "a cell is marked as a wall itself; give it four walled sides instead");
	if (list->has_misplaced)
		return refuse(source, grid->span.begin,
			      "a cell's i and j are not its place; call them row and col");
	return put_sides(source, grid, list->cells, list->count,
			 list->has_walls ? SET_IS_WALL : SET_IS_UNKNOWN);
}
