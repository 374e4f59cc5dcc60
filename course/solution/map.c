// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Floods, and mmap() of their distances.
 *
 * mmap() must not take session->lock. The kernel calls it with the process's mmap_lock held, while
 * read() holds session->lock across copy_to_user(), which takes mmap_lock if a page is absent. So
 * the map has a lock of its own, under which nothing touches user memory. To change session->map
 * takes both locks, and to use it takes either.
 */
#include <linux/mm.h>
#include <linux/string.h>
#include <linux/vmalloc.h>

#include "compat.h"
#include "solution.h"

/* A mapping has a reference to each of its pages, so vfree() does not take them from it. */
static void replace_map(struct session *session, u32 *map)
{
	mutex_lock(&session->map_lock);
	vfree(session->map);
	session->map = map;
	mutex_unlock(&session->map_lock);
}

void session_drop_map(struct session *session)
{
	replace_map(session, NULL);
}

static int flood_from(struct session *session, const struct maze_point *starts, u32 count)
{
	struct grid *grid = session->grid;

	for (u32 i = 0; i < count; i++)
		if (!grid_is_open(grid, starts[i]))
			return -EINVAL;
	/* A later flood uses the same pages, and so shows through their mappings. */
	if (!session->map)
		replace_map(session, vmalloc_user(grid_cells(grid) * sizeof(u32)));
	if (!session->map)
		return -ENOMEM;
	session_stop(session);
	search_flood(grid, starts, count, session->map);
	return 0;
}

/* The caller holds session->lock, and there is a grid. */
int session_flood(struct session *session, const struct maze_flood *flood)
{
	static const struct maze_query plain_bfs = { .algorithm = MAZE_BFS };
	struct maze_point *starts;
	int err;

	if (flood->start_count > MAZE_MAX_ENDS)
		return -EFBIG;
	if (!flood->start_count || flood->goal_count ||
	    memcmp(&flood->query, &plain_bfs, sizeof(plain_bfs)))
		return -EINVAL;
	starts = vmemdup_user(u64_to_user_ptr(flood->starts), flood->start_count * sizeof(*starts));
	if (IS_ERR(starts))
		return PTR_ERR(starts);
	err = flood_from(session, starts, flood->start_count);
	kvfree(starts);
	return err;
}

int session_mmap(struct file *filp, struct vm_area_struct *vma)
{
	struct session *session = filp->private_data;
	int err = -ENODATA;

	if (vma->vm_pgoff)
		return -EINVAL;
	if (vma->vm_flags & VM_WRITE)
		return -EACCES;
	/* Without VM_MAYWRITE, mprotect() cannot make the mapping writable later. */
	vm_flags_clear(vma, VM_MAYWRITE);

	mutex_lock(&session->map_lock);
	/* This refuses a mapping that is longer than the map, with EINVAL. */
	if (session->map)
		err = remap_vmalloc_range(vma, session->map, 0);
	mutex_unlock(&session->map_lock);
	return err;
}
