// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * usage: ours astar|bfs-map|dijkstra-map|king-map|octile-map|flood|write-map GRID.pgm <QUERIES
 *
 * The local engine, as bench.h describes. The clock covers whole calls on the loaded grid, so it
 * includes the memory that a search allocates, and reading the path. "flood" is a flood from the
 * start and the top left cell to the goal. "write-map" only fills a map's size of memory, whose
 * pages it has already.
 */
#include <string.h>
#include <sys/prctl.h>

#include "base/memory.h"
#include "bench.h"
#include "engine/engine.h"

static struct engine engine = { .ops = &local_engine };

static void call(unsigned long request, void *argument)
{
	int error = engine_call(&engine, request, argument);

	if (error)
		errx(2, "%s", strerror(-error));
}

static void find_path(const struct grid *grid, const struct query *query, char *moves)
{
	int row = query->start_row, col = query->start_col;
	struct maze_solve solve = { .query = {
		.start = { row, col },
		.goal = { query->goal_row, query->goal_col },
		.algorithm = MAZE_ASTAR,
		.flags = MAZE_QUERY_MOVES,
	} };
	int64_t began = clock_ns(), took, cost = 0;
	ssize_t length = 0, got;

	call(MAZE_IOC_SOLVE, &solve);
	while ((got = engine.ops->read(&engine, moves + length, solve.result.path_cells)) > 0)
		length += got;
	took = clock_ns() - began;

	for (ssize_t i = 0; i < length; i++) {
		row += (moves[i] == 'D') - (moves[i] == 'U');
		col += (moves[i] == 'R') - (moves[i] == 'L');
		cost += cost_at(grid, row, col);
	}
	print_answer(row == query->goal_row && col == query->goal_col ? cost : -1, took);
}

static void find_map(const struct grid *grid, const struct query *query, uint32_t algorithm,
		     uint32_t flags)
{
	size_t size = sizeof(uint32_t) * grid->rows * grid->cols;
	struct maze_point start = { query->start_row, query->start_col };
	struct maze_flood flood = {
		.starts = (uintptr_t)&start,
		.start_count = 1,
		.query.algorithm = algorithm,
		.query.flags = flags,
	};
	int64_t began = clock_ns(), took;
	const uint32_t *distances;

	call(MAZE_IOC_FLOOD, &flood);
	if (engine.ops->map(&engine, size, &distances))
		errx(2, "the flood left no map");
	took = clock_ns() - began;
	print_answer(checksum(grid, distances), took);
	engine.ops->unmap(distances, size);
}

static void flood_to_goal(const struct query *query)
{
	struct maze_point starts[] = { { query->start_row, query->start_col }, { 0, 0 } };
	struct maze_point goal = { query->goal_row, query->goal_col };
	struct maze_flood flood = {
		.starts = (uintptr_t)starts, .start_count = 2,
		.goals = (uintptr_t)&goal, .goal_count = 1,
		.query.algorithm = MAZE_BFS,
	};
	int64_t began = clock_ns();

	call(MAZE_IOC_FLOOD, &flood);
	print_answer((int64_t)flood.result.path_cells - 1, clock_ns() - began);
}

static void write_map(const struct grid *grid)
{
	size_t size = sizeof(uint32_t) * grid->rows * grid->cols;
	uint32_t *distances = large_malloc(size);
	int64_t began, took;

	if (!distances)
		err(2, "no room for the map");
	explicit_bzero(distances, size);
	began = clock_ns();
	memset(distances, 0xff, size);
	took = clock_ns() - began;
	print_answer(checksum(grid, distances), took);
	free(distances);
}

int main(int argc, char **argv)
{
	struct query query;
	struct grid grid;
	char *moves;

	if (argc != 3)
		return 2;
#ifdef AS_KERNEL
	if (prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0))
		err(2, "cannot turn huge pages off");
#endif
	grid = read_grid(argv[2]);
	moves = calloc(grid.rows, grid.cols);
	if (!moves)
		err(2, "no room for the path");
	call(MAZE_IOC_LOAD, &(struct maze_load){
		.cells = (uintptr_t)grid.costs,
		.rows = grid.rows,
		.cols = grid.cols,
		.flags = grid.dearest > 1 ? MAZE_LOAD_COSTS : MAZE_LOAD_ZERO_IS_WALL,
	});
	while (next_query(&query)) {
		if (!strcmp(argv[1], "astar"))
			find_path(&grid, &query, moves);
		else if (!strcmp(argv[1], "bfs-map"))
			find_map(&grid, &query, MAZE_BFS, 0);
		else if (!strcmp(argv[1], "flood"))
			flood_to_goal(&query);
		else if (!strcmp(argv[1], "write-map"))
			write_map(&grid);
		else
			find_map(&grid, &query, MAZE_DIJKSTRA,
				 !strcmp(argv[1], "king-map") ? MAZE_QUERY_KING :
				 !strcmp(argv[1], "octile-map") ? MAZE_QUERY_OCTILE : 0);
	}
	engine.ops->close(&engine);
	free(moves);
	free(grid.costs);
	return 0;
}
