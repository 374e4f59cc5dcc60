// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Jansson's tree takes 40 bytes for a digit, and 700 for a cell that is an object. So the largest
 * array of either kind is read here, and Jansson gets the text with a stand-in in its place.
 */
#include <stdlib.h>

#include "json.h"

#define STAND_IN	"-1e300"
#define HUGE_BYTES	8192

bool is_stand_in(const json_t *array)
{
	return json_number_value(json_array_get(json_array_get(array, 0), 0)) ==
	       strtod(STAND_IN, NULL);
}

/* Measures the grid at @at, if it is one. Given a @grid of its size, it also fills that. */
struct digit_grid scan_digits(const char *at, struct symbol_grid *grid)
{
	struct digit_grid found = {}, none = {};
	u8 *cell = grid ? grid->cells : NULL;

	do {
		size_t cols = 0;

		at = next_visible(at);
		if (*at != '[')
			return none;
		do {
			at = next_visible(at);
			if (!is_digit(*at))
				return none;
			if (cell)
				*cell++ = *at;
			cols++;
			at = next_visible(at);
		} while (*at == ',');
		if (*at != ']' || (found.rows++ && cols != found.cols))
			return none;
		found.cols = cols;
		at = next_visible(at);
	} while (*at == ',');
	found.end = at + 1;
	return *at == ']' ? found : none;
}

/* Keeps the array at @at in @bulk, if it is the largest so far. Returns where to look on. */
static const char *consider(struct bulk *bulk, const char *at, const char *limit)
{
	struct bulk found = { .begin = at, .digits = scan_digits(at, NULL) };

	if (!found.digits.rows)
		found.list = scan_cells(at, limit);
	found.end = found.digits.end ?: found.list.end;
	at = found.end;
	if ((found.digits.rows || found.list.is_whole) &&
	    found.end - found.begin > max_t(long, bulk->end - bulk->begin, HUGE_BYTES))
		swap(*bulk, found);
	free(found.list.cells);
	return at;
}

/* The caller frees the list's cells. */
struct bulk find_bulk(struct line text)
{
	const char *at = (const char *)text.begin;
	struct bulk bulk = {};

	while (at) {
		if (*at == '[')
			at = consider(&bulk, at, (const char *)text.end);
		at = strchr(at, ':');
		at = at ? next_visible(at) : NULL;
	}
	return bulk;
}

/*
 * Parses @text but for its @bulk. The stand-in has two rows, so that it looks like a grid, and the
 * second holds the cells that speak of an endpoint. @error's position counts in the whole text.
 */
json_t *load_around(struct line text, const struct bulk *bulk, json_error_t *error)
{
	const char *begin = (const char *)text.begin;
	size_t head, size;
	json_t *root;
	char *rest;
	FILE *out;

	if (!bulk->begin)
		return json_loadb(begin, length_of(text), JSON_FLAGS, error);
	head = bulk->begin - begin;
	out = must(open_memstream(&rest, &size));
	fwrite(begin, 1, head, out);
	fputs("[[" STAND_IN "],[0", out);
	for (enum end end = START; end < ENDS; end++)
		if (bulk->list.about[end].begin)
			fprintf(out, ",%.*s", (int)length_of(bulk->list.about[end]),
				bulk->list.about[end].begin);
	fputs("]]", out);
	fwrite(bulk->end, 1, (const char *)text.end - bulk->end, out);
	fclose(out);
	root = json_loadb(must(rest), size, JSON_FLAGS, error);
	if ((size_t)error->position > head)
		error->position += (int)(length_of(text) - size);
	free(rest);
	return root;
}
