// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stdlib.h>

#include "base/report.h"
#include "border.h"
#include "share.h"

/* A maze of one row or column has a border with two ends; any other has a ring. */
static bool is_ring(struct box box)
{
	return box.top != box.bottom && box.left != box.right;
}

u32 border_length(struct box box)
{
	u32 half = box.bottom - box.top + box.right - box.left;

	return is_ring(box) ? 2 * half : half + 1;
}

struct maze_point border_cell(struct box box, u32 place)
{
	u32 width = box.right - box.left, height = box.bottom - box.top;

	place %= border_length(box);
	if (place <= width)
		return (struct maze_point){ box.top, box.left + place };
	place -= width;
	if (place <= height)
		return (struct maze_point){ box.top + place, box.right };
	place -= height;
	if (place <= width)
		return (struct maze_point){ box.bottom, box.right - place };
	return (struct maze_point){ box.bottom - (place - width), box.left };
}

/* True if wall holds all four corners, and over half of the border. */
bool has_outer_wall(const struct puzzle *puzzle)
{
	const struct box box = puzzle->inside;
	const u32 length = border_length(box);
	u32 walls = 0;

	if (!puzzle_is_wall(puzzle, box.top, box.left) ||
	    !puzzle_is_wall(puzzle, box.top, box.right) ||
	    !puzzle_is_wall(puzzle, box.bottom, box.left) ||
	    !puzzle_is_wall(puzzle, box.bottom, box.right))
		return false;
	for (u32 place = 0; place < length; place++)
		walls += !puzzle_is_open(puzzle, border_cell(box, place));
	return is_over(walls, HALF, length);
}

/* Lists and counts the gaps. A border that is all open has none. The caller frees the list. */
u32 border_gaps(const struct puzzle *puzzle, struct gap **gaps)
{
	const struct box box = puzzle->inside;
	u32 length = border_length(box), count = 0;
	struct gap *list = must(calloc(length / 2 + 1, sizeof(*list)));
	bool in_gap = false;

	for (u32 place = 0; place < length; place++) {
		bool was_in_gap = in_gap;

		in_gap = puzzle_is_open(puzzle, border_cell(box, place));
		if (in_gap && !was_in_gap)
			list[count++].first = place;
		if (in_gap)
			list[count - 1].length++;
	}
	/* The last run may go on round the top-left corner. */
	if (is_ring(box) && in_gap && count > 1 && !list[0].first) {
		list[0].first = list[--count].first;
		list[0].length += list[count].length;
	}
	*gaps = list;
	return list[0].length == length ? 0 : count;
}

/* Of two middle cells, the upper or left one. */
struct maze_point gap_middle(const struct puzzle *puzzle, struct gap gap)
{
	struct maze_point one = border_cell(puzzle->inside, gap.first + (gap.length - 1) / 2);
	struct maze_point other = border_cell(puzzle->inside, gap.first + gap.length / 2);

	return puzzle_nearest_own(puzzle, reads_before(one, other) ? one : other);
}

/* The file's own cell at, or just inside, the gap's cell number @index. */
struct maze_point gap_cell(const struct puzzle *puzzle, struct gap gap, u32 index)
{
	return puzzle_nearest_own(puzzle, border_cell(puzzle->inside, gap.first + index));
}

bool gap_has_start(const struct puzzle *puzzle, struct gap gap)
{
	for (u32 i = 0; i < gap.length; i++)
		if (puzzle_is_start(puzzle, gap_cell(puzzle, gap, i)))
			return true;
	return false;
}
