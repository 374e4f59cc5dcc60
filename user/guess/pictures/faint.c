// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Lines that are too faint to count as walls may still be a second maze, so that is refused. */
#include "read/pictures/picture.h"
#include "stages.h"

/* A faint wall differs from the floor by at least this much light. */
#define FAINTEST_WALL	10
/* A second maze has a box of more than this share of the first's. */
#define SMALLEST_RIVAL	SHARE(1, 12)
/* Without a door to show what it is, a maze must have so much of its floor in one piece. */
#define HANGS_TOGETHER	SHARE(4, 5)
/* Each door cuts the walls into smaller pieces, whose corridors may cover only so much. */
#define SOME_CORRIDOR	SHARE(1, 8)

/* The pixels in the largest piece of the floor, whether or not a door leads to it. */
static u64 largest_floor(struct outline *outline, const struct puzzle *draft)
{
	struct flood *flood = &outline->flood;
	u64 largest = outline->reached;

	for_each_point(point, outline->box) {
		if (flood->paint[puzzle_index(draft, point)] != PAINT_OPEN)
			continue;
		flood_from(flood, puzzle_index(draft, point), PAINT_SEEN, STRAIGHT_MOVES);
		largest = max_t(u64, largest, flood->count);
	}
	return largest;
}

/* A table, a drawing or a title may seem to have an outer wall, but its floor is in pieces. */
static bool is_maze(struct outline *outline, const struct puzzle *draft)
{
	if (!outline->is_walled && !outline->has_door)
		return false;
	/* Corridors that run both ways count twice. The lines in a ruled box run only one way. */
	if (!outline->door_count)
		return outline->corridor > outline->open &&
		       is_over(largest_floor(outline, draft), HANGS_TOGETHER, outline->open);
	/* In a maze without a solution, each of the two doors leads to a part of the floor. */
	return is_over(outline->corridor, SOME_CORRIDOR, outline->area) &&
	       is_over(outline->inlets == ENDS ? outline->in_inlets : outline->reached, HALF,
		       outline->open);
}

/*
 * The threshold half way from the floor to the mean of the faint ink outside the @maze, or 0 if
 * there is no such ink. One nearer to the floor would make walls of the noise in a JPEG.
 */
static u32 faint_threshold(const struct shades *shades, const struct puzzle *draft, struct box maze)
{
	const int floor = shades->means[!shades->light_walls];
	const int toward_wall = shades->light_walls ? 1 : -1;
	const int of_wall = abs((int)shades->threshold - floor);
	u64 count = 0, sum = 0;

	for_each_point(point, draft->inside) {
		const int ink = toward_wall * (shades->light[puzzle_index(draft, point)] - floor);

		if (ink < FAINTEST_WALL || ink > of_wall || box_holds(maze, point))
			continue;
		count++;
		sum += ink;
	}
	return count ? floor + toward_wall * max_t(int, sum / count / 2, FAINTEST_WALL) : 0;
}

/* Looks outside the @maze for a second one, taking faint lines for walls. */
int check_faint_maze(struct source *source, const struct shades *shades, const struct puzzle *draft,
		     struct box maze)
{
	struct puzzle faint = *draft;
	struct outline other = {};
	int status = STATUS_OK;
	u32 threshold;

	if (is_at_most(puzzle_cells(draft) - box_area(maze), SMALLEST_RIVAL, box_area(maze)))
		return STATUS_OK;
	faint.inside = (struct box){ 0, 0, draft->rows - 1, draft->cols - 1 };
	threshold = faint_threshold(shades, &faint, maze);
	if (!threshold)
		return STATUS_OK;
	faint.walls = must(calloc(draft->rows, row_bytes(draft->cols)));
	walls_from_shades(&faint, shades->light, threshold, shades->light_walls);
	for_each_point(point, maze)
		puzzle_set_wall(&faint, point.row, point.col, false);
	find_maze(&other, &faint, true);
	if (is_maze(&other, &faint) && !boxes_overlap(other.box, maze) &&
	    is_over(box_area(other.box), SMALLEST_RIVAL, box_area(maze)))
		status = refuse_two_mazes(source, draft, maze, other.box);
	outline_free(&other);
	free(faint.walls);
	return status;
}
