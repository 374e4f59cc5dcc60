// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Every copy to and from user memory.
 *
 * A client and the driver may have been built against different versions of maze.h, so the
 * client's request struct may be shorter or longer than ours. Its size is part of the request
 * number. Fields that one side does not know of count as zero.
 */
#include <linux/build_bug.h>
#include <linux/stddef.h>

#include "driver.h"

/* Clients were compiled against these layouts. A new field may only follow the ones named here. */
static_assert(sizeof(struct maze_point) == 8);
static_assert(sizeof(struct maze_query) == 40);
static_assert(sizeof(struct maze_result) == MAZE_RESULT_SIZE_VER0);
static_assert(sizeof(struct maze_edit) == 12);
static_assert(offsetofend(struct maze_info, cols) == MAZE_INFO_SIZE_VER0);
static_assert(offsetofend(struct maze_load, result) == MAZE_LOAD_SIZE_VER0);
static_assert(offsetofend(struct maze_solve, result) == MAZE_SOLVE_SIZE_VER0);
static_assert(offsetofend(struct maze_resume, result) == MAZE_RESUME_SIZE_VER0);
static_assert(offsetofend(struct maze_marks, size) == MAZE_MARKS_SIZE_VER0);
static_assert(offsetofend(struct maze_flood, result) == MAZE_FLOOD_SIZE_VER0);

/* Fetches the client's struct, and zeroes whatever a shorter one lacks. */
int maze_struct_in(const struct maze_call *call, void *ours, size_t size)
{
	int err = copy_struct_from_user(ours, size, call->user, call->size);

	if (err == -E2BIG)
		return maze_refuse(err, "argument: of its %zu bytes, all after %zu must be 0",
				   call->size, size);
	if (err)
		return maze_refuse_unreadable("argument", (uintptr_t)call->user, call->size);
	return 0;
}

/* Writes as much as the client's struct has room for, and zeroes whatever more it has. */
int maze_struct_out(const struct maze_call *call, const void *ours, size_t size)
{
	size_t shared = min(size, call->size);

	if (copy_to_user(call->user, ours, shared) ||
	    clear_user(call->user + shared, call->size - shared))
		return maze_refuse_unwritable("argument", (uintptr_t)call->user, call->size);
	return 0;
}

size_t maze_copy_in(void *to, u64 address, size_t size)
{
	return copy_from_user(to, u64_to_user_ptr(address), size);
}

size_t maze_copy_out(u64 address, const void *from, size_t size)
{
	return copy_to_user(u64_to_user_ptr(address), from, size);
}
