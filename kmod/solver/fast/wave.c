// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Breadth-first search for a flood without goals. Such a flood gives no path, so no cell needs a
 * parent, and the cells at one distance may be taken in any order.
 *
 * Those cells are the wave. An entry of it is a mask of cells in one tile, which all move on at
 * once with shifts and masks; the entry then holds their untouched neighbours in that tile. Cells
 * beyond the tile's edge are set aside as crossings, and join the wave only when all of it has
 * moved. By then their own tile's entry has claimed many of them, which keeps the entries few.
 */
#include "../array.h"
#include "../search.h"

/* Room is made for so many entries at a time. */
#define BATCH		256

/* The processor is told to fetch what the entry so many places further on will need. */
#define LOOK_AHEAD	16

/**
 * struct entry - some cells of one tile
 * @cells: their bits
 * @tile: the tile
 * @corner: the place of the tile's top left cell in the map
 */
struct entry {
	u64 cells;
	u32 tile;
	u32 corner;
};

/**
 * struct wave - the search's own state
 * @entries: the wave. Entries move on in turn, and those that are left with cells close up.
 * @count: its length before this turn
 * @turn: the entry that is to move on next
 * @kept: how many of those before it are left with cells, which are at the next distance
 * @taken: the cells of the entry at @turn that are in the map already
 * @crossings: entries whose cells are still untouched, and may be claimed by others first
 * @crossing_count: how many
 * @distance: the moves from the nearest start to the wave
 * @places: for each bit of a tile, how far its cell lies from the tile's corner in the map
 */
struct wave {
	struct maze_array entries;
	u32 count;
	u32 turn;
	u32 kept;
	u64 taken;
	struct maze_array crossings;
	u32 crossing_count;
	u32 distance;
	u32 places[64];
};

static bool wave_suits(const struct maze_grid *grid, const struct maze_query *query,
		       const struct maze_task *task)
{
	return task->floods && !task->goal_count &&
	       grid->rows * grid->cols >= MAZE_LEAST_TUNED_CELLS;
}

static int reserve(struct maze_solver *solver, struct maze_array *array, u32 entries)
{
	return maze_array_reserve(&solver->account, array, entries, sizeof(struct entry));
}

static struct entry *entry_at(const struct maze_array *array, u32 index)
{
	return maze_array_at(array, index, sizeof(struct entry));
}

static u32 left_in_block(u32 index)
{
	return maze_array_run(index, sizeof(struct entry));
}

static int wave_reserve(struct maze_solver *solver, void *state, u32 starts)
{
	struct wave *wave = state;

	return reserve(solver, &wave->entries, starts);
}

static void wave_release(struct maze_solver *solver, void *state)
{
	struct wave *wave = state;

	maze_array_free(&solver->account, &wave->entries);
	maze_array_free(&solver->account, &wave->crossings);
}

static void wave_add_start(struct maze_solver *solver, u32 cell)
{
	struct maze_point corner = maze_point_of(&solver->grid, maze_tile(cell) * 64);
	struct wave *wave = solver->state;

	if (!maze_test(solver->untouched, cell))
		return;
	maze_clear(solver->untouched, cell);
	*entry_at(&wave->entries, wave->count++) = (struct entry){
		maze_bit(cell), maze_tile(cell), corner.row * solver->grid.cols + corner.col
	};
}

static void wave_begin(struct maze_solver *solver)
{
	struct wave *wave = solver->state;

	*wave = (struct wave){ .entries = wave->entries, .crossings = wave->crossings };
	for (u32 bit = 0; bit < 64; bit++)
		wave->places[bit] = bit / 8 * solver->grid.cols + bit % 8;
	maze_set(solver->untouched, solver->task.start);
	wave_add_start(solver, solver->task.start);
}

/*
 * How many entries move_on() may take next. It runs through the arrays with pointers, so none of
 * those may leave its block. An entry makes up to four crossings, so where their block has less
 * room than that, this fills it up with empty ones.
 */
static u32 next_batch(struct wave *wave)
{
	u32 most = min_t(u32, wave->count - wave->turn, BATCH);

	while (left_in_block(wave->crossing_count) < MAZE_MOVES)
		*entry_at(&wave->crossings, wave->crossing_count++) = (struct entry){};
	most = min_t(u32, most, left_in_block(wave->crossing_count) / MAZE_MOVES);
	most = min_t(u32, most, left_in_block(wave->turn));
	return min_t(u32, most, left_in_block(wave->kept));
}

/* Puts up to @steps cells in the map, moves up to @most entries on, and returns the steps left. */
static u32 move_on(struct maze_solver *solver, struct wave *wave, u32 steps, u32 most)
{
	const u32 stride = solver->grid.stride, cols = solver->grid.cols, distance = wave->distance;
	struct entry *first = entry_at(&wave->entries, wave->turn), *at = first, *end = at + most;
	struct entry *first_kept = entry_at(&wave->entries, wave->kept), *kept = first_kept;
	struct entry *first_crossing = entry_at(&wave->crossings, wave->crossing_count);
	struct entry *crossing = first_crossing;
	u32 *map = solver->flood.map->distances;
	u64 *untouched = solver->untouched, taken = wave->taken;
	u32 last = solver->cell;

	for (; at != end && steps; at++, taken = 0) {
		const u64 cells = at->cells;
		const u32 tile = at->tile, corner = at->corner;
		const u64 up = cells << 56 & untouched[tile - 1];
		const u64 down = cells >> 56 & untouched[tile + 1];
		const u64 left = (cells & MAZE_LEFT_COLUMN) << 7 & untouched[tile - stride];
		const u64 right = (cells & MAZE_RIGHT_COLUMN) >> 7 & untouched[tile + stride];
		const u64 inside = maze_spread(cells, ~0ULL, ~0ULL, ~0ULL, ~0ULL) & untouched[tile];
		u64 rest = cells & ~taken;

		if (end - at > LOOK_AHEAD) {
			const struct entry *soon = at + LOOK_AHEAD;

			prefetch(&untouched[soon->tile]);
			prefetch(&map[soon->corner + wave->places[__ffs64(soon->cells)]]);
		}
		do {
			last = __ffs64(rest);
			map[corner + wave->places[last]] = distance;
			rest &= rest - 1;
		} while (--steps && rest);
		last += tile * 64;
		if (rest) {
			taken = cells & ~rest;
			break;
		}

		/* Each entry is written, but kept only if it has cells. That saves branches. */
		untouched[tile] &= ~inside;
		*kept = (struct entry){ inside, tile, corner };
		kept += !!inside;
		if (!(up | down | left | right))
			continue;
		*crossing = (struct entry){ up, tile - 1, corner - 8 * cols };
		crossing += !!up;
		*crossing = (struct entry){ down, tile + 1, corner + 8 * cols };
		crossing += !!down;
		*crossing = (struct entry){ left, tile - stride, corner - 8 };
		crossing += !!left;
		*crossing = (struct entry){ right, tile + stride, corner + 8 };
		crossing += !!right;
	}
	solver->cell = last;
	wave->taken = taken;
	wave->turn += at - first;
	wave->kept += kept - first_kept;
	wave->crossing_count += crossing - first_crossing;
	return steps;
}

/* Lets the last @count crossings claim their cells and join the wave. */
static void cross(struct maze_solver *solver, struct wave *wave, u32 count)
{
	const u32 *map = solver->flood.map->distances;

	while (count--) {
		struct entry entry = *entry_at(&wave->crossings, --wave->crossing_count);

		/* The wave is about to cross a new tile, so have its part of the map fetched. */
		if (solver->untouched[entry.tile] == solver->grid.open[entry.tile])
			for (u32 bit = 7; bit < 64; bit += 8)
				prefetch(map + entry.corner + wave->places[bit]);
		entry.cells &= solver->untouched[entry.tile];
		solver->untouched[entry.tile] &= ~entry.cells;
		*entry_at(&wave->entries, wave->kept) = entry;
		wave->kept += !!entry.cells;
	}
}

static int wave_advance(struct maze_solver *solver, u32 steps)
{
	struct wave *wave = solver->state;

	/* A step is a cell put in the map. Crossings are not steps, so a slice limits them too. */
	for (u32 crossed = 0; crossed < MAZE_SLICE;) {
		if (wave->turn < wave->count) {
			u32 left;

			if (!steps)
				break;
			if (reserve(solver, &wave->crossings,
				    wave->crossing_count + MAZE_MOVES * (BATCH + 1)))
				return -ENOMEM;
			left = move_on(solver, wave, steps, next_batch(wave));
			solver->result.steps += steps - left;
			steps = left;
		} else if (wave->crossing_count) {
			u32 most = min_t(u32, wave->crossing_count, BATCH);

			if (reserve(solver, &wave->entries, wave->kept + most))
				return -ENOMEM;
			cross(solver, wave, most);
			crossed += most;
		} else if (wave->kept) {
			wave->count = wave->kept;
			wave->turn = 0;
			wave->kept = 0;
			wave->distance++;
		} else {
			solver->result.status = MAZE_NO_PATH;
			break;
		}
	}
	return 0;
}

static int wave_mark_waiting(const struct maze_solver *solver, u64 *plane)
{
	const struct wave *wave = solver->state;

	for (u32 i = 0; i < max_t(u32, wave->count, wave->kept); i++) {
		const struct entry *entry = entry_at(&wave->entries, i);
		u64 taken = i == wave->turn ? wave->taken : 0;

		if (i < wave->kept || i >= wave->turn)
			plane[entry->tile] |= entry->cells & ~taken;
		if (maze_killed_at(i))
			return -EINTR;
	}
	for (u32 i = 0; i < wave->crossing_count; i++) {
		const struct entry *entry = entry_at(&wave->crossings, i);

		plane[entry->tile] |= entry->cells & solver->untouched[entry->tile];
		if (maze_killed_at(i))
			return -EINTR;
	}
	return 0;
}

const struct maze_search maze_wave_bfs = {
	.algorithm	= MAZE_BFS,
	.suits		= wave_suits,
	.state_size	= sizeof(struct wave),
	.reserve	= wave_reserve,
	.release	= wave_release,
	.begin		= wave_begin,
	.add_start	= wave_add_start,
	.advance	= wave_advance,
	.mark_waiting	= wave_mark_waiting,
};
