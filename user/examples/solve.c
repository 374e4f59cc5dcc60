// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The smallest client. To build it, the compiler needs only to find maze.h. */
#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "maze.h"

int main(void)
{
	static const uint8_t walls[3][4] = {
		{ 0, 0, 1, 0 },
		{ 1, 0, 1, 0 },
		{ 1, 0, 0, 0 },
	};
	/* The fields left out are zero, which means dfs, in the order URDL, with no limits. */
	struct maze_load load = {
		.cells = (uintptr_t)walls,
		.rows = 3,
		.cols = 4,
		.query = { .start = { 0, 0 }, .goal = { 0, 3 } },
	};
	struct maze_resume resume = { 0 };
	struct maze_point cell;
	int fd = open("/dev/maze", O_RDONLY);

	if (fd < 0 || ioctl(fd, MAZE_IOC_LOAD, &load) < 0) {
		perror("/dev/maze");
		return 2;
	}
	/* Any signal pauses a search, even Ctrl-Z, so resume it until it has ended. */
	resume.result = load.result;
	while (resume.result.status == MAZE_PAUSED)
		if (ioctl(fd, MAZE_IOC_RESUME, &resume) < 0)
			err(2, "resume");

	/* The calls succeed however the search ends. Only the first two statuses are answers. */
	switch (resume.result.status) {
	case MAZE_FOUND:
		break;
	case MAZE_NO_PATH:
		puts("no path");
		return 1;
	case MAZE_STACK_FULL:
		errx(3, "stack full");
	case MAZE_RUNNING:
		errx(3, "running");
	default:
		errx(2, "unknown status %u", resume.result.status);
	}
	while (read(fd, &cell, sizeof(cell)) == sizeof(cell))
		printf("%u,%u\n", cell.row, cell.col);
	close(fd);
	return 0;
}
