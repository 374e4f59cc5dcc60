// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The roles that need no guess: those that the flags or the format state, and firm custom. */
#include "legend.h"

/* These few symbols mean the same in nearly all files. */
enum role firm_role(u8 symbol)
{
	switch (symbol) {
	case '#':
	case '1':
	case SYMBOL_BLOCK:
		return ROLE_WALL;
	case '.':
	case ' ':
	case '0':
		return ROLE_OPEN;
	case 'S':
		return ROLE_START;
	case 'G':
	case 'E':
		return ROLE_GOAL;
	default:
		return ROLE_UNKNOWN;
	}
}

/* With --costs, the role of a number. */
static enum role role_by_cost(const struct source *source, u8 symbol)
{
	const char *name = name_of(source, symbol);
	const int cost = strcmp(name, ANY_COST) ? cost_of_name(name) : 1;

	if (!source->options->costs || cost < 0)
		return ROLE_UNKNOWN;
	return cost == COST_WALL ? ROLE_WALL : ROLE_OPEN;
}

/* In a grid with its walls between the cells, the flags can speak only of the sides' values. */
static enum role role_by_format(const struct symbol_counts *counts, u8 symbol)
{
	const struct symbol_grid *grid = counts->grid;

	if (grid->walls_between && is_one_of(symbol, "# "))
		return symbol == '#' ? ROLE_WALL : ROLE_OPEN;
	if (!grid->walls || names_symbols(counts->source->options))
		return ROLE_UNKNOWN;
	if (is_one_of(symbol, grid->walls))
		return ROLE_WALL;
	return grid->has_no_markers ? ROLE_OPEN : ROLE_UNKNOWN;
}

static enum role stated_role(const struct symbol_counts *counts, const struct legend *legend,
			     u8 symbol)
{
	const u8 named = legend->named[symbol];
	const enum role by_format = role_by_format(counts, symbol);

	if (named & NAMED_WALL)
		return ROLE_WALL;
	if (named & (NAMED_START | NAMED_GOAL))
		return named & NAMED_START ? ROLE_START : ROLE_GOAL;
	/* A marker is open in any case, so for --open to name a lone letter leaves it a marker. */
	if (named && counts->count[symbol] == 1 && is_one_of(symbol, START_LETTERS GOAL_LETTERS))
		return ROLE_UNKNOWN;
	/* A cost says what it takes to enter a marker, and not that it is none. */
	if (legend->cost[symbol] && !by_format && counts->count[symbol] == 1 &&
	    firm_role(symbol) >= ROLE_START)
		return ROLE_UNKNOWN;
	if (named || legend->cost[symbol])
		return ROLE_OPEN;
	return by_format ?: role_by_cost(counts->source, symbol);
}

/* The role of a symbol that nothing names. --wall alone opens all else, and --open the reverse. */
enum role role_without_guess(const struct symbol_counts *counts, u8 symbol)
{
	const struct read_options *options = counts->source->options;
	const enum role firm = firm_role(symbol);

	if (firm >= ROLE_MARKER && !counts->grid->has_no_markers)
		return firm;
	if (options->costs && firm == ROLE_WALL)
		return ROLE_WALL;
	if (!options->wall != !options->open)
		return options->wall ? ROLE_OPEN : ROLE_WALL;
	if (counts->grid->walls_between)
		return counts->grid->has_no_markers ? ROLE_UNKNOWN : ROLE_OPEN;
	return firm;
}

bool walls_are_stated(const struct symbol_counts *counts)
{
	const struct read_options *options = counts->source->options;

	return names_symbols(options) || options->costs || counts->grid->walls;
}

/*
 * True if nothing but a firm role could be meant by @symbol. Any other symbol might be a marker,
 * and E is the floor in some files.
 */
static bool is_beyond_doubt(const struct symbol_counts *counts, u8 symbol)
{
	if (counts->grid->has_no_markers)
		return role_without_guess(counts, symbol);
	if (symbol == 'S' || symbol == 'E')
		return counts->count[symbol] == 1;
	if (symbol == 'G')
		return !counts->count['E'] && (counts->count['G'] == 1 || counts->count['S'] == 1);
	return firm_role(symbol);
}

/*
 * Firm custom settles the rest if there is one symbol for the walls at most, and one for the floor.
 */
static bool custom_settles_all(const struct symbol_counts *counts, const struct legend *legend)
{
	u32 with_role[ROLE_GOAL + 1] = {};
	u8 symbol;

	for_each_symbol(symbol, counts) {
		if (legend->role[symbol])
			continue;
		if (!is_beyond_doubt(counts, symbol))
			return false;
		with_role[firm_role(symbol)]++;
	}
	return counts->grid->has_no_markers ||
	       (with_role[ROLE_WALL] <= 1 && with_role[ROLE_OPEN] <= 1);
}

static int check_flags_agree(const struct symbol_counts *counts, const struct legend *legend)
{
	u8 symbol;

	for_each_symbol(symbol, counts) {
		const u8 named = legend->named[symbol];

		if (symbol && named & NAMED_WALL && (named & NAMED_OPEN || legend->cost[symbol]))
			return refuse(counts->source, place_of(counts, symbol),
				      "both --wall and --%s name '%s'",
				      legend->cost[symbol] ? "cost" : "open",
				      name_of(counts->source, symbol));
	}
	return STATUS_OK;
}

/* Gives each symbol its stated role, and then uses firm custom if that leaves nothing open. */
int state_legend(const struct symbol_counts *counts, struct legend *legend)
{
	u8 symbol;
	int status;

	rename_symbols(counts, legend);
	status = check_flags_agree(counts, legend);
	if (status)
		return status;
	for_each_symbol(symbol, counts)
		legend->role[symbol] = stated_role(counts, legend, symbol);
	if (!custom_settles_all(counts, legend))
		return STATUS_OK;
	for_each_symbol(symbol, counts)
		if (!legend->role[symbol])
			legend->role[symbol] = role_without_guess(counts, symbol);
	return STATUS_OK;
}

bool legend_is_complete(const struct symbol_counts *counts, const struct legend *legend)
{
	u8 symbol;

	for_each_symbol(symbol, counts)
		if (!legend->role[symbol])
			return false;
	return true;
}

/* Puts the legend into words, as in "# is the wall, . the floor". */
void note_legend(const struct symbol_counts *counts, const struct legend *legend)
{
	static const char *const names[] = {
		[ROLE_WALL] = "wall", [ROLE_OPEN] = "floor", [ROLE_START] = "start",
		[ROLE_GOAL] = "goal",
	};
	char words[1024] = "";
	u8 symbol;

	for (enum role role = ROLE_WALL; role <= ROLE_GOAL; role++) {
		char list[200] = "";

		for_each_symbol(symbol, counts)
			if (legend->role[symbol] == role)
				append(list, "%s%s", *list ? " or " : "",
				       symbol == ' ' ? "a blank" : name_of(counts->source, symbol));
		if (*list && names[role])
			append(words, *words ? ", %s the %s" : "%s is the %s", list, names[role]);
	}
	assume(counts->source, "%s", words);
}

/* Tells the user of a flag that names only what no cell holds, since that is probably a slip. */
void note_unused_flags(const struct symbol_counts *counts, const struct legend *legend)
{
	struct source *source = counts->source;
	const struct read_options *options = source->options;
	u8 used = 0;

	for (u32 symbol = 0; symbol < SYMBOLS; symbol++) {
		used |= counts->count[symbol] ? legend->named[symbol] : 0;
		if (legend->cost[symbol] && !counts->count[symbol])
			assume(source, "--cost is not needed for '%s', as no cell holds it",
			       name_of(source, symbol));
	}
	if (options->wall && !(used & NAMED_WALL))
		assume(source, "--wall '%s' is not needed, as no cell holds it", options->wall);
	if (options->open && !(used & NAMED_OPEN))
		assume(source, "--open '%s' is not needed, as no cell holds it", options->open);
}
