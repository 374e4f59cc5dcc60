// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Lays a grid out and puts the client's cells into it. */
#include "grid.h"

/* Within MAZE_MAX_SIDE and MAZE_MAX_CELLS, a cell's number fits in 29 bits. */
void maze_grid_measure(struct maze_grid *grid, u32 rows, u32 cols)
{
	grid->rows = rows;
	grid->cols = cols;
	/*
	 * The processor's cache can hold only a few addresses that lie a power of two apart. An odd
	 * stride keeps the tiles of one row from pushing each other out of it.
	 */
	grid->stride = (DIV_ROUND_UP(rows, 8) + 2) | 1;
	grid->tiles = (DIV_ROUND_UP(cols, 8) + 2) * grid->stride;

	for (u32 col = 0; col < 8; col++) {
		u32 across = grid->stride * 64 - 7, *offset = grid->offset[col];

		offset[MAZE_UP] = -8U;
		offset[MAZE_DOWN] = 8;
		offset[MAZE_RIGHT] = col == 7 ? across : 1;
		offset[MAZE_LEFT] = col == 0 ? -across : -1U;
		for (u32 move = MAZE_MOVES; move < MAZE_ALL_MOVES; move++)
			offset[move] = offset[maze_beside(move, 0)] + offset[maze_beside(move, 1)];
	}
}

/* Bit N of the result says whether byte N of eight is nonzero. */
static inline u64 nonzero_bytes(const u8 *bytes)
{
	u64 word = maze_get_word(bytes);

	/*
	 * Adding 0x7f to a byte's low seven bits sets its top bit unless they are all 0. The
	 * multiplication then shifts the eight top bits side by side into the highest byte.
	 */
	word |= (word & MAZE_EACH_BYTE(0x7f)) + MAZE_EACH_BYTE(0x7f);
	return (word & MAZE_EACH_BYTE(0x80)) * 0x0002040810204081ULL >> 56;
}

/* These two give the nonzero cells of one tile of a band. */
static inline u64 tile_of_bytes(const u8 *bytes)
{
	u64 tile = 0;

#pragma GCC unroll 8
	for (u32 row = 0; row < 8; row++)
		tile |= nonzero_bytes(bytes + row * MAZE_BAND_BYTES) << row * 8;
	return tile;
}

static inline u64 tile_of_bits(const u8 *bytes)
{
	u64 tile = 0;

#pragma GCC unroll 8
	for (u32 row = 0; row < 8; row++)
		tile |= (u64)bytes[row * MAZE_BAND_BYTES] << row * 8;
	/* The client has the leftmost cell in the highest bit, and a tile has it in the lowest. */
	return maze_mirror(tile);
}

static bool zero_is_wall(const struct maze_grid *grid)
{
	return grid->flags & (MAZE_LOAD_ZERO_IS_WALL | MAZE_LOAD_COSTS);
}

/**
 * maze_grid_pack() - put a band of the client's cells into the grid
 * @grid: the grid
 * @from: the band's top left cell, which is also that of a tile
 * @band: eight rows of %MAZE_BAND_BYTES. What lies beyond the grid's edges is ignored.
 */
void maze_grid_pack(struct maze_grid *grid, struct maze_point from, const u8 *band)
{
	const u32 width = grid->flags & MAZE_LOAD_BITS ? 1 : 8, stride = grid->stride;
	const u64 invert = zero_is_wall(grid) ? 0 : ~0ULL;
	u64 inside = ~0ULL >> (64 - 8 * min_t(u32, grid->rows - from.row, 8));
	u32 tile = maze_tile(maze_cell(grid, from)), cols = grid->cols - from.col;
	u32 tiles = min_t(u32, DIV_ROUND_UP(cols, 8), MAZE_BAND_BYTES / width);

	for (; tiles--; band += width, tile += stride, cols -= 8) {
		u64 nonzero = width == 1 ? tile_of_bits(band) : tile_of_bytes(band);

		if (cols < 8)
			inside &= MAZE_EACH_BYTE((1U << cols) - 1);
		grid->open[tile] = (nonzero ^ invert) & inside;
		for (u32 row = 0; grid->costs && row < 8; row++)
			memcpy(&grid->costs[tile * 64 + row * 8], band + row * MAZE_BAND_BYTES, 8);
	}
}

/* The cells of @tile that are open, and so is the one below. */
static u64 open_pairs(const struct maze_grid *grid, u32 tile)
{
	return grid->open[tile] & (grid->open[tile] >> 8 | grid->open[tile + 1] << 56);
}

/* Whether the top left cell of some open square lies in @tile. */
static bool has_square(const struct maze_grid *grid, u32 tile)
{
	u64 pairs = open_pairs(grid, tile), beyond = open_pairs(grid, tile + grid->stride);

	return pairs & ((pairs & ~MAZE_LEFT_COLUMN) >> 1 | (beyond & MAZE_LEFT_COLUMN) << 7);
}

/* For a grid that has just been filled. */
void maze_grid_count_squares(struct maze_grid *grid)
{
	for (u32 tile = 0; tile + grid->stride + 1 < grid->tiles; tile++) {
		grid->square_tiles += has_square(grid, tile);
		if (tile % MAZE_SLICE == 0)
			maze_yield();
	}
}

/* A square that has a cell in @tile begins there, or in a tile above or to the left. */
static u32 square_tiles_near(const struct maze_grid *grid, u32 tile)
{
	const u32 left = tile - grid->stride;

	return has_square(grid, tile) + has_square(grid, tile - 1) + has_square(grid, left) +
	       has_square(grid, left - 1);
}

/* Gives @cell the @value that its byte or bit would have had in the load. */
void maze_grid_edit(struct maze_grid *grid, u32 cell, u8 value)
{
	grid->square_tiles -= square_tiles_near(grid, maze_tile(cell));
	if (grid->costs)
		grid->costs[cell] = value;
	if (!value == zero_is_wall(grid))
		maze_clear(grid->open, cell);
	else
		maze_set(grid->open, cell);
	grid->square_tiles += square_tiles_near(grid, maze_tile(cell));
}
