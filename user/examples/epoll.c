// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Runs three searches at once from one thread, and reports each as it ends. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "maze.h"

#define SIDE		1000
#define SEARCHES	3

static const char *status_name(uint32_t status)
{
	static const char *const names[] = {
		[MAZE_FOUND] = "found", [MAZE_NO_PATH] = "no path",
		[MAZE_STACK_FULL] = "stack full", [MAZE_PAUSED] = "paused",
		[MAZE_RUNNING] = "running",
	};

	return status >= MAZE_FOUND && status <= MAZE_RUNNING ? names[status] : "unknown status";
}

/* Each search needs an open file of its own. The load returns while the search goes on. */
static int start_search(struct maze_point goal)
{
	static uint8_t no_walls[SIDE][SIDE];
	struct maze_load load = {
		.cells = (uintptr_t)no_walls,
		.rows = SIDE,
		.cols = SIDE,
		.query = { .goal = goal, .algorithm = MAZE_BFS, .flags = MAZE_QUERY_BACKGROUND },
	};
	int fd = open("/dev/maze", O_RDONLY);

	if (fd < 0 || ioctl(fd, MAZE_IOC_LOAD, &load) < 0)
		err(2, "/dev/maze");
	return fd;
}

int main(void)
{
	static const struct maze_point goals[SEARCHES] = { { 999, 999 }, { 500, 0 }, { 2, 3 } };
	int epoll = epoll_create1(0), fds[SEARCHES];

	if (epoll < 0)
		err(2, "epoll_create1");
	for (int i = 0; i < SEARCHES; i++) {
		struct epoll_event event = { .events = EPOLLIN, .data.u32 = i };

		fds[i] = start_search(goals[i]);
		if (epoll_ctl(epoll, EPOLL_CTL_ADD, fds[i], &event) < 0)
			err(2, "epoll_ctl");
	}
	for (int left = SEARCHES; left > 0;) {
		struct maze_resume resume = { 0 };
		struct maze_result result;
		struct epoll_event event;
		uint32_t i;

		/* A file becomes readable when its search stops, whether or not it found a path. */
		while (epoll_wait(epoll, &event, 1, -1) < 0)
			if (errno != EINTR)	/* Ctrl-Z and fg interrupt the wait. */
				err(2, "epoll_wait");
		i = event.data.u32;
		/* This fails with ENOMEM if the search stopped because it ran out of memory. */
		if (ioctl(fds[i], MAZE_IOC_RESULT, &result) < 0)
			err(2, "the search for %u,%u", goals[i].row, goals[i].col);
		/* A search pauses when its steps run out. A resume sets it running again. */
		if (result.status == MAZE_PAUSED) {
			if (ioctl(fds[i], MAZE_IOC_RESUME, &resume) < 0)
				err(2, "resume");
			continue;
		}
		printf("%u,%u: ", goals[i].row, goals[i].col);
		if (result.status == MAZE_FOUND)
			printf("%u moves\n", result.path_cells - 1);
		else
			puts(status_name(result.status));
		/* Closing the file also takes it out of the epoll set. */
		close(fds[i]);
		left--;
	}
	close(epoll);
	return 0;
}
