// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Turns the solver's packed state into what a client reads: the path and the marks. */
#include "search.h"

/* Gives the path's cells from number @first on; @first + @count is at most its path_cells. */
static void unpack_cells(struct maze_solver *solver, u32 first, struct maze_point *points,
			 u32 count)
{
	const u64 *moves = solver->stack.moves;
	struct maze_point point = solver->cursor.point;
	u32 index = solver->cursor.index;

	/* A rewind starts over, and a short copy goes back a little. */
	if (first < index / 2) {
		index = 0;
		point = maze_point_of(&solver->grid, solver->start);
	}
	while (index > first)
		point = maze_point_after(point, maze_opposite(maze_get_move(moves, index--)));
	while (index < first)
		point = maze_point_after(point, maze_get_move(moves, ++index));

	*points++ = point;
	for (u32 last = first + count - 1; index < last;) {
		u32 in_word = min_t(u32, last - index, 32 - (index + 1) % 32);
		u64 word = moves[(index + 1) / 32] >> ((index + 1) % 32 * 2);

		for (index += in_word; in_word--; word >>= 2) {
			point = maze_point_after(point, word & 3);
			*points++ = point;
		}
	}
	solver->cursor = (struct maze_cursor){ index, point };
}

/**
 * maze_unpack_path() - unpack the next piece of the path's records
 * @solver: whose piece of scratch memory receives them
 * @offset: the first byte wanted, which may lie inside a record
 * @bytes: how many are wanted; becomes how many there are, which is 0 at the path's end
 *
 * Return: where those bytes are.
 */
const void *maze_unpack_path(struct maze_solver *solver, size_t offset, size_t *bytes)
{
	const size_t record = sizeof(struct maze_point), skip = offset % record;

	*bytes = min_t(size_t, *bytes, solver->result.path_cells * record - offset);
	*bytes = min_t(size_t, *bytes, MAZE_PIECE - skip);
	if (*bytes)
		unpack_cells(solver, offset / record, solver->piece,
			     DIV_ROUND_UP(skip + *bytes, record));
	return (const u8 *)solver->piece + skip;
}

static int mark_path(const struct maze_solver *solver, u64 *plane)
{
	u32 cell = solver->start;

	for (u32 index = 0; index < solver->stack.depth; index++) {
		if (index)
			cell = maze_neighbour(&solver->grid, cell,
					      maze_get_move(solver->stack.moves, index));
		maze_set(plane, cell);
		if (maze_interrupted(index))
			return -EINTR;
	}
	return 0;
}

/* Returns 0, -ENOMEM or -EINTR. The overlay needs destroying only after 0. */
int maze_overlay_create(struct maze_solver *solver, struct maze_overlay *overlay)
{
	int err;

	overlay->path = maze_alloc(&solver->account, 2 * maze_plane_bytes(&solver->grid));
	if (!overlay->path)
		return -ENOMEM;
	overlay->waiting = overlay->path + solver->grid.tiles;

	err = mark_path(solver, overlay->path);
	if (!err && solver->search->mark_waiting)
		err = solver->search->mark_waiting(solver, overlay->waiting);
	if (err)
		maze_overlay_destroy(solver, overlay);
	return err;
}

void maze_overlay_destroy(struct maze_solver *solver, struct maze_overlay *overlay)
{
	maze_free(&solver->account, overlay->path, 2 * maze_plane_bytes(&solver->grid));
}

/* Byte N of the result is 0xff if bit N of @bits is set, for N below 8. */
static inline u64 bits_to_bytes(u64 bits)
{
	u64 own_bit = (bits & 0xff) * MAZE_EACH_BYTE(1) & 0x8040201008040201ULL;

	return ((own_bit + MAZE_EACH_BYTE(0x7f)) >> 7 & MAZE_EACH_BYTE(1)) * 0xff;
}

/* Gives @mark to those of eight cells, from @cell on, that are set in @plane. */
static inline u64 paint(u64 marks, const u64 *plane, u32 cell, enum maze_mark mark)
{
	u64 chosen = bits_to_bytes(plane[maze_tile(cell)] >> (cell % 64));

	return (marks & ~chosen) | (MAZE_EACH_BYTE(mark) & chosen);
}

/* Gives the marks of the cells from number @first on, counting row by row. */
void maze_unpack_marks(const struct maze_solver *solver, const struct maze_overlay *overlay,
		       u32 first, u8 *marks, u32 count)
{
	const struct maze_grid *grid = &solver->grid;
	struct maze_point point = { first / grid->cols, first % grid->cols };

	while (count) {
		u32 in_row = min_t(u32, count, grid->cols - point.col);
		u32 in_tile = min_t(u32, in_row, 8 - point.col % 8), cell = maze_cell(grid, point);
		u64 eight = MAZE_EACH_BYTE(MAZE_MARK_WALL);
		__le64 bytes;

		eight = paint(eight, grid->open, cell, MAZE_MARK_TRIED);
		eight = paint(eight, solver->untouched, cell, MAZE_MARK_UNTOUCHED);
		eight = paint(eight, overlay->waiting, cell, MAZE_MARK_WAITING);
		bytes = cpu_to_le64(paint(eight, overlay->path, cell, MAZE_MARK_PATH));
		/* A copy of constant size is one store. What is too much gets overwritten. */
		if (count >= sizeof(bytes))
			memcpy(marks, &bytes, sizeof(bytes));
		else
			memcpy(marks, &bytes, in_tile);

		marks += in_tile;
		count -= in_tile;
		point.col += in_tile;
		if (point.col == grid->cols)
			point = (struct maze_point){ point.row + 1, 0 };
	}
}
