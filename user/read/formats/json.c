// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A JSON object with a grid, or an array of cells that are objects. Jansson keeps no places in the
 * text, so a message about a row or a cell gives its number, from 1.
 */
#include <stdlib.h>

#include "json.h"

#define MAX_JSON_BYTES	(64 << 20)
/* Enough for any grid in that much text, but not for millions of empty objects. */
#define MAX_TREE_BYTES	((size_t)3 << 29)
#define MALLOC_OVERHEAD	16
#define MOST_PREAMBLE	1024

static size_t tree_bytes;

static void *bounded_malloc(size_t size)
{
	tree_bytes += size + MALLOC_OVERHEAD;
	return tree_bytes > MAX_TREE_BYTES ? NULL : must_malloc(size);
}

/* A string's or a cell's symbols, which the caller frees. NULL for null, arrays and objects. */
static u8 *symbols_of(struct source *source, const json_t *value, size_t *length)
{
	char number[32];
	u8 *text;

	if (!json_is_string(value) && !json_is_number(value) && !json_is_boolean(value))
		return NULL;
	if (!json_is_string(value))
		snprintf(number, sizeof(number), "%.15g",
			 json_number_value(value) + json_is_true(value));
	text = must(strdup(json_string_value(value) ?: number));
	*length = strlen((char *)text);
	symbols_decode(&source->symbols, text, length);
	return text;
}

static int put_cell(struct source *source, struct symbol_grid *grid, const json_t *value,
		    u32 number, u32 col)
{
	u8 *cell = grid_row(grid, number) + col, *text;
	double digit = json_number_value(value) + json_is_true(value);
	size_t length;

	/* Most cells need no spelling out. */
	if ((json_is_number(value) || json_is_boolean(value)) && (digit == 0 || digit == 1)) {
		*cell = digit == 1 ? '1' : '0';
		return STATUS_OK;
	}
	text = symbols_of(source, value, &length);
	if (!text)
		return refuse(source, grid->span.begin,
			      "cell %u of row %u must be a number, a string or a boolean", col + 1,
			      number + 1);
	grid_put(source, grid, cell, text, length);
	/* That text is a copy, and so no place for a message to point at. */
	if (source->symbols.first[*cell] == text)
		source->symbols.first[*cell] = grid->span.begin;
	free(text);
	return STATUS_OK;
}

static int put_flat_list(struct source *source, struct symbol_grid *grid, const json_t *list)
{
	int status = grid_allocate_folded(source, grid, json_array_size(list));

	for (size_t i = 0; i < json_array_size(list) && !status; i++)
		status = put_cell(source, grid, json_array_get(list, i), i / grid->cols,
				  i % grid->cols);
	return status;
}

/*
 * A row is an array of cells, or a string with a character for each, which may lack its last
 * blanks.
 */
static int put_grid(struct source *source, struct symbol_grid *grid, const json_t *array)
{
	size_t cols = json_array_size(json_array_get(array, 0)), i, length = 0;
	bool has_blanks = false;
	json_t *row;
	int status;

	json_array_foreach(array, i, row) {
		has_blanks |= json_is_string(row) && strchr(json_string_value(row), ' ');
		if (json_is_string(row))
			free(symbols_of(source, row, &length));
		else if (!json_is_array(row))
			return refuse(source, grid->span.begin,
				      "the grid must be an array of rows, each an array or a string");
		cols = max_t(size_t, cols, length);
	}
	status = grid_allocate(source, grid, grid->span.begin, json_array_size(array), cols);
	for (i = 0; i < grid->rows && !status; i++) {
		u8 *text = symbols_of(source, json_array_get(array, i), &length);

		row = json_array_get(array, i);
		if (text)
			memset(mempcpy(grid_row(grid, i), text, length), ' ', cols - length);
		else
			length = json_array_size(row);
		if (length != cols && !(text && has_blanks))
			status = refuse(source, grid->span.begin,
					"row %zu has %zu cell%s, but another has %zu", i + 1,
					length, plural(length), cols);
		for (u32 col = 0; col < json_array_size(row) && !status; col++)
			status = put_cell(source, grid, json_array_get(row, col), i, col);
		free(text);
	}
	return status;
}

/* Cells that are objects are always read from text, since a huge array of them has to be. */
static int put_objects(struct source *source, struct symbol_grid *grid, const json_t *array)
{
	char *text = must(json_dumps(array, JSON_COMPACT));
	struct cell_list list = scan_cells(text, strchr(text, '\0'));
	int status = put_cell_list(source, grid, &list);

	free(list.cells);
	free(text);
	return status;
}

static const char *const grid_keys[] = {
	"grid", "maze", "map", "matrix", "cells", "board", "layout", "rows", "data"
};

/* A key such as "rows" may also hold a size, and "maze" an object with the grid further in. */
static json_t *find_grid(json_t *value) /* NOLINT(misc-no-recursion): Jansson bounds the depth. */
{
	json_t *array = json_is_array(value) ? value : NULL;

	for (size_t i = 0; i < ARRAY_SIZE(grid_keys) && !array && json_is_object(value); i++)
		array = find_grid(member(value, (const char *const[]){ grid_keys[i], NULL }));
	return array;
}

/* Another member with rows, whose key such as "maze2" or "walls" says that they matter. Or NULL. */
static const char *find_second_grid(json_t *root, const json_t *grid)
{
	const char *key;
	json_t *value;

	json_object_foreach(root, key, value) {
		json_t *first = json_array_get(value, 0);
		json_t *holder = json_is_object(first) ? first : value;
		const json_t *inner = json_is_object(holder) ? find_grid(holder) : NULL;

		if (inner && inner != grid && json_array_size(inner) > 1 && value != grid &&
		    !json_is_number(json_array_get(inner, 0)) && !strcasestr(key, "sol"))
			return key;
		if (value == grid || !(json_is_array(first) || json_is_string(first)))
			continue;
		if (!strcasecmp(key, "walls") || !strcasecmp(key, "obstacles"))
			return key;
		for (size_t i = 0; i < ARRAY_SIZE(grid_keys); i++)
			if (starts_with((const u8 *)key, grid_keys[i]) &&
			    strlen(key) <= strlen(grid_keys[i]) + strlen("_2"))
				return key;
	}
	return NULL;
}

static int put_document(struct source *source, struct symbol_grid *grid, json_t *root,
			const struct bulk *bulk)
{
	json_t *array = find_grid(root), *first = json_array_get(array, 0);
	int status;

	if (!array)
		return refuse(source, grid->span.begin, "this JSON object needs a \"grid\": %s",
			      "rows of cells, or cells with north, east, south and west");
	if (find_second_grid(root, array))
		return refuse(source, grid->span.begin, "\"%.40s\" may be a second maze or %s",
			      find_second_grid(root, array), "a part of this one; keep one grid");
	take_json_ends(grid, root);
	if (bulk->list.is_whole && is_stand_in(array))
		return put_cell_list(source, grid, &bulk->list);
	if (bulk->digits.rows && is_stand_in(array)) {
		status = grid_allocate(source, grid, grid->span.begin, bulk->digits.rows,
				       bulk->digits.cols);
		if (!status)
			scan_digits(bulk->begin, grid);
		return status;
	}
	if (json_is_object(first) || json_is_object(json_array_get(first, 0)))
		return put_objects(source, grid, array);
	if (json_is_number(first) || json_is_boolean(first))
		return put_flat_list(source, grid, array);
	return put_grid(source, grid, array);
}

/* JSON starts at the first brace near the top, if a key follows, or at the brackets around it. */
static const u8 *find_json(const struct source *source)
{
	const u8 *at = memchr(source->text, '{', min_t(size_t, source->size, MOST_PREAMBLE));
	const u8 *begin = at;
	char colon;

	if (!at)
		return NULL;
	while (at > source->text && is_one_of(*--at, "[" JSON_SPACE))
		if (*at == '[')
			begin = at;
	at = (const u8 *)strchrnul((const char *)begin, '{');
	if (*begin == '[' && starts_with(at, "{}"))
		return begin;
	if (sscanf((const char *)at, "{ \"%*[^\"]\" %c", &colon) != 1)
		return NULL;
	return colon == ':' ? begin : NULL;
}

static int refuse_second_document(struct source *source, struct line first)
{
	const u8 *rest = first.end + strspn((const char *)first.end, "," JSON_SPACE);

	choose_lines(suggest(source), source, first);
	choose_lines(suggest(source), source, trimmed(rest, line_end(rest)));
	choose_lines(suggest(source), source, trimmed(rest, source->text + source->size));
	return refuse(source, first.end, "more JSON follows; keep one maze, or give --lines");
}

/* An object that a program assigns, and that is no maze, may stand beside a pasted array. */
int read_json(struct source *source, struct symbol_grid *grid)
{
	struct line text = { .begin = find_json(source), .end = source->text + source->size };
	json_error_t error;
	struct bulk bulk;
	json_t *root;
	int status;

	if (!text.begin)
		return NOT_MINE;
	if (source->size > MAX_JSON_BYTES)
		return too_big(source, NULL, "past the limit of 64 MiB for JSON; use CSV or PBM");
	bulk = find_bulk(text);
	tree_bytes = 0;
	json_set_alloc_funcs(bounded_malloc, free);
	root = load_around(text, &bulk, &error);
	json_set_alloc_funcs(must_malloc, free);
	grid->span = (struct line){ .begin = text.begin, .end = text.begin + error.position };

	if (tree_bytes > MAX_TREE_BYTES)
		status = too_big(source, NULL, "this JSON is past the limit of 1.5 GiB in memory");
	else if (!root && json_error_code(&error) == json_error_stack_overflow)
		status = too_big(source, grid->span.end,
				 "past the limit of %d on the nesting of JSON",
				 JSON_PARSER_MAX_DEPTH);
	else if (!find_grid(root) && memchr(source->text, '=', text.begin - source->text))
		status = NOT_MINE;
	else if (!root)
		status = refuse(source, grid->span.end, "bad JSON: %s", error.text);
	else if (strpbrk((const char *)grid->span.end, "{}"))
		status = refuse_second_document(source, grid->span);
	else
		status = put_document(source, grid, root, &bulk);
	json_decref(root);
	free(bulk.list.cells);
	if (status == NOT_MINE)
		grid->span = (struct line){};
	return status;
}
