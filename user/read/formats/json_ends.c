// SPDX-License-Identifier: GPL-2.0 OR MIT
/* What a JSON file says about its endpoints, under whatever key and however deep. */
#include <ctype.h>

#include "json.h"

/**
 * struct search - the search for one endpoint
 * @end: which
 * @key: a key that seems to be about it, or NULL
 * @depth: how deep the outermost usable point lies, or 0 before there is one
 * @point: that point
 * @is_loose: its key could also mean something else, as "origin" or "to" can
 * @disputed: another point at that depth differs from it
 */
struct search {
	enum end end;
	const char *key;
	u32 depth;
	struct maze_point point;
	bool is_loose;
	bool disputed;
};

/* The value of the first of @keys that @object has, in any letter case. */
json_t *member(json_t *object, const char *const *keys)
{
	const char *key;
	json_t *value;

	for (; *keys; keys++)
		json_object_foreach(object, key, value)
			if (!strcasecmp(key, *keys))
				return value;
	return NULL;
}

static bool take_coordinate(const json_t *value, u32 *coordinate)
{
	double number = json_is_number(value) ? json_number_value(value) : -1;

	if (number < 0 || number >= INT32_MAX)
		return false;
	*coordinate = (u32)number;
	return *coordinate == number;
}

bool take_named_point(json_t *object, struct maze_point *point)
{
	static const char *const row_keys[] = { "row", "r", "y", NULL };
	static const char *const col_keys[] = { "col", "column", "c", "x", NULL };

	return take_coordinate(member(object, row_keys), &point->row) &&
	       take_coordinate(member(object, col_keys), &point->col);
}

static bool take_point(json_t *value, struct maze_point *point)
{
	if (json_array_size(value) != 2)
		return take_named_point(value, point);
	return take_coordinate(json_array_get(value, 0), &point->row) &&
	       take_coordinate(json_array_get(value, 1), &point->col);
}

/* If a word of @key, as in "is_start" or "mazeExit", names @end, returns what follows the name. */
static const char *after_name(const char *key, enum end end)
{
	static const char *const whole_words[ENDS][7] = {
		{ "from", "src", "origin", "player", "agent", "initial" }, { "to", "dst", "dest" },
	};

	for (const u8 *at = (const u8 *)key; *at; at++) {
		if (at > (const u8 *)key && isalpha(at[-1]) && !(islower(at[-1]) && isupper(*at)))
			continue;
		for (const char *const *name = end_names[end]; *name; name++)
			if (starts_with(at, *name))
				return (const char *)at + strlen(*name);
		for (const char *const *name = whole_words[end]; *name; name++)
			if (starts_with(at, *name) && !islower(at[strlen(*name)]))
				return (const char *)at + strlen(*name);
	}
	return NULL;
}

/* "start_pos" is a place, but "start_direction" is none, though it may hold two numbers too. */
static bool means_place(const char *tail)
{
	static const char *const words[] = { "pos", "point", "cell", "node", "loc", "coord" };

	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		if (strcasestr(tail, words[i]))
			return true;
	return !*tail || !strcasecmp(tail, "s");
}

static bool is_loose_key(const char *key)
{
	static const char *const firm[] = { "start", "entrance", "goal", "end", "exit", "finish" };

	for (size_t i = 0; i < ARRAY_SIZE(firm); i++)
		if (strcasestr(key, firm[i]))
			return false;
	return true;
}

static void offer(struct search *search, const char *key, struct maze_point point, u32 depth)
{
	if (depth == search->depth)
		search->disputed |= !same_point(point, search->point);
	else if (!search->depth || depth < search->depth)
		*search =
			(struct search){ search->end, key, depth, point, is_loose_key(key), false };
}

/* Whether @value is a name for @end, as in {"type": "start"} or {"value": "G"}. */
static bool labels(const json_t *value, enum end end)
{
	const char *text = json_string_value(value) ?: "";
	const char *tail = after_name(text, end);

	return (tail && means_place(tail)) ||
	       (strlen(text) == 1 && strchr(end == START ? "Ss" : "GgEe", *text));
}

/* A point @in_list is a step's or an edge's, and so is never used. */
/* NOLINTNEXTLINE(misc-no-recursion): Jansson bounds the depth. */
static void look_in(struct search *search, json_t *parent, u32 depth, bool in_list)
{
	struct maze_point point;
	const char *key;
	json_t *value;
	size_t i;

	json_array_foreach(parent, i, value)
		look_in(search, value, depth + 1, true);
	json_object_foreach(parent, key, value) {
		const char *tail = after_name(key, search->end);

		if ((tail && !json_is_null(value) && !json_is_false(value)) ||
		    (in_list && labels(value, search->end)))
			search->key = key;
		if (tail && !in_list && means_place(tail) && take_point(value, &point))
			offer(search, key, point, depth);
		look_in(search, value, depth + 1, in_list);
	}
}

bool speaks_of(json_t *value, enum end end)
{
	struct search search = { .end = end };

	look_in(&search, value, 1, true);
	return search.key;
}

/* Lists the points that stand under keys which name no endpoint. */
/* NOLINTNEXTLINE(misc-no-recursion): Jansson bounds the depth. */
static void list_other_points(struct symbol_grid *grid, json_t *object)
{
	struct maze_point point;
	const char *key;
	json_t *value;

	json_object_foreach(object, key, value) {
		if (after_name(key, START) || after_name(key, GOAL))
			continue;
		if (!take_point(value, &point))
			list_other_points(grid, value);
		else if (grid->other_point_count < MOST_OTHER_POINTS)
			grid->other_points[grid->other_point_count++] = point;
	}
}

void take_json_ends(struct symbol_grid *grid, json_t *root)
{
	list_other_points(grid, root);
	for (enum end end = START; end < ENDS; end++) {
		struct search search = { .end = end };

		look_in(&search, root, 1, false);
		grid->has_end[end] = search.depth && !search.disputed;
		grid->ends[end] = search.point;
		grid->has_loose_key[end] = grid->has_end[end] && search.is_loose;
		if (search.key && !grid->has_end[end] && !grid->unclear_ends)
			grid->unclear_ends = memmem(grid->span.begin, length_of(grid->span),
						    search.key, strlen(search.key)) ?:
					      grid->span.begin;
	}
}
