// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A model answer to the five steps of course/client.md. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include "maze.h"
#include "drawing.h"

#define MOST_PAUSES	10
#define MOST_FILES	16

/* Opens the device and loads the maze, whose search then stands as @result says. */
static int load(const struct drawing *maze, uint32_t algorithm, uint32_t flags,
		struct maze_result *result)
{
	struct maze_load request = {
		.cells = (uintptr_t)maze->walls, .rows = maze->rows, .cols = maze->cols,
		.query = { .start = maze->start, .goal = maze->goal, .algorithm = algorithm,
			   .flags = flags },
	};
	int fd = open("/dev/maze", O_RDONLY);

	if (fd < 0)
		err(2, "/dev/maze");
	if (ioctl(fd, MAZE_IOC_LOAD, &request))
		err(2, "load");
	*result = request.result;
	return fd;
}

static struct maze_result resume(int fd)
{
	struct maze_resume request = { 0 };

	if (ioctl(fd, MAZE_IOC_RESUME, &request))
		err(2, "resume");
	return request.result;
}

static struct maze_result finish(int fd, struct maze_result result)
{
	while (result.status == MAZE_PAUSED)
		result = resume(fd);
	return result;
}

/* A read may end in the middle of a point, so the bytes are gathered first. */
static int print_path(int fd, struct maze_result result, size_t piece)
{
	struct maze_point *path = malloc(result.path_cells * sizeof(*path) + piece);
	size_t done = 0;
	ssize_t got;

	if (!path)
		err(2, "the path");
	while ((got = read(fd, (char *)path + done, piece))) {
		if (got < 0 && errno != EINTR)
			err(2, "read");
		done += got < 0 ? 0 : got;
	}
	for (size_t i = 0; i < done / sizeof(*path); i++)
		printf("%u,%u\n", path[i].row, path[i].col);
	if (result.status == MAZE_NO_PATH)
		puts("no path");
	free(path);
	return result.status != MAZE_FOUND;
}

static int solve(const char *name, size_t piece)
{
	struct drawing maze = read_drawing(name);
	struct maze_result result;
	int fd = load(&maze, MAZE_BFS, 0, &result);

	free(maze.walls);
	return print_path(fd, finish(fd, result), piece);
}

/* The signal need only arrive. Without a handler it would end the program. */
static void tick(int number)
{
}

static int timed(const char *name)
{
	const struct timeval tenth = { .tv_usec = 100000 };
	const struct itimerval timer = { .it_interval = tenth, .it_value = tenth };
	const struct sigaction action = { .sa_handler = tick, .sa_flags = SA_RESTART };
	struct drawing maze = read_drawing(name);
	struct maze_result result;
	int fd;

	if (sigaction(SIGALRM, &action, NULL) || setitimer(ITIMER_REAL, &timer, NULL))
		err(2, "the timer");
	fd = load(&maze, MAZE_BACKTRACK, 0, &result);
	free(maze.walls);
	for (int pauses = 1; result.status == MAZE_PAUSED; pauses++) {
		fprintf(stderr, "%llu steps\n", result.steps);
		if (pauses == MOST_PAUSES)
			errx(3, "gave up");
		result = resume(fd);
	}
	return print_path(fd, result, BUFSIZ);
}

/* Returns true if this file's search has found a path. poll() passes over a negative descriptor. */
static int has_found(struct pollfd *file, struct maze_result *result)
{
	if (ioctl(file->fd, MAZE_IOC_RESULT, result))
		err(2, "result");
	if (result->status == MAZE_PAUSED)
		resume(file->fd);
	if (result->status == MAZE_NO_PATH) {
		close(file->fd);
		file->fd = -1;
	}
	return result->status == MAZE_FOUND;
}

static int first(char **names, int count)
{
	struct pollfd files[MOST_FILES];
	struct maze_result result;

	if (count > MOST_FILES)
		errx(2, "there can be at most %d files", MOST_FILES);
	for (int i = 0; i < count; i++) {
		struct drawing maze = read_drawing(names[i]);

		files[i].fd = load(&maze, MAZE_BACKTRACK, MAZE_QUERY_BACKGROUND, &result);
		files[i].events = POLLIN;
		free(maze.walls);
	}
	for (int left = count; left;) {
		if (poll(files, count, -1) < 0)
			err(2, "poll");
		for (int i = 0; i < count; i++) {
			if (!files[i].revents)
				continue;
			if (has_found(&files[i], &result))
				return print_path(files[i].fd, result, BUFSIZ);
			left -= files[i].fd < 0;
		}
	}
	puts("no path");
	return 1;
}

static int distance(const char *name)
{
	struct drawing maze = read_drawing(name);
	struct maze_flood flood = {
		.starts = (uintptr_t)&maze.start, .start_count = 1, .query.algorithm = MAZE_BFS,
	};
	const size_t cells = (size_t)maze.rows * maze.cols;
	int fd = load(&maze, MAZE_BFS, 0, &flood.result);
	const uint32_t *map;

	free(maze.walls);
	if (ioctl(fd, MAZE_IOC_FLOOD, &flood))
		err(2, "flood");
	finish(fd, flood.result);
	map = mmap(NULL, cells * sizeof(*map), PROT_READ, MAP_SHARED, fd, 0);
	if (map == MAP_FAILED)
		err(2, "mmap");
	for (size_t i = 0; i < cells; i++)
		printf("%lld%c", map[i] == MAZE_UNREACHED ? -1 : (long long)map[i],
		       (i + 1) % maze.cols ? ' ' : '\n');
	return 0;
}

int main(int argc, char **argv)
{
	if (argc >= 3 && !strcmp(argv[1], "solve"))
		return solve(argv[2], argc > 3 ? strtoul(argv[3], NULL, 10) : 4096);
	if (argc == 3 && !strcmp(argv[1], "timed"))
		return timed(argv[2]);
	if (argc >= 3 && !strcmp(argv[1], "first"))
		return first(argv + 2, argc - 2);
	if (argc == 3 && !strcmp(argv[1], "distance"))
		return distance(argv[2]);
	errx(2, "usage: solve FILE [BYTES] | timed FILE | first FILE... | distance FILE");
}
