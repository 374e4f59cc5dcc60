// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The solver is compiled so that each of its basic blocks, a run of instructions without a jump,
 * calls a function here. It is linked so that its calls of the functions below come here first.
 * A basic block is one unit of work, and so is each word that is copied, filled or allocated.
 */
#include "work.h"

static u64 stretch, longest;
static bool in_slice;

static void end_stretch(void)
{
	longest = max_t(u64, longest, stretch);
	stretch = 0;
}

u64 take_longest_stretch(void)
{
	u64 found;

	end_stretch();
	found = longest;
	longest = 0;
	return found;
}

int run_counted_slice(struct maze_solver *solver)
{
	int err;

	end_stretch();
	in_slice = true;
	err = maze_run_slice(solver);
	in_slice = false;
	end_stretch();
	return err;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the compiler and the linker choose these names. */
void *__real_memcpy(void *to, const void *from, size_t size);
void *__real_memset(void *to, int byte, size_t size);
void *__real_maze_alloc(struct maze_account *account, size_t size);
struct maze_map *__real_maze_map_create(struct maze_account *account, size_t size);

void __sanitizer_cov_trace_pc(void)
{
	stretch++;
}

bool __wrap_maze_yield(void)
{
	if (!in_slice)
		end_stretch();
	return false;
}

void *__wrap_memcpy(void *to, const void *from, size_t size)
{
	stretch += size / sizeof(u64);
	return __real_memcpy(to, from, size);
}

void *__wrap_memset(void *to, int byte, size_t size)
{
	stretch += size / sizeof(u64);
	return __real_memset(to, byte, size);
}

/* vmalloc() lets other tasks run as it goes, which is enough anywhere but in a slice. */
void *__wrap_maze_alloc(struct maze_account *account, size_t size)
{
	if (in_slice)
		stretch += size / sizeof(u64);
	return __real_maze_alloc(account, size);
}

/* The driver fills a new map with maze_fill(), which yields. The local engine has no need to. */
struct maze_map *__wrap_maze_map_create(struct maze_account *account, size_t size)
{
	const u64 before = stretch;
	struct maze_map *map = __real_maze_map_create(account, size);

	stretch = before;
	return map;
}

/* NOLINTEND(bugprone-reserved-identifier) */
