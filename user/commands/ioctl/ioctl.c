// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

#include "commands/commands.h"
#include "call.h"
#include "file_calls.h"
#include "query_flags.h"

#define MARKS_SHOWN	4096
#define NO_MARK		0xff

static union {
	struct maze_load load;
	struct maze_marks marks;
	struct maze_flood flood;
	u8 bytes[ARGUMENT_BYTES];
} argument;

/* This command is about the device, so it never falls back to the local engine. */
static int open_engine(struct engine *engine, const struct options *options, int access)
{
	struct engine_settings settings;
	u64 fd = 0;

	if (!options->value[FLAG_FD]) {
		if (parse_engine_flags(&settings, options, ENGINE_DEVICE))
			return STATUS_BAD;
		settings.takes_any_device = true;
		return engine_open(engine, &settings, access);
	}
	if (options->value[FLAG_DEVICE] || options->value[FLAG_ENGINE])
		return fail(STATUS_BAD,
			    "--fd is already open, so it takes no --device or --engine");
	*engine = (struct engine){ .ops = &device_engine };
	if (option_number(options, FLAG_FD, 0, INT_MAX, &fd))
		return STATUS_BAD;
	engine->fd = (int)fd;
	return STATUS_OK;
}

/*
 * Points a load at the puzzle's bits if its flags ask for those, and returns whether the grid is
 * all there. The driver would give EFAULT for one that is not, but the local engine would crash.
 */
static bool aim_load(struct maze_load *load, const struct puzzle *puzzle, const u8 *bytes)
{
	if (load->cells != (uintptr_t)(puzzle->costs ?: bytes))
		return false;
	if (!(load->flags & MAZE_LOAD_BITS))
		return (u64)load->rows * load->cols <= puzzle_cells(puzzle);
	load->cells = (uintptr_t)puzzle->walls;
	return (u64)load->rows * row_bytes(load->cols) <= puzzle->rows * row_bytes(puzzle->cols);
}

/* Whether a flood's lists are all there. */
static bool ends_are_there(const struct maze_flood *listed)
{
	const struct maze_flood *sent = &argument.flood;

	return sent->starts == listed->starts && sent->start_count <= listed->start_count &&
	       sent->goals == listed->goals && sent->goal_count <= listed->goal_count;
}

static int call_named(struct engine *engine, const struct layout *layout, char **words, int count,
		      const struct options *options)
{
	const bool floods = layout->request == MAZE_IOC_FLOOD;
	struct maze_point *ends[ENDS] = {};
	struct maze_flood listed = {};
	struct puzzle puzzle = {};
	int status = STATUS_OK;
	u8 *marks = NULL, *bytes = NULL;
	bool can_follow;

	if (layout->request == MAZE_IOC_LOAD) {
		status = load_from_file(&argument.load, &puzzle, &bytes, count ? *words++ : "-",
					options);
		count -= count > 0;
	}
	if (floods) {
		status = flood_from_flags(&listed, ends, options);
		argument.flood = listed;
	}
	if (layout->request == MAZE_IOC_MARKS) {
		/*
		 * Asking for the grid's size would be a second call, so make room for the largest.
		 * Pages that are never written take no memory.
		 */
		marks = memset(must(malloc(MAZE_MAX_CELLS)), NO_MARK, MARKS_SHOWN + 1);
		argument.marks = (struct maze_marks){ (uintptr_t)marks, MAZE_MAX_CELLS };
	}
	if (!status)
		status = fields_from_flags(layout, &argument, options);
	for (int i = 0; i < count && !status; i++) {
		char *value = words[i], *name = strsep(&value, "=");

		status = value ? layout_set(layout, &argument, name, value) :
				 fail(STATUS_BAD, "expected FIELD=VALUE, not '%s'", name);
	}
	can_follow = floods ? ends_are_there(&listed) :
			      !puzzle.walls || aim_load(&argument.load, &puzzle, bytes);
	if (!status && !can_follow && engine->ops != &device_engine)
		status = fail(STATUS_BAD, "only the device can be sent a %s that is not there",
			      floods ? "list" : "grid");

	if (!status)
		status = show_ioctl(engine, layout->request, argument.bytes,
				    _IOC_SIZE(layout->request), can_follow);
	if (!status && marks) {
		const u8 *end = memchr(marks, NO_MARK, MARKS_SHOWN + 1);
		const size_t shown = end ? end - marks : MARKS_SHOWN;

		show_bytes(end ? "marks" : "the first marks", marks, shown);
		show_hex_briefly("marks", marks, shown);
	}
	free(ends[START]);
	free(ends[GOAL]);
	free(marks);
	free(bytes);
	puzzle_free(&puzzle);
	return status;
}

/* The calls that are not a request by name. Only a kernel survives raw's bytes. */
static const struct other_call {
	const char *verb;
	int (*make)(struct engine *engine, char **words, int count, const struct options *options);
	int access;
	bool needs_device;
} other_calls[] = {
	{ "read", call_read, O_RDONLY, false },
	{ "write", call_write, O_WRONLY, false },
	{ "poll", call_poll, O_RDONLY, true },
	{ "map", call_map, O_RDONLY, true },
	{ "raw", call_raw, O_RDONLY, true },
};

/* Of the flags that describe a maze and its search, the ones that go into this call. */
static u64 flags_of_call(const struct layout *layout, const char *verb)
{
	const u64 query = QUERY_FLAGS | TAKES(START) | TAKES(GOAL) | TAKES(ONE_BASED) |
			  TAKES(DIAGONAL) | TAKES(BACKGROUND);

	switch (layout ? layout->request : 0) {
	case MAZE_IOC_LOAD:
		return query | READING_FLAGS;
	case MAZE_IOC_SOLVE:
	case MAZE_IOC_FLOOD:
		return query;
	case MAZE_IOC_RESUME:
		return TAKES(MAX_STEPS);
	default:
		return strcasecmp(verb, "write") ? 0 : TAKES(ONE_BASED);
	}
}

static int check_flags(const struct layout *layout, const char *verb, const struct options *options)
{
	const u64 always = ENGINE_FLAGS | TAKES(FD) | TAKES(QUIET);

	if (strcasecmp(verb, "flood") != 0 &&
	    (option_count(options, FLAG_START) > 1 || option_count(options, FLAG_GOAL) > 1))
		return fail(STATUS_BAD, "only a flood takes more than one --start or --goal");
	return options_refuse(options, ~(always | flags_of_call(layout, verb)), "on this call");
}

static int refuse_verb(const char *verb)
{
	char verbs[1024] = "";

	for (u32 i = 0; layout_number(i); i++)
		append(verbs, "%s, ", verb_of(layout_number(i)));
	for (char *letter = verbs; *letter; letter++)
		*letter = (char)tolower((u8)*letter);
	append(verbs, "read, write, poll, map or raw");
	if (!*verb)
		return fail(STATUS_BAD, "ioctl needs %s", verbs);
	return fail(STATUS_BAD, "'%s' is no call, nor a request that %s; ioctl needs %s", verb,
		    "maze.h defines with an _IO macro", verbs);
}

static int run(const struct options *options)
{
	const char *verb = options->operand_count ? options->operands[0] : "";
	const struct layout *layout;
	char **words = options->operands + 1;
	int count = options->operand_count - 1, status;
	const struct other_call *other = NULL;
	struct engine engine;

	for (size_t i = 0; i < ARRAY_SIZE(other_calls); i++)
		if (!strcasecmp(verb, other_calls[i].verb))
			other = &other_calls[i];
	layout = other ? NULL : layout_of_verb(verb);
	if (!layout && !other)
		return refuse_verb(verb);
	if (layout && layout_of_request(layout->request) != layout)
		return fail(STATUS_BAD, "%s has the same number as %s; give each its own",
			    layout->name, layout_of_request(layout->request)->name);
	if (check_flags(layout, verb, options))
		return STATUS_BAD;
	status = open_engine(&engine, options, other ? other->access : O_RDONLY);
	if (status)
		return status;
	if (layout)
		status = call_named(&engine, layout, words, count, options);
	else if (other->needs_device && engine.ops != &device_engine)
		status = fail(STATUS_BAD, "%s needs the device", other->verb);
	else
		status = other->make(&engine, words, count, options);
	end_brief_line();
	/* The descriptor of --fd may be one that is still needed, such as standard output. */
	if (!options->value[FLAG_FD])
		engine.ops->close(&engine);
	return status;
}

const struct command ioctl_command = {
	.name		= "ioctl",
	.operands	= "CALL [FIELD=VALUE]...",
	.max_operands	= INT_MAX,
	.summary	= "make one call to the device, and show it in full",
	.flags		= SEARCH_FLAGS | TAKES(FD) | TAKES(BACKGROUND),
	.run		= run,
	.help =
	"CALL is info, load FILE, solve, flood, resume, result, marks, read [BYTES],\n"
	"write ROW,COL=NUMBER..., poll [MS], map [BYTES [OFFSET]] or\n"
	"raw REQUEST [HEX | int=NUMBER | u8=NUMBER ... u64=NUMBER | value=NUMBER].\n"
	"A request that you add to maze.h works by name. -q prints one line.\n"
	"The default search is dfs, or bfs for a flood, which takes many endpoints.\n"
	"Values go to the driver unchecked. The status is 1 if it gives an errno, and\n"
	"the last line then says which field is to blame, if one is.\n"
	"\n"
	"Examples:\n"
	"  mazectl ioctl load maze.txt reserved=1 query.flags=moves\n"
	"  mazectl ioctl raw '_IOR(0xE7, 0, 40)'\n"
	"  exec 3<>/dev/maze\n"
	"  mazectl ioctl --fd 3 load maze.txt --max-steps 5\n"
	"  mazectl ioctl --fd 3 resume\n"
	"  mazectl ioctl --fd 3 write 2,3=1\n"
	"  mazectl ioctl --fd 3 flood --start 1,1 --start 7,7\n",
};
