// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Running a search, in the call or in the background, and waiting for it.
 *
 * The work item holds the lock for one slice and then queues itself again, so other calls get in
 * between. To cancel it, a call only clears session->running: it then finds nothing to do.
 */
#include <linux/sched/signal.h>

#include "solution.h"

/* The caller holds the lock. */
void session_stop(struct session *session)
{
	WRITE_ONCE(session->running, false);
	wake_up_all(&session->stopped);
}

void session_work(struct work_struct *work)
{
	struct session *session = container_of(work, struct session, work);

	mutex_lock(&session->lock);
	if (session->running) {
		if (search_slice(session->grid))
			queue_work(system_long_wq, work);
		else
			session_stop(session);
	}
	mutex_unlock(&session->lock);
}

/* Takes the grid's search up to @max_steps further. The caller holds the lock. */
void session_search(struct session *session, u64 max_steps)
{
	struct grid *grid = session->grid;

	grid->steps_left = max_steps && max_steps < MAX_STEPS ? max_steps : MAX_STEPS;
	if (grid->query.flags & MAZE_QUERY_BACKGROUND) {
		WRITE_ONCE(session->running, true);
		queue_work(system_long_wq, &session->work);
		return;
	}
	while (search_slice(grid) && !signal_pending(current))
		cond_resched();
}

/* Takes the lock at a moment when no search is running. After an error it is not held. */
int session_lock_idle(struct file *filp)
{
	struct session *session = filp->private_data;

	for (;;) {
		if (mutex_lock_interruptible(&session->lock))
			return -ERESTARTSYS;
		if (!session->running)
			return 0;
		/* The search needs the lock, so it could never end if we slept with it. */
		mutex_unlock(&session->lock);
		if (filp->f_flags & O_NONBLOCK)
			return -EAGAIN;
		if (wait_event_interruptible(session->stopped, !READ_ONCE(session->running)))
			return -ERESTARTSYS;
	}
}

__poll_t session_poll(struct file *filp, poll_table *table)
{
	struct session *session = filp->private_data;

	/* Join the queue before the test, or a wake-up could fall between the two. */
	poll_wait(filp, &session->stopped, table);
	if (READ_ONCE(session->running))
		return 0;
	return EPOLLIN | EPOLLRDNORM | EPOLLOUT | EPOLLWRNORM;
}
