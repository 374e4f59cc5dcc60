// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The fast path for a huge grid of digits in a JSON object. Jansson would take 40 bytes for each
 * cell, so it gets the text with a stand-in in the grid's place, and we read the digits ourselves.
 */
#include <stdlib.h>

#include "json.h"

#define STAND_IN	"[-1e300]"
#define HUGE_CELLS	4096
/* A footer may follow the object, and a random seed is often too large for 64 bits. */
#define FLAGS		(JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES)

bool stands_for_digits(const json_t *array)
{
	return json_number_value(json_array_get(array, 0)) == strtod(&STAND_IN[1], NULL);
}

static const char *next_visible(const char *at)
{
	do
		at++;
	while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t');
	return at;
}

/* Measures the grid at @at, if it is one. Given a @grid of its size, it also fills that. */
struct digit_grid scan_digits(const char *at, struct symbol_grid *grid)
{
	struct digit_grid found = { .begin = at }, none = {};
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

/* Parses @text but for its largest grid of @digits. @error's position counts in the whole text. */
json_t *load_around_digits(struct line text, struct digit_grid *digits, json_error_t *error)
{
	const char *begin = (const char *)text.begin;
	size_t head, tail;
	json_t *root;
	char *rest;

	for (const char *at = begin; (at = strchr(at, ':'));) {
		struct digit_grid found = {};

		at = next_visible(at);
		if (*at == '[')
			found = scan_digits(at, NULL);
		if (found.rows * found.cols >
		    max_t(size_t, digits->rows * digits->cols, HUGE_CELLS))
			*digits = found;
	}
	if (!digits->begin)
		return json_loadb(begin, length_of(text), FLAGS, error);
	head = digits->begin - begin;
	tail = (const char *)text.end - digits->end;
	rest = must(malloc(head + strlen(STAND_IN) + tail + 1));
	memcpy(stpcpy(mempcpy(rest, begin, head), STAND_IN), digits->end, tail);
	root = json_loadb(rest, head + strlen(STAND_IN) + tail, FLAGS, error);
	if ((size_t)error->position > head)
		error->position += (int)(digits->end - digits->begin - strlen(STAND_IN));
	free(rest);
	return root;
}
