// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The order in which the guesses about a picture are made. */
#include "guess/border.h"
#include "guess/endpoints.h"
#include "guess/guess.h"
#include "read/pictures/picture.h"
#include "stages.h"

/* A maze's spots and shades lie within this share of its length from it. */
#define SURROUNDINGS	SHARE(1, 6)
/* In a proper maze, so much of the floor can be reached from a door. */
#define NEARLY_ALL	SHARE(9, 10)
/* Light walls leave at least so much of a maze for its floor. */
#define LEAST_FLOOR	SHARE(2, 5)

struct stages {
	struct shades shades;
	struct spots spots;
	struct outline outline;
	bool may_be_negative;
};

static void swap_walls(struct stages *stages, struct puzzle *draft)
{
	for (u32 row = 0; row < draft->rows; row++)
		bits_replace(puzzle_row(draft, row), draft->cols, true, false);
	stages->shades.light_walls = !stages->shades.light_walls;
}

static bool may_swap(const struct read_options *options, const struct shades *shades)
{
	return !names_symbols(options) && !shades->is_map;
}

/* Makes walls of the shades, with the threshold and the spots that @area has. */
static void draw_walls(const struct read_options *options, struct stages *stages,
		       struct puzzle *draft, struct box area)
{
	struct shades *shades = &stages->shades;

	if (shades->hues)
		find_spots(&stages->spots, shades, draft, area);
	choose_threshold(shades, &stages->spots, draft, area, options->threshold);
	walls_from_shades(draft, shades->light, shades->threshold, shades->light_walls);
	for (u32 i = 0; i < spots_kept(&stages->spots); i++)
		paint_spot(&stages->spots.at[i], shades, draft, true);
}

/* False for a field of obstacles, where all of the picture matters. */
static bool is_sure(const struct outline *outline)
{
	return outline->is_walled && (outline->is_framed || is_winding(outline));
}

/* The part of the picture whose shades and spots belong to the maze. */
static struct box area_of(const struct outline *outline, const struct puzzle *draft)
{
	if (!is_sure(outline))
		return draft->inside;
	return box_widened(draft, outline->box, share_of(SURROUNDINGS, longer_side(outline->box)));
}

static bool has_spot(const struct stages *stages, const struct puzzle *draft)
{
	for (u32 i = 0; i < spots_kept(&stages->spots); i++)
		if (boxes_overlap(stages->spots.at[i].box, area_of(&stages->outline, draft)))
			return true;
	return false;
}

/* A proper maze has a door or two, and nearly all of its floor can be reached from them. */
static bool is_proper(const struct outline *outline)
{
	return outline->is_walled && outline->has_door &&
	       is_over(outline->reached, NEARLY_ALL, outline->open);
}

/* Swaps walls and floor, if that makes a proper maze with room in it. */
static void try_swapping(struct stages *stages, struct puzzle *draft)
{
	struct outline other = {};

	swap_walls(stages, draft);
	find_maze(&other, draft, stages->shades.is_soft);
	if (is_proper(&other) && is_over(other.open, LEAST_FLOOR, other.area)) {
		outline_free(&stages->outline);
		stages->outline = other;
	} else {
		outline_free(&other);
		swap_walls(stages, draft);
	}
}

/* Spots show which shade is the floor. Without them, it is the one that makes a proper maze. */
static void choose_walls(const struct read_options *options, struct stages *stages,
			 struct puzzle *draft, bool is_doubtful)
{
	if (!has_spot(stages, draft)) {
		if (is_doubtful || (!draft->start_count && !is_proper(&stages->outline)))
			try_swapping(stages, draft);
	} else if (spots_lie_on_dark(&stages->spots, &stages->shades, draft)) {
		stages->shades.light_walls = true;
		draw_walls(options, stages, draft, draft->inside);
		find_maze(&stages->outline, draft, stages->shades.is_soft);
	}
}

/* Returns false for a picture that is all maze, which is read as any grid is. */
static bool find_outline(struct source *source, struct stages *stages, struct puzzle *draft)
{
	const struct read_options *options = source->options;
	const struct shades *shades = &stages->shades;
	struct outline *outline = &stages->outline;
	const bool has_ends = draft->start_count || stages->spots.count > 1;
	const bool lacks_ends = !has_ends && is_needed(options, START);
	/* Thin light lines on a dark ground can pass for corridors, so they are tried as walls. */
	const bool is_doubtful = may_swap(options, shades) &&
		((lacks_ends && shades->is_dark && shades->is_soft) ||
		 spots_lie_on_dark(&stages->spots, shades, draft));
	struct box area;

	if (shades->is_map)
		return false;
	if (!is_doubtful && is_pixel_grid(draft, shades->is_soft) &&
	    take_as_rectangle(source, lacks_ends, draft))
		return false;
	find_maze(outline, draft, shades->is_soft);
	/* A typed start shows which shade is the floor. */
	stages->may_be_negative = may_swap(options, shades) && !draft->start_count &&
				  may_be_negative(outline, &stages->spots, draft);
	if (!is_doubtful && !outline->is_framed && !outline->has_rival &&
	    take_as_rectangle(source, lacks_ends, draft))
		return false;
	if (may_swap(options, shades))
		choose_walls(options, stages, draft, is_doubtful);
	/* The shades and colours of the surroundings say nothing about the maze, so look again. */
	area = area_of(outline, draft);
	if ((shades->is_soft || shades->hues) && box_area(area) < puzzle_cells(draft)) {
		draw_walls(options, stages, draft, area);
		find_maze(outline, draft, shades->is_soft);
	}
	if (is_sure(outline))
		drop_captions(&stages->spots, outline);
	return true;
}

static void note_shades(struct source *source, const struct shades *shades)
{
	if (shades->is_soft && !source->options->threshold) {
		assume(source, "--threshold %u%s", shades->threshold,
		       shades->is_map ? ", so that the unknown grey of a robot's map is wall" : "");
		choose(guessed(source, "how dark a wall is"), READ_THRESHOLD, "%u",
		       shades->threshold);
	}
	if (shades->light_walls && may_swap(source->options, shades)) {
		assume(source, "the walls are light (--wall 0)");
		choose(guessed(source, "that the walls are light"), READ_WALL, "0");
	}
}

/* A bare field of obstacles has no corridors, and no third shade as print or grid lines have. */
static bool is_bare_field(const struct stages *stages)
{
	return !stages->shades.is_soft && !is_winding(&stages->outline);
}

/* The corners of a picture are its endpoints only if they belong to the maze, and not the paper. */
static int check_corners(struct source *source, const struct stages *stages,
			 const struct puzzle *draft)
{
	const struct shades *shades = &stages->shades;
	struct doubt *doubt = &source->diagnosis->doubts[DOUBT_WALL];
	const struct box box = wall_box(draft);
	/* A small shape may be a mere obstacle, but not if its doors showed light to be wall. */
	const bool may_be_maze = shorter_side(box) >= SMALL_SIDE ||
				 (shades->light_walls && stages->outline.has_door);
	struct puzzle inner = *draft;
	u32 widest;

	inner.inside = box;
	if (box.top <= box.bottom && may_be_maze && has_margin(draft, box) &&
	    (has_outer_wall(&inner) || !is_bare_field(stages))) {
		if (stages->outline.has_door)
			choose_crop(suggest(source), draft, stages->outline.box);
		return refuse(source, NULL, "no endpoints: %s; give --start and --goal, or --crop",
			      "no spots, no two doors, and the corners are in the blank margin");
	}
	/* A border of floor all round may be an outer wall of the other shade. */
	doubt->is_raised = may_swap(source->options, shades) &&
			   is_over(open_border(draft, &widest), NEARLY_ALL,
				   border_length(draft->inside));
	choose(&doubt->ours, READ_WALL, "%d", !shades->light_walls);
	choose(&doubt->rival, READ_WALL, "%d", shades->light_walls);
	return STATUS_OK;
}

/*
 * Chooses the endpoints that are still missing as for any grid, and checks all against the walls.
 */
static int complete_ends(struct source *source, struct puzzle *draft)
{
	struct end_choices more = {};
	int status = check_ends(source, draft);

	if (!status)
		status = guess_ends(source, draft, &more);
	for (enum end end = START; end < ENDS; end++) {
		for (u32 i = 0; i < more.count[end] && !status; i++)
			status = puzzle_add_end(source, draft, end, more.cells[end][i]);
		free(more.cells[end]);
	}
	return status;
}

/* A --threshold says exactly what is wall, so then nothing is doubted. */
static int check_walls(struct source *source, const struct stages *stages,
		       const struct puzzle *draft)
{
	const struct shades *shades = &stages->shades;
	const struct read_options *options = source->options;
	int status;

	if (options->threshold || options->unchecked || shades->is_map || !is_needed(options, GOAL))
		return STATUS_OK;
	status = check_rings(source, draft);
	if (status)
		return status;
	return check_threshold(source, shades, &stages->spots, draft);
}

/* What is passed over as too faint may be a second maze, or the endpoints that were meant. */
static int check_faint(struct source *source, const struct stages *stages,
		       const struct puzzle *draft, bool ends_are_assumed)
{
	const struct shades *shades = &stages->shades;
	const struct box maze = is_sure(&stages->outline) ? stages->outline.box : draft->inside;
	int status = STATUS_OK;

	if (!shades->light || shades->is_map)
		return STATUS_OK;
	if (!source->options->threshold)
		status = check_faint_maze(source, shades, draft, maze);
	if (status || !ends_are_assumed || !shades->is_soft)
		return status;
	return check_pale_spots(source, shades, draft, maze);
}

static int find_maze_and_ends(struct source *source, struct stages *stages, struct puzzle *draft)
{
	const bool touch_light = may_swap(source->options, &stages->shades) &&
				 spots_touch_light_walls(&stages->spots, &stages->shades, draft);
	const bool has_outline = find_outline(source, stages, draft);
	bool ends_are_open, ends_are_assumed, lacks_both;
	int status;

	if ((touch_light || stages->may_be_negative) && !stages->shades.light_walls)
		return refuse_negative(source, &stages->spots, draft, stages->outline.box);
	note_shades(source, &stages->shades);
	ends_are_open = lacks_end(source, draft, START) || lacks_end(source, draft, GOAL);
	status = use_spots(source, &stages->spots, &stages->shades, &stages->outline, draft);
	ends_are_assumed = lacks_end(source, draft, START) || lacks_end(source, draft, GOAL);
	if (!status && has_outline)
		status = use_outline(source, &stages->outline, draft);
	if (status)
		return status;
	lacks_both = lacks_end(source, draft, START) && lacks_end(source, draft, GOAL);
	status = complete_ends(source, draft);
	if (status)
		return status;
	status = check_faint(source, stages, draft, ends_are_assumed);
	if (!status && ends_are_open)
		status = check_smears(source, &stages->shades, &stages->spots, draft);
	if (!status && lacks_both && !has_outer_wall(draft))
		status = check_corners(source, stages, draft);
	if (status)
		return status;
	status = check_walls(source, stages, draft);
	if (status || !stages->outline.ends_at_centre || source->options->unchecked)
		return status;
	return check_centre(source, &stages->shades, draft);
}

static bool has_walls(const struct puzzle *draft)
{
	int first, last;

	for (u32 row = 0; row < draft->rows; row++)
		if (bits_span(puzzle_row(draft, row), draft->cols, &first, &last))
			return true;
	return false;
}

/* Makes the first walls, by the threshold alone. */
static int begin_walls(struct source *source, struct image *image, struct stages *stages,
		       struct puzzle *draft)
{
	const struct read_options *options = source->options;

	draft->walls = image->bits ?: must(calloc(image->rows, row_bytes(image->cols)));
	image->bits = NULL;
	if (image->pixels) {
		shades_init(&stages->shades, image);
		stages->shades.light_walls = light_is_stated_wall(options);
		draw_walls(options, stages, draft, draft->inside);
	} else if (light_is_stated_wall(options)) {
		swap_walls(stages, draft);
	}
	if (!options->threshold && !image->is_pbm && !has_walls(draft))
		return refuse(source, NULL, "this picture has no walls, %s; %s",
			      "and transparent pixels count as white",
			      "give it a background, or --threshold if it is all floor");
	return add_digit_ends(source, draft, stages->shades.light_walls);
}

/* Copies the @from puzzle's endpoints into the @to one, moved by @shift. */
static int copy_ends(struct source *source, const struct puzzle *from, struct puzzle *to,
		     struct maze_point shift)
{
	int status = STATUS_OK;

	for (enum end end = START; end < ENDS; end++) {
		for (u32 i = 0; i < count_of_ends(from, end) && !status; i++) {
			const struct maze_point cell = list_of_ends(from, end)[i];

			status = puzzle_add_end(source, to, end, (struct maze_point){
				cell.row - shift.row, cell.col - shift.col });
		}
	}
	return status;
}

/* Hands the draft's walls and endpoints over. */
static void make_choices(struct puzzle *draft, struct picture_choices *chosen)
{
	*chosen = (struct picture_choices){ .walls = draft->walls, .inside = draft->inside };
	for (enum end end = START; end < ENDS; end++) {
		struct maze_point *cells = list_of_ends(draft, end);

		for (u32 i = 0; i < count_of_ends(draft, end); i++) {
			cells[i].row += draft->origin.row;
			cells[i].col += draft->origin.col;
		}
		chosen->ends.cells[end] = cells;
		chosen->ends.count[end] = count_of_ends(draft, end);
	}
}

int guess_picture(struct source *source, struct image *image, const struct puzzle *puzzle,
		  struct box crop, struct picture_choices *chosen)
{
	struct puzzle draft = {
		.rows = image->rows, .cols = image->cols, .base = puzzle->base,
		.inside = { 0, 0, image->rows - 1, image->cols - 1 },
		.origin = { crop.top, crop.left },
	};
	struct stages stages = {};
	int status;

	status = copy_ends(source, puzzle, &draft, draft.origin);
	if (!status)
		status = begin_walls(source, image, &stages, &draft);
	if (!status)
		status = find_maze_and_ends(source, &stages, &draft);
	if (status)
		puzzle_free(&draft);
	else
		make_choices(&draft, chosen);
	shades_free(&stages.shades);
	outline_free(&stages.outline);
	return status;
}
