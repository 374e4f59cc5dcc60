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

/* A row that a program or a spreadsheet wrote as one quoted string loses its quotes. */
static struct line unquoted(struct line line)
{
	struct line inner = without_indent(line);
	const u8 *quote;

	if (length_of(inner) < 4 || !is_one_of(*inner.begin, "\"'"))
		return line;
	quote = memchr(inner.begin + 1, *inner.begin, length_of(inner) - 1);
	if (!quote || quote - inner.begin < 3 || quote + 1 + (quote[1] == ',') < inner.end)
		return line;
	return trimmed(inner.begin + 1, quote);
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
	struct lines *lines = &source->lines;
	size_t count = 1;

	for (const u8 *at = source->text; (at = memchr(at, '\n', end - at)); at++)
		if (++count > MAX_LINES)
			return too_big(source, at, "past the limit of %u lines, or %u rows",
				       MAX_LINES, MAZE_MAX_SIDE);

	lines->at = must(calloc(count, sizeof(*lines->at)));
	for (const u8 *at = source->text; at < end;) {
		const u8 *line_end = memchr(at, '\n', end - at) ?: end;
		const u8 *comment = source->named['/'] ? NULL : find_comment(at, line_end);
		struct line line = trimmed(at, comment ?: line_end);

		if (!comment || length_of(line))
			lines->at[lines->count++] = unquoted(line);
		at = line_end + 1;
	}
	learn_rows(source);
	return NOT_MINE;
}
