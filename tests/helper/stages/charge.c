// SPDX-License-Identifier: GPL-2.0 OR MIT
/* tests/device/cgroup.sh runs this in a cgroup of its own, with memory.current in this folder. */
#include <sys/utsname.h>

#include "../harness.h"

static long long charged(void)
{
	FILE *file = fopen("memory.current", "r");
	char text[32];

	EXPECT(file && fgets(text, sizeof(text), file));
	fclose(file);
	return strtoll(text, NULL, 10);
}

/* The count moves in batches, so it is rounded to a multiple of @size. */
static long long times_charged(long long before, long long size)
{
	return (charged() - before + size / 2) / size;
}

static bool kernel_is_at_least(const char *version)
{
	struct utsname kernel;

	EXPECT(!uname(&kernel));
	return strverscmp(kernel.release, version) >= 0;
}

static void map_is_charged(void)
{
	struct problem problem = flood_of(sample_open(1500, 1500));
	struct sample small = sample_open(1, 1);
	long long before = charged(), size = map_size(&problem);
	struct client *client;
	const u32 *map;
	bool can_charge;

	/* Linux 5.10 cannot map pages that are charged. */
	can_charge = kernel_is_at_least("5.11");
	problem.query.max_steps = 1;
	client = client_after(&problem);
	map = map_of(client, &problem);
	EXPECT_EQUAL(times_charged(before, size), can_charge);
	load(client, &small);
	EXPECT_EQUAL(times_charged(before, size), can_charge);
	client_free(client);
	EXPECT_EQUAL(times_charged(before, size), can_charge);
	device_ops.unmap(map, size);
	EXPECT_EQUAL(times_charged(before, size), 0);
}

/* The stack grows only after the resume has returned, so a kernel thread allocates all of it. */
static void background_is_charged(void)
{
	struct sample sample = sample_open(1500, 1500);
	struct maze_query query = in_background(query_of(&sample, MAZE_PUSH_ALL));
	struct client *client = client_new();
	long long before, held, growth;

	/* With its goal walled in, the search stacks up most of the grid. */
	sample.cells[1500 * 1500 - 2] = 1;
	sample.cells[1500 * 1499 - 1] = 1;
	query.max_steps = 1;
	load_query(client, &sample, query);
	await_result(client);
	held = (long long)info_of(client).bytes_held;
	before = charged();
	EXPECT_EQUAL(resume(client, 0).status, MAZE_RUNNING);
	await_result(client);
	growth = (long long)info_of(client).bytes_held - held;
	context("with %lld bytes of growth", growth);
	EXPECT(growth > 1000000);
	EXPECT_EQUAL(times_charged(before, growth), kernel_is_at_least("5.15"));
}

const struct test charge_tests[] = {
	{ "a map is charged to the cgroup until it is unmapped, except on 5.10", map_is_charged },
	{ "what a background search allocates is charged, from 5.15 on", background_is_charged },
	{}
};
