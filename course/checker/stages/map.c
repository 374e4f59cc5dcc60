// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Stage 9: mmap() of a flood's distances.
 *
 * Beyond the first six stages, a driver needs mmap(), and MAZE_IOC_FLOOD in its plainest form: one
 * or two starts, no goals, and a query that is all zeroes but for the algorithm MAZE_BFS. Such a
 * flood runs to its end within the call, and stands as MAZE_NO_PATH. LOAD and SOLVE still use dfs.
 */
#include <sys/mman.h>

#include "../callers.h"
#include "../generated/generated.h"
#include "../watched/watched.h"

static struct problem field;
static struct client *device;
static size_t page, size;

/*
 * The map takes a little over three pages. A wall runs most of the way along the second row, and
 * the top right corner is walled in.
 */
static void set_up(void)
{
	struct sample sample;

	page = getpagesize();
	sample = sample_open(3 * page / sizeof(u32) / 50 + 1, 50);
	memset(sample.cells + 50, 1, 45);
	sample.cells[48] = 1;
	sample.cells[50 + 49] = 1;
	field = flood_of(sample);
	size = map_size(&field);
	device = client_after(&field);
}

static int try_mmap(size_t length, int protection, off_t offset)
{
	void *map = mmap(NULL, length, protection, MAP_SHARED, device->fd, offset);

	calling("mmap");
	return map == MAP_FAILED ? -errno : munmap(map, length);
}

static void expect_distances(const struct problem *problem, const u32 *map)
{
	double *costs = least_costs(problem);

	expect_map(problem, costs, map);
	free(costs);
}

/* If the driver has freed a map too early, these are likely to get its pages. */
static void flood_other_grids(struct client *client)
{
	struct problem other = flood_of(sample_open(field.sample.cols, field.sample.rows));

	for (u32 i = 0; i < 3; i++) {
		upload(client, &other);
		ask(client, &other);
	}
	problem_free(&other);
}

static void distances(void)
{
	for (u32 round = 0; round <= 10; round++) {
		/* The last grid has distances that do not fit into 16 bits. */
		struct sample sample =
			round < 10 ? sample_random(1 + random_below(50), 1 + random_below(50)) :
				     sample_open(3, MAZE_MAX_SIDE);
		struct problem problem = flood_of(sample);
		struct client *client = client_new();

		problem.starts[1] = sample.goal;
		problem.start_count = 1 + round % 2;
		upload(client, &problem);
		EXPECT_STATUS(ask(client, &problem).status, MAZE_NO_PATH);
		expect_distances(&problem, map_of(client, &problem));
	}
}

static void bad_starts(void)
{
	sweep(MAPPING, BIT(FLOOD), ENDPOINTS | BIT(STARTS) | BIT(ADDRESS));
	sweep_without_grid(MAPPING, BIT(FLOOD) | BIT(MAP));
}

static long read_a_cell(void)
{
	return read_bytes(device, &(struct maze_point){}, sizeof(struct maze_point));
}

/* A driver need not know goals or background searches, but must not pass over them. */
static void honours_or_refuses(void)
{
	struct maze_solve background;
	struct maze_flood request;
	struct caller reader;
	int err;

	set_up();
	context("a flood with a goal");
	field.goal_count = 1;
	request = flood_request(&field);
	err = call(device, MAZE_IOC_FLOOD, &request);
	DEMAND(err == -EINVAL || (!err && request.result.status == MAZE_FOUND),
	       "FLOOD neither found the goal nor gave EINVAL");

	context("a flood straight after a background search has begun");
	field.goal_count = 0;
	take_processors();
	background = solve_request(in_background(query_of(&field.sample, MAZE_DFS)));
	if (call(device, MAZE_IOC_SOLVE, &background))
		return;
	start_caller(&reader, read_a_cell);
	EXPECT_STATUS(ask(device, &field).status, MAZE_NO_PATH);
	answer_of(&reader);

	context("a flood from a wall, straight after a background search has begun");
	request = flood_request(&field);
	field.starts[0] = (struct maze_point){ 1, 0 };
	EXPECT_OK(call(device, MAZE_IOC_SOLVE, &background));
	EXPECT_ERROR(call(device, MAZE_IOC_FLOOD, &request), EINVAL);
	read_a_cell();
	DEMAND(result_of(device).status == MAZE_FOUND, "FLOOD was refused, but stopped the search");
	fail_in_turn(RUNNING, ACTS(&flood_act), WATCH_ALLOCATION | WATCH_COPY_IN);
}

/* The first flood has allocated the map, which must not be fenced, since it may be mapped. */
static void stays_inside(void)
{
	set_up();
	context("no memory lies just after what the driver allocates, so a read there faults");
	begin_order(WATCH_FENCE_AFTER, 0, 0);
	ask(device, &field);
	end_order();
}

static void too_long(void)
{
	int ends[2];
	u8 *grown;

	set_up();
	EXPECT_OK(try_mmap(1, PROT_READ, 0));
	EXPECT_OK(try_mmap(4 * page, PROT_READ, 0));
	EXPECT_ERROR(try_mmap(4 * page + 1, PROT_READ, 0), EINVAL);
	context("a map of exactly one page");
	field = flood_of(sample_open(1, page / sizeof(u32)));
	device = client_after(&field);
	EXPECT_ERROR(try_mmap(page + 1, PROT_READ, 0), EINVAL);
	/* A copy from a page that is not there gives EFAULT, where a look would bring a signal. */
	context("mremap() makes the mapping longer");
	grown = mremap((void *)map_of(device, &field), page, 64 * page, MREMAP_MAYMOVE);
	EXPECT(!pipe(ends));
	for (size_t at = page; grown != MAP_FAILED && at < 64 * page; at += page)
		DEMAND(write(ends[1], grown + at, 1) < 0,
		       "It shows memory past the map's last page");
}

static void other_offset(void)
{
	set_up();
	EXPECT_OK(try_mmap(page, PROT_READ, 0));
	for (u64 offset = page; offset <= (u64)page << 32 && (off_t)offset > 0; offset *= 2) {
		context("the offset %#llx", offset);
		EXPECT_ERROR(try_mmap(page, PROT_READ, offset), EINVAL);
	}
}

static void read_only(void)
{
	set_up();
	DEMAND(try_mmap(size, PROT_READ | PROT_WRITE, 0) < 0, "mmap gave a writable mapping");
	DEMAND(mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, device->fd, 0) == MAP_FAILED,
	       "mmap gave a writable private mapping");
	DEMAND(mprotect((void *)map_of(device, &field), size, PROT_READ | PROT_WRITE) < 0,
	       "mprotect made the mapping writable");
}

static void later_flood(void)
{
	const u32 *map;

	set_up();
	map = map_of(device, &field);
	expect_distances(&field, map);
	field.starts[0] = field.sample.goal;
	ask(device, &field);
	expect_distances(&field, map);
	/* This start is cut off from all else, so no old distance may be left. */
	field.starts[0] = (struct maze_point){ 0, field.sample.cols - 1 };
	ask(device, &field);
	expect_distances(&field, map);
}

static void later_load(void)
{
	const u32 *map;

	set_up();
	map = map_of(device, &field);
	flood_other_grids(device);
	expect_distances(&field, map);
}

static void closed(void)
{
	const u32 *map;

	set_up();
	map = map_of(device, &field);
	client_free(device);
	flood_other_grids(client_new());
	expect_distances(&field, map);
}

static void forked(void)
{
	const u32 *map;
	pid_t child;

	set_up();
	map = map_of(device, &field);
	child = fork();
	if (child)
		expect_success(child);
	flood_other_grids(device);
	expect_distances(&field, map);
	if (!child)
		_exit(0);
}

static void partly_unmapped(void)
{
	const u32 *second;
	u8 *map, *copy;

	set_up();
	map = (u8 *)map_of(device, &field);
	second = map_of(device, &field);
	copy = malloc(size);
	EXPECT(copy);
	/* From a second mapping, so that a .fault handler meets the first only once it is split. */
	memcpy(copy, second, size);
	EXPECT(!munmap((void *)second, size));
	EXPECT(!munmap(map + page, page));
	flood_other_grids(device);
	DEMAND(!memcmp(map, copy, page), "The page before the unmapped one has changed");
	EXPECT(!munmap(map, page));
	flood_other_grids(device);
	DEMAND(!memcmp(map + 2 * page, copy + 2 * page, size - 2 * page),
	       "The pages after the unmapped ones have changed");
	free(copy);
}

/* The first flood starts in a corner that is walled in, and the second outside it. */
static void yields(void)
{
	struct problem open = flood_of(sample_open(1024, 1024));
	struct maze_flood request = flood_request(&open);
	struct client *client = client_new();
	u32 without_steps;

	open.bytes[1] = 1;
	open.bytes[1024] = 1;
	upload(client, &open);
	ask(client, &open);
	without_steps = yields_in(client, MAZE_IOC_FLOOD, &request);
	open.starts[0] = open.sample.goal;
	DEMAND(yields_in(client, MAZE_IOC_FLOOD, &request) > without_steps,
	       "The flood took a million cells without letting any other task run");

	context("a signal came during a flood, which may go on, pause, or give EINTR");
	open.starts[0] = (struct maze_point){ 1, 1 };
	for (u32 nth = 1; nth <= without_steps + 1; nth += without_steps ?: 1) {
		int err;

		begin_order(WATCH_SIGNAL, WATCH_YIELD, nth);
		err = call(client, MAZE_IOC_FLOOD, &request);
		end_order();
		if (err == -EINTR || (!err && request.result.status == MAZE_PAUSED))
			continue;
		EXPECT_OK(err);
		DEMAND(map_of(client, &open)[1024 * 1024 - 1] == 2 * 1022,
		       "It said that it had ended, but the map was not finished");
	}
}

static void failures(void)
{
	u32 kinds = WATCH_ALLOCATION | WATCH_COPY;

	fail_in_turn(HALF_READ, ACTS(&flood_act), kinds);
	fail_in_turn(FLOODED, ACTS(&flood_act, &load_act, &mmap_act), kinds);
	/* A map of several pages may take several allocations. Leaks are looked for afterwards. */
	set_up();
	for (u32 nth = 1, events = 1; nth <= events + 1 && nth < MOST_EVENTS; nth++) {
		struct maze_load again = problem_load(&field);
		struct maze_flood request = flood_request(&field);

		context("a load and a flood of four pages, with allocation %u made to fail", nth);
		begin_order(WATCH_FAIL, WATCH_ALLOCATION, nth);
		call(device, MAZE_IOC_LOAD, &again);
		call(device, MAZE_IOC_FLOOD, &request);
		events = end_order().events;
	}
}

static void races(void)
{
	race(HALF_READ, ACTS(&flood_act), ACTS(&load_act, &solve_act, &read_act));
	race_on_two_files(FLOODED, ACTS(&flood_act, &load_act));
}

static void maps_at_any_time(void)
{
	static const struct act *const copiers[] = { &read_act, &marks_act, &load_act, &flood_act };

	for (size_t i = 0; i < ARRAY_SIZE(copiers); i++) {
		struct watch_report report = wait_during_copy(FLOODED, copiers[i], &mmap_act);

		DEMAND(!*report.waited,
		       "mmap waited at %s for the copy at %s. Had that copy met an absent page, it would have waited for mmap in turn",
		       report.waited, report.place);
	}
	race(FLOODED, ACTS(&mmap_act), ACTS(&load_act, &flood_act));

	context("a load copies its one cell from a mapping of the same file, not yet touched");
	set_up();
	load(device, &(struct sample){ 1, 1, (u8 *)map_of(device, &field) });
}

static void bad_requests(void)
{
	sweep(MAPPING, BIT(FLOOD), BIT(ALGORITHM) | BIT(QUERY_FLAGS) | REQUEST_PARTS);
	sweep_sizes(MAPPING, BIT(FLOOD), false);
	sweep_sizes(MAPPING, BIT(FLOOD), true);
}

static void large(void)
{
	twice_on_large_grid(MAPPING);
}

static void sequences(void)
{
	random_sequences(MAPPING);
}

const struct test map_tests[] = {
	{ "the map gives each cell's moves from the nearest start, or 0xffffffff",
	  distances, "9-map.md#the-idea",
	  "the flood differs from the chapter's four steps" },
	{ "FLOOD refuses a missing grid and bad starts, and leaves the map as it was",
	  bad_starts, "9-map.md#the-idea",
	  "a check is missing, or comes after the map has been cleared" },
	{ "FLOOD replaces a running search, and refuses goals if it does not know them",
	  honours_or_refuses, "9-map.md#the-idea",
	  "goal_count is not tested, or the search is not cancelled as a SOLVE does it", WATCHER },
	{ "a flood reads no more starts than it was given",
	  stays_inside, "9-map.md#the-idea",
	  "a loop over the starts has <= where it needs <", WATCHER },
	{ "mmap gives EINVAL past the map's last page",
	  too_long, "9-map.md#the-kernel-calls",
	  "the VMA's length is not compared with the map's pages" },
	{ "mmap gives EINVAL for any offset but 0",
	  other_offset, "9-map.md#the-idea",
	  "vma->vm_pgoff is not tested" },
	{ "neither mmap nor mprotect makes the map writable",
	  read_only, "9-map.md#the-idea",
	  "VM_WRITE is not refused, or VM_MAYWRITE is not cleared" },
	{ "a later flood of the same grid shows through the same mapping",
	  later_flood, "9-map.md#the-idea",
	  "each flood allocates a new map, or does not clear the old distances" },
	{ "a mapping keeps its last contents after a later load",
	  later_load, "9-map.md#the-idea",
	  "a load keeps the old map, or the pages are mapped without a reference to them" },
	{ "a mapping keeps its contents after its file is closed",
	  closed, "9-map.md#the-idea",
	  "the pages are mapped without a reference to them, as remap_pfn_range() does" },
	{ "a child inherits a mapping, and its exit leaves the parent's whole",
	  forked, "9-map.md#the-idea",
	  "a count of mappings is lowered for the child's, but was never raised for it" },
	{ "unmapping a part of a mapping leaves the rest whole",
	  partly_unmapped, "9-map.md#the-idea",
	  "the map is freed with its first part, or .fault does not go by vmf->pgoff" },
	{ "a long flood lets other tasks run, and no signal leaves it half done",
	  yields, "4-stack.md#the-idea",
	  "the flood's loop does not call cond_resched(), or gives up at a signal", WATCHER },
	{ "each allocation or copy of FLOOD may fail, and leaks and changes nothing",
	  failures, "3-errors.md#the-idea",
	  "its result is not tested, or the file is changed before it", WATCHER },
	{ "a FLOOD is whole, whatever is called meanwhile",
	  races, "6-concurrency.md#the-idea",
	  "one of the two does not hold the mutex throughout", WATCHER },
	{ "one thread may map a file while another loads, floods or reads it",
	  maps_at_any_time, "9-map.md#the-usual-mistake",
	  ".mmap or .fault takes the file's mutex, or no lock guards the map's pointer", WATCHER },
	{ "FLOOD checks its query, its number and its struct's size as other requests do",
	  bad_requests, "9-map.md#the-idea",
	  "FLOOD is copied in or checked in a way of its own" },
	{ "a flood from many repeated starts, on a million cells, works twice over",
	  large, "9-map.md#the-idea",
	  "a start is queued twice, an array comes from kmalloc(), or a number is too narrow" },
	{ "in random sequences of calls, mmap gives the last flood of this grid, or ENODATA",
	  sequences, "9-map.md#the-idea",
	  "a load does not drop the old map, or a flood does not replace the search" },
	{}
};
