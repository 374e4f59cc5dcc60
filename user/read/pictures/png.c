// SPDX-License-Identifier: GPL-2.0 OR MIT
/* PNG pictures of any depth, palette or transparency, through libpng. */
#include <png.h>
#include <stdlib.h>

#include "decode.h"
#include "puzzle/bits.h"

#define EXIF_HEADER	"Exif\0"

static void take_bytes(png_structp png, png_bytep out, size_t size)
{
	const struct source *source = png_get_error_ptr(png);
	size_t *offset = png_get_io_ptr(png);

	if (size > source->size - *offset)
		png_error(png, "the file is cut off");
	memcpy(out, source->text + *offset, size);
	*offset += size;
}

static void on_error(png_structp png, png_const_charp message)
{
	diagnose(png_get_error_ptr(png), NULL, "cannot read this PNG: %s", message);
	png_longjmp(png, 1);
}

/* Warnings are about chunks that a maze does not need. */
static void on_warning(png_structp png, png_const_charp message)
{
}

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
	return must_malloc(size);
}

/* The grey that the pixel value @index stands for, or -1 for a colour. */
static int grey_of(png_structp png, png_infop info, int index)
{
	png_colorp palette;
	int count;

	if (png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY)
		return index ? 255 : 0;
	if (!png_get_PLTE(png, info, &palette, &count) || index >= count)
		return -1;
	palette += index;
	return palette->red == palette->green && palette->red == palette->blue ? palette->red : -1;
}

/* The rows of such a picture are bits already, so a large one needs no byte for each pixel. */
static bool is_black_and_white(png_structp png, png_infop info)
{
	int zero = grey_of(png, info, 0), one = grey_of(png, info, 1);

	if (png_get_bit_depth(png, info) != 1 || png_get_valid(png, info, PNG_INFO_tRNS))
		return false;
	return (zero == 0 && one == 255) || (zero == 255 && one == 0);
}

static void read_rows(png_structp png, png_infop info, struct image *image)
{
	int passes = png_set_interlace_handling(png);
	u8 *first;

	png_read_update_info(png, info);
	image_allocate(image, png_get_bit_depth(png, info) == 1 ? 0 : png_get_channels(png, info));
	first = image->bits ?: image->pixels;
	while (passes--)
		for (u32 row = 0; row < image->rows; row++)
			png_read_row(png, first + row * png_get_rowbytes(png, info), NULL);
	png_read_end(png, info);
}

static void read_bits(png_structp png, png_infop info, struct image *image)
{
	bool zero_is_black = grey_of(png, info, 0) == 0;

	read_rows(png, info, image);
	for (u32 row = 0; row < image->rows; row++)
		bits_replace(image->bits + row * row_bytes(image->cols), image->cols, zero_is_black,
			     !zero_is_black);
}

static void read_pixels(png_structp png, png_infop info, struct image *image)
{
	png_color_16 white = { .red = 255, .green = 255, .blue = 255, .gray = 255 };

	png_set_expand(png);
	png_set_strip_16(png);
	png_set_background(png, &white, PNG_BACKGROUND_GAMMA_SCREEN, 0, 1);
	read_rows(png, info, image);
}

/* libexif wants the header that EXIF data has in a JPEG, which a PNG leaves out. */
static void turn_upright(png_structp png, png_infop info, struct image *image)
{
	png_uint_32 size;
	u8 *chunk, *exif;

	if (!png_get_eXIf_1(png, info, &size, &chunk))
		return;
	exif = must(malloc(sizeof(EXIF_HEADER) + size));
	memcpy(mempcpy(exif, EXIF_HEADER, sizeof(EXIF_HEADER)), chunk, size);
	image_turn_upright(image, exif, sizeof(EXIF_HEADER) + size);
	free(exif);
}

static int decode(struct source *source, struct image *image, png_structp png, png_infop info)
{
	int status;

	/* libpng reports an error by jumping here. */
	if (setjmp(png_jmpbuf(png)))
		return STATUS_BAD;
	png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
	/* Skipping all but pixels and EXIF also skips text that would inflate without end. */
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (const u8 *)"eXIf", 1);
	png_read_info(png, info);
	status = image_set_size(source, image, png_get_image_height(png, info),
				png_get_image_width(png, info));
	if (status)
		return status;
	if (is_black_and_white(png, info))
		read_bits(png, info, image);
	else
		read_pixels(png, info, image);
	turn_upright(png, info, image);
	return STATUS_OK;
}

int decode_png(struct source *source, struct image *image)
{
	size_t offset = 0;
	png_structp png;
	png_infop info;
	int status;

	if (!starts_with(source->text, "\x89PNG"))
		return NOT_MINE;
	png = must(png_create_read_struct_2(PNG_LIBPNG_VER_STRING, source, on_error, on_warning,
					    NULL, allocate, NULL));
	info = must(png_create_info_struct(png));
	png_set_read_fn(png, &offset, take_bytes);
	status = decode(source, image, png, info);
	png_destroy_read_struct(&png, &info, NULL);
	return status;
}
