// SPDX-License-Identifier: GPL-2.0 OR MIT
/* People draw a ring round an endpoint. Taken for a wall, it would mean that there is no path. */
#include "read/endpoints.h"
#include "stages.h"

/* A ring is no wider than this share of the picture, and leaves some pixels free inside it. */
#define WIDEST_RING	SHARE(1, 5)
#define LEAST_ACROSS	4

/* Follows @move from @point to the first wall. False if there is none within @reach pixels. */
static bool find_wall(const struct puzzle *draft, struct maze_point *point, u32 move, u32 reach)
{
	for (; reach && puzzle_is_open(draft, *point); reach--)
		*point = point_after(*point, move);
	return reach && puzzle_holds(draft, *point);
}

/* This quick look spares most pictures the floods. It gives one @wall of those round @end. */
static bool has_walls_all_round(const struct puzzle *draft, struct maze_point end, u32 reach,
				struct maze_point *wall)
{
	struct box box = box_of(end);

	for (u32 move = 0; move < STRAIGHT_MOVES; move++) {
		*wall = end;
		if (!find_wall(draft, wall, move, reach))
			return false;
		box = box_union(box, box_of(*wall));
	}
	return shorter_side(box) >= LEAST_ACROSS + 2;
}

/* True if a small piece of wall that touches no other seals @end off from the @other endpoint. */
static bool is_in_ring(const struct puzzle *draft, struct maze_point end, struct maze_point other)
{
	const u32 widest = share_of(WIDEST_RING, longer_side(draft->inside));
	struct maze_point wall;
	struct flood flood;
	struct box ring, within;

	if (!puzzle_is_open(draft, end) || !has_walls_all_round(draft, end, widest, &wall))
		return false;
	flood = flood_of_walls(draft);
	flood_from(&flood, puzzle_index(draft, wall), PAINT_MAZE, MOVES);
	ring = flood_bounds(&flood);
	within = draft->inside;
	if (longer_side(ring) <= widest) {
		flood_from(&flood, puzzle_index(draft, end), PAINT_SEEN, STRAIGHT_MOVES);
		within = flood_bounds(&flood);
	}
	flood_free(&flood);
	return longer_side(within) < longer_side(ring) && !box_holds(ring, other);
}

/* False in a corridor of one pixel, where a crossing spans a box just as a ring or a cell does. */
static bool has_room(const struct puzzle *draft, struct maze_point point)
{
	for (u32 move = 0; move < STRAIGHT_MOVES; move++) {
		const u32 turn = (move + 1) % STRAIGHT_MOVES;
		const struct maze_point ahead = point_after(point, move);

		if (puzzle_is_open(draft, ahead) &&
		    puzzle_is_open(draft, point_after(ahead, turn)) &&
		    puzzle_is_open(draft, point_after(point, turn)))
			return true;
	}
	return false;
}

int check_rings(struct source *source, const struct puzzle *draft)
{
	for (enum end end = START; end < ENDS; end++) {
		const struct maze_point cell = *list_of_ends(draft, end);
		int status;

		if (!has_room(draft, cell))
			continue;
		status = check_cell(source, draft, end, cell);
		if (status)
			return status;
		if (count_of_ends(draft, end) == 1 &&
		    is_in_ring(draft, cell, *list_of_ends(draft, end == START ? GOAL : START)))
			return refuse(source, NULL,
				      "the %s %s has a line round it; %s --%s beside it, %s",
				      *end_names[end], cell_name(draft, cell).text, "give a",
				      *end_names[end], "or --threshold if that line is a wall");
	}
	return STATUS_OK;
}
