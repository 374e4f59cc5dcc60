// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The table of calls and their fields, from which all cases are made, and their words for `ask`. */
#include "generated.h"

#define ANY_IOCTL	(BIT(SIZE) | BIT(EXTRA) | REQUEST_PARTS)
#define QUERY		(ENDPOINTS | BIT(ORDER) | BIT(LIMIT) | BIT(STEPS) | BIT(QUERY_FLAGS) | \
			 BIT(ALGORITHM))
#define GRID		(BIT(ROWS) | BIT(COLS) | BIT(FLAGS) | BIT(RESERVED) | BIT(ADDRESS))
#define LISTS		(BIT(STARTS) | BIT(GOALS) | BIT(ADDRESS))
#define BUFFER		(BIT(BYTES) | BIT(ADDRESS))
/* What read and MARKS offer, unless the call says otherwise. */
#define AMPLE_BYTES	(1 << 26)

const struct verb_entry verbs[VERBS] = {
	[INFO]	 = { "info", "INFO", MAZE_IOC_INFO, LOADING, ANY_IOCTL },
	[LOAD]	 = { "load", "LOAD", MAZE_IOC_LOAD, LOADING, ANY_IOCTL | QUERY | GRID },
	[SOLVE]	 = { "solve", "SOLVE", MAZE_IOC_SOLVE, LOADING, ANY_IOCTL | QUERY },
	[RESUME] = { "resume", "RESUME", MAZE_IOC_RESUME, ERRORS, ANY_IOCTL | BIT(STEPS) },
	[MARKS]	 = { "marks", "MARKS", MAZE_IOC_MARKS, ERRORS, ANY_IOCTL | BUFFER },
	[FLOOD]	 = { "flood", "FLOOD", MAZE_IOC_FLOOD, MAPPING,
		     ANY_IOCTL | ENDPOINTS | LISTS | BIT(QUERY_FLAGS) | BIT(ALGORITHM) },
	[RESULT] = { "result", "RESULT", MAZE_IOC_RESULT, WAITING, ANY_IOCTL },
	[READ]	 = { "read", "read", 0, LOADING, BUFFER },
	[WRITE]	 = { "write", "write", 0, WRITING, ENDPOINTS | BUFFER | BIT(VALUE) },
	[MAP]	 = { "map", "mmap", 0, MAPPING, 0 },
};

const struct field_entry fields[FIELDS] = {
	[START_ROW]	= { "start", UINT32_MAX, LOADING },
	[START_COL]	= { "start", UINT32_MAX, LOADING },
	[GOAL_ROW]	= { "goal", UINT32_MAX, LOADING },
	[GOAL_COL]	= { "goal", UINT32_MAX, LOADING },
	[ORDER]		= { "order", UINT32_MAX, LOADING },
	[LIMIT]		= { "limit", UINT32_MAX, STACK },
	[STEPS]		= { "steps", UINT64_MAX, PAUSING },
	[QUERY_FLAGS]	= { "query_flags", UINT32_MAX, ERRORS },
	[ALGORITHM]	= { "algorithm", UINT32_MAX, ERRORS },
	[ROWS]		= { "rows", UINT32_MAX, LOADING },
	[COLS]		= { "cols", UINT32_MAX, LOADING },
	[FLAGS]		= { "flags", UINT32_MAX, LOADING },
	[RESERVED]	= { "reserved", UINT32_MAX, ERRORS },
	[STARTS]	= { "starts", UINT32_MAX, MAPPING },
	[GOALS]		= { "goals", UINT32_MAX, MAPPING },
	[VALUE]		= { "value", UINT32_MAX, WRITING },
	[BYTES]		= { "bytes", UINT64_MAX, LOADING },
	[ADDRESS]	= { "address", UINTPTR_MAX, ERRORS },
	[SIZE]		= { "size", _IOC_SIZEMASK, ERRORS },
	[EXTRA]		= { "extra", _IOC_SIZEMASK, ERRORS },
	[DIRECTION]	= { "direction", _IOC_DIRMASK, ERRORS },
	[MAGIC]		= { "magic", _IOC_TYPEMASK, ERRORS },
	[NUMBER]	= { "number", _IOC_NRMASK, ERRORS },
};

/* The value that the call sets, or else the usual one, as `ask` has it. */
u64 value_of(const struct call *call, enum field field)
{
	const unsigned long request = verbs[call->verb].request;
	const size_t cols = strcspn(call->drawing, "/");
	const u64 usual[FIELDS] = {
		[ROWS] = (strlen(call->drawing) + 1) / (cols + 1),
		[COLS] = cols,
		[ALGORITHM] = call->verb == FLOOD ? MAZE_BFS : MAZE_DFS,
		[STARTS] = 1,
		[VALUE] = 1,
		[BYTES] = call->verb == WRITE ? sizeof(struct maze_edit) : AMPLE_BYTES,
		[SIZE] = _IOC_SIZE(request),
		[DIRECTION] = _IOC_DIR(request),
		[MAGIC] = _IOC_TYPE(request),
		[NUMBER] = _IOC_NR(request),
	};

	return is_set(call, field) ? call->values[field] : usual[field];
}

/* A flood's starts and a write's cells are the start and the goal, by turns. */
struct maze_point end_of(const struct call *call, u32 index)
{
	const u64 *values = call->values + (index % 2 ? GOAL_ROW : START_ROW);

	return (struct maze_point){ values[0], values[1] };
}

struct maze_query query_in(const struct call *call)
{
	const u32 order = value_of(call, ORDER);
	struct maze_query query = {
		.algorithm = value_of(call, ALGORITHM), .flags = value_of(call, QUERY_FLAGS),
	};

	if (call->verb == FLOOD)
		return query;
	query.start = end_of(call, 0);
	query.goal = end_of(call, 1);
	query.stack_limit = value_of(call, LIMIT);
	query.max_steps = value_of(call, STEPS);
	memcpy(query.order, &order, sizeof(order));
	return query;
}

/* A load's bytes are those of its drawing, and then zeroes. */
void fill_cells(const struct call *call, u8 *cells)
{
	const size_t count = value_of(call, ROWS) * value_of(call, COLS);
	size_t done = 0;

	memset(cells, 0, count);
	for (const char *at = call->drawing; *at && done < count; at++)
		if (*at != '/')
			cells[done++] = *at == '#';
}

static void print_order(FILE *out, u32 order)
{
	const char *letters = (const char *)&order;

	fputs(" order=", out);
	for (size_t i = 0; i < sizeof(order); i++)
		fputc(letters[i] ?: '0', out);
}

/* In `ask`, these words hold for all later calls. @held has their values so far. */
static void print_lasting(FILE *out, const struct call *call, u64 *held)
{
	for (enum field field = START_ROW; field <= STEPS; field++) {
		const bool is_cell = BIT(field) & ENDPOINTS;
		const u64 *values = call->values + field;

		if (!(verbs[call->verb].fields & BIT(field)) || field == START_COL ||
		    field == GOAL_COL ||
		    !memcmp(values, held + field, (1 + is_cell) * sizeof(*values)))
			continue;
		memcpy(held + field, values, (1 + is_cell) * sizeof(*values));
		if (is_cell)
			fprintf(out, " %s=%llu,%llu", fields[field].word, values[0], values[1]);
		else if (field == ORDER)
			print_order(out, *values);
		else
			fprintf(out, " %s=%llu", fields[field].word, *values);
	}
}

/* The command that repeats @sequence. The text lasts until the next call. */
const char *words_of(const struct sequence *sequence, const char *after_each)
{
	static char text[8192];
	FILE *out = fmemopen(text, sizeof(text), "w");
	u64 held[FIELDS] = {};
	bool in_background = false, has_two_files = false;
	u32 file = 0;

	EXPECT(out);
	for (u32 i = 0; i < sequence->count; i++)
		has_two_files |= sequence->calls[i].file;
	fprintf(out, "exec 3<>/dev/maze%s; ask", has_two_files ? " 4<>/dev/maze" : "");
	for (const struct call *call = sequence->calls; call < sequence->calls + sequence->count;
	     call++) {
		if (call->file != file)
			fprintf(out, " file=%u", 3 + call->file);
		file = call->file;
		print_lasting(out, call, held);
		for (enum field field = STEPS + 1; field < FIELDS; field++)
			if (is_set(call, field))
				fprintf(out,
					call->values[field] > UINT16_MAX * 256 ? " %s=%#llx" :
										 " %s=%llu",
					fields[field].word, call->values[field]);
		fprintf(out, *call->drawing ? " %s=%s" : " %s", verbs[call->verb].word,
			call->drawing);
		in_background |= value_of(call, QUERY_FLAGS) == MAZE_QUERY_BACKGROUND;
		if (in_background && verbs[call->verb].fields & BIT(STEPS))
			fputs(" poll result", out);
		fputs(after_each, out);
	}
	fclose(out);
	return text;
}
