// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Which marker is the start, and which the goal. */
#include "guess/endpoints.h"
#include "symbols.h"

/* What a given endpoint on its cell, or else its letter, makes of a marker. */
static enum role leaning(const struct symbol_counts *counts, const struct legend *legend,
			 const struct puzzle *puzzle, u8 marker)
{
	if (legend->role[marker] != ROLE_MARKER)
		return legend->role[marker];
	if (puzzle->start_count && same_point(*puzzle->starts, counts->first[marker]))
		return ROLE_START;
	if (puzzle->goal_count && same_point(*puzzle->goals, counts->first[marker]))
		return ROLE_GOAL;
	return ROLE_MARKER;
}

/* Of two numbers the lower comes first, and of other symbols the first in reading order. */
bool comes_first_as_marker(const struct symbol_counts *counts, u8 one, u8 other)
{
	const struct source *source = counts->source;

	if (is_number(source, one) && is_number(source, other))
		return strtod(name_of(source, one), NULL) < strtod(name_of(source, other), NULL);
	return reads_before(counts->first[one], counts->first[other]);
}

/* Two markers are the endpoints. Their letters give the direction, or else their order does. */
static void direct_pair(const struct symbol_counts *counts, struct legend *legend,
			const struct puzzle *puzzle, u8 one, u8 other)
{
	const enum role of_one = leaning(counts, legend, puzzle, one);
	const enum role of_other = leaning(counts, legend, puzzle, other);
	const bool has_given_end = end_is_given(counts, START) || end_is_given(counts, GOAL);
	bool one_starts = comes_first_as_marker(counts, one, other);

	if (of_one != of_other)
		one_starts = of_one == ROLE_START || of_other == ROLE_GOAL;
	else if (of_one != ROLE_MARKER && (has_given_end || counts->count[one] > 1))
		return;
	else if (one == 'S' || other == 'S')
		one_starts = one == 'S';
	legend->role[one] = one_starts ? ROLE_START : ROLE_GOAL;
	legend->role[other] = one_starts ? ROLE_GOAL : ROLE_START;
}

/* One marker of no known kind is the end that is missing, or else the other end of the only gap. */
static int direct_single(const struct symbol_counts *counts, struct legend *legend,
			 const struct puzzle *puzzle, u8 marker)
{
	const bool has_start = end_is_given(counts, START), has_goal = end_is_given(counts, GOAL);
	struct maze_point gap;

	legend->role[marker] = leaning(counts, legend, puzzle, marker);
	if (legend->role[marker] != ROLE_MARKER || (has_start && has_goal))
		return STATUS_OK;
	if (has_start || has_goal)
		legend->role[marker] = has_start ? ROLE_GOAL : ROLE_START;
	else if (!is_needed(counts->source->options, GOAL))
		legend->role[marker] = ROLE_START;
	else if (only_gap(puzzle, counts->first[marker], &gap))
		legend->role[marker] = reads_before(gap, counts->first[marker]) ? ROLE_GOAL :
										  ROLE_START;
	else
		return refuse(counts->source, place_of(counts, marker),
			      "'%s' may be an endpoint, but there is no second; %s",
			      name_of(counts->source, marker), "give --start and --goal");
	return STATUS_OK;
}

/* A symbol that occurs once, and that is open only because there were markers enough. Or 0. */
static u8 find_spare_marker(const struct symbol_counts *counts, const struct legend *legend)
{
	u8 symbol;

	for_each_symbol(symbol, counts)
		if (counts->count[symbol] == 1 && legend->role[symbol] == ROLE_OPEN &&
		    !legend->named[symbol] && !legend->cost[symbol] &&
		    !is_terrain_by_custom(counts->source, symbol) &&
		    !(counts->source->options->costs && is_number(counts->source, symbol)))
			return symbol;
	return 0;
}

/* A marker without firm custom is a guess, and not one to make while another could be meant. */
static int record_marker(const struct symbol_counts *counts, const struct legend *legend, u8 marker)
{
	struct source *source = counts->source;
	const enum end end = legend->role[marker] == ROLE_GOAL ? GOAL : START;
	u8 spare;

	if (legend->role[marker] == ROLE_MARKER || legend->role[marker] == firm_role(marker) ||
	    end_is_given(counts, end) || !is_needed(source->options, end))
		return STATUS_OK;
	if (counts->grid->unclear_ends && !source->decoded)
		return refuse(source, counts->grid->unclear_ends,
			      "this may state an endpoint; give --start and --goal");
	spare = find_spare_marker(counts, legend);
	if (spare && !is_one_of(marker, "sge")) {
		suggest_symbols_as_ends(counts, legend);
		return refuse(source, place_of(counts, spare),
			      "'%s' may be the %s as well as '%s'; give --start and --goal",
			      name_of(source, spare), *end_names[end], name_of(source, marker));
	}
	choose(guessed_end(source, end), READ_START + end, "%s", name_of(source, marker));
	return STATUS_OK;
}

int guess_markers(const struct symbol_counts *counts, struct legend *legend,
		  const struct puzzle *puzzle)
{
	u8 markers[SYMBOLS], symbol;
	int status = STATUS_OK;
	u32 count = 0;

	for_each_symbol(symbol, counts)
		if (is_marker(legend, symbol))
			markers[count++] = symbol;
	if (count == 1 && is_needed(counts->source->options, START))
		status = direct_single(counts, legend, puzzle, markers[0]);
	if (count == ENDS)
		direct_pair(counts, legend, puzzle, markers[0], markers[1]);
	for (u32 i = 0; i < count && !status; i++)
		status = record_marker(counts, legend, markers[i]);
	return status;
}
