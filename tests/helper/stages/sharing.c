// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Many users of the device at once, on every processor. A race here shows by luck, so these tests
 * cannot give marks. The course's checker forces its races instead.
 */
#include <stdatomic.h>
#include <sys/mman.h>

#include "../harness.h"

#define FILES_EACH	(64 / WORKERS)
#define CORRIDOR	40000

static struct client *shared, *files[WORKERS][FILES_EACH];
static atomic_uint *counts;
static struct problem corridor;

/* Every file is loaded before any is read. */
static void use_own_files(u32 number)
{
	struct outcome *wanted = malloc(sizeof(*wanted));
	struct maze_result results[FILES_EACH];
	struct sample samples[FILES_EACH];

	EXPECT(wanted);
	for (u32 round = 0; round < 10; round++) {
		for (u32 i = 0; i < FILES_EACH; i++) {
			samples[i] = sample_random(random_below(40) + 1, random_below(40) + 1);
			results[i] = load(files[number][i], &samples[i]);
		}
		for (u32 i = 0; i < FILES_EACH; i++) {
			struct maze_query query = query_of(&samples[i], MAZE_DFS);

			reference(&samples[i], query, 0, wanted);
			expect_outcome(files[number][i], &samples[i], results[i], wanted, false);
			free(samples[i].cells);
		}
	}
	free(wanted);
}

static void many_files(void)
{
	for (u32 i = 0; i < WORKERS * FILES_EACH; i++)
		files[i / FILES_EACH][i % FILES_EACH] = client_new();
	in_threads(use_own_files);
}

static void count_records(u32 number)
{
	struct maze_point cells[3];
	long got;

	while ((got = read_bytes(shared, cells, sizeof(cells))) > 0) {
		EXPECT_EQUAL(got % sizeof(cells[0]), 0);
		for (u32 i = 0; i < got / sizeof(cells[0]); i++) {
			EXPECT(!cells[i].row && cells[i].col < CORRIDOR);
			EXPECT_EQUAL(cells[i].col, cells[0].col + i);
			counts[cells[i].col]++;
		}
	}
	EXPECT_OK(got);
}

static void shared_reading(void)
{
	struct sample sample = sample_open(1, CORRIDOR);

	shared = client_new();
	counts = shared_memory(CORRIDOR * sizeof(*counts));
	load(shared, &sample);
	in_threads(count_records);
	load(shared, &sample);
	in_processes(count_records);
	for (u32 i = 0; i < CORRIDOR; i++)
		EXPECT_EQUAL(counts[i], 2);
}

/* Each worker's grid is a corridor of a length of its own, so any answer shows whose it is. */
static void use_shared_file(u32 number)
{
	struct sample sample = sample_open(1, 1000 * (number + 1));
	struct maze_point cells[600];

	for (u32 round = 0; round < 100; round++) {
		struct maze_query query = { .goal = { 0, random_below(1000) } };
		long got;

		EXPECT_EQUAL(load(shared, &sample).path_cells, sample.cols);
		got = read_bytes(shared, cells, sizeof(cells));
		EXPECT(got >= 0 && got % sizeof(cells[0]) == 0);
		for (u32 i = 0; i < got / sizeof(cells[0]); i++)
			EXPECT(same_point(cells[i], (struct maze_point){ 0, cells[0].col + i }));
		EXPECT_EQUAL(solve(shared, query).path_cells, query.goal.col + 1);
		EXPECT_EQUAL(info_of(shared).cols % 1000, 0);
	}
	free(sample.cells);
}

static void shared_searching(void)
{
	shared = client_new();
	in_threads(use_shared_file);
	in_processes(use_shared_file);
}

static struct {
	struct maze_load request;
	u8 cells[200 * 200];
	atomic_bool over;
} race;

static void spoil_request(void)
{
	static const u32 sizes[] = { 0, 3, 200, 200, 200, 200, 70000, UINT32_MAX };
	volatile struct maze_load *request = &race.request;
	volatile u32 *fields[] = { &request->rows, &request->cols, &request->query.goal.row,
				   &request->query.start.col };
	u32 field = random_below(ARRAY_SIZE(fields));

	*fields[field] = sizes[random_below(ARRAY_SIZE(sizes))] - (field >= 2);
	((volatile u8 *)race.cells)[random_below(sizeof(race.cells))] = !random_below(8);
}

/* Whatever mixture the driver saw, its answer must be about one grid. */
static void expect_a_whole_answer(void)
{
	struct maze_info info = info_of(shared);
	struct sample sample = { .rows = info.rows, .cols = info.cols };
	u32 cells = resume(shared, 0).path_cells;
	struct maze_point *path = read_path(shared, cells);
	u8 *marks = marks_of(shared, &sample);

	EXPECT(info.rows && info.rows <= 200 && info.cols && info.cols <= 200);
	for (u32 i = 0; i < cells; i++) {
		EXPECT(path[i].row < info.rows && path[i].col < info.cols);
		EXPECT(!i || move_between(path[i - 1], path[i]) < STRAIGHT_MOVES);
		EXPECT_EQUAL(marks[path[i].row * info.cols + path[i].col], MAZE_MARK_PATH);
	}
	free(path);
	free(marks);
}

static void load_or_spoil(u32 number)
{
	while (number == 1 && !race.over)
		spoil_request();
	for (u32 loaded = 0; number == 0 && !race.over; race.over = loaded == 100) {
		int err = call(shared, MAZE_IOC_LOAD, &race.request);

		if (err == -EINVAL || err == -EFBIG) {
			race.request.query.start.col = 0;
			continue;
		}
		EXPECT_OK(err);
		expect_a_whole_answer();
		loaded++;
	}
}

static void changing_request(void)
{
	shared = client_new();
	race.request.cells = (uintptr_t)race.cells;
	in_threads(load_or_spoil);
}

/* The pages that the path goes into are absent, so the driver's copy takes a fault on each. */
static void read_and_load(void)
{
	size_t length = corridor.sample.cols * sizeof(struct maze_point);
	void *buffer = before_unmapped_page(length);

	for (u32 i = 0; i < 4; i++) {
		upload(shared, &corridor);
		ask(shared, &corridor);
		solve(shared, query_of(&corridor.sample, MAZE_DFS));
		EXPECT(!madvise(buffer, length, MADV_DONTNEED));
		EXPECT_BYTES(read_bytes(shared, buffer, length), length);
	}
}

static void map_and_look(void)
{
	const volatile u32 *map = mmap(NULL, 1, PROT_READ, MAP_SHARED, shared->fd, 0);

	if (map == MAP_FAILED) {
		EXPECT_ERROR(-errno, ENODATA);
		return;
	}
	/* A flood may be filling the map, so any value will do. */
	(void)map[1];
	munmap((void *)map, 1);
}

static void map_or_read(u32 number)
{
	static atomic_bool over;

	if (number == 0) {
		read_and_load();
		over = true;
	}
	while (number == 1 && !over)
		map_and_look();
}

/* An mmap() that takes the lock which read() holds across its copy will deadlock here. */
static void mapping(void)
{
	corridor = flood_of(sample_open(1, MAZE_MAX_SIDE));
	shared = client_after(&corridor);
	in_threads(map_or_read);
	ask(shared, &corridor);
	EXPECT_EQUAL(map_of(shared, &corridor)[MAZE_MAX_SIDE - 1], MAZE_MAX_SIDE - 1);
}

const struct test sharing_tests[] = {
	{ "64 files at once each give their own right answers", many_files },
	{ "threads or processes that read one file get each record once", shared_reading },
	{ "threads or processes that search on one file each get their own result",
	  shared_searching },
	{ "a request and a grid that change during LOAD do no harm", changing_request },
	{ "one thread may map a file while another loads and reads it", mapping },
	{}
};
