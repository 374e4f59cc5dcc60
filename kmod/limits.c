// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The module parameters, and the allocator that keeps each user, and all together, within them. */
#include <linux/cpumask.h>
#include <linux/cred.h>
#include <linux/mm.h>
#include <linux/moduleparam.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/user_namespace.h>
#include <linux/vmalloc.h>
#include <linux/xarray.h>

#include "compat.h"
#include "driver.h"

/* Zero the memory, and do not fill the kernel's log when a client asks for too much. */
#define MAZE_GFP	(GFP_KERNEL | __GFP_NOWARN | __GFP_ZERO)
/* The value of a parameter whose default depends on the machine, until the module has started. */
#define UNSET		ULONG_MAX

/**
 * struct maze_parameter - a limit that root may change at any moment
 * @value: from @least to @most; accessed with READ_ONCE() and WRITE_ONCE()
 * @least: the least value allowed
 * @most: the greatest value allowed
 */
struct maze_parameter {
	unsigned long value;
	unsigned long least;
	unsigned long most;
};

static struct maze_parameter max_cells = { MAZE_MAX_CELLS, 1, MAZE_MAX_CELLS };
static struct maze_parameter max_steps = { MAZE_DEFAULT_MAX_STEPS, 1, LONG_MAX };
static struct maze_parameter max_bytes = { UNSET, 1, LONG_MAX };
static struct maze_parameter max_share = { 75, 1, 100 };
static struct maze_parameter max_background = { UNSET, 0, WQ_MAX_ACTIVE };

/* Guards the two counts below: the bytes of all users together, and those of each who has any. */
static DEFINE_MUTEX(counts_lock);
static size_t bytes_of_all;
static DEFINE_XARRAY(bytes_by_user);

static int parameter_set(const char *text, const struct kernel_param *kp)
{
	struct maze_parameter *parameter = kp->arg;
	unsigned long value;
	int err;

	err = kstrtoul(text, 0, &value);
	if (err)
		return err;
	if (value < parameter->least || value > parameter->most)
		return -EINVAL;
	WRITE_ONCE(parameter->value, value);
	return 0;
}

static int parameter_get(char *buffer, const struct kernel_param *kp)
{
	const struct maze_parameter *parameter = kp->arg;

	return scnprintf(buffer, PAGE_SIZE, "%lu\n", READ_ONCE(parameter->value));
}

static const struct kernel_param_ops parameter_ops = {
	.set	= parameter_set,
	.get	= parameter_get,
};

module_param_cb(max_cells, &parameter_ops, &max_cells, 0644);
MODULE_PARM_DESC(max_cells, "most cells in a grid (default and maximum: 2^28)");
module_param_cb(max_steps, &parameter_ops, &max_steps, 0644);
MODULE_PARM_DESC(max_steps, "most steps in one call (default: 2^30)");
module_param_cb(max_bytes, &parameter_ops, &max_bytes, 0644);
MODULE_PARM_DESC(max_bytes, "most memory held by all open files (default: 1 GiB or half of RAM)");
module_param_cb(max_share, &parameter_ops, &max_share, 0644);
MODULE_PARM_DESC(max_share, "most that a user may hold, in % of what others leave (default: 75)");
module_param_cb(max_background, &parameter_ops, &max_background, 0644);
MODULE_PARM_DESC(max_background, "most background searches at once (default: half the processors)");

void maze_limits_init(void)
{
	unsigned long pages = min_t(unsigned long, totalram_pages() / 2, SZ_1G / PAGE_SIZE);
	unsigned long searches = clamp_t(unsigned long, num_online_cpus() / 2, 1, WQ_MAX_ACTIVE);

	/* A 32-bit kernel may have only 120 MiB of addresses for vmalloc(), and needs some too. */
	pages = min_t(unsigned long, pages, (VMALLOC_END - VMALLOC_START) / 2 / PAGE_SIZE);
	/* cmpxchg() sets each default only if root has not given a value. */
	cmpxchg(&max_bytes.value, UNSET, pages * PAGE_SIZE);
	cmpxchg(&max_background.value, UNSET, searches);
}

void maze_limits_exit(void)
{
	xa_destroy(&bytes_by_user);
}

struct maze_limits maze_read_limits(void)
{
	return (struct maze_limits){
		.max_cells = READ_ONCE(max_cells.value),
		.max_steps = READ_ONCE(max_steps.value),
		.max_background = READ_ONCE(max_background.value),
	};
}

/* The memory that an allocation really takes, since both allocators round its size up. */
static size_t footprint(size_t size)
{
	return size > PAGE_SIZE ? PAGE_ALIGN(size) : roundup_pow_of_two(size);
}

/* A user can make a namespace with many ids in it. They all count as the user who made it. */
u32 maze_calling_user(void)
{
	kuid_t user = current_euid();

	for (struct user_namespace *ns = current_user_ns(); ns->parent; ns = ns->parent)
		if (!uid_eq(ns->owner, GLOBAL_ROOT_UID))
			user = ns->owner;
	return from_kuid(&init_user_ns, user);
}

static size_t bytes_of(u32 user)
{
	return xa_to_value(xa_load(&bytes_by_user, user));
}

/* This can fail only for a user who held nothing so far, and so needs a new entry. */
static int set_bytes_of(u32 user, size_t bytes)
{
	size_t before = bytes_of(user);
	int err = xa_err(xa_store(&bytes_by_user, user, bytes ? xa_mk_value(bytes) : NULL,
				  GFP_KERNEL | __GFP_NOWARN));

	if (!err)
		bytes_of_all = bytes_of_all - before + bytes;
	return err;
}

/* Root may hold all that the other users leave of max_bytes, and anybody else a share of that. */
static size_t allowance(u32 user)
{
	size_t limit = READ_ONCE(max_bytes.value), others = bytes_of_all - bytes_of(user);
	size_t left = limit > others ? limit - others : 0;
	size_t percent = user ? READ_ONCE(max_share.value) : 100;

	return mult_frac(left, percent, 100);
}

static int refuse_allocation(size_t bytes)
{
	return maze_refuse(-ENOMEM, "memory: the kernel cannot give %zu bytes", bytes);
}

static int charge(u32 user, size_t bytes)
{
	int err = 0;

	mutex_lock(&counts_lock);
	if (bytes_of(user) + bytes > allowance(user))
		err = maze_refuse(-ENOMEM,
				  "max_bytes: user %u holds %zu of %zu, and needs %zu more",
				  user, bytes_of(user), allowance(user), bytes);
	else if (set_bytes_of(user, bytes_of(user) + bytes))
		err = refuse_allocation(bytes);
	mutex_unlock(&counts_lock);
	return err;
}

static void uncharge(u32 user, size_t bytes)
{
	mutex_lock(&counts_lock);
	set_bytes_of(user, bytes_of(user) - bytes);
	mutex_unlock(&counts_lock);
}

static void *allocate(struct maze_account *account, size_t size, bool whole_pages, gfp_t gfp)
{
	void *memory;

	if (charge(account->user, footprint(size)))
		return NULL;
	memory = whole_pages ? __vmalloc(size, gfp) : kmalloc(size, gfp);
	if (!memory) {
		refuse_allocation(size);
		uncharge(account->user, footprint(size));
		return NULL;
	}
	account->held += footprint(size);
	return memory;
}

/* Not kvmalloc(): it tries kmalloc() first, which can round megabytes up to twice the size. */
void *maze_alloc(struct maze_account *account, size_t size)
{
	return allocate(account, size, size > PAGE_SIZE, MAZE_GFP | __GFP_ACCOUNT);
}

/* Pages that hold nothing else, so a client may see them. vmalloc_user() would charge no cgroup. */
void *maze_alloc_mappable(struct maze_account *account, size_t size)
{
	return allocate(account, size, true, MAZE_GFP | MAZE_GFP_ACCOUNT_MAPPED);
}

void maze_free(struct maze_account *account, void *memory, size_t size)
{
	if (!memory)
		return;
	kvfree(memory);
	account->held -= footprint(size);
	uncharge(account->user, footprint(size));
}
