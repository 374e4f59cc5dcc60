// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A strongly coloured spot is an endpoint, or a reason to refuse the picture. */
#include "guess/border.h"
#include "guess/endpoints.h"
#include "stages.h"

/* A patch is a speck, such as JPEG leaves, if another of its colour is this many times larger. */
#define SPECK	8
/* A spot is no longer than this share of the picture, and fills this much of its box. */
#define LONGEST_SPOT	SHARE(1, 3)
#define LEAST_FILLED	SHARE(1, 5)
/* In a picture that is not dark on the whole, a spot lies on dark only if so much round it is. */
#define NEARLY_ALL	SHARE(7, 8)
/* A line hugs a spot if it leaves less room than this for it. */
#define ROOM_IN_RING	SHARE(2, 1)
/* Two pixels have one tint if, their light aside, red, green and blue differ by less than this. */
#define SAME_TINT	40

enum hue { RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN, HUES };

static const char *const hue_names[HUES] = {
	NULL, "red", "green", "yellow", "blue", "magenta", "cyan",
};

/* Of two spots, the one whose colour comes first here is the start. */
static const u8 order[] = { GREEN, RED, BLUE, YELLOW, CYAN, MAGENTA };

/* The patch that was painted last. */
struct spot last_patch(const struct flood *flood, u8 hue)
{
	struct box box = flood_bounds(flood);
	struct maze_point centre = { (box.top + box.bottom) / 2, (box.left + box.right) / 2 };
	struct maze_point first = flood_point(flood, flood->pixels[0]);
	struct spot spot = { box, first, first, flood->count, hue };

	for (u32 i = 1; i < flood->count; i++) {
		struct maze_point point = flood_point(flood, flood->pixels[i]);

		if (squared_distance(point, centre) < squared_distance(spot.middle, centre))
			spot.middle = point;
	}
	return spot;
}

/* A spot is small, and fills a fair part of its box, as no wall does. */
static bool is_compact(const struct spot *patch, const struct puzzle *draft)
{
	return is_at_most(longer_side(patch->box), LONGEST_SPOT, longer_side(draft->inside)) &&
	       is_at_least(patch->size, LEAST_FILLED, box_area(patch->box));
}

/* JPEG leaves small patches of other colours round the @largest spot of each. */
static bool is_fringe(const struct spot *patch, const struct spot *largest,
		      const struct puzzle *draft)
{
	for (const struct spot *spot = largest; spot < largest + HUES; spot++)
		if (SPECK * patch->size <= spot->size && is_compact(spot, draft) &&
		    boxes_overlap(patch->box, box_widened(draft, spot->box, SPECK)))
			return true;
	return false;
}

static bool have_one_tint(const u8 *one, const u8 *other)
{
	const int red = one[0] - other[0], green = one[1] - other[1], blue = one[2] - other[2];

	return abs(red - green) < SAME_TINT && abs(green - blue) < SAME_TINT &&
	       abs(blue - red) < SAME_TINT;
}

/* On tinted paper, a little noise makes a strong colour. Such a @patch has the tint round it. */
static bool is_paper(const struct spot *patch, const struct shades *shades,
		     const struct puzzle *draft)
{
	const struct box around = box_widened(draft, patch->box, SPECK);
	const u8 *middle = shades->rgb + 3 * puzzle_index(draft, patch->middle);
	u64 alike = 0, all = 0;

	for_each_point(point, around) {
		const size_t pixel = puzzle_index(draft, point);

		if (shades->hues[pixel])
			continue;
		all++;
		alike += have_one_tint(middle, shades->rgb + 3 * pixel);
	}
	return is_over(alike, HALF, all);
}

/* True if the pixels that are not of @hue all have one shade, so that none could be a wall. */
static bool is_only_ink(const struct shades *shades, size_t pixels, u8 hue)
{
	int shade = -1;

	for (size_t i = 0; i < pixels; i++) {
		if (shades->hues[i] == hue)
			continue;
		if (shade >= 0 && shade != shades->light[i])
			return false;
		shade = shades->light[i];
	}
	return true;
}

/* Lists the spots in @area by colour. A colour whose largest patch is no spot is ink or paper. */
void find_spots(struct spots *spots, const struct shades *shades, const struct puzzle *draft,
		struct box area)
{
	struct spot largest[HUES] = {};
	struct flood flood = flood_of_walls(draft);

	memcpy(flood.paint, shades->hues, puzzle_cells(draft));
	for_each_point(point, area) {
		u32 pixel = puzzle_index(draft, point), hue = flood.paint[pixel];

		if (!hue || hue >= HUES)
			continue;
		flood_from(&flood, pixel, PAINT_SEEN, MOVES);
		if (flood.count > largest[hue].size)
			largest[hue] = last_patch(&flood, hue);
	}
	memcpy(flood.paint, shades->hues, puzzle_cells(draft));
	spots->count = 0;
	for (u32 i = 0; i < ARRAY_SIZE(order); i++) {
		const struct spot *first = &largest[order[i]];

		if (!is_compact(first, draft) || is_fringe(first, largest, draft) ||
		    is_paper(first, shades, draft) ||
		    is_only_ink(shades, puzzle_cells(draft), first->hue))
			continue;
		for_each_point(point, area) {
			if (flood.paint[puzzle_index(draft, point)] != first->hue)
				continue;
			flood_from(&flood, puzzle_index(draft, point), PAINT_SEEN, MOVES);
			if (SPECK * flood.count <= first->size)
				continue;
			if (spots->count < ARRAY_SIZE(spots->at))
				spots->at[spots->count] = last_patch(&flood, first->hue);
			spots->count++;
		}
	}
	flood_free(&flood);
}

/* True if dark encloses the picture, and a light corridor leads from one spot to the next. */
static bool light_joins_spots(const struct spots *spots, const struct puzzle *draft)
{
	struct flood flood;
	bool joins;

	if (spots->count < ENDS || !has_outer_wall(draft))
		return false;
	flood = flood_of_walls(draft);
	flood_from(&flood, puzzle_index(draft, spots->at[0].middle), PAINT_SEEN, STRAIGHT_MOVES);
	joins = is_painted(&flood, puzzle_index(draft, spots->at[1].middle), PAINT_SEEN);
	flood_free(&flood);
	return joins;
}

/* A spot lies on the floor, so what surrounds the spots tells whether the floor is dark. */
bool spots_lie_on_dark(const struct spots *spots, const struct shades *shades,
		       const struct puzzle *draft)
{
	u64 dark = 0, all = 0;

	for (u32 i = 0; i < spots_kept(spots); i++) {
		struct box spot = spots->at[i].box;
		struct box around = box_widened(draft, spot, 2 + longer_side(spot) / 2);

		for_each_point(point, around) {
			if (box_holds(spot, point))
				continue;
			all++;
			dark += shades->light[puzzle_index(draft, point)] < shades->threshold;
		}
	}
	return is_over(dark, shades->is_dark ? HALF : NEARLY_ALL, all) &&
	       !light_joins_spots(spots, draft);
}

/* Opens a spot, or gives it back what its shade says. */
void paint_spot(const struct spot *spot, const struct shades *shades, struct puzzle *draft,
		bool open)
{
	const u32 middle = openness(shades, shades->light[puzzle_index(draft, spot->middle)]);

	for_each_point(point, spot->box) {
		size_t i = puzzle_index(draft, point);
		bool is_wall = (shades->light[i] < shades->threshold) != shades->light_walls;
		u32 own = openness(shades, shades->light[i]);

		/* JPEG smears a spot's colour over the wall next to it, which keeps its shade. */
		if ((shades->is_soft && own >= middle) ||
		    (shades->hues[i] == spot->hue && is_at_least(own, HALF, middle)))
			puzzle_set_wall(draft, point.row, point.col, is_wall && !open);
	}
}

static bool is_at_a_door(const struct spot *spot, const struct outline *outline)
{
	const u64 reach = 2ULL * (outline->widest_door + longer_side(spot->box));

	for (u32 i = 0; i < outline->door_count; i++)
		if (squared_distance(spot->middle, outline->doors[i]) <= reach * reach)
			return true;
	return false;
}

/* A patch of colour outside the maze is a caption or a logo, unless it marks a door. */
void drop_captions(struct spots *spots, const struct outline *outline)
{
	u32 kept = 0;

	if (spots->count != spots_kept(spots))
		return;
	for (const struct spot *spot = spots->at; spot < spots->at + spots->count; spot++)
		if (boxes_overlap(spot->box, outline->box) || is_at_a_door(spot, outline))
			spots->at[kept++] = *spot;
	spots->count = kept;
}

/* True if a line is drawn round the spot. It may be a wall, or only the spot's own edge. */
static bool is_ringed(const struct spot *spot, const struct puzzle *draft)
{
	struct flood flood = flood_of_walls(draft);

	flood_from(&flood, puzzle_index(draft, spot->middle), PAINT_SEEN, STRAIGHT_MOVES);
	flood_free(&flood);
	return spot->size > 1 && is_under(flood.count, ROOM_IN_RING, spot->size);
}

/* In a grid, a place beside the spot is no cure, since each cell has such a line. */
static int refuse_ringed(struct source *source, const struct spot *spot, enum end end,
			 const struct puzzle *draft)
{
	const int status = check_cell(source, draft, end, spot->middle);

	if (status)
		return status;
	return refuse(source, NULL, "the %s spot at %s has a line round it; give a --%s beside it",
		      hue_names[spot->hue], cell_name(draft, spot->middle).text, *end_names[end]);
}

static int use_spot(struct source *source, const struct spot *spot,
		    const struct outline *outline, enum end end, struct puzzle *draft)
{
	struct cell_name name = cell_name(draft, spot->middle);

	if (source->options->end_count[end])
		return STATUS_OK;
	if (is_needed(source->options, end)) {
		if (outline->open > SPECK * spot->size && is_ringed(spot, draft))
			return refuse_ringed(source, spot, end, draft);
		if (count_of_ends(draft, end))
			choose(guessed_end(source, end), READ_START + end, "%s", "");
		else
			choose_cell(guessed_end(source, end), end, draft, spot->middle);
		assume(source, "the %s is %s, the %s spot", *end_names[end], name.text,
		       hue_names[spot->hue]);
	}
	return puzzle_add_end(source, draft, end, spot->middle);
}

static bool are_of_like_size(const struct spots *spots)
{
	u32 least = UINT32_MAX, most = 0;

	for (u32 i = 0; i < spots_kept(spots); i++) {
		least = min_t(u32, least, spots->at[i].size);
		most = max_t(u32, most, spots->at[i].size);
	}
	return SPECK * least > most;
}

/* The largest spot but for @other, or NULL. */
static const struct spot *largest_spot(const struct spots *spots, const struct spot *other)
{
	const struct spot *largest = NULL;

	for (const struct spot *spot = spots->at; spot < spots->at + spots_kept(spots); spot++)
		if (spot != other && (!largest || spot->size > largest->size))
			largest = spot;
	return largest;
}

/* Suggests the two largest spots as the endpoints, if no third is like them. */
static int refuse_spots(struct source *source, const struct spots *spots,
			const struct puzzle *draft)
{
	const struct spot *one = largest_spot(spots, NULL), *other = largest_spot(spots, one);
	u32 large = 0;

	for (u32 i = 0; other && i < spots_kept(spots); i++)
		large += SPECK * spots->at[i].size > other->size;
	if (large == ENDS) {
		struct choice *choice = suggest(source);

		choose_cell(choice, START, draft, (one < other ? one : other)->middle);
		choose_cell(choice, GOAL, draft, (one < other ? other : one)->middle);
	}
	return refuse(source, NULL, "%s %u coloured spot%s (a %s one is at %s); %s",
		      "cannot tell the endpoints from", spots->count, plural(spots->count),
		      hue_names[one->hue], cell_name(draft, one->middle).text,
		      "give --start and --goal");
}

/* Of several spots, the first of two is the start, or else the only one of another colour. */
static const struct spot *start_among(const struct spots *spots)
{
	const struct spot *first = spots->at, *last = first + spots_kept(spots) - 1;

	if (spots->count != spots_kept(spots) || !are_of_like_size(spots))
		return NULL;
	if (spots->count == ENDS || (first->hue != last->hue && first[1].hue == last->hue))
		return first;
	return first->hue != last->hue && first->hue == last[-1].hue ? last : NULL;
}

static bool holds_any(struct box box, const struct maze_point *points, u32 count)
{
	while (count && !box_holds(box, points[count - 1]))
		count--;
	return count;
}

int use_spots(struct source *source, const struct spots *spots,
	      const struct shades *shades, const struct outline *outline, struct puzzle *draft)
{
	const bool lacks_start = lacks_end(source, draft, START);
	const bool lacks_goal = lacks_end(source, draft, GOAL);
	const struct spot *start = spots->count > 1 ? start_among(spots) : NULL;
	bool is_clear = start;
	int status = STATUS_OK;

	/* A lone spot is the end that the flags, or the maze's only door, leave to be found. */
	if (spots->count == 1) {
		is_clear = lacks_start != lacks_goal || (lacks_start && outline->door_count == 1);
		if (lacks_start && (!lacks_goal || spots->at->hue == GREEN))
			start = spots->at;
		if (holds_any(spots->at->box, draft->starts, draft->start_count))
			return STATUS_OK;
	}
	if (!is_clear && spots->count && (lacks_start || lacks_goal))
		return refuse_spots(source, spots, draft);
	for (const struct spot *spot = spots->at; spot < spots->at + spots_kept(spots); spot++) {
		if (is_clear && !status)
			status = use_spot(source, spot, outline,
					  spot == start ? START : GOAL, draft);
		/* Among many spots, one that is no endpoint may be an obstacle. */
		if (spots->count > ENDS &&
		    !holds_any(spot->box, draft->starts, draft->start_count) &&
		    !holds_any(spot->box, draft->goals, draft->goal_count))
			paint_spot(spot, shades, draft, false);
	}
	return status;
}
