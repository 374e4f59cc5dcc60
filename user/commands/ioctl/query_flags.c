// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stdio.h>
#include <stdlib.h>

#include "query_flags.h"
#include "write/names.h"

static const enum flag end_flags[ENDS] = { FLAG_START, FLAG_GOAL };

int set_cell(const char *value, u32 base, struct maze_point *point)
{
	char *row = must(strdup(value)), *comma = strchr(row, ',');
	u64 numbers[2];
	bool valid;

	if (comma)
		*comma = '\0';
	valid = comma && parse_any_number(row, &numbers[0]) &&
		parse_any_number(comma + 1, &numbers[1]);
	free(row);
	if (!valid)
		return fail(STATUS_BAD, "expected a cell as ROW,COL, not '%s'", value);
	*point = (struct maze_point){ numbers[0] - base, numbers[1] - base };
	return STATUS_OK;
}

/*
 * For the readers, -1,0 counts from the end. This command lets it through to the driver as it is.
 */
static bool is_negative_cell(const char *value)
{
	return value && strchr(value, ',') && strchr(value, '-') && strpbrk(value, "0123456789");
}

/* The grid, and the endpoints as far as the file gives them. The caller frees the grid's @bytes. */
int load_from_file(struct maze_load *load, struct puzzle *puzzle, u8 **bytes, const char *file,
		   const struct options *options)
{
	struct read_options read = {};
	int status;

	status = parse_read_flags(&read, options);
	if (status)
		return status;
	read.unchecked = true;
	status = puzzle_read(puzzle, file, &read);
	if (status)
		return status;

	if (!puzzle->costs)
		*bytes = puzzle_unpack(puzzle, must(malloc(puzzle_cells(puzzle))));
	*load = (struct maze_load){
		.cells = (uintptr_t)(puzzle->costs ?: *bytes),
		.rows = puzzle->rows, .cols = puzzle->cols,
		.flags = puzzle->costs ? MAZE_LOAD_COSTS : 0,
		.query = { .start = puzzle->starts[0], .goal = puzzle->goals[0] },
	};
	return STATUS_OK;
}

/* Lists every --start and --goal in @ends, which the caller frees, and points the flood at them. */
int flood_from_flags(struct maze_flood *flood, struct maze_point *ends[ENDS],
		     const struct options *options)
{
	int status = STATUS_OK;

	for (int end = START; end < ENDS; end++) {
		u32 count = option_count(options, end_flags[end]);

		ends[end] = count ? must(calloc(count, sizeof(**ends))) : NULL;
		for (u32 i = 0; i < count && !status; i++)
			status = set_cell(option_text(options, end_flags[end], i),
					  !!options->value[FLAG_ONE_BASED], &ends[end][i]);
	}
	*flood = (struct maze_flood){
		.starts = (uintptr_t)ends[START], .start_count = option_count(options, FLAG_START),
		.goals = (uintptr_t)ends[GOAL], .goal_count = option_count(options, FLAG_GOAL),
		.query.algorithm = MAZE_BFS,
	};
	return status;
}

static int set_flags(const struct layout *layout, void *argument, const struct options *options)
{
	u32 diagonal = DIAGONAL_NONE, bits;
	char flags[16];

	if (option_choice(options, FLAG_DIAGONAL, diagonal_name, &diagonal))
		return STATUS_BAD;
	bits = diagonal_flag(diagonal);
	if (options->value[FLAG_BACKGROUND])
		bits |= MAZE_QUERY_BACKGROUND;
	snprintf(flags, sizeof(flags), "%u", bits);
	return bits ? layout_set(layout, argument, "query.flags", flags) : STATUS_OK;
}

int fields_from_flags(const struct layout *layout, void *argument, const struct options *options)
{
	static const struct {
		enum flag flag;
		const char *field;
	} plain[] = {
		{ FLAG_ALGORITHM, "algorithm" }, { FLAG_ORDER, "order" },
		{ FLAG_STACK_LIMIT, "stack_limit" }, { FLAG_MAX_STEPS, "max_steps" },
	};
	const bool loads = layout->request == MAZE_IOC_LOAD;
	struct maze_query *query = loads ? &((struct maze_load *)argument)->query :
					   &((struct maze_solve *)argument)->query;
	int status = set_flags(layout, argument, options);

	for (size_t i = 0; i < ARRAY_SIZE(plain) && !status; i++)
		if (options->value[plain[i].flag])
			status = layout_set(layout, argument, plain[i].field,
					    options->value[plain[i].flag]);

	for (int end = START; end < ENDS && !status; end++) {
		const char *value = options->value[end_flags[end]];

		if (!value || layout->request == MAZE_IOC_FLOOD ||
		    (loads && !is_negative_cell(value)))
			continue;
		status = set_cell(value, !!options->value[FLAG_ONE_BASED],
				  end == START ? &query->start : &query->goal);
	}
	return status;
}
