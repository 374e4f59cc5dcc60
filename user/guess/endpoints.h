/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The endpoints that follow from a maze's walls alone, for texts and pictures alike. */
#ifndef MAZECTL_GUESS_ENDPOINTS_H
#define MAZECTL_GUESS_ENDPOINTS_H

#include "choices.h"
#include "read/endpoints.h"

/* True if guess_ends() would find both endpoints. */
bool has_corners_or_doors(const struct puzzle *puzzle);
/* Finds the one gap in an outer wall, other than a gap that holds the @marked cell. */
bool only_gap(const struct puzzle *puzzle, struct maze_point marked, struct maze_point *cell);
/* Chooses the endpoints that @puzzle lacks. Those that it has are in reading order. */
int guess_ends(struct source *source, const struct puzzle *puzzle, struct end_choices *chosen);

/* Records that a guess has found @end, and gives the choice that is to get its flag. */
static inline struct choice *guessed_end(struct source *source, enum end end)
{
	return guessed(source, end == START ? "the start" : "the goal");
}

#endif
