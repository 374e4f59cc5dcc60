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
#define DEPTH		28
#define COMPRESSION	30
/* The usual header's size. Later kinds only add to it. */
#define HEADER_SIZE	40
#define MASKS_SIZE	12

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

	if (!depth || first + length * image->rows > source->size)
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

/* A file may have a gap before pixels that need no palette, which stb_image mishandles. */
static void close_gap(struct source *source)
{
	const u64 header = field(source, HEADER), first = field(source, PIXELS_AT);
	const bool masks_follow = header == HEADER_SIZE && field(source, COMPRESSION);
	const u64 end = HEADER + header + (masks_follow ? MASKS_SIZE : 0);
	const u32 moved = htole32(end);

	if (field(source, DEPTH) <= 8 || first <= end)
		return;
	memmove(source->text + end, source->text + first, source->size - first);
	memcpy(source->text + PIXELS_AT, &moved, sizeof(moved));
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
	int rows, cols, channels, status;

	/* A title could start with these letters too, but text has no NUL bytes. */
	if (!starts_with(source->text, "BM") || !memchr(source->text, 0, source->size))
		return NOT_MINE;
	if (source->size < HEADER + HEADER_SIZE || field(source, HEADER) < HEADER_SIZE)
		return refuse_bmp(source, "the file is cut off, or of a kind too old to read");
	if (!stbi_info_from_memory(source->text, (int)source->size, &cols, &rows, &channels))
		return refuse_bmp(source, "it is compressed or damaged; convert it to PNG");
	/* A negative height means that the top row comes first. */
	status = image_set_size(source, image, llabs(rows), (u32)cols);
	if (status)
		return status;
	status = check_whole(source, image);
	if (status)
		return status;
	close_gap(source);
	image->pixels = stbi_load_from_memory(source->text, (int)source->size, &cols, &rows,
					      &channels, 0);
	if (!image->pixels)
		return refuse_bmp(source, "it is of an unusual kind; convert it to PNG");
	image->channels = 3;
	if (channels == 4)
		lay_over_white(image);
	return STATUS_OK;
}
