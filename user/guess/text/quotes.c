// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Removes the quotes of a program's long string, or of Markdown's code block, round a maze. */
#include "guess/guess.h"

static bool ends_with(struct line text, const char *symbols)
{
	return length_of(text) && is_one_of(text.end[-1], symbols);
}

/* If a multi-line string or a code block opens or closes on @line, keeps the part inside it. */
static struct line inside_fence(struct line line, bool *opened)
{
	static const char *const fences[] = { "\"\"\"", "'''", "```", "`" };

	for (size_t i = 0; i < ARRAY_SIZE(fences); i++) {
		size_t length = strlen(fences[i]);
		const u8 *at = memchr(line.begin, *fences[i], length_of(line)), *after;

		if (!at || !starts_with(at, fences[i]))
			continue;
		after = at + length;
		if (memchr(after, *at, line.end - after))
			break;
		/* Python may have a letter before the quotes, and a backslash after them. */
		if (ends_with(trimmed(line.begin, at - (at > line.begin && at[-1] == 'r')), "=(")) {
			*opened = true;
			return trimmed(after, line.end - (line.end[-1] == '\\'));
		}
		if (length == 1 && !*opened)
			break;
		*opened = false;
		return trimmed(line.begin, at);
	}
	return line;
}

void guess_long_string(struct source *source)
{
	struct lines *lines = &source->lines, longest = {};
	u32 first = 0, strings = 0;
	bool opened = false;

	if (!has_any(source, "\"'`"))
		return;
	for (u32 i = 0; i < lines->count; i++) {
		bool was_open = opened;

		lines->at[i] = inside_fence(lines->at[i], &opened);
		if (!was_open)
			first = i;
		if (!was_open || opened)
			continue;
		strings++;
		if (i - first >= longest.count)
			longest = (struct lines){ lines->at + first, i - first + 1 };
	}
	if (strings) {
		memmove(lines->at, longest.at, longest.count * sizeof(*lines->at));
		lines->count = longest.count;
	}
}
