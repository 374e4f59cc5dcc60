// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * JPEG keeps the light of each pixel, but smears colour over several. So a small spot may fade or
 * move, and coloured walls may leave specks that look like spots. Then the user is asked.
 */
#include "stages.h"

/* True if most of the floor between the walls is in corridors of at most @widest pixels. */
bool has_fine_corridors(const struct puzzle *draft, u32 widest)
{
	const struct box maze = wall_box(draft);
	u64 open = 0, narrow = 0;

	for (u32 i = 0; i < SAMPLES && maze.top <= maze.bottom; i++) {
		const struct maze_point point = sample_point(maze, i);

		if (!puzzle_is_open(draft, point))
			continue;
		open++;
		narrow += is_in_slit(draft, point, widest);
	}
	return is_over(narrow, HALF, open);
}

static bool has_colour(const struct shades *shades, const struct puzzle *draft)
{
	for (size_t pixel = 0; shades->rgb && pixel < puzzle_cells(draft); pixel++)
		if (tint_of(shades, pixel))
			return true;
	return false;
}

/* True if a spot is tiny, or if one is missing and the corridors have room only for tiny ones. */
static bool is_too_fine(const struct spots *spots, const struct puzzle *draft)
{
	for (u32 i = 0; i < spots_kept(spots); i++)
		if (shorter_side(spots->at[i].box) < WIDEST_SMEARED)
			return true;
	return spots->count < ENDS && has_fine_corridors(draft, WIDEST_SMEARED);
}

/* For a picture whose endpoints have been guessed. */
int check_smears(struct source *source, const struct shades *shades, const struct spots *spots,
		 const struct puzzle *draft)
{
	if (!is_blurred(shades) || !is_too_fine(spots, draft) || !has_colour(shades, draft))
		return STATUS_OK;
	*suggest(source) = ends_of(&source->diagnosis->guesses);
	return refuse(source, NULL, "the colours are blurred, and too fine to show %s",
		      "where any spots are; give --start and --goal");
}
