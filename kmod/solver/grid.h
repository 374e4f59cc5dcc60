/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The grid, a bit a cell.
 *
 * A tile is 8 x 8 cells in one 64-bit word. Tiles are stored a column at a time, inside a border
 * of wall tiles, so no search ever tests whether a neighbour is on the grid.
 *
 *	the bits of a tile		the words of a 16 x 16 grid ([n] is border)
 *
 *	 0  1  2 ..  7			[0] [5] [10] [15]
 *	 8  9 10 .. 15			[1]  6   11  [16]
 *	 :           :			[2]  7   12  [17]
 *	56 57 58 .. 63			[3] [8] [13] [18]
 *					[4] [9] [14] [19]	stride = 5
 *
 * Inside the solver, a cell is the number of its bit in the whole array. The tile below is the next
 * word, so a move down always adds 8, even from one tile into another.
 *
 * An array in this layout is called a plane. The walls are one plane, and the searches keep others.
 */
#ifndef MAZE_GRID_H
#define MAZE_GRID_H

#include "maze.h"
#include "port.h"

/*
 * The moves go clockwise, so opposite moves are two apart and the horizontal ones are odd. Diagonal
 * number 4 + N lies between move N and the move after that.
 */
enum maze_move { MAZE_UP, MAZE_RIGHT, MAZE_DOWN, MAZE_LEFT, MAZE_MOVES, MAZE_ALL_MOVES = 8 };

/* Cell 0 is a wall of the border, so no search ever comes to it. */
#define MAZE_NO_CELL		0
#define MAZE_NO_MOVE		0xff
#define MAZE_MOVE_LETTERS	"URDL9317"

/* A grid is uploaded in bands of eight rows, with up to so many bytes from each. */
#define MAZE_BAND_BYTES		512

#define MAZE_EACH_BYTE(value)	(0x0101010101010101ULL * (value))
#define MAZE_TOP_ROW		0x00000000000000ffULL
#define MAZE_LEFT_COLUMN	0x0101010101010101ULL
#define MAZE_RIGHT_COLUMN	0x8080808080808080ULL

/**
 * struct maze_grid - the walls of a maze
 * @open: a plane with a 1 for each open cell
 * @costs: a byte for each cell, in the order of a plane's bits; NULL if every cell costs 1
 * @rows: as loaded
 * @cols: as loaded
 * @flags: the load's flags, which say what a value means
 * @square_tiles: how many tiles hold the top left cell of an open square of 2 x 2
 * @stride: the words from a tile to the one on its right
 * @tiles: the words in a plane
 * @offset: what each move adds to a cell, by the cell's column within its tile
 */
struct maze_grid {
	u64 *open;
	u8 *costs;
	u32 rows;
	u32 cols;
	u32 flags;
	u32 square_tiles;
	u32 stride;
	u32 tiles;
	u32 offset[8][MAZE_ALL_MOVES];
};

void maze_grid_measure(struct maze_grid *grid, u32 rows, u32 cols);
void maze_grid_pack(struct maze_grid *grid, struct maze_point from, const u8 *band);
void maze_grid_count_squares(struct maze_grid *grid);
void maze_grid_edit(struct maze_grid *grid, u32 cell, u8 value);

static inline size_t maze_plane_bytes(const struct maze_grid *grid)
{
	return grid->tiles * sizeof(u64);
}

/* The cells in a plane, with its border. */
static inline u32 maze_plane_cells(const struct maze_grid *grid)
{
	return grid->tiles * 64;
}

static inline u32 maze_cell(const struct maze_grid *grid, struct maze_point point)
{
	return ((point.col / 8 + 1) * grid->stride + 1) * 64 + point.row * 8 + point.col % 8;
}

/* The cell at a point that a client gave, or MAZE_NO_CELL if that is outside the grid. */
static inline u32 maze_checked_cell(const struct maze_grid *grid, struct maze_point point)
{
	if (point.row >= grid->rows || point.col >= grid->cols)
		return MAZE_NO_CELL;
	/*
	 * A processor guesses how a bounds check will turn out and runs on ahead, which an attacker
	 * can use to read kernel memory (Spectre). This keeps the index in bounds even then.
	 */
	return array_index_nospec(maze_cell(grid, point), maze_plane_cells(grid));
}

static inline struct maze_point maze_point_of(const struct maze_grid *grid, u32 cell)
{
	u32 strip = grid->stride * 64;

	return (struct maze_point){ cell % strip / 8 - 8, cell / strip * 8 - 8 + cell % 8 };
}

static inline u32 maze_neighbour(const struct maze_grid *grid, u32 cell, u32 move)
{
	return cell + grid->offset[cell % 8][move];
}

static inline u32 maze_opposite(u32 move)
{
	return move ^ 2;
}

/* The two straight moves that @diagonal lies between; @side is 0 or 1. */
static inline u32 maze_beside(u32 diagonal, u32 side)
{
	return (diagonal + side) % MAZE_MOVES;
}

static inline struct maze_point maze_point_after(struct maze_point point, u32 move)
{
	static const struct maze_point change[MAZE_ALL_MOVES] = {
		{ -1U, 0 }, { 0, 1 }, { 1, 0 }, { 0, -1U },
		{ -1U, 1 }, { 1, 1 }, { 1, -1U }, { -1U, -1U },
	};

	return (struct maze_point){ point.row + change[move].row, point.col + change[move].col };
}

static inline u32 maze_tile(u32 cell)
{
	return cell / 64;
}

static inline u64 maze_bit(u32 cell)
{
	return 1ULL << (cell % 64);
}

/*
 * Moves all of a tile's @cells at once, and returns where they arrive within the tile. Only the
 * cells in the mask @up move up, and likewise for the other three.
 */
static __always_inline u64 maze_spread(u64 cells, u64 up, u64 right, u64 down, u64 left)
{
	return (cells & up) >> 8 | (cells & right & ~MAZE_RIGHT_COLUMN) << 1 |
	       (cells & down) << 8 | (cells & left & ~MAZE_LEFT_COLUMN) >> 1;
}

/* Exchanges the bits of @word that are in @mask with those @distance places higher. */
static inline u64 maze_swap_bits(u64 word, u64 mask, u32 distance)
{
	u64 differ = (word ^ word >> distance) & mask;

	return word ^ differ ^ differ << distance;
}

/* Exchanges left and right in a tile: the halves of each row, then their halves, and so on. */
static inline u64 maze_mirror(u64 tile)
{
	tile = maze_swap_bits(tile, MAZE_EACH_BYTE(0x0f), 4);
	tile = maze_swap_bits(tile, MAZE_EACH_BYTE(0x33), 2);
	return maze_swap_bits(tile, MAZE_EACH_BYTE(0x55), 1);
}

/* Reads eight bytes at any address. The first byte is the word's lowest. */
static inline u64 maze_get_word(const u8 *bytes)
{
	__le64 word;

	memcpy(&word, bytes, sizeof(word));
	return le64_to_cpu(word);
}

static inline bool maze_test(const u64 *plane, u32 cell)
{
	return plane[maze_tile(cell)] >> (cell % 64) & 1;
}

/* The cell at a client's @point, or MAZE_NO_CELL if that is a wall or outside the grid. */
static inline u32 maze_open_cell(const struct maze_grid *grid, struct maze_point point)
{
	u32 cell = maze_checked_cell(grid, point);

	return maze_test(grid->open, cell) ? cell : MAZE_NO_CELL;
}

static inline void maze_set(u64 *plane, u32 cell)
{
	plane[maze_tile(cell)] |= maze_bit(cell);
}

static inline void maze_clear(u64 *plane, u32 cell)
{
	plane[maze_tile(cell)] &= ~maze_bit(cell);
}

/* A bit for each of the first @moves moves that leads from @cell to a cell of @plane. */
static __always_inline u32 maze_ways_into(const struct maze_grid *grid, const u64 *plane, u32 cell,
					  u32 moves)
{
	u32 ways = 0;

#pragma GCC unroll 8
	for (u32 move = 0; move < moves; move++)
		ways |= maze_test(plane, maze_neighbour(grid, cell, move)) << move;
	return ways;
}

/* Keeps a diagonal of @ways only with the straight move of its own number and the one after it. */
static inline u32 maze_octile_ways(u32 ways)
{
	u32 straight = ways & 0x0f;

	return ways & (0x0f | (straight & (straight >> 1 | straight << 3)) << MAZE_MOVES);
}

#endif
