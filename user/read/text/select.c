// SPDX-License-Identifier: GPL-2.0 OR MIT
/* --lines. The other lines go before anything looks at them, so they need not even be text. */
#include "text.h"

/* Just past the line that begins at @at. A line ends with LF, CR or both. */
static const u8 *after_line(const u8 *at, const u8 *end)
{
	while (at < end && *at != '\n' && *at != '\r')
		at++;
	if (at == end)
		return end;
	return at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1);
}

int select_lines(struct source *source)
{
	const struct line_range wanted = source->options->lines;
	const u8 *end = source->text + source->size, *first = source->text, *at = first;

	if (!wanted.first)
		return STATUS_OK;
	for (u32 passed = 0; passed < wanted.last; passed++) {
		if (at == end)
			return refuse(source, NULL,
				      "--lines ends at %u, but the file has %u line%s", wanted.last,
				      passed, plural(passed));
		if (passed + 1 == wanted.first)
			first = at;
		at = after_line(at, end);
	}
	source->size = at - first;
	memmove(source->text, first, source->size);
	source->text[source->size] = '\0';
	return STATUS_OK;
}
