// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The convex hull of a picture's walls, kept as a span of columns for each row. */
#include "stages.h"

/* Gives each row's first and last wall, and the box round them. Without walls, top > bottom. */
struct box wall_bounds(const struct puzzle *draft, struct span *spans)
{
	struct box box = { draft->rows, draft->cols, 0, 0 };

	for (u32 row = 0; row < draft->rows; row++) {
		struct span *span = &spans[row];

		*span = (struct span){ draft->cols, -1 };
		if (!bits_span(puzzle_row(draft, row), draft->cols, &span->left, &span->right))
			continue;
		box.top = min_t(u32, box.top, row);
		box.bottom = row;
		box.left = min_t(u32, box.left, span->left);
		box.right = max_t(u32, box.right, span->right);
	}
	return box;
}

struct box wall_box(const struct puzzle *draft)
{
	struct span *spans = must(calloc(draft->rows, sizeof(*spans)));
	const struct box box = wall_bounds(draft, spans);

	free(spans);
	return box;
}

/* A row, and how far out its walls reach: the last one's column, or minus the first one's. */
struct corner {
	int64_t row, reach;
};

static bool sticks_out(struct corner above, struct corner middle, struct corner below)
{
	return (middle.reach - above.reach) * (below.row - above.row) >
	       (below.reach - above.reach) * (middle.row - above.row);
}

/* Andrew's monotone chain: lists the corners of one side of the hull, from the top down. */
static u32 find_corners(const struct span *spans, struct box box, bool right, struct corner *list)
{
	u32 count = 0;

	for (u32 row = box.top; row <= box.bottom; row++) {
		struct corner next = { row, right ? spans[row].right : -spans[row].left };

		if (spans[row].left > spans[row].right)
			continue;
		while (count > 1 && !sticks_out(list[count - 2], list[count - 1], next))
			count--;
		list[count++] = next;
	}
	return count;
}

/* The reach of the side from @above to @below in @row, rounded inwards. */
static int reach_between(struct corner above, struct corner below, int64_t row)
{
	int64_t height = below.row - above.row;
	int64_t scaled = above.reach * (below.row - row) + below.reach * (row - above.row);

	return (scaled < 0 ? scaled - height + 1 : scaled) / height;
}

/* Widens the spans of @box's rows until they are convex, and returns their area. */
u64 make_convex(struct span *spans, struct box box)
{
	u32 height = box.bottom - box.top + 1;
	struct corner *left = must(calloc(2 * height, sizeof(*left))), *right = left + height;
	u32 lefts = find_corners(spans, box, false, left);
	u32 rights = find_corners(spans, box, true, right);
	u64 area = 0;

	for (u32 i = 1; i < lefts; i++)
		for (u32 row = left[i - 1].row; row < left[i].row; row++)
			spans[row].left = -reach_between(left[i - 1], left[i], row);
	for (u32 i = 1; i < rights; i++)
		for (u32 row = right[i - 1].row; row < right[i].row; row++)
			spans[row].right = reach_between(right[i - 1], right[i], row);
	for (u32 row = box.top; row <= box.bottom; row++)
		area += spans[row].right - spans[row].left + 1;
	free(left);
	return area;
}
