/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A search drawn as a PNG or an SVG. */
#ifndef MAZECTL_PICTURE_H
#define MAZECTL_PICTURE_H

#include <stdio.h>

#include "middle.h"
#include "scene.h"

/* From this many pixels a cell, the path is a line through its cells instead of their colour. */
#define LINE_SCALE	5

/**
 * struct picture - what to draw
 * @puzzle: the maze and its endpoints
 * @path: the path, or the path so far
 * @scene: the marks of the cells, without the endpoints
 * @title: a line about it, in UTF-8
 * @corridors: those of @path, if it was moved to their middle for an overlay; zeroes otherwise
 */
struct picture {
	const struct puzzle *puzzle;
	const struct path *path;
	const u8 *scene;
	const char *title;
	struct corridors corridors;
};

/* Pixels, row by row, each an index into some palette, or else red, green and blue. */
struct raster {
	u32 rows;
	u32 cols;
	u8 *pixels;
};

static inline u32 longer_side(const struct puzzle *puzzle)
{
	return max_t(u32, puzzle->rows, puzzle->cols);
}

/* The pixels to a cell's side: as many as fit about a thousand, from 1 to 48. */
static inline u32 picture_scale(const struct puzzle *puzzle)
{
	return min_t(u32, max_t(u32, 1200 / longer_side(puzzle), 1), 48);
}

/* The red, green or blue of a colour written as 0xrrggbb, for a @part of 0, 1 or 2. */
static inline u8 rgb_part(u32 rgb, u32 part)
{
	return rgb >> (16 - 8 * part);
}

/* png.c */
bool png_write(FILE *out, const struct raster *raster, const u32 *palette, u32 colours);

/* raster.c */
void paint_endpoints(const struct raster *raster, const struct puzzle *puzzle);

/* svg.c */
void svg_begin(FILE *out, u32 width, u32 height, u32 scale, const char *title);
void svg_embed(FILE *out, u32 width, u32 height, bool (*write_png)(FILE *out, const void *content),
	       const void *content);

/* raster.c and svg.c. Both take a struct picture, for save(). */
bool write_picture_png(FILE *out, const void *content);
bool write_picture_svg(FILE *out, const void *content);

/* overlay.c: the same on the user's own picture. The scene tints it, and the path is a line. */
bool write_overlay_png(FILE *out, const void *content);
bool write_overlay_svg(FILE *out, const void *content);

#endif
