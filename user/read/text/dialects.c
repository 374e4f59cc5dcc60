// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "dialects.h"

#define BLANKS		" \t\n"
#define VECTOR		64

const struct dialect dialects[] = {
	{ ',', BLANKS }, { ';', BLANKS }, { '\t', "\n " }, { '|', BLANKS }, { ':', BLANKS },
	{ '/', BLANKS },
	{ '&', BLANKS "\\" },	/* LaTeX ends a row with two backslashes */
	{ ']', BLANKS "[" },	/* [0][1][0] */
	{ ' ', BLANKS },
	{ 0, " " },
};

const struct dialect *const comma_dialect = &dialects[0];
const struct dialect *const bars_dialect = &dialects[3];
const struct dialect *const blanks_dialect = &dialects[ARRAY_SIZE(dialects) - 2];
const struct dialect *const drawing_dialect = &dialects[ARRAY_SIZE(dialects) - 1];

static bool separates(const struct dialect *dialect, u8 symbol)
{
	return dialect->separator == ' ' ? is_blank(symbol) : symbol == dialect->separator;
}

/* The quote that closes one at @at, if there is one and the cell ends with it. */
static const u8 *closing_quote(const struct dialect *dialect, const u8 *at, const u8 *end)
{
	const u8 *quote = at < end && is_one_of(*at, "\"'") ? memchr(at + 1, *at, end - at - 1) :
							       NULL;

	if (quote && (quote + 1 == end || is_blank(quote[1]) || separates(dialect, quote[1])))
		return quote;
	return NULL;
}

/* Returns false after the line's last cell. */
bool next_cell(struct splitter *splitter)
{
	const struct dialect *dialect = splitter->dialect;
	const u8 *begin = splitter->rest.begin, *end = splitter->rest.end, *stop, *quote;

	if (begin >= end)
		return false;
	if (!dialect->separator) {
		splitter->cell = (struct line){ begin, begin + (*begin != ' '), 0 };
		splitter->rest.begin++;
		return true;
	}
	while (begin < end && is_one_of(*begin, dialect->padding))
		begin++;
	quote = closing_quote(dialect, begin, end);
	for (stop = quote ?: begin; stop < end && !separates(dialect, *stop);)
		stop++;
	splitter->rest.begin = stop + 1;
	while (stop > begin && is_one_of(stop[-1], dialect->padding))
		stop--;
	splitter->cell = (struct line){ quote ? begin + 1 : begin, quote ?: stop, 0 };
	return true;
}

/* True for a line such as "0,1,1,0". Large files are like that, and need no splitting. */
bool is_regular(const struct dialect *dialect, struct line line)
{
	const u8 separator = dialect->separator, *at = line.begin;
	u8 faults = 0;

	/* The compiler turns a loop of a fixed length into vector instructions. */
	for (; !faults && line.end - at > 2 * VECTOR; at += 2 * VECTOR)
		for (size_t i = 0; i < VECTOR; i++)
			faults |= (at[2 * i] <= ' ') | (at[2 * i] == separator) |
				  (at[2 * i + 1] != separator);
	for (; !faults && at < line.end; at += 2)
		faults = *at <= ' ' || *at == separator ||
			 (at + 1 < line.end && at[1] != separator);
	return !faults;
}

/* Blank cells at the end do not count, since editors and spreadsheets add and drop them. */
u32 count_cells(const struct dialect *dialect, struct line line)
{
	struct splitter splitter = { dialect, line, {} };
	u32 count = 0;

	if (!dialect->separator)
		return length_of(line);
	if (is_regular(dialect, line))
		return DIV_ROUND_UP(length_of(line), 2);
	for (u32 number = 1; next_cell(&splitter); number++)
		if (length_of(splitter.cell))
			count = number;
	return count;
}

u32 leading_blanks(const struct dialect *dialect, struct line line)
{
	struct splitter splitter = { dialect, line, {} };
	u32 count = 0;

	while (next_cell(&splitter) &&
	       (!length_of(splitter.cell) || *splitter.cell.begin == '\t'))
		count++;
	return count;
}
