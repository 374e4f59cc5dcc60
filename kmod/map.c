// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * mmap() of a flood's distances.
 *
 * A map may outlive its grid, because a client can keep it mapped through a later load. So it is
 * counted by references: the solver has one, and so has each mapping (each VMA). Whoever puts the
 * last one frees it.
 *
 * Nothing here may take the file's mutex. The kernel calls mmap() with the process's mmap_lock
 * held, while read() holds our mutex across copy_to_user(), which takes mmap_lock if the page is
 * absent. Two threads would then take the two locks in opposite orders, and could wait for each
 * other for ever. So the file has a second pointer to the map, under a spinlock of its own.
 */
#include <linux/fs.h>
#include <linux/kref.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#include "compat.h"
#include "driver.h"
#include "solver/buffer.h"

/**
 * struct counted_map - a map and its references
 * @map: what the solver sees
 * @size: its bytes, in whole pages
 * @user: who is charged for them
 * @references: the solver's and the mappings'
 */
struct counted_map {
	struct maze_map map;
	size_t size;
	u32 user;
	struct kref references;
};

static struct counted_map *counted(struct maze_map *map)
{
	return container_of(map, struct counted_map, map);
}

struct maze_map *maze_map_create(struct maze_account *account, size_t size)
{
	struct counted_map *new = maze_alloc(account, sizeof(*new));

	if (!new)
		return NULL;
	new->size = PAGE_ALIGN(size);
	new->map.distances = maze_alloc_mappable(account, new->size);
	if (!new->map.distances) {
		maze_free(account, new, sizeof(*new));
		return NULL;
	}
	maze_fill(new->map.distances, 0xff, size);
	new->user = account->user;
	kref_init(&new->references);
	return &new->map;
}

static void free_map(struct kref *references)
{
	struct counted_map *last = container_of(references, struct counted_map, references);
	/* The solver whose account paid for the map is gone, but its user is still charged. */
	struct maze_account account = { .user = last->user };

	maze_free(&account, last->map.distances, last->size);
	maze_free(&account, last, sizeof(*last));
}

void maze_map_put(struct maze_map *map)
{
	kref_put(&counted(map)->references, free_map);
}

/* Tells mmap() which map to give. The offer must be taken back before the solver is destroyed. */
void maze_offer_map(struct maze_file *file, struct maze_map *map)
{
	spin_lock(&file->map_lock);
	file->map = map;
	spin_unlock(&file->map_lock);
}

static struct maze_map *get_offered_map(struct maze_file *file)
{
	struct maze_map *map;

	spin_lock(&file->map_lock);
	map = file->map;
	if (map)
		kref_get(&counted(map)->references);
	spin_unlock(&file->map_lock);
	return map;
}

/*
 * The kernel calls this for each copy that it makes of a mapping, as in fork(), but not for ours.
 */
static void maze_vma_open(struct vm_area_struct *vma)
{
	kref_get(&counted(vma->vm_private_data)->references);
}

static void maze_vma_close(struct vm_area_struct *vma)
{
	maze_map_put(vma->vm_private_data);
}

/*
 * The kernel asks for each page when the client first reads it, and again if the page has been
 * dropped since, as by madvise(MADV_DONTNEED). The reference that we take goes to the page table.
 */
static vm_fault_t maze_vma_fault(struct vm_fault *fault)
{
	struct maze_map *map = fault->vma->vm_private_data;

	if (fault->pgoff >= counted(map)->size / PAGE_SIZE)
		return VM_FAULT_SIGBUS;
	fault->page = vmalloc_to_page((u8 *)map->distances + fault->pgoff * PAGE_SIZE);
	get_page(fault->page);
	return 0;
}

static const struct vm_operations_struct maze_vm_ops = {
	.open	= maze_vma_open,
	.close	= maze_vma_close,
	.fault	= maze_vma_fault,
};

static int check_mapping(const struct vm_area_struct *vma, struct maze_map *map)
{
	if (vma->vm_flags & VM_WRITE)
		return maze_refuse(-EACCES, "prot: it has PROT_WRITE, but the map is read-only");
	return maze_check_mapping((u64)vma->vm_pgoff << PAGE_SHIFT, vma->vm_end - vma->vm_start,
				  counted(map)->size);
}

int maze_mmap(struct file *filp, struct vm_area_struct *vma)
{
	struct maze_map *map = get_offered_map(filp->private_data);
	int err;

	if (!map)
		return maze_refuse(-ENODATA, "file: it has no map before a flood of its grid");
	err = check_mapping(vma, map);
	if (err) {
		maze_map_put(map);
		return err;
	}
	/* Without VM_MAYWRITE, mprotect() cannot make the mapping writable later. */
	vm_flags_mod(vma, VM_DONTEXPAND | VM_DONTDUMP, VM_MAYWRITE);
	vma->vm_private_data = map;
	vma->vm_ops = &maze_vm_ops;
	return 0;
}
