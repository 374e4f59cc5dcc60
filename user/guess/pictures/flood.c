// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A paint bucket, as a drawing program has it: a breadth-first search over pixels of one paint. */
#include "base/memory.h"
#include "stages.h"

struct flood flood_of_walls(const struct puzzle *draft)
{
	return (struct flood){
		.rows = draft->rows,
		.cols = draft->cols,
		.paint = puzzle_unpack(draft, must(large_malloc(puzzle_cells(draft)))),
		.pixels = must(calloc(puzzle_cells(draft), sizeof(u32))),
	};
}

/* The same for a part of the picture. Its pixels count from the corner of @box. */
struct flood flood_of_box(const struct puzzle *draft, struct box box)
{
	struct flood flood = {
		.rows = box.bottom - box.top + 1,
		.cols = box.right - box.left + 1,
		.paint = must(malloc(box_area(box))),
		.pixels = must(calloc(box_area(box), sizeof(u32))),
	};
	size_t pixel = 0;

	for_each_point(point, box)
		flood.paint[pixel++] = puzzle_is_open(draft, point) ? PAINT_OPEN : PAINT_WALL;
	return flood;
}

void flood_free(struct flood *flood)
{
	free(flood->paint);
	free(flood->pixels);
}

/* Spreads from the seeds over the paint @from, by the first @moves of &enum move. */
void flood_spread(struct flood *flood, u8 from, u8 to, u32 moves)
{
	for (u32 done = 0; done < flood->count; done++) {
		struct maze_point point = flood_point(flood, flood->pixels[done]);

		for (u32 move = 0; move < moves; move++) {
			struct maze_point next = point_after(point, move);
			u32 pixel = next.row * flood->cols + next.col;

			if (next.row < flood->rows && next.col < flood->cols &&
			    flood->paint[pixel] == from)
				flood_seed(flood, pixel, to + move);
		}
	}
}

/* Paints the region that @pixel is in. */
void flood_from(struct flood *flood, u32 pixel, u8 to, u32 moves)
{
	u8 from = flood->paint[pixel];

	flood->count = 0;
	flood_seed(flood, pixel, to);
	flood_spread(flood, from, to, moves);
}

struct box flood_bounds(const struct flood *flood)
{
	struct box box = { flood->rows, flood->cols, 0, 0 };

	for (u32 i = 0; i < flood->count; i++)
		box = box_union(box, box_of(flood_point(flood, flood->pixels[i])));
	return box;
}

/* The pixel from which the flood came to @pixel, which must be no seed. */
u32 flood_step_back(const struct flood *flood, u32 pixel)
{
	struct maze_point point =
		point_after(flood_point(flood, pixel), opposite_move(flood->paint[pixel] % MOVES));

	return point.row * flood->cols + point.col;
}

void flood_paint_box(struct flood *flood, struct box box, u8 to)
{
	for_each_point(point, box)
		flood->paint[(size_t)point.row * flood->cols + point.col] = to;
}
