// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "picture.h"
#include "read/endpoints.h"

static bool is_digit_or_null(const char *symbol)
{
	return !symbol || !strcmp(symbol, "0") || !strcmp(symbol, "1");
}

static int check_flags(struct source *source)
{
	const struct read_options *options = source->options;

	if (options->costs || options->terrain_count)
		return refuse(source, NULL, "a picture has only walls and open cells; leave out %s",
			      options->costs ? "--costs" : "--cost");
	if (options->lines.first || options->cols)
		return refuse(source, NULL, "this is a picture; use --crop in place of --%s",
			      options->cols ? "cols" : "lines");
	if (!is_digit_or_null(options->wall) || !is_digit_or_null(options->open) ||
	    (options->wall && options->open && *options->wall == *options->open))
		return refuse(source, NULL, "in a picture, the --wall is 1 (dark) or 0 (light), %s",
			      "and --open is the other");
	for (enum end end = START; end < ENDS; end++)
		for (u32 i = 0; i < options->end_count[end]; i++)
			if (options->ends[end][i].is_symbol &&
			    !is_digit_or_null(options->ends[end][i].text))
				return refuse(source, NULL, "%s; give --%s as ROW,COL",
					      "a picture has no symbols", *end_names[end]);
	return STATUS_OK;
}

static int find_crop(struct source *source, const struct puzzle *puzzle, struct box *crop)
{
	const struct crop *typed = &source->options->crop;
	struct maze_point first, last;

	*crop = puzzle->inside;
	if (!typed->is_given)
		return STATUS_OK;
	first = resolve_cell(typed->top_left, puzzle->base, puzzle->rows, puzzle->cols);
	last = resolve_cell(typed->bottom_right, puzzle->base, puzzle->rows, puzzle->cols);
	if (!puzzle_holds(puzzle, last) || first.row > last.row || first.col > last.col)
		return refuse(source, NULL,
			      "--crop is no %s of this picture of %u rows and %u columns",
			      "TOP,LEFT,BOTTOM,RIGHT", puzzle->rows, puzzle->cols);
	*crop = (struct box){ first.row, first.col, last.row, last.col };
	return STATUS_OK;
}

static int check_ends_are_in(struct source *source, const struct puzzle *puzzle, struct box crop)
{
	for (enum end end = START; end < ENDS; end++)
		for (u32 i = 0; i < count_of_ends(puzzle, end); i++)
			if (!box_holds(crop, list_of_ends(puzzle, end)[i]))
				return refuse(source, NULL, "the %s %s is outside --crop; %s",
					      *end_names[end],
					      cell_name(puzzle, list_of_ends(puzzle, end)[i]).text,
					      "cells count from the whole picture's corner");
	return STATUS_OK;
}

static void keep_pixels(struct puzzle *puzzle, const struct image *image)
{
	puzzle->pixels = must(calloc(puzzle_cells(puzzle), 3));
	for (size_t i = 0; i < 3 * puzzle_cells(puzzle); i++)
		puzzle->pixels[i] = image->pixels[image->channels == 1 ? i / 3 : i];
}

int begin_picture(struct source *source, struct image *image, struct puzzle *puzzle,
		  struct box *crop)
{
	int status = check_flags(source);

	if (status)
		return status;
	puzzle->is_picture = true;
	puzzle->rows = image->rows;
	puzzle->cols = image->cols;
	puzzle->inside = (struct box){ 0, 0, image->rows - 1, image->cols - 1 };
	if (image->pixels && source->options->keep_pixels)
		keep_pixels(puzzle, image);
	status = find_crop(source, puzzle, crop);
	if (status)
		return status;
	status = add_typed_ends(source, puzzle);
	if (status || !source->options->crop.is_given)
		return status;
	image_crop(image, *crop);
	return check_ends_are_in(source, puzzle, *crop);
}

void place_walls(struct puzzle *puzzle, struct box crop, u8 *walls, struct box inside)
{
	const u32 rows = crop.bottom - crop.top + 1, cols = crop.right - crop.left + 1;

	puzzle->inside = (struct box){ crop.top + inside.top, crop.left + inside.left,
				       crop.top + inside.bottom, crop.left + inside.right };
	if (rows == puzzle->rows && cols == puzzle->cols) {
		puzzle->walls = walls;
		return;
	}
	puzzle->walls = must(calloc(puzzle->rows, row_bytes(puzzle->cols)));
	for (u32 row = 0; row < puzzle->rows; row++)
		bits_replace(puzzle_row(puzzle, row), puzzle->cols, true, true);
	for (u32 row = 0; row < rows; row++)
		for (u32 col = 0; col < cols; col++)
			if (!bit_at(walls + row * row_bytes(cols), col))
				puzzle_set_wall(puzzle, crop.top + row, crop.left + col, false);
	free(walls);
}

bool light_is_stated_wall(const struct read_options *options)
{
	if (options->wall)
		return *options->wall == '0';
	return options->open && *options->open == '1';
}

void walls_from_shades(struct puzzle *puzzle, const u8 *light, u32 threshold, bool light_walls)
{
	const u8 least = light_walls ? threshold : 0;
	const u8 most = light_walls ? UINT8_MAX : threshold - 1;

	memset(puzzle->walls, 0, puzzle->rows * row_bytes(puzzle->cols));
	for (size_t row = 0; row < puzzle->rows; row++)
		bits_pack(puzzle_row(puzzle, row), light + row * puzzle->cols, puzzle->cols, least,
			  most);
}

/* The pixels become open, as any symbol does that an endpoint's flag names. */
static int add_pixels(struct source *source, struct puzzle *puzzle, enum end end, bool open_ones)
{
	for (u32 row = 0; row < puzzle->rows; row++) {
		for (u32 col = 0; col < puzzle->cols; col++) {
			int status;

			if (puzzle_is_wall(puzzle, row, col) == open_ones)
				continue;
			puzzle_set_wall(puzzle, row, col, false);
			status = puzzle_add_end(source, puzzle, end,
						(struct maze_point){ row, col });
			if (status)
				return status;
		}
	}
	return STATUS_OK;
}

int add_digit_ends(struct source *source, struct puzzle *puzzle, bool light_walls)
{
	const struct read_options *options = source->options;
	int status = STATUS_OK;

	for (enum end end = START; end < ENDS; end++) {
		for (u32 i = 0; i < options->end_count[end] && !status; i++) {
			const struct endpoint *given = &options->ends[end][i];

			if (given->is_symbol)
				status = add_pixels(source, puzzle, end,
						    (*given->text == '1') == light_walls);
		}
	}
	return status;
}
