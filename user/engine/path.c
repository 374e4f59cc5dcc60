// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Reads a result's path from the engine, a piece at a time, and checks that it is possible. */
#include <stdlib.h>

#include "base/memory.h"
#include "search.h"

#define POINTS_PER_READ	8192

/* Reads exactly @size bytes, even if they come a few at a time. */
static int read_fully(struct engine *engine, void *buffer, size_t size)
{
	for (size_t done = 0; done < size;) {
		ssize_t got = engine->ops->read(engine, (u8 *)buffer + done, size - done);

		if (got == -EINTR)
			continue;
		if (got <= 0)
			return got ? (int)got : -EPROTO;
		done += got;
	}
	return 0;
}

/* Moves would not say from which of its starts a flood's path comes. */
static bool comes_as_points(const struct search *search)
{
	return search->flooding || !search->compact;
}

/* Reads @count points that follow @at, and gives the letter of the move to each, or a NUL. */
static int read_points(struct engine *engine, struct maze_point at, u8 *letters, u32 count)
{
	static struct maze_point points[POINTS_PER_READ];

	for (u32 done = 0; done < count;) {
		u32 some = min_t(u32, count - done, POINTS_PER_READ);
		int err = read_fully(engine, points, some * sizeof(*points));

		if (err)
			return err;
		for (u32 i = 0; i < some; at = points[i++])
			letters[done++] = MOVE_LETTERS[move_between(at, points[i])];
	}
	return 0;
}

/*
 * A driver that ignores MAZE_QUERY_MOVES gives points, whose first bytes could pass for letters.
 * But points are longer, so after the last of the moves there must be nothing left to read.
 */
static int read_moves(struct search *search, u8 *letters, u32 count)
{
	struct engine *engine = &search->engine;
	int err = read_fully(engine, letters, count);
	struct maze_point more;

	if (err || !count || count < search->unread)
		return err;
	return engine->ops->read(engine, &more, sizeof(more)) > 0 ? -EPROTO : 0;
}

static int read_start(struct search *search)
{
	struct maze_point *start = &search->walk.at;
	int err = read_fully(&search->engine, start, sizeof(*start));

	if (err)
		return err;
	if (search->flooding)
		return puzzle_is_start(&search->puzzle, *start) ? 0 : -EPROTO;
	return same_point(*start, search->query.start) ? 0 : -EPROTO;
}

int search_open_path(struct search *search)
{
	const u32 cells = search->result.path_cells;

	search->walk = (struct walk){ .at = search->query.start };
	search->unread = cells ? cells - 1 : 0;
	return cells && comes_as_points(search) ? read_start(search) : 0;
}

int search_letters(struct search *search, u8 *letters, u32 count)
{
	int err = comes_as_points(search) ?
		  read_points(&search->engine, search->walk.at, letters, count) :
		  read_moves(search, letters, count);

	if (err)
		return err;
	if (!walk_letters(&search->puzzle, &search->walk, letters, count))
		return -EPROTO;
	search->unread -= count;
	search->cost = walk_cost(&search->puzzle, &search->walk);
	return 0;
}

int search_path(struct search *search, struct path *path)
{
	int err = search_open_path(search);
	const u32 count = search->unread;
	u8 *moves = large_malloc(count + 1);

	*path = (struct path){ search->walk.at, search->result.path_cells, moves };
	if (!err)
		err = moves ? search_letters(search, moves, count) : -ENOBUFS;
	for (u32 i = 0; !err && i < count; i++)
		moves[i] = move_of_letter(moves[i]);
	return err;
}

int search_read_cost(struct search *search)
{
	struct path path;
	int err = search_path(search, &path);

	free(path.moves);
	return err;
}
