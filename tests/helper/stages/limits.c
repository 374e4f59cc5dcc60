// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The module parameters. Each test sets what it needs. */
#include "../harness.h"

static void max_cells(void)
{
	struct sample fits = sample_open(4, 5), larger = sample_open(3, 7);
	struct maze_load request = load_request(&larger);
	struct client *client = client_with_state();

	set_limits(20, 0, 0);
	EXPECT_EQUAL(info_of(client).max_cells, 20);
	EXPECT_ERROR(call(client, MAZE_IOC_LOAD, &request), EFBIG);
	expect_state_unchanged(client);
	EXPECT_EQUAL(load(client_new(), &fits).status, MAZE_FOUND);
}

static void max_steps(void)
{
	struct sample sample = sample_open(1, 100);
	struct client *client = client_new();

	set_limits(0, 7, 0);
	EXPECT_EQUAL(info_of(client).max_steps, 7);
	EXPECT_EQUAL(load(client, &sample).steps, 7);
	EXPECT_EQUAL(resume(client, 50).steps, 14);
	EXPECT_EQUAL(resume(client, 3).steps, 17);
}

static void max_bytes(void)
{
	struct sample sample = sample_open(1000, 1000);
	struct maze_load request = load_request(&sample);
	struct client *hog = client_new(), *client;

	set_limits(0, 0, 0);
	client = client_with_state();
	load(hog, &sample);
	set_limits(0, 0, info_of(hog).bytes_held * 3 / 2);
	EXPECT_ERROR(call(client, MAZE_IOC_LOAD, &request), ENOMEM);
	expect_state_unchanged(client);
	client_free(hog);
	EXPECT_EQUAL(load(client_new(), &sample).status, MAZE_FOUND);
}

static void growth_fails(void)
{
	struct sample sample = sample_open(300, 300);
	struct maze_query query = query_of(&sample, MAZE_PUSH_ALL);
	struct client *client = client_new();
	struct maze_resume request = {};
	struct maze_result whole;

	set_limits(0, 0, 0);
	whole = load_query(client, &sample, query);
	query.max_steps = 1;
	load_query(client, &sample, query);
	set_limits(0, 0, info_of(client).bytes_held);
	EXPECT_ERROR(call(client, MAZE_IOC_RESUME, &request), ENOMEM);
	set_limits(0, 0, 0);
	expect_same_result(resume(client, 0), whole);
}

static void mapping_counts(void)
{
	struct problem problem = flood_of(sample_open(300, 300));
	struct maze_flood request = flood_request(&problem);
	struct client *client;
	const u32 *map;

	set_limits(0, 0, 0);
	client = client_after(&problem);
	map = map_of(client, &problem);
	set_limits(0, 0, info_of(client).bytes_held + map_size(&problem) / 2);
	upload(client, &problem);
	EXPECT_ERROR(call(client, MAZE_IOC_FLOOD, &request), ENOMEM);
	client_free(client);
	client = client_new();
	upload(client, &problem);
	EXPECT_ERROR(call(client, MAZE_IOC_FLOOD, &request), ENOMEM);
	client->ops->unmap(map, map_size(&problem));
	EXPECT_OK(call(client, MAZE_IOC_FLOOD, &request));
}

static void flood_refused(void)
{
	struct problem problem = flood_of(sample_drawn("S.#./#.#./#..G"));
	struct maze_flood request = flood_request(&problem);
	struct client *client;
	const u32 *map;

	set_limits(0, 0, 0);
	client = client_with_state();
	set_limits(0, 0, info_of(client).bytes_held);
	EXPECT_ERROR(call(client, MAZE_IOC_FLOOD, &request), ENOMEM);
	EXPECT_ERROR(client->ops->map(client, 1, &map), ENODATA);
	expect_state_unchanged(client);
}

static void flood_growth_fails(void)
{
	struct problem problem = problem_of(sample_open(150, 150), MAZE_LOAD_COSTS, 255);
	struct maze_resume request = {};
	struct client *client;

	problem.floods = true;
	problem.query = (struct maze_query){ .algorithm = MAZE_DIJKSTRA, .flags = MAZE_QUERY_OCTILE,
					     .max_steps = 1 };
	set_limits(0, 0, 0);
	client = client_after(&problem);
	set_limits(0, 0, info_of(client).bytes_held);
	EXPECT_ERROR(call(client, MAZE_IOC_RESUME, &request), ENOMEM);
	set_limits(0, 0, 0);
	expect_answer(client, &problem, least_costs(&problem), resume(client, 0));
}

#define ALICE	60001
#define BOB	60002
#define MIB	(1 << 20)

/* Loads grids as @user, each in a file that stays open, until one is refused. Gives their bytes. */
static u64 fill_as(uid_t user)
{
	struct sample sample = sample_open(300, 300);
	u64 held = 0;

	for (;;) {
		struct maze_load request = load_request(&sample);
		struct client *client = client_new();
		int err;

		request.query.goal = request.query.start;
		EXPECT(!seteuid(user));
		err = call(client, MAZE_IOC_LOAD, &request);
		EXPECT(!seteuid(0));
		if (err) {
			EXPECT_ERROR(err, ENOMEM);
			return held;
		}
		held += info_of(client).bytes_held;
	}
}

/* One more grid, of under a quarter of a MiB, would not have fitted. */
static void expect_filled(u64 held, u64 allowed)
{
	context("%llu bytes of %llu", held, allowed);
	EXPECT(held <= allowed && held > allowed - MIB / 4);
}

static void shares(void)
{
	u64 alice, bob;

	set_limits(0, 0, 8 * MIB);
	alice = fill_as(ALICE);
	expect_filled(alice, 6 * MIB);
	bob = fill_as(BOB);
	expect_filled(bob, (8 * MIB - alice) * 3 / 4);
	EXPECT_EQUAL(fill_as(ALICE), 0);
	expect_filled(fill_as(0), 8 * MIB - alice - bob);
}

static void mapping_counts_for_its_user(void)
{
	struct problem problem = flood_of(sample_open(1024, 1024));
	struct client *client = client_new();
	const u32 *map;
	u64 held;

	set_limits(0, 0, 8 * MIB);
	EXPECT(!seteuid(ALICE));
	upload(client, &problem);
	EXPECT(!seteuid(0));
	ask(client, &problem);
	map = map_of(client, &problem);
	problem.sample.rows = 1;
	upload(client, &problem);
	client_free(client);
	held = fill_as(ALICE);
	expect_filled(held + 4 * MIB, 6 * MIB);
	device_ops.unmap(map, 4 * MIB);
	expect_filled(held + fill_as(ALICE), 6 * MIB);
}

static void ranges(void)
{
	set_limits(0, 0, 0);
	EXPECT(set_parameter("max_cells", "268435457") < 0);
	EXPECT(set_parameter("max_cells", "0") < 0);
	EXPECT(set_parameter("max_steps", "0") < 0);
	EXPECT(set_parameter("max_steps", "-1") < 0);
	EXPECT(set_parameter("max_bytes", "lots") < 0);
	EXPECT(set_parameter("max_share", "101") < 0);
	EXPECT_EQUAL(info_of(client_new()).max_cells, 1 << 28);
	EXPECT_EQUAL(info_of(client_new()).max_steps, 1 << 30);
}

const struct test limit_tests[] = {
	{ "a grid past max_cells gives EFBIG", max_cells },
	{ "max_steps bounds each call", max_steps },
	{ "a spent max_bytes gives ENOMEM, and closing gives the bytes back", max_bytes },
	{ "a search whose storage cannot grow gives ENOMEM, and resumes unharmed", growth_fails },
	{ "a mapping counts against max_bytes until it is unmapped", mapping_counts },
	{ "a flood with no room for its map gives ENOMEM, and changes nothing", flood_refused },
	{ "a flood whose heap cannot grow gives ENOMEM, and resumes unharmed", flood_growth_fails },
	{ "a user gets three quarters of what the others leave, and root all of it", shares },
	{ "a mapping counts against the user who loaded its grid", mapping_counts_for_its_user },
	{ "a parameter refuses a value out of its range", ranges },
	{}
};
