// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <ctype.h>
#include <stdlib.h>

#include "text.h"

#define DOS_END_OF_FILE	0x1a
#define HLINE		"\\hline"

struct line trimmed(const u8 *begin, const u8 *end)
{
	struct line line = { .begin = begin, .end = end };

	while (line.end > begin && is_blank(line.end[-1]))
		line.end--;
	line.blanks = end - line.end;
	return line;
}

struct line without_indent(struct line line)
{
	while (line.begin < line.end && is_blank(*line.begin))
		line.begin++;
	return line;
}

/* True if three different letters, the last two of them small, come in a row near the start. */
bool is_wordy(struct line line)
{
	const u8 *at = without_indent(line).begin, *end = at + min_t(size_t, line.end - at, 80);

	for (; end - at >= 3; at++)
		if (isalpha(at[0]) && islower(at[1]) && islower(at[2]) && at[0] != at[1] &&
		    at[1] != at[2] && at[0] != at[2])
			return true;
	return false;
}

/* Counts the whole numbers in a text and stores the first @most. Other content gives 0. */
u32 parse_numbers(const u8 *begin, const u8 *end, u64 *numbers, u32 most)
{
	u32 count = 0;

	for (const u8 *at = begin; at < end;) {
		u64 number = 0;

		if (is_one_of(*at, " \t,;\"()[]") || (count == 1 && is_one_of(*at, "xX*"))) {
			at++;
			continue;
		}
		if (!is_digit(*at))
			return 0;
		for (; at < end && is_digit(*at); at++)
			number = min_t(u64, number, UINT64_MAX / 100) * 10 + *at - '0';
		if (count < most)
			numbers[count] = number;
		count++;
	}
	return count;
}

int decode_text(struct source *source)
{
	source->decoded = true;
	if (!symbols_decode(&source->symbols, source->text, &source->size))
		return refuse(source, source->text + source->size,
			      "this is not UTF-8 text, nor a known kind of picture; %s",
			      "save text as UTF-8, and a picture as PNG");
	if (source->size && source->text[source->size - 1] == DOS_END_OF_FILE)
		source->size--;
	source->text[source->size] = '\0';
	return remove_colours(source);
}

/* A maze typed on one line, as in "0,1,0;0,0,0", has semicolons between its rows. */
static u8 row_separator(const struct source *source)
{
	const u8 *text = source->text, *first = text + strcspn((const char *)text, ";\n\"'");
	const u8 *last = line_end(text);
	struct line row = without_indent(trimmed(text, first));

	if (*first != ';' || last[strspn((const char *)last, "\n ")] ||
	    length_of(row) < 2 || text_is_cell(&source->symbols, row.begin, length_of(row)))
		return '\n';
	return ';';
}

/*
 * A comment has a word in it, and begins with "# ", "% " or "//" after a blank or at the start of
 * the line. In a row of a drawing, that symbol would come again.
 */
static const u8 *find_comment(const u8 *begin, const u8 *end)
{
	/* LaTeX's rule under a row is no part of that row either. */
	if (length_of(trimmed(begin, end)) >= strlen(HLINE) &&
	    starts_with(trimmed(begin, end).end - strlen(HLINE), HLINE))
		return trimmed(begin, end).end - strlen(HLINE);
	for (const char *sign = "#%/"; *sign; sign++) {
		const u8 *last = memrchr(begin, *sign, end - begin), *at = last;

		if (!last || last + 1 == end)
			continue;
		if (*sign == '/' && (last == begin || *--at != '/'))
			continue;
		if ((at == begin || is_blank(at[-1])) && (*sign == '/' || last[1] == ' ') &&
		    !memchr(begin, *sign, at - begin) && is_wordy((struct line){ last, end, 0 }))
			return at;
	}
	return NULL;
}

void split_lines(struct source *source)
{
	const u8 *end = source->text + source->size;
	const u8 separator = row_separator(source);
	struct lines *lines = &source->lines;
	size_t count = 1;

	if (separator != '\n')
		end = line_end(source->text);
	for (const u8 *at = source->text; (at = memchr(at, separator, end - at)); at++) {
		if (count++ == MAX_LINES && at + 1 < end) {
			source->excess_line = at;
			return;
		}
	}

	lines->at = must(calloc(count, sizeof(*lines->at)));
	for (const u8 *at = source->text; at < end;) {
		const u8 *stop = memchr(at, separator, end - at) ?: end;
		const u8 *comment = find_comment(at, stop);
		struct line line = trimmed(at, comment ?: stop);

		if (!comment || length_of(line))
			lines->at[lines->count++] = line;
		at = stop + 1;
	}
}
