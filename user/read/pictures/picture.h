/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the flags state about a picture, and the way from its pixels to walls. */
#ifndef MAZECTL_READ_PICTURE_H
#define MAZECTL_READ_PICTURE_H

#include "decode.h"

/*
 * Checks the flags, and gives @puzzle the picture's size, its colours if they are wanted, and the
 * endpoints that are typed as cells. @image is then cut down to the @crop.
 */
int begin_picture(struct source *source, struct image *image, struct puzzle *puzzle,
		  struct box *crop);
/* Takes over the @walls of the @crop. All else is wall, and lies outside the maze. */
void place_walls(struct puzzle *puzzle, struct box crop, u8 *walls, struct box inside);

/* True if --wall or --open says that the light pixels are the walls. */
bool light_is_stated_wall(const struct read_options *options);
/* @light has a shade for each of the puzzle's cells. */
void walls_from_shades(struct puzzle *puzzle, const u8 *light, u32 threshold, bool light_walls);
/* As in any 0/1 grid, --start or --goal may name a digit, and so every pixel that has it. */
int add_digit_ends(struct source *source, struct puzzle *puzzle, bool light_walls);

#endif
