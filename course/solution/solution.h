/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * A model solution to the course's nine stages, with only what they need: dfs, and a bfs flood
 * that has no goals and runs to its end. It refuses the rest of maze.h.
 */
#ifndef SOLUTION_H
#define SOLUTION_H

#include <linux/fs.h>
#include <linux/mutex.h>
#include <linux/poll.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "maze.h"

#define MAX_STEPS	BIT(30)
/* A client chooses the sizes, so it pays for them, and a refusal is not worth a warning. */
#define GFP_CLIENT	(GFP_KERNEL_ACCOUNT | __GFP_NOWARN)

/* A loaded grid and its search. */
struct grid {
	u32 rows;
	u32 cols;
	bool zero_is_wall;
	/* An enum maze_mark for each cell, row by row. */
	u8 *marks;
	/* Has room for every cell. A flood uses it as its queue. */
	struct maze_point *stack;
	struct maze_query query;
	/* Its status is 0 after an edit, when there is no search. */
	struct maze_result result;
	u64 steps_left;
	size_t bytes_read;
};

/* What belongs to one open file. */
struct session {
	/* Guards the grid and every change of @running. */
	struct mutex lock;
	struct grid *grid;
	/* True during a background search. Whoever clears it wakes @stopped. */
	bool running;
	wait_queue_head_t stopped;
	struct work_struct work;

	/* Guards the last flood's distances. map.c says why @lock cannot. */
	struct mutex map_lock;
	u32 *map;
};

static inline size_t grid_cells(const struct grid *grid)
{
	return (size_t)grid->rows * grid->cols;
}

static inline size_t grid_index(const struct grid *grid, struct maze_point cell)
{
	return (size_t)cell.row * grid->cols + cell.col;
}

static inline bool grid_has(const struct grid *grid, struct maze_point cell)
{
	return cell.row < grid->rows && cell.col < grid->cols;
}

static inline bool grid_is_open(const struct grid *grid, struct maze_point cell)
{
	return grid_has(grid, cell) && grid->marks[grid_index(grid, cell)] != MAZE_MARK_WALL;
}

/* grid.c */
struct grid *grid_create(const struct maze_load *load);
void grid_free(struct grid *grid);
int grid_edit(struct grid *grid, const struct maze_edit *edit);

/* search.c */
int search_check(const struct grid *grid, const struct maze_query *query);
void search_begin(struct grid *grid, const struct maze_query *query);
bool search_slice(struct grid *grid);
void search_flood(struct grid *grid, const struct maze_point *starts, u32 count, u32 *map);

/* waiting.c */
void session_work(struct work_struct *work);
void session_stop(struct session *session);
void session_search(struct session *session, u64 max_steps);
int session_lock_idle(struct file *filp);
__poll_t session_poll(struct file *filp, poll_table *table);

/* map.c */
int session_flood(struct session *session, const struct maze_flood *flood);
void session_drop_map(struct session *session);
int session_mmap(struct file *filp, struct vm_area_struct *vma);

/* requests.c */
long session_ioctl(struct file *filp, unsigned int request, unsigned long address);

#endif
