/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* From a file's bytes to its symbols and lines. */
#ifndef MAZECTL_TEXT_H
#define MAZECTL_TEXT_H

#include "read/source.h"

#define MAX_LINES	(1 << 20)

int select_lines(struct source *source);
int decode_text(struct source *source);
/* The lines lose their comments. If there are too many, the source gets none. */
void split_lines(struct source *source);

int remove_colours(struct source *source);
struct line trimmed(const u8 *begin, const u8 *end);
struct line without_indent(struct line line);
bool is_wordy(struct line line);
u32 parse_numbers(const u8 *begin, const u8 *end, u64 *numbers, u32 most);

static inline const u8 *line_begin(const struct source *source, const u8 *at)
{
	const u8 *before = memrchr(source->text, '\n', at - source->text);

	return before ? before + 1 : source->text;
}

static inline const u8 *line_end(const u8 *at)
{
	return (const u8 *)strchrnul((const char *)at, '\n');
}

/* For a few @symbols, memchr() is much faster than strpbrk(). */
static inline bool has_any(const struct source *source, const char *symbols)
{
	while (*symbols && !memchr(source->text, *symbols, source->size))
		symbols++;
	return *symbols;
}

static inline bool has_only(struct line line, const char *symbols)
{
	return strspn((const char *)line.begin, symbols) >= length_of(line);
}

static inline bool contains(struct line line, const char *text)
{
	return memmem(line.begin, length_of(line), text, strlen(text));
}

static inline u8 character_at(struct line line, size_t col)
{
	return col < length_of(line) ? line.begin[col] : ' ';
}

static inline struct line span_of(struct lines lines)
{
	return (struct line){ .begin = lines.at[0].begin, .end = lines.at[lines.count - 1].end };
}

#endif
