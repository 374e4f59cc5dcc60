// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A picture that is one plain rectangle of maze needs no outline, and is read as any grid is. */
#include "guess/border.h"
#include "guess/endpoints.h"
#include "stages.h"

/* More walls than touch a frame that has a few boxes in it. */
#define MANY_WALLS	12
/* A field has so much of its border open, in gaps that are narrower than this share of its side. */
#define OPEN_BORDER_OF_FIELD	SHARE(1, 4)
#define WIDEST_GAP_OF_FIELD	SHARE(1, 8)
/* The hull of a rectangle's walls fills its box, but for a door in a corner. */
#define FILLS_BOX		SHARE(99, 100)

static bool holds_all(struct box box, const struct maze_point *points, u32 count)
{
	while (count && box_holds(box, points[count - 1]))
		count--;
	return !count;
}

/* The open cells in the border of the draft's @inside, and the @widest gap that they make. */
u32 open_border(const struct puzzle *draft, u32 *widest)
{
	struct gap *gaps;
	u32 count = border_gaps(draft, &gaps), open = 0;

	*widest = 0;
	while (count--) {
		open += gaps[count].length;
		*widest = max_t(u32, *widest, gaps[count].length);
	}
	free(gaps);
	return open;
}

/*
 * True if the draft's @inside reaches from one edge of the picture to the other, and has no outer
 * wall: a quarter of its border is open, in gaps that are too narrow to be dents in such a wall.
 */
static bool is_open_field(const struct puzzle *draft)
{
	const struct box box = draft->inside;
	u32 rows = box.bottom - box.top + 1, cols = box.right - box.left + 1, widest;

	if (rows < draft->rows && cols < draft->cols)
		return false;
	return is_over(open_border(draft, &widest), OPEN_BORDER_OF_FIELD, border_length(box)) &&
	       is_under(widest, WIDEST_GAP_OF_FIELD, min_t(u32, rows, cols));
}

static void wall_up_margin(struct puzzle *draft)
{
	const struct box box = draft->inside;

	for (u32 row = 0; row < draft->rows; row++) {
		if (row < box.top || row > box.bottom)
			bits_replace(puzzle_row(draft, row), draft->cols, true, true);
		for (u32 col = 0; col < box.left; col++)
			puzzle_set_wall(draft, row, col, true);
		for (u32 col = box.right + 1; col < draft->cols; col++)
			puzzle_set_wall(draft, row, col, true);
	}
}

/*
 * Most pictures are a plain rectangle, which is read as any grid is, less its blank margin. That
 * takes a look at the two ends of each row, where an outline takes several at every pixel.
 */
bool take_as_rectangle(struct source *source, bool lacks_ends, struct puzzle *draft)
{
	struct span *spans = must(calloc(draft->rows, sizeof(*spans)));
	struct box whole = draft->inside, box = wall_bounds(draft, spans);
	u64 area = box.top <= box.bottom ? make_convex(spans, box) : 0;
	bool is_small = min_t(u32, draft->rows, draft->cols) < SMALL_SIDE, fills;

	free(spans);
	if (!area)
		return true;
	draft->inside = box;
	if (box_area(box) < box_area(whole) && box.top < box.bottom && box.left < box.right &&
	    has_outer_wall(draft) && (!lacks_ends || has_corners_or_doors(draft)) &&
	    holds_all(box, draft->starts, draft->start_count) &&
	    holds_all(box, draft->goals, draft->goal_count)) {
		wall_up_margin(draft);
		assume(source, "the blank margin is outside the maze");
		choose_crop(guessed(source, "where the maze ends"), draft, box);
		return true;
	}
	fills = is_at_least(area, FILLS_BOX, box_area(box)) &&
		(box_area(box) == box_area(whole) || is_open_field(draft));
	draft->inside = whole;
	if (is_small ? has_margin(draft, box) : !fills)
		return false;
	return !lacks_ends || has_corners_or_doors(draft);
}

/*
 * True if the maze cannot be in a frame: the picture is small, or many walls touch the one-pixel
 * border round them. This spares a huge maze the search for its pieces.
 */
bool is_pixel_grid(const struct puzzle *draft, bool is_soft)
{
	struct puzzle inner = *draft;
	struct gap *gaps;
	struct box box;
	u32 count;

	if (is_soft || shorter_side(draft->inside) < SMALL_SIDE)
		return shorter_side(draft->inside) < SMALL_SIDE;
	box = wall_box(draft);
	if (box.top > box.bottom)
		return true;
	/* Many gaps toward a margin may be light walls that merge with it. The outline tells. */
	inner.inside = box;
	count = border_gaps(&inner, &gaps);
	free(gaps);
	if (count > ENDS && has_margin(draft, box))
		return false;
	if (shorter_side(box) < SMALL_SIDE)
		return true;
	inner.inside = (struct box){ box.top + 1, box.left + 1, box.bottom - 1, box.right - 1 };
	count = border_gaps(&inner, &gaps);
	free(gaps);
	return count >= MANY_WALLS;
}
