// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Paints a search on the user's own picture. The line and the endpoints go on a clear layer first,
 * a raster of shades. That is then laid over the picture, and the marks tint what shows through.
 */
#include "base/report.h"
#include "picture.h"

/* The layer's value where nothing has been painted. */
#define CLEAR	SHADE_OPEN

/*
 * Programs that read SVG with libxml2 refuse a tag of over 10 MB, so a photograph goes in as
 * strips. They overlap by some rows, or seams would show when the picture is shrunk.
 */
#define STRIP_PIXELS	1500000
#define STRIP_OVERLAP	12

/* Paints a disc around the pixel @centre, but not on walls, which thus stay in sight. */
static void dab(const struct raster *layer, const struct puzzle *puzzle, struct maze_point centre,
		int radius)
{
	const u32 scale = picture_scale(puzzle);

	for (int down = -radius; down <= radius; down++) {
		for (int across = -radius; across <= radius; across++) {
			u32 row = centre.row + down, col = centre.col + across;
			u8 *pixel;

			if (row >= layer->rows || col >= layer->cols ||
			    down * down + across * across > radius * (radius + 1))
				continue;
			pixel = layer->pixels + (size_t)row * layer->cols + col;
			if (*pixel == CLEAR &&
			    puzzle_is_open(puzzle, (struct maze_point){ row / scale, col / scale }))
				*pixel = SHADE_PATH;
		}
	}
}

/* Returns the pixels that lead from the middle of @path's first cell to that of its last. */
static struct maze_point *trace(const struct path *path, u32 scale, size_t count)
{
	struct maze_point *trail = must(calloc(count, sizeof(*trail)));

	trail[0].row = path->start.row * scale + scale / 2;
	trail[0].col = path->start.col * scale + scale / 2;
	for (size_t i = 1; i < count; i++)
		trail[i] = point_after(trail[i - 1], path->moves[(i - 1) / scale]);
	return trail;
}

/* The mean of @point and of the @reach points on either side of it. */
static struct maze_point mean_around(const struct maze_point *point, int reach)
{
	u32 rows = 0, cols = 0, count = 2 * reach + 1;

	for (int i = -reach; i <= reach; i++) {
		rows += point[i].row;
		cols += point[i].col;
	}
	return (struct maze_point){ (rows + reach) / count, (cols + reach) / count };
}

/* The pixels that are free of walls on every side of @pixel; 0 if that was not measured. */
static u32 room_around(const struct picture *picture, struct maze_point pixel, u32 scale)
{
	struct maze_point cell = { pixel.row / scale, pixel.col / scale };
	const u8 *clearance = picture->corridors.clearance;

	return clearance ? clearance[puzzle_index(picture->puzzle, cell)] * scale - scale / 2 : 0;
}

/*
 * The line fills two fifths of a usual corridor, but is never a hair, nor wider than an endpoint.
 * The brush follows the mean of nearby points, which turns a staircase of pixels into a smooth
 * curve. In a narrow place it shrinks and takes fewer points, so that it never gets past a wall.
 */
static void paint_line(const struct raster *layer, const struct picture *picture)
{
	const u32 scale = picture_scale(picture->puzzle), width = picture->corridors.width * scale;
	const u32 side = max_t(u32, layer->rows, layer->cols);
	const u32 thinnest = side / 1500 + 1, boldest = min_t(u32, width / 5, side / 100);
	const size_t count = (size_t)(picture->path->cells - 1) * scale + 1;
	struct maze_point *trail = trace(picture->path, scale, count);

	for (size_t i = 0; i < count;) {
		u32 room = room_around(picture, trail[i], scale);
		u32 radius = max_t(u32, min_t(u32, boldest, room * 2 / 3), thinnest);
		u32 reach = min_t(size_t, min_t(size_t, i, count - 1 - i), room);

		dab(layer, picture->puzzle, mean_around(trail + i, reach), radius);
		/* The dabs of a large brush overlap so much that most can be left out. */
		i += radius / 8 + 1;
	}
	free(trail);
}

/* A PBM keeps no pixels, since its walls say it all. */
static u8 original(const struct puzzle *puzzle, struct maze_point cell, u32 part)
{
	size_t index = puzzle_index(puzzle, cell);

	if (puzzle->pixels)
		return puzzle->pixels[3 * index + part];
	return !puzzle_is_open(puzzle, cell) && box_holds(puzzle->inside, cell) ? 0 : 255;
}

/* Like a highlighter pen, a tint only darkens, so whatever is drawn beneath it still shows. */
static u8 tinted(u8 value, u8 shade, u32 part)
{
	u8 ink = rgb_part(looks[shade].rgb, part);

	if (shade == SHADE_WALL)
		return value;
	/* The path's orange is too dark for that, so it is thinned with white. */
	if (shade == SHADE_PATH)
		ink = 255 - (255 - ink) * 2 / 5;
	return value * ink / 255;
}

static void combine(u8 *rgb, const struct raster *layer, const struct picture *picture)
{
	const struct puzzle *puzzle = picture->puzzle;
	const u32 scale = picture_scale(puzzle);
	const u8 *painted = layer->pixels;

	for (u32 row = 0; row < layer->rows; row++) {
		for (u32 col = 0; col < layer->cols; col++, painted++) {
			struct maze_point cell = { row / scale, col / scale };
			u8 mark = picture->scene[puzzle_index(puzzle, cell)];

			for (u32 part = 0; part < 3; part++)
				*rgb++ = *painted != CLEAR ? rgb_part(looks[*painted].rgb, part) :
					 tinted(original(puzzle, cell, part), mark, part);
		}
	}
}

static struct raster render(const struct picture *picture)
{
	const struct puzzle *puzzle = picture->puzzle;
	const u32 scale = picture_scale(puzzle);
	struct raster layer = { puzzle->rows * scale, puzzle->cols * scale, NULL };
	size_t size = (size_t)layer.rows * layer.cols;
	struct raster image = { layer.rows, layer.cols, must(calloc(size, 3)) };

	layer.pixels = memset(must(malloc(size)), CLEAR, size);
	if (picture->path->cells)
		paint_line(&layer, picture);
	paint_endpoints(&layer, puzzle);
	combine(image.pixels, &layer, picture);
	free(layer.pixels);
	return image;
}

static bool write_image(FILE *out, const void *content)
{
	return png_write(out, content, NULL, 0);
}

bool write_overlay_png(FILE *out, const void *content)
{
	struct raster image = render(content);
	bool written = write_image(out, &image);

	free(image.pixels);
	return written;
}

bool write_overlay_svg(FILE *out, const void *content)
{
	const struct picture *picture = content;
	struct raster image = render(picture);
	const u32 strip_rows = STRIP_PIXELS / image.cols;

	svg_begin(out, image.cols, image.rows, 1, picture->title);
	for (u32 top = 0; top < image.rows; top += strip_rows) {
		struct raster strip = {
			.rows = min_t(u32, strip_rows + STRIP_OVERLAP, image.rows - top),
			.cols = image.cols,
			.pixels = image.pixels + (size_t)top * image.cols * 3,
		};

		fprintf(out, "<g transform=\"translate(0 %u)\">\n", top);
		svg_embed(out, strip.cols, strip.rows, write_image, &strip);
		/* libxml2 frees what it has read only in a long stretch of text such as this. */
		fprintf(out, "</g>%*s\n", 8192, "");
	}
	fputs("</svg>\n", out);
	free(image.pixels);
	return !ferror(out);
}
