// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The system calls on /dev/maze, each returning a negative errno when it fails. */
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "harness.h"

static long or_errno(long returned)
{
	return returned < 0 ? -errno : returned;
}

static int device_open(struct client *client)
{
	client->fd = open(DEFAULT_DEVICE, O_RDWR);
	return client->fd < 0 ? -errno : 0;
}

static int device_call(struct client *client, unsigned long request, void *argument)
{
	return (int)or_errno(ioctl(client->fd, request, argument));
}

static ssize_t device_read(struct client *client, void *buffer, size_t size)
{
	return or_errno(read(client->fd, buffer, size));
}

static ssize_t device_write(struct client *client, const void *edits, size_t size)
{
	return or_errno(write(client->fd, edits, size));
}

static int device_map(struct client *client, size_t size, const u32 **distances)
{
	*distances = mmap(NULL, size, PROT_READ, MAP_SHARED, client->fd, 0);
	return *distances == MAP_FAILED ? -errno : 0;
}

static void device_unmap(const u32 *distances, size_t size)
{
	munmap((void *)distances, size);
}

static void device_close(struct client *client)
{
	close(client->fd);
}

const struct client_ops device_ops = {
	.open	= device_open,
	.call	= device_call,
	.read	= device_read,
	.write	= device_write,
	.map	= device_map,
	.unmap	= device_unmap,
	.close	= device_close,
};

const struct client_ops *ops_in_use = &device_ops;
