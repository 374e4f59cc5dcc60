/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the driver's files share. */
#ifndef MAZE_DRIVER_H
#define MAZE_DRIVER_H

#include <linux/mutex.h>
#include <linux/poll.h>
#include <linux/seq_file.h>
#include <linux/spinlock.h>
#include <linux/uaccess.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "solver/checks.h"
#include "solver/requests.h"

/* Who is searching on a file. waiting.c explains what each of these allows. */
enum maze_activity { MAZE_IDLE, MAZE_FOREGROUND, MAZE_BACKGROUND };

/**
 * struct maze_summary - how a file stood when its lock was last let go
 * @info: the grid's size and memory; its limits are not filled in
 * @result: the search's result, with a status of 0 if there is no search
 * @error: why a background search had to pause, or 0
 * @algorithm: the search's algorithm
 * @offset: the bytes of the path that have been read
 */
struct maze_summary {
	struct maze_info info;
	struct maze_result result;
	int error;
	u32 algorithm;
	size_t offset;
};

/**
 * struct maze_file - what one open() of the device owns
 * @lock: taken with maze_lock() and let go with maze_unlock()
 * @solver: the grid and its search; NULL until a load succeeds
 * @payer: the cgroup that a background search's memory is charged to
 * @error: -ENOMEM if the last search ran in the background and out of memory, or else 0
 * @activity: changed only under @lock, but also read without it
 * @changed: the tasks that wait for @activity to change
 * @work: runs the next slice of a background search
 * @place: the file's place in the line that waits for such a slice
 * @closing: the file may not join that line any more
 * @summary_lock: lets @summary be read without waiting for @lock
 * @summary: what info, result and fdinfo report
 * @map_lock: map.c says why the map needs a lock of its own
 * @map: the solver's map of distances, or NULL before the grid's first flood
 */
struct maze_file {
	/* Guards @solver and all that it points to, @payer, @error and @activity. */
	struct mutex lock;
	struct maze_solver *solver;
	struct mem_cgroup *payer;
	int error;
	enum maze_activity activity;
	wait_queue_head_t changed;
	struct work_struct work;

	/* The lock of the line, in turns.c, guards these two. */
	struct list_head place;
	bool closing;

	/* Guards @summary. It is taken inside @lock, or alone. */
	spinlock_t summary_lock;
	struct maze_summary summary;

	/* Guards @map. It is taken inside @lock, or alone. */
	spinlock_t map_lock;
	struct maze_map *map;
};

/**
 * struct maze_call - one ioctl
 * @file: the file that it was made on
 * @nonblock: the file has O_NONBLOCK
 * @user: the client's request struct
 * @size: that struct's size, as the request number gives it
 * @limits: the module parameters, read once, since root may change them at any moment
 */
struct maze_call {
	struct maze_file *file;
	bool nonblock;
	void __user *user;
	size_t size;
	struct maze_limits limits;
};

/* fdinfo.c */
void maze_show_fdinfo(struct seq_file *out, struct file *filp);

/* limits.c */
void maze_limits_init(void);
void maze_limits_exit(void);
struct maze_limits maze_read_limits(void);
void *maze_alloc_mappable(struct maze_account *account, size_t size);

/* map.c */
void maze_offer_map(struct maze_file *file, struct maze_map *map);
int maze_mmap(struct file *filp, struct vm_area_struct *vma);

/* transfer.c */
int maze_struct_in(const struct maze_call *call, void *ours, size_t size);
int maze_struct_out(const struct maze_call *call, const void *ours, size_t size);

/* turns.c */
int maze_turns_init(void);
void maze_turns_exit(void);
void maze_join_line(struct maze_file *file);
void maze_end_turn(void);
void maze_leave_line(struct maze_file *file);

/* waiting.c */
void maze_waiting_open(struct maze_file *file);
void maze_waiting_release(struct maze_file *file);
int maze_lock(struct maze_file *file);
int maze_lock_idle(struct maze_file *file, bool nonblock);
void maze_unlock(struct maze_file *file);
int maze_search(struct maze_file *file, struct maze_result *result);
void maze_get_summary(struct maze_file *file, struct maze_summary *summary);
int maze_await_summary(struct maze_file *file, struct maze_summary *summary);
__poll_t maze_poll(struct file *filp, poll_table *table);

static inline bool maze_activity_is(const struct maze_file *file, enum maze_activity activity)
{
	return READ_ONCE(file->activity) == activity;
}

#endif
