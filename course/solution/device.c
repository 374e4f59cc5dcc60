// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The device and its file operations. */
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "solution.h"

/* The stack is the path, so its bytes are what read() gives. */
static ssize_t read_path(struct grid *grid, char __user *buffer, size_t count)
{
	size_t copied;

	if (!grid || !grid->result.status)
		return -ENODATA;
	count = min(count, grid->result.path_cells * sizeof(*grid->stack) - grid->bytes_read);
	copied = count - copy_to_user(buffer, (u8 *)grid->stack + grid->bytes_read, count);
	if (count && !copied)
		return -EFAULT;
	grid->bytes_read += copied;
	return copied;
}

static ssize_t session_read(struct file *filp, char __user *buffer, size_t count, loff_t *unused)
{
	struct session *session = filp->private_data;
	ssize_t ret = session_lock_idle(filp);

	if (ret)
		return ret;
	ret = read_path(session->grid, buffer, count);
	mutex_unlock(&session->lock);
	return ret;
}

/* Once a record has been applied, the caller must learn so, and an error becomes a short write. */
static ssize_t write_edits(struct grid *grid, const char __user *buffer, size_t count)
{
	struct maze_edit edit;

	if (!grid)
		return -ENODATA;
	for (size_t done = 0; done < count; done += sizeof(edit)) {
		int err = -EFAULT;

		if (!copy_from_user(&edit, buffer + done, sizeof(edit)))
			err = grid_edit(grid, &edit);
		if (err)
			return done ? (ssize_t)done : err;
		cond_resched();
	}
	return count;
}

static ssize_t session_write(struct file *filp, const char __user *buffer, size_t count,
			     loff_t *unused)
{
	struct session *session = filp->private_data;
	ssize_t ret;

	if (count % sizeof(struct maze_edit))
		return -EINVAL;
	ret = session_lock_idle(filp);
	if (ret)
		return ret;
	ret = write_edits(session->grid, buffer, count);
	mutex_unlock(&session->lock);
	return ret;
}

static int session_open(struct inode *inode, struct file *filp)
{
	struct session *session = kzalloc(sizeof(*session), GFP_KERNEL_ACCOUNT);

	if (!session)
		return -ENOMEM;
	mutex_init(&session->lock);
	mutex_init(&session->map_lock);
	init_waitqueue_head(&session->stopped);
	INIT_WORK(&session->work, session_work);
	filp->private_data = session;
	return stream_open(inode, filp);
}

static int session_release(struct inode *inode, struct file *filp)
{
	struct session *session = filp->private_data;

	/* This waits for a slice that is under way, and keeps it from queueing another. */
	cancel_work_sync(&session->work);
	session_drop_map(session);
	grid_free(session->grid);
	kfree(session);
	return 0;
}

static const struct file_operations session_fops = {
	.owner		= THIS_MODULE,
	.open		= session_open,
	.release	= session_release,
	.read		= session_read,
	.write		= session_write,
	.poll		= session_poll,
	.mmap		= session_mmap,
	.unlocked_ioctl	= session_ioctl,
	.compat_ioctl	= compat_ptr_ioctl,
};

static struct miscdevice solution_device = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "maze",
	.fops	= &session_fops,
	.mode	= 0600,
};
module_misc_device(solution_device);

MODULE_DESCRIPTION("A model solution to the course's nine stages");
MODULE_LICENSE("Dual MIT/GPL");
