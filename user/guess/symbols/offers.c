// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The refusals about symbols, and the flags that they suggest. */
#include "symbols.h"

/* A message lists no more symbols than this. */
#define MOST_LISTED	6
/* Without a customary wall, each of so many common symbols is suggested as the wall. */
#define MOST_WALLS	3
/* So many different numbers are more likely costs than a wall, a floor and two markers. */
#define MANY_NUMBERS	5
/* An open symbol that covers no more than this may mark endpoints, or things to collect. */
#define MOST_RARE	SHARE(1, 10)
#define MOST_CANDIDATES	3

struct symbol_list {
	char text[CAUSE_BYTES];
};

/* The commonest symbols, each with its count. */
static struct symbol_list list_symbols(const struct symbol_counts *counts)
{
	struct symbol_list list = {};

	for (u32 i = 0; i < counts->kinds && i < MOST_LISTED; i++)
		append(list.text, "%s'%s' (%u)", i ? ", " : "",
		       name_of(counts->source, counts->symbols[i]),
		       counts->count[counts->symbols[i]]);
	if (counts->kinds > MOST_LISTED)
		append(list.text, " and %u more", counts->kinds - MOST_LISTED);
	return list;
}

static int refuse_with_list(const struct symbol_counts *counts, const u8 *where, const char *cause)
{
	const struct read_options *options = counts->source->options;
	const char *cure = options->wall ? "add it to --wall or --open" : "give --wall";
	char whole[2 * CAUSE_BYTES];

	snprintf(whole, sizeof(whole), "%s; the cells are %s; %s", cause, list_symbols(counts).text,
		 cure);
	if (strlen(whole) < CAUSE_BYTES)
		return refuse(counts->source, where, "%s", whole);
	return refuse(counts->source, where, "%s; %s", cause, cure);
}

static void suggest_wall(struct source *source, u8 symbol)
{
	choose(suggest(source), READ_WALL, "%s", name_of(source, symbol));
}

int refuse_undecided_wall(const struct symbol_counts *counts, u8 one, u8 other, const char *why)
{
	suggest_wall(counts->source, one);
	suggest_wall(counts->source, other);
	return refuse_with_list(counts, counts->grid->span.begin, why);
}

/* The rarest symbol without a role is the one most likely to be at fault. */
static u8 find_culprit(const struct symbol_counts *counts, const struct legend *legend)
{
	const struct source *source = counts->source;
	u8 culprit = 0, symbol;

	for_each_symbol(symbol, counts) {
		const bool is_usual = !source->symbols.first[symbol] && symbol != '*' &&
				      is_terrain_by_custom(source, symbol);

		if (!legend->role[symbol] && (!culprit || !is_usual || firm_role(culprit)))
			culprit = symbol;
	}
	return culprit;
}

static bool is_likely_wall(const struct symbol_counts *counts, const struct legend *legend,
			   u8 symbol)
{
	if (legend->role[symbol])
		return legend->role[symbol] == ROLE_WALL;
	return firm_role(symbol) == ROLE_WALL ||
	       (customary_role(counts->source, symbol) == ROLE_WALL && counts->count[symbol] > 1);
}

/*
 * Suggests that the unknown symbols are open, and that they are walls. Custom holds for the rest.
 */
static void suggest_walls(const struct symbol_counts *counts, const struct legend *legend)
{
	struct source *source = counts->source;
	bool likely[SYMBOLS] = {}, with_unknown[SYMBOLS] = {};
	bool has_likely = false, has_floor = false;
	u32 suggested = 0;
	u8 symbol;

	for_each_symbol(symbol, counts) {
		const bool is_floor = firm_role(symbol) == ROLE_OPEN ||
				      legend->role[symbol] == ROLE_OPEN ||
				      customary_role(source, symbol) == ROLE_OPEN;

		likely[symbol] = is_likely_wall(counts, legend, symbol);
		with_unknown[symbol] = likely[symbol] || (!legend->role[symbol] && !is_floor);
		has_likely |= likely[symbol];
		has_floor |= is_floor;
	}
	with_unknown['-'] |= with_unknown['|'];
	/* Bars are walls, or else they part a table's cells. They are never floor. */
	if (with_unknown['|']) {
		choose_symbols(suggest(source), READ_WALL, counts, with_unknown);
		return;
	}
	if (has_likely)
		choose_symbols(suggest(source), READ_WALL, counts, likely);
	for_each_symbol(symbol, counts) {
		/* Among digits, custom is weak: any of them is the wall in some course. */
		const bool is_rival = has_likely ? likely['1'] && is_number(source, symbol) :
						   with_unknown[symbol] || symbol == '0';

		if (is_rival && !likely[symbol] && !legend->role[symbol] &&
		    counts->count[symbol] > ENDS && suggested++ < MOST_WALLS)
			suggest_wall(source, symbol);
	}
	if (has_floor)
		choose_symbols(suggest(source), READ_WALL, counts, with_unknown);
}

static u32 count_numbers(const struct symbol_counts *counts)
{
	u32 numbers = 0;
	u8 symbol;

	for_each_symbol(symbol, counts)
		numbers += is_number(counts->source, symbol);
	return numbers;
}

int refuse_unknown_symbols(const struct symbol_counts *counts, const struct legend *legend)
{
	struct source *source = counts->source;
	const u8 culprit = find_culprit(counts, legend);
	const char *name = name_of(source, culprit);
	const bool may_be_cost = cost_of_name(name) > 0 && !source->options->costs;
	char cause[CAUSE_BYTES];

	if (source->options->costs && cost_of_name(name) == COST_INVALID)
		return refuse(source, place_of(counts, culprit),
			      "the cost %s is not a whole number from 1 to %u", name, MAX_COST);
	if (may_be_cost && count_numbers(counts) >= MANY_NUMBERS)
		choose(suggest(source), READ_COSTS, "yes");
	suggest_walls(counts, legend);
	snprintf(cause, sizeof(cause), "unknown symbol '%s'%s", name,
		 may_be_cost ? " (numbers are costs only with --costs)" : "");
	return refuse_with_list(counts, place_of(counts, culprit), cause);
}

static u8 main_floor(const struct symbol_counts *counts, const struct legend *legend)
{
	u8 symbol;

	for_each_symbol(symbol, counts)
		if (legend->role[symbol] == ROLE_OPEN)
			return symbol;
	return 0;
}

/* A symbol that a flag names, a cost, and a format's own terrain all have their explanation. */
static bool is_rare_floor(const struct symbol_counts *counts, const struct legend *legend,
			  u8 symbol)
{
	const struct symbol_grid *grid = counts->grid;
	const u64 cells = (u64)grid->rows * grid->cols;

	if (legend->role[symbol] != ROLE_OPEN || symbol == main_floor(counts, legend))
		return false;
	if (legend->named[symbol] || legend->cost[symbol] || grid->has_no_markers ||
	    (counts->source->options->costs && is_number(counts->source, symbol)) ||
	    !strcmp(name_of(counts->source, symbol), ANY_COST))
		return false;
	return counts->count[symbol] == 1 || is_at_most(counts->count[symbol], MOST_RARE, cells);
}

/* A second symbol of the floor that is rare, or 0. */
u8 find_rare_floor(const struct symbol_counts *counts, const struct legend *legend)
{
	u8 symbol;

	for_each_symbol(symbol, counts)
		if (is_rare_floor(counts, legend, symbol))
			return symbol;
	return 0;
}

static void suggest_pair(struct source *source, u8 start, u8 goal)
{
	struct choice *choice = suggest(source);

	if (start)
		choose(choice, READ_START, "%s", name_of(source, start));
	if (goal)
		choose(choice, READ_GOAL, "%s", name_of(source, goal));
}

static u8 symbol_with_role(const struct symbol_counts *counts, const struct legend *legend,
			   enum role role)
{
	u8 symbol;

	for_each_symbol(symbol, counts)
		if (legend->role[symbol] == role)
			return symbol;
	return 0;
}

/* Suggests the rare symbols and the markers as endpoints. A firm or given endpoint stays. */
void suggest_symbols_as_ends(const struct symbol_counts *counts, const struct legend *legend)
{
	struct source *source = counts->source;
	const u8 start = symbol_with_role(counts, legend, ROLE_START);
	const u8 goal = symbol_with_role(counts, legend, ROLE_GOAL);
	const bool knows_start = end_is_given(counts, START) || start;
	const bool knows_goal = end_is_given(counts, GOAL) || firm_role(goal) == ROLE_GOAL ||
				!is_needed(source->options, GOAL);
	u8 candidates[MOST_CANDIDATES], symbol;
	u32 count = 0;

	if (goal && !knows_goal)
		candidates[count++] = goal;
	for_each_symbol(symbol, counts)
		if (count < MOST_CANDIDATES &&
		    (legend->role[symbol] == ROLE_MARKER || is_rare_floor(counts, legend, symbol)))
			candidates[count++] = symbol;
	if (knows_start && knows_goal)
		suggest_pair(source, start, 0);
	for (u32 i = 0; i < count; i++) {
		if (knows_goal)
			suggest_pair(source, candidates[i], 0);
		else if (knows_start)
			suggest_pair(source, start, candidates[i]);
		for (u32 j = i + 1; j < count && !knows_start && !knows_goal; j++) {
			const bool in_order = comes_first_as_marker(counts, candidates[i],
								    candidates[j]);

			suggest_pair(source, candidates[in_order ? i : j],
				     candidates[in_order ? j : i]);
			suggest_pair(source, candidates[in_order ? j : i],
				     candidates[in_order ? i : j]);
		}
	}
}
