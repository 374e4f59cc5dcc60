// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A seeded sequence of calls, valid and not, each made on the device and on the local engine.
 * Every byte that comes back must agree, which leaves no room for one of the kernel's. CALLS and
 * SEED in the environment choose the sequence.
 *
 * The two engines get different things in the fields that are only output, so no outcome can depend
 * on those.
 */
#include "../harness.h"

#define FILES	4
#define SIDE	40
#define ROOM	(SIDE * SIDE * sizeof(struct maze_point))
#define EXTRA	16

/* These stand in for a request number. Each moves marks.size bytes of the buffer. */
enum { READ, WRITE };

/* One open file, twice over. */
struct twins {
	struct client *device;
	struct client local;
	struct sample sample;
	struct maze_result last_result;
};

/* A mapping of the device, which stays through loads and closes, and what it should show. */
static struct {
	const u32 *map, *local_map;
	const struct twins *owner;
	size_t size;
	u32 contents[SIDE * SIDE];
} kept;

/* All that a call may write to. */
struct effects {
	union {
		struct maze_info info;
		struct maze_load load;
		struct maze_solve solve;
		struct maze_resume resume;
		struct maze_marks marks;
		struct maze_flood flood;
		struct maze_result result;
		u8 bytes[sizeof(struct maze_load) + EXTRA];
	};
	u8 buffer[ROOM];
	long returned;
};

/* The first is the device's, in memory that a child can write too. */
static struct effects *got, wanted;
static u32 answers[MAZE_PAUSED + 1], errors, waits, edits;
/* /dev/kmsg, if the driver's lines there are to be counted. */
static int kernel_log = -1;

static bool one_in(u32 times)
{
	return !random_below(times);
}

static u32 odd_number(void)
{
	static const u32 numbers[] = {
		0, 1, 2, SIDE, RESERVED_ALGORITHM, 65537, RESERVED_FLAG, UINT32_MAX,
	};

	return numbers[random_below(ARRAY_SIZE(numbers))];
}

/* backtrack must never run without a limit. */
static u64 some_steps(void)
{
	return 1 + random_below(one_in(2) ? 30 : 4000);
}

static struct maze_query some_query(const struct sample *sample)
{
	struct maze_query query = random_query(sample, random_below(MAZE_DIJKSTRA + 1));

	if (one_in(4) && sample->rows)
		query.goal = (struct maze_point){ random_below(sample->rows),
						  random_below(sample->cols) };
	if (one_in(4))
		query.stack_limit = random_below(60);
	if (one_in(8)) {
		u32 word = odd_number();

		memcpy((u8 *)&query + random_below(8) * sizeof(word), &word, sizeof(word));
		query.flags &= RESERVED_FLAG;
	}
	if (one_in(4))
		query.flags |= MAZE_QUERY_MOVES;
	if (one_in(4))
		query.flags |= MAZE_QUERY_BACKGROUND;
	if (one_in(query.algorithm >= MAZE_ASTAR ? 3 : 40))
		query.flags |= MAZE_QUERY_OCTILE;
	if (one_in(query.algorithm >= MAZE_ASTAR ? 3 : 40))
		query.flags |= MAZE_QUERY_KING;
	if (one_in(2) || query.algorithm == MAZE_BACKTRACK)
		query.max_steps = some_steps();
	return query;
}

static void some_load(struct twins *twins, struct maze_load *load)
{
	free(twins->sample.cells);
	twins->sample = sample_random(random_below(SIDE) + 1, random_below(SIDE) + 1);
	*load = load_request(&twins->sample);
	load->query = some_query(&twins->sample);
	load->flags = (one_in(20) ? MAZE_LOAD_ZERO_IS_WALL : 0) | (one_in(20) ? RESERVED_FLAG : 0);
	if (one_in(3)) {
		load->flags |= MAZE_LOAD_COSTS;
		for (u32 i = 0; i < load->rows * load->cols; i++)
			twins->sample.cells[i] = twins->sample.cells[i] ? 0 : 1 + random_below(255);
	}
	if (one_in(8))
		load->flags |= MAZE_LOAD_BITS;
	load->reserved = one_in(40);
	/* Any other size would have the local engine read past the sample. */
	if (one_in(20))
		*(one_in(2) ? &load->rows : &load->cols) = one_in(2) ? 0 : MAZE_MAX_SIDE + 1;
}

static void some_flood(const struct sample *sample, struct maze_flood *flood)
{
	static struct maze_point ends[6];

	for (size_t i = 0; i < ARRAY_SIZE(ends); i++) {
		ends[i] = i < 3 ? sample->start : sample->goal;
		if (one_in(4))
			ends[i] = (struct maze_point){ random_below(sample->rows + 1),
						       random_below(sample->cols) };
	}
	flood->starts = (uintptr_t)ends;
	flood->goals = (uintptr_t)(ends + 3);
	flood->start_count = one_in(20) ? 0 : 1 + random_below(3);
	flood->goal_count = one_in(20) ? MAZE_MAX_ENDS + 1 : random_below(4);
	flood->query = some_query(sample);
	if (!one_in(10))
		flood->query.algorithm = one_in(2) ? MAZE_BFS : MAZE_DIJKSTRA;
	if (!one_in(20)) {
		flood->query.start = (struct maze_point){};
		flood->query.goal = (struct maze_point){};
	}
}

static void some_edits(const struct sample *sample)
{
	u32 count = random_below(6);

	for (u32 i = 0; i < count; i++) {
		struct maze_edit record = {
			{ random_below(sample->rows + 1), random_below(sample->cols + 1) },
			one_in(5) ? odd_number() : random_below(2),
		};

		memcpy(wanted.buffer + i * sizeof(record), &record, sizeof(record));
	}
	wanted.marks.size = count * sizeof(struct maze_edit) + one_in(10);
}

/* Fills in @wanted's argument, and returns its request. */
static unsigned long some_call(struct twins *twins)
{
	memset(&wanted, POISON, sizeof(wanted));
	switch (random_below(13)) {
	case 0:
		return MAZE_IOC_INFO;
	case 1:
		some_load(twins, &wanted.load);
		return MAZE_IOC_LOAD;
	case 2 ... 3:
		wanted.solve.query = some_query(&twins->sample);
		return MAZE_IOC_SOLVE;
	case 4 ... 5:
		wanted.resume.max_steps = some_steps();
		return MAZE_IOC_RESUME;
	case 6:
		wanted.marks.size = one_in(4) ? random_below(SIDE * SIDE) : ROOM;
		return MAZE_IOC_MARKS;
	case 7 ... 8:
		some_flood(&twins->sample, &wanted.flood);
		return MAZE_IOC_FLOOD;
	case 9:
		return MAZE_IOC_RESULT;
	case 10:
		some_edits(&twins->sample);
		return WRITE;
	default:
		wanted.marks.size = random_below(one_in(3) ? ROOM : 30);
		return READ;
	}
}

static void make_call(struct client *client, unsigned long request, struct effects *effects)
{
	bool is_marks = resized(request, 0) == resized(MAZE_IOC_MARKS, 0);

	if (is_marks)
		effects->marks.cells = (uintptr_t)effects->buffer;
	if (request == READ)
		effects->returned = read_bytes(client, effects->buffer, effects->marks.size);
	else if (request == WRITE)
		effects->returned = write_bytes(client, effects->buffer, effects->marks.size);
	else
		effects->returned = call(client, request, effects);
	if (is_marks)
		effects->marks.cells = 0;
}

/* Since the last look, the driver must have logged so many @lines with a field and a reason. */
static void expect_logged(u32 lines)
{
	char record[1024], error[16], field[32], reason[16];
	ssize_t size;
	u32 found = 0;

	if (kernel_log < 0)
		return;
	while ((size = read(kernel_log, record, sizeof(record) - 1)) > 0) {
		record[size] = '\0';
		found += sscanf(record, "%*[^;];maze: pid %*d: -E%15[A-Z0-9]: %31[^:]: %15s", error,
				field, reason) == 3;
	}
	EXPECT_EQUAL(found, lines);
}

static void call_device(struct twins *twins, unsigned long request)
{
	pid_t child;

	if (!one_in(100)) {
		make_call(twins->device, request, got);
		return;
	}
	child = fork();
	if (!child) {
		make_call(twins->device, request, got);
		client_free(twins->device);
		_exit(0);
	}
	expect_success(child);
}

/* The bytes at the end of @request's struct that are only output. */
static size_t output_bytes(unsigned long request)
{
	if (_IOC_DIR(request) == _IOC_READ)
		return _IOC_SIZE(request);
	return _IOC_DIR(request) & _IOC_READ ? sizeof(struct maze_result) : 0;
}

/* The output fields hold what those of a used struct might: an earlier result, in any status. */
static void call_with_stale_output(struct twins *twins, unsigned long request, u32 extra)
{
	const size_t size = min_t(size_t, output_bytes(request), sizeof(struct maze_result));
	const size_t offset = _IOC_SIZE(request) - size;
	struct maze_result stale = twins->last_result;

	stale.status = random_below(MAZE_RUNNING + 2);
	*got = wanted;
	memcpy(got->bytes + offset, &stale, size);
	call_device(twins, resized(request, _IOC_SIZE(request) + extra));
	if (got->returned < 0) {
		EXPECT(!memcmp(got->bytes + offset, &stale, size));
		memcpy(got->bytes + offset, wanted.bytes + offset, size);
	}
}

/* Time and memory are the two things in which the engines may differ. */
static void compare(struct twins *twins, unsigned long request)
{
	EXPECT_EQUAL(got->returned, wanted.returned);
	errors += got->returned < 0;
	edits += request == WRITE && got->returned > 0;
	if (!got->returned && request == MAZE_IOC_RESULT)
		wanted.result.solve_ns = got->result.solve_ns;
	if (!got->returned && request == MAZE_IOC_INFO)
		wanted.info.bytes_held = got->info.bytes_held;
	if (!got->returned && _IOC_DIR(request) == (_IOC_READ | _IOC_WRITE)) {
		size_t offset = _IOC_SIZE(request) - sizeof(struct maze_result);
		struct maze_result *result = (void *)(got->bytes + offset);

		/* The local engine has finished its background search already. */
		if (result->status == MAZE_RUNNING) {
			*result = await_result(twins->device);
			waits++;
		}
		EXPECT(result->solve_ns < 1000 * 1000000000ULL && result->status <= MAZE_PAUSED);
		((struct maze_result *)(wanted.bytes + offset))->solve_ns = result->solve_ns;
		answers[result->status]++;
		twins->last_result = *result;
	}
	EXPECT(!memcmp(got->bytes, wanted.bytes, sizeof(wanted.bytes)));
	EXPECT(!memcmp(got->buffer, wanted.buffer, sizeof(wanted.buffer)));
}

/* The local engine never sees these, so what follows shows that they changed nothing. */
static void malformed_call(struct twins *twins, unsigned long request)
{
	struct client *device = twins->device;
	u32 size = _IOC_SIZE(request);
	static u8 *unmapped;

	unmapped = unmapped ?: before_unmapped_page(0);
	EXPECT_ERROR(call(device, request ^ (random_below(255) + 1) << _IOC_TYPESHIFT, &wanted),
		     ENOTTY);
	EXPECT_ERROR(call(device, resized(request, random_below(size)), &wanted), EINVAL);
	EXPECT_ERROR(call(device, request, unmapped - random_below(size)), EFAULT);
	if (request != MAZE_IOC_INFO)
		EXPECT_ERROR(call(device, resized(request, size + EXTRA), &wanted), E2BIG);
	expect_logged(request == MAZE_IOC_INFO ? 3 : 4);
}

static void map_twins(struct twins *twins)
{
	struct maze_info info = info_of(twins->device);
	size_t size = info.rows ? sizeof(u32) * info.rows * info.cols : 1;
	const u32 *map, *local_map;
	int err = local_ops.map(&twins->local, size, &local_map);

	EXPECT_EQUAL(device_ops.map(twins->device, size, &map), err);
	expect_logged(err < 0);
	if (err)
		return;
	if (kept.map)
		device_ops.unmap(kept.map, kept.size);
	kept.map = map;
	kept.local_map = local_map;
	kept.owner = twins;
	kept.size = size;
}

static void compare_maps(void)
{
	if (kept.owner)
		memcpy(kept.contents, kept.local_map, kept.size);
	EXPECT(!kept.map || !memcmp(kept.map, kept.contents, kept.size));
}

static void close_twins(struct twins *twins)
{
	if (kept.owner == twins)
		kept.owner = NULL;
	client_free(twins->device);
	local_ops.close(&twins->local);
	free(twins->sample.cells);
	*twins = (struct twins){};
}

static void one_call(struct twins *twins)
{
	unsigned long request = some_call(twins);
	u32 extra = request > WRITE && one_in(10) ? random_below(EXTRA) : 0;

	if (!twins->device) {
		twins->device = client_new();
		twins->local.ops = &local_ops;
	}
	if (request > WRITE && request != MAZE_IOC_RESULT && one_in(20))
		malformed_call(twins, request);

	memset(wanted.bytes + _IOC_SIZE(request), 0, extra);
	call_with_stale_output(twins, request, extra);
	expect_logged(got->returned < 0 ||
		      (request == WRITE && (u64)got->returned < got->marks.size));
	make_call(&twins->local, request, &wanted);
	compare(twins, request);
	if (request == MAZE_IOC_LOAD && !wanted.returned && kept.owner == twins)
		kept.owner = NULL;
	if (one_in(15))
		map_twins(twins);
	compare_maps();
	if (one_in(100))
		close_twins(twins);
}

static void sequence(void)
{
	const unsigned long calls = setting("CALLS", 10000), seed = setting("SEED", 1);
	static struct twins files[FILES];

	got = shared_memory(sizeof(*got));
	seed_random(seed);
	for (unsigned long i = 0; i < calls; i++) {
		context("call %lu of seed %lu", i, seed);
		if (i % 1000 == 0)
			restart_time_limit();
		one_call(&files[random_below(FILES)]);
	}
	printf("# %lu calls: %u found, %u no path, %u stack full, %u paused, %u errors\n", calls,
	       answers[MAZE_FOUND], answers[MAZE_NO_PATH], answers[MAZE_STACK_FULL],
	       answers[MAZE_PAUSED], errors);
	for (u32 status = MAZE_FOUND; status <= MAZE_PAUSED; status++)
		EXPECT(answers[status] > calls / 200);
	EXPECT(waits > calls / 200 && edits > calls / 200);
}

static void sequence_with_reasons(void)
{
	EXPECT(!write_file("/proc/dynamic_debug/control", "module maze +p"));
	kernel_log = open("/dev/kmsg", O_RDONLY | O_NONBLOCK);
	EXPECT(kernel_log >= 0 && lseek(kernel_log, 0, SEEK_END) == 0);
	EXPECT(!setenv("CALLS", "3000", true));
	sequence();
}

const struct test reason_tests[] = {
	{ "the driver logs one line for each refusal, and none otherwise", sequence_with_reasons },
	{}
};

const struct test random_tests[] = {
	{ "random calls, edits, mappings, forks and closes agree with the local engine", sequence },
	{}
};
