// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A client for trying a driver by hand. Each word on the command line sets a field or makes a call.
 * It uses descriptor 3, which the shell opens, so the file outlives each run.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "maze.h"

#define COUNT(array)	(sizeof(array) / sizeof((array)[0]))
#define MOST_PRINTED	4096
#define BUFFER_BYTES	(1 << 26)
/* A long write has this many good records, and then one that is outside every grid. */
#define GOOD_RECORDS	1000

enum field {
	QUERY_FLAGS, ALGORITHM, ROWS, COLS, FLAGS, RESERVED, STARTS, GOALS, VALUE, BYTES, ADDRESS,
	SIZE, EXTRA, DIRECTION, MAGIC, NUMBER, FIELDS
};

/* Each of these takes a number, which holds for the next call alone. */
static const struct {
	const char *name, *help;
} fields[FIELDS] = {
	[QUERY_FLAGS] = { "query_flags", "the query's flags" },
	[ALGORITHM] = { "algorithm", "the query's algorithm" },
	[ROWS] = { "rows", "a load's rows; the cells after its drawing are zero" },
	[COLS] = { "cols", "a load's columns" },
	[FLAGS] = { "flags", "a load's flags" },
	[RESERVED] = { "reserved", "a load's reserved field" },
	[STARTS] = { "starts", "a flood's start_count; they are start and goal by turns" },
	[GOALS] = { "goals", "a flood's goal_count; their address is 0" },
	[VALUE] = { "value", "the value that write gives to its cells" },
	[BYTES] = { "bytes", "the count of a read or write, or the size of the marks' buffer" },
	[ADDRESS] = { "address", "the address of the cells, starts, marks or bytes" },
	[SIZE] = { "size", "the struct's size, in the request's number" },
	[EXTRA] = { "extra", "which byte of the struct to set to 1" },
	[DIRECTION] = { "direction", "the direction, in the request's number" },
	[MAGIC] = { "magic", "the magic byte, in the request's number" },
	[NUMBER] = { "number", "the request's own number" },
};

static struct {
	bool is_set;
	uint64_t value;
} next_call[FIELDS];

static int device = 3;
static struct maze_query query;
/* The word that is being carried out, and what follows its "=". */
static const char *name, *value;
/* What the call sends or receives besides its struct. Each call has a new one, of zeroes. */
static void *buffer;

static uint64_t field_or(enum field field, uint64_t usual)
{
	return next_call[field].is_set ? next_call[field].value : usual;
}

static uintptr_t buffer_address(void)
{
	return field_or(ADDRESS, (uintptr_t)buffer);
}

/* Whether the call will be given the buffer, which must then have room. */
static bool uses_buffer(uint64_t bytes)
{
	if (!next_call[ADDRESS].is_set && bytes > BUFFER_BYTES)
		errx(2, "%s has no room for so much; try it after address=0", name);
	return !next_call[ADDRESS].is_set;
}

/* Prints the errno of a call that has failed. */
static int failed(long returned)
{
	if (returned < 0)
		printf("%s: %s\n", name, strerrorname_np(errno) ?: "an unknown errno");
	return returned < 0;
}

static uint64_t amount(void)
{
	char *end;
	uint64_t given = strtoull(value, &end, strncmp(value, "0x", 2) ? 10 : 16);

	if (*end || end == value)
		errx(2, "%s needs a number, as in %s=4", name, name);
	return given;
}

static struct maze_point point(void)
{
	struct maze_point given;
	char extra;

	if (sscanf(value, "%u,%u%c", &given.row, &given.col, &extra) != 2)
		errx(2, "%s needs a row and a column, as in %s=0,2", name, name);
	return given;
}

static void set_file(void)
{
	device = (int)amount();
}

static void set_start(void)
{
	query.start = point();
}

static void set_goal(void)
{
	query.goal = point();
}

static void set_order(void)
{
	if (strlen(value) != sizeof(query.order))
		errx(2, "order needs four letters, as in order=DRUL");
	for (size_t i = 0; i < sizeof(query.order); i++)
		query.order[i] = value[i] == '0' ? 0 : value[i];
}

static void set_limit(void)
{
	query.stack_limit = amount();
}

static void set_steps(void)
{
	query.max_steps = amount();
}

static void set_background(void)
{
	query.flags |= MAZE_QUERY_BACKGROUND;
}

static struct maze_query query_to_send(struct maze_query usual)
{
	usual.flags = field_or(QUERY_FLAGS, usual.flags);
	usual.algorithm = field_or(ALGORITHM, usual.algorithm);
	return usual;
}

/* Sends a copy of @argument that has room for any size, and returns true if the call succeeds. */
static bool request(unsigned long usual, void *argument)
{
	uint8_t copy[_IOC_SIZEMASK + 1] __attribute__((__aligned__(8))) = {};
	unsigned long number =
		_IOC(field_or(DIRECTION, _IOC_DIR(usual)), field_or(MAGIC, _IOC_TYPE(usual)),
		     field_or(NUMBER, _IOC_NR(usual)), field_or(SIZE, _IOC_SIZE(usual)));

	memcpy(copy, argument, _IOC_SIZE(usual));
	if (next_call[EXTRA].is_set)
		copy[next_call[EXTRA].value % sizeof(copy)] = 1;
	if (failed(ioctl(device, number, copy)))
		return false;
	memcpy(argument, copy, _IOC_SIZE(usual));
	return true;
}

/* Makes a request, and prints the result that it leaves in @result, a part of @argument. */
static void search(unsigned long which, void *argument, const struct maze_result *result)
{
	static const char *const statuses[] = {
		"no status", "found", "no path", "stack full", "paused", "running",
	};

	if (!request(which, argument))
		return;
	printf("%s: %s, steps %llu, depth %u, peak_depth %u, cell %u,%u, path_cells %u\n", name,
	       statuses[result->status < COUNT(statuses) ? result->status : 0], result->steps,
	       result->depth, result->peak_depth, result->cell.row, result->cell.col,
	       result->path_cells);
}

static void ask_info(void)
{
	struct maze_info info = {};

	if (request(MAZE_IOC_INFO, &info))
		printf("info: %u x %u cells, in %llu bytes\n", info.rows, info.cols,
		       info.bytes_held);
}

static void ask_load(void)
{
	struct maze_load load = { .cells = buffer_address(), .cols = strcspn(value, "/") };
	uint8_t *walls = buffer;

	for (const char *row = value; *row; row += load.cols + (row[load.cols] == '/')) {
		if (strcspn(row, "/") != load.cols || strspn(row, "SG.#") != load.cols)
			errx(2, "load needs rows of one length, made of S, G, . and #");
		for (uint32_t col = 0; col < load.cols; col++) {
			*walls++ = row[col] == '#';
			if (row[col] == 'S')
				query.start = (struct maze_point){ load.rows, col };
			if (row[col] == 'G')
				query.goal = (struct maze_point){ load.rows, col };
		}
		load.rows++;
	}
	load.rows = field_or(ROWS, load.rows);
	load.cols = field_or(COLS, load.cols);
	load.flags = field_or(FLAGS, 0);
	load.reserved = field_or(RESERVED, 0);
	load.query = query_to_send(query);
	uses_buffer((uint64_t)load.rows * load.cols);
	search(MAZE_IOC_LOAD, &load, &load.result);
}

static void ask_solve(void)
{
	struct maze_solve solve = { .query = query_to_send(query) };

	search(MAZE_IOC_SOLVE, &solve, &solve.result);
}

static void ask_resume(void)
{
	struct maze_resume resume = { .max_steps = query.max_steps };

	search(MAZE_IOC_RESUME, &resume, &resume.result);
}

static void ask_result(void)
{
	struct maze_result result = {};

	search(MAZE_IOC_RESULT, &result, &result);
}

static void ask_flood(void)
{
	struct maze_point *starts = buffer;
	struct maze_flood flood = {
		.starts = buffer_address(),
		.start_count = field_or(STARTS, 1),
		.goal_count = field_or(GOALS, 0),
		.query = query_to_send((struct maze_query){ .algorithm = MAZE_BFS }),
	};

	if (uses_buffer(flood.start_count * sizeof(*starts)))
		for (uint32_t i = 0; i < flood.start_count; i++)
			starts[i] = i % 2 ? query.goal : query.start;
	search(MAZE_IOC_FLOOD, &flood, &flood.result);
}

static void ask_read(void)
{
	const struct maze_point *path = buffer;
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): it may be meant to be no address. */
	ssize_t bytes = read(device, (void *)buffer_address(), field_or(BYTES, BUFFER_BYTES));
	size_t cells = 0;

	if (failed(bytes))
		return;
	printf("read:");
	for (; cells < bytes / sizeof(*path) && cells < MOST_PRINTED; cells++)
		printf(" %u,%u", path[cells].row, path[cells].col);
	if (cells * sizeof(*path) < (size_t)bytes)
		printf(" (%zd bytes in all)", bytes);
	putchar('\n');
}

static void ask_marks(void)
{
	struct maze_marks marks = { buffer_address(), field_or(BYTES, BUFFER_BYTES) };
	const uint8_t *cells = buffer;
	struct maze_info info;

	if (!request(MAZE_IOC_MARKS, &marks) || failed(ioctl(device, MAZE_IOC_INFO, &info)))
		return;
	for (uint32_t i = 0; i < info.rows * info.cols && i < MOST_PRINTED; i++)
		printf("%c%s", cells[i] <= MAZE_MARK_TRIED ? "#.o*x"[cells[i]] : '?',
		       (i + 1) % info.cols ? "" : "\n");
}

static void write_edits(struct maze_point first, struct maze_point second)
{
	struct maze_edit *edits = buffer;
	ssize_t bytes;

	for (size_t i = 0; i < GOOD_RECORDS; i++)
		edits[i] = (struct maze_edit){ i % 2 ? second : first, field_or(VALUE, 1) };
	edits[GOOD_RECORDS].cell = (struct maze_point){ UINT32_MAX, UINT32_MAX };
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): it may be meant to be no address. */
	bytes = write(device, (void *)buffer_address(), field_or(BYTES, sizeof(*edits)));
	if (!failed(bytes))
		printf("%s: wrote %zd bytes\n", name, bytes);
}

static void ask_wall(void)
{
	write_edits(point(), point());
}

static void ask_write(void)
{
	write_edits(query.start, query.goal);
}

static void ask_poll(void)
{
	struct pollfd watched = { .fd = device, .events = POLLIN };

	if (!failed(poll(&watched, 1, -1)))
		printf("poll: %s\n", watched.revents & POLLIN ? "readable" : "an error");
}

static void ask_map(void)
{
	struct maze_info info;
	uint32_t *map;
	size_t size;

	if (failed(ioctl(device, MAZE_IOC_INFO, &info)))
		return;
	size = sizeof(*map) * info.rows * info.cols;
	/* A length of 0 would be refused before the driver is asked. */
	map = mmap(NULL, size ?: 1, PROT_READ, MAP_SHARED, device, 0);
	if (failed(map == MAP_FAILED ? -1 : 0))
		return;
	for (size_t i = 0; i < size / sizeof(*map) && i < MOST_PRINTED; i++) {
		if (map[i] == MAZE_UNREACHED)
			putchar('#');
		else
			printf("%u", map[i]);
		putchar((i + 1) % info.cols ? ' ' : '\n');
	}
	munmap(map, size ?: 1);
}

struct word {
	const char *name;
	void (*act)(void);
	const char *help;
};

static const struct word
	settings[] = { { "start", set_start, "start=ROW,COL sets the start" },
		       { "goal", set_goal, "goal=ROW,COL sets the goal; both are 0,0 at first" },
		       { "order", set_order,
			 "order=DRUL sets the order of the moves; 0 is a zero byte" },
		       { "limit", set_limit, "limit=N sets stack_limit" },
		       { "steps", set_steps, "steps=N sets max_steps" },
		       { "background", set_background, "sets MAZE_QUERY_BACKGROUND" },
		       { "file", set_file, "file=N uses another descriptor" },
		       {} },
	calls[] = { { "info", ask_info, "MAZE_IOC_INFO" },
		    { "load", ask_load,
		      "load=S.#/..G loads a drawing, whose S and G set the start and goal" },
		    { "solve", ask_solve, "MAZE_IOC_SOLVE" },
		    { "resume", ask_resume, "MAZE_IOC_RESUME" },
		    { "result", ask_result, "MAZE_IOC_RESULT" },
		    { "marks", ask_marks,
		      "MAZE_IOC_MARKS: # wall, . untouched, o waiting, * path, x tried" },
		    { "flood", ask_flood, "MAZE_IOC_FLOOD, from the start" },
		    { "read", ask_read, "reads the rest of the path" },
		    { "wall", ask_wall, "wall=ROW,COL writes an edit that makes this cell a wall" },
		    { "write", ask_write,
		      "writes edits of the start and the goal by turns, 1000 good ones at most" },
		    { "poll", ask_poll, "waits until the file is readable" },
		    { "map", ask_map, "maps the flood's distances, and prints them" },
		    {} };

static int print_help(void)
{
	puts("usage: exec 3<>/dev/maze; ask WORD...\nThe calls:");
	for (const struct word *word = calls; word->name; word++)
		printf("  %-12s %s\n", word->name, word->help);
	puts("For all calls after them:");
	for (const struct word *word = settings; word->name; word++)
		printf("  %-12s %s\n", word->name, word->help);
	puts("For the next call alone, each with =NUMBER:");
	for (enum field field = 0; field < FIELDS; field++)
		printf("  %-12s %s\n", fields[field].name, fields[field].help);
	return 2;
}

static const struct word *find(const struct word *word)
{
	while (word->name && strcmp(word->name, name) != 0)
		word++;
	return word->name ? word : NULL;
}

static void make_call(const struct word *call)
{
	if (fcntl(device, F_GETFD) < 0)
		errx(2, "descriptor %d is not open; run 'exec %d<>/dev/maze' first", device,
		     device);
	buffer = calloc(1, BUFFER_BYTES);
	if (!buffer)
		errx(2, "there is no memory for a buffer");
	call->act();
	free(buffer);
	memset(next_call, 0, sizeof(next_call));
	/* If the next call crashes the guest, this one's answer is already out. */
	fflush(stdout);
}

static void set_field(void)
{
	enum field field = 0;

	while (strcmp(fields[field].name, name) != 0)
		if (++field == FIELDS)
			errx(2, "there is no word '%s'; 'ask' alone lists them", name);
	next_call[field].is_set = true;
	next_call[field].value = amount();
}

int main(int argc, char **argv)
{
	if (argc < 2)
		return print_help();
	for (char **rest = argv + 1; *rest; rest++) {
		name = strsep(rest, "=");
		value = *rest ?: "";
		if (find(calls))
			make_call(find(calls));
		else if (find(settings))
			find(settings)->act();
		else
			set_field();
	}
	return 0;
}
