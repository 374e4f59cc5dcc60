// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The local engine keeps its reason for a refusal. The driver gives its reason only to the kernel's
 * log, which most users cannot read. So a call that the driver has refused is made again on a local
 * copy of the file's grid, where the same checks run. Their reason counts only if they give the
 * same answer as the driver did.
 */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/report.h"
#include "blame.h"
#include "call.h"
#include "header.h"

#define NO_FIELD	"no field that mazectl can find; dmesg may have the reason"
#define UNHANDLED	"maze.h has this request, so its handler is missing, or gave ENOTTY"
#define UNSEEN_WALL	"an endpoint is probably on a wall; mazectl cannot see the walls just now"

static void show_reason(const char *reason)
{
	show("to blame   %s\n", reason);
	show_briefly("(%s)", reason);
}

struct maze_info info_of(struct engine *engine)
{
	struct maze_info info = {};

	return engine_call(engine, MAZE_IOC_INFO, &info) ? (struct maze_info){} : info;
}

/* Any request that could tell this would be refused, and add a line of ours to the kernel's log. */
static bool is_edited(const struct engine *device)
{
	char name[64], line[64];
	bool edited = false;
	FILE *state;

	snprintf(name, sizeof(name), "/proc/self/fdinfo/%d", device->fd);
	state = fopen(name, "r");
	if (!state)
		return false;
	while (fgets(line, sizeof(line), state))
		edited |= strstr(line, "maze-state:") && strstr(line, "edited");
	fclose(state);
	return edited;
}

/* The marks show the walls. After an edit there are none, and during a search they would wait. */
static bool fetch_marks(struct engine *device, u8 *marks, size_t cells)
{
	struct maze_marks request = { (uintptr_t)marks, cells };
	struct pollfd file = { .fd = device->fd, .events = POLLIN };

	if (is_edited(device) || poll(&file, 1, 0) != 1)
		return false;
	return !engine_call(device, MAZE_IOC_MARKS, &request);
}

/* Loads @cells into @copy, with a search from an open cell to itself, since a load needs one. */
static void load_copy(struct engine *copy, const struct maze_info *info, const u8 *cells, u32 flags,
		      size_t open_cell)
{
	const struct maze_point open = { open_cell / info->cols, open_cell % info->cols };
	struct maze_load load = {
		.cells = (uintptr_t)cells, .rows = info->rows, .cols = info->cols, .flags = flags,
		.query = { .start = open, .goal = open },
	};

	local_rehearse(copy, MAZE_IOC_LOAD, &load, MAZE_MAX_CELLS);
}

/* The size of the grid in @info, or 0 if there is none. The driver may be a student's. */
static size_t cells_of(const struct maze_info *info)
{
	const u64 cells = (u64)info->rows * info->cols;

	return cells <= MAZE_MAX_CELLS ? cells : 0;
}

/* Gives @copy a grid without walls, of the size in @info. */
static void copy_size(struct engine *copy, const struct maze_info *info, u32 flags)
{
	u8 *cells;

	if (!cells_of(info))
		return;
	cells = must(calloc(cells_of(info), 1));
	load_copy(copy, info, cells, flags, 0);
	free(cells);
}

/* Gives @copy the device's grid. Returns false if it could not see the walls, and left them out. */
static bool copy_grid(struct engine *copy, struct engine *device, const struct maze_info *info)
{
	const size_t cells = cells_of(info);
	u8 *marks = must(calloc(cells + 1, 1));
	const bool seen = cells && fetch_marks(device, marks, cells);
	size_t open_cell = 0;

	if (seen) {
		while (open_cell < cells && marks[open_cell] == MAZE_MARK_WALL)
			open_cell++;
		load_copy(copy, info, marks, MAZE_LOAD_ZERO_IS_WALL, open_cell);
	} else {
		copy_size(copy, info, 0);
	}
	free(marks);
	return seen;
}

/* The local engine would crash on a bad address, except for 0, which it refuses. */
static void forget_addresses(unsigned long request, void *argument)
{
	struct maze_flood *flood = argument;
	struct maze_load *load = argument;

	if (_IOC_NR(request) == _IOC_NR(MAZE_IOC_LOAD))
		load->cells = 0;
	if (_IOC_NR(request) == _IOC_NR(MAZE_IOC_FLOOD)) {
		flood->starts = 0;
		flood->goals = 0;
	}
}

static bool has_endpoints_on_loaded_grid(unsigned long request)
{
	return _IOC_NR(request) == _IOC_NR(MAZE_IOC_SOLVE) ||
	       _IOC_NR(request) == _IOC_NR(MAZE_IOC_FLOOD);
}

static const char *with_doubt(const char *reason)
{
	static char text[512];

	snprintf(text, sizeof(text), "%s; an earlier endpoint may also be on a wall", reason);
	return text;
}

static void blame_device(struct engine *device, unsigned long request, void *argument,
			 bool can_follow, int err)
{
	const struct maze_info info = info_of(device);
	struct engine copy = { .ops = &local_engine };
	const struct layout *layout = layout_of_request(request);
	bool walls_unseen = false;
	int again;

	/* What does not answer MAZE_IOC_INFO is some other driver, with other rules. */
	if (!info.max_side)
		return;
	if (err == -ENOTTY && layout && layout->request == request) {
		show_reason(UNHANDLED);
		return;
	}
	if (has_endpoints_on_loaded_grid(request) && err == -EINVAL)
		walls_unseen = !copy_grid(&copy, device, &info);
	else
		copy_size(&copy, &info, 0);
	if (!can_follow)
		forget_addresses(request, argument);
	/* The copy's marks must not be written, and no check of a field needs their address. */
	if (_IOC_NR(request) == _IOC_NR(MAZE_IOC_MARKS))
		((struct maze_marks *)argument)->cells = 0;

	again = local_rehearse(&copy, request, argument, info.max_cells);
	if (again == err && walls_unseen && strstr(local_refusal(), "outside"))
		show_reason(with_doubt(local_refusal()));
	else if (again == err)
		show_reason(local_refusal());
	else
		show_reason(!again && walls_unseen ? UNSEEN_WALL : NO_FIELD);
	copy.ops->close(&copy);
}

void blame_ioctl(struct engine *engine, unsigned long request, void *argument, bool can_follow,
		 int err)
{
	/* The other errors are about the file's state or the machine's, and not about a field. */
	if (err != -EINVAL && err != -EFBIG && err != -ERANGE && err != -ENOTTY)
		return;
	if (engine->ops == &local_engine)
		show_reason(local_refusal());
	else
		blame_device(engine, request, argument, can_follow, err);
}

/* Whether a grid loaded with @flags takes as much of the edits as the driver has @taken. */
static bool copy_agrees(const struct maze_info *info, u32 flags, const void *edits, size_t size,
			ssize_t taken)
{
	struct engine copy = { .ops = &local_engine };
	bool agrees;

	copy_size(&copy, info, flags);
	agrees = copy.ops->write(&copy, edits, size) == taken;
	copy.ops->close(&copy);
	return agrees;
}

void blame_write(struct engine *engine, const void *edits, size_t size, ssize_t taken)
{
	const struct maze_info info = info_of(engine);

	/* No request tells whether the grid was loaded as bytes or as bits, so try both. */
	if (engine->ops == &local_engine || copy_agrees(&info, 0, edits, size, taken) ||
	    copy_agrees(&info, MAZE_LOAD_BITS, edits, size, taken))
		show_reason(local_refusal());
	else
		show_reason(NO_FIELD);
}

void blame_map(const struct maze_info *info, u64 size, u64 offset)
{
	show_reason(local_check_mapping(info, offset, size) ? local_refusal() : NO_FIELD);
}
