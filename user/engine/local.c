// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The engine in this process: the driver's own solver, without the driver's locks and waiting. So
 * it finishes even a background search before the call returns.
 */
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "engine.h"
#include "solver/checks.h"
#include "solver/requests.h"

static const struct maze_limits usual_limits = {
	.max_cells = MAZE_MAX_CELLS,
	.max_steps = MAZE_DEFAULT_MAX_STEPS,
	.max_background = 1,
};

static __thread char last_refusal[160];

void maze_note_refusal(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(last_refusal, sizeof(last_refusal), format, arguments);
	va_end(arguments);
}

const char *local_refusal(void)
{
	return last_refusal;
}

/* A process is preempted, and its signals are delivered, without its help. */
bool maze_yield(void)
{
	return false;
}

u32 maze_calling_user(void)
{
	return 0;
}

void *maze_alloc(struct maze_account *account, size_t size)
{
	u8 *memory = large_malloc(size);

	if (!memory)
		return NULL;
	/*
	 * The kernel's memory has no page faults, and solve_ns should not, so touch each page now.
	 * A compiler may turn malloc() and memset() into calloc(), which does not.
	 */
	explicit_bzero(memory, size);
	account->held += size;
	return memory;
}

void maze_free(struct maze_account *account, void *memory, size_t size)
{
	if (memory)
		account->held -= size;
	free(memory);
}

struct maze_map *maze_map_create(struct maze_account *account, size_t size)
{
	struct maze_map *map = large_malloc(sizeof(*map) + size);

	if (!map)
		return NULL;
	map->distances = memset(map + 1, 0xff, size);
	account->held += sizeof(*map) + size;
	return map;
}

void maze_map_put(struct maze_map *map)
{
	free(map);
}

/* Of all bad addresses, only 0 is noticed. */
size_t maze_copy_in(void *to, u64 address, size_t size)
{
	if (!address)
		return size;
	memcpy(to, (const void *)(uintptr_t)address, size);
	return 0;
}

size_t maze_copy_out(u64 address, const void *from, size_t size)
{
	if (!address)
		return size;
	memcpy((void *)(uintptr_t)address, from, size);
	return 0;
}

static int set_up_load(struct engine *engine, const struct maze_load *load,
		       const struct maze_limits *limits)
{
	struct maze_solver *solver;
	int err = maze_request_load(&solver, load, limits);

	if (err)
		return err;
	maze_destroy(engine->solver);
	engine->solver = solver;
	return 0;
}

/* Makes all of a request but its search. If there is one, this says where its @result goes. */
static int set_up(struct engine *engine, unsigned int request, void *argument,
		  const struct maze_limits *limits, struct maze_result **result)
{
	struct maze_solver *solver = engine->solver;
	struct maze_resume *resume = argument;
	struct maze_solve *solve = argument;
	struct maze_flood *flood = argument;
	struct maze_load *load = argument;
	int err = maze_check_request_size(request);

	if (err)
		return err;
	switch (UNSIZED(request)) {
	case UNSIZED(MAZE_IOC_INFO):
		maze_describe_grid(solver, argument);
		maze_describe_limits(limits, argument);
		return 0;
	case UNSIZED(MAZE_IOC_LOAD):
		*result = &load->result;
		return set_up_load(engine, load, limits);
	case UNSIZED(MAZE_IOC_SOLVE):
		*result = &solve->result;
		return maze_request_solve(solver, &solve->query, limits);
	case UNSIZED(MAZE_IOC_RESUME):
		*result = &resume->result;
		return maze_request_resume(solver, resume->max_steps, limits);
	case UNSIZED(MAZE_IOC_MARKS):
		return maze_request_marks(solver, argument);
	case UNSIZED(MAZE_IOC_FLOOD):
		*result = &flood->result;
		return maze_request_flood(solver, flood, limits);
	case UNSIZED(MAZE_IOC_RESULT):
		return maze_request_result(solver, argument);
	default:
		return maze_refuse_unknown_request(request);
	}
}

static int local_call(struct engine *engine, unsigned long request, void *argument)
{
	struct maze_limits limits = usual_limits;
	struct maze_result *result = NULL;
	int err;

	limits.only_paths = engine->only_paths;
	err = set_up(engine, request, argument, &limits, &result);
	if (err || !result)
		return err;
	return maze_run(engine->solver, result);
}

int local_rehearse(struct engine *engine, unsigned long request, void *argument, u64 max_cells)
{
	struct maze_limits limits = usual_limits;
	struct maze_result *unused;

	limits.max_cells = min_t(u64, max_cells, MAZE_MAX_CELLS);
	return set_up(engine, request, argument, &limits, &unused);
}

int local_check_mapping(const struct maze_info *info, u64 offset, u64 length)
{
	const u64 page = sysconf(_SC_PAGESIZE), bytes = sizeof(u32) * info->rows * info->cols;

	return maze_check_mapping(offset, length, DIV_ROUND_UP(bytes, page) * page);
}

static ssize_t local_read(struct engine *engine, void *buffer, size_t size)
{
	return maze_request_read(engine->solver, (uintptr_t)buffer, size);
}

static ssize_t local_write(struct engine *engine, const void *edits, size_t size)
{
	return maze_request_write(engine->solver, (uintptr_t)edits, size);
}

static int local_map(struct engine *engine, size_t size, const u32 **distances)
{
	if (!engine->solver || !engine->solver->flood.map)
		return -ENODATA;
	*distances = engine->solver->flood.map->distances;
	return 0;
}

static void local_unmap(const u32 *distances, size_t size)
{
}

static void local_close(struct engine *engine)
{
	maze_destroy(engine->solver);
}

const struct engine_ops local_engine = {
	.name	= "local",
	.call	= local_call,
	.read	= local_read,
	.write	= local_write,
	.map	= local_map,
	.unmap	= local_unmap,
	.close	= local_close,
};
