/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What a guess gives back about endpoints and pictures. Whoever receives the lists frees them. */
#ifndef MAZECTL_GUESS_CHOICES_H
#define MAZECTL_GUESS_CHOICES_H

#include "puzzle/puzzle.h"

/* The @cells that are to be starts and goals, and the @count of each. */
struct end_choices {
	struct maze_point *cells[ENDS];
	u32 count[ENDS];
};

/**
 * struct picture_choices - what a picture shows
 * @walls: a bit for each pixel of the crop, as in puzzle/bits.h. What is outside the maze is wall.
 * @inside: the part of the crop that is inside its blank margin
 * @ends: the endpoints, in the whole picture's cells
 */
struct picture_choices {
	u8 *walls;
	struct box inside;
	struct end_choices ends;
};

#endif
