// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A patch that is too pale to count as a spot may still be meant as one, so it is refused. */
#include "guess/border.h"
#include "stages.h"

/* The eye tells a patch from its ground if red, green or blue differs by this much. */
#define OTHER_TONE	24
/* Within a patch of one tone, the light of two neighbours differs by no more than this. */
#define EVEN_TONE	12
/* A pale spot is no longer than this share of the maze, about as wide as long, and well filled. */
#define LONGEST_SPOT	SHARE(1, 5)
#define LEAST_WIDTH	SHARE(2, 3)
#define LEAST_FILLED	HALF
/* Where edges are blurred, a patch that is less across than this may be where two walls meet. */
#define LEAST_ACROSS	3
/* The edge of a spot is blurred over less than so many pixels. */
#define WIDEST_EDGE	4
/* So much of what lies round it has another tone, or is the edge of the picture. */
#define MOST_OF_EDGE	SHARE(7, 8)
/* A patch with no more than this share of the pixels of the largest is a speck. */
#define SPECK		SHARE(1, 8)
/* More spots than this are a pattern, such as dotted paper or a dot in each cell. */
#define MOST_SPOTS	24
/* Red, green and blue lie this far apart in a tint. JPEG smears one over a block of this side. */
#define FAINTEST_TINT	6
#define JPEG_BLOCK	16
/* Two spots may tint so many pixels. Of the rest, most are pure grey, as few in a photo are. */
#define SMEARED_PIXELS	(2 * ENDS * JPEG_BLOCK * JPEG_BLOCK)
#define MOSTLY_GREY	SHARE(3, 4)
/* These shares of the strongest tint bound that of the whole maze, and that of a smear. */
#define MOST_MEAN_TINT	SHARE(1, 3)
#define CORE_OF_SMEAR	SHARE(2, 3)

/* The mean red, green and blue of the dark pixels, and of the light ones. */
struct tones {
	u64 of[2][3];
};

static u8 channel(const struct shades *shades, size_t pixel, u32 which)
{
	return shades->rgb ? shades->rgb[3 * pixel + which] : shades->light[pixel];
}

static struct tones mean_tones(const struct shades *shades, const struct puzzle *draft,
			       struct box box)
{
	struct tones tones = {};
	u64 count[2] = {};

	for_each_point(point, box) {
		const size_t pixel = puzzle_index(draft, point);
		const bool is_light = shades->light[pixel] >= shades->threshold;

		count[is_light]++;
		for (u32 i = 0; i < 3; i++)
			tones.of[is_light][i] += channel(shades, pixel, i);
	}
	for (u32 i = 0; i < 3; i++) {
		tones.of[false][i] /= count[false] ?: 1;
		tones.of[true][i] /= count[true] ?: 1;
	}
	return tones;
}

static bool differs(const struct shades *shades, size_t pixel, const u64 tone[3])
{
	for (u32 i = 0; i < 3; i++)
		if (abs(channel(shades, pixel, i) - (int)tone[i]) >= OTHER_TONE)
			return true;
	return false;
}

/* True for a pixel that has neither the tone of the walls nor that of the floor. */
static bool has_other_tone(const struct shades *shades, const struct tones *tones, size_t pixel)
{
	const u64 *tone = tones->of[shades->light[pixel] >= shades->threshold];

	return differs(shades, pixel, tone) && !(shades->hues && shades->hues[pixel]);
}

/* False for the blurred edge of a wall, where the light changes from each pixel to the next. */
static bool is_even(const struct shades *shades, const struct puzzle *draft,
		    struct maze_point point)
{
	const int light = shades->light[puzzle_index(draft, point)];

	for (u32 move = 0; move < STRAIGHT_MOVES; move++) {
		const struct maze_point next = point_after(point, move);

		if (puzzle_holds(draft, next) &&
		    abs(shades->light[puzzle_index(draft, next)] - light) > EVEN_TONE)
			return false;
	}
	return true;
}

/* Paints the pixels in @box that have another tone as PAINT_LANE. */
static void paint_other_tones(struct flood *flood, const struct shades *shades,
			      const struct puzzle *draft, struct box box)
{
	const struct tones tones = mean_tones(shades, draft, box);

	for_each_point(point, box)
		if (has_other_tone(shades, &tones, puzzle_index(draft, point)) &&
		    (!is_blurred(shades) || is_even(shades, draft, point)))
			flood->paint[puzzle_index(draft, point)] = PAINT_LANE;
}

/* Lists the painted patches but for specks, the largest first. Of a pattern, it lists none. */
static u32 list_patches(struct spot largest[MOST_SPOTS + 1], struct flood *flood,
			const struct puzzle *draft, struct box box)
{
	u32 count = 0;

	memset(largest, 0, (MOST_SPOTS + 1) * sizeof(*largest));
	for_each_point(point, box) {
		u32 place = MOST_SPOTS;

		if (flood->paint[puzzle_index(draft, point)] != PAINT_LANE)
			continue;
		flood_from(flood, puzzle_index(draft, point), PAINT_SEEN, MOVES);
		if (flood->count <= largest[place].size)
			continue;
		for (; place && flood->count > largest[place - 1].size; place--)
			largest[place] = largest[place - 1];
		largest[place] = last_patch(flood, 0);
	}
	while (count <= MOST_SPOTS && is_over(largest[count].size, SPECK, largest[0].size))
		count++;
	return count > MOST_SPOTS ? 0 : count;
}

/* A spot ends at an edge, where a shadow or a gleam fades by degrees. */
static bool has_edge(const struct spot *patch, const struct shades *shades,
		     const struct puzzle *draft)
{
	const struct box round = box_widened(draft, patch->box, WIDEST_EDGE);
	const size_t rim = puzzle_index(draft, patch->first);
	const u64 tone[3] = { channel(shades, rim, 0), channel(shades, rim, 1),
			      channel(shades, rim, 2) };
	u32 others = 0;

	for (u32 place = 0; place < border_length(round); place++) {
		const struct maze_point point = border_cell(round, place);

		others += differs(shades, puzzle_index(draft, point), tone) ||
			  !has_margin(draft, box_of(point));
	}
	return is_over(others, MOST_OF_EDGE, border_length(round));
}

static bool is_pale_spot(const struct spot *patch, const struct shades *shades,
			 const struct puzzle *draft, struct box maze)
{
	const struct box box = patch->box;

	return (!is_blurred(shades) || shorter_side(box) >= LEAST_ACROSS) &&
	       is_at_most(longer_side(box), LONGEST_SPOT, longer_side(maze)) &&
	       is_at_least(shorter_side(box), LEAST_WIDTH, longer_side(box)) &&
	       is_at_least(patch->size, LEAST_FILLED, box_area(box)) &&
	       (!is_blurred(shades) || has_edge(patch, shades, draft));
}

/* Suggests two spots as the endpoints, in reading order. A dark grey one must first be opened. */
static void suggest_spots(struct source *source, const struct spot *spots,
			  const struct shades *shades, const struct puzzle *draft)
{
	const bool is_first = reads_before(spots[0].middle, spots[1].middle);
	const u32 darkest = min_t(u8, shades->light[puzzle_index(draft, spots[0].middle)],
				  shades->light[puzzle_index(draft, spots[1].middle)]);
	struct choice *choice = suggest(source);

	choose_cell(choice, START, draft, spots[!is_first].middle);
	choose_cell(choice, GOAL, draft, spots[is_first].middle);
	if (darkest < shades->threshold && !shades->light_walls)
		choose(choice, READ_THRESHOLD, "%u", (shades->means[0] + darkest + 1) / 2);
}

/* Counts the pale or grey spots. A lone one among the patches of a blurred picture is noise. */
static u32 find_pale_spots(struct spot *spots, struct flood *flood, const struct shades *shades,
			   const struct puzzle *draft, struct box maze)
{
	u32 patches, count = 0;

	paint_other_tones(flood, shades, draft, maze);
	patches = list_patches(spots, flood, draft, maze);
	for (u32 i = 0; i < patches; i++)
		if (is_pale_spot(&spots[i], shades, draft, maze))
			spots[count++] = spots[i];
	return !is_blurred(shades) || count >= ENDS || is_over(count, HALF, patches) ? count : 0;
}

/* The strongest tint in a @maze that is grey but for a few smears, or else 0. */
static u32 tint_on_grey(const struct shades *shades, const struct puzzle *draft, struct box maze)
{
	u64 grey = 0, sum = 0;
	u32 strongest = 0;

	for_each_point(point, maze) {
		const u32 tint = tint_of(shades, puzzle_index(draft, point));

		strongest = max_t(u32, strongest, tint);
		grey += !tint;
		sum += tint;
	}
	if (is_under(grey + SMEARED_PIXELS, MOSTLY_GREY, box_area(maze)) ||
	    is_over(sum, MOST_MEAN_TINT, strongest * box_area(maze)))
		return 0;
	return strongest;
}

/* JPEG smears a spot of a few pixels into a tint with no edge. In a grey maze, that still shows. */
static bool find_smears(struct spot *smears, struct flood *flood, const struct shades *shades,
			const struct puzzle *draft, struct box maze)
{
	const u32 strongest = shades->rgb && !shades->hues ? tint_on_grey(shades, draft, maze) : 0;
	u32 count;

	if (strongest < FAINTEST_TINT)
		return false;
	for_each_point(point, maze)
		if (is_over(tint_of(shades, puzzle_index(draft, point)), CORE_OF_SMEAR, strongest))
			flood->paint[puzzle_index(draft, point)] = PAINT_LANE;
	/* More smears than endpoints may be what is left of the tinted lines of squared paper. */
	count = list_patches(smears, flood, draft, maze);
	return count && count <= ENDS && longer_side(smears->box) <= JPEG_BLOCK;
}

/* Spots in the @maze that are too weak to be taken for endpoints still hint at them. */
int check_pale_spots(struct source *source, const struct shades *shades, const struct puzzle *draft,
		     struct box maze)
{
	struct spot spots[MOST_SPOTS + 1];
	struct flood flood = flood_of_walls(draft);
	const u32 count = find_pale_spots(spots, &flood, shades, draft, maze);
	const bool is_seen = count || find_smears(spots, &flood, shades, draft, maze);

	flood_free(&flood);
	if (!is_seen)
		return STATUS_OK;
	if (count == ENDS)
		suggest_spots(source, spots, shades, draft);
	*suggest(source) = ends_of(&source->diagnosis->guesses);
	return refuse(source, NULL, "a pale or grey spot at %s may be an endpoint; %s",
		      cell_name(draft, spots->middle).text, "give --start and --goal");
}
