// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Writes a picture as SVG, with a cell as the unit of length. */
#include <stdlib.h>

#include "picture.h"
#include "base/report.h"

/* Beyond this, shapes would take many megabytes and bring viewers to a halt. */
#define MOST_CELLS_AS_SHAPES	(1 << 20)

static void write_title(FILE *out, const char *title)
{
	char *text = printable(title);

	fputs("<title>", out);
	for (const char *at = text; *at; at++) {
		/* U+FFFE and U+FFFF are UTF-8, but not XML. */
		if (!strncmp(at, "\xef\xbf", 2) && (u8)at[2] >= 0xbe)
			at += 2;
		else if (strchr("<>&", *at))
			fprintf(out, "&#%d;", *at);
		else
			putc(*at, out);
	}
	fputs("</title>\n", out);
	free(text);
}

/* A rectangle for each run of cells in a row. */
static void write_cells(FILE *out, const struct picture *picture, u8 shade)
{
	const struct puzzle *puzzle = picture->puzzle;

	if (!memchr(picture->scene, shade, puzzle_cells(puzzle)))
		return;
	fprintf(out, "<path fill=\"#%06x\" shape-rendering=\"crispEdges\" d=\"", looks[shade].rgb);
	for (u32 row = 0; row < puzzle->rows; row++) {
		const u8 *cells = picture->scene + (size_t)row * puzzle->cols;

		for (u32 col = 0, run; col < puzzle->cols; col += run + 1) {
			for (run = 0; col + run < puzzle->cols && cells[col + run] == shade;)
				run++;
			if (run)
				fprintf(out, "M%u %uh%uv1h-%uz", col, row, run, run);
		}
		putc('\n', out);
	}
	fputs("\"/>\n", out);
}

static void write_line(FILE *out, const struct picture *picture)
{
	const struct puzzle *puzzle = picture->puzzle;
	const struct path *path = picture->path;

	if (path->cells < 2)
		return;
	fprintf(out, "<path fill=\"none\" stroke=\"#%06x\" stroke-width=\"%s\" d=\"M%u.5 %u.5",
		looks[SHADE_PATH].rgb, picture_scale(puzzle) >= LINE_SCALE ? "0.36" : "1",
		path->start.col, path->start.row);
	for (u32 i = 0, run; i + 1 < path->cells; i += run) {
		struct maze_point step = point_after((struct maze_point){}, path->moves[i]);

		for (run = 1; i + run + 1 < path->cells && path->moves[i + run] == path->moves[i];)
			run++;
		fprintf(out, "l%d %d", (int)(step.col * run), (int)(step.row * run));
	}
	fputs("\"/>\n", out);
}

static void write_shapes(FILE *out, const struct picture *picture)
{
	const struct puzzle *puzzle = picture->puzzle;
	/* In tenths of a cell, from the centre. */
	u32 radius = max_t(u32, 4, longer_side(puzzle) / 12);

	fprintf(out, "<rect width=\"%u\" height=\"%u\" fill=\"#%06x\"/>\n", puzzle->cols,
		puzzle->rows, looks[SHADE_OPEN].rgb);
	for (u32 shade = SHADE_DEAR; shade < SHADES; shade++)
		write_cells(out, picture, shade);
	write_cells(out, picture, SHADE_TRIED);
	write_cells(out, picture, SHADE_WAITING);
	write_cells(out, picture, SHADE_WALL);
	write_line(out, picture);
	for (u32 i = 0; i < puzzle->goal_count; i++)
		fprintf(out, "<path fill=\"#%06x\" d=\"M%u.5 %u.5m-%g -%gh%gv%gh-%gz\"/>\n",
			looks[SHADE_GOAL].rgb, puzzle->goals[i].col, puzzle->goals[i].row,
			radius / 10.0, radius / 10.0, radius / 5.0, radius / 5.0, radius / 5.0);
	for (u32 i = 0; i < puzzle->start_count; i++)
		fprintf(out, "<circle fill=\"#%06x\" cx=\"%u.5\" cy=\"%u.5\" r=\"%g\"/>\n",
			looks[SHADE_START].rgb, puzzle->starts[i].col, puzzle->starts[i].row,
			radius / 10.0);
}

static void write_base64(FILE *out, const u8 *bytes, size_t size)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

	for (size_t i = 0; i < size; i += 3) {
		size_t count = min_t(size_t, size - i, 3);
		u32 group = 0;

		for (size_t byte = 0; byte < count; byte++)
			group |= bytes[i + byte] << (16 - 8 * byte);
		for (size_t digit = 0; digit < 4; digit++)
			putc(digit <= count ? digits[group >> (18 - 6 * digit) & 63] : '=', out);
	}
}

/* Has @write_png draw @content, and puts that picture into the SVG. */
void svg_embed(FILE *out, u32 width, u32 height, bool (*write_png)(FILE *out, const void *content),
	       const void *content)
{
	char *png = NULL;
	size_t size = 0;
	FILE *memory = must(open_memstream(&png, &size));
	bool written = write_png(memory, content);

	/* A stream in memory can fail only for want of more. */
	if (fclose(memory) || !written)
		must(NULL);
	fprintf(out, "<image width=\"%u\" height=\"%u\" %s", width, height,
		"xlink:href=\"data:image/png;base64,");
	write_base64(out, (u8 *)png, size);
	fputs("\"/>\n", out);
	free(png);
}

/* Opens a picture of @width by @height units, each of @scale pixels. */
void svg_begin(FILE *out, u32 width, u32 height, u32 scale, const char *title)
{
	fputs("<svg xmlns=\"http://www.w3.org/2000/svg\"", out);
	fputs(" xmlns:xlink=\"http://www.w3.org/1999/xlink\"", out);
	fprintf(out, " width=\"%u\" height=\"%u\" viewBox=\"0 0 %u %u\">\n", width * scale,
		height * scale, width, height);
	write_title(out, title);
}

bool write_picture_svg(FILE *out, const void *content)
{
	const struct picture *picture = content;
	const struct puzzle *puzzle = picture->puzzle;

	svg_begin(out, puzzle->cols, puzzle->rows, picture_scale(puzzle), picture->title);
	if (puzzle_cells(puzzle) <= MOST_CELLS_AS_SHAPES)
		write_shapes(out, picture);
	else
		svg_embed(out, puzzle->cols, puzzle->rows, write_picture_png, picture);
	fputs("</svg>\n", out);
	return !ferror(out);
}
