/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* From a picture's file to its pixels. Nothing here knows what a maze looks like. */
#ifndef MAZECTL_DECODE_H
#define MAZECTL_DECODE_H

#include "read/source.h"

/**
 * struct image - a picture, upright and laid over white. It has either @bits or @pixels.
 * @rows: its height
 * @cols: its width
 * @bits: for a file that can hold only black and white: as in puzzle/bits.h, and 1 is black
 * @pixels: for any other file: row after row, without padding
 * @is_pbm: the file is a PBM, whose bits are as plainly cells as the digits of a table are
 * @channels: the bytes in each of @pixels: 1 for grey, or 3 for red, green and blue
 */
struct image {
	u32 rows;
	u32 cols;
	u8 *bits;
	u8 *pixels;
	bool is_pbm;
	u32 channels;
};

/* Returns an &enum status or NOT_MINE. After either kind of failure, @image holds nothing. */
int decode_image(struct source *source, struct image *image);
void image_crop(struct image *image, struct box box);
void image_free(struct image *image);

int decode_png(struct source *source, struct image *image);
int decode_jpeg(struct source *source, struct image *image);
int decode_bmp(struct source *source, struct image *image);
int decode_netpbm(struct source *source, struct image *image);

int image_set_size(struct source *source, struct image *image, u64 rows, u64 cols);
void image_allocate(struct image *image, u32 channels);
void image_turn_upright(struct image *image, const u8 *exif, size_t size);

#endif
