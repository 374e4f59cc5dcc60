// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Draws a map of distances as a heat map, with a key below it. Lengths here are in pixels. */
#include "picture.h"
#include "base/report.h"
#include "write/distances.h"

/* The palette begins with LEVELS colours, from the nearest to the farthest. */
enum { LEVELS = 128, BLACK = LEVELS, WHITE, COLOURS };

/* The key is a bar of all the levels, with a sample of a wall and of an unreached cell after it. */
#define MARGIN		20
#define LEVEL_WIDTH	4
#define BAR_WIDTH	(LEVELS * LEVEL_WIDTH)
#define BAR_HEIGHT	24
#define SAMPLE_WIDTH	100
#define KEY_WIDTH	(BAR_WIDTH + 2 * SAMPLE_WIDTH + 4 * MARGIN)
#define KEY_HEIGHT	(BAR_HEIGHT + 3 * MARGIN)

/* A letter is five dots square. */
#define DOTS		5
#define DOT		3
#define LETTER_WIDTH	((DOTS + 1) * DOT)

/* An SVG of more cells than this holds them as a PNG, since shapes would take many megabytes. */
#define MOST_SHAPES	(1 << 16)

/* What is being drawn on: @raster if it has pixels, and otherwise the file @svg. */
struct canvas {
	struct raster raster;
	FILE *svg;
	u32 palette[COLOURS];
};

/*
 * From blue through green to yellow. Each colour is lighter than the one before, and all lie well
 * between black and white, so the order shows in grey and with any kind of colour blindness.
 */
static void fill_palette(u32 *palette)
{
	static const u8 stops[][3] = { { 56, 64, 160 }, { 48, 160, 150 }, { 246, 216, 64 } };

	for (u32 level = 0; level < LEVELS; level++) {
		u32 half = LEVELS / 2, along = level % half;
		const u8 *from = stops[level / half], *to = stops[level / half + 1];

		palette[level] = 0;
		for (u32 part = 0; part < 3; part++)
			palette[level] = palette[level] << 8 |
					 (from[part] * (half - along) + to[part] * along) / half;
	}
	palette[BLACK] = 0x000000;
	palette[WHITE] = 0xffffff;
}

static void paint(struct canvas *canvas, u32 x, u32 y, u32 width, u32 height, u8 colour)
{
	const struct raster *raster = &canvas->raster;

	if (!raster->pixels) {
		fprintf(canvas->svg, "<path fill=\"#%06x\" d=\"M%u %uh%uv%uh-%uz\"/>\n",
			canvas->palette[colour], x, y, width, height, width);
		return;
	}
	for (size_t row = y; row < y + height; row++)
		memset(raster->pixels + row * raster->cols + x, colour, width);
}

static void paint_text(struct canvas *canvas, u32 x, u32 y, const char *text)
{
	static const char letters[] = "0123456789ALNOWY ";
	/* Two octal digits for each row of dots, from the top; a set bit is a dot. */
	static const u8 font[][DOTS] = {
		{ 016, 021, 021, 021, 016 }, { 004, 014, 004, 004, 016 },
		{ 036, 001, 016, 020, 037 }, { 036, 001, 016, 001, 036 },
		{ 022, 022, 037, 002, 002 }, { 037, 020, 036, 001, 036 },
		{ 016, 020, 036, 021, 016 }, { 037, 001, 002, 004, 004 },
		{ 016, 021, 016, 021, 016 }, { 016, 021, 017, 001, 016 },
		{ 016, 021, 037, 021, 021 }, { 020, 020, 020, 020, 037 },
		{ 021, 031, 025, 023, 021 }, { 016, 021, 021, 021, 016 },
		{ 021, 021, 025, 025, 012 }, { 021, 012, 004, 004, 004 }, {},
	};

	if (!canvas->raster.pixels) {
		fprintf(canvas->svg, "<text x=\"%u\" y=\"%u\" textLength=\"%zu\">%s</text>\n", x,
			y + DOTS * DOT, strlen(text) * LETTER_WIDTH - DOT, text);
		return;
	}
	for (; *text; text++, x += LETTER_WIDTH) {
		const u8 *rows = font[strchrnul(letters, *text) - letters];

		for (u32 row = 0; row < DOTS; row++)
			for (u32 col = 0; col < DOTS; col++)
				if (rows[row] >> (DOTS - 1 - col) & 1)
					paint(canvas, x + col * DOT, y + row * DOT, DOT, DOT,
					      BLACK);
	}
}

static u8 level_of(const struct distances *distances, u64 distance)
{
	return min_t(u64, distance * (LEVELS - 1) / (distances->farthest ?: 1), LEVELS - 1);
}

static void paint_key(struct canvas *canvas, const struct distances *distances, u32 top)
{
	const u32 text_top = top + BAR_HEIGHT + 3 * DOT;
	u32 x = MARGIN;
	char farthest[16];

	for (u32 level = 0; level < LEVELS; level++, x += LEVEL_WIDTH)
		paint(canvas, x, top, LEVEL_WIDTH, BAR_HEIGHT, distances->farthest ? level : 0);
	snprintf(farthest, sizeof(farthest), "%u", distances->farthest);
	paint_text(canvas, MARGIN, text_top, "0");
	paint_text(canvas, x + DOT - strlen(farthest) * LETTER_WIDTH, text_top, farthest);

	for (u32 colour = BLACK; colour <= WHITE; colour++, x += SAMPLE_WIDTH) {
		x += MARGIN;
		paint(canvas, x, top, SAMPLE_WIDTH, BAR_HEIGHT, BLACK);
		paint(canvas, x + 1, top + 1, SAMPLE_WIDTH - 2, BAR_HEIGHT - 2, colour);
		paint_text(canvas, x, text_top, colour == BLACK ? "WALL" : "NO WAY");
	}
}

static u8 colour_of(const struct distances *distances, struct maze_point cell)
{
	long long distance = distance_at(distances, cell);

	if (distance >= 0)
		return level_of(distances, distance);
	if (!box_holds(distances->puzzle->inside, cell))
		return WHITE;
	return puzzle_is_open(distances->puzzle, cell) ? WHITE : BLACK;
}

static void paint_all(struct canvas *canvas, const struct distances *distances)
{
	const struct puzzle *puzzle = distances->puzzle;
	u32 scale = picture_scale(puzzle);

	paint(canvas, 0, 0, canvas->raster.cols, canvas->raster.rows, WHITE);
	for (u32 row = 0; row < puzzle->rows; row++)
		for (u32 col = 0; col < puzzle->cols; col++)
			paint(canvas, col * scale, row * scale, scale, scale,
			      colour_of(distances, (struct maze_point){ row, col }));
	paint_key(canvas, distances, puzzle->rows * scale + MARGIN);
}

static struct canvas canvas_for(const struct puzzle *puzzle)
{
	struct canvas canvas = {
		.raster.rows = puzzle->rows * picture_scale(puzzle) + KEY_HEIGHT,
		.raster.cols = max_t(u32, puzzle->cols * picture_scale(puzzle), KEY_WIDTH),
	};

	fill_palette(canvas.palette);
	return canvas;
}

bool write_heat_png(FILE *out, const void *content)
{
	const struct distances *distances = content;
	struct canvas canvas = canvas_for(distances->puzzle);
	bool written;

	canvas.raster.pixels = must(calloc(canvas.raster.rows, canvas.raster.cols));
	paint_all(&canvas, distances);
	written = png_write(out, &canvas.raster, canvas.palette, COLOURS);
	free(canvas.raster.pixels);
	return written;
}

bool write_heat_svg(FILE *out, const void *content)
{
	const struct distances *distances = content;
	struct canvas canvas = canvas_for(distances->puzzle);
	u32 width = canvas.raster.cols, height = canvas.raster.rows;

	canvas.svg = out;
	svg_begin(out, width, height, 1, "The distance of each cell from the nearest start");
	fputs("<g shape-rendering=\"crispEdges\" font-family=\"monospace\" font-size=\"24\">\n",
	      out);
	if (puzzle_cells(distances->puzzle) <= MOST_SHAPES)
		paint_all(&canvas, distances);
	else
		svg_embed(out, width, height, write_heat_png, distances);
	fputs("</g>\n</svg>\n", out);
	return !ferror(out);
}
