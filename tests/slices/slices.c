// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * No stretch of work between two yields grows with the input. Each search runs on a grid and on one
 * with 16 times the cells, and the longest stretches of the two must be about the same.
 *
 * The solver is built with short slices for this, so that even the smaller grid fills them.
 */
#include <stdio.h>

#include "work.h"

#define SMALL_SIDE	384
#define LARGE_SIDE	(4 * SMALL_SIDE)
/* The longer of two runs is likely to meet a somewhat longer slice, just by chance. */
#define MOST_GROWTH	2

enum ground { OPEN, COSTS, DETOURS, SNAKE };
enum ends { CORNERS, ONE_START, MANY_STARTS, MANY_STARTS_AND_GOALS };

static const struct trial {
	const char *name;
	enum ground ground;
	enum ends ends;
	u32 algorithm;
	u32 flags;
} trials[] = {
	{ "dfs", DETOURS, CORNERS, MAZE_DFS, 0 },
	{ "dfs in a corridor", SNAKE, CORNERS, MAZE_DFS, MAZE_QUERY_MOVES },
	{ "backtrack", SNAKE, CORNERS, MAZE_BACKTRACK, 0 },
	{ "push-all", DETOURS, CORNERS, MAZE_PUSH_ALL, 0 },
	{ "bfs", SNAKE, CORNERS, MAZE_BFS, 0 },
	{ "bfs to goals", OPEN, MANY_STARTS_AND_GOALS, MAZE_BFS, 0 },
	{ "a bfs map", DETOURS, ONE_START, MAZE_BFS, 0 },
	{ "a bfs map from many starts", OPEN, MANY_STARTS, MAZE_BFS, 0 },
	{ "astar with a full deque", DETOURS, CORNERS, MAZE_ASTAR, 0 },
	{ "astar in a corridor", SNAKE, CORNERS, MAZE_ASTAR, 0 },
	{ "astar with costs", COSTS, CORNERS, MAZE_ASTAR, 0 },
	{ "astar with octile moves", DETOURS, CORNERS, MAZE_ASTAR, MAZE_QUERY_OCTILE },
	{ "astar with costs and octile moves", COSTS, CORNERS, MAZE_ASTAR, MAZE_QUERY_OCTILE },
	{ "a map of costs from many starts", COSTS, MANY_STARTS, MAZE_DIJKSTRA, MAZE_QUERY_KING },
	{ "an octile map", COSTS, ONE_START, MAZE_DIJKSTRA, MAZE_QUERY_OCTILE },
	{ "an octile map from many starts", OPEN, MANY_STARTS, MAZE_DIJKSTRA, MAZE_QUERY_OCTILE },
	{ "octile moves to goals", OPEN, MANY_STARTS_AND_GOALS, MAZE_DIJKSTRA, MAZE_QUERY_OCTILE },
};

enum phase { LOAD, SET_UP, SEARCH, READ, MARKS, EDITS, RESET, FREE, PHASES };

static const char *const phase_names[PHASES] = {
	"the load", "the set-up", "a slice", "the read", "the marks", "the edits", "the reset",
	"the release",
};

static const struct maze_limits limits = { MAZE_MAX_CELLS, MAZE_DEFAULT_MAX_STEPS, 1, false };

/* A grid, as costs, and a buffer that is large enough for its path, its marks or its edits. */
static u8 cells[LARGE_SIDE * LARGE_SIDE];
static struct maze_edit buffer[LARGE_SIDE * LARGE_SIDE];
static struct maze_point starts[LARGE_SIDE * LARGE_SIDE], goals[LARGE_SIDE * LARGE_SIDE];

static u8 cost_at(enum ground ground, u32 side, u32 row, u32 col)
{
	/* A tile of walls that leaves many detours waiting. */
	const u64 detours = 0x12a00540ca085540ULL;

	switch (ground) {
	case COSTS:
		return 1 + (row * 2654435761U ^ col * 40503U) % 9;
	case DETOURS:
		/* The goal is walled in, so that a search must cover all that it can reach. */
		if (row >= side - 2 && col >= side - 2)
			return row == side - 1 && col == side - 1;
		return !row || !col || !(detours >> (row % 8 * 8 + col % 8) & 1);
	case SNAKE:
		return row % 2 == 0 || row == side - 1 || col == (row % 4 == 1 ? side - 1 : 0);
	default:
		return 1;
	}
}

static int load(struct maze_solver **solver, enum ground ground, u32 side)
{
	const struct maze_load request = {
		.cells = (uintptr_t)cells, .rows = side, .cols = side,
		.flags = ground == COSTS ? MAZE_LOAD_COSTS : MAZE_LOAD_ZERO_IS_WALL,
	};

	for (u32 i = 0; i < side * side; i++)
		cells[i] = cost_at(ground, side, i / side, i % side);
	return maze_request_load(solver, &request, &limits);
}

/* Many starts are one in each square of 4 x 4, and each goal is as far from them as can be. */
static int set_up(struct maze_solver *solver, const struct trial *trial, u32 side)
{
	struct maze_flood flood = {
		.starts = (uintptr_t)starts, .goals = (uintptr_t)goals,
		.start_count = trial->ends == ONE_START ? 1 : side * side / 16,
		.goal_count = trial->ends == MANY_STARTS_AND_GOALS ? side * side / 16 : 0,
		.query = { .algorithm = trial->algorithm, .flags = trial->flags },
	};

	if (trial->ends == CORNERS) {
		flood.query.goal = (struct maze_point){ side - 1, side - 1 };
		return maze_request_solve(solver, &flood.query, &limits);
	}
	for (u32 i = 0; i < flood.start_count; i++) {
		starts[i] = (struct maze_point){ i / (side / 4) * 4, i % (side / 4) * 4 };
		goals[i] = (struct maze_point){ starts[i].row + 2, starts[i].col + 2 };
	}
	return maze_request_flood(solver, &flood, &limits);
}

static int search(struct maze_solver *solver)
{
	int err = 0;

	while (!err && maze_has_work(solver))
		err = run_counted_slice(solver);
	return err;
}

/* Takes a solver through its whole life, and notes the @longest stretch of each phase. */
static bool measure(const struct trial *trial, u32 side, u64 *longest)
{
	const struct maze_marks marks = { (uintptr_t)buffer, sizeof(buffer) };
	const size_t edit_bytes = sizeof(*buffer) * side * side / 16;
	struct maze_solver *solver;
	bool works;

	if (load(&solver, trial->ground, side))
		return false;
	longest[LOAD] = take_longest_stretch();
	works = !set_up(solver, trial, side);
	longest[SET_UP] = take_longest_stretch();
	works &= !maze_request_marks(solver, &marks);
	longest[MARKS] = take_longest_stretch();
	works &= !search(solver) && solver->result.status != MAZE_PAUSED;
	longest[SEARCH] = take_longest_stretch();
	works &= maze_request_read(solver, (uintptr_t)buffer, sizeof(buffer)) >= 0;
	longest[READ] = take_longest_stretch();
	works &= !maze_request_marks(solver, &marks);
	longest[MARKS] = max_t(u64, longest[MARKS], take_longest_stretch());
	works &= !set_up(solver, trial, side);
	longest[RESET] = take_longest_stretch();
	explicit_bzero(buffer, edit_bytes);
	works &= maze_request_write(solver, (uintptr_t)buffer, edit_bytes) == (ssize_t)edit_bytes;
	longest[EDITS] = take_longest_stretch();
	maze_destroy(solver);
	longest[FREE] = take_longest_stretch();
	return works;
}

static bool passes(const struct trial *trial)
{
	u64 small[PHASES], large[PHASES], bound = 0;
	bool ok = measure(trial, SMALL_SIDE, small) && measure(trial, LARGE_SIDE, large);

	if (!ok)
		return false;
	/* A phase that is short on the small grid may grow until it is as long as the others. */
	for (u32 phase = 0; phase < PHASES; phase++)
		bound = max_t(u64, bound, MOST_GROWTH * small[phase]);
	for (u32 phase = 0; phase < PHASES; phase++) {
		if (large[phase] <= bound)
			continue;
		printf("# %s grows from %llu units of work to %llu\n", phase_names[phase],
		       small[phase], large[phase]);
		ok = false;
	}
	/* Without the compiler's calls, a slice would seem to take no work at all. */
	return ok && small[SEARCH] > MAZE_SLICE;
}

int main(void)
{
	bool all_pass = true;

	for (size_t i = 0; i < ARRAY_SIZE(trials); i++) {
		bool ok = passes(&trials[i]);

		printf("%sok %zu - no stretch grows with the grid: %s\n", ok ? "" : "not ", i + 1,
		       trials[i].name);
		all_pass &= ok;
	}
	printf("1..%zu\n", ARRAY_SIZE(trials));
	return !all_pass;
}
