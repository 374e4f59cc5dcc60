/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * A symbol is one byte that stands for a character or for a cell's whole text, such as "255".
 * ASCII stands for itself; anything else gets the next free byte from 128 on.
 */
#ifndef MAZECTL_SYMBOLS_H
#define MAZECTL_SYMBOLS_H

#include <iconv.h>
#include <stdio.h>
#include <strings.h>

#include "base/report.h"

#define SYMBOLS		256
#define SYMBOL_NAME	24

/* A cell that the file leaves out: past the end of a short row, or empty in a table. */
#define SYMBOL_MISSING	0
/* The full block, U+2588. */
#define SYMBOL_BLOCK	128
/* Stands for every new character once the table is full. */
#define SYMBOL_OTHER	255

/* The characters that files use by custom, though not all files in the same way. */
#define WALL_SYMBOLS	"#%@Xxb"
#define OPEN_SYMBOLS	" .-_Oo"
#define START_LETTERS	"SsAP"
#define GOAL_LETTERS	"GgEeBF"

/**
 * struct symbols - the symbols of one file
 * @name: each one's text in UTF-8
 * @first: for one of several characters, where it first stood in the file
 * @letter: it is a letter of some script
 * @flagged: the flags have named the symbols from SYMBOL_BLOCK up to this one
 * @next: the next free symbol
 * @of_character: for each code point its symbol, or 0 before it has one
 * @decoder: from UTF-8
 * @encoder: to UTF-8
 */
struct symbols {
	char name[SYMBOLS][SYMBOL_NAME];
	const u8 *first[SYMBOLS];
	bool letter[SYMBOLS];
	u32 flagged;
	u32 next;
	u8 *of_character;
	iconv_t decoder;
	iconv_t encoder;
};

void symbols_init(struct symbols *symbols);
void symbols_free(struct symbols *symbols);
bool symbols_decode(struct symbols *symbols, u8 *text, size_t *size);
bool text_has_cell_form(const struct symbols *symbols, const u8 *text, size_t length);
bool text_is_cell(const struct symbols *symbols, const u8 *text, size_t length);
u8 symbol_of_text(struct symbols *symbols, const u8 *text, size_t length, u8 *cost);

#define MAX_COST	255
/* No table has room for a symbol for each cost, so those of several digits share this one. */
#define ANY_COST	"a cost"

/* cost_of_name() gives 1 to MAX_COST, or one of these. */
enum { COST_WALL = 0, COST_INVALID = -1, COST_NO_NUMBER = -2 };

int cost_of_name(const char *name);

static inline bool is_digit(u8 symbol)
{
	return symbol >= '0' && symbol <= '9';
}

static inline bool is_blank(u8 symbol)
{
	return symbol == ' ' || symbol == '\t' || symbol == '\n';
}

static inline bool is_one_of(u8 symbol, const char *set)
{
	return symbol && strchr(set, symbol);
}

/* In any letter case. */
static inline bool starts_with(const u8 *text, const char *prefix)
{
	return !strncasecmp((const char *)text, prefix, strlen(prefix));
}

#endif
