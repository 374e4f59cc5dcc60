// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Gives a role to each symbol that nothing states. The two common ones are wall and floor, and one
 * that occurs once is a marker.
 */
#include "symbols.h"

/* A maze has two kinds of terrain: wall and floor. */
#define TERRAINS	2

/*
 * A marker is one character or a whole number. Anything else that stands alone is a spoiled cell.
 */
static bool can_be_marker(const struct symbol_counts *counts, u8 symbol)
{
	const struct source *source = counts->source;
	const char *name = name_of(source, symbol);

	/* Among costs, a letter that marks nothing is more likely a wall or a label. */
	if (source->options->costs &&
	    (source->options->end_count[START] || !is_needed(source->options, START)) &&
	    (source->options->end_count[GOAL] || !is_needed(source->options, GOAL)))
		return false;
	if (source->symbols.first[symbol])
		return !source->options->costs && !name[strspn(name, "-0123456789")];
	return symbol > ' ' && symbol != SYMBOL_OTHER && !counts->grid->has_no_markers;
}

static u32 count_role(const struct symbol_counts *counts, const struct legend *legend,
		      enum role role)
{
	u32 count = 0;
	u8 symbol;

	for_each_symbol(symbol, counts)
		count += legend->role[symbol] == role;
	return count;
}

/* The food of a Pac-Man layout is its goal. */
static bool is_food(const struct symbol_counts *counts, u8 symbol)
{
	return symbol == '.' && counts->count['%'] && counts->count['P'] == 1 && counts->count[' '];
}

static bool has_lone_goal_letter(const struct symbol_counts *counts)
{
	for (const char *letter = GOAL_LETTERS; *letter; letter++)
		if (counts->count[(u8)*letter] == 1)
			return true;
	return false;
}

/*
 * A start's or a goal's letter is a marker if it occurs once. If it comes again it may be terrain,
 * as E is for "empty". It is still a marker if wall and floor are both @commoner than it, or if it
 * is the G of an S, but not if another letter is the only goal.
 */
static bool is_letter_marker(const struct symbol_counts *counts, u8 symbol, u32 commoner)
{
	if (customary_role(counts->source, symbol) < ROLE_START || counts->grid->has_no_markers)
		return false;
	if (counts->count[symbol] == 1)
		return true;
	if (is_one_of(symbol, GOAL_LETTERS) && has_lone_goal_letter(counts))
		return false;
	if (commoner >= TERRAINS)
		return true;
	return symbol == 'G' && counts->count['S'] == 1 &&
	       (counts->kinds == 2 || counts->count['.'] || counts->count[' ']);
}

/* Returns how many markers there then are. */
static u32 find_letter_markers(const struct symbol_counts *counts, struct legend *legend)
{
	u32 terrains = 0;
	u8 symbol;

	for_each_symbol(symbol, counts) {
		if (!legend->role[symbol] && is_food(counts, symbol))
			legend->role[symbol] = ROLE_GOAL;
		else if (!legend->role[symbol] && is_letter_marker(counts, symbol, terrains))
			legend->role[symbol] = customary_role(counts->source, symbol);
		terrains += !is_marker(legend, symbol);
	}
	return counts->kinds - terrains;
}

static bool is_other_digit(const struct symbol_counts *counts, u8 symbol)
{
	return is_one_of(symbol, "01") && counts->symbols[0] == (symbol == '0' ? '1' : '0');
}

static void find_markers(const struct symbol_counts *counts, struct legend *legend)
{
	const u32 letters = find_letter_markers(counts, legend);
	u32 terrains = 0;
	u8 symbol;

	for_each_symbol(symbol, counts) {
		/* In a small maze even the wall or the floor may occur only once. */
		const bool is_terrain = is_terrain_by_custom(counts->source, symbol) &&
					(terrains < TERRAINS || letters >= ENDS ||
					 is_other_digit(counts, symbol));

		if (!legend->role[symbol] && counts->count[symbol] == 1 && !is_terrain &&
		    can_be_marker(counts, symbol))
			legend->role[symbol] = ROLE_MARKER;
		terrains += !is_marker(legend, symbol);
	}
}

/* Of more than two markers, only letters count. With --open alone, they must not be at odds. */
static void drop_surplus_markers(const struct symbol_counts *counts, struct legend *legend)
{
	const struct read_options *options = counts->source->options;
	const u32 starts = count_role(counts, legend, ROLE_START);
	const u32 goals = count_role(counts, legend, ROLE_GOAL);
	const bool keep_letters = !options->open || options->wall || (starts <= 1 && goals <= 1);
	u8 symbol;

	if (starts + goals + count_role(counts, legend, ROLE_MARKER) <= ENDS)
		return;
	for_each_symbol(symbol, counts)
		if (is_marker(legend, symbol) && legend->named[symbol] < NAMED_START &&
		    (legend->role[symbol] == ROLE_MARKER || !keep_letters))
			legend->role[symbol] = legend->named[symbol] ? ROLE_OPEN : ROLE_UNKNOWN;
}

/* Gives the symbols that still have no role, the commonest first, and returns how many. */
static u32 list_unsettled(const struct symbol_counts *counts, const struct legend *legend,
			  u8 *unsettled)
{
	u32 count = 0;
	u8 symbol;

	for_each_symbol(symbol, counts)
		if (!legend->role[symbol])
			unsettled[count++] = symbol;
	return count;
}

/* The role that is left for a symbol of the terrain, where that needs no evidence. */
static enum role plain_role(const struct symbol_counts *counts, u8 symbol)
{
	const struct read_options *options = counts->source->options;
	const enum role role = customary_role(counts->source, symbol);

	if (options->costs && cost_of_name(name_of(counts->source, symbol)) == COST_INVALID)
		return ROLE_UNKNOWN;
	if (options->costs && role == ROLE_WALL)
		return ROLE_WALL;
	if (!options->wall != !options->open)
		return options->wall ? ROLE_OPEN : ROLE_WALL;
	if (symbol == '*' || counts->grid->walls_between)
		return ROLE_OPEN;
	if (is_one_of(symbol, "01"))
		return firm_role(symbol);
	return role < ROLE_MARKER ? role : ROLE_UNKNOWN;
}

/* Custom explains any number of symbols, but no digit among others. */
static bool custom_explains(const struct source *source, const u8 *symbols, u32 count)
{
	for (u32 i = 0; i < count; i++)
		if (is_digit(symbols[i]) || !is_terrain_by_custom(source, symbols[i]))
			return false;
	return true;
}

/* A word among numbers is a spoiled cell, however often it comes. */
static bool can_be_terrain(const struct symbol_counts *counts, u8 symbol, u8 other)
{
	const struct source *source = counts->source;
	const bool is_word = source->symbols.first[symbol] && !is_number(source, symbol);

	if (is_terrain_by_custom(source, symbol))
		return true;
	return counts->count[symbol] > 1 && !(is_word && is_digit(other));
}

static int settle_pair(const struct symbol_counts *counts, struct legend *legend, u8 one, u8 other)
{
	const char *why;
	const u8 wall = choose_wall(counts, legend, one, other, &why);
	const u8 floor = wall == one ? other : one;

	if (!wall)
		return refuse_undecided_wall(counts, one, other, why);
	legend->role[wall] = ROLE_WALL;
	legend->role[floor] = ROLE_OPEN;
	if (!wall_is_certain(counts, wall, floor))
		doubt_wall(counts->source, wall, floor);
	return STATUS_OK;
}

static int settle_terrain(const struct symbol_counts *counts, struct legend *legend)
{
	u8 unsettled[SYMBOLS];
	const u32 count = list_unsettled(counts, legend, unsettled);

	if (!walls_are_stated(counts)) {
		if (count == TERRAINS && can_be_terrain(counts, unsettled[1], unsettled[0]))
			return settle_pair(counts, legend, unsettled[0], unsettled[1]);
		if (count > TERRAINS && !custom_explains(counts->source, unsettled, count))
			return refuse_unknown_symbols(counts, legend);
	}
	for (u32 i = 0; i < count; i++) {
		if (counts->grid->walls_between &&
		    customary_role(counts->source, unsettled[i]) == ROLE_WALL)
			return refuse(counts->source, place_of(counts, unsettled[i]),
				      "'%s' may block its cell, or only mark it; %s",
				      name_of(counts->source, unsettled[i]),
				      "write # for a blocked cell, and a dot for a marked one");
		legend->role[unsettled[i]] = plain_role(counts, unsettled[i]);
	}
	if (!legend_is_complete(counts, legend))
		return refuse_unknown_symbols(counts, legend);
	return STATUS_OK;
}

/* It has been a guess if a symbol is wall or open where neither a flag nor firm custom says so. */
static void record_walls(const struct symbol_counts *counts, const struct legend *stated,
			 const struct legend *legend)
{
	bool walls[SYMBOLS] = {}, open[SYMBOLS] = {}, is_guess = false;
	u8 symbol;

	for_each_symbol(symbol, counts) {
		const enum role sure = stated->role[symbol] ?: role_without_guess(counts, symbol);

		walls[symbol] = legend->role[symbol] == ROLE_WALL;
		open[symbol] = legend->role[symbol] == ROLE_OPEN;
		if (!legend->named[symbol])
			is_guess |= !sure || walls[symbol] != (sure == ROLE_WALL);
	}
	if (!is_guess)
		return;
	if (memchr(walls, true, sizeof(walls)))
		choose_symbols(guessed(counts->source, "which symbol is the wall"), READ_WALL,
			       counts, walls);
	else
		choose_symbols(guessed(counts->source, "which symbols are open"), READ_OPEN, counts,
			       open);
}

/*
 * Some files use 1 or # for the floor. So a wall and a floor by custom alone must still be weighed.
 */
static void reopen_terrain(const struct symbol_counts *counts, struct legend *legend)
{
	u8 symbol;

	for_each_symbol(symbol, counts)
		if (!is_marker(legend, symbol) && !legend->cost[symbol])
			legend->role[symbol] = ROLE_UNKNOWN;
}

int guess_legend(const struct symbol_counts *counts, struct legend *legend)
{
	const struct legend stated = *legend;
	int status;

	if (has_only_sides(counts->grid)) {
		guess_side_values(counts, legend);
		return STATUS_OK;
	}
	if (legend_is_complete(counts, legend)) {
		reopen_terrain(counts, legend);
	} else {
		find_markers(counts, legend);
		drop_surplus_markers(counts, legend);
	}
	status = settle_terrain(counts, legend);
	if (!status)
		record_walls(counts, &stated, legend);
	return status;
}
