/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The rules of a valid call. Each check returns 0, or gives its reason to maze_refuse() and returns
 * a negative errno. A check changes nothing, and stops at the first fault that it finds.
 */
#ifndef MAZE_CHECKS_H
#define MAZE_CHECKS_H

#include "solver.h"

/* A request number holds the size of its struct, which may differ from ours, so leave that out. */
#define UNSIZED(request)	((request) & ~IOCSIZE_MASK)

int maze_check_request_size(unsigned int request);
int maze_check_load(const struct maze_load *load, u64 max_cells);
int maze_check_query(const struct maze_grid *grid, const struct maze_query *query);
int maze_check_flood(const struct maze_flood *flood);
int maze_check_end(const struct maze_grid *grid, const char *list, u32 index,
		   struct maze_point point);
int maze_check_edit(const struct maze_grid *grid, size_t index, const struct maze_edit *edit);
int maze_check_mapping(u64 offset, u64 length, u64 map_bytes);

/* These are for a call that is already known to be wrong. */
int maze_refuse_unknown_request(unsigned int request);
int maze_refuse_without_search(bool has_grid);
int maze_refuse_unreadable(const char *field, u64 address, size_t bytes);
int maze_refuse_unwritable(const char *field, u64 address, size_t bytes);

#endif
