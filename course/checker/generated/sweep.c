// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The sweep: each field of each call takes each value at which checks go wrong. The call is made
 * twice, on a file that is in the middle of something, and further calls then show what it has
 * left.
 */
#include "../watched/watched.h"
#include "generated.h"

/* The grid that the file has, and the one that a swept load brings. Each has 8 x n cells. */
#define OLD_GRID	"..#...../#.#.##.#/#......."
#define NEW_GRID	"..../.##./..../#..."
#define MOST_VALUES	80
/* A larger grid takes a right driver noticeable time in an emulator. */
#define MOST_CHEAP	(1 << 17)

/* On this grid, a map, a stack and the list of starts are each too large for kmalloc(). */
#define LARGE_ROWS	1100
#define LARGE_COLS	1000
#define MANY_STARTS	600000

/* Small numbers, for the grids' sides, cells and records, and the edges of each size of integer. */
static const u64 boundaries[] = {
	0, 1, 2, 3, 4, 5, 7, 8, 9, 11, 12, 13, 16, 23, 24, 25, 32, 36, 255, 256, 257,
	12000, 12012, 65535, 65536, 65537, 1 << 24, (1 << 24) + 1, 1 << 29, (1 << 30) - 4, 1 << 30,
	INT32_MAX, 1U << 31, (1U << 31) + 1, UINT32_MAX - 1, UINT32_MAX,
	1ULL << 32, (1ULL << 32) + 1, 1ULL << 63, UINT64_MAX,
};

static const char orders[][STRAIGHT_MOVES + 1] = {
	"LDRU", "URDD", "UURD", "RDLL", "urdl", "URDX", "XRDL", "URD", "U", "\0\0\0L", "\0RDL",
	"U\0DL", "\0R",
};

/* Gives the values that @field takes, and how many there are. */
static u32 values_for(enum field field, u64 *values)
{
	static const u64 addresses[] = { 0, 1, UINTPTR_MAX, (uintptr_t)0xffffffff81000000 };
	static const u64 numbers[] = { 7, 8, 17, 65, 129, RESERVED_REQUEST };
	static const u64 magics[] = { MAZE_IOC_MAGIC - 1, MAZE_IOC_MAGIC & 0x7f, 0xff };
	u32 count = 0;

	switch (field) {
	case ADDRESS:
		memcpy(values, addresses, sizeof(addresses));
		return ARRAY_SIZE(addresses);
	case NUMBER:
		memcpy(values, numbers, sizeof(numbers));
		return ARRAY_SIZE(numbers);
	case MAGIC:
		memcpy(values, magics, sizeof(magics));
		return ARRAY_SIZE(magics);
	case ORDER:
		for (; count < ARRAY_SIZE(orders); count++) {
			u32 order;

			memcpy(&order, orders[count], sizeof(order));
			values[count] = order;
		}
		return count;
	case FLAGS:
	case QUERY_FLAGS:
	case RESERVED:
		for (; count < 32; count++)
			values[count] = BIT(count);
		return count;
	default:
		for (; count < ARRAY_SIZE(boundaries) && boundaries[count] <= fields[field].most;
		     count++)
			values[count] = boundaries[count];
		return count;
	}
}

u64 random_boundary(enum field field)
{
	u64 values[MOST_VALUES], value;
	const u32 count = values_for(field, values);
	const bool is_size = field == ROWS || field == COLS || field == STARTS || field == GOALS;

	do
		value = values[random_below(count)];
	while (is_size && value > 32 && value <= MAZE_MAX_ENDS);
	return value;
}

static struct call *add(struct sequence *sequence, enum verb verb)
{
	struct call *call = &sequence->calls[sequence->count++];

	*call = (struct call){ verb };
	if (verbs[verb].fields & ENDPOINTS)
		set_ends(call, (struct maze_point){ 0, 1 }, (struct maze_point){ 2, 3 });
	return call;
}

/* A valid call. */
static struct call usual_call(enum verb verb)
{
	struct sequence one = {};
	struct call call = *add(&one, verb);

	if (verb == LOAD)
		strcpy(call.drawing, NEW_GRID);
	if (verb == FLOOD)
		set(&call, STARTS, 2);
	if (verb == WRITE)
		set(&call, BYTES, 2 * sizeof(struct maze_edit));
	return call;
}

/* Calls that the driver need not have yet are passed over when the case is played. */
static void try_call(struct call call, bool has_grid)
{
	static struct sequence sequence;

	/* What is too large to send must be refused in any case, or else cannot be read. */
	if (value_of(&call, ROWS) * value_of(&call, COLS) > 2 * MOST_CHEAP ||
	    value_of(&call, STARTS) > MOST_CHEAP)
		set(&call, ADDRESS, 0);
	sequence.count = 0;
	if (has_grid) {
		struct call *load = add(&sequence, LOAD);

		strcpy(load->drawing, OLD_GRID);
		if (has_learnt(PAUSING))
			set(load, STEPS, 3);
		if (call.verb == FLOOD)
			add(&sequence, FLOOD);
		set(add(&sequence, READ), BYTES, sizeof(struct maze_point));
	}
	sequence.calls[sequence.count++] = call;
	sequence.calls[sequence.count++] = call;
	add(&sequence, INFO);
	set(add(&sequence, READ), BYTES, 64);
	add(&sequence, MAP);
	add(&sequence, RESUME);
	add(&sequence, SOLVE);
	try_sequence(&sequence);
}

static void sweep_field(enum verb verb, enum field field)
{
	u64 values[MOST_VALUES];
	const u32 count = values_for(field, values);

	for (u32 i = 0; i < count; i++) {
		struct call call = usual_call(verb);

		set(&call, field, values[i]);
		try_call(call, true);
	}
}

void sweep(enum stage_number stage, u32 verb_mask, u32 field_mask)
{
	begin_trials(stage);
	/*
	 * With fences, even a read just past one of the driver's arrays is seen. A map cannot have
	 * one.
	 */
	if (host_port >= 0 && field_mask & ENDPOINTS && stage != MAPPING)
		begin_order(WATCH_FENCE_AFTER, 0, 0);
	for (enum verb verb = 0; verb < VERBS; verb++)
		for (enum field field = 0; field < FIELDS; field++)
			if (verb_mask & BIT(verb) && has_learnt(verbs[verb].stage) &&
			    field_mask & verbs[verb].fields & BIT(field))
				sweep_field(verb, field);
	end_trials();
}

void sweep_without_grid(enum stage_number stage, u32 verb_mask)
{
	begin_trials(stage);
	for (enum verb verb = 0; verb < VERBS; verb++) {
		struct call call = usual_call(verb);

		if (!(verb_mask & BIT(verb)) || !has_learnt(verbs[verb].stage))
			continue;
		try_call(call, false);
		if (verb == WRITE) {
			set(&call, BYTES, sizeof(struct maze_edit) + 1);
			try_call(call, false);
		}
	}
	end_trials();
}

static void try_size(enum verb verb, size_t size)
{
	const size_t ours = _IOC_SIZE(verbs[verb].request);
	struct call call = usual_call(verb);

	set(&call, SIZE, size);
	try_call(call, true);
	for (u32 last = 0; last < 2 && size > ours; last++) {
		set(&call, EXTRA, last ? size - 1 : ours);
		try_call(call, true);
	}
}

void sweep_sizes(enum stage_number stage, u32 verb_mask, bool longer)
{
	begin_trials(stage);
	for (enum verb verb = 0; verb < VERBS; verb++) {
		const size_t ours = _IOC_SIZE(verbs[verb].request);
		const size_t sizes[] = {
			0,	  1,   8,   ours - 8, ours - 1,	     ours + 1,
			ours + 8, 128, 256, 4096,     _IOC_SIZEMASK,
		};

		if (!ours || !(verb_mask & BIT(verb)) || !has_learnt(verbs[verb].stage))
			continue;
		for (size_t i = 0; i < ARRAY_SIZE(sizes); i++)
			if (longer ? sizes[i] > ours : sizes[i] <= ours)
				try_size(verb, sizes[i]);
	}
	end_trials();
}

/* Some mistakes show only with both sides at their limits, such as a product that overflows. */
void sweep_rows_and_cols(void)
{
	static const u32 sides[] = { 0, 1, 4096, 4097, 16384, 16385, 65536, 65537, 1U << 31 };

	begin_trials(ERRORS);
	for (size_t i = 0; i < ARRAY_SIZE(sides) * ARRAY_SIZE(sides); i++) {
		const u64 rows = sides[i / ARRAY_SIZE(sides)], cols = sides[i % ARRAY_SIZE(sides)];
		struct call call = usual_call(LOAD);

		set_ends(&call, (struct maze_point){}, (struct maze_point){});
		set(&call, ROWS, rows);
		set(&call, COLS, cols);
		/* The sizes between are near no limit, and take a driver long to allocate. */
		if (rows * cols <= MOST_CHEAP || rows * cols >= MAZE_MAX_CELLS)
			try_call(call, true);
	}
	end_trials();
}

static struct call *add_far(struct sequence *sequence, enum verb verb, u32 turn)
{
	struct call *call = add(sequence, verb);

	set_ends(call, (struct maze_point){ LARGE_ROWS - 1, LARGE_COLS - 1 - turn },
		 (struct maze_point){ LARGE_ROWS - 2, turn });
	return call;
}

/* The farthest cell is 65,536 moves away. Then the same grid is loaded again, and has no map. */
static void flood_far(void)
{
	static struct sequence sequence;

	for (u32 turn = 0; turn < 2; turn++) {
		struct call *load = add(&sequence, LOAD);

		set_ends(load, (struct maze_point){}, (struct maze_point){});
		set(load, ROWS, 2);
		set(load, COLS, MAZE_MAX_SIDE);
		add(&sequence, MAP);
		set(add(&sequence, FLOOD), START_COL, 0);
		add(&sequence, MAP);
	}
	try_sequence(&sequence);
}

/* The second time, a call finds what the first has left, and must free or reuse it. */
void twice_on_large_grid(enum stage_number stage)
{
	static struct sequence sequence;
	struct call *load = add_far(&sequence, LOAD, 0);

	begin_trials(stage);
	set(load, ROWS, LARGE_ROWS);
	set(load, COLS, LARGE_COLS);
	set(load, STEPS, MOST_CHEAP);
	for (u32 turn = 0; turn < 2; turn++) {
		if (stage == MAPPING) {
			set(add_far(&sequence, FLOOD, turn), STARTS, MANY_STARTS + turn);
			add(&sequence, MAP);
			continue;
		}
		if (stage == WRITING) {
			set(add_far(&sequence, WRITE, 2 + turn), BYTES, 1 << 29 | 1 << 28);
			set(add_far(&sequence, SOLVE, 0), STEPS, MOST_CHEAP);
		}
		set(add(&sequence, RESUME), STEPS, MOST_CHEAP);
		add(&sequence, MARKS);
		add(&sequence, READ);
	}
	try_sequence(&sequence);
	if (stage == MAPPING)
		flood_far();
	end_trials();
}
