// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The searches. All of dfs's state is in the grid, so it can stop after any step. */
#include <linux/ktime.h>
#include <linux/sched.h>
#include <linux/string.h>

#include "solution.h"

#define MOVES		4
#define SLICE_STEPS	16384

static const u8 usual_order[MOVES] = { 'U', 'R', 'D', 'L' };

static bool same_cell(struct maze_point one, struct maze_point other)
{
	return one.row == other.row && one.col == other.col;
}

/* A move off the top or the left wraps round to a huge number, which is outside the grid too. */
static struct maze_point neighbour(struct maze_point cell, u8 move)
{
	cell.row += (move == 'D') - (move == 'U');
	cell.col += (move == 'R') - (move == 'L');
	return cell;
}

static bool is_untouched(const struct grid *grid, struct maze_point cell)
{
	return grid_has(grid, cell) && grid->marks[grid_index(grid, cell)] == MAZE_MARK_UNTOUCHED;
}

static bool is_order(const u8 *order)
{
	if (!memchr_inv(order, 0, MOVES))
		return true;
	for (u32 i = 0; i < MOVES; i++)
		if (!memchr(order, usual_order[i], MOVES))
			return false;
	return true;
}

int search_check(const struct grid *grid, const struct maze_query *query)
{
	if (query->algorithm != MAZE_DFS || query->flags & ~MAZE_QUERY_BACKGROUND)
		return -EINVAL;
	if (!grid_is_open(grid, query->start) || !grid_is_open(grid, query->goal))
		return -EINVAL;
	return is_order(query->order) ? 0 : -EINVAL;
}

static void forget_search(struct grid *grid)
{
	for (size_t i = 0; i < grid_cells(grid); i++) {
		if (grid->marks[i] != MAZE_MARK_WALL)
			grid->marks[i] = MAZE_MARK_UNTOUCHED;
		if (i % SLICE_STEPS == 0)
			cond_resched();
	}
	grid->result = (struct maze_result){ .status = MAZE_PAUSED };
	grid->bytes_read = 0;
}

static void push(struct grid *grid, struct maze_point cell)
{
	struct maze_result *result = &grid->result;

	grid->marks[grid_index(grid, cell)] = MAZE_MARK_PATH;
	grid->stack[result->depth++] = cell;
	result->path_cells = result->depth;
	result->peak_depth = max(result->peak_depth, result->depth);
	result->cell = cell;
	if (same_cell(cell, grid->query.goal))
		result->status = MAZE_FOUND;
}

static void pop(struct grid *grid)
{
	struct maze_result *result = &grid->result;

	grid->marks[grid_index(grid, result->cell)] = MAZE_MARK_TRIED;
	result->path_cells = --result->depth;
	if (result->depth)
		result->cell = grid->stack[result->depth - 1];
	else
		result->status = MAZE_NO_PATH;
}

/* Leaves the search paused before its first step, unless the start is the goal. */
void search_begin(struct grid *grid, const struct maze_query *query)
{
	forget_search(grid);
	grid->query = *query;
	if (!query->order[0])
		memcpy(grid->query.order, usual_order, MOVES);
	if (!query->stack_limit)
		grid->query.stack_limit = grid_cells(grid);
	push(grid, query->start);
}

static void step(struct grid *grid)
{
	struct maze_result *result = &grid->result;

	for (u32 i = 0; i < MOVES; i++) {
		struct maze_point next = neighbour(result->cell, grid->query.order[i]);

		if (!is_untouched(grid, next))
			continue;
		if (result->depth == grid->query.stack_limit) {
			result->status = MAZE_STACK_FULL;
			result->path_cells = 0;
			return;
		}
		push(grid, next);
		result->steps++;
		return;
	}
	pop(grid);
	result->steps++;
}

static bool can_step(const struct grid *grid)
{
	return grid->result.status == MAZE_PAUSED && grid->steps_left;
}

/* Takes a few thousand steps, and returns true if there are more to take. */
bool search_slice(struct grid *grid)
{
	u64 began = ktime_get_ns();

	if (!can_step(grid))
		return false;
	for (u32 i = 0; i < SLICE_STEPS && can_step(grid); i++, grid->steps_left--)
		step(grid);
	grid->result.solve_ns += ktime_get_ns() - began;
	return can_step(grid);
}

/* Queues @cell unless it was queued before, so the queue never has more entries than cells. */
static void reach(struct grid *grid, struct maze_point cell, u32 distance, u32 *map, size_t *tail)
{
	if (!is_untouched(grid, cell))
		return;
	grid->marks[grid_index(grid, cell)] = MAZE_MARK_TRIED;
	map[grid_index(grid, cell)] = distance;
	grid->stack[(*tail)++] = cell;
}

/* Breadth first, so the first way to a cell is a shortest one. */
void search_flood(struct grid *grid, const struct maze_point *starts, u32 count, u32 *map)
{
	size_t tail = 0;

	forget_search(grid);
	memset32(map, MAZE_UNREACHED, grid_cells(grid));
	for (u32 i = 0; i < count; i++)
		reach(grid, starts[i], 0, map, &tail);
	for (size_t head = 0; head < tail; head++) {
		struct maze_point cell = grid->stack[head];
		u32 distance = map[grid_index(grid, cell)];

		for (u32 i = 0; i < MOVES; i++)
			reach(grid, neighbour(cell, usual_order[i]), distance + 1, map, &tail);
		if (head % SLICE_STEPS == 0)
			cond_resched();
	}
	grid->result.status = MAZE_NO_PATH;
	grid->result.cell = grid->stack[tail - 1];
	grid->result.steps = tail;
}
