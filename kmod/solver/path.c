// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Turns the moves on the stack into what a client reads: cells, or the letters of moves. */
#include "solver.h"

/* Moves the cursor to the path's cell number @index. */
static void seek(struct maze_solver *solver, u32 index)
{
	struct maze_cursor at = solver->cursor;

	/* Reading from the front may mean a new path, on which the old place means nothing. */
	if (!index)
		at = (struct maze_cursor){ 0, maze_point_of(&solver->grid, solver->task.start) };
	/* After a copy that fell short, the cursor is ahead of what the client has received. */
	while (at.index > index) {
		u32 back = maze_opposite(maze_path_move(solver, at.index--));

		at.point = maze_point_after(at.point, back);
	}
	while (at.index < index)
		at.point = maze_point_after(at.point, maze_path_move(solver, ++at.index));
	solver->cursor = at;
}

/* Gives @count cells of the path, from the cursor's on, and leaves the cursor at the last. */
static void unpack_points(struct maze_solver *solver, struct maze_point *points, u32 count)
{
	struct maze_point point = solver->cursor.point;
	u32 index = solver->cursor.index;

	*points++ = point;
	while (--count) {
		point = maze_point_after(point, maze_path_move(solver, ++index));
		*points++ = point;
	}
	solver->cursor = (struct maze_cursor){ index, point };
}

/* The letters of the eight straight moves in the low 16 bits of @moves, a byte for each. */
static inline __le64 eight_letters(u64 moves)
{
	u64 odd, back;

	/* Move the two halves apart, then their halves, and so on, until each move has a byte. */
	moves = (moves & 0xff) | (moves & 0xff00) << 24;
	moves = (moves | moves << 12) & 0x000f000f000f000fULL;
	moves |= moves << 6;
	odd = moves & MAZE_EACH_BYTE(1);
	back = moves >> 1 & MAZE_EACH_BYTE(1);
	return cpu_to_le64(MAZE_EACH_BYTE('U') - odd * ('U' - 'R') - back * ('U' - 'D') +
			   (odd & back) * ('U' - 'R' + 'L' - 'D'));
}

/* Whether all 32 moves of a word of the stack are the same. */
static inline bool is_one_move(u64 moves)
{
	return moves == (moves << 2 | moves >> 62);
}

/* Gives the letters of @count moves, beginning with the one into cell number @index. */
static void unpack_letters(const struct maze_solver *solver, u32 index, u8 *letters, u32 count)
{
	const bool straight = !(solver->task.flags & MAZE_DIAGONALS);
	const u64 *moves = solver->stack.moves;

	for (u32 end = index + count; index < end;) {
		const u64 word_of_moves = moves[index / 32];

		if (straight && index % 32 == 0 && end - index >= 32 &&
		    is_one_move(word_of_moves)) {
			u32 run = 32;

			while (end - index >= run + 32 &&
			       moves[(index + run) / 32] == word_of_moves)
				run += 32;
			memset(letters, MAZE_MOVE_LETTERS[word_of_moves % MAZE_MOVES], run);
			letters += run;
			index += run;
		} else if (straight && index % 8 == 0 && end - index >= 8) {
			__le64 word = eight_letters(word_of_moves >> index % 32 * 2);

			memcpy(letters, &word, sizeof(word));
			letters += 8;
			index += 8;
		} else {
			*letters++ = MAZE_MOVE_LETTERS[maze_path_move(solver, index++)];
		}
	}
}

/**
 * maze_unpack_path() - unpack the next bytes of the path into the solver's scratch memory
 * @solver: whose offset says where to begin. That may be in the middle of a record.
 * @bytes: how many are wanted; becomes how many there are, which is 0 at the path's end
 *
 * Return: where those bytes are.
 */
const void *maze_unpack_path(struct maze_solver *solver, size_t *bytes)
{
	const size_t record = sizeof(struct maze_point), skip = solver->offset % record;
	const u32 cells = maze_path_cells(solver);

	if (solver->task.flags & MAZE_QUERY_MOVES) {
		*bytes = min_t(size_t, *bytes, cells ? cells - 1 - solver->offset : 0);
		*bytes = min_t(size_t, *bytes, MAZE_PIECE);
		unpack_letters(solver, solver->offset + 1, solver->piece, *bytes);
		return solver->piece;
	}

	*bytes = min_t(size_t, *bytes, cells * record - solver->offset);
	*bytes = min_t(size_t, *bytes, MAZE_PIECE - skip);
	if (*bytes) {
		seek(solver, solver->offset / record);
		unpack_points(solver, solver->piece, DIV_ROUND_UP(skip + *bytes, record));
	}
	return (const u8 *)solver->piece + skip;
}
