// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The ioctls. Each struct is copied in once, answered under the lock, and copied out. */
#include <linux/uaccess.h>

#include "solution.h"

union argument {
	struct maze_info info;
	struct maze_load load;
	struct maze_solve solve;
	struct maze_resume resume;
	struct maze_marks marks;
	struct maze_flood flood;
	struct maze_result result;
};

static int get_result(struct session *session, struct maze_result *result)
{
	if (!session->grid || !session->grid->result.status)
		return -ENODATA;
	*result = session->grid->result;
	if (session->running) {
		result->status = MAZE_RUNNING;
		result->path_cells = 0;
	}
	return 0;
}

static int do_info(struct session *session, union argument *argument)
{
	struct maze_info *info = &argument->info;
	const struct grid *grid = session->grid;

	info->max_cells = MAZE_MAX_CELLS;
	info->max_steps = MAX_STEPS;
	info->max_side = MAZE_MAX_SIDE;
	info->algorithms = BIT(MAZE_DFS);
	if (!grid)
		return 0;
	info->rows = grid->rows;
	info->cols = grid->cols;
	info->bytes_held = grid_cells(grid) * (sizeof(*grid->marks) + sizeof(*grid->stack));
	if (session->map)
		info->bytes_held += grid_cells(grid) * sizeof(*session->map);
	return 0;
}

/* For a query that has been checked, since this cancels the search before it. */
static int start(struct session *session, const struct maze_query *query,
		 struct maze_result *result)
{
	session_stop(session);
	search_begin(session->grid, query);
	session_search(session, query->max_steps);
	return get_result(session, result);
}

static int do_load(struct session *session, union argument *argument)
{
	struct grid *grid = grid_create(&argument->load);

	if (IS_ERR(grid))
		return PTR_ERR(grid);
	session_drop_map(session);
	grid_free(session->grid);
	session->grid = grid;
	return start(session, &argument->load.query, &argument->load.result);
}

static int do_solve(struct session *session, union argument *argument)
{
	struct maze_solve *solve = &argument->solve;

	if (!session->grid)
		return -ENODATA;
	return search_check(session->grid, &solve->query) ?:
	       start(session, &solve->query, &solve->result);
}

static int do_resume(struct session *session, union argument *argument)
{
	struct maze_resume *resume = &argument->resume;

	if (get_result(session, &resume->result))
		return -ENODATA;
	if (session->running)
		return -EBUSY;
	session->grid->bytes_read = 0;
	if (resume->result.status == MAZE_PAUSED)
		session_search(session, resume->max_steps);
	return get_result(session, &resume->result);
}

static int do_marks(struct session *session, union argument *argument)
{
	const struct grid *grid = session->grid;

	if (!grid || !grid->result.status)
		return -ENODATA;
	if (argument->marks.size < grid_cells(grid))
		return -ERANGE;
	if (copy_to_user(u64_to_user_ptr(argument->marks.cells), grid->marks, grid_cells(grid)))
		return -EFAULT;
	return 0;
}

static int do_flood(struct session *session, union argument *argument)
{
	if (!session->grid)
		return -ENODATA;
	return session_flood(session, &argument->flood) ?:
	       get_result(session, &argument->flood.result);
}

static int do_result(struct session *session, union argument *argument)
{
	return get_result(session, &argument->result);
}

static const struct handler {
	unsigned int request;
	int (*answer)(struct session *session, union argument *argument);
} handlers[] = {
	{ MAZE_IOC_INFO, do_info },
	{ MAZE_IOC_LOAD, do_load },
	{ MAZE_IOC_SOLVE, do_solve },
	{ MAZE_IOC_RESUME, do_resume },
	{ MAZE_IOC_MARKS, do_marks },
	{ MAZE_IOC_FLOOD, do_flood },
	{ MAZE_IOC_RESULT, do_result },
};

/* The size is left out of the comparison, since a newer client's struct may be longer. */
static const struct handler *find_handler(unsigned int request)
{
	for (size_t i = 0; i < ARRAY_SIZE(handlers); i++)
		if ((handlers[i].request & ~IOCSIZE_MASK) == (request & ~IOCSIZE_MASK))
			return &handlers[i];
	return NULL;
}

static int answer(struct file *filp, const struct handler *handler, union argument *argument)
{
	struct session *session = filp->private_data;
	int err;

	if (handler->request == MAZE_IOC_MARKS)
		err = session_lock_idle(filp);
	else
		err = mutex_lock_interruptible(&session->lock) ? -ERESTARTSYS : 0;
	if (err)
		return err;
	err = handler->answer(session, argument);
	mutex_unlock(&session->lock);
	return err;
}

long session_ioctl(struct file *filp, unsigned int request, unsigned long address)
{
	const struct handler *handler = find_handler(request);
	void __user *user = (void __user *)address;
	size_t ours, theirs = _IOC_SIZE(request);
	union argument argument;
	int err = 0;

	if (!handler)
		return -ENOTTY;
	ours = min_t(size_t, _IOC_SIZE(handler->request), sizeof(argument));
	if (theirs < ours)
		return -EINVAL;

	/* What is not filled in goes out as zeroes, and not as old bytes of the kernel's stack. */
	memset(&argument, 0, sizeof(argument));
	if (_IOC_DIR(request) & _IOC_WRITE)
		err = copy_struct_from_user(&argument, ours, user, theirs);
	if (!err)
		err = answer(filp, handler, &argument);
	if (err || !(_IOC_DIR(request) & _IOC_READ))
		return err;
	if (copy_to_user(user, &argument, ours) || clear_user(user + ours, theirs - ours))
		return -EFAULT;
	return 0;
}
