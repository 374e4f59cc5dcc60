// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A key beside the maze, such as "0 = wall" or "X = start", is never obeyed, since keys come in any
 * language and layout. But a guess that is at odds with one is refused.
 */
#include "guess/remarks.h"
#include "symbols.h"

/* So many characters on either side of the word "wall" may belong to its clause. */
#define CLAUSE_REACH	16
/* A symbol stands no further than this before its meaning. */
#define LINK_REACH	10
#define QUOTES		" '\"`"
#define NAME_LETTERS	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"

static const char *const wall_words[] = { "wall", "obstacle", "blocked", NULL };
static const char *const floor_words[] = { "path", "floor", "open", "free", "corridor",
					   "walk", "empty", "space", NULL };
/* What joins a symbol to its meaning. */
static const char *const links[] = { "=", ":", "- ", "is the ", "is a ", "is ", "are " };

/* Whether a link, with any blanks and quotes round it, fills the text from @begin to @end. */
static bool is_link(const u8 *begin, const u8 *end)
{
	begin += strspn((const char *)begin, QUOTES);
	for (size_t i = 0; i < ARRAY_SIZE(links); i++) {
		const size_t length = strlen(links[i]);

		if (starts_with(begin, links[i]) &&
		    begin + length + strspn((const char *)begin + length, QUOTES) == end)
			return true;
	}
	return false;
}

/* Whether the character at @at stands alone, and the text gives it the meaning of @word. */
static bool is_called(struct line text, const u8 *at, const u8 *word)
{
	const u8 *word_end = word;

	if (*at == ' ' || !begins_word(text, at) || isalnum(at[1]) || at[1] == *at)
		return false;
	/* For "wall" and "walk", a digit or a capital anywhere in the clause will do. */
	if ((is_digit(*at) || isupper(*at)) && starts_with(word, "wal"))
		return true;
	while (isalpha(*word_end))
		word_end++;
	if (at < word)
		return is_link(at + 1, word);
	/* In "Path: 1 2" or "path: #.#", more follows. */
	return is_link(word_end, at) &&
	       (!at[1] || is_one_of(at[1 + strspn((const char *)at + 1, QUOTES)], CLAUSE_ENDS));
}

/*
 * Where @word is in a list of names, as in "WALL, PATH = 0, 1" or "enum { WALL, PATH }", gives the
 * symbol that goes with its place in that list. Otherwise gives 0.
 */
static u8 listed_symbol(struct line text, const u8 *word)
{
	const char *end = (const char *)word + strspn((const char *)word, NAME_LETTERS ", \t\n");
	const u8 *begin = word;
	u32 place = 0;

	while (begin > text.begin && is_one_of(begin[-1], *end == '}' ? NAME_LETTERS ", \t\n" :
									NAME_LETTERS ", "))
		place += *--begin == ',';
	if (!place && !memchr(word, ',', end - (const char *)word))
		return 0;
	if ((*end == '}' && begin > text.begin && begin[-1] == '{') ||
	    starts_with((const u8 *)end, "= range("))
		return place < 10 ? '0' + place : 0;
	if (*end != '=' || (begin > text.begin && begin[-1] != '\n') ||
	    memchr(word, '\n', end - (const char *)word))
		return 0;
	for (; place; place--) {
		end += 1 + strcspn(end + 1, ",\n");
		if (*end != ',')
			return 0;
	}
	end += 1 + strspn(end + 1, " ([");
	end += is_one_of(*end, "'\"");
	return *end && !isalnum((u8)end[1]) ? *end : 0;
}

/* The symbol with the role @rival that the clause round @word means, unless one with @role is. */
static u8 miscalled(const struct legend *legend, struct line text, const u8 *word, enum role role,
		    enum role rival)
{
	const u8 *at = word;
	u8 symbol = listed_symbol(text, word);

	if (symbol)
		return legend->role[symbol] == rival ? symbol : 0;
	while (at > text.begin && word - at < CLAUSE_REACH && !is_one_of(at[-1], CLAUSE_ENDS))
		at--;
	for (; at < text.end && at - word < CLAUSE_REACH && !is_one_of(*at, CLAUSE_ENDS); at++) {
		if (!is_called(text, at, word))
			continue;
		if (legend->role[*at] == role)
			return 0;
		/* Any letter or sign that is called an endpoint must be that one. */
		if (legend->role[*at] == rival ||
		    (role >= ROLE_START && legend->role[*at] && !is_digit(*at)))
			symbol = *at;
	}
	return symbol;
}

/**
 * struct meaning - a role that a key may give
 * @words: the words for it
 * @role: the role
 * @rival: the role that it can be mixed up with
 * @flag: the flag that states it
 * @flag_name: that flag's name
 */
struct meaning {
	const char *const *words;
	enum role role;
	enum role rival;
	enum read_flag flag;
	const char *flag_name;
};

static int check_meanings(const struct symbol_counts *counts, const struct legend *legend,
			  const struct meaning pair[2])
{
	const struct line texts[] = { text_before(counts), text_after(counts) };

	for (size_t i = 0; i < 2 * ARRAY_SIZE(texts); i++) {
		const struct meaning *meaning = &pair[i / ARRAY_SIZE(texts)];
		const struct line text = texts[i % ARRAY_SIZE(texts)];

		for (const u8 *at = text.begin; at < text.end; at++) {
			const u8 symbol = has_word_at(text, at, meaning->words) ||
				(meaning->role == ROLE_WALL && starts_with(at, "wall")) ?
				miscalled(legend, text, at, meaning->role, meaning->rival) : 0;
			const char *name = name_of(counts->source, symbol);

			if (!symbol || !counts->count[symbol])
				continue;
			choose(suggest(counts->source), meaning->flag, "%s", name);
			return refuse(counts->source, at, "this seems to call '%s' the %s, %s --%s",
				      name, *meaning->words,
				      "though the maze looks otherwise; give", meaning->flag_name);
		}
	}
	return STATUS_OK;
}

/* The word that the key gives for @symbol, as in "* = lava", or NULL. */
static const u8 *find_meaning(struct line text, u8 symbol)
{
	for (const u8 *word = text.begin; word < text.end; word++)
		for (const u8 *at = word - min_t(size_t, word - text.begin, LINK_REACH);
		     isalpha(*word) && begins_word(text, word) && at < word; at++)
			if (*at == symbol && begins_word(text, at) && !isalnum(at[1]) &&
			    is_link(at + 1, word))
				return word;
	return NULL;
}

/* A second wall or floor is only custom. A key that calls it something else puts it in doubt. */
static int check_second_terrain(const struct symbol_counts *counts, const struct legend *legend,
				struct line text)
{
	bool walls[SYMBOLS] = {}, has_role[ROLE_GOAL + 1] = {};
	u8 symbol;

	for_each_symbol(symbol, counts) {
		walls[symbol] = legend->role[symbol] == ROLE_WALL;
		has_role[legend->role[symbol]] |= firm_role(symbol) == legend->role[symbol];
	}
	for_each_symbol(symbol, counts) {
		const bool is_second = !firm_role(symbol) && !is_marker(legend, symbol) &&
				       !legend->cost[symbol] && has_role[legend->role[symbol]];
		const u8 *word = is_second ? find_meaning(text, symbol) : NULL;

		if (!word || has_word_at(text, word, walls[symbol] ? wall_words : floor_words) ||
		    has_word_at(text, word, end_names[START]) ||
		    has_word_at(text, word, end_names[GOAL]))
			continue;
		for (int turn = 0; turn < 2; turn++) {
			walls[symbol] = !walls[symbol];
			choose_symbols(suggest(counts->source), READ_WALL, counts, walls);
		}
		return refuse(counts->source, word, "this gives '%s' a meaning of its own; %s",
			      name_of(counts->source, symbol), "give --wall");
	}
	return STATUS_OK;
}

int check_key_to_walls(const struct symbol_counts *counts, const struct legend *legend)
{
	static const struct meaning pair[] = {
		{ wall_words, ROLE_WALL, ROLE_OPEN, READ_WALL, "wall" },
		{ floor_words, ROLE_OPEN, ROLE_WALL, READ_OPEN, "open" },
	};

	if (walls_are_stated(counts) || counts->grid->walls_between)
		return STATUS_OK;
	return check_second_terrain(counts, legend, text_before(counts)) ?:
	       check_second_terrain(counts, legend, text_after(counts)) ?:
	       check_meanings(counts, legend, pair);
}

int check_key_to_ends(const struct symbol_counts *counts, const struct legend *legend)
{
	static const struct meaning pair[] = {
		{ end_names[START], ROLE_START, ROLE_GOAL, READ_START, "start" },
		{ end_names[GOAL], ROLE_GOAL, ROLE_START, READ_GOAL, "goal" },
	};
	const u32 *stated = counts->source->options->end_count;

	if (stated[START] || stated[GOAL])
		return STATUS_OK;
	return check_meanings(counts, legend, pair);
}
