// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Speaks the protocol of maze.h: uploads the grid, starts and resumes, and checks each answer. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "search.h"

/* A long search is paused after this many steps at a time, so that its progress can be shown. */
#define STEPS_PER_CALL		(1 << 22)
/* A grid with more cells than this is sent as bits, and its paths are read as moves. */
#define SMALL_GRID_CELLS	(1 << 16)

void search_drop_puzzle(struct search *search)
{
	puzzle_free(&search->puzzle);
	search->loaded = false;
}

void search_close(struct search *search)
{
	search_drop_puzzle(search);
	if (search->engine.ops)
		search->engine.ops->close(&search->engine);
}

static bool is_possible(const struct maze_result *result, const struct puzzle *puzzle)
{
	return result->status >= MAZE_FOUND && result->status <= MAZE_PAUSED &&
	       result->path_cells <= puzzle_cells(puzzle) &&
	       (result->status != MAZE_FOUND || result->path_cells);
}

/* Makes a request, and keeps its answer. @result is the field of @argument that receives it. */
static int ask(struct search *search, unsigned long request, void *argument,
	       const struct maze_result *result)
{
	int err = engine_call(&search->engine, request, argument);

	if (err)
		return err;
	if (!is_possible(result, &search->puzzle))
		return -EPROTO;
	search->result = *result;
	search->cost = 0;
	search->falls_short = false;
	search->loaded = true;
	return 0;
}

static int load_cells(struct search *search, struct maze_query query, const u8 *cells, u32 flags)
{
	struct maze_load load = {
		.cells = (uintptr_t)cells, .rows = search->puzzle.rows, .cols = search->puzzle.cols,
		.flags = flags, .query = query,
	};

	return ask(search, MAZE_IOC_LOAD, &load, &load.result);
}

/*
 * A student's driver may ignore MAZE_LOAD_BITS, read a byte for each cell, and solve another maze.
 * So the bits end just before a page that cannot be read, where such a driver gets EFAULT.
 */
static int load_bits(struct search *search, struct maze_query query)
{
	const size_t size = search->puzzle.rows * row_bytes(search->puzzle.cols);
	const size_t page = sysconf(_SC_PAGESIZE), readable = (size + page - 1) / page * page;
	u8 *pages = mmap(NULL, readable + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	int err = -ENOBUFS;

	if (pages == MAP_FAILED)
		return err;
	if (!mprotect(pages, readable, PROT_READ | PROT_WRITE)) {
		memcpy(pages + readable - size, search->puzzle.walls, size);
		err = load_cells(search, query, pages + readable - size, MAZE_LOAD_BITS);
	}
	munmap(pages, readable + page);
	return err;
}

/* Only the first search uploads the grid. */
static int send_in_form(struct search *search, struct maze_query query)
{
	const struct puzzle *puzzle = &search->puzzle;
	struct maze_solve solve = { .query = query };
	u8 *bytes;
	int err;

	if (search->compact)
		solve.query.flags |= MAZE_QUERY_MOVES;
	if (search->loaded)
		return ask(search, MAZE_IOC_SOLVE, &solve, &solve.result);
	if (puzzle->costs)
		return load_cells(search, solve.query, puzzle->costs, MAZE_LOAD_COSTS);
	if (search->compact && search->engine.ops == &local_engine)
		return load_cells(search, solve.query, puzzle->walls, MAZE_LOAD_BITS);
	if (search->compact)
		return load_bits(search, solve.query);
	bytes = large_malloc(puzzle_cells(puzzle));
	err = bytes ? load_cells(search, query, puzzle_unpack(puzzle, bytes), 0) : -ENOBUFS;
	free(bytes);
	return err;
}

/* A driver that does not take the compact forms gets the plain ones, which every driver knows. */
static int send_query(struct search *search, struct maze_query query)
{
	int err;

	search->flooding = false;
	if (!search->loaded)
		search->compact = puzzle_cells(&search->puzzle) > SMALL_GRID_CELLS;
	err = send_in_form(search, query);
	if (!search->compact || (err != -EINVAL && err != -EFAULT))
		return err;
	search->compact = false;
	return send_in_form(search, query);
}

/* Starts a search and takes up to @steps steps of it. */
int search_begin(struct search *search, struct maze_point start, struct maze_point goal, u64 steps)
{
	search->query.start = start;
	search->query.goal = goal;
	search->query.flags = diagonal_flag(search->puzzle.diagonal);
	search->query.max_steps = min_t(u64, steps, search->max_steps);
	return send_query(search, search->query);
}

/* Takes up to @steps more steps. If max_steps is used up, the result becomes "paused". */
int search_resume(struct search *search, u64 steps)
{
	struct maze_resume resume = {};

	if (search->result.steps >= search->max_steps) {
		search->result.status = MAZE_PAUSED;
		return 0;
	}
	resume.max_steps = min_t(u64, steps, search->max_steps - search->result.steps);
	return ask(search, MAZE_IOC_RESUME, &resume, &resume.result);
}

/* Resumes until the search ends or has used up its max_steps. */
int search_finish(struct search *search)
{
	int err = 0;

	while (!err && search_running(search)) {
		search->on_progress(search->result.steps);
		err = search_resume(search, STEPS_PER_CALL);
	}
	return err;
}

/* Runs a whole search. Both cells must be open. */
int search_between(struct search *search, struct maze_point start, struct maze_point goal)
{
	int err;

	search->on_progress(0);
	err = search_begin(search, start, goal, STEPS_PER_CALL);
	if (err)
		return err;
	return search_finish(search);
}

/* Only bfs and dijkstra can flood. bfs is the faster, so it serves wherever it is right. */
static u32 flood_algorithm(const struct search *search)
{
	if (search->query.algorithm == MAZE_BFS || puzzle_is_plain(&search->puzzle))
		return MAZE_BFS;
	return MAZE_DIJKSTRA;
}

/*
 * Runs a whole flood from the puzzle's starts, with no stack limit. It ends at the cheapest goal
 * if @to_goals is set, and otherwise covers all that it can reach and ends as "no path".
 */
int search_flood(struct search *search, bool to_goals)
{
	const struct puzzle *puzzle = &search->puzzle;
	struct maze_flood flood = {
		.starts = (uintptr_t)puzzle->starts,
		.goals = to_goals ? (uintptr_t)puzzle->goals : 0,
		.start_count = puzzle->start_count,
		.goal_count = to_goals ? puzzle->goal_count : 0,
		.query.algorithm = flood_algorithm(search),
		.query.flags = diagonal_flag(puzzle->diagonal),
		.query.max_steps = min_t(u64, STEPS_PER_CALL, search->max_steps),
	};
	/* A grid is uploaded only with a search, so ask for one that ends where it starts. */
	const struct maze_query nowhere = { .start = puzzle->starts[0], .goal = puzzle->starts[0] };
	int err;

	search->on_progress(0);
	err = search->loaded ? 0 : send_query(search, nowhere);
	if (err)
		return err;
	search->query.start = puzzle->starts[0];
	search->query.goal = flood.goal_count ? puzzle->goals[0] : puzzle->starts[0];
	search->flooding = true;
	err = ask(search, MAZE_IOC_FLOOD, &flood, &flood.result);
	/* The course's flood cannot pause. It takes a step for each cell, so it may not need to. */
	if (err == -EINVAL && search->max_steps >= puzzle_cells(puzzle) && !to_goals) {
		flood.query.max_steps = 0;
		err = ask(search, MAZE_IOC_FLOOD, &flood, &flood.result);
	}
	/* The request is sound, so EINVAL means a driver that has only some kinds of flood. */
	if (err == -ENOTTY || err == -EINVAL)
		return -EOPNOTSUPP;
	if (err)
		return err;
	return search_finish(search);
}

int search_map(struct search *search, const u32 **distances)
{
	return search->engine.ops->map(&search->engine,
				       puzzle_cells(&search->puzzle) * sizeof(u32), distances);
}

void search_unmap(struct search *search, const u32 *distances)
{
	search->engine.ops->unmap(distances, puzzle_cells(&search->puzzle) * sizeof(u32));
}

/*
 * True if no byte is above MAZE_MARK_TRIED, the highest mark. watch asks for every frame, so this
 * tests eight bytes at once: adding 0x7f - MAZE_MARK_TRIED to a byte that is too high sets its top
 * bit, unless that bit was set to begin with.
 */
static bool all_are_marks(const u8 *marks, size_t count)
{
	u64 found = 0, word = 0;
	size_t i;

	for (i = 0; i + sizeof(word) <= count; i += sizeof(word)) {
		memcpy(&word, marks + i, sizeof(word));
		found |= word | (word + EACH_BYTE(0x7f - MAZE_MARK_TRIED));
	}
	for (; i < count; i++)
		found |= marks[i] > MAZE_MARK_TRIED ? 0x80 : 0;
	return !(found & EACH_BYTE(0x80));
}

/* @marks has a byte for each of the puzzle's cells. */
int search_marks(struct search *search, u8 *marks)
{
	struct maze_marks request = { (uintptr_t)marks, puzzle_cells(&search->puzzle) };
	int err = engine_call(&search->engine, MAZE_IOC_MARKS, &request);

	if (err)
		return err;
	return all_are_marks(marks, request.size) ? 0 : -EPROTO;
}
