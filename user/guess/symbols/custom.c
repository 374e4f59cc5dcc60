// SPDX-License-Identifier: GPL-2.0 OR MIT
/* What a symbol usually means. Unlike the firm custom of read/legend.c, this is only evidence. */
#include "symbols.h"

static bool is_named_one_of(const char *name, const char *const *names)
{
	while (*names && strcasecmp(name, *names) != 0)
		names++;
	return *names;
}

/* The digits are not here, since files differ on them; evidence.c weighs those. */
enum role customary_role(const struct source *source, u8 symbol)
{
	static const char *const walls[] = { "█", "■", "⬛", "inf", "-1", NULL };
	static const char *const floors[] = { "□", "⬜", NULL };
	const char *name = name_of(source, symbol);

	if (is_one_of(symbol, WALL_SYMBOLS) || is_named_one_of(name, walls))
		return ROLE_WALL;
	if (is_one_of(symbol, OPEN_SYMBOLS) || is_named_one_of(name, floors))
		return ROLE_OPEN;
	if (is_one_of(symbol, START_LETTERS) || is_named_one_of(name, end_names[START]))
		return ROLE_START;
	if (is_one_of(symbol, GOAL_LETTERS) || is_named_one_of(name, end_names[GOAL]))
		return ROLE_GOAL;
	return ROLE_UNKNOWN;
}

/* True for a symbol that is usually a wall or a floor, and so hardly a marker. */
bool is_terrain_by_custom(const struct source *source, u8 symbol)
{
	const enum role role = customary_role(source, symbol);

	return role == ROLE_WALL || role == ROLE_OPEN || is_one_of(symbol, "01*");
}

bool is_number(const struct source *source, u8 symbol)
{
	return cost_of_name(name_of(source, symbol)) != COST_NO_NUMBER;
}
