// SPDX-License-Identifier: GPL-2.0 OR MIT
/* How dark a pixel must be to be a wall. */
#include "stages.h"

#define MID_GREY	128
/* A robot's map is black and white, with this grey for what the robot has not seen. */
#define UNKNOWN_GREY	205
#define NEARLY_WHITE	254
/* In a map as a robot saves it, that grey is so many times as common as all others together. */
#define GREY_OF_CLEAN_MAP	SHARE(4, 1)
/*
 * In a map that has been edited, it still covers so much, and stands out from the shades near it.
 */
#define GREY_OF_SOFT_MAP	SHARE(1, 20)
#define GREY_OVER_NEIGHBOURS	SHARE(4, 1)
#define NEAR_SHADES	10
/* The red, green and blue of a strong colour lie this far apart. */
#define STRONG_COLOUR	80
/* Those of a dark one cannot, but they lie this far apart, and by this share of the brightest. */
#define DARK_COLOUR	56
#define DARK_COLOUR_PURITY	SHARE(3, 4)
/*
 * A part of a colour stands out if it falls short of the brightest by less than this of the spread.
 */
#define STANDS_OUT	SHARE(1, 4)
/* A picture is dark if it has so many times as many dark pixels as light ones. */
#define MOSTLY_DARK	SHARE(3, 1)

static bool is_strong(u32 brightest, u32 spread)
{
	return spread >= STRONG_COLOUR ||
	       (spread >= DARK_COLOUR && is_at_least(spread, DARK_COLOUR_PURITY, brightest));
}

static u32 brightest_of(const u8 *rgb)
{
	return max_t(u8, rgb[0], max_t(u8, rgb[1], rgb[2]));
}

/* How far apart the red, green and blue of a pixel lie. That is 0 for a pure grey. */
static u32 spread_of(const u8 *rgb)
{
	return brightest_of(rgb) - min_t(u8, rgb[0], min_t(u8, rgb[1], rgb[2]));
}

/* Bits 0, 1 and 2 tell whether red, green and blue stand out. Yellow is red and green. */
static u8 hue_of(const u8 *rgb)
{
	const u32 most = brightest_of(rgb), spread = spread_of(rgb);
	u8 hue = 0;

	for (u32 i = 0; i < 3 && is_strong(most, spread); i++)
		hue |= is_under(most - rgb[i], STANDS_OUT, spread) << i;
	return hue;
}

u32 tint_of(const struct shades *shades, size_t pixel)
{
	return spread_of(shades->rgb + 3 * pixel);
}

/* Takes over the pixels of a grey @image. */
void shades_init(struct shades *shades, struct image *image)
{
	const size_t pixels = (size_t)image->rows * image->cols;

	if (image->channels == 1) {
		shades->light = image->pixels;
		image->pixels = NULL;
		return;
	}
	shades->rgb = image->pixels;
	shades->light = must(malloc(pixels));
	for (size_t i = 0; i < pixels; i++) {
		const u8 *rgb = image->pixels + 3 * i;
		u8 hue = hue_of(rgb);

		/* The eye finds green the brightest, and blue the darkest. */
		shades->light[i] = (77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2]) / 256;
		if (hue && !shades->hues)
			shades->hues = must(calloc(pixels, 1));
		if (hue)
			shades->hues[i] = hue;
	}
}

void shades_free(struct shades *shades)
{
	free(shades->light);
	free(shades->hues);
}

/* The pixels of some range of shades: how many, and their mean light. */
struct tally {
	double pixels, mean;
};

static struct tally tally(const u32 *histogram, u32 from, u32 below)
{
	double pixels = 0, light = 0;

	for (u32 shade = from; shade < below; shade++) {
		pixels += histogram[shade];
		light += (double)histogram[shade] * shade;
	}
	return (struct tally){ pixels, pixels ? light / pixels : from };
}

/*
 * Otsu's method: the threshold that gives the greatest variance between the dark pixels and the
 * light ones. If several tie, because no pixel has the shades between them, it is the middle one.
 */
static u32 otsu(const u32 *histogram)
{
	u32 first = MID_GREY, last = MID_GREY;
	double best = 0;

	for (u32 shade = 1; shade < SHADES; shade++) {
		struct tally dark = tally(histogram, 0, shade);
		struct tally light = tally(histogram, shade, SHADES);
		double apart = light.mean - dark.mean;
		double variance = dark.pixels * light.pixels * apart * apart;

		if (variance > best)
			first = shade;
		if (variance && variance >= best) {
			best = variance;
			last = shade;
		}
	}
	return (first + last) / 2;
}

static bool is_clean_map(const u32 *histogram)
{
	const u64 white = tally(histogram, NEARLY_WHITE, SHADES).pixels;
	const u64 grey = histogram[UNKNOWN_GREY];
	const u64 others = tally(histogram, 1, NEARLY_WHITE).pixels - grey;

	return histogram[0] && white && is_over(grey, GREY_OF_CLEAN_MAP, others);
}

/* The grey is a third flat tone, between the walls and a floor that is lighter than it. */
static bool is_soft_map(const u32 *histogram)
{
	const u32 below = UNKNOWN_GREY - NEAR_SHADES, above = UNKNOWN_GREY + NEAR_SHADES;
	const u64 grey = histogram[UNKNOWN_GREY];
	const u64 near = tally(histogram, below, above).pixels - grey;

	return tally(histogram, 0, MID_GREY).pixels && tally(histogram, above, SHADES).pixels &&
	       is_over(grey, GREY_OF_SOFT_MAP, tally(histogram, 0, SHADES).pixels) &&
	       is_over(grey, GREY_OVER_NEIGHBOURS, near);
}

/* True if there is a stated endpoint, and none is on the grey. Otherwise that may be the floor. */
static bool ends_avoid_grey(const struct shades *shades, const struct puzzle *draft)
{
	for (u32 i = 0; i < draft->start_count + draft->goal_count; i++) {
		const struct maze_point end = i < draft->start_count ? draft->starts[i] :
					      draft->goals[i - draft->start_count];

		if (puzzle_holds(draft, end) &&
		    shades->light[puzzle_index(draft, end)] == UNKNOWN_GREY)
			return false;
	}
	return draft->start_count;
}

/* Only @area counts, less the spots, which are neither dark nor light. @given is --threshold. */
void choose_threshold(struct shades *shades, const struct spots *spots, const struct puzzle *draft,
		      struct box area, u32 given)
{
	const size_t cols = draft->cols;
	u32 histogram[SHADES] = {}, used = 0, spot_hues = 0;
	struct tally dark, light;

	for (u32 i = 0; i < spots_kept(spots); i++)
		spot_hues |= 1 << spots->at[i].hue;
	for (size_t row = area.top; row <= area.bottom; row++)
		for (size_t i = row * cols + area.left; i <= row * cols + area.right; i++)
			if (!spot_hues || !(spot_hues >> shades->hues[i] & 1))
				histogram[shades->light[i]]++;
	for (u32 shade = 0; shade < SHADES; shade++)
		used += !!histogram[shade];
	shades->used = used;
	shades->is_soft = used > 2;
	shades->is_map = is_clean_map(histogram) ||
			 (is_soft_map(histogram) && ends_avoid_grey(shades, draft));
	shades->threshold = given ?: shades->is_map ? UNKNOWN_GREY + 1 : otsu(histogram);
	dark = tally(histogram, 0, shades->threshold);
	light = tally(histogram, shades->threshold, SHADES);
	shades->is_dark = is_over(dark.pixels, MOSTLY_DARK, light.pixels);
	shades->means[0] = dark.mean;
	shades->means[1] = light.mean;
}
