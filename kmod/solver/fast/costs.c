// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Dijkstra's algorithm and A*, where entering a cell costs the same from every side. Read
 * plain/dijkstra.c first. This form is faster in three ways.
 *
 * - Dijkstra's algorithm takes cells in order of their cost, so its first way into a cell is the
 *   cheapest. It claims the cell at once, as bfs does, and queues no other way into it.
 * - With four moves, A* can do the same if it puts off each move away from the goal. Such a move
 *   adds 2 to the priority, so a cell that has any is queued again, 2 higher, and makes them then.
 * - Cells of one priority can be taken in any order. So it takes a batch of them from the queue of
 *   chains.h, and goes through it in three short loops with hardly a branch. The processor can then
 *   wait for many cells' memory at once.
 */
#include "../cost.h"
#include "../search.h"
#include "chains.h"

/*
 * A way into a cell is one word, so that a single addition makes the way on to a neighbour.
 *
 *	bits 0 to 15	the column		bits 32 to 59	the moves on the way
 *	bits 16 to 31	the row			bits 60 to 62	the last of them
 *
 * Bit 63 says that the cell is queued again, for its moves away from the goal.
 */
#define ONE_ROW		(1ULL << 16)
#define ONE_LONGER	(1ULL << 32)
#define MOVE_SHIFT	60
#define SECOND_TURN	(1ULL << 63)
#define WITHOUT_MOVE	((1ULL << MOVE_SHIFT) - 1)

#define BATCH		MAZE_LINK_ENTRIES
/* Each neighbour's place is written before it is known whether it is kept, hence one more. */
#define MOST_CLAIMED	(BATCH * MAZE_ALL_MOVES + 1)

/**
 * struct costs - the search's own state
 * @came_by: for each cell that has been taken, the move that reached it
 * @goal: the goal, for A*
 * @direct: the moves from the start to the goal if there were no walls
 * @batch: the ways that have been taken from the queue together
 * @done: how many of them have been dealt with, each as a step
 * @size: how many there are
 * @claimed: the ways on from those, and those that need a second turn, until they are queued
 * @claimed_cells: their cells
 * @chains: the ways that wait
 */
struct costs {
	u8 *came_by;
	struct maze_point goal;
	u32 direct;
	u64 batch[BATCH];
	u32 done;
	u32 size;
	u64 claimed[MOST_CLAIMED];
	u32 claimed_cells[MOST_CLAIMED];
	struct maze_chains chains;
};

static inline struct maze_point point_of(u64 way)
{
	return (struct maze_point){ (u16)(way / ONE_ROW), (u16)way };
}

static inline u32 length_of(u64 way)
{
	return (way & WITHOUT_MOVE) / ONE_LONGER;
}

static __always_inline u64 way_after(u64 way, u32 move)
{
	struct maze_point change = maze_point_after((struct maze_point){}, move);

	return (way & WITHOUT_MOVE) + ((u64)move << MOVE_SHIFT) + ONE_LONGER +
	       (int)change.row * ONE_ROW + (int)change.col;
}

static bool costs_suits(const struct maze_grid *grid, const struct maze_query *query,
			const struct maze_task *task)
{
	return grid->rows * grid->cols >= MAZE_LEAST_TUNED_CELLS &&
	       !(task->flags & MAZE_QUERY_OCTILE);
}

static int costs_reserve(struct maze_solver *solver, void *state, u32 starts)
{
	struct costs *costs = state;

	costs->came_by = maze_alloc(&solver->account, maze_plane_cells(&solver->grid));
	if (!costs->came_by)
		return -ENOMEM;
	return maze_chains_reserve(&solver->account, &costs->chains, starts);
}

static void costs_release(struct maze_solver *solver, void *state)
{
	struct costs *costs = state;

	maze_array_free(&solver->account, &costs->chains.pool);
	maze_free(&solver->account, costs->came_by, maze_plane_cells(&solver->grid));
}

static void costs_add_start(struct maze_solver *solver, u32 cell)
{
	struct maze_point point = maze_point_of(&solver->grid, cell);
	struct costs *costs = solver->state;

	if (!maze_test(solver->untouched, cell))
		return;
	maze_clear(solver->untouched, cell);
	maze_chains_push(&costs->chains, 0, point.row * ONE_ROW + point.col);
	costs->chains.count++;
}

static void costs_begin(struct maze_solver *solver)
{
	struct costs *costs = solver->state;

	costs->goal = maze_point_of(&solver->grid, solver->task.goal);
	costs->direct = maze_manhattan(maze_point_of(&solver->grid, solver->task.start),
				       costs->goal);
	costs->done = 0;
	costs->size = 0;
	maze_chains_clear(&costs->chains);
	maze_set(solver->untouched, solver->task.start);
	costs_add_start(solver, solver->task.start);
}

/* A bit for each move that leads from @point toward @goal. */
static __always_inline u32 moves_toward(struct maze_point point, struct maze_point goal)
{
	return (point.row > goal.row) << MAZE_UP | (point.col < goal.col) << MAZE_RIGHT |
	       (point.row < goal.row) << MAZE_DOWN | (point.col > goal.col) << MAZE_LEFT;
}

/* The first loop claims the untouched neighbours of @count ways, and counts them. */
static __always_inline u32 claim(struct maze_solver *solver, const u64 *ways, u32 count,
				 bool is_astar, u32 moves)
{
	const struct maze_grid *grid = &solver->grid;
	struct costs *costs = solver->state;
	const struct maze_point goal = costs->goal;
	u64 *untouched = solver->untouched;
	u32 claimed = 0;

	for (u32 i = 0; i < count; i++) {
		const u64 way = ways[i];
		const u32 cell = maze_cell(grid, point_of(way));
		u32 wanted = 0;

		if (is_astar) {
			u32 allowed = moves_toward(point_of(way), goal) | -(u32)(way >> 63);

			wanted = maze_ways_into(grid, untouched, cell, moves);
			costs->claimed[claimed] = way | SECOND_TURN;
			costs->claimed_cells[claimed] = cell;
			claimed += !!(wanted & ~allowed);
			wanted &= allowed;
		}
#pragma GCC unroll 8
		for (u32 move = 0; move < moves; move++) {
			const u32 next = maze_neighbour(grid, cell, move);
			u64 takes = is_astar ? wanted >> move & 1 : maze_test(untouched, next);

			/* Always write the way, but keep it only if it is taken. */
			untouched[maze_tile(next)] ^= takes << next % 64;
			costs->claimed[claimed] = way_after(way, move);
			costs->claimed_cells[claimed] = next;
			claimed += takes;
		}
	}
	return claimed;
}

/* The second queues them. In A* the estimate falls by 1, or rises by 1 after a wait of 2. */
static __always_inline void queue_claimed(struct maze_solver *solver, u32 count, bool is_astar)
{
	struct costs *costs = solver->state;
	const u32 least = costs->chains.least;
	const u8 *prices = solver->grid.costs;

	for (u32 i = 0; i < count; i++) {
		const u64 way = costs->claimed[i];
		const u32 rise = (prices ? prices[costs->claimed_cells[i]] : 1) - is_astar;
		/* This is all ones for a second turn, which saves a branch. */
		const u32 waits = is_astar ? -(u32)(way >> 63) : 0;

		maze_chains_push(&costs->chains, least + ((rise & ~waits) | (2 & waits)), way);
	}
	costs->chains.count += count;
}

/* The third notes how each cell was reached, for a path, and what it costs, for a map. */
static void note(struct maze_solver *solver, const u64 *ways, u32 count)
{
	const struct maze_grid *grid = &solver->grid;
	const struct costs *costs = solver->state;
	const bool has_path = !solver->task.floods || solver->task.goal_count;
	u8 *came_by = costs->came_by;

	for (u32 i = 0; has_path && i < count; i++)
		came_by[maze_cell(grid, point_of(ways[i]))] = (ways[i] & ~SECOND_TURN) >>
							      MOVE_SHIFT;
	for (u32 i = 0; solver->task.floods && i < count; i++)
		maze_flood_visit(solver, maze_cell(grid, point_of(ways[i])), point_of(ways[i]),
				 costs->chains.least, length_of(ways[i]));
	solver->cell = maze_cell(grid, point_of(ways[count - 1]));
}

/* Constant arguments let the compiler make a lean copy of the loops for each case. */
static void expand(struct maze_solver *solver, const u64 *ways, u32 count)
{
	if (solver->task.algorithm == MAZE_ASTAR)
		queue_claimed(solver, claim(solver, ways, count, true, MAZE_MOVES), true);
	else if (solver->task.flags & MAZE_QUERY_KING)
		queue_claimed(solver, claim(solver, ways, count, false, MAZE_ALL_MOVES), false);
	else
		queue_claimed(solver, claim(solver, ways, count, false, MAZE_MOVES), false);
	note(solver, ways, count);
}

/* How many of the @ways come before one into the goal. A flood has no such single goal. */
static u32 before_goal(const struct maze_solver *solver, const u64 *ways, u32 count)
{
	const struct costs *costs = solver->state;
	const u32 goal = costs->goal.row * ONE_ROW + costs->goal.col;
	u32 before = solver->task.floods ? count : 0;

	while (before < count && (u32)ways[before] != goal)
		before++;
	return before;
}

/*
 * Where the ground is even, A* heads straight for the goal, and a large batch would only make its
 * track wider. So its batches grow only as it takes more steps than a straight run would.
 */
static u32 batch_size(const struct maze_solver *solver)
{
	const struct costs *costs = solver->state;

	if (solver->task.algorithm != MAZE_ASTAR)
		return BATCH;
	return (u32)solver->result.steps / (costs->direct + 1) + 1;
}

static void reach_goal(struct maze_solver *solver, u64 way)
{
	if (!maze_reach_goal(solver, solver->task.goal, length_of(way)))
		return;
	note(solver, &way, 1);
	((struct costs *)solver->state)->done++;
	solver->result.steps++;
}

/* A batch may be cut short and go on later, which changes nothing in the order of the steps. */
static int costs_advance(struct maze_solver *solver, u32 steps)
{
	struct costs *costs = solver->state;
	struct maze_chains *chains = &costs->chains;

	while (steps) {
		const u64 *ways;
		u32 count;

		if (costs->done == costs->size) {
			if (maze_chains_reserve(&solver->account, chains,
						chains->count + MOST_CLAIMED))
				return -ENOMEM;
			costs->size = maze_chains_take(chains, costs->batch, batch_size(solver));
			costs->done = 0;
		}
		ways = costs->batch + costs->done;
		count = before_goal(solver, ways, min_t(u32, steps, costs->size - costs->done));
		if (!count) {
			reach_goal(solver, *ways);
			break;
		}
		expand(solver, ways, count);
		costs->done += count;
		solver->result.steps += count;
		steps -= count;

		if (costs->done < costs->size || maze_chains_have_least(chains))
			continue;
		if (maze_flood_reach_goal(solver))
			break;
		if (!chains->count) {
			solver->result.status = MAZE_NO_PATH;
			break;
		}
	}
	return 0;
}

static void costs_trace(struct maze_solver *solver, u32 moves)
{
	const struct costs *costs = solver->state;

	maze_trace_bytes(solver, costs->came_by, moves);
}

static void mark_ways(const struct maze_solver *solver, const u64 *way, const u64 *end, u64 *plane)
{
	for (; way < end; way++)
		if (!(*way & SECOND_TURN))
			maze_set(plane, maze_cell(&solver->grid, point_of(*way)));
}

static int costs_mark_waiting(const struct maze_solver *solver, u64 *plane)
{
	const struct costs *costs = solver->state;

	mark_ways(solver, costs->batch + costs->done, costs->batch + costs->size, plane);
	for (u32 bucket = 0; bucket < MAZE_CHAINS; bucket++) {
		const struct maze_link *link = costs->chains.newest[bucket];

		for (u32 room = costs->chains.room[bucket]; link; link = link->older, room = 0) {
			mark_ways(solver, link->entries + room, link->entries + MAZE_LINK_ENTRIES,
				  plane);
			if (maze_yield_killed())
				return -EINTR;
		}
	}
	return 0;
}

const struct maze_search maze_batch_dijkstra = {
	.algorithm	= MAZE_DIJKSTRA,
	.diagonals	= true,
	.suits		= costs_suits,
	.state_size	= sizeof(struct costs),
	.reserve	= costs_reserve,
	.release	= costs_release,
	.begin		= costs_begin,
	.add_start	= costs_add_start,
	.advance	= costs_advance,
	.trace		= costs_trace,
	.mark_waiting	= costs_mark_waiting,
};

const struct maze_search maze_batch_astar = {
	.algorithm	= MAZE_ASTAR,
	.suits		= costs_suits,
	.state_size	= sizeof(struct costs),
	.reserve	= costs_reserve,
	.release	= costs_release,
	.begin		= costs_begin,
	.advance	= costs_advance,
	.trace		= costs_trace,
	.mark_waiting	= costs_mark_waiting,
};
