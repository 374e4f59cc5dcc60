// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A flood is a search from many starts at once, which writes each cell's cost into a map.
 *
 * The search itself is bfs or dijkstra, with all the starts in its queue at cost 0. This file
 * fetches the starts and goals, and clears the map.
 */
#include "buffer.h"
#include "checks.h"
#include "search.h"

#define POINTS_PER_PIECE	(MAZE_PIECE / sizeof(struct maze_point))

/*
 * Fetches and checks the @count points of the request's @field, and puts their cells in @list, or
 * else sets them in @plane.
 */
static int fetch_cells(struct maze_solver *solver, const char *field, u64 address, u32 count,
		       u32 *list, u64 *plane)
{
	const struct maze_point *points = solver->piece;

	for (u32 i = 0; i < count; i++) {
		u32 cell;
		int err;

		if (i % POINTS_PER_PIECE == 0 &&
		    maze_copy_in(solver->piece, address + i * sizeof(*points),
				 min_t(u32, count - i, POINTS_PER_PIECE) * sizeof(*points)))
			return maze_refuse_unreadable(field, address, count * sizeof(*points));
		err = maze_check_end(&solver->grid, field, i, points[i % POINTS_PER_PIECE]);
		if (err)
			return err;
		cell = maze_checked_cell(&solver->grid, points[i % POINTS_PER_PIECE]);
		if (list)
			list[i] = cell;
		else
			maze_set(plane, cell);
		if (maze_killed_at(i))
			return -EINTR;
	}
	return 0;
}

/* Takes the earlier flood's distances and goals away, at a cost that follows that flood's size. */
static void clear_earlier(struct maze_flooding *flood, const struct maze_grid *grid)
{
	/* Each byte of MAZE_UNREACHED is 0xff. */
	if (flood->tile_count > maze_few_tiles(grid)) {
		maze_fill(flood->map ? flood->map->distances : NULL, 0xff, maze_map_bytes(grid));
		maze_fill(flood->goals, 0, maze_plane_bytes(grid));
		return;
	}
	for (u32 i = 0; i < flood->tile_count; i++) {
		struct maze_point at = maze_point_of(grid, flood->tiles[i] * 64);

		if (flood->goals)
			flood->goals[flood->tiles[i]] = 0;
		for (u32 row = at.row; flood->map && row < at.row + 8 && row < grid->rows; row++)
			memset(&flood->map->distances[row * grid->cols + at.col], 0xff,
			       min_t(u32, 8, grid->cols - at.col) * sizeof(u32));
		if (i % (MAZE_SLICE / 8) == 0)
			maze_yield();
	}
}

/* Gives the search that has just begun its @count ends: the starts, and then any goals. */
static void spread_ends(struct maze_solver *solver, const u32 *ends, u32 count)
{
	struct maze_flooding *flood = &solver->flood;

	flood->tile_count = solver->task.start_count + solver->task.goal_count;
	for (u32 i = 0; i < count; i++) {
		if (i < maze_few_tiles(&solver->grid))
			flood->tiles[i] = maze_tile(ends[i]);
		if (i >= solver->task.start_count)
			maze_set(flood->goals, ends[i]);
		else if (i)
			solver->task.search->add_start(solver, ends[i]);
		if (i % MAZE_SLICE == 0)
			maze_yield();
	}
}

/*
 * Replaces the earlier search with a flood that has been checked, or fails and changes nothing. A
 * few goals wait in the list of @ends until then. Many take less room in a new plane.
 */
int maze_begin_flood(struct maze_solver *solver, const struct maze_flood *flood,
		     struct maze_task *task)
{
	const bool many = flood->goal_count > maze_few_tiles(&solver->grid);
	const bool new_plane = many || (flood->goal_count && !solver->flood.goals);
	const u32 count = flood->start_count + (many ? 0 : flood->goal_count);
	const size_t plane_bytes = maze_plane_bytes(&solver->grid);
	u64 *plane = NULL, began_ns;
	int err = -ENOMEM;
	u32 *ends;

	ends = maze_alloc(&solver->account, count * sizeof(u32));
	if (!ends)
		return -ENOMEM;
	if (new_plane) {
		plane = maze_alloc(&solver->account, plane_bytes);
		if (!plane)
			goto free;
	}
	err = fetch_cells(solver, "starts", flood->starts, flood->start_count, ends, NULL);
	if (err)
		goto free;
	err = fetch_cells(solver, "goals", flood->goals, flood->goal_count,
			  many ? NULL : ends + flood->start_count, plane);
	if (err)
		goto free;
	task->start = ends[0];
	err = maze_begin(solver, task);
	if (err)
		goto free;

	began_ns = maze_now_ns();
	clear_earlier(&solver->flood, &solver->grid);
	if (plane)
		swap(plane, solver->flood.goals);
	spread_ends(solver, ends, count);
	solver->result.solve_ns += maze_now_ns() - began_ns;
free:
	maze_free(&solver->account, plane, plane_bytes);
	maze_free(&solver->account, ends, count * sizeof(u32));
	return err;
}

/*
 * The search calls this whenever it has visited all the cells of one cost. If there were goals
 * among them, no other can be cheaper or tie with them. The search then ends, and this returns
 * true.
 */
bool maze_flood_reach_goal(struct maze_solver *solver)
{
	if (solver->flood.best_goal == MAZE_NO_CELL)
		return false;
	maze_reach_goal(solver, solver->flood.best_goal, solver->flood.best_length);
	return true;
}
