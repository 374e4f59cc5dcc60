// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * /dev/maze: a character device that solves mazes.
 *
 * Each open file owns at most one solver, which owns a grid and the search on it. Threads and
 * forked children may share a file, so its mutex is held for every use of that solver. A load
 * builds its solver aside and takes the mutex only to swap it in, which is why a load that fails
 * leaves the file as it was. The mutex is held across a whole search, so every wait for it is
 * interruptible.
 */
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include "driver.h"

#define CREATE_TRACE_POINTS
#include "maze_trace.h"

/* A request without its size, since a newer client's structs may be longer than ours. */
#define UNSIZED(request)	((request) & ~IOCSIZE_MASK)

struct maze_file {
	/* Guards the fields below, and all that the solver owns. */
	struct mutex lock;
	/* NULL until a load succeeds. */
	struct maze_solver *solver;
	/* The bytes of the path that have been read. */
	size_t offset;
};

/**
 * struct maze_call - one ioctl
 * @file: the file that it was made on
 * @user: the client's request struct
 * @size: that struct's size, by the request number
 * @limits: the module parameters
 */
struct maze_call {
	struct maze_file *file;
	void __user *user;
	size_t size;
	struct maze_limits limits;
};

/* Takes the lock of a file that has a grid. After an error the lock is not held. */
static int maze_lock_loaded(struct maze_file *file)
{
	if (mutex_lock_interruptible(&file->lock))
		return -ERESTARTSYS;
	if (file->solver)
		return 0;
	mutex_unlock(&file->lock);
	return -ENODATA;
}

/* The end of every call that searched, even one that ran out of memory: the path is a new one. */
static void maze_searched(struct maze_file *file, struct maze_result *result)
{
	lockdep_assert_held(&file->lock);
	file->offset = 0;
	*result = file->solver->result;
	trace_maze_search_end(file->solver->algorithm, result);
}

static int maze_ioctl_info(const struct maze_call *call)
{
	struct maze_file *file = call->file;
	struct maze_info info = {
		.max_cells = call->limits.max_cells,
		.max_steps = call->limits.max_steps,
		.max_side = MAZE_MAX_SIDE,
		.algorithms = maze_algorithms(),
	};

	if (mutex_lock_interruptible(&file->lock))
		return -ERESTARTSYS;
	if (file->solver) {
		info.bytes_held = file->solver->account.held;
		info.rows = file->solver->grid.rows;
		info.cols = file->solver->grid.cols;
	}
	mutex_unlock(&file->lock);

	return maze_request_out(call->user, call->size, &info, sizeof(info));
}

static int maze_ioctl_load(const struct maze_call *call)
{
	struct maze_file *file = call->file;
	struct maze_solver *solver;
	struct maze_load load;
	int err;

	err = maze_request_in(&load, sizeof(load), call->user, call->size);
	if (err)
		return err;
	err = maze_check_load(&load, call->limits.max_cells);
	if (err)
		return err;

	solver = maze_create(load.rows, load.cols, call->limits.max_bytes);
	if (!solver)
		return -ENOMEM;
	err = maze_copy_grid_in(solver, &load);
	if (err)
		goto destroy;
	err = maze_prepare(solver, &load.query);
	if (err)
		goto destroy;
	if (mutex_lock_interruptible(&file->lock)) {
		err = -ERESTARTSYS;
		goto destroy;
	}

	/* The old grid goes first, so that its bytes are there for the search to grow into. */
	maze_destroy(file->solver);
	file->solver = solver;
	trace_maze_load(&load, solver->account.held);
	err = maze_start(solver, &load.query, call->limits.max_steps);
	maze_searched(file, &load.result);
	mutex_unlock(&file->lock);

	return err ?: maze_request_out(call->user, call->size, &load, sizeof(load));

destroy:
	maze_destroy(solver);
	return err;
}

static int maze_ioctl_solve(const struct maze_call *call)
{
	struct maze_file *file = call->file;
	struct maze_solve solve;
	int err;

	err = maze_request_in(&solve, sizeof(solve), call->user, call->size);
	if (err)
		return err;
	err = maze_lock_loaded(file);
	if (err)
		return err;

	file->solver->account.limit = call->limits.max_bytes;
	err = maze_prepare(file->solver, &solve.query);
	if (!err) {
		err = maze_start(file->solver, &solve.query, call->limits.max_steps);
		maze_searched(file, &solve.result);
	}
	mutex_unlock(&file->lock);

	return err ?: maze_request_out(call->user, call->size, &solve, sizeof(solve));
}

static int maze_ioctl_resume(const struct maze_call *call)
{
	struct maze_file *file = call->file;
	struct maze_resume resume;
	int err;

	err = maze_request_in(&resume, sizeof(resume), call->user, call->size);
	if (err)
		return err;
	err = maze_lock_loaded(file);
	if (err)
		return err;

	file->solver->account.limit = call->limits.max_bytes;
	err = maze_resume(file->solver, resume.max_steps, call->limits.max_steps);
	maze_searched(file, &resume.result);
	mutex_unlock(&file->lock);

	return err ?: maze_request_out(call->user, call->size, &resume, sizeof(resume));
}

static int maze_ioctl_marks(const struct maze_call *call)
{
	struct maze_file *file = call->file;
	struct maze_marks marks;
	int err;

	err = maze_request_in(&marks, sizeof(marks), call->user, call->size);
	if (err)
		return err;
	err = maze_lock_loaded(file);
	if (err)
		return err;

	file->solver->account.limit = call->limits.max_bytes;
	err = maze_copy_marks_out(file->solver, &marks);
	mutex_unlock(&file->lock);
	return err;
}

static long maze_ioctl(struct file *filp, unsigned int request, unsigned long argument)
{
	const struct maze_call call = {
		.file = filp->private_data,
		.user = (void __user *)argument,
		.size = _IOC_SIZE(request),
		.limits = maze_read_limits(),
	};

	switch (UNSIZED(request)) {
	case UNSIZED(MAZE_IOC_INFO):
		return maze_ioctl_info(&call);
	case UNSIZED(MAZE_IOC_LOAD):
		return maze_ioctl_load(&call);
	case UNSIZED(MAZE_IOC_SOLVE):
		return maze_ioctl_solve(&call);
	case UNSIZED(MAZE_IOC_RESUME):
		return maze_ioctl_resume(&call);
	case UNSIZED(MAZE_IOC_MARKS):
		return maze_ioctl_marks(&call);
	default:
		return -ENOTTY;
	}
}

static ssize_t maze_read(struct file *filp, char __user *buffer, size_t count, loff_t *unused)
{
	struct maze_file *file = filp->private_data;
	ssize_t ret;

	ret = maze_lock_loaded(file);
	if (ret)
		return ret;
	ret = maze_copy_path_out(file->solver, file->offset, buffer, count);
	trace_maze_read(file->offset, count, ret);
	if (ret > 0)
		file->offset += ret;
	mutex_unlock(&file->lock);
	return ret;
}

/* Whoever reads /proc must not be made to wait for another user's endless search. */
static void maze_show_fdinfo(struct seq_file *out, struct file *filp)
{
	struct maze_file *file = filp->private_data;

	if (!mutex_trylock(&file->lock)) {
		seq_puts(out, "maze-state:\tbusy\n");
		return;
	}
	maze_show_state(out, file->solver, file->offset);
	mutex_unlock(&file->lock);
}

static int maze_open(struct inode *inode, struct file *filp)
{
	struct maze_file *file;

	file = kzalloc(sizeof(*file), GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
	if (!file)
		return -ENOMEM;
	mutex_init(&file->lock);
	filp->private_data = file;

	/* A stream has no position of the kernel's: lseek() and pread() give ESPIPE. */
	return stream_open(inode, filp);
}

/* Runs once the last reference is gone, so no call can be under way. */
static int maze_release(struct inode *inode, struct file *filp)
{
	struct maze_file *file = filp->private_data;

	maze_destroy(file->solver);
	mutex_destroy(&file->lock);
	kfree(file);
	return 0;
}

static const struct file_operations maze_fops = {
	.owner		= THIS_MODULE,
	.open		= maze_open,
	.release	= maze_release,
	.read		= maze_read,
	.unlocked_ioctl	= maze_ioctl,
	.compat_ioctl	= compat_ptr_ioctl,
	.show_fdinfo	= maze_show_fdinfo,
};

static struct miscdevice maze_device = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "maze",
	.fops	= &maze_fops,
	.mode	= 0600,
};

static int __init maze_init(void)
{
	maze_limits_init();
	return misc_register(&maze_device);
}
module_init(maze_init);

static void __exit maze_exit(void)
{
	misc_deregister(&maze_device);
}
module_exit(maze_exit);

MODULE_DESCRIPTION("A character device that solves mazes");
MODULE_LICENSE("Dual MIT/GPL");
