// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Background searches and edits, raced against all that can end them. Most of the judging is done
 * by the debug kernel, which reports a use after free or a wrong lock order. ROUNDS sets the
 * length.
 */
#include <fcntl.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "../harness.h"

static struct problem room;
static struct client *shared;

static void ignore(int number)
{
}

static long any_call(struct client *client)
{
	struct maze_edit record = { { 5, random_below(ENDLESS_SIDE) }, random_below(2) };
	struct maze_resume resume = { .max_steps = 1 + random_below(50000) };
	struct maze_flood flood = flood_request(&room);
	struct maze_load load = problem_load(&room);
	u8 bytes[ENDLESS_SIDE * ENDLESS_SIDE];
	struct maze_marks marks = { (uintptr_t)bytes, sizeof(bytes) };
	struct maze_solve solve;
	const u32 *map;
	int err;

	load.query = query_of(&room.sample, MAZE_BACKTRACK);
	load.query.max_steps = resume.max_steps;
	load.query.flags = random_below(4) ? MAZE_QUERY_BACKGROUND : 0;
	flood.query.flags = load.query.flags;
	solve = solve_request(load.query);
	switch (random_below(9)) {
	case 0:
		return call(client, MAZE_IOC_LOAD, &load);
	case 1:
		return call(client, MAZE_IOC_SOLVE, &solve);
	case 2:
		return call(client, MAZE_IOC_FLOOD, &flood);
	case 3:
		return call(client, MAZE_IOC_RESUME, &resume);
	case 4:
		return call(client, MAZE_IOC_MARKS, &marks);
	case 5:
		return call(client, MAZE_IOC_RESULT, &solve.result);
	case 6:
		return read_bytes(client, bytes, sizeof(bytes));
	case 7:
		return write_bytes(client, &record, sizeof(record));
	default:
		err = client->ops->map(client, map_size(&room), &map);
		if (err)
			return err;
		/* The start, which any flood reaches first. */
		EXPECT(map[0] == 0 || map[0] == MAZE_UNREACHED);
		client->ops->unmap(map, map_size(&room));
		return 0;
	}
}

static void make_calls(struct client *client, unsigned long count)
{
	while (count--) {
		long got = any_call(client);

		if (got < 0 && got != -ENODATA && got != -EBUSY && got != -EINTR)
			EXPECT_OK(got);
	}
}

static void expect_usable(struct client *client)
{
	EXPECT_EQUAL(load(client, &room.sample).status, MAZE_NO_PATH);
}

static void share(u32 number)
{
	struct itimerval often = { { 0, 10000 }, { 0, 10000 } };
	struct sigaction action = { .sa_handler = ignore };

	if (number % 2)
		EXPECT(!sigaction(SIGALRM, &action, NULL) && !setitimer(ITIMER_REAL, &often, NULL));
	make_calls(shared, 5 * setting("ROUNDS", 20));
}

static void one_file(void)
{
	room = flood_of(sample_endless());
	shared = client_running();
	solve(shared, (struct maze_query){});
	in_processes(share);
	expect_usable(shared);
}

/* The mapping holds the file open, so it is munmap() that releases it and cancels the search. */
static void close_or_unmap(u32 number)
{
	for (u32 i = 0; i < setting("ROUNDS", 20); i++) {
		struct client *client = client_after(&room);
		const u32 *map = number % 2 ? map_of(client, &room) : NULL;

		make_calls(client, random_below(3));
		solve(client, in_background(query_of(&room.sample, MAZE_BACKTRACK)));
		client_free(client);
		if (map)
			device_ops.unmap(map, map_size(&room));
	}
}

static void closing(void)
{
	room = flood_of(sample_endless());
	in_threads(close_or_unmap);
	expect_usable(client_new());
}

static void killing(void)
{
	room = flood_of(sample_endless());
	shared = client_after(&room);
	for (u32 i = 0; i < setting("ROUNDS", 20); i++) {
		pid_t child = fork();
		int status;

		if (!child) {
			seed_random(i);
			client_running();
			make_calls(shared, ~0UL);
		}
		make_calls(shared, 10);
		EXPECT(child > 0 && !kill(child, SIGKILL) && waitpid(child, &status, 0) == child);
		EXPECT(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
	}
	expect_usable(shared);
}

static int unload(void)
{
	return syscall(SYS_delete_module, "maze", O_NONBLOCK) ? -errno : 0;
}

/* The module goes at the first moment that the kernel allows, while a child closes its files. */
static void unloading(void)
{
	int module = open("/lib/maze.ko", O_RDONLY);

	EXPECT(module >= 0);
	room = flood_of(sample_endless());
	for (u32 i = 0; i < setting("ROUNDS", 20) / 4; i++) {
		struct client *first = client_running(), *second = client_running();
		pid_t child;
		int err;

		EXPECT_ERROR(unload(), EWOULDBLOCK);
		child = fork();
		if (!child) {
			solve(first, (struct maze_query){});
			seed_random(i);
			make_calls(first, 5);
			_exit(0);
		}
		client_free(first);
		client_free(second);
		do {
			err = unload();
		} while (err == -EWOULDBLOCK);
		EXPECT_OK(err);
		EXPECT(!syscall(SYS_finit_module, module, "", 0));
		expect_success(child);
	}
	expect_usable(client_new());
}

const struct test race_tests[] = {
	{ "processes search, edit, load and map one file at once, under signals", one_file },
	{ "files are closed and unmapped in the middle of their searches", closing },
	{ "clients are killed in the middle of their calls and searches", killing },
	{ "the module can be unloaded as soon as its last search is closed", unloading },
	{}
};
