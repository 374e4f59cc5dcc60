/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Runs a search on a puzzle, through either engine. */
#ifndef MAZECTL_SEARCH_H
#define MAZECTL_SEARCH_H

#include "engine.h"
#include "puzzle/puzzle.h"

/**
 * struct search - a search's settings, and how far it has got
 * @engine: the open engine
 * @puzzle: the maze to search
 * @loaded: the engine has @puzzle's grid
 * @compact: the engine took that grid in the compact forms, so it gives paths as moves
 * @query: the query; its start and goal are those that @result is about, unless that is a flood's
 * @max_steps: the most steps for one goal, across pauses
 * @on_progress: told the steps so far before each long call, so that the caller can show them
 * @exact: search_best() gives a flood's own path, since only a flood has exact octile costs
 * @flooding: @result is a flood's
 * @falls_short: its path ends as close as possible to @missed_goal, which cannot be reached
 * @missed_goal: see @falls_short
 * @walk: how far @result's path has been read
 * @unread: its moves after that
 * @cost: the cost of @result's path once it has been read, and 0 until then
 * @result: the engine's latest answer
 */
struct search {
	struct engine engine;
	struct puzzle puzzle;
	bool loaded;
	bool compact;
	struct maze_query query;
	u64 max_steps;
	void (*on_progress)(u64 steps);
	bool exact;
	bool flooding;
	bool falls_short;
	struct maze_point missed_goal;
	struct walk walk;
	u32 unread;
	double cost;
	struct maze_result result;
};

/* The searches that heed costs are also the ones that take diagonals. */
static inline bool promises_cheapest(u32 algorithm)
{
	return algorithm == MAZE_ASTAR || algorithm == MAZE_DIJKSTRA;
}

/* True for a search whose path is a shortest one in a plain maze. */
static inline bool promises_shortest(u32 algorithm)
{
	return algorithm == MAZE_BFS || promises_cheapest(algorithm);
}

/* True if the search's path is the best one in this @puzzle, whether that has costs or not. */
static inline bool promises_best(const struct puzzle *puzzle, u32 algorithm)
{
	return puzzle->costs ? promises_cheapest(algorithm) : promises_shortest(algorithm);
}

/* The MAZE_QUERY_ flag for a kind of diagonal. */
static inline u32 diagonal_flag(enum diagonal diagonal)
{
	if (diagonal == DIAGONAL_OCTILE)
		return MAZE_QUERY_OCTILE;
	return diagonal == DIAGONAL_KING ? MAZE_QUERY_KING : 0;
}

/*
 * These return 0 if the engine answered, even with "no path", and otherwise a negative errno. That
 * is the engine's own, or one of three more:
 *
 * -EPROTO	The answer is impossible. The driver may be a student's, so nothing is trusted.
 * -ENOBUFS	This process, rather than the engine, is out of memory.
 * -EOPNOTSUPP	The driver cannot flood.
 */
int search_begin(struct search *search, struct maze_point start, struct maze_point goal, u64 steps);
int search_resume(struct search *search, u64 steps);
int search_finish(struct search *search);
int search_between(struct search *search, struct maze_point start, struct maze_point goal);
int search_flood(struct search *search, bool to_goals);
int search_marks(struct search *search, u8 *marks);
/* After a flood: a distance for each of the engine's cells, until search_unmap(). */
int search_map(struct search *search, const u32 **distances);
void search_unmap(struct search *search, const u32 *distances);

/*
 * path.c: a result's path can be read only once. search_path() gives all of it, and the caller
 * frees @path->moves even after a failure. To save that memory, call search_open_path() instead,
 * and then search_letters() for the next @count of the unread moves.
 */
int search_path(struct search *search, struct path *path);
int search_open_path(struct search *search);
int search_letters(struct search *search, u8 *letters, u32 count);

/* Reads the path only to set search->cost, and keeps none of it. */
int search_read_cost(struct search *search);

/* Frees the puzzle, so that another can take its place and be uploaded. */
void search_drop_puzzle(struct search *search);
void search_close(struct search *search);

/* True if a limit on steps or on the stack has stopped the search before it had an answer. */
static inline bool search_was_stopped(const struct search *search)
{
	return search->result.status == MAZE_PAUSED || search->result.status == MAZE_STACK_FULL;
}

/* True while the search is paused and its max_steps lets it go on. */
static inline bool search_running(const struct search *search)
{
	return search->result.status == MAZE_PAUSED && search->result.steps < search->max_steps;
}

/*
 * goals.c: the best path from any start to any goal. The query then has its two ends. If a limit
 * stops any of the searches behind that answer, the result is that search's.
 */
int search_best(struct search *search);
/* closest.c: the same, but where there is no path it finds one that falls short. */
int search_closest(struct search *search);
/* The cost of the cheapest path: INFINITY if there is none, and NAN if the search has failed. */
double least_cost(const struct puzzle *puzzle);

#endif
