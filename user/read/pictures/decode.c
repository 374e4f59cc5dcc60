// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The table of picture formats, and the steps that their decoders share. */
#include <libexif/exif-data.h>

#include "base/memory.h"
#include "decode.h"
#include "puzzle/bits.h"

/* How the stored pixels become upright: mirror them, and then exchange rows with columns. */
struct turn {
	bool mirror_rows, mirror_cols, exchange;
};

/* By EXIF's number for the orientation. 1 is upright. */
static const struct turn turns[] = {
	[2] = { .mirror_cols = true },
	[3] = { .mirror_rows = true, .mirror_cols = true },
	[4] = { .mirror_rows = true },
	[5] = { .exchange = true },
	[6] = { .mirror_rows = true, .exchange = true },
	[7] = { .mirror_rows = true, .mirror_cols = true, .exchange = true },
	[8] = { .mirror_cols = true, .exchange = true },
};

static int (*const decoders[])(struct source *source, struct image *image) = {
	decode_png, decode_jpeg, decode_bmp, decode_netpbm,
};

/* Takes the size that a file declares, unless it is past the limits. */
int image_set_size(struct source *source, struct image *image, u64 rows, u64 cols)
{
	image->rows = rows;
	image->cols = cols;
	return check_size(source, NULL, rows, cols);
}

/* Makes room for the pixels, or for cleared bits if @channels is 0. */
void image_allocate(struct image *image, u32 channels)
{
	image->channels = channels;
	if (channels)
		image->pixels = must(large_malloc((size_t)image->rows * image->cols * channels));
	else
		image->bits = must(calloc(image->rows, row_bytes(image->cols)));
}

void image_free(struct image *image)
{
	free(image->bits);
	free(image->pixels);
	*image = (struct image){};
}

static u32 orientation_in(const u8 *exif, size_t size)
{
	ExifData *data = must(exif_data_new_from_data(exif, size));
	ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
	u32 orientation = 1;

	if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
		orientation = exif_get_short(entry->data, exif_data_get_byte_order(data));
	exif_data_unref(data);
	return orientation;
}

static void copy_pixel(struct image *to, size_t to_row, u32 to_col,
		       const struct image *from, size_t row, u32 col)
{
	if (from->pixels)
		memcpy(to->pixels + (to_row * to->cols + to_col) * to->channels,
		       from->pixels + (row * from->cols + col) * from->channels, from->channels);
	else if (bit_at(from->bits + row * row_bytes(from->cols), col))
		to->bits[to_row * row_bytes(to->cols) + to_col / 8] |= col_bit(to_col);
}

/* Keeps only the pixels in @box. */
void image_crop(struct image *image, struct box box)
{
	struct image whole = *image;

	image->rows = box.bottom - box.top + 1;
	image->cols = box.right - box.left + 1;
	image_allocate(image, whole.channels);
	for (u32 row = 0; row < image->rows; row++)
		for (u32 col = 0; col < image->cols; col++)
			copy_pixel(image, row, col, &whole, box.top + row, box.left + col);
	image_free(&whole);
}

/* Turns @image as a viewer would. @exif is EXIF data, with the six bytes that announce it. */
void image_turn_upright(struct image *image, const u8 *exif, size_t size)
{
	u32 orientation = orientation_in(exif, size);
	struct image stored = *image;
	struct turn turn;

	if (orientation <= 1 || orientation >= ARRAY_SIZE(turns))
		return;
	turn = turns[orientation];
	if (turn.exchange) {
		image->rows = stored.cols;
		image->cols = stored.rows;
	}
	image_allocate(image, stored.channels);
	for (u32 row = 0; row < stored.rows; row++) {
		for (u32 col = 0; col < stored.cols; col++) {
			u32 down = turn.mirror_rows ? stored.rows - 1 - row : row;
			u32 across = turn.mirror_cols ? stored.cols - 1 - col : col;

			if (turn.exchange)
				copy_pixel(image, across, down, &stored, row, col);
			else
				copy_pixel(image, down, across, &stored, row, col);
		}
	}
	image_free(&stored);
}

int decode_image(struct source *source, struct image *image)
{
	int status = NOT_MINE;

	*image = (struct image){};
	for (size_t i = 0; status == NOT_MINE && i < ARRAY_SIZE(decoders); i++)
		status = decoders[i](source, image);
	if (status)
		image_free(image);
	return status;
}
