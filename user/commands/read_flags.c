// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Turns the flags that say how to read a maze into a &struct read_options. */
#include "flags.h"
#include "write/names.h"

static int take_endpoint(struct endpoint *end, const char *flag, const char *text, u32 base)
{
	if (!parse_endpoint(text, end))
		return fail(STATUS_BAD, "--%s takes ROW,COL or a symbol, not '%s'", flag, text);
	if (base && !end->is_symbol && (!end->cell.row || !end->cell.col))
		return fail(STATUS_BAD, "--%s %s: with --one-based, cells start at 1,1", flag,
			    text);
	return STATUS_OK;
}

/* The list stays until the next call, so that a &struct read_options needs no freeing. */
static int parse_endpoints(struct read_options *read, const struct options *options, enum end end)
{
	static struct endpoint *lists[ENDS];
	enum flag flag = end == START ? FLAG_START : FLAG_GOAL;
	u32 count = option_count(options, flag);
	int status = STATUS_OK;

	lists[end] = must(reallocarray(lists[end], count + 1, sizeof(**lists)));
	for (u32 i = 0; i < count && !status; i++)
		status = take_endpoint(&lists[end][i], end == START ? "start" : "goal",
				       option_text(options, flag, i), read->base);
	read->ends[end] = lists[end];
	read->end_count[end] = count;
	return status;
}

/* The list stays until the next call, as those of the endpoints do. */
static int parse_terrain(struct read_options *read, const struct options *options)
{
	static struct terrain *list;
	static u32 count;

	while (count)
		free((char *)list[--count].symbol);
	list = must(reallocarray(list, option_count(options, FLAG_COST) + 1, sizeof(*list)));
	while (count < option_count(options, FLAG_COST)) {
		const char *text = option_text(options, FLAG_COST, count);
		const char *sign = strrchr(text, '=');
		char *end = NULL;
		long cost = sign && sign > text ? strtol(sign + 1, &end, 10) : 0;

		if (cost < 1 || cost > UINT8_MAX || *end)
			return fail(STATUS_BAD, "--cost takes SYMBOL=N, %s, not '%s'",
				    "where N is from 1 to 255", text);
		list[count++] = (struct terrain){ must(strndup(text, sign - text)), cost };
	}
	read->terrain = list;
	read->terrain_count = count;
	return STATUS_OK;
}

/* --lines, --cols, --crop and --threshold. */
static int parse_place(struct read_options *read, const struct options *options)
{
	const char *lines = options->value[FLAG_LINES], *crop = options->value[FLAG_CROP];
	u64 threshold = 0, cols = 0;

	if (option_number(options, FLAG_THRESHOLD, 1, UINT8_MAX, &threshold) ||
	    option_number(options, FLAG_COLUMNS, 1, MAZE_MAX_SIDE, &cols))
		return STATUS_BAD;
	read->threshold = threshold;
	read->cols = cols;
	if (lines && !parse_line_range(lines, &read->lines))
		return fail(STATUS_BAD, "--lines takes FIRST-LAST, counted from 1, not '%s'",
			    lines);
	if (crop && !parse_crop(crop, &read->crop))
		return fail(STATUS_BAD, "--crop takes TOP,LEFT,BOTTOM,RIGHT, not '%s'", crop);
	return STATUS_OK;
}

/* @read comes with the command's usual diagonal. */
int parse_read_flags(struct read_options *read, const struct options *options)
{
	u32 diagonal = read->diagonal;

	if (option_choice(options, FLAG_DIAGONAL, diagonal_name, &diagonal))
		return STATUS_BAD;
	if (option_count(options, FLAG_WALL) > 1 || option_count(options, FLAG_OPEN) > 1)
		return fail(STATUS_BAD, "give --wall and --open once each, with all their symbols");

	*read = (struct read_options){
		.wall = options->value[FLAG_WALL],
		.open = options->value[FLAG_OPEN],
		.diagonal = diagonal,
		.costs = options->value[FLAG_COSTS],
		.closest = options->value[FLAG_CLOSEST],
		.no_guess = options->value[FLAG_NO_GUESS],
		.base = !!options->value[FLAG_ONE_BASED],
	};
	if (parse_place(read, options) || parse_terrain(read, options) ||
	    parse_endpoints(read, options, START))
		return STATUS_BAD;
	return parse_endpoints(read, options, GOAL);
}
