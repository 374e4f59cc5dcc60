// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * PBM and its relatives PGM and PPM. After a header come the pixels, as text in the plain kinds
 * (P1 to P3) and as bytes in the raw ones (P4 to P6). A raw PBM is what a huge maze comes in.
 */
#include <ctype.h>
#include <stdlib.h>

#include "decode.h"
#include "puzzle/bits.h"

static const u8 *skip_comment(const u8 *at)
{
	return *at == '#' ? at + strcspn((const char *)at, "\r\n") : at;
}

static const u8 *skip_space(const u8 *at)
{
	while (isspace(*(at = skip_comment(at))))
		at++;
	return at;
}

/* Leaves @at after the next number, or at the fault. */
static bool take_number(const u8 **at, u64 *number)
{
	*at = skip_space(*at);
	if (!isdigit(**at))
		return false;
	*number = strtoull((const char *)*at, (char **)at, 10);
	return true;
}

/* Exactly one blank comes between the header and raw pixels. */
static const u8 *raw_pixels(const u8 *at)
{
	at = skip_comment(at);
	return at + (*at != '\0');
}

static int refuse_cut_off(struct source *source, const struct image *image, const u8 *where,
			  const char *format, size_t rows)
{
	return refuse(source, where, "this %s is cut off after %zu of its %u rows", format, rows,
		      image->rows);
}

static int check_end(struct source *source, const u8 *at, const char *format)
{
	at = skip_space(at);
	if (isdigit(*at))
		return refuse(source, at, "this %s has more pixels than its size says", format);
	return STATUS_OK;
}

static int read_plain_bits(struct source *source, struct image *image, const u8 *at)
{
	image_allocate(image, 0);
	for (u32 row = 0; row < image->rows; row++) {
		u8 *bits = image->bits + row * row_bytes(image->cols);

		for (u32 col = 0; col < image->cols; col++) {
			if (*at != '0' && *at != '1')
				at = skip_space(at);
			if (at == source->text + source->size)
				return refuse_cut_off(source, image, at, "PBM", row);
			if (*at != '0' && *at != '1')
				return refuse(source, at, "a pixel of a plain PBM must be 0 or 1");
			bits[col / 8] |= (*at++ - '0') * col_bit(col);
		}
	}
	return check_end(source, at, "PBM");
}

/* The file's bytes are the bits already, so the image takes over their memory. */
static int read_raw_bits(struct source *source, struct image *image, const u8 *at)
{
	size_t length = row_bytes(image->cols), rows = (source->text + source->size - at) / length;

	if (rows < image->rows)
		return refuse_cut_off(source, image, at, "PBM", rows);
	image->bits = memmove(source->text, at, image->rows * length);
	source->text = NULL;
	source->size = 0;
	for (u32 row = 0; image->cols % 8 && row < image->rows; row++)
		image->bits[(row + 1) * length - 1] &= 0xff << (8 - image->cols % 8);
	return STATUS_OK;
}

/* A raw value has two bytes, the high one first, if @white does not fit in one. */
static bool take_raw(const u8 **at, const u8 *end, u64 white, u64 *value)
{
	int bytes = white > 255 ? 2 : 1;

	if (end - *at < bytes)
		return false;
	*value = bytes == 2 ? (*at)[0] << 8 | (*at)[1] : **at;
	*at += bytes;
	return true;
}

static int read_shades(struct source *source, struct image *image, const u8 *at, u8 kind)
{
	bool grey = kind == '2' || kind == '5', raw = kind > '3';
	const u8 *end = source->text + source->size;
	const char *format = grey ? "PGM" : "PPM";
	u64 white, value;
	size_t length;

	if (!take_number(&at, &white) || !white || white > UINT16_MAX)
		return refuse(source, at, "a %s's value for white, up to 65535, must come here",
			      format);
	if (raw)
		at = raw_pixels(at);
	image_allocate(image, grey ? 1 : 3);
	length = (size_t)image->cols * image->channels;
	for (size_t i = 0; i < image->rows * length; i++) {
		bool taken = raw ? take_raw(&at, end, white, &value) : take_number(&at, &value);

		if (!taken && (raw || at == end))
			return refuse_cut_off(source, image, raw ? NULL : at, format, i / length);
		if (!taken || value > white)
			return refuse(source, at, "a value in this %s must be from 0 to %llu",
				      format, white);
		image->pixels[i] = white == 255 ? value : (value * 255 + white / 2) / white;
	}
	return raw ? STATUS_OK : check_end(source, at, format);
}

int decode_netpbm(struct source *source, struct image *image)
{
	const u8 *text = after_byte_order_mark(source), *at, *size_line;
	u64 rows, cols;
	int status;

	if (toupper(text[0]) != 'P' || text[1] < '1' || text[1] > '6')
		return NOT_MINE;
	size_line = skip_space(text + 2);
	at = size_line;
	if (at == text + 2)
		return NOT_MINE;
	if (!take_number(&at, &cols) || !take_number(&at, &rows)) {
		/* "P2" and the like may be the title of a text. */
		if (text[1] != '1' && text[1] != '4')
			return NOT_MINE;
		return refuse(source, at, "a PBM's width and height must come here");
	}
	status = check_size(source, size_line, rows, cols);
	if (status)
		return status;
	*image = (struct image){ .rows = rows, .cols = cols, .is_pbm = is_one_of(text[1], "14") };
	if (text[1] == '1')
		return read_plain_bits(source, image, at);
	if (text[1] == '4')
		return read_raw_bits(source, image, raw_pixels(at));
	return read_shades(source, image, at, text[1]);
}
