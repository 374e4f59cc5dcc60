// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "checks.h"
#include "search.h"

#define LOAD_FLAGS	(MAZE_LOAD_ZERO_IS_WALL | MAZE_LOAD_BITS | MAZE_LOAD_COSTS)
#define QUERY_FLAGS	(MAZE_QUERY_BACKGROUND | MAZE_QUERY_MOVES | MAZE_DIAGONALS)

/* Room for a field's name with an index, such as "edits[12].cell". */
#define NAME_BYTES	40

/**
 * struct request - a request of maze.h
 * @number: its whole number, with this version's size
 * @first_size: the size of its struct when it first appeared, which is the least that is accepted
 */
struct request {
	unsigned int number;
	unsigned int first_size;
};

static const struct request requests[] = {
	{ MAZE_IOC_INFO, MAZE_INFO_SIZE_VER0 },
	{ MAZE_IOC_LOAD, MAZE_LOAD_SIZE_VER0 },
	{ MAZE_IOC_SOLVE, MAZE_SOLVE_SIZE_VER0 },
	{ MAZE_IOC_RESUME, MAZE_RESUME_SIZE_VER0 },
	{ MAZE_IOC_MARKS, MAZE_MARKS_SIZE_VER0 },
	{ MAZE_IOC_FLOOD, MAZE_FLOOD_SIZE_VER0 },
	{ MAZE_IOC_RESULT, MAZE_RESULT_SIZE_VER0 },
};

int maze_check_request_size(unsigned int request)
{
	const unsigned int size = _IOC_SIZE(request);

	for (size_t i = 0; i < ARRAY_SIZE(requests); i++) {
		const struct request *ours = &requests[i];

		if (UNSIZED(request) == UNSIZED(ours->number) && size < ours->first_size)
			return maze_refuse(-EINVAL, "the request's size: %u must be at least %u",
					   size, ours->first_size);
	}
	return 0;
}

static const char *direction_name(unsigned int request)
{
	switch (_IOC_DIR(request)) {
	case _IOC_READ:
		return "_IOR";
	case _IOC_WRITE:
		return "_IOW";
	case _IOC_READ | _IOC_WRITE:
		return "_IOWR";
	default:
		return "_IO";
	}
}

int maze_refuse_unknown_request(unsigned int request)
{
	const unsigned int magic = _IOC_TYPE(request), number = _IOC_NR(request);

	if (magic != MAZE_IOC_MAGIC)
		return maze_refuse(-ENOTTY, "the request's magic: 0x%02x must be 0x%02x", magic,
				   MAZE_IOC_MAGIC);
	for (size_t i = 0; i < ARRAY_SIZE(requests); i++)
		if (number == _IOC_NR(requests[i].number) &&
		    _IOC_DIR(request) != _IOC_DIR(requests[i].number))
			return maze_refuse(-ENOTTY,
					   "the request's direction: %s must be %s for request %u",
					   direction_name(request),
					   direction_name(requests[i].number), number);
	return maze_refuse(-ENOTTY, "the request's number: there is no request %u", number);
}

int maze_refuse_without_search(bool has_grid)
{
	if (!has_grid)
		return maze_refuse(-ENODATA, "file: it has no grid, so a load must come first");
	return maze_refuse(-ENODATA, "file: after an edit, a solve or flood must come first");
}

/* The address is the client's own, so printing it gives no kernel address away. */
int maze_refuse_unreadable(const char *field, u64 address, size_t bytes)
{
	return maze_refuse(-EFAULT, "%s: 0x%llx must point to %zu readable bytes", field, address,
			   bytes);
}

int maze_refuse_unwritable(const char *field, u64 address, size_t bytes)
{
	return maze_refuse(-EFAULT, "%s: 0x%llx must point to %zu writable bytes", field, address,
			   bytes);
}

static int check_flags(const char *field, u32 flags, u32 known)
{
	if (flags & ~known)
		return maze_refuse(-EINVAL, "%s: 0x%x has bits that are no flag: 0x%x", field,
				   flags, flags & ~known);
	return 0;
}

static int check_inside(const char *field, struct maze_point point, u32 rows, u32 cols)
{
	if (point.row >= rows || point.col >= cols)
		return maze_refuse(-EINVAL, "%s: %u,%u is outside the grid of %u x %u", field,
				   point.row, point.col, rows, cols);
	return 0;
}

static int check_open(const char *field, struct maze_point point, const struct maze_grid *grid)
{
	int err = check_inside(field, point, grid->rows, grid->cols);

	if (err)
		return err;
	if (maze_open_cell(grid, point) == MAZE_NO_CELL)
		return maze_refuse(-EINVAL, "%s: %u,%u is a wall, but must be open", field,
				   point.row, point.col);
	return 0;
}

/* A client's byte must not reach the log as a control code. */
static char printable(u8 byte)
{
	return byte >= ' ' && byte <= '~' ? (char)byte : '?';
}

static int check_order(const u8 *order)
{
	u8 moves[MAZE_MOVES];

	if (maze_parse_order(order, moves))
		return 0;
	return maze_refuse(-EINVAL, "query.order: \"%c%c%c%c\" must have each of U, R, D and L",
			   printable(order[0]), printable(order[1]), printable(order[2]),
			   printable(order[3]));
}

/* Checks all of @query but its endpoints. */
static int check_search(const struct maze_query *query, bool floods)
{
	const u32 algorithm = query->algorithm, flags = query->flags;
	int err = check_flags("query.flags", flags, QUERY_FLAGS);

	if (err)
		return err;
	if ((flags & MAZE_DIAGONALS) == MAZE_DIAGONALS)
		return maze_refuse(-EINVAL, "query.flags: 0x%x must not have both OCTILE and KING",
				   flags);
	if (!maze_can_search(algorithm, 0, false))
		return maze_refuse(-EINVAL, "query.algorithm: there is no number %u", algorithm);
	if (!maze_can_search(algorithm, 0, floods))
		return maze_refuse(-EINVAL,
				   "query.algorithm: %u cannot flood; bfs and dijkstra can",
				   algorithm);
	if (!maze_can_search(algorithm, flags, floods))
		return maze_refuse(-EINVAL,
				   "query.flags: 0x%x has diagonals, which algorithm %u lacks",
				   flags, algorithm);
	return check_order(query->order);
}

/* Checks all of @query that does not depend on the walls. */
static int check_query_fits(const struct maze_query *query, u32 rows, u32 cols)
{
	int err;

	err = check_inside("query.start", query->start, rows, cols);
	if (err)
		return err;
	err = check_inside("query.goal", query->goal, rows, cols);
	if (err)
		return err;
	return check_search(query, false);
}

static int check_side(const char *field, u32 cells)
{
	if (!cells || cells > MAZE_MAX_SIDE)
		return maze_refuse(cells ? -EFBIG : -EINVAL, "%s: %u must be from 1 to %u", field,
				   cells, MAZE_MAX_SIDE);
	return 0;
}

static int check_grid(const struct maze_load *load, u64 max_cells)
{
	int err;

	err = check_flags("flags", load->flags, LOAD_FLAGS);
	if (err)
		return err;
	if (load->flags & MAZE_LOAD_COSTS && load->flags != MAZE_LOAD_COSTS)
		return maze_refuse(-EINVAL, "flags: 0x%x has COSTS, which must stand alone",
				   load->flags);
	if (load->reserved)
		return maze_refuse(-EINVAL, "reserved: %u must be 0", load->reserved);
	err = check_side("rows", load->rows);
	if (err)
		return err;
	err = check_side("cols", load->cols);
	if (err)
		return err;
	if ((u64)load->rows * load->cols > max_cells)
		return maze_refuse(-EFBIG, "rows x cols: %u x %u must be at most max_cells, %llu",
				   load->rows, load->cols, max_cells);
	return 0;
}

/* Checks all that it can without the walls, before anything is allocated or read for a load. */
int maze_check_load(const struct maze_load *load, u64 max_cells)
{
	int err = check_grid(load, max_cells);

	if (err)
		return err;
	return check_query_fits(&load->query, load->rows, load->cols);
}

int maze_check_query(const struct maze_grid *grid, const struct maze_query *query)
{
	int err;

	err = check_query_fits(query, grid->rows, grid->cols);
	if (err)
		return err;
	err = check_open("query.start", query->start, grid);
	if (err)
		return err;
	return check_open("query.goal", query->goal, grid);
}

static int check_count(const char *field, u32 count, u32 least)
{
	if (count < least || count > MAZE_MAX_ENDS)
		return maze_refuse(count < least ? -EINVAL : -EFBIG, "%s: %u must be from %u to %u",
				   field, count, least, MAZE_MAX_ENDS);
	return 0;
}

static int check_unused(const char *field, struct maze_point point)
{
	if (point.row || point.col)
		return maze_refuse(-EINVAL, "%s: %u,%u must be 0,0 in a flood", field, point.row,
				   point.col);
	return 0;
}

/* The starts and goals are checked later, by maze_check_end(), as they are fetched. */
int maze_check_flood(const struct maze_flood *flood)
{
	int err;

	err = check_count("goal_count", flood->goal_count, 0);
	if (err)
		return err;
	err = check_count("start_count", flood->start_count, 1);
	if (err)
		return err;
	err = check_unused("query.start", flood->query.start);
	if (err)
		return err;
	err = check_unused("query.goal", flood->query.goal);
	if (err)
		return err;
	return check_search(&flood->query, true);
}

/* @point is number @index of a flood's @list, which is "starts" or "goals". */
int maze_check_end(const struct maze_grid *grid, const char *list, u32 index,
		   struct maze_point point)
{
	char field[NAME_BYTES];

	/* There may be millions of points, so only a bad one gets a name. */
	if (maze_open_cell(grid, point) != MAZE_NO_CELL)
		return 0;
	snprintf(field, sizeof(field), "%s[%u]", list, index);
	return check_open(field, point, grid);
}

/* @edit is record number @index of a write. */
int maze_check_edit(const struct maze_grid *grid, size_t index, const struct maze_edit *edit)
{
	const bool bits = grid->flags & MAZE_LOAD_BITS;
	char field[NAME_BYTES];

	if (maze_checked_cell(grid, edit->cell) == MAZE_NO_CELL) {
		snprintf(field, sizeof(field), "edits[%zu].cell", index);
		return check_inside(field, edit->cell, grid->rows, grid->cols);
	}
	if (edit->value > (bits ? 1 : 255))
		return maze_refuse(-EINVAL,
				   "edits[%zu].value: %u must be at most 255, or 1 in a grid of bits",
				   index, edit->value);
	return 0;
}

/* @map_bytes is the size of the map in whole pages. */
int maze_check_mapping(u64 offset, u64 length, u64 map_bytes)
{
	if (offset)
		return maze_refuse(-EINVAL, "offset: %llu must be 0", offset);
	if (!length || length > map_bytes)
		return maze_refuse(-EINVAL, "length: %llu must be from 1 to %llu, the map's pages",
				   length, map_bytes);
	return 0;
}
