/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* An engine runs searches: the device, or the same solver inside this process. */
#ifndef MAZECTL_ENGINE_H
#define MAZECTL_ENGINE_H

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#include "maze.h"

#define DEFAULT_DEVICE	"/dev/maze"

struct engine;

/**
 * struct engine_ops - the device's interface, as calls that return a negative errno
 * @name: as --engine spells it
 * @call: one of the requests in maze.h
 * @read: the next bytes of the path
 * @write: edits cells; see &struct maze_edit
 * @map: after a flood, points @distances at its map, which has @size bytes
 * @unmap: gives the map up. The local engine's lasts only until the next load in any case.
 * @close: frees what the engine holds
 */
struct engine_ops {
	const char *name;
	int (*call)(struct engine *engine, unsigned long request, void *argument);
	ssize_t (*read)(struct engine *engine, void *buffer, size_t size);
	ssize_t (*write)(struct engine *engine, const void *edits, size_t size);
	int (*map)(struct engine *engine, size_t size, const __u32 **distances);
	void (*unmap)(const __u32 *distances, size_t size);
	void (*close)(struct engine *engine);
};

/**
 * struct engine - one grid and its search
 * @ops: which engine it is
 * @device: the device's path
 * @fd: the device's descriptor
 * @solver: the local engine's solver, or NULL before a load
 * @only_paths: the map of a flood to goals will not be asked for, so the local engine may save it
 */
struct engine {
	const struct engine_ops *ops;
	const char *device;
	int fd;
	struct maze_solver *solver;
	bool only_paths;
};

extern const struct engine_ops device_engine, local_engine;

int engine_call(struct engine *engine, unsigned long request, void *argument);
/* Gives back all the memory that the engine holds, and leaves it as if newly opened. */
int engine_reopen(struct engine *engine);

/* device.c */
int device_open(struct engine *engine, const char *path, int access);

/* local.c: why the solver last refused a call of this thread, as the driver would log it. */
const char *local_refusal(void);
/* Checks a request and sets it up as a call does, but takes no step of its search. */
int local_rehearse(struct engine *engine, unsigned long request, void *argument, __u64 max_cells);
/* Checks an mmap() of the map of a grid like the one in @info. */
int local_check_mapping(const struct maze_info *info, __u64 offset, __u64 length);

#endif
