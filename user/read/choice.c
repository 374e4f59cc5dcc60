// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <ctype.h>
#include <stdarg.h>

#include "choice.h"

/* A choice repeats the user's own endpoints only if there are no more than this. */
#define MOST_ENDS_SHOWN	4

void choose(struct choice *choice, enum read_flag flag, const char *format, ...)
{
	va_list arguments;
	int length;

	va_start(arguments, format);
	length = vsnprintf(choice->value[flag], VALUE_BYTES, format, arguments);
	va_end(arguments);
	choice->is_spoiled |= length >= VALUE_BYTES;
}

bool choice_extend(struct choice *choice, const struct choice *more)
{
	bool grew = false;

	for (enum read_flag flag = 0; flag < READ_FLAGS; flag++) {
		if (*choice->value[flag] || !*more->value[flag])
			continue;
		memcpy(choice->value[flag], more->value[flag], VALUE_BYTES);
		grew = true;
	}
	choice->is_spoiled |= more->is_spoiled;
	return grew;
}

struct choice ends_of(const struct choice *choice)
{
	struct choice ends = {};

	for (enum read_flag flag = READ_START; flag <= READ_GOAL; flag++)
		memcpy(ends.value[flag], choice->value[flag], VALUE_BYTES);
	return ends;
}

static const char *value_of(const struct choice *choice, enum read_flag flag)
{
	return *choice->value[flag] ? choice->value[flag] : NULL;
}

static bool apply_ends(const struct choice *choice, struct chosen_options *chosen)
{
	struct read_options *options = &chosen->options;

	for (enum end end = START; end < ENDS; end++) {
		const char *text = value_of(choice, READ_START + end);

		if (!text || options->end_count[end] || !is_needed(options, end))
			continue;
		if (!parse_endpoint(text, &chosen->ends[end]))
			return false;
		options->ends[end] = &chosen->ends[end];
		options->end_count[end] = 1;
	}
	return true;
}

bool choice_apply(const struct choice *choice, const struct read_options *options,
		  struct chosen_options *chosen)
{
	const char *lines = value_of(choice, READ_LINES), *crop = value_of(choice, READ_CROP);
	struct read_options *new = &chosen->options;

	*new = *options;
	if (value_of(choice, READ_COLS))
		new->cols = strtoul(choice->value[READ_COLS], NULL, 10);
	if (value_of(choice, READ_THRESHOLD))
		new->threshold = strtoul(choice->value[READ_THRESHOLD], NULL, 10);
	if (value_of(choice, READ_COSTS))
		new->costs = true;
	if (value_of(choice, READ_ONE_BASED))
		new->base = 1;
	if (!new->wall)
		new->wall = value_of(choice, READ_WALL);
	if (!new->open)
		new->open = value_of(choice, READ_OPEN);
	if (lines && !parse_line_range(lines, &new->lines))
		return false;
	if (crop && !parse_crop(crop, &new->crop))
		return false;
	return !choice->is_spoiled && new->threshold <= UINT8_MAX && apply_ends(choice, chosen);
}

static bool needs_quotes(const char *value)
{
	for (const char *at = value; *at; at++)
		if (!isalnum((u8)*at) && !strchr(",.-", *at))
			return true;
	return !*value;
}

/* Between single quotes, a shell gives no character a meaning but the quote itself. */
static void print_flag(FILE *out, const char *name, const char *value)
{
	if (!value)
		return;
	if (!needs_quotes(value)) {
		fprintf(out, " --%s %s", name, value);
		return;
	}
	fprintf(out, " --%s '", name);
	for (; *value; value++)
		fprintf(out, *value == '\'' ? "'\\''" : "%c", *value);
	fputc('\'', out);
}

static void print_flags(FILE *out, const struct read_options *options)
{
	const struct crop *crop = &options->crop;

	if (options->lines.first)
		fprintf(out, " --lines %u-%u", options->lines.first, options->lines.last);
	if (options->cols)
		fprintf(out, " --cols %u", options->cols);
	if (crop->is_given)
		fprintf(out, " --crop %lld,%lld,%lld,%lld", crop->top_left.row, crop->top_left.col,
			crop->bottom_right.row, crop->bottom_right.col);
	if (options->threshold)
		fprintf(out, " --threshold %u", options->threshold);
	if (options->costs)
		fputs(" --costs", out);
	for (u32 i = 0; i < options->terrain_count; i++) {
		char value[VALUE_BYTES];

		snprintf(value, sizeof(value), "%s=%u", options->terrain[i].symbol,
			 options->terrain[i].cost);
		print_flag(out, "cost", value);
	}
	if (options->base)
		fputs(" --one-based", out);
	print_flag(out, "wall", options->wall);
	print_flag(out, "open", options->open);
	for (enum end end = START; end < ENDS; end++)
		for (u32 i = 0; i < options->end_count[end] && i < MOST_ENDS_SHOWN; i++)
			print_flag(out, end == START ? "start" : "goal",
				   options->ends[end][i].text);
}

/* Each flag has a space before it. The caller frees the text. */
char *options_as_flags(const struct read_options *options)
{
	char *text = NULL, *shown;
	size_t size;
	FILE *out = must(open_memstream(&text, &size));

	print_flags(out, options);
	fclose(out);
	/* A control character would be shown as its number, which is no longer the same flag. */
	shown = printable(must(text));
	if (strcmp(shown, text) != 0) {
		free(shown);
		shown = NULL;
	}
	free(text);
	return shown;
}
