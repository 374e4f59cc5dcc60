// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The engine in the kernel. */
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "engine.h"

/* EINTR comes only before a call has changed anything, so it is safe to repeat. */
static int device_call(struct engine *engine, unsigned long request, void *argument)
{
	return TEMP_FAILURE_RETRY(ioctl(engine->fd, request, argument)) < 0 ? -errno : 0;
}

static ssize_t device_read(struct engine *engine, void *buffer, size_t size)
{
	ssize_t got = TEMP_FAILURE_RETRY(read(engine->fd, buffer, size));

	return got < 0 ? -errno : got;
}

static void device_close(struct engine *engine)
{
	close(engine->fd);
}

const struct engine_ops device_engine = {
	.name	= "device",
	.call	= device_call,
	.read	= device_read,
	.close	= device_close,
};

/* Returns 0 or a negative errno. */
int device_open(struct engine *engine, const char *path)
{
	/* The last two flags keep a mistaken path, such as a FIFO's or a terminal's, harmless. */
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

	if (fd < 0)
		return -errno;
	*engine = (struct engine){ .ops = &device_engine, .device = path, .fd = fd };
	return 0;
}

/* Reports why device_open() failed, and the cure. */
int device_unusable(const char *path, int err)
{
	const char *cure = "check the path";

	if (err == -ENOENT || err == -ENODEV || err == -ENXIO)
		cure = "load the module (sudo modprobe maze, or sudo insmod build/maze.ko)";
	else if (err == -EACCES || err == -EPERM)
		cure = "ask root for permission (the maze group, or chmod), or use sudo";
	return fail(STATUS_DEVICE, "cannot open %s: %s; %s, or use --engine local", path,
		    strerror(-err), cure);
}
