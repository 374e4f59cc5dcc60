// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Whether the answer hangs on the threshold that has been chosen. If so, the user is asked. */
#include "read/pictures/picture.h"
#include "stages.h"

#define NO_WAY		UINT32_MAX
/* A path is much longer than another if it is longer by this share, and by a few moves more. */
#define MUCH_LONGER	SHARE(1, 5)
#define FEW_MOVES	4
/* A tone is flat if patches of it, and not only lines or edges, cover so much of the floor. */
#define LEAST_FLAT	SHARE(1, 100)
/* Shades that are this close are one tone. */
#define SAME_TONE	4
/* The edge of a spot is blurred over so many pixels. */
#define WIDEST_BLUR	2
/*
 * A grey slit is no wider than this. If more than this share of the floor is in slits, they are
 * corridors.
 */
#define WIDEST_SLIT	2
#define MOST_SLITS	SHARE(1, 3)

/* The fewest moves from a start to the first goal, among the walls of @flood. Frees that. */
static u32 moves_in(struct flood *flood, const struct puzzle *draft)
{
	u32 pixel = puzzle_index(draft, draft->goals[0]), moves = 0;

	flood->paint[pixel] = PAINT_OPEN;
	for (u32 i = 0; i < draft->start_count; i++)
		if (puzzle_is_open(draft, draft->starts[i]))
			flood_seed(flood, puzzle_index(draft, draft->starts[i]), PAINT_SEEN);
	flood_spread(flood, PAINT_OPEN, PAINT_SEEN, draft->diagonal ? MOVES : STRAIGHT_MOVES);
	if (!is_painted(flood, pixel, PAINT_SEEN))
		moves = NO_WAY;
	for (; moves != NO_WAY && !puzzle_is_start(draft, flood_point(flood, pixel)); moves++)
		pixel = flood_step_back(flood, pixel);
	flood_free(flood);
	return moves;
}

static u32 fewest_moves(const struct puzzle *draft)
{
	struct flood flood = flood_of_walls(draft);

	return moves_in(&flood, draft);
}

/* The same with the walls that @threshold gives. */
static u32 moves_with(const struct shades *shades, const struct puzzle *draft, u32 threshold)
{
	struct flood flood = flood_of_walls(draft);

	for (size_t i = 0; i < puzzle_cells(draft); i++) {
		bool dark = shades->light[i] < threshold;
		bool was_dark = shades->light[i] < shades->threshold;
		bool is_coloured = shades->hues && shades->hues[i] && !flood.paint[i];

		if (dark != was_dark && !is_coloured)
			flood.paint[i] = dark != shades->light_walls;
	}
	return moves_in(&flood, draft);
}

static bool is_much_longer(u32 moves, u32 than)
{
	return moves != NO_WAY && moves > than + share_of(MUCH_LONGER, than) + FEW_MOVES;
}

static u32 half_way(u32 from, u32 to)
{
	return (from + to + 1) / 2;
}

static void suggest_threshold(struct source *source, u32 threshold)
{
	choose(suggest(source), READ_THRESHOLD, "%u", threshold);
}

/* For a draft with no way: true if it has one, once the edges of the spots are opened. */
static bool spots_block_way(const struct spots *spots, const struct puzzle *draft)
{
	struct flood flood;

	if (!spots->count)
		return false;
	flood = flood_of_walls(draft);
	for (u32 i = 0; i < spots_kept(spots); i++)
		flood_paint_box(&flood, box_widened(draft, spots->at[i].box, WIDEST_BLUR),
				PAINT_OPEN);
	return moves_in(&flood, draft) != NO_WAY;
}

/* What blocks the path may be no wall, but a faint smudge or the blurred edge of a spot. */
static int check_smudges(struct source *source, const struct shades *shades,
			 const struct spots *spots, const struct puzzle *draft)
{
	const u32 fewer = half_way(shades->threshold, shades->means[shades->light_walls]);

	if (moves_with(shades, draft, fewer) != NO_WAY) {
		suggest_threshold(source, shades->threshold);
		return refuse(source, NULL, "only faint marks block the way; %s",
			      "if they are walls, give --threshold, and if not, rub them out");
	}
	if (!is_blurred(shades) ||
	    (!has_fine_corridors(draft, WIDEST_SMEARED) && !spots_block_way(spots, draft)))
		return STATUS_OK;
	return refuse(source, NULL, "no way is seen, but blur may have closed it; %s",
		      "use a sharper picture, or try a --threshold and check it with draw");
}

/*
 * A faint wall that the threshold misses lets the path through, so with more walls the path gets
 * much longer. A number is suggested only if it gives more walls, and still more change nothing.
 */
static int check_faint_walls(struct source *source, const struct shades *shades,
			     const struct puzzle *draft, u32 moves)
{
	const u32 floor = shades->means[!shades->light_walls];
	const u32 more = half_way(shades->threshold, floor), most = half_way(more, floor);
	const u32 with_most = moves_with(shades, draft, most);
	u32 with_utmost;

	if (!is_much_longer(with_most, moves) &&
	    !is_much_longer(moves_with(shades, draft, more), moves))
		return STATUS_OK;
	with_utmost = moves_with(shades, draft, half_way(most, floor));
	if (with_most == NO_WAY || with_utmost == NO_WAY || is_much_longer(with_utmost, with_most))
		return refuse(source, NULL, "some walls are too faint to be sure of; %s",
			      "use a sharper picture, or try a --threshold and check it with draw");
	suggest_threshold(source, most);
	return refuse(source, NULL, "some walls are faint; give --threshold");
}

/* The openness of the floor at an endpoint. A coloured spot hides it, so look beside that. */
static u32 floor_at(const struct shades *shades, const struct puzzle *draft, struct maze_point end)
{
	size_t pixel = puzzle_index(draft, end);
	u32 most = openness(shades, shades->light[pixel]);

	if (!shades->hues || !shades->hues[pixel])
		return most;
	for (u32 move = 0; move < STRAIGHT_MOVES; move++) {
		struct maze_point at = end;

		while (puzzle_holds(draft, at) && shades->hues[puzzle_index(draft, at)])
			at = point_after(at, move);
		if (puzzle_is_open(draft, at))
			most = max_t(u32, most,
				     openness(shades, shades->light[puzzle_index(draft, at)]));
	}
	return most;
}

/* Counts the open pixels of each openness whose four neighbours have the same shade. */
static u64 count_flat(const struct shades *shades, const struct puzzle *draft, u32 *flat)
{
	const size_t cols = draft->cols;
	u64 open = 0;

	for (u32 row = 1; row + 1 < draft->rows; row++) {
		for (u32 col = 1; col + 1 < cols; col++) {
			const u8 *at = shades->light + row * cols + col;

			if (puzzle_is_wall(draft, row, col) ||
			    (shades->hues && shades->hues[row * cols + col]))
				continue;
			open++;
			flat[openness(shades, *at)] += at[-1] == *at && at[1] == *at &&
						       *(at - cols) == *at && at[cols] == *at;
		}
	}
	return open;
}

/* A third flat tone that is read as floor, with no endpoint on it, may be another kind of wall. */
static int check_third_tone(struct source *source, const struct shades *shades,
			    const struct puzzle *draft, u32 moves)
{
	const u32 floor = min_t(u32, floor_at(shades, draft, draft->starts[0]),
				floor_at(shades, draft, draft->goals[0]));
	u32 flat[SHADES] = {}, tone = 0, threshold, walled;
	const u64 open = count_flat(shades, draft, flat);

	for (u32 each = 0; each + SAME_TONE < floor; each++)
		if (flat[each] && is_at_least(flat[each], LEAST_FLAT, open))
			tone = each;
	if (!tone)
		return STATUS_OK;
	threshold = shades->light_walls ? UINT8_MAX - tone : tone + 1;
	walled = moves_with(shades, draft, threshold);
	if (walled != NO_WAY && !is_much_longer(walled, moves))
		return STATUS_OK;
	suggest_threshold(source, threshold);
	suggest_threshold(source, shades->threshold);
	return refuse(source, NULL,
		      "the way leads through the shade %u, which may be wall or floor; %s",
		      openness(shades, tone), "give --threshold");
}

/* True if the walls before and behind @point, as @move goes, are no more than @widest apart. */
static bool is_narrow(const struct puzzle *draft, struct maze_point point, u32 move, u32 widest)
{
	u32 width = 1;

	for (u32 side = 0; side < 2; side++, move = opposite_move(move))
		for (struct maze_point at = point_after(point, move);
		     width <= widest && puzzle_is_open(draft, at); at = point_after(at, move))
			width++;
	return width <= widest;
}

bool is_in_slit(const struct puzzle *draft, struct maze_point point, u32 widest)
{
	return is_narrow(draft, point, MOVE_UP, widest) ||
	       is_narrow(draft, point, MOVE_LEFT, widest);
}

/*
 * Light lines between the cells of a grid cut slits into its walls, which a path could slip
 * through. A slit is told by its grey, or in any shade by being a @joint between tiles. No true way
 * leads along a joint, so there even a small short cut counts.
 */
static int check_slits(struct source *source, const struct shades *shades,
		       const struct puzzle *draft, u32 moves, u32 joint)
{
	struct flood flood = flood_of_walls(draft);
	const u32 widest = joint ? joint + 1 : WIDEST_SLIT;
	const u32 floor = shades->means[!shades->light_walls];
	u64 open = 0, slits = 0;
	u32 without;

	for_each_point(point, draft->inside) {
		const size_t pixel = puzzle_index(draft, point);

		if (flood.paint[pixel] != PAINT_OPEN)
			continue;
		open++;
		if (!is_in_slit(draft, point, widest))
			continue;
		slits++;
		if (joint || openness(shades, shades->light[pixel]) < openness(shades, floor))
			flood.paint[pixel] = PAINT_WALL;
	}
	if (!slits || is_over(slits, MOST_SLITS, open)) {
		flood_free(&flood);
		return STATUS_OK;
	}
	without = moves_in(&flood, draft);
	if (without != NO_WAY &&
	    (joint ? without <= moves + FEW_MOVES : !is_much_longer(without, moves)))
		return STATUS_OK;
	return refuse(source, NULL, "the way slips through %s in the walls; %s",
		      shades->is_soft ? "thin grey lines or gaps" : "thin gaps",
		      "draw it without grid lines, so that the cells of a wall touch");
}

/* Tiles show that the picture is a grid, but not where it ends. So no way may need its margin. */
static int check_margin(struct source *source, const struct puzzle *draft, u32 moves)
{
	struct box grid = box_union(wall_box(draft),
				    box_union(box_of(*draft->starts), box_of(*draft->goals)));
	struct flood flood;
	u32 within;

	if (source->options->crop.is_given || !has_margin(draft, grid))
		return STATUS_OK;
	flood = flood_of_walls(draft);
	for_each_point(point, draft->inside)
		if (!box_holds(grid, point) || is_in_slit(draft, point, WIDEST_SLIT))
			flood.paint[puzzle_index(draft, point)] = PAINT_WALL;
	within = moves_in(&flood, draft);
	if (within != NO_WAY && !is_much_longer(within, moves))
		return STATUS_OK;
	return refuse(source, NULL, "the way leads round the grid's cells, through %s",
		      "what may be its margin; give --crop");
}

int check_threshold(struct source *source, const struct shades *shades, const struct spots *spots,
		    const struct puzzle *draft)
{
	const u32 joint = joint_width(draft);
	u32 moves;
	int status;

	if (!shades->is_soft && !joint)
		return STATUS_OK;
	moves = fewest_moves(draft);
	if (moves == NO_WAY)
		return shades->is_soft ? check_smudges(source, shades, spots, draft) : STATUS_OK;
	status = shades->is_soft ? check_faint_walls(source, shades, draft, moves) : STATUS_OK;
	if (!status)
		status = check_slits(source, shades, draft, moves, joint);
	if (!status && joint)
		status = check_margin(source, draft, moves);
	if (status || !shades->is_soft)
		return status;
	return check_third_tone(source, shades, draft, moves);
}

/* A shadow that is taken for wall may hide a door. True if the @fewer walls make two. */
static bool has_second_door(const struct shades *shades, const struct puzzle *draft, u32 fewer)
{
	struct puzzle clear = *draft;
	struct outline outline = {};
	bool has_two;

	clear.walls = must(calloc(draft->rows, row_bytes(draft->cols)));
	walls_from_shades(&clear, shades->light, fewer, shades->light_walls);
	find_maze(&outline, &clear, true);
	has_two = outline.has_door && outline.door_count == ENDS && is_winding(&outline);
	outline_free(&outline);
	free(clear.walls);
	return has_two;
}

/* An octile move cuts no corner, so only a king's move reaches more than straight moves do. */
static bool has_way(const struct read_options *options, const struct puzzle *draft)
{
	struct puzzle searched = *draft;

	if (options->diagonal == DIAGONAL_KING)
		searched.diagonal = DIAGONAL_KING;
	return fewest_moves(&searched) != NO_WAY;
}

/* The centre is the goal for want of a second door. None may be hidden, and a way must exist. */
int check_centre(struct source *source, const struct shades *shades, const struct puzzle *draft)
{
	const struct read_options *options = source->options;
	const u32 fewer = half_way(shades->threshold, shades->light_walls ? UINT8_MAX : 0);

	if (shades->is_soft && !options->threshold && has_second_door(shades, draft, fewer)) {
		suggest_threshold(source, fewer);
		return refuse(source, NULL, "a shadow or a faint mark may hide a second door; %s",
			      "give --threshold, or --goal");
	}
	if (options->closest || has_way(options, draft))
		return STATUS_OK;
	*suggest(source) = ends_of(&source->diagnosis->guesses);
	return refuse(source, NULL, "only one door is seen, and no way leads to the centre; %s",
		      "give --goal, or a --threshold if a shadow hides a door");
}
