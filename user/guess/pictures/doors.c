// SPDX-License-Identifier: GPL-2.0 OR MIT
/* What follows from a maze's outline: the outside is walled up, and the doors are the endpoints. */
#include "guess/endpoints.h"
#include "stages.h"

/* A winding shape that covers so much of the picture is a maze, even without a clear outer wall. */
#define LEAST_MAZE	SHARE(1, 8)

void choose_crop(struct choice *choice, const struct puzzle *draft, struct box box)
{
	choose(choice, READ_CROP, "%s,%s",
	       cell_name(draft, (struct maze_point){ box.top, box.left }).text,
	       cell_name(draft, (struct maze_point){ box.bottom, box.right }).text);
}

/* Floods the outside, and the dents in the outer wall, from the doors. */
static void find_ways_in(struct flood *flood)
{
	flood->count = 0;
	for (u32 pixel = 0; pixel < flood->rows * flood->cols; pixel++) {
		if (is_painted(flood, pixel, PAINT_SEEN))
			flood->paint[pixel] = PAINT_OUTSIDE;
		else if (is_painted(flood, pixel, PAINT_MAZE))
			flood_seed(flood, pixel, PAINT_MAZE);
	}
	flood_spread(flood, PAINT_OUTSIDE, PAINT_WAY_IN, STRAIGHT_MOVES);
}

static bool is_outside(const struct flood *flood, u32 pixel)
{
	return flood->paint[pixel] == PAINT_OUTSIDE || is_painted(flood, pixel, PAINT_WAY_IN);
}

/* True if two places in the outer wall are so near that they are one door. */
static bool is_same_door(const struct outline *outline, struct maze_point a, struct maze_point b)
{
	return squared_distance(a, b) <= (u64)outline->widest_door * outline->widest_door;
}

static u32 count_outside(const struct flood *flood, const struct puzzle *draft,
			 const struct maze_point *ends, u32 count)
{
	u32 outside = 0;

	for (u32 i = 0; i < count; i++)
		outside += puzzle_is_open(draft, ends[i]) &&
			   is_outside(flood, puzzle_index(draft, ends[i]));
	return outside;
}

/* Paints a lane from each of @ends to the nearest door. Returns where the last enters the maze. */
static struct maze_point lay_lanes(struct flood *flood, const struct puzzle *draft,
				   const struct maze_point *ends, u32 count)
{
	u32 pixel = 0;

	for (u32 i = 0; i < count; i++) {
		if (!puzzle_is_open(draft, ends[i]))
			continue;
		pixel = puzzle_index(draft, ends[i]);
		while (is_painted(flood, pixel, PAINT_WAY_IN)) {
			u32 next = flood_step_back(flood, pixel);

			flood->paint[pixel] = PAINT_LANE;
			pixel = next;
		}
	}
	return flood_point(flood, pixel);
}

/* True if the lanes alone lead from a start to a goal. */
static bool lanes_meet(struct flood *flood, const struct puzzle *draft)
{
	flood->count = 0;
	for (u32 i = 0; i < draft->start_count; i++)
		if (puzzle_is_open(draft, draft->starts[i]) &&
		    flood->paint[puzzle_index(draft, draft->starts[i])] == PAINT_LANE)
			flood_seed(flood, puzzle_index(draft, draft->starts[i]), PAINT_SEEN);
	flood_spread(flood, PAINT_LANE, PAINT_SEEN, MOVES);
	for (u32 i = 0; i < draft->goal_count; i++)
		if (puzzle_is_open(draft, draft->goals[i]) &&
		    is_painted(flood, puzzle_index(draft, draft->goals[i]), PAINT_SEEN))
			return true;
	return false;
}

/* Leaves only a lane for each endpoint that lies outside. @entry gets where the start enters. */
static int wall_up_outside(struct source *source, struct outline *outline, struct puzzle *draft,
			   struct maze_point *entry)
{
	struct flood *flood = &outline->flood;
	u32 starts, goals, walled = 0;
	struct maze_point way_out;

	find_ways_in(flood);
	starts = count_outside(flood, draft, draft->starts, draft->start_count);
	goals = count_outside(flood, draft, draft->goals, draft->goal_count);
	/* A hollow shape with an endpoint outside it is an obstacle. */
	if ((starts || goals) && outline->door_count < ENDS && !is_winding(outline))
		return STATUS_OK;
	way_out = lay_lanes(flood, draft, draft->goals, draft->goal_count);
	*entry = lay_lanes(flood, draft, draft->starts, draft->start_count);
	if (count_outside(flood, draft, draft->starts, draft->start_count) ||
	    (count_outside(flood, draft, draft->goals, draft->goal_count) &&
	     !source->options->closest))
		return refuse(source, NULL, "an endpoint is outside the maze, %s",
			      "with no way to a door; give a --start and a --goal inside it");
	if (starts && goals &&
	    (is_same_door(outline, *entry, way_out) || lanes_meet(flood, draft)))
		return refuse(source, NULL, "the way between the endpoints is outside the maze; %s",
			      "give a --start and a --goal inside it");
	for_each_point(point, draft->inside) {
		if (!is_outside(flood, puzzle_index(draft, point)))
			continue;
		puzzle_set_wall(draft, point.row, point.col, true);
		walled++;
	}
	if (walled) {
		assume(source, "what lies outside the outer wall is not maze");
		choose_crop(guessed(source, "where the maze ends"), draft, outline->box);
	}
	return STATUS_OK;
}

static int assume_centre(struct source *source, struct outline *outline, struct puzzle *draft)
{
	struct maze_point goal = outline->doors[0], centre = outline->centre;

	for_each_point(point, outline->box)
		if (puzzle_is_open(draft, point) &&
		    squared_distance(point, centre) < squared_distance(goal, centre))
			goal = point;
	outline->ends_at_centre = true;
	choose_cell(guessed_end(source, GOAL), GOAL, draft, goal);
	assume(source, "the goal is %s, the centre", cell_name(draft, goal).text);
	return puzzle_add_end(source, draft, GOAL, goal);
}

/* Makes a goal of each door but the start's own. If there is no other, the goal is the centre. */
static int assume_goals(struct source *source, struct outline *outline, struct puzzle *draft,
			struct maze_point entry)
{
	const struct maze_point *doors = outline->doors;
	struct choice *flags;
	u32 own = 0;
	int status = STATUS_OK;

	for (u32 i = 1; i < outline->door_count; i++)
		if (squared_distance(doors[i], entry) < squared_distance(doors[own], entry))
			own = i;
	if (!is_same_door(outline, doors[own], entry))
		own = outline->door_count;
	for (u32 i = 0; i < outline->door_count && !status; i++)
		if (i != own)
			status = puzzle_add_end(source, draft, GOAL, doors[i]);
	if (!draft->goal_count)
		return assume_centre(source, outline, draft);
	flags = guessed_end(source, GOAL);
	if (draft->goal_count == 1) {
		choose_cell(flags, GOAL, draft, draft->goals[0]);
		assume(source, "the goal is %s, a door", flags->value[READ_GOAL]);
	} else {
		assume(source, "the goals are %u doors", draft->goal_count);
	}
	return status;
}

/* Obstacles that touch may close in some floor by chance. They are thick, with few corridors. */
static bool is_heap(const struct outline *outline)
{
	return !is_winding(outline) && !outline->is_framed && outline->door_count &&
	       is_under(outline->open, HALF, outline->area);
}

int refuse_two_mazes(struct source *source, const struct puzzle *draft, struct box one,
		     struct box other)
{
	choose_crop(suggest(source), draft, one);
	choose_crop(suggest(source), draft, other);
	return refuse(source, NULL, "there is more than one maze; give --crop");
}

/* A user who has named the walls is not told to name them. */
static const char *or_light_walls(const struct source *source)
{
	return names_symbols(source->options) ? "" : ", or --wall 0 if the walls are light";
}

/* A field of obstacles has no outline, but a path must not simply go round a maze. */
static int check_one_clear_maze(struct source *source, const struct outline *outline,
				const struct puzzle *draft)
{
	if (!outline->is_walled && is_winding(outline) && has_margin(draft, outline->box) &&
	    is_over(outline->area, LEAST_MAZE, puzzle_cells(draft))) {
		choose_crop(suggest(source), draft, outline->box);
		return refuse(source, NULL, "this maze has no clear outer wall; give --crop%s",
			      or_light_walls(source));
	}
	if (outline->has_rival)
		return refuse_two_mazes(source, draft, outline->box, outline->rival);
	return STATUS_OK;
}

static int assume_start(struct source *source, const struct outline *outline, struct puzzle *draft)
{
	const u32 doors = outline->door_count;

	if (!doors || doors > ENDS)
		return refuse(source, NULL,
			      "no endpoints: %s, and %u doors in the outer wall; %s%s%s",
			      "no two coloured spots", doors, "give --start",
			      lacks_end(source, draft, GOAL) ? " and --goal" : "",
			      doors ? ", or a sharper picture if walls are missing" :
				      or_light_walls(source));
	choose_cell(guessed_end(source, START), START, draft, outline->doors[0]);
	assume(source, "the start is %s, a door", cell_name(draft, outline->doors[0]).text);
	return puzzle_add_end(source, draft, START, outline->doors[0]);
}

int use_outline(struct source *source, struct outline *outline, struct puzzle *draft)
{
	const bool goal_is_spot = draft->goal_count && !source->options->end_count[GOAL];
	struct maze_point entry = {};
	int status;

	status = check_one_clear_maze(source, outline, draft);
	if (status || !outline->is_walled || is_heap(outline))
		return status;
	status = wall_up_outside(source, outline, draft, &entry);
	if (status)
		return status;
	if (lacks_end(source, draft, START) &&
	    (!draft->goal_count || (goal_is_spot && outline->door_count == 1))) {
		status = assume_start(source, outline, draft);
		if (status)
			return status;
		entry = outline->doors[0];
	}
	if (!lacks_end(source, draft, GOAL) || !draft->start_count)
		return STATUS_OK;
	if (!outline->door_count)
		return refuse(source, NULL, "the outer wall has no door; give --goal");
	return assume_goals(source, outline, draft, entry);
}
