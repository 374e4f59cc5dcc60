// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Floods a grid from two starts, and maps each cell's distance from the nearer one. */
#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "maze.h"

#define ROWS	3
#define COLS	5
#define STARTS	2

static const char *status_name(uint32_t status)
{
	static const char *const names[] = {
		[MAZE_FOUND] = "found", [MAZE_NO_PATH] = "no path",
		[MAZE_STACK_FULL] = "stack full", [MAZE_PAUSED] = "paused",
		[MAZE_RUNNING] = "running",
	};

	return status >= MAZE_FOUND && status <= MAZE_RUNNING ? names[status] : "unknown status";
}

int main(void)
{
	static const uint8_t walls[ROWS][COLS] = {
		{ 0, 0, 0, 1, 0 },
		{ 0, 1, 0, 1, 0 },
		{ 0, 1, 0, 0, 0 },
	};
	static const struct maze_point starts[STARTS] = { { 0, 0 }, { 0, 4 } };
	/* A load always searches. One from a start to itself is over at once. */
	struct maze_load load = {
		.cells = (uintptr_t)walls,
		.rows = ROWS,
		.cols = COLS,
		.query = { .start = starts[0], .goal = starts[0] },
	};
	/* With no goals, the flood covers every cell that it can reach. */
	struct maze_flood flood = {
		.starts = (uintptr_t)starts,
		.start_count = STARTS,
		.query = { .algorithm = MAZE_BFS },
	};
	struct maze_resume resume = { 0 };
	const size_t size = sizeof(uint32_t[ROWS][COLS]);
	int fd = open("/dev/maze", O_RDONLY);
	uint32_t *distances;

	if (fd < 0 || ioctl(fd, MAZE_IOC_LOAD, &load) < 0 ||
	    ioctl(fd, MAZE_IOC_FLOOD, &flood) < 0) {
		perror("/dev/maze");
		return 2;
	}
	/* Any signal pauses a search, even Ctrl-Z, so resume it until it has ended. */
	resume.result = flood.result;
	while (resume.result.status == MAZE_PAUSED)
		if (ioctl(fd, MAZE_IOC_RESUME, &resume) < 0)
			err(2, "resume");
	/* A flood with no goals ends as "no path". Any other status leaves the map unfinished. */
	if (resume.result.status != MAZE_NO_PATH)
		errx(3, "the flood is unfinished: %s", status_name(resume.result.status));
	/* Nothing is copied: these are the pages that the driver wrote. */
	distances = mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0);
	if (distances == MAP_FAILED) {
		perror("mmap");
		return 2;
	}
	for (int cell = 0; cell < ROWS * COLS; cell++) {
		if (distances[cell] == MAZE_UNREACHED)
			putchar('#');
		else
			printf("%u", distances[cell]);
		putchar((cell + 1) % COLS ? ' ' : '\n');
	}
	munmap(distances, size);
	close(fd);
	return 0;
}
