// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Locking, waiting, and searches that run in the background.
 *
 * Who owns what. A file owns its solver, and file->activity says who may use it:
 *
 * MAZE_IDLE		Whoever holds file->lock.
 * MAZE_FOREGROUND	Only the task that is searching inside its ioctl. It does not hold the mutex
 *			meanwhile: the search may take hours, and a task that waits for a mutex
 *			spins while the owner is running, without looking for signals. Other calls
 *			sleep on the wait queue file->changed instead.
 * MAZE_BACKGROUND	Whoever holds file->lock. The file's work item takes it for one slice at a
 *			time, and then waits for its next turn behind all other files.
 *
 * The mutex guards every change of the activity, and each change wakes the wait queue. Since the
 * mutex is never held for a whole search, a wait for it need only give way to a fatal signal.
 *
 * Cancelling. A request that replaces a background search just sets the new activity. If the work
 * item is still queued, it will find nothing to do, or else go on with the new search.
 *
 * Lifetime. The work item lies inside the file, and the file's release waits for it. An open file
 * holds a reference to the module. So no search outlives either of them.
 *
 * Asking without waiting. Whoever lets the mutex go first copies the file's state into
 * file->summary, under a spinlock. Info, result and fdinfo read only that copy.
 */
#include <linux/fs.h>
#include <linux/memcontrol.h>
#include <linux/sched/mm.h>

#include "compat.h"
#include "driver.h"
#include "maze_trace.h"

static void summarise(const struct maze_file *file, enum maze_activity activity,
		      struct maze_summary *summary)
{
	*summary = (struct maze_summary){};
	maze_describe_grid(file->solver, &summary->info);
	if (!maze_holds_search(file->solver))
		return;
	maze_get_result(file->solver, &summary->result);
	summary->error = file->error;
	summary->algorithm = file->solver->task.algorithm;
	summary->offset = file->solver->offset;
	if (activity == MAZE_BACKGROUND) {
		summary->result.status = MAZE_RUNNING;
		summary->result.path_cells = 0;
	}
}

/* The summary and the activity change together, so poll() and a result never disagree. */
static void publish(struct maze_file *file, enum maze_activity activity)
{
	bool changes = activity != file->activity;

	lockdep_assert_held(&file->lock);
	spin_lock(&file->summary_lock);
	summarise(file, activity, &file->summary);
	WRITE_ONCE(file->activity, activity);
	spin_unlock(&file->summary_lock);
	if (changes)
		wake_up_interruptible_all(&file->changed);
}

void maze_get_summary(struct maze_file *file, struct maze_summary *summary)
{
	spin_lock(&file->summary_lock);
	*summary = file->summary;
	spin_unlock(&file->summary_lock);
}

/* Sleeps for as long as a call is searching. Returns 0 or -ERESTARTSYS. */
static int wait_out_foreground(struct maze_file *file)
{
	return wait_event_interruptible(file->changed, !maze_activity_is(file, MAZE_FOREGROUND));
}

/* Threads that share a file take turns, so this waits for a foreground search, but for no other. */
int maze_await_summary(struct maze_file *file, struct maze_summary *summary)
{
	int err = wait_out_foreground(file);

	maze_get_summary(file, summary);
	return err;
}

/* Whoever leaves a background search behind asks for its next slice. */
static void let_go(struct maze_file *file)
{
	bool goes_on = file->activity == MAZE_BACKGROUND;

	mutex_unlock(&file->lock);
	if (goes_on)
		maze_join_line(file);
}

/* Gives the caller the solver, perhaps between two slices. After an error the lock is not held. */
int maze_lock(struct maze_file *file)
{
	for (;;) {
		if (wait_out_foreground(file))
			return -ERESTARTSYS;
		if (mutex_lock_killable(&file->lock))
			return -EINTR;
		/* Another thread may have begun a search between those two waits. */
		if (file->activity != MAZE_FOREGROUND)
			return 0;
		mutex_unlock(&file->lock);
	}
}

/* The same for a call that needs any search to have stopped. poll() tells when that is. */
int maze_lock_idle(struct maze_file *file, bool nonblock)
{
	for (;;) {
		if (nonblock && !maze_activity_is(file, MAZE_IDLE))
			return maze_refuse(-EAGAIN, "file: it has O_NONBLOCK, and is searching");
		if (!nonblock &&
		    wait_event_interruptible(file->changed, maze_activity_is(file, MAZE_IDLE)))
			return -ERESTARTSYS;
		if (mutex_lock_killable(&file->lock))
			return -EINTR;
		if (file->activity == MAZE_IDLE)
			return 0;
		let_go(file);
	}
}

void maze_unlock(struct maze_file *file)
{
	publish(file, file->activity);
	let_go(file);
}

static void end_search(struct maze_file *file)
{
	mem_cgroup_put(file->payer);
	file->payer = NULL;
	publish(file, MAZE_IDLE);
	/*
	 * Only the holder of the mutex writes the summary, so it may read it without the spinlock.
	 */
	trace_maze_search_end(file->summary.algorithm, &file->summary.result);
}

static void search_slice(struct maze_file *file)
{
	struct mem_cgroup *own;

	/*
	 * To wait here would keep other files from their turn, and a client can hold the mutex for
	 * long, in a page fault. Giving up is safe, since it asks for another turn when it lets go.
	 */
	if (!mutex_trylock(&file->lock))
		return;
	if (file->activity != MAZE_BACKGROUND) {
		mutex_unlock(&file->lock);
		return;
	}

	/* This is a kernel thread, whose own memory counts against nobody. */
	own = set_active_memcg(file->payer);
	file->error = maze_run_slice(file->solver);
	set_active_memcg(own);
	if (file->error || !maze_has_work(file->solver))
		end_search(file);
	maze_unlock(file);
}

static void take_turn(struct work_struct *work)
{
	search_slice(container_of(work, struct maze_file, work));
	maze_end_turn();
	cond_resched();
}

static int start_in_background(struct maze_file *file, struct maze_result *result)
{
	/* If memory is still short, the resume must say so, or its client would try for ever. */
	if (file->error && file->solver->resumed && maze_run_slice(file->solver))
		return -ENOMEM;

	file->error = 0;
	mem_cgroup_put(file->payer);
	file->payer = get_mem_cgroup_from_mm(current->mm);
	publish(file, MAZE_BACKGROUND);
	*result = file->summary.result;
	return 0;
}

/**
 * maze_search() - run the search that a load, solve, flood or resume has set up
 * @file: the file, which is locked. It is locked again when this returns.
 * @result: receives the result
 *
 * Any signal pauses the search, and the call then succeeds, as a write to a pipe does that a signal
 * cuts short. -ERESTARTSYS would not do, since the repeated call would begin the search anew.
 *
 * Return: 0, or -ENOMEM, which leaves the search paused.
 */
int maze_search(struct maze_file *file, struct maze_result *result)
{
	struct maze_solver *solver = file->solver;
	int err;

	/* Resuming a search that has ended only repeats its result. */
	if (solver->task.flags & MAZE_QUERY_BACKGROUND &&
	    (!solver->resumed || maze_has_work(solver)))
		return start_in_background(file, result);

	file->error = 0;
	publish(file, MAZE_FOREGROUND);
	mutex_unlock(&file->lock);
	err = maze_run(solver, result);
	mutex_lock(&file->lock);
	end_search(file);
	return err;
}

/*
 * Joining the wait queue comes before the test. The other way round, a wake-up could fall between.
 */
__poll_t maze_poll(struct file *filp, poll_table *table)
{
	struct maze_file *file = filp->private_data;

	poll_wait(filp, &file->changed, table);
	if (!maze_activity_is(file, MAZE_IDLE))
		return 0;
	return EPOLLIN | EPOLLRDNORM | EPOLLOUT | EPOLLWRNORM;
}

void maze_waiting_open(struct maze_file *file)
{
	mutex_init(&file->lock);
	spin_lock_init(&file->summary_lock);
	init_waitqueue_head(&file->changed);
	INIT_WORK(&file->work, take_turn);
	INIT_LIST_HEAD(&file->place);
}

void maze_waiting_release(struct maze_file *file)
{
	maze_leave_line(file);
	mem_cgroup_put(file->payer);
	mutex_destroy(&file->lock);
}
