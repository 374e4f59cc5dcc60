// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "lines.h"
#include "rules.h"

/* More than this is no word of a title, and more than this no title. */
#define LONGEST_WORD	40
#define LONGEST_PROSE	4096
#define SAMPLES		64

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

/* Letters can be cells too. A word has variety, and a letter that is no known symbol. */
static bool is_word(const struct source *source, const u8 *word, size_t length)
{
	size_t distinct = 0;
	bool unknown = false;

	if (length > LONGEST_WORD)
		return false;
	for (size_t i = 0; i < length; i++) {
		distinct += word[i] == SYMBOL_OTHER || !memchr(word, word[i], i);
		unknown |= !is_known_symbol(source, word[i]);
	}
	if (!strncasecmp((const char *)word, "true", length) ||
	    !strncasecmp((const char *)word, "false", length))
		return false;
	return unknown && distinct >= (word[0] < SYMBOL_BLOCK ? 3 : 2) && 2 * distinct > length;
}

bool has_words(const struct source *source, struct line line)
{
	const u8 *end = line.begin + min_t(size_t, length_of(line), LONGEST_PROSE);

	for (const u8 *at = line.begin; at < end; at++) {
		const u8 *word = at;

		while (at < line.end && source->symbols.letter[*at])
			at++;
		if (at > word && is_word(source, word, at - word))
			return true;
	}
	return false;
}

/* Words, nothing, or the fence around a block of code or a long string. */
static bool is_prose(const struct source *source, struct line line)
{
	struct line text = without_indent(line);

	if (length_of(text) >= 3 && is_one_of(text.end[-1], "`\"'") &&
	    text.end[-2] == text.end[-1] && text.end[-3] == text.end[-1])
		return true;
	return !length_of(text) || !strncmp((const char *)text.begin, "//", 2) ||
	       has_words(source, text);
}

/* Drops the prose above and below a maze. */
struct lines without_prose(const struct source *source, struct lines lines)
{
	while (lines.count && is_prose(source, lines.at[0]))
		drop_first(&lines);
	while (lines.count && is_prose(source, lines.at[lines.count - 1]))
		lines.count--;
	return lines;
}

/* A line that is surely a row: a long one from the lower half, below any headings. */
struct line typical_line(const struct source *source, struct lines lines)
{
	struct line best = lines.at[lines.count - 1];
	u32 looked = 0;

	for (u32 i = lines.count / 2; i < lines.count && looked < SAMPLES; i++) {
		looked += length_of(lines.at[i]) > 0;
		if (length_of(lines.at[i]) > length_of(best) && !is_prose(source, lines.at[i]))
			best = lines.at[i];
	}
	return best;
}

/* Counts the whole numbers of a text that has nothing else, and stores the first @most. */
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

/* Takes a line of whole numbers, and returns false for any other. */
bool size_line_add(struct size_line *size, struct line line)
{
	u32 have = min_t(u32, size->count, 2);
	u32 count = parse_numbers(line.begin, line.end, size->numbers + have, 2 - have);

	if (count && !size->where)
		size->where = line.begin;
	size->count += count;
	return count;
}

/* A size comes in either order, or as one number for a square. */
bool size_line_says(const struct size_line *size, u64 rows, u64 cols)
{
	u64 first = size->numbers[0], second = size->numbers[size->count > 1];

	return size->count &&
	       ((first == rows && second == cols) || (first == cols && second == rows));
}

int size_line_check(struct source *source, const struct size_line *size, u64 rows, u64 cols)
{
	u64 first = size->numbers[0], second = size->numbers[size->count > 1];
	const struct endpoint *ends = source->reading->ends;

	if (!size->count)
		return STATUS_OK;
	if (check_size(source, size->where, first, second))
		return STATUS_LIMIT;
	if (!size_line_says(size, rows, cols))
		return refuse(source, size->where,
			      "the size line says %llu x %llu, but the grid is %llu x %llu", first,
			      second, rows, cols);
	if (size->count <= 2)
		return STATUS_OK;

	/* They may be endpoints, in any order and from any base. */
	for (int end = START; end < ENDS; end++)
		if (!ends[end].placed && !ends[end].symbol)
			return refuse(source, size->where, "%s; %s",
				      "there are more numbers than a size above the grid",
				      "give the endpoints with --start and --goal");
	assume(source, "the numbers after the size do not matter");
	return STATUS_OK;
}
