// SPDX-License-Identifier: GPL-2.0 OR MIT
/* What is too faint to count as a spot or a wall may still be meant as one, so it is refused. */
#include "guess/border.h"
#include "read/pictures/picture.h"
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
/* With no more shades than this, a picture has no blurred edges. */
#define FEW_SHADES	4
/* A faint wall differs from the floor by at least this much light. */
#define FAINTEST_WALL	10
/* A second maze has a box of more than this share of the first's. */
#define SMALLEST_RIVAL	SHARE(1, 12)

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

/* Gives the largest patches of another tone in @box, the very largest first, or empty ones. */
static void find_patches(struct spot largest[ENDS + 1], const struct shades *shades,
			 const struct puzzle *draft, struct box box)
{
	const struct tones tones = mean_tones(shades, draft, box);
	struct flood flood = flood_of_walls(draft);

	for_each_point(point, box)
		if (has_other_tone(shades, &tones, puzzle_index(draft, point)) &&
		    (shades->used <= FEW_SHADES || is_even(shades, draft, point)))
			flood.paint[puzzle_index(draft, point)] = PAINT_LANE;
	for_each_point(point, box) {
		u32 place = ENDS;

		if (flood.paint[puzzle_index(draft, point)] != PAINT_LANE)
			continue;
		flood_from(&flood, puzzle_index(draft, point), PAINT_SEEN, MOVES);
		if (flood.count <= largest[place].size)
			continue;
		for (; place && flood.count > largest[place - 1].size; place--)
			largest[place] = largest[place - 1];
		largest[place] = last_patch(&flood, 0);
	}
	flood_free(&flood);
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

	return patch->size && (shades->used <= FEW_SHADES || shorter_side(box) >= LEAST_ACROSS) &&
	       is_at_most(longer_side(box), LONGEST_SPOT, longer_side(maze)) &&
	       is_at_least(shorter_side(box), LEAST_WIDTH, longer_side(box)) &&
	       is_at_least(patch->size, LEAST_FILLED, box_area(box)) &&
	       has_edge(patch, shades, draft);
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

/* One or two pale or grey spots in the @maze hint at endpoints. More are a pattern, or noise. */
int check_pale_spots(struct source *source, const struct shades *shades, const struct puzzle *draft,
		     struct box maze)
{
	struct spot patches[ENDS + 1] = {};
	bool is_pair;

	find_patches(patches, shades, draft, maze);
	is_pair = is_over(patches[1].size, SPECK, patches[0].size);
	if (!is_pale_spot(&patches[0], shades, draft, maze) ||
	    (is_pair && !is_pale_spot(&patches[1], shades, draft, maze)) ||
	    is_over(patches[ENDS].size, SPECK, patches[0].size))
		return STATUS_OK;
	if (is_pair)
		suggest_spots(source, patches, shades, draft);
	*suggest(source) = ends_of(&source->diagnosis->guesses);
	return refuse(source, NULL, "a pale or grey spot at %s may be an endpoint; %s",
		      cell_name(draft, patches[0].middle).text, "give --start and --goal");
}

/* Looks outside the @maze for a second one, taking even the faintest lines for walls. */
int check_faint_maze(struct source *source, const struct shades *shades, const struct puzzle *draft,
		     struct box maze)
{
	const int floor = shades->means[!shades->light_walls];
	const int threshold = shades->light_walls ? floor + FAINTEST_WALL : floor - FAINTEST_WALL;
	struct puzzle faint = *draft;
	struct outline other = {};
	int status = STATUS_OK;

	if (threshold <= 0 || threshold >= SHADES ||
	    is_at_most(puzzle_cells(draft) - box_area(maze), SMALLEST_RIVAL, box_area(maze)))
		return STATUS_OK;
	faint.inside = (struct box){ 0, 0, draft->rows - 1, draft->cols - 1 };
	faint.walls = must(calloc(draft->rows, row_bytes(draft->cols)));
	walls_from_shades(&faint, shades->light, threshold, shades->light_walls);
	for_each_point(point, maze)
		puzzle_set_wall(&faint, point.row, point.col, false);
	find_maze(&other, &faint, true);
	/* The letters of a title may pass for an outer wall, but their floor is in many pieces. */
	if (other.has_door && is_winding(&other) && is_over(other.reached, HALF, other.open) &&
	    !boxes_overlap(other.box, maze) &&
	    is_over(box_area(other.box), SMALLEST_RIVAL, box_area(maze)))
		status = refuse_two_mazes(source, draft, maze, other.box);
	outline_free(&other);
	free(faint.walls);
	return status;
}
