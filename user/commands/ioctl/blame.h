/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * An errno does not say what was wrong. The solver's checks do, so these functions print their
 * reason for a call that was refused, as the line "to blame".
 */
#ifndef MAZECTL_BLAME_H
#define MAZECTL_BLAME_H

#include "base/types.h"
#include "engine/engine.h"

/*
 * @err is what the call returned. @can_follow says that the addresses in @argument lead to as much
 * memory as it claims. @argument may be changed.
 */
void blame_ioctl(struct engine *engine, unsigned long request, void *argument, bool can_follow,
		 int err);
/* @taken is what the write of @size bytes returned. */
void blame_write(struct engine *engine, const void *edits, size_t size, ssize_t taken);
void blame_map(const struct maze_info *info, u64 size, u64 offset);

/* What MAZE_IOC_INFO says, or zeroes if it fails. */
struct maze_info info_of(struct engine *engine);

#endif
