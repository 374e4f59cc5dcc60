// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The two stages that lead to the text formats: decoding, and splitting into lines. */
#include <stdlib.h>

#include "formats.h"

#define MAX_LINES	(1 << 20)
#define DOS_END_OF_FILE	0x1a

int decode_text(struct source *source, struct sheet *sheet)
{
	bool valid = symbols_decode(&source->symbols, source->text, &source->size);

	source->decoded = true;
	if (!valid)
		return refuse(source, source->text + source->size,
			      "this is not UTF-8 text; save the file as UTF-8");
	if (source->size && source->text[source->size - 1] == DOS_END_OF_FILE)
		source->size--;
	source->text[source->size] = '\0';
	return NOT_MINE;
}

static bool ends_with(struct line text, const char *symbols)
{
	return length_of(text) && is_one_of(text.end[-1], symbols);
}

/* Keeps the part of a line that lies inside a long string or a block of code, if one ends there. */
static struct line inside_fence(const struct source *source, struct line line, bool *opened)
{
	static const char *const fences[] = { "\"\"\"", "'''", "```", "`" };

	for (size_t i = 0; i < ARRAY_SIZE(fences); i++) {
		size_t length = strlen(fences[i]);
		const u8 *at = memchr(line.begin, *fences[i], length_of(line)), *after;

		if (!at || source->named[*at] || strncmp((const char *)at, fences[i], length) != 0)
			continue;
		after = at + length;
		if (memchr(after, *at, line.end - after))
			break;
		/* Python may have a letter before the quotes, and a backslash after them. */
		if (ends_with(trimmed(line.begin, at - (at > line.begin && at[-1] == 'r')), "=(")) {
			*opened = true;
			return trimmed(after, line.end - (line.end[-1] == '\\'));
		}
		return length > 1 || *opened ? trimmed(line.begin, at) : line;
	}
	return line;
}

/* A row that a program or a spreadsheet wrote as one quoted string loses what is around it. */
static struct line unquoted(struct line line)
{
	const char *text = (const char *)line.begin;
	const u8 *open = line.begin + strcspn(text, "\"'\n;"), *close;
	struct line before;

	if (open >= line.end || *open == ';')
		return line;
	before = trimmed(line.begin, open);
	close = memchr(open + 1, *open, line.end - open - 1);
	if (!close || close - open < 3 || (length_of(before) && !ends_with(before, "=+-(:<")) ||
	    close + 1 + strspn((const char *)close + 1, " ,;+)\\") < line.end)
		return line;
	return trimmed(open + 1, close - (close[-2] == '\\' && close[-1] == 'n' ? 2 : 0));
}

/* A maze typed on one line, as in "0,1,0;0,0,0", has semicolons between its rows. */
static u8 row_separator(const struct source *source)
{
	const u8 *text = source->text, *first = text + strcspn((const char *)text, ";\n\"'");
	const u8 *last = line_end(text);
	struct line row = without_indent(trimmed(text, first));

	if (*first != ';' || source->named[';'] || last[strspn((const char *)last, "\n ")] ||
	    length_of(row) < 2 || text_is_cell(&source->symbols, row.begin, length_of(row)))
		return '\n';
	return ';';
}

static const u8 *find_comment(const u8 *begin, const u8 *end)
{
	const u8 *slash = memchr(begin, '/', end - begin);

	return slash ? memmem(slash, end - slash, "//", 2) : NULL;
}

/* Also takes out what follows a "//". */
int split_lines(struct source *source, struct sheet *sheet)
{
	const u8 *end = source->text + source->size;
	const u8 separator = row_separator(source);
	struct lines *lines = &source->lines;
	bool fenced = false;
	size_t count = 1;

	if (separator != '\n')
		end = line_end(source->text);
	for (const u8 *at = source->text; (at = memchr(at, separator, end - at)); at++)
		if (++count > MAX_LINES)
			return too_big(source, at, "past the limit of %u lines, or %u rows",
				       MAX_LINES, MAZE_MAX_SIDE);

	lines->at = must(calloc(count, sizeof(*lines->at)));
	for (const u8 *at = source->text; at < end;) {
		const u8 *stop = memchr(at, separator, end - at) ?: end;
		const u8 *comment = source->named['/'] ? NULL : find_comment(at, stop);
		struct line line = trimmed(at, comment ?: stop);

		if (!comment || length_of(line))
			lines->at[lines->count++] = unquoted(inside_fence(source, line, &fenced));
		at = stop + 1;
	}
	learn_rows(source);
	return NOT_MINE;
}
