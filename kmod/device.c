// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * /dev/maze: a character device that solves mazes.
 *
 * Each open file owns at most one solver, which holds a grid and the search on it. What a request
 * does to a solver is in solver/requests.c. This file adds what only a driver needs: it copies the
 * request's struct in and out, and it locks.
 *
 * Threads and forked children may share a file, so every use of its solver lies between maze_lock()
 * and maze_unlock(), which are in waiting.c. A load builds a new solver without the lock and takes
 * it only to swap that in, which is why a load that fails leaves the file as it was.
 *
 * A signal that ends a wait gives -ERESTARTSYS. The client never sees that number:
 * the kernel either repeats the call or turns it into EINTR, as the signal's handler asks. Every
 * other error is a refusal, and goes through maze_refuse(), which can say why in the kernel's log.
 */
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "driver.h"

#define CREATE_TRACE_POINTS
#include "maze_trace.h"

static int maze_ioctl_info(const struct maze_call *call)
{
	struct maze_summary summary;
	int err;

	err = maze_await_summary(call->file, &summary);
	if (err)
		return err;
	maze_describe_limits(&call->limits, &summary.info);
	return maze_struct_out(call, &summary.info, sizeof(summary.info));
}

static int refuse_after_shortage(void)
{
	return maze_refuse(-ENOMEM, "file: its background search has paused for want of memory");
}

static int maze_ioctl_result(const struct maze_call *call)
{
	struct maze_summary summary;
	int err;

	err = maze_await_summary(call->file, &summary);
	if (err)
		return err;
	if (!summary.result.status)
		return maze_refuse_without_search(summary.info.rows);
	if (summary.error)
		return refuse_after_shortage();
	return maze_struct_out(call, &summary.result, sizeof(summary.result));
}

/*
 * How a load, solve, flood or resume ends: this runs the search that it has set up, unlocks the
 * file, and gives the client its @request back, with the @result that lies in it.
 */
static int search_and_answer(const struct maze_call *call, const void *request, size_t size,
			     struct maze_result *result)
{
	int err = maze_search(call->file, result);

	maze_unlock(call->file);
	if (err)
		return err;
	return maze_struct_out(call, request, size);
}

static int maze_ioctl_load(const struct maze_call *call)
{
	struct maze_file *file = call->file;
	struct maze_solver *solver;
	struct maze_load load;
	int err;

	err = maze_struct_in(call, &load, sizeof(load));
	if (err)
		return err;
	err = maze_request_load(&solver, &load, &call->limits);
	if (err)
		return err;
	err = maze_lock(file);
	if (err) {
		maze_destroy(solver);
		return err;
	}
	maze_offer_map(file, NULL);
	/* The old grid is freed before the search, which may need its share of max_bytes. */
	maze_destroy(file->solver);
	file->solver = solver;
	trace_maze_load(&load, solver->account.held);
	return search_and_answer(call, &load, sizeof(load), &load.result);
}

/*
 * A solve, flood and resume all search the grid that is already loaded. They differ only in their
 * @request struct, and in how they @set_up the search, which is done with the file locked.
 */
static int search_loaded_grid(const struct maze_call *call, void *request, size_t size,
			      struct maze_result *result,
			      int (*set_up)(const struct maze_call *call, const void *request))
{
	int err;

	err = maze_struct_in(call, request, size);
	if (err)
		return err;
	err = maze_lock(call->file);
	if (err)
		return err;
	err = set_up(call, request);
	if (err) {
		maze_unlock(call->file);
		return err;
	}
	return search_and_answer(call, request, size, result);
}

static int set_up_solve(const struct maze_call *call, const void *request)
{
	const struct maze_solve *solve = request;

	return maze_request_solve(call->file->solver, &solve->query, &call->limits);
}

static int maze_ioctl_solve(const struct maze_call *call)
{
	struct maze_solve solve;

	return search_loaded_grid(call, &solve, sizeof(solve), &solve.result, set_up_solve);
}

static int set_up_flood(const struct maze_call *call, const void *request)
{
	struct maze_file *file = call->file;
	int err;

	err = maze_request_flood(file->solver, request, &call->limits);
	if (err)
		return err;
	maze_offer_map(file, file->solver->flood.map);
	return 0;
}

static int maze_ioctl_flood(const struct maze_call *call)
{
	struct maze_flood flood;

	return search_loaded_grid(call, &flood, sizeof(flood), &flood.result, set_up_flood);
}

static int set_up_resume(const struct maze_call *call, const void *request)
{
	const struct maze_resume *resume = request;

	if (maze_activity_is(call->file, MAZE_BACKGROUND))
		return maze_refuse(-EBUSY, "file: its search is still running in the background");
	return maze_request_resume(call->file->solver, resume->max_steps, &call->limits);
}

static int maze_ioctl_resume(const struct maze_call *call)
{
	struct maze_resume resume;

	return search_loaded_grid(call, &resume, sizeof(resume), &resume.result, set_up_resume);
}

static int maze_ioctl_marks(const struct maze_call *call)
{
	struct maze_file *file = call->file;
	struct maze_marks marks;
	int err;

	err = maze_struct_in(call, &marks, sizeof(marks));
	if (err)
		return err;
	err = maze_lock_idle(file, call->nonblock);
	if (err)
		return err;
	err = maze_request_marks(file->solver, &marks);
	maze_unlock(file);
	return err;
}

static long maze_ioctl(struct file *filp, unsigned int request, unsigned long argument)
{
	const struct maze_call call = {
		.file = filp->private_data,
		.nonblock = filp->f_flags & O_NONBLOCK,
		.user = (void __user *)argument,
		.size = _IOC_SIZE(request),
		.limits = maze_read_limits(),
	};
	int err;

	err = maze_check_request_size(request);
	if (err)
		return err;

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
	case UNSIZED(MAZE_IOC_FLOOD):
		return maze_ioctl_flood(&call);
	case UNSIZED(MAZE_IOC_RESULT):
		return maze_ioctl_result(&call);
	default:
		return maze_refuse_unknown_request(request);
	}
}

static ssize_t maze_read(struct file *filp, char __user *buffer, size_t count, loff_t *unused)
{
	struct maze_file *file = filp->private_data;
	ssize_t ret;

	ret = maze_lock_idle(file, filp->f_flags & O_NONBLOCK);
	if (ret)
		return ret;
	/* A client that only reads must not take an unfinished search for one that has ended. */
	if (file->summary.error)
		ret = refuse_after_shortage();
	else
		ret = maze_request_read(file->solver, (uintptr_t)buffer, count);
	if (file->solver)
		trace_maze_read(file->solver->offset - max_t(ssize_t, ret, 0), count, ret);
	maze_unlock(file);
	return ret;
}

static ssize_t maze_write(struct file *filp, const char __user *edits, size_t count, loff_t *unused)
{
	struct maze_file *file = filp->private_data;
	ssize_t ret;

	ret = maze_lock_idle(file, filp->f_flags & O_NONBLOCK);
	if (ret)
		return ret;
	ret = maze_request_write(file->solver, (uintptr_t)edits, count);
	maze_unlock(file);
	return ret;
}

static int maze_open(struct inode *inode, struct file *filp)
{
	struct maze_file *file;

	file = kzalloc(sizeof(*file), GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
	if (!file)
		return maze_refuse(-ENOMEM, "memory: the kernel has none for another open file");
	maze_waiting_open(file);
	spin_lock_init(&file->map_lock);
	filp->private_data = file;

	/* We keep the read position ourselves, so lseek() and pread() are to give ESPIPE. */
	return stream_open(inode, filp);
}

/* The kernel calls this when the file's last user is gone, so no other call can be under way. */
static int maze_release(struct inode *inode, struct file *filp)
{
	struct maze_file *file = filp->private_data;

	maze_waiting_release(file);
	maze_destroy(file->solver);
	kfree(file);
	return 0;
}

static const struct file_operations maze_fops = {
	.owner		= THIS_MODULE,
	.open		= maze_open,
	.release	= maze_release,
	.read		= maze_read,
	.write		= maze_write,
	.poll		= maze_poll,
	.mmap		= maze_mmap,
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
	int err;

	maze_limits_init();
	err = maze_turns_init();
	if (err)
		return err;
	/* This comes last, because a client may open the device as soon as it exists. */
	err = misc_register(&maze_device);
	if (err)
		maze_turns_exit();
	return err;
}
module_init(maze_init);

static void __exit maze_exit(void)
{
	misc_deregister(&maze_device);
	maze_turns_exit();
	maze_limits_exit();
}
module_exit(maze_exit);

MODULE_DESCRIPTION("A character device that solves mazes");
MODULE_LICENSE("Dual MIT/GPL");
