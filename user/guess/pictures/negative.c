// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Light walls can be hard to tell from a light floor. Spots that touch them seem to be joined by a
 * light corridor. And a light outer wall merges with white paper, and leaves only the dark floor to
 * be seen. That looks much like walls, but it hangs together, while the light falls into pieces
 * that open outward.
 */
#include "stages.h"

/* So much of a maze's floor is in one piece. */
#define HANGS_TOGETHER	SHARE(9, 10)
/* A floor covers so much of the maze, and thin walls do not. */
#define LEAST_COVERED	SHARE(2, 5)
/* A row or column crosses a maze's floor more than so many times, and a solid shape only once. */
#define LEAST_CROSSINGS	SHARE(3, 2)
/* A side of the floor's box that only doors reach is less dark than this. */
#define MOST_DOORS	SHARE(1, 3)
/* A line that is drawn from one spot to the other covers no more of a picture than this. */
#define MOST_OF_LINE	SHARE(1, 5)

/* How many times the rows and columns enter the piece that was painted last. */
static u64 crossings(const struct flood *flood)
{
	u64 count = 0;

	for (u32 i = 0; i < flood->count; i++)
		count += !is_painted(flood, flood->pixels[i] - 1, PAINT_SEEN) +
			 !is_painted(flood, flood->pixels[i] - flood->cols, PAINT_SEEN);
	return count;
}

/* If the dark is the floor, the @spots lie on it and do not part it. So they are painted alike. */
static struct flood flood_of_dark(const struct puzzle *draft, const struct spot *spots, u32 count)
{
	struct flood flood = flood_of_walls(draft);

	for (u32 i = 0; i < count; i++)
		flood_paint_box(&flood, spots[i].box, PAINT_WALL);
	return flood;
}

/* True if the walls in @outline have the shape of a floor, and its floor has that of walls. */
bool may_be_negative(const struct outline *outline, const struct spots *spots,
		     const struct puzzle *draft)
{
	const struct box box = outline->box;
	const u64 walls = outline->area - outline->open;
	struct flood flood;
	bool is_floor;

	if (outline->inlets <= ENDS || !has_margin(draft, box) ||
	    is_under(walls, LEAST_COVERED, outline->area) ||
	    is_under(outline->in_inlets, HALF, outline->open) ||
	    is_over(outline->reached, HANGS_TOGETHER, outline->open))
		return false;
	flood = flood_of_dark(draft, spots->at, spots_kept(spots));
	for_each_point(point, box) {
		if (flood.paint[puzzle_index(draft, point)] == PAINT_WALL)
			flood_from(&flood, puzzle_index(draft, point), PAINT_SEEN, STRAIGHT_MOVES);
		if (is_over(flood.count, HANGS_TOGETHER, walls))
			break;
	}
	is_floor = is_over(flood.count, HANGS_TOGETHER, walls) &&
		   has_margin(draft, flood_bounds(&flood)) &&
		   is_over(crossings(&flood), LEAST_CROSSINGS,
			   longer_side(box) + shorter_side(box));
	flood_free(&flood);
	return is_floor;
}

static bool has_light_corners(struct box box, const struct shades *shades,
			      const struct puzzle *draft)
{
	for (u32 corner = 0; corner < 4; corner++) {
		const struct maze_point post = { corner / 2 ? box.bottom : box.top,
						 corner % 2 ? box.right : box.left };

		if (shades->light[puzzle_index(draft, post)] < shades->threshold)
			return false;
	}
	return true;
}

/*
 * The posts at the corners of a cell are wall, so a spot that fills its cell shows their shade.
 * JPEG may have smeared the spot over a thin wall, on one side of each axis.
 */
static bool has_light_posts(const struct spot *spot, const struct shades *shades,
			    const struct puzzle *draft)
{
	const struct box round = box_widened(draft, spot->box, 1);
	const u32 ways = shades->is_soft && shorter_side(spot->box) > 2 ? 3 : 1;

	for (u32 down = 0; down < ways; down++) {
		for (u32 across = 0; across < ways; across++) {
			const struct box cell = {
				round.top + (down == 1), round.left + (across == 1),
				round.bottom - (down == 2), round.right - (across == 2),
			};

			if (has_light_corners(cell, shades, draft))
				return true;
		}
	}
	return false;
}

/* Blur hides the posts altogether if the light lines are fine, and much thinner than the spot. */
static bool may_have_light_posts(const struct spot *spot, const struct shades *shades,
				 const struct puzzle *draft)
{
	const u32 widest = min_t(u32, shorter_side(spot->box) / 2, WIDEST_SMEARED);

	return has_light_posts(spot, shades, draft) ||
	       (is_blurred(shades) && has_fine_corridors(draft, widest));
}

/* True if the first spot or two stand between light posts, and one dark floor leads to them. */
bool spots_touch_light_walls(const struct spots *spots, const struct shades *shades,
			     const struct puzzle *draft)
{
	const u32 count = min_t(u32, spots->count, ENDS);
	struct flood flood;
	bool joins;

	if (!count || !may_have_light_posts(&spots->at[0], shades, draft) ||
	    !may_have_light_posts(&spots->at[count - 1], shades, draft))
		return false;
	flood = flood_of_dark(draft, spots->at, count);
	flood_from(&flood, puzzle_index(draft, spots->at[0].middle), PAINT_SEEN, STRAIGHT_MOVES);
	joins = is_painted(&flood, puzzle_index(draft, spots->at[count - 1].middle), PAINT_SEEN) &&
		(shades->is_dark || is_over(flood.count, MOST_OF_LINE, puzzle_cells(draft)));
	flood_free(&flood);
	return joins;
}

/* Doors stick out from a dark floor, as far as its box. Adds those at one @side to @count. */
static u32 add_doors(const struct puzzle *draft, struct box side, struct maze_point *doors,
		     u32 count)
{
	struct maze_point first = {};
	u32 dark = 0, width = 0;

	for_each_point(point, side)
		dark += !puzzle_is_open(draft, point);
	if (is_at_least(dark, MOST_DOORS, box_area(side)))
		return count;
	for_each_point(point, side) {
		width = puzzle_is_open(draft, point) ? 0 : width + 1;
		if (width == 1) {
			first = point;
			count++;
		}
		if (width && count <= ENDS)
			doors[count - 1] = (struct maze_point){ (first.row + point.row) / 2,
								(first.col + point.col) / 2 };
	}
	return count;
}

int refuse_negative(struct source *source, const struct spots *spots, const struct puzzle *draft,
		    struct box box)
{
	const struct box sides[] = {
		{ box.top, box.left, box.top, box.right },
		{ box.top, box.left, box.bottom, box.left },
		{ box.top, box.right, box.bottom, box.right },
		{ box.bottom, box.left, box.bottom, box.right },
	};
	struct choice *light = suggest(source);
	struct maze_point doors[ENDS];
	u32 count = 0;

	for (u32 i = 0; i < ARRAY_SIZE(sides); i++)
		count = add_doors(draft, sides[i], doors, count);
	choose(light, READ_WALL, "0");
	if (count == ENDS && !spots->count) {
		qsort(doors, ENDS, sizeof(*doors), in_reading_order);
		choose_cell(light, START, draft, doors[START]);
		choose_cell(light, GOAL, draft, doors[GOAL]);
	}
	choose(suggest(source), READ_WALL, "1");
	return refuse(source, NULL, "the dark may be the floor, and the walls light; %s",
		      "if so, give --wall 0 and the endpoints, and if not, --wall 1");
}
