// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The outline of a maze of any shape, and its doors. Think of a rubber band round the walls. Where
 * the band does not lie on a wall, it spans either a dent in the outer wall or a door, and a door
 * is told by how much lies behind it. A field of obstacles is open along much of the band.
 */
#include "stages.h"

/* A region behind a narrow opening is maze if it has so much of the floor. */
#define LEAST_REGION		SHARE(1, 32)
/* An opening is narrow if the region is so many times as large as a square of its width. */
#define ROOM_BEHIND_DOOR	SHARE(4, 1)
/* The largest region that reaches the rim is maze in any case, if it has so much of the floor. */
#define LEAST_LARGEST_REGION	SHARE(1, 3)
/* A shape with no more floor than this is solid. */
#define FLOOR_OF_SOLID		SHARE(1, 8)
/* A maze that has the picture's edge for its outer wall covers so much of the picture. */
#define FILLS_PICTURE		SHARE(3, 4)
/* No more than this of an outer wall is open. */
#define MOST_OPEN_RIM		SHARE(1, 4)

/* The pixels just inside the band, clockwise. */
struct rim {
	u32 *pixels;
	u32 count;
};

static bool is_inside(const struct outline *outline, struct maze_point point)
{
	return box_holds(outline->box, point) && (int)point.col >= outline->spans[point.row].left &&
	       (int)point.col <= outline->spans[point.row].right;
}

/* Paints the walls and the outside, and measures the rest. */
static void paint_outside(struct outline *outline, const struct puzzle *draft)
{
	u8 *paint = puzzle_unpack(draft, outline->flood.paint);
	u64 rows = 0, cols = 0;

	for (u32 row = 0; row < draft->rows; row++) {
		for (u32 col = 0; col < draft->cols; col++, paint++) {
			if (is_inside(outline, (struct maze_point){ row, col })) {
				outline->open += *paint == PAINT_OPEN;
				rows += row;
				cols += col;
			} else if (*paint == PAINT_OPEN) {
				*paint = PAINT_OUTSIDE;
			}
		}
	}
	outline->centre = (struct maze_point){ rows / outline->area, cols / outline->area };
}

/* Walks along @row from column @from to @to, and adds the pixels that touch the outside. */
static void walk_row(const struct outline *outline, struct rim *rim, u32 row, int from, int to)
{
	for (int col = from, step = from < to ? 1 : -1; col != to + step; col += step) {
		struct maze_point point = { row, col };
		bool touches = false;

		for (u32 move = 0; move < STRAIGHT_MOVES; move++)
			touches |= !is_inside(outline, point_after(point, move));
		if (touches && is_inside(outline, point))
			rim->pixels[rim->count++] = row * outline->flood.cols + col;
	}
}

/* A side passes from row to row at the column where the narrower of the two ends. */
static struct rim find_rim(const struct outline *outline)
{
	const struct span *spans = outline->spans;
	const struct box box = outline->box;
	struct rim rim = { must(calloc(8 * longer_side(box) + 1, sizeof(u32))), 0 };
	int col = spans[box.top].left;

	for (u32 row = box.top; row < box.bottom; row++) {
		int next = min_t(int, spans[row].right, spans[row + 1].right);

		walk_row(outline, &rim, row, col, spans[row].right);
		if (next < spans[row].right)
			walk_row(outline, &rim, row, spans[row].right - 1, next);
		col = next;
	}
	for (u32 row = box.bottom; row > box.top; row--) {
		int next = max_t(int, spans[row].left, spans[row - 1].left);

		walk_row(outline, &rim, row, col, spans[row].left);
		if (next > spans[row].left)
			walk_row(outline, &rim, row, spans[row].left + 1, next);
		col = next;
	}
	return rim;
}

/* Where a wall lies within @depth pixels behind the rim, what is before that wall is outside. */
static void draw_in(struct outline *outline, const struct puzzle *draft, u32 pixel, u32 depth)
{
	struct maze_point first = flood_point(&outline->flood, pixel);

	for (u32 move = 0; move < STRAIGHT_MOVES; move++) {
		struct maze_point point = first;
		u32 open = 0;

		if (is_inside(outline, point_after(first, opposite_move(move))))
			continue;
		for (; open <= depth && puzzle_is_open(draft, point); open++)
			point = point_after(point, move);
		if (open > depth)
			continue;
		for (point = first; open--; point = point_after(point, move))
			outline->flood.paint[puzzle_index(draft, point)] = PAINT_OUTSIDE;
	}
}

/*
 * Paints the regions that are maze. One is the largest that reaches the rim, unless it is a mere
 * dent in a closed maze. Another is one that is large and has a narrow way in, as when a maze has
 * no solution and each of its doors leads into a part of its own.
 */
static void paint_maze(struct outline *outline, struct rim rim)
{
	struct flood *flood = &outline->flood;
	u32 largest = 0;

	for (u32 i = 0; i < rim.count; i++) {
		u64 opening = 0;
		bool is_maze;

		if (flood->paint[rim.pixels[i]] != PAINT_OPEN)
			continue;
		flood_from(flood, rim.pixels[i], PAINT_MAZE, STRAIGHT_MOVES);
		while (i + opening < rim.count &&
		       is_painted(flood, rim.pixels[i + opening], PAINT_MAZE))
			opening++;
		is_maze = is_over(flood->count, LEAST_REGION, outline->open) &&
			  is_over(flood->count, ROOM_BEHIND_DOOR, opening * opening);
		for (u32 at = 0; !is_maze && at < flood->count; at++)
			flood->paint[flood->pixels[at]] = PAINT_SEEN;
		outline->inlets++;
		outline->in_inlets += flood->count;
		if (flood->count > outline->reached) {
			outline->reached = flood->count;
			largest = rim.pixels[i];
		}
	}
	if (is_over(outline->reached, LEAST_LARGEST_REGION, outline->open) &&
	    flood->paint[largest] == PAINT_SEEN)
		flood_from(flood, largest, PAINT_MAZE, STRAIGHT_MOVES);
}

/* Lists the maze's gaps in the rim, of which two that are @depth apart count as one. */
static u32 find_doors(struct outline *outline, struct rim rim, u32 depth)
{
	const struct flood *flood = &outline->flood;
	u32 begin = 0, first = 0, width = 0, closed = 0, open = 0;

	/* Start behind a stretch of wall, so that no door is cut in two. */
	for (; begin < rim.count && closed <= depth; begin++)
		closed = is_painted(flood, rim.pixels[begin], PAINT_MAZE) ? 0 : closed + 1;
	outline->doors = must(calloc(rim.count + 1, sizeof(*outline->doors)));
	for (u32 i = begin; i < begin + rim.count; i++) {
		if (is_painted(flood, rim.pixels[i % rim.count], PAINT_MAZE)) {
			first = width ? first : i;
			width = i - first + 1;
			open++;
		} else if (width && i - first - width >= depth) {
			u32 middle = first + width / 2;

			while (!is_painted(flood, rim.pixels[middle % rim.count], PAINT_MAZE))
				middle--;
			outline->doors[outline->door_count++] =
				flood_point(flood, rim.pixels[middle % rim.count]);
			outline->widest_door = max_t(u32, outline->widest_door, width);
			width = 0;
		}
	}
	qsort(outline->doors, outline->door_count, sizeof(*outline->doors), in_reading_order);
	return open;
}

/* True for a solid shape, whatever specks it has in it, and for one that is wide open at a side. */
static bool is_obstacle(const struct outline *outline)
{
	return is_at_most(outline->open, FLOOR_OF_SOLID, outline->area) ||
	       is_at_least(outline->widest_door, HALF, shorter_side(outline->box));
}

/* A maze without an outer wall has the picture's edge for one, and seems full of doors. */
static bool lacks_outer_wall(const struct outline *outline, const struct puzzle *draft)
{
	return outline->door_count > ENDS && !has_margin(draft, outline->box) &&
	       is_over(outline->area, FILLS_PICTURE, puzzle_cells(draft));
}

/* Fills in an outline that has its box, the spans of its walls, and a flood. */
void outline_survey(struct outline *outline, const struct puzzle *draft, bool is_soft)
{
	u32 depth = is_soft ? 2 : 1, open;
	struct rim rim;

	outline->area = make_convex(outline->spans, outline->box);
	paint_outside(outline, draft);
	rim = find_rim(outline);
	for (u32 i = 0; i < rim.count; i++)
		draw_in(outline, draft, rim.pixels[i], depth);
	paint_maze(outline, rim);
	open = find_doors(outline, rim, depth);
	free(rim.pixels);
	outline->is_walled = is_at_most(open, MOST_OPEN_RIM, rim.count) && !is_obstacle(outline) &&
			     !lacks_outer_wall(outline, draft);
}

void outline_free(struct outline *outline)
{
	flood_free(&outline->flood);
	free(outline->spans);
	free(outline->doors);
	*outline = (struct outline){};
}
