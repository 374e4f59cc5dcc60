// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#include "symbols.h"

#define CODE_POINTS	0x110000
#define DECODE_CHUNK	4096
#define PLAIN_BLOCK	128
#define LONGEST_CELL	64
/* Letters get symbols only below this, so that a long title leaves some for the maze. */
#define LAST_LETTER	192

/* Characters that people type, or programs put, in the place of an ASCII one. 0 is nothing. */
static const struct {
	wchar_t first, last;
	u8 ascii;
} lookalikes[] = {
	{ 0x0085, 0x0085, '\n' }, { 0x2028, 0x2029, '\n' },
	{ 0x00a0, 0x00a0, ' ' }, { 0x1680, 0x1680, ' ' }, { 0x2000, 0x200a, ' ' },
	{ 0x202f, 0x202f, ' ' }, { 0x205f, 0x205f, ' ' }, { 0x3000, 0x3000, ' ' },
	{ 0x200b, 0x200f, 0 }, { 0x2060, 0x2060, 0 }, { 0xfe0e, 0xfe0f, 0 }, { 0xfeff, 0xfeff, 0 },
	{ 0x060c, 0x060c, ',' }, { 0x3001, 0x3001, ',' }, { 0x00d7, 0x00d7, 'x' },
	{ 0x2018, 0x2019, '\'' }, { 0x201c, 0x201e, '"' }, { 0x2212, 0x2212, '-' },
	/* Box drawing: the straight lines, and then every corner and junction. */
	{ 0x2500, 0x2501, '-' }, { 0x2550, 0x2550, '-' }, { 0x2502, 0x2503, '|' },
	{ 0x2551, 0x2551, '|' }, { 0x250c, 0x2570, '+' }, { 0x2574, 0x257f, '+' },
};

/* Gives the next free symbol if none has this name. */
static u32 find_symbol(const struct symbols *symbols, const char *name)
{
	u32 symbol = SYMBOL_BLOCK;

	while (symbol < symbols->next && strcmp(symbols->name[symbol], name) != 0)
		symbol++;
	return symbol;
}

static u8 symbol_named(struct symbols *symbols, const char *name)
{
	u32 symbol = find_symbol(symbols, name);

	if (symbol == symbols->next && symbol != SYMBOL_OTHER)
		snprintf(symbols->name[symbols->next++], SYMBOL_NAME, "%s", name);
	return symbol;
}

static u8 new_symbol(struct symbols *symbols, wchar_t character)
{
	bool letter = (character >= 0xc0 && character < 0x2000) ||
		      (character >= 0x3040 && character < 0xd800);
	char name[SYMBOL_NAME] = "", *in = (char *)&character, *out = name;
	size_t left = sizeof(character), room = sizeof(name) - 1;
	u8 symbol;

	/* The full-width forms mirror ASCII. */
	if (character >= 0xff01 && character <= 0xff5e)
		return character - 0xff01 + '!';
	for (size_t i = 0; i < ARRAY_SIZE(lookalikes); i++)
		if (character >= lookalikes[i].first && character <= lookalikes[i].last)
			return lookalikes[i].ascii;
	if (letter && symbols->next >= LAST_LETTER)
		return SYMBOL_OTHER;

	iconv(symbols->encoder, &in, &left, &out, &room);
	symbol = symbol_named(symbols, name);
	symbols->letter[symbol] |= letter;
	return symbol;
}

void symbols_init(struct symbols *symbols)
{
	*symbols = (struct symbols){
		.next = SYMBOL_BLOCK,
		.of_character = must(calloc(CODE_POINTS, 1)),
		.decoder = iconv_open("WCHAR_T", "UTF-8"),
		.encoder = iconv_open("UTF-8", "WCHAR_T"),
	};
	for (int ascii = 1; ascii < SYMBOL_BLOCK; ascii++) {
		symbols->name[ascii][0] = (char)ascii;
		symbols->letter[ascii] = isalpha(ascii);
		symbols->of_character[ascii] = ascii;
	}
	new_symbol(symbols, 0x2588);
	symbols->name[SYMBOL_OTHER][0] = '?';
	symbols->letter[SYMBOL_OTHER] = true;
}

void symbols_free(struct symbols *symbols)
{
	iconv_close(symbols->decoder);
	iconv_close(symbols->encoder);
	free(symbols->of_character);
}

/* The length of a stretch at the start of @text that decodes to itself: ASCII with Unix lines. */
static size_t plain_prefix(const u8 *text, size_t size)
{
	size_t length = 0;

	/* The compiler turns a loop of a fixed length into vector instructions. */
	for (; length + PLAIN_BLOCK <= size; length += PLAIN_BLOCK) {
		const signed char *block = (const signed char *)text + length;
		u8 others = 0;

		/* The bytes of the characters beyond ASCII are negative. */
		for (size_t i = 0; i < PLAIN_BLOCK; i++)
			others += (block[i] < ' ') & (block[i] != '\n');
		if (others)
			break;
	}
	return length;
}

/*
 * Rewrites UTF-8 in place as a symbol a character, with '\n' for every kind of line end, and
 * updates @size. Returns false at the first thing that is not text; @size is then its place.
 */
bool symbols_decode(struct symbols *symbols, u8 *text, size_t *size)
{
	u8 *of_character = symbols->of_character, *out = text + plain_prefix(text, *size);
	bool valid = true, after_return = false;
	size_t left = text + *size - out;
	char *in = (char *)out;

	while (left && valid) {
		wchar_t chunk[DECODE_CHUNK], *end = chunk;
		size_t room = sizeof(chunk);

		valid = iconv(symbols->decoder, &in, &left, (char **)&end, &room) != (size_t)-1 ||
			errno == E2BIG;
		for (const wchar_t *at = chunk; at < end; at++) {
			if (*at >= ' ' && *at < SYMBOL_BLOCK) {
				*out++ = *at;
			} else if (!*at || *at >= CODE_POINTS) {
				valid = false;
				break;
			} else if (*at == '\r' || *at == '\n' || *at == '\f') {
				if (!after_return || *at != '\n')
					*out++ = '\n';
			} else {
				if (!of_character[*at])
					of_character[*at] = new_symbol(symbols, *at);
				if (of_character[*at])
					*out++ = of_character[*at];
			}
			after_return = *at == '\r';
		}
	}
	*size = out - text;
	return valid;
}

/* A fast path for "1.0", "1,00" or "1.0e+00": returns the digit, or 0 for any other text. */
static u8 plain_digit(const u8 *text, size_t length)
{
	size_t i = 2;

	if (!is_digit(text[0]) || (text[1] != '.' && text[1] != ','))
		return 0;
	while (i < length && text[i] == '0')
		i++;
	return i == length || (length - i == 4 && !memcmp(text + i, "e+00", 4)) ? text[0] : 0;
}

/* Rewrites a number in its shortest form. Digits after a leading zero are a packed row instead. */
static bool simplify_number(char *text, size_t size)
{
	char *comma = strchr(text, ','), *end;
	double value;

	if (text[strspn(text, "0123456789+-.,eE")] || (text[0] == '0' && is_digit(text[1])))
		return false;
	if (comma)
		*comma = '.';
	value = strtod(text, &end);
	if (*end) {
		if (comma)
			*comma = ',';
		return false;
	}
	/* Plain whole numbers need no rewriting. Adding zero turns -0 into 0. */
	if (text[0] == '+' || text[1] == '0' || strpbrk(text, ".eE"))
		snprintf(text, size, "%.15g", value + 0.0);
	return true;
}

static bool is_infinity(const char *name)
{
	static const char *const names[] = { "inf", "infinity", "np.inf", "math.inf", "\u221e" };

	name += is_one_of(*name, "+-");
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (!strcasecmp(name, names[i]))
			return true;
	return false;
}

/* Spells a text of two or more characters so that "1.0" and "True" are both "1". */
static bool spell(const struct symbols *symbols, const u8 *text, size_t length, char *name)
{
	size_t used = 0, i;

	for (i = 0; i < length && used + SYMBOL_NAME < LONGEST_CELL; i++)
		used = stpcpy(name + used, symbols->name[text[i]]) - name;
	if (!strcasecmp(name, "true") || !strcasecmp(name, "false")) {
		snprintf(name, LONGEST_CELL, "%d", used == strlen("true"));
		return true;
	}
	if (is_infinity(name)) {
		snprintf(name, LONGEST_CELL, "%s", "inf");
		return true;
	}
	return i == length && simplify_number(name, LONGEST_CELL);
}

/* True for one character, a number or a truth value. */
bool text_has_cell_form(const struct symbols *symbols, const u8 *text, size_t length)
{
	char name[LONGEST_CELL];

	return length <= 1 || plain_digit(text, length) || spell(symbols, text, length, name);
}

/* The same, and also true for a word that a flag has named. */
bool text_is_cell(const struct symbols *symbols, const u8 *text, size_t length)
{
	char name[LONGEST_CELL];

	if (text_has_cell_form(symbols, text, length))
		return true;
	spell(symbols, text, length, name);
	return symbols->letter[*text] && find_symbol(symbols, name) < symbols->flagged;
}

/* With @cost, a valid one goes there, and has a symbol of its own only if a flag has named it. */
u8 symbol_of_text(struct symbols *symbols, const u8 *text, size_t length, u8 *cost)
{
	char name[LONGEST_CELL];
	size_t cut = SYMBOL_NAME - 1;
	u8 symbol;

	if (length <= 1)
		return length ? text[0] : SYMBOL_MISSING;
	if (plain_digit(text, length))
		return text[0];

	memset(name, 0, sizeof(name));
	spell(symbols, text, length, name);
	if (!name[1])
		return name[0];
	if (cost && cost_of_name(name) > 0) {
		*cost = cost_of_name(name);
		if (find_symbol(symbols, name) == symbols->next)
			return symbol_named(symbols, ANY_COST);
	}
	/* Cut a long name between two characters. */
	while ((name[cut] & 0xc0) == 0x80)
		cut--;
	name[cut] = '\0';
	symbol = symbol_named(symbols, name);
	symbols->first[symbol] = symbols->first[symbol] ?: text;
	return symbol;
}

int cost_of_name(const char *name)
{
	double value;
	char *end;

	if (is_infinity(name))
		return COST_WALL;
	value = strtod(name, &end);
	if (end == name || *end || name[strspn(name, "0123456789+-.eE")])
		return COST_NO_NUMBER;
	if (value <= 0)
		return COST_WALL;
	return value <= MAX_COST && value == (int)value ? (int)value : COST_INVALID;
}
