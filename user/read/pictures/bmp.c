// SPDX-License-Identifier: GPL-2.0 OR MIT
/* BMP pictures, through stb_image. That library is one header, of which only BMP is compiled. */
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_BMP
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_MALLOC	must_malloc
#define STBI_REALLOC	realloc
#define STBI_FREE	free
#include <endian.h>

#include "decode.h"
#include <stb/stb_image.h>

/* Places in the file. Its header starts with its own size, and the palette follows it. */
#define PIXELS_AT	10
#define HEADER		14
#define WIDTH		18
#define HEIGHT		22
#define DEPTH		28
#define COMPRESSION	30
/* The usual header's size. Later kinds only add to it: first four masks, and then colour spaces. */
#define HEADER_SIZE	40
#define RGB_MASKS_END	52
#define MASKS_END	56
#define V4_HEADER_SIZE	108
/* These kinds of "compression" only say that there are masks. */
#define BIT_FIELDS		3
#define ALPHA_BIT_FIELDS	6

static int refuse_bmp(struct source *source, const char *cause)
{
	return refuse(source, NULL, "cannot read this BMP: %s", cause);
}

static u64 field(const struct source *source, u32 place)
{
	u32 value;

	memcpy(&value, source->text + place, sizeof(value));
	return place == DEPTH ? (uint16_t)le32toh(value) : le32toh(value);
}

/* stb_image would make up the pixels that a file lacks, and the colours that its palette lacks. */
static int check_whole(struct source *source, const struct image *image)
{
	const u64 depth = field(source, DEPTH), first = field(source, PIXELS_AT);
	const u64 palette = HEADER + field(source, HEADER), bits = image->cols * depth;
	const u64 length = 4 * DIV_ROUND_UP(bits, 32);

	if (depth > 32)
		return refuse_bmp(source, "it has over 32 bits a pixel; convert it to PNG");
	if (!depth || first < palette)
		return refuse_bmp(source, "its header is damaged");
	if (first + length * image->rows > source->size)
		return refuse_bmp(source, "the file is cut off");
	for (u32 row = 0; depth <= 8 && row < image->rows; row++) {
		const u8 *bytes = source->text + first + row * length;

		for (u32 bit = 0; bit < bits; bit += depth) {
			u64 index = (u8)(bytes[bit / 8] << bit % 8) >> (8 - depth);

			if (palette + 4 * (index + 1) > first)
				return refuse_bmp(source, "its palette lacks a colour");
		}
	}
	return STATUS_OK;
}

/*
 * stb_image mishandles some sizes of header, and a gap before the pixels. So it gets a copy of the
 * file that has the header of version 4, and no gap.
 */
static u8 *as_version_4(const struct source *source, int *size)
{
	const u64 header = field(source, HEADER), first = field(source, PIXELS_AT);
	const u64 depth = field(source, DEPTH), palette_at = HEADER + header;
	const u64 palette = depth <= 8 ? min_t(u64, (first - palette_at) / 4, 1 << depth) * 4 : 0;
	const u64 new_first = HEADER + V4_HEADER_SIZE + palette;
	u8 *copy;

	*size = (int)(new_first + source->size - first);
	copy = must(calloc(1, *size));
	/* Three masks may also follow the usual header. */
	memcpy(copy, source->text,
	       min_t(u64, first, HEADER + (header < MASKS_END ? RGB_MASKS_END : MASKS_END)));
	memcpy(copy + PIXELS_AT, &(u32){ htole32(new_first) }, sizeof(u32));
	memcpy(copy + HEADER, &(u32){ htole32(V4_HEADER_SIZE) }, sizeof(u32));
	memcpy(copy + HEADER + V4_HEADER_SIZE, source->text + palette_at, palette);
	memcpy(copy + new_first, source->text + first, source->size - first);
	return copy;
}

/* The fourth byte of a pixel is unused, unless the header has a mask that makes it alpha. */
static bool has_alpha(const struct source *source)
{
	return field(source, HEADER) >= MASKS_END && field(source, HEADER + RGB_MASKS_END);
}

/* Turns red, green, blue and alpha into the first three, in place. */
static void lay_over_white(struct image *image)
{
	const u8 *rgba = image->pixels;
	u8 *rgb = image->pixels;

	for (size_t left = (size_t)image->rows * image->cols; left; left--, rgba += 4)
		for (int i = 0; i < 3; i++)
			*rgb++ = 255 - (255 - rgba[i]) * rgba[3] / 255;
}

int decode_bmp(struct source *source, struct image *image)
{
	int rows, cols, channels, size, status;
	u8 *copy;

	/* A title could start with these letters too, but text has no NUL bytes. */
	if (!starts_with(source->text, "BM") || !memchr(source->text, 0, source->size))
		return NOT_MINE;
	if (source->size >= WIDTH && field(source, HEADER) < HEADER_SIZE)
		return refuse_bmp(source, "its kind of header is too old; convert it to PNG");
	if (source->size < HEADER + HEADER_SIZE)
		return refuse_bmp(source, "the file is cut off");
	if (field(source, COMPRESSION) == ALPHA_BIT_FIELDS)
		return refuse_bmp(source, "it has the masks of Windows CE; convert it to PNG");
	if (field(source, COMPRESSION) && field(source, COMPRESSION) != BIT_FIELDS)
		return refuse_bmp(source, "it is compressed; convert it to PNG");
	/* A negative height means that the top row comes first. */
	status = image_set_size(source, image, llabs((int)field(source, HEIGHT)),
				field(source, WIDTH));
	if (status)
		return status;
	status = check_whole(source, image);
	if (status)
		return status;
	copy = as_version_4(source, &size);
	image->pixels = stbi_load_from_memory(copy, size, &cols, &rows, &channels,
					      has_alpha(source) ? 4 : 3);
	free(copy);
	if (!image->pixels)
		return refuse_bmp(source, "its depth or its masks are unusual; convert it to PNG");
	image->channels = 3;
	if (has_alpha(source))
		lay_over_white(image);
	return STATUS_OK;
}
