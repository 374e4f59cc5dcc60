// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Lines between a grid's cells seal each cell off if they are dark, and cut the walls if light. */
#include "read/endpoints.h"
#include "stages.h"

/* A cell is no longer than this share of the picture. Less than a few pixels across, it is none. */
#define LONGEST_CELL	SHARE(1, 3)
#define LEAST_ACROSS	3
/* Of two like cells, the smaller has this share of the larger's pixels. */
#define LIKE_SIZE	SHARE(2, 3)
/* A grid has so many like cells, and they are over half of its floor. */
#define MANY_CELLS	6
/* Walls may be laid as square tiles. A joint between two is no wider than this share of one. */
#define WIDEST_JOINT	SHARE(1, 4)
/* Of two like lengths, the shorter is this share of the longer. */
#define LIKE_LENGTH	SHARE(7, 8)

/* The box that straight lines from @point span, as far as its floor, or its wall, goes. */
static struct box room_round(const struct puzzle *draft, struct maze_point point)
{
	const bool is_open = puzzle_is_open(draft, point);
	struct box box = box_of(point);

	for (u32 move = 0; move < STRAIGHT_MOVES; move++)
		for (struct maze_point at = point;
		     puzzle_holds(draft, at) && puzzle_is_open(draft, at) == is_open;
		     at = point_after(at, move))
			box = box_union(box, box_of(at));
	return box;
}

/* The pixels of the area that @point is sealed in, or 0 if that leads away. */
static u32 sealed_area(const struct puzzle *draft, struct maze_point point)
{
	const struct box room = room_round(draft, point);
	const struct box near = box_widened(draft, room, shorter_side(room));
	struct flood flood;
	struct box area;

	if (!puzzle_is_open(draft, point) || shorter_side(room) < LEAST_ACROSS ||
	    is_over(longer_side(room), LONGEST_CELL, longer_side(draft->inside)))
		return 0;
	/* Only what is near is unpacked and flooded, so that a large maze loses no time here. */
	flood = flood_of_box(draft, near);
	flood_from(&flood, (point.row - near.top) * flood.cols + point.col - near.left, PAINT_SEEN,
		   STRAIGHT_MOVES);
	area = flood_bounds(&flood);
	flood_free(&flood);
	return longer_side(area) < longer_side(room) + shorter_side(room) ? flood.count : 0;
}

/* True if the floor, but for the paper at the picture's edge, is mostly in areas of this @size. */
static bool is_made_of_cells(const struct puzzle *draft, u32 size)
{
	struct flood flood = flood_of_walls(draft);
	u64 cells = 0, in_cells = 0, open = 0;

	for (u32 pixel = 0; pixel < puzzle_cells(draft); pixel++) {
		if (flood.paint[pixel] != PAINT_OPEN)
			continue;
		flood_from(&flood, pixel, PAINT_SEEN, STRAIGHT_MOVES);
		if (is_at_least(min_t(u32, flood.count, size), LIKE_SIZE,
				max_t(u32, flood.count, size))) {
			cells++;
			in_cells += flood.count;
		}
		if (has_margin(draft, flood_bounds(&flood)))
			open += flood.count;
	}
	flood_free(&flood);
	return cells >= MANY_CELLS && is_over(in_cells, HALF, open);
}

/* Refuses if the @end at @point is sealed in one cell of a grid. */
int check_cell(struct source *source, const struct puzzle *draft, enum end end,
	       struct maze_point point)
{
	const u32 size = sealed_area(draft, point);

	if (!size || !is_made_of_cells(draft, size))
		return STATUS_OK;
	return refuse(source, NULL, "grid lines seal the %s %s in one of many like cells; %s",
		      *end_names[end], cell_name(draft, point).text, "draw it without them");
}

static bool are_like(u32 one, u32 other)
{
	return is_at_least(min_t(u32, one, other), LIKE_LENGTH, max_t(u32, one, other));
}

/* True if the wall in @box is a square of this @side. Unlike a cross, it has a solid diagonal. */
static bool is_tile(const struct puzzle *draft, struct box box, u32 side)
{
	if (!are_like(shorter_side(box), side) || !are_like(longer_side(box), side))
		return false;
	for (u32 i = 1; i + 1 < shorter_side(box); i++)
		if (!puzzle_is_wall(draft, box.top + i, box.left + i))
			return false;
	return true;
}

/* The width of the joint that @move crosses from the tile at @point to a like one, or 0. */
static u32 joint_after(const struct puzzle *draft, struct maze_point point, u32 move)
{
	const struct box tile = room_round(draft, point);
	const u32 side = longer_side(tile);
	u32 width = 0;

	while (box_holds(tile, point))
		point = point_after(point, move);
	for (; puzzle_is_open(draft, point); width++)
		point = point_after(point, move);
	if (!puzzle_holds(draft, point) || is_over(width, WIDEST_JOINT, side))
		return 0;
	return is_tile(draft, room_round(draft, point), side) && is_tile(draft, tile, side) ?
	       width : 0;
}

/* The width of the joints between the tiles of the walls, or 0 if the walls are not tiled. */
u32 joint_width(const struct puzzle *draft)
{
	const struct box whole = { 0, 0, draft->rows - 1, draft->cols - 1 };
	u32 width = 0;

	for (u32 i = 0; i < SAMPLES && !width; i++) {
		const struct maze_point point = sample_point(whole, i);

		if (!puzzle_is_open(draft, point))
			width = joint_after(draft, point, i % STRAIGHT_MOVES);
	}
	return width;
}
