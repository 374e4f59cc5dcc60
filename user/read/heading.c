// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <ctype.h>
#include <stdio.h>

#include "heading.h"

#define MOST_AXES	4
#define WORD_BYTES	16

/* Each list has a space on both sides of each word. */
#define START_WORDS	" start source src from origin begin entry entrance s a p "
#define GOAL_WORDS	" goal end target to dst dest destination finish exit g e t d b q "
#define ROW_WORDS	" row r y "
#define COL_WORDS	" col column c x "

/**
 * struct mentions - what the words of a heading have named, in order
 * @is_col: for each axis, whether it is a column and not a row
 * @axes: how many axes
 * @first_end: the end that was named first, or %ENDS
 * @has_start: some word has named the start
 * @has_x_y: an axis has been called x or y
 * @has_row_col: and one a row or a column. A line with both explains its names, and is no heading.
 * @has_others: some word has named nothing, so the line may be a sentence
 */
struct mentions {
	bool is_col[MOST_AXES];
	u32 axes;
	enum end first_end;
	bool has_start;
	bool has_x_y;
	bool has_row_col;
	bool has_others;
};

static bool is_listed(const char *list, const char *word, size_t length)
{
	char padded[WORD_BYTES + 3];

	snprintf(padded, sizeof(padded), " %.*s ", (int)length, word);
	return length && length <= WORD_BYTES && strcasestr(list, padded);
}

/* True if one part of a word is empty or names an end, and the other is empty or names an axis. */
static bool take_parts(struct mentions *mentions, const char *end, size_t end_length,
		       const char *axis, size_t axis_length)
{
	const bool start = is_listed(START_WORDS, end, end_length);
	const bool col = is_listed(COL_WORDS, axis, axis_length);

	if (end_length && !start && !is_listed(GOAL_WORDS, end, end_length))
		return false;
	if (axis_length && !col && !is_listed(ROW_WORDS, axis, axis_length))
		return false;
	if (end_length && mentions->first_end == ENDS)
		mentions->first_end = start ? START : GOAL;
	mentions->has_start |= start;
	if (axis_length && strchr("xyXY", *axis))
		mentions->has_x_y = true;
	else if (axis_length)
		mentions->has_row_col = true;
	if (axis_length && mentions->axes++ < MOST_AXES)
		mentions->is_col[mentions->axes - 1] = col;
	return true;
}

/* A word names an end, an axis, or both, as "startX" and "yg" do. */
static void take_word(struct mentions *mentions, const char *word, size_t length)
{
	for (size_t split = 0; split < length && split <= WORD_BYTES; split++)
		if (take_parts(mentions, word, split, word + split, length - split) ||
		    take_parts(mentions, word + split, length - split, word, split))
			return;
	mentions->has_others = true;
}

/* One pair holds for both ends, but not in a sentence, which may say "x down, y across". */
static bool take_axes(struct query_order *order, const struct mentions *mentions)
{
	const bool *first = mentions->is_col, *second = mentions->axes == 2 ? first : first + 2;

	if (mentions->axes != MOST_AXES && (mentions->axes != 2 || mentions->has_others))
		return false;
	if (first[0] == first[1] || second[0] == second[1] ||
	    (mentions->has_x_y && mentions->has_row_col))
		return false;
	*order = (struct query_order){ true, { *first, *second }, false };
	return true;
}

static struct mentions mentions_in(const char *text)
{
	struct mentions mentions = { .first_end = ENDS };

	while (*text) {
		size_t length = 0;

		while (isalpha((u8)text[length]))
			length++;
		if (length)
			take_word(&mentions, text, length);
		text += length ?: 1;
	}
	return mentions;
}

bool is_sure_heading(const char *text)
{
	const struct mentions mentions = mentions_in(text);

	return mentions.axes > 1 && !mentions.has_others;
}

bool read_heading(struct query_order *order, const char *text)
{
	const struct mentions mentions = mentions_in(text);

	if (mentions.axes > 1 && !take_axes(order, &mentions))
		return false;
	if (mentions.has_start && (!mentions.has_others || mentions.axes == MOST_AXES))
		order->goal_first = mentions.first_end == GOAL;
	return true;
}
