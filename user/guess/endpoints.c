// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Where nothing states a maze's endpoints, they are its corners, or else the gaps in its wall. */
#include "border.h"
#include "endpoints.h"
#include "share.h"

/* A lone gap is an endpoint only in a wall that is open for no more than this. */
#define MOST_OPEN_BORDER	SHARE(1, 4)

static int choose_end(struct source *source, const struct puzzle *puzzle,
		      struct end_choices *chosen, enum end end, struct maze_point cell)
{
	choose_cell(guessed_end(source, end), end, puzzle, cell);
	return ends_add(source, &chosen->cells[end], &chosen->count[end], end, cell);
}

/* Without an outer wall, the open cells of the border are no gaps, and so none are listed. */
static u32 gaps_in_outer_wall(const struct puzzle *puzzle, struct gap **gaps)
{
	u32 count = border_gaps(puzzle, gaps);

	return has_outer_wall(puzzle) ? count : 0;
}

static void note_goals(struct source *source, const struct puzzle *puzzle,
		       const struct end_choices *chosen, u32 exits)
{
	struct choice *flags = guessed_end(source, GOAL);

	if (chosen->count[GOAL] == 1) {
		choose_cell(flags, GOAL, puzzle, *chosen->cells[GOAL]);
		assume(source, "the goal is %s, a gap in the border", flags->value[READ_GOAL]);
	} else if (exits == 1) {
		assume(source, "the goals are the %u cells of a gap in the border",
		       chosen->count[GOAL]);
	} else {
		assume(source, "the goals are %u gaps in the border", exits);
	}
}

/* Makes goals of all the cells in the border's gaps, but for a gap that has a start in it. */
static int guess_goals(struct source *source, const struct puzzle *puzzle,
		       struct end_choices *chosen)
{
	struct gap *gaps;
	u32 count = gaps_in_outer_wall(puzzle, &gaps), exits = 0;
	int status = STATUS_OK;

	for (u32 i = 0; i < count; i++) {
		if (gap_has_start(puzzle, gaps[i]))
			continue;
		exits++;
		for (u32 at = 0; at < gaps[i].length && !status; at++)
			status = ends_add(source, &chosen->cells[GOAL], &chosen->count[GOAL], GOAL,
					  gap_cell(puzzle, gaps[i], at));
	}
	free(gaps);
	if (status)
		return status;
	if (!exits)
		return refuse(source, NULL, "there is no goal mark, and no %s; give --goal",
			      has_outer_wall(puzzle) ? "other gap in the border" : "outer wall");
	chosen->count[GOAL] = points_sort(chosen->cells[GOAL], chosen->count[GOAL]);
	note_goals(source, puzzle, chosen, exits);
	return STATUS_OK;
}

/* Counts the gaps in the border. If there are two, @doors gets their middles in reading order. */
static u32 find_doors(const struct puzzle *puzzle, struct maze_point *doors)
{
	struct gap *gaps;
	u32 count = gaps_in_outer_wall(puzzle, &gaps);

	if (count == ENDS) {
		doors[START] = gap_middle(puzzle, gaps[0]);
		doors[GOAL] = gap_middle(puzzle, gaps[1]);
		qsort(doors, ENDS, sizeof(*doors), in_reading_order);
	}
	free(gaps);
	return count;
}

/* Gives the top-left and the bottom-right corner, and returns whether both are open. */
static bool find_corners(const struct puzzle *puzzle, struct maze_point *corners)
{
	corners[START] = (struct maze_point){ puzzle->inside.top, puzzle->inside.left };
	corners[GOAL] = (struct maze_point){ puzzle->inside.bottom, puzzle->inside.right };
	return puzzle_is_open(puzzle, corners[START]) && puzzle_is_open(puzzle, corners[GOAL]);
}

bool has_corners_or_doors(const struct puzzle *puzzle)
{
	struct maze_point ends[ENDS];

	return find_corners(puzzle, ends) || find_doors(puzzle, ends) == ENDS;
}

static int refuse_without_ends(struct source *source, const struct puzzle *puzzle, u32 gaps)
{
	char border[40] = "no outer wall";

	if (has_outer_wall(puzzle))
		snprintf(border, sizeof(border), "%u gap%s in the border", gaps, plural(gaps));
	return refuse(source, NULL, "no endpoints: no marks, a wall in a corner, and %s; %s%s%s",
		      border, "give --start", is_needed(source->options, GOAL) ? " and --goal" : "",
		      puzzle->walls_assumed ? ", or name the walls with --wall" : "");
}

static int guess_both(struct source *source, const struct puzzle *puzzle,
		      struct end_choices *chosen)
{
	struct maze_point ends[ENDS];
	const bool corners = find_corners(puzzle, ends);
	const u32 gaps = corners ? ENDS : find_doors(puzzle, ends);
	int status;

	if (gaps != ENDS)
		return refuse_without_ends(source, puzzle, gaps);
	status = choose_end(source, puzzle, chosen, START, ends[START]);
	if (status)
		return status;
	if (!is_needed(source->options, GOAL)) {
		assume(source, "the start is %s, %s", cell_name(puzzle, ends[START]).text,
		       corners ? "a corner" : "a gap in the border");
		return STATUS_OK;
	}
	assume(source, "the start is %s and the goal %s, the %s",
	       cell_name(puzzle, ends[START]).text, cell_name(puzzle, ends[GOAL]).text,
	       corners ? "corners" : "gaps in the border");
	return choose_end(source, puzzle, chosen, GOAL, ends[GOAL]);
}

bool only_gap(const struct puzzle *puzzle, struct maze_point marked, struct maze_point *cell)
{
	struct puzzle with_start = *puzzle;
	struct gap *gaps;
	u32 count = gaps_in_outer_wall(puzzle, &gaps), others = 0, open = 0;

	with_start.starts = &marked;
	with_start.start_count = 1;
	for (u32 i = 0; i < count; i++) {
		open += gaps[i].length;
		if (gap_has_start(&with_start, gaps[i]))
			continue;
		*cell = gap_middle(puzzle, gaps[i]);
		others++;
	}
	free(gaps);
	return others == 1 && is_at_most(open, MOST_OPEN_BORDER, border_length(puzzle->inside));
}

static int guess_start(struct source *source, const struct puzzle *puzzle,
		       struct end_choices *chosen)
{
	struct maze_point start;

	if (!only_gap(puzzle, *puzzle->goals, &start))
		return refuse(source, NULL, "there is a goal but no start; give --start");
	assume(source, "the start is %s, the gap in the border", cell_name(puzzle, start).text);
	return choose_end(source, puzzle, chosen, START, start);
}

int guess_ends(struct source *source, const struct puzzle *puzzle, struct end_choices *chosen)
{
	if (!lacks_end(source, puzzle, START))
		return lacks_end(source, puzzle, GOAL) ? guess_goals(source, puzzle, chosen) :
							 STATUS_OK;
	if (puzzle->goal_count)
		return guess_start(source, puzzle, chosen);
	return guess_both(source, puzzle, chosen);
}
