// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The engine in the kernel. */
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine.h"

static int device_call(struct engine *engine, unsigned long request, void *argument)
{
	int returned = ioctl(engine->fd, request, argument);

	return returned == -1 ? -errno : returned;
}

static ssize_t device_read(struct engine *engine, void *buffer, size_t size)
{
	ssize_t got = read(engine->fd, buffer, size);

	return got < 0 ? -errno : got;
}

static ssize_t device_write(struct engine *engine, const void *edits, size_t size)
{
	ssize_t taken = write(engine->fd, edits, size);

	return taken < 0 ? -errno : taken;
}

static int device_map(struct engine *engine, size_t size, const __u32 **distances)
{
	void *memory = mmap(NULL, size, PROT_READ, MAP_SHARED, engine->fd, 0);

	if (memory == MAP_FAILED)
		return -errno;
	*distances = memory;
	return 0;
}

static void device_unmap(const __u32 *distances, size_t size)
{
	munmap((void *)distances, size);
}

static void device_close(struct engine *engine)
{
	close(engine->fd);
}

const struct engine_ops device_engine = {
	.name	= "device",
	.call	= device_call,
	.read	= device_read,
	.write	= device_write,
	.map	= device_map,
	.unmap	= device_unmap,
	.close	= device_close,
};

/* @access is O_RDONLY or O_WRONLY, as for open(). Returns 0 or a negative errno. */
int device_open(struct engine *engine, const char *path, int access)
{
	/* The last two flags keep a mistaken path, such as a FIFO's or a terminal's, harmless. */
	int fd = open(path, access | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

	if (fd < 0)
		return -errno;
	*engine = (struct engine){ .ops = &device_engine, .device = path, .fd = fd };
	return 0;
}
