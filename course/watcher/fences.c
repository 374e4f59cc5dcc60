// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Makes even a read just outside an allocation fault. vmalloc() leaves an unmapped page between its
 * areas, so the driver is given a copy of its block at one end of such an area. The real block is
 * kept, and takes the copy's place again when the driver frees or resizes it.
 */
#include <linux/mm.h>
#include <linux/sizes.h>
#include <linux/vmalloc.h>

#include "watcher.h"

#define MAX_FENCES	32
#define AREA_BYTES	PAGE_ALIGN(SZ_16K)

struct fence {
	void *area;
	/* @real is 0 while the area is free. */
	ulong real, copy;
	size_t bytes;
};

static DEFINE_SPINLOCK(lock);
static struct fence fences[MAX_FENCES];

void watch_build_fences(void)
{
	struct fence *fence;

	for (fence = fences; fence < fences + MAX_FENCES; fence++)
		if (!fence->area)
			fence->area = vmalloc(AREA_BYTES);
}

/* Returns the address for the driver, which is the real one if no area is free or large enough. */
ulong watch_fence(ulong address, size_t bytes, bool after)
{
	struct fence *fence;
	ulong flags;

	if (ZERO_OR_NULL_PTR(address) || IS_ERR_VALUE(address) || bytes > AREA_BYTES)
		return address;
	spin_lock_irqsave(&lock, flags);
	for (fence = fences; fence < fences + MAX_FENCES; fence++) {
		if (!fence->area || fence->real)
			continue;
		fence->real = address;
		fence->bytes = bytes;
		fence->copy = (ulong)fence->area + (after ? AREA_BYTES - ALIGN(bytes, 8) : 0);
		memcpy((void *)fence->copy, (void *)address, bytes);
		address = fence->copy;
		break;
	}
	spin_unlock_irqrestore(&lock, flags);
	return address;
}

static void watch_move_back(const struct fence *fence, ulong *address)
{
	if (*address - fence->copy < fence->bytes)
		*address += fence->real - fence->copy;
}

/* A function that frees has the block as its first or second argument; kfree_rcu() uses both. */
void watch_unfence(ulong block, ulong *arguments)
{
	struct fence *fence;
	ulong flags;

	spin_lock_irqsave(&lock, flags);
	for (fence = fences; fence < fences + MAX_FENCES && fence->area; fence++) {
		if (!fence->real || block != fence->copy)
			continue;
		watch_move_back(fence, &arguments[0]);
		watch_move_back(fence, &arguments[1]);
		memcpy((void *)fence->real, (void *)fence->copy, fence->bytes);
		fence->real = 0;
	}
	spin_unlock_irqrestore(&lock, flags);
}
