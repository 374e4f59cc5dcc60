/* SPDX-License-Identifier: (GPL-2.0 WITH Linux-syscall-note) OR MIT */
/*
 * The interface of /dev/maze.
 *
 * Open the device, fill a zeroed struct maze_load with a grid and two endpoints, call
 * ioctl(fd, MAZE_IOC_LOAD, &load), and read() the path as struct maze_point records, start first.
 * Each open file has its own grid, search and read position.
 *
 * Any signal pauses a search, even Ctrl-Z or a debugger's stop, and so does the limit on the steps
 * of one call. The call then succeeds with the status MAZE_PAUSED, much as a write() to a pipe may
 * succeed and be short. So a client resumes until the search has ended:
 *
 *	struct maze_resume resume = { 0 };
 *
 *	if (ioctl(fd, MAZE_IOC_LOAD, &load))
 *		err(2, "load");
 *	resume.result = load.result;
 *	while (resume.result.status == MAZE_PAUSED)
 *		if (ioctl(fd, MAZE_IOC_RESUME, &resume))
 *			err(2, "resume");
 *
 * The driver never reads a field that is marked as output, so a struct can be used again as it is.
 *
 * A path's cost is the sum of the costs of the cells that it enters, so not the start's. Each cell
 * costs 1 unless the grid was loaded with MAZE_LOAD_COSTS.
 *
 * The request structs may gain fields at their end, and old programs go on working. The driver
 * takes a struct's size from the request number. If the struct is shorter than the driver's own,
 * the missing fields count as zero. If it is longer, the extra bytes must be zero, and they are
 * zero when the call returns. Every layout is the same for 32-bit and 64-bit clients.
 *
 * Errors:
 *   ENOTTY   another magic, number or direction
 *   EINVAL   no rows or columns; an endpoint outside the grid or on a wall; an unknown algorithm
 *            or flag, or two flags that exclude each other; diagonals or a flood for a search that
 *            has none; an order that lacks one of the four letters; a nonzero reserved field; a
 *            struct that is shorter than its first version
 *   E2BIG    a longer struct whose extra bytes are not zero, in a request that reads it
 *   EFBIG    a grid beyond max_side or max_cells; more than MAZE_MAX_ENDS starts or goals
 *   ERANGE   a marks buffer that is too small
 *   ENODATA  no grid has been loaded, or it has been edited since its last search
 *   EBUSY    a resume of a search that is running
 *   EAGAIN   a read, write or marks call that would have to wait for a search, under O_NONBLOCK
 *   EPERM    a background search, where the parameter max_background is 0
 *   EFAULT   a bad pointer
 *   ENOMEM   no memory, or the user has spent their share of the parameter max_bytes
 *   EINTR    a signal came while waiting for a background search or another thread's search
 *
 * To learn which field was refused and why, turn on the module's dynamic debug and read dmesg:
 *	echo 'module maze +p' >/proc/dynamic_debug/control
 *
 * A call that fails before its search begins changes nothing. If memory runs out during the search,
 * the call gives ENOMEM, and the search is paused and can be resumed. For a background search it is
 * MAZE_IOC_RESULT and read() that give ENOMEM, and so does a resume while memory is still short.
 */
#ifndef _UAPI_MAZE_H
#define _UAPI_MAZE_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define MAZE_MAX_SIDE	65536
#define MAZE_MAX_CELLS	(1 << 28)
#define MAZE_MAX_ENDS	(1 << 24)

/**
 * enum maze_algorithm - the searches
 * @MAZE_DFS: depth first, never entering a cell twice. A step is a push or a pop.
 * @MAZE_BACKTRACK: depth first, forgetting each cell that it leaves, so that resuming it gives
 *	every simple path in turn. Exponential. A step is a push or a pop.
 * @MAZE_PUSH_ALL: depth first, pushing all of a cell's untouched neighbours at once. A step is one
 *	look at the top of the stack.
 * @MAZE_BFS: breadth first; a shortest path. A step takes one cell from the queue.
 * @MAZE_ASTAR: the fast search; a cheapest path. It ignores the order, and what it does in one
 *	step may change between releases.
 * @MAZE_DIJKSTRA: cheapest cell first; a cheapest path. It ignores the order. A step takes one
 *	entry from the queue.
 *
 * The first four ignore costs, and take no diagonals.
 */
enum maze_algorithm {
	MAZE_DFS	= 0,
	MAZE_BACKTRACK	= 1,
	MAZE_PUSH_ALL	= 2,
	MAZE_BFS	= 3,
	MAZE_ASTAR	= 4,
	MAZE_DIJKSTRA	= 5,
};

/**
 * enum maze_status - how a search stands. None of these is an error, so the ioctl returns 0.
 * @MAZE_FOUND: read() gives the path
 * @MAZE_NO_PATH: the goal cannot be reached, or %MAZE_BACKTRACK has no further path
 * @MAZE_STACK_FULL: the next step would pass &maze_query.stack_limit
 * @MAZE_PAUSED: the call ran out of steps, or a signal came; %MAZE_IOC_RESUME goes on
 * @MAZE_RUNNING: the search is going on in the background; %MAZE_IOC_RESULT tells how it stands
 */
enum maze_status {
	MAZE_FOUND	= 1,
	MAZE_NO_PATH	= 2,
	MAZE_STACK_FULL	= 3,
	MAZE_PAUSED	= 4,
	MAZE_RUNNING	= 5,
};

/**
 * enum maze_mark - a cell's part in the search
 * @MAZE_MARK_WALL: a wall
 * @MAZE_MARK_UNTOUCHED: open, and not reached
 * @MAZE_MARK_WAITING: on the stack or queue, and not yet tried
 * @MAZE_MARK_PATH: on the current path
 * @MAZE_MARK_TRIED: tried and left
 */
enum maze_mark {
	MAZE_MARK_WALL		= 0,
	MAZE_MARK_UNTOUCHED	= 1,
	MAZE_MARK_WAITING	= 2,
	MAZE_MARK_PATH		= 3,
	MAZE_MARK_TRIED		= 4,
};

/**
 * struct maze_point - a cell
 * @row: from 0, at the top
 * @col: from 0, at the left
 */
struct maze_point {
	__u32 row;
	__u32 col;
};

/*
 * The call checks and uploads as usual, but returns MAZE_RUNNING, and the search goes on without it
 * for max_steps. Until it stops, poll() reports nothing, and MAZE_IOC_RESUME gives EBUSY. read(),
 * write() and MAZE_IOC_MARKS wait for it, or give EAGAIN under O_NONBLOCK. A load, solve or flood
 * that is accepted cancels it, and so does the last close(). A resume sets it running again.
 */
#define MAZE_QUERY_BACKGROUND	(1 << 0)
/*
 * read() gives a byte for each move instead of the cells: 'U', 'R', 'D' or 'L', or for a diagonal
 * its digit on a keypad: '7' up-left, '9' up-right, '1' down-left, '3' down-right.
 */
#define MAZE_QUERY_MOVES	(1 << 1)
/* Allows diagonals that cost sqrt(2) times as much, and need both cells beside them to be open. */
#define MAZE_QUERY_OCTILE	(1 << 2)
/* Allows diagonals that cost the same as other moves, and may pass between two walls. */
#define MAZE_QUERY_KING		(1 << 3)

/**
 * struct maze_query - what to search for; all input. Zeroes and two endpoints make a valid query.
 * @start: an open cell
 * @goal: an open cell, which may be @start
 * @algorithm: an &enum maze_algorithm
 * @order: the letters 'U', 'R', 'D' and 'L' in the order to try them; four zeroes mean "URDL"
 * @stack_limit: the most cells on the stack, start and goal included; 0 means rows x cols
 * @flags: any of the MAZE_QUERY_ flags, but only one kind of diagonal
 * @max_steps: pause the search after so many steps in this call. 0 means the module's limit,
 *	&maze_info.max_steps, which also caps any larger value.
 */
struct maze_query {
	struct maze_point start;
	struct maze_point goal;
	__u32 algorithm;
	__u8 order[4];
	__u32 stack_limit;
	__u32 flags;
	__aligned_u64 max_steps;
};

/**
 * struct maze_result - how the search stands; all output
 * @status: an &enum maze_status, never 0
 * @path_cells: the cells that read() will give. They are the path if one was found, and the path so
 *	far while a depth-first search is paused. Otherwise there are none.
 * @depth: the cells on the stack. A search with a queue uses the stack only for its finished
 *	path, so until then this is 0.
 * @peak_depth: the greatest @depth of the whole search
 * @cell: the cell on top of the stack, or the start if the stack is empty. For a search with a
 *	queue, it is the cell that was last taken from the queue.
 * @steps: the steps of the whole search, across pauses
 * @solve_ns: nanoseconds spent in the whole search, without the upload
 */
struct maze_result {
	__u32 status;
	__u32 path_cells;
	__u32 depth;
	__u32 peak_depth;
	struct maze_point cell;
	__aligned_u64 steps;
	__aligned_u64 solve_ns;
};

/**
 * struct maze_info - the limits, and this file's grid; all output
 * @max_cells: the most cells in a grid
 * @max_steps: the most steps in one call
 * @bytes_held: the kernel memory that this file's grid and search take
 * @max_side: the most rows or columns in a grid
 * @algorithms: bit N is set if &enum maze_algorithm N is available
 * @rows: the loaded grid's rows; 0 before a load
 * @cols: the loaded grid's columns; 0 before a load
 */
struct maze_info {
	__aligned_u64 max_cells;
	__aligned_u64 max_steps;
	__aligned_u64 bytes_held;
	__u32 max_side;
	__u32 algorithms;
	__u32 rows;
	__u32 cols;
};

/* The zero bytes or bits are the walls, instead of the others. */
#define MAZE_LOAD_ZERO_IS_WALL	(1 << 0)
/* A bit a cell, as in a PBM file: the highest bit first, and each row padded to whole bytes. */
#define MAZE_LOAD_BITS		(1 << 1)
/* A byte is the cost of entering its cell, and 0 is a wall. It excludes the other flags. */
#define MAZE_LOAD_COSTS		(1 << 2)

/**
 * struct maze_load - upload a grid and search it
 * @cells: in: the address of @rows x @cols bytes, row by row; a nonzero byte is a wall
 * @rows: in: 1 to &maze_info.max_side
 * @cols: in: 1 to &maze_info.max_side
 * @flags: in: any of the MAZE_LOAD_ flags, which change what @cells means
 * @reserved: in: must be 0
 * @query: in: the search to run
 * @result: out: its result
 */
struct maze_load {
	__aligned_u64 cells;
	__u32 rows;
	__u32 cols;
	__u32 flags;
	__u32 reserved;
	struct maze_query query;
	struct maze_result result;
};

/**
 * struct maze_solve - a new search on the loaded grid
 * @query: in: the search to run
 * @result: out: its result
 */
struct maze_solve {
	struct maze_query query;
	struct maze_result result;
};

/**
 * struct maze_resume - continue a paused search, or take %MAZE_BACKTRACK to its next path
 * @max_steps: in: as &maze_query.max_steps
 * @result: out: the result. A search that has ended and cannot go on gives its last result again.
 */
struct maze_resume {
	__aligned_u64 max_steps;
	struct maze_result result;
};

/**
 * struct maze_marks - fetch an &enum maze_mark for each cell
 * @cells: in: the address of a buffer, which gets rows x cols bytes, row by row
 * @size: in: the buffer's size in bytes
 */
struct maze_marks {
	__aligned_u64 cells;
	__aligned_u64 size;
};

/**
 * struct maze_flood - one search of the loaded grid, from many starts at once
 * @starts: in: the address of an array of &struct maze_point, each an open cell
 * @goals: in: likewise. The flood ends at the cheapest of them, or on a tie at the first in reading
 *	order. With no goals it covers all that it can reach, and ends as %MAZE_NO_PATH.
 * @start_count: in: 1 to %MAZE_MAX_ENDS
 * @goal_count: in: 0 to %MAZE_MAX_ENDS
 * @query: in: its algorithm is %MAZE_BFS or %MAZE_DIJKSTRA, and its own start and goal must be 0
 * @result: out: its result
 *
 * After a flood, a read-only mmap() from offset 0 gives a __u32 for each cell, row by row: its cost
 * from the nearest start, rounded to a whole number and at most %MAZE_FARTHEST, or %MAZE_UNREACHED.
 * %MAZE_BFS counts moves instead of costs. A later flood of the same grid shows through the same
 * mapping, and after a later load the mapping keeps its last contents. mmap() gives ENODATA before
 * the grid's first flood, EINVAL for another offset or past the map's last page, and EACCES for a
 * writable mapping.
 */
struct maze_flood {
	__aligned_u64 starts;
	__aligned_u64 goals;
	__u32 start_count;
	__u32 goal_count;
	struct maze_query query;
	struct maze_result result;
};

#define MAZE_FARTHEST	0xfffffffeU
#define MAZE_UNREACHED	0xffffffffU

/**
 * struct maze_edit - a change to one cell; write() takes any number of these
 * @cell: the cell
 * @value: what its byte (0 to 255) or bit (0 or 1) would have been in the load
 *
 * write() gives EINVAL for a count that is no multiple of this size, or if the first record is bad.
 * A later bad record makes the write short. After an edit the file has a grid and no search, so
 * read(), resume, result and marks give ENODATA until the next solve or flood.
 */
struct maze_edit {
	struct maze_point cell;
	__u32 value;
};

/* The size of each request struct when it first appeared, which is the least that is accepted. */
#define MAZE_INFO_SIZE_VER0	40
#define MAZE_LOAD_SIZE_VER0	104
#define MAZE_SOLVE_SIZE_VER0	80
#define MAZE_RESUME_SIZE_VER0	48
#define MAZE_MARKS_SIZE_VER0	16
#define MAZE_FLOOD_SIZE_VER0	104
#define MAZE_RESULT_SIZE_VER0	40

#define MAZE_IOC_MAGIC	0xE7

/* After a successful load, solve, flood or resume, read() begins again at the start of the path. */
#define MAZE_IOC_INFO	_IOR(MAZE_IOC_MAGIC, 0, struct maze_info)
#define MAZE_IOC_LOAD	_IOWR(MAZE_IOC_MAGIC, 1, struct maze_load)
#define MAZE_IOC_SOLVE	_IOWR(MAZE_IOC_MAGIC, 2, struct maze_solve)
#define MAZE_IOC_RESUME	_IOWR(MAZE_IOC_MAGIC, 3, struct maze_resume)
#define MAZE_IOC_MARKS	_IOW(MAZE_IOC_MAGIC, 4, struct maze_marks)
#define MAZE_IOC_FLOOD	_IOWR(MAZE_IOC_MAGIC, 5, struct maze_flood)
/* Tells how the search stands, and changes nothing. */
#define MAZE_IOC_RESULT	_IOR(MAZE_IOC_MAGIC, 6, struct maze_result)

#endif /* _UAPI_MAZE_H */
