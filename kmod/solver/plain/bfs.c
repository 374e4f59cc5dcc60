// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Breadth-first search. Cells leave a first-in first-out queue in order of their distance from the
 * start, so the first way to the goal is a shortest one. Each cell remembers the move that reached
 * it, and the path is traced back along those moves. No cell is queued twice, which bounds the
 * queue.
 *
 * The queue never holds more than two distances, so it is kept as two lists. Cells leave from the
 * first and join the second. When the first is used up, the two change places.
 */
#include "../array.h"
#include "../search.h"

/**
 * struct level - the cells at one distance from the start
 * @cells: those cells, in the order in which they were reached
 * @count: how many there are
 */
struct level {
	struct maze_array cells;
	u32 count;
};

/**
 * struct bfs - the search's own state
 * @came_by: for each cell that has been reached, the move that did so
 * @levels: the two lists
 * @front: the one with the front of the queue
 * @back: the one with the cells that are one move further
 * @taken: how many cells of @front have left the queue
 * @distance: the moves from the start to the cells of @front
 */
struct bfs {
	u64 *came_by;
	struct level levels[2];
	struct level *front;
	struct level *back;
	u32 taken;
	u32 distance;
};

static size_t came_by_bytes(const struct maze_solver *solver)
{
	return maze_moves_bytes(maze_plane_cells(&solver->grid));
}

static u32 *cell_at(const struct level *level, u32 index)
{
	return maze_array_at(&level->cells, index, sizeof(u32));
}

static int make_room(struct maze_solver *solver, struct level *level, u32 more)
{
	return maze_array_reserve(&solver->account, &level->cells, level->count + more,
				  sizeof(u32));
}

static void append(struct level *level, u32 cell)
{
	*cell_at(level, level->count++) = cell;
}

static int bfs_reserve(struct maze_solver *solver, void *state, u32 starts)
{
	struct bfs *bfs = state;

	bfs->came_by = maze_alloc(&solver->account, came_by_bytes(solver));
	if (!bfs->came_by)
		return -ENOMEM;
	return make_room(solver, &bfs->levels[0], starts);
}

static void bfs_release(struct maze_solver *solver, void *state)
{
	struct bfs *bfs = state;

	maze_array_free(&solver->account, &bfs->levels[0].cells);
	maze_array_free(&solver->account, &bfs->levels[1].cells);
	maze_free(&solver->account, bfs->came_by, came_by_bytes(solver));
}

static void bfs_begin(struct maze_solver *solver)
{
	struct bfs *bfs = solver->state;

	bfs->front = &bfs->levels[0];
	bfs->back = &bfs->levels[1];
	bfs->front->count = 0;
	bfs->back->count = 0;
	bfs->taken = 0;
	bfs->distance = 0;
	append(bfs->front, solver->task.start);
}

static void bfs_add_start(struct maze_solver *solver, u32 cell)
{
	struct bfs *bfs = solver->state;

	if (!maze_test(solver->untouched, cell))
		return;
	maze_clear(solver->untouched, cell);
	append(bfs->front, cell);
}

/* Queues the untouched neighbours of @cell. */
static void expand(struct maze_solver *solver, struct bfs *bfs, u32 cell)
{
	for (u32 place = 0; place < MAZE_MOVES; place++) {
		u32 move = solver->task.order[place];
		u32 next = maze_neighbour(&solver->grid, cell, move);

		if (!maze_test(solver->untouched, next))
			continue;
		maze_clear(solver->untouched, next);
		maze_put_move(bfs->came_by, next, move);
		append(bfs->back, next);
	}
	solver->cell = cell;
}

static void go_to_next_level(struct bfs *bfs)
{
	swap(bfs->front, bfs->back);
	bfs->back->count = 0;
	bfs->taken = 0;
	bfs->distance++;
}

static int bfs_advance(struct maze_solver *solver, u32 steps)
{
	struct bfs *bfs = solver->state;

	while (steps-- && solver->result.status == MAZE_PAUSED) {
		u32 cell = *cell_at(bfs->front, bfs->taken);

		if (cell == solver->task.goal) {
			if (maze_reach_goal(solver, cell, bfs->distance)) {
				bfs->taken++;
				solver->result.steps++;
			}
			break;
		}
		if (make_room(solver, bfs->back, MAZE_MOVES))
			return -ENOMEM;

		bfs->taken++;
		expand(solver, bfs, cell);
		solver->result.steps++;
		if (solver->task.floods)
			maze_flood_visit(solver, cell, maze_point_of(&solver->grid, cell),
					 bfs->distance, bfs->distance);
		if (bfs->taken < bfs->front->count)
			continue;
		if (maze_flood_reach_goal(solver))
			break;
		go_to_next_level(bfs);
		if (!bfs->front->count)
			solver->result.status = MAZE_NO_PATH;
	}
	return 0;
}

static void bfs_trace(struct maze_solver *solver, u32 moves)
{
	const struct bfs *bfs = solver->state;
	struct maze_stack *stack = &solver->stack;

	while (moves--) {
		u32 move = maze_get_move(bfs->came_by, stack->top);

		maze_put_move(stack->moves, solver->untraced--, move);
		stack->top = maze_neighbour(&solver->grid, stack->top, maze_opposite(move));
	}
}

static int mark_level(const struct level *level, u32 first, u64 *plane)
{
	for (u32 i = first; i < level->count; i++) {
		maze_set(plane, *cell_at(level, i));
		if (maze_killed_at(i))
			return -EINTR;
	}
	return 0;
}

static int bfs_mark_waiting(const struct maze_solver *solver, u64 *plane)
{
	const struct bfs *bfs = solver->state;
	int err = mark_level(bfs->front, bfs->taken, plane);

	if (err)
		return err;
	return mark_level(bfs->back, 0, plane);
}

const struct maze_search maze_bfs = {
	.algorithm	= MAZE_BFS,
	.state_size	= sizeof(struct bfs),
	.reserve	= bfs_reserve,
	.release	= bfs_release,
	.begin		= bfs_begin,
	.add_start	= bfs_add_start,
	.advance	= bfs_advance,
	.trace		= bfs_trace,
	.mark_waiting	= bfs_mark_waiting,
};
