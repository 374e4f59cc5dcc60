// SPDX-License-Identifier: GPL-2.0 OR MIT
/* JPEG pictures, through libjpeg. */
#include <setjmp.h>
#include <stdio.h>
#include <jpeglib.h>
#include <jerror.h>

#include "decode.h"

#define EXIF_MARKER	(JPEG_APP0 + 1)
/* Each scan goes over the whole picture. Cameras write one and editors about ten. */
#define MOST_SCANS	500

struct decoding {
	struct source *source;
	jmp_buf failed;
};

static void give_up(j_common_ptr jpeg, const char *cause)
{
	struct decoding *decoding = jpeg->client_data;

	diagnose(decoding->source, NULL, "cannot read this JPEG: %s", cause);
	longjmp(decoding->failed, 1);
}

static void on_error(j_common_ptr jpeg)
{
	char message[JMSG_LENGTH_MAX];

	if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
		must(NULL);
	jpeg->err->format_message(jpeg, message);
	give_up(jpeg, jpeg->err->msg_code == JWRN_JPEG_EOF ? "the file is cut off" : message);
}

/* Odd headers and padding, as some phones and scanners write them. The pixels are whole. */
static bool is_harmless(int warning)
{
	return warning == JWRN_NOT_SEQUENTIAL || warning == JWRN_EXTRANEOUS_DATA ||
	       warning == JWRN_JFIF_MAJOR || warning == JWRN_ADOBE_XFORM;
}

/* A level below 0 is a warning. After most, libjpeg would make up the pixels that it lacks. */
static void on_message(j_common_ptr jpeg, int level)
{
	if (level < 0 && !is_harmless(jpeg->err->msg_code))
		on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
	if (((j_decompress_ptr)jpeg)->input_scan_number > MOST_SCANS)
		give_up(jpeg, "it has too many scans");
}

/* libjpeg leaves CMYK as it is stored, where 255 means no ink. */
static void cmyk_to_rgb(u8 *rgb, const u8 *cmyk, u32 cols)
{
	for (u32 col = 0; col < cols; col++, cmyk += 4)
		for (int i = 0; i < 3; i++)
			*rgb++ = cmyk[i] * cmyk[3] / 255;
}

static void read_rows(j_decompress_ptr jpeg, struct image *image)
{
	JSAMPARRAY line = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
						  image->cols * jpeg->output_components, 1);
	size_t length = (size_t)image->cols * image->channels;

	for (u32 row = 0; row < image->rows; row++) {
		jpeg_read_scanlines(jpeg, line, 1);
		if (jpeg->out_color_space == JCS_CMYK)
			cmyk_to_rgb(image->pixels + row * length, *line, image->cols);
		else
			memcpy(image->pixels + row * length, *line, length);
	}
}

static void turn_upright(j_decompress_ptr jpeg, struct image *image)
{
	for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
		if (marker->data_length > 4 && !memcmp(marker->data, "Exif", 4)) {
			image_turn_upright(image, marker->data, marker->data_length);
			return;
		}
	}
}

static int decode(struct decoding *decoding, struct image *image, j_decompress_ptr jpeg)
{
	static struct jpeg_progress_mgr progress = { .progress_monitor = on_progress };
	struct source *source = decoding->source;
	int status;

	if (setjmp(decoding->failed))
		return STATUS_BAD;
	jpeg_create_decompress(jpeg);
	jpeg->progress = &progress;
	jpeg_mem_src(jpeg, source->text, source->size);
	jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
	jpeg_read_header(jpeg, TRUE);
	status = image_set_size(source, image, jpeg->image_height, jpeg->image_width);
	if (status)
		return status;
	if (jpeg->out_color_space == JCS_UNKNOWN)
		return refuse(source, NULL, "this JPEG is neither grey, RGB nor CMYK");
	jpeg_start_decompress(jpeg);
	image_allocate(image, jpeg->out_color_space == JCS_GRAYSCALE ? 1 : 3);
	read_rows(jpeg, image);
	turn_upright(jpeg, image);
	jpeg_finish_decompress(jpeg);
	return STATUS_OK;
}

int decode_jpeg(struct source *source, struct image *image)
{
	struct decoding decoding = { .source = source };
	struct jpeg_decompress_struct jpeg = { .client_data = &decoding };
	struct jpeg_error_mgr errors;
	int status;

	if (!starts_with(source->text, "\xff\xd8\xff"))
		return NOT_MINE;
	jpeg.err = jpeg_std_error(&errors);
	errors.error_exit = on_error;
	errors.emit_message = on_message;
	status = decode(&decoding, image, &jpeg);
	jpeg_destroy_decompress(&jpeg);
	return status;
}
