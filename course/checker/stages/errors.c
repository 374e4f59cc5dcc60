// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Stage 3: every errno, and a file that is as it was after each. */
#include <sys/mman.h>

#include "../watched/watched.h"

static const unsigned long requests[] = {
	MAZE_IOC_INFO, MAZE_IOC_LOAD, MAZE_IOC_SOLVE, MAZE_IOC_RESUME, MAZE_IOC_MARKS,
};

/* Room for any request, and for bytes past its end. */
union argument {
	struct maze_load load;
	struct maze_solve solve;
	struct maze_marks marks;
	u8 bytes[256];
};

static struct maze_load good_load(void)
{
	struct sample sample = sample_drawn("S.#../#.#../#..G.");

	return load_request(&sample);
}

static union argument good_argument(unsigned long request)
{
	static u8 marks[64];
	union argument argument;

	memset(&argument, 0, sizeof(argument));
	if (request == MAZE_IOC_LOAD)
		argument.load = good_load();
	if (request == MAZE_IOC_MARKS)
		argument.marks = (struct maze_marks){ (uintptr_t)marks, sizeof(marks) };
	return argument;
}

static void refused(const char *what, unsigned long request, void *argument, int error)
{
	struct client *client = client_with_state();

	context("%s, in request %#lx", what, request);
	EXPECT_ERROR(call(client, request, argument), error);
	context("after %s, in request %#lx, nothing may have changed", what, request);
	expect_state_unchanged(client);
}

#define LOAD_REFUSED(change, error) ({						\
	struct maze_load load = good_load();					\
										\
	(change);								\
	refused(#change, MAZE_IOC_LOAD, &load, error);				\
	DEMAND((u8)load.result.status == POISON, "A refused LOAD wrote a result"); \
})

#define QUERY_REFUSED(change) ({						\
	struct maze_load load = good_load();					\
	struct maze_query query = load.query;					\
										\
	(change);								\
	load.query = query;							\
	refused(#change, MAZE_IOC_LOAD, &load, EINVAL);				\
	refused(#change, MAZE_IOC_SOLVE, &(struct maze_solve){ .query = query }, EINVAL); \
})

static void unknown_requests(void)
{
	union argument argument = good_argument(MAZE_IOC_LOAD);

	refused("another magic", _IOWR(0xE6, 1, struct maze_load), &argument, ENOTTY);
	refused("another number", _IOWR(MAZE_IOC_MAGIC, RESERVED_REQUEST, struct maze_load),
		&argument, ENOTTY);
	refused("another direction", _IOW(MAZE_IOC_MAGIC, 1, struct maze_load), &argument, ENOTTY);
	refused("another direction", _IOWR(MAZE_IOC_MAGIC, 0, struct maze_info), &argument, ENOTTY);
}

static void bad_loads(void)
{
	LOAD_REFUSED(load.rows = 0, EINVAL);
	LOAD_REFUSED(load.cols = 0, EINVAL);
	LOAD_REFUSED(load.flags = RESERVED_FLAG, EINVAL);
	LOAD_REFUSED(load.reserved = 1, EINVAL);
}

static void bad_endpoints(void)
{
	QUERY_REFUSED(query.start.row = 3);
	QUERY_REFUSED(query.start.col = 5);
	QUERY_REFUSED(query.goal.row = UINT32_MAX);
	QUERY_REFUSED(query.goal.col = 1 << 29);
	QUERY_REFUSED(query.start.col = 2);
	QUERY_REFUSED(query.goal.col = 0);
}

static void bad_queries(void)
{
	QUERY_REFUSED(query.algorithm = RESERVED_ALGORITHM);
	QUERY_REFUSED(query.algorithm = UINT32_MAX);
	QUERY_REFUSED(query.flags = RESERVED_FLAG);
	QUERY_REFUSED(memcpy(query.order, "URDD", 4));
	QUERY_REFUSED(memcpy(query.order, "urdl", 4));
	QUERY_REFUSED(memcpy(query.order, "URD", 4));
	QUERY_REFUSED(query.order[3] = 'L');
}

static void too_large(void)
{
	LOAD_REFUSED((load.cells = 0, load.rows = MAZE_MAX_SIDE + 1), EFBIG);
	LOAD_REFUSED((load.cells = 0, load.cols = MAZE_MAX_SIDE + 1), EFBIG);
	LOAD_REFUSED((load.cells = 0, load.rows = 16384, load.cols = 16385), EFBIG);
	LOAD_REFUSED((load.cells = 0, load.rows = 65536, load.cols = 65536), EFBIG);
}

static void no_grid(void)
{
	struct client *client = client_new();
	struct maze_point point;

	EXPECT_ERROR(read_bytes(client, &point, sizeof(point)), ENODATA);
	for (size_t i = 2; i < ARRAY_SIZE(requests); i++) {
		union argument argument = good_argument(requests[i]);

		context("request %#lx", requests[i]);
		EXPECT_ERROR(call(client, requests[i], &argument), ENODATA);
	}
}

static void short_structs(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(requests); i++) {
		union argument argument = good_argument(requests[i]);

		refused("a short struct", resized(requests[i], _IOC_SIZE(requests[i]) - 1),
			&argument, EINVAL);
		refused("an empty struct", resized(requests[i], 0), &argument, EINVAL);
	}
}

static void long_structs(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(requests); i++) {
		size_t size = _IOC_SIZE(requests[i]) + 24;
		union argument argument = good_argument(requests[i]);

		argument.bytes[size] = POISON;
		argument.bytes[size - 1] = POISON;
		if (requests[i] != MAZE_IOC_INFO) {
			refused("a nonzero extra byte", resized(requests[i], size), &argument,
				E2BIG);
			argument.bytes[size - 1] = 0;
		}
		context("a longer struct, in request %#lx", requests[i]);
		EXPECT_OK(call(client_with_state(), resized(requests[i], size), &argument));
		DEMAND(!argument.bytes[size - 1], "The struct's extra bytes were not zeroed");
		DEMAND(argument.bytes[size] == POISON, "The driver wrote past the struct's end");
	}
}

static void small_marks_buffer(void)
{
	union argument argument = good_argument(MAZE_IOC_MARKS);

	argument.marks.size = 11;
	refused("11 bytes for 12 marks", MAZE_IOC_MARKS, &argument, ERANGE);
	context("12 bytes for 12 marks");
	argument.marks.size = 12;
	EXPECT_OK(call(client_with_state(), MAZE_IOC_MARKS, &argument));
}

static void bad_pointers(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(requests); i++) {
		refused("a NULL struct", requests[i], NULL, EFAULT);
		refused("extra bytes that end in an unmapped page",
			resized(requests[i], _IOC_SIZE(requests[i]) + 8),
			before_unmapped_page(_IOC_SIZE(requests[i]) + 4), EFAULT);
		refused("a struct that ends in an unmapped page", requests[i],
			before_unmapped_page(_IOC_SIZE(requests[i]) - 1), EFAULT);
	}
	LOAD_REFUSED(load.cells = 0, EFAULT);
	LOAD_REFUSED(load.cells = 0xffffffff81000000, EFAULT);
	LOAD_REFUSED(load.cells = (uintptr_t)before_unmapped_page(14), EFAULT);
	LOAD_REFUSED((load.rows = 9000, load.cells = (uintptr_t)before_unmapped_page(44999)),
		     EFAULT);
	refused("marks that end in an unmapped page", MAZE_IOC_MARKS,
		&(struct maze_marks){ (uintptr_t)before_unmapped_page(11), 12 }, EFAULT);
}

static void read_faults(void)
{
	struct client *client = client_with_state();
	struct sample sample = sample_open(1, 2000);
	u8 *buffer = before_unmapped_page(5000);
	struct maze_point *path;
	long got;

	EXPECT_ERROR(read_bytes(client, before_unmapped_page(0), 8), EFAULT);
	expect_state_unchanged(client);

	client = client_new();
	load(client, &sample);
	got = read_bytes(client, buffer, 16000);
	DEMAND(got > 0 && got <= 5000, "read gave %s for a buffer whose first 5000 bytes were good",
	       outcome_name(got));
	path = calloc(2000, sizeof(*path));
	EXPECT(path);
	memcpy(path, buffer, got);
	EXPECT_BYTES(read_bytes(client, (u8 *)path + got, 16000 - got), 16000 - got);
	for (u32 i = 0; i < 2000; i++)
		expect_cell(path, i, (struct maze_point){ 0, i });
	free(path);
}

static void unwritable_result(void)
{
	struct maze_load *request = before_unmapped_page(getpagesize());
	struct sample sample = sample_drawn("G.S");
	struct client *client = client_with_state();

	*request = load_request(&sample);
	EXPECT(!mprotect(request, getpagesize(), PROT_READ));
	EXPECT_ERROR(call(client, MAZE_IOC_LOAD, request), EFAULT);
	expect_moves(client, sample.start, "LL");

	context("MARKS only reads its struct, so that may be in read-only memory");
	EXPECT(!mprotect(request, getpagesize(), PROT_READ | PROT_WRITE));
	*(struct maze_marks *)request = good_argument(MAZE_IOC_MARKS).marks;
	EXPECT(!mprotect(request, getpagesize(), PROT_READ));
	EXPECT_OK(call(client, MAZE_IOC_MARKS, request));
}

#define EVERY_ACT	ACTS(&load_act, &solve_act, &resume_act, &marks_act, &info_act, &read_act)

static void failed_allocations(void)
{
	fail_in_turn(HALF_READ, EVERY_ACT, WATCH_ALLOCATION);
}

static void failed_copies(void)
{
	fail_in_turn(HALF_READ, EVERY_ACT, WATCH_COPY);
}

const struct test error_tests[] = {
	{ "another magic, number or direction gives ENOTTY",
	  unknown_requests, "3-errors.md#the-idea",
	  "only a part of the request's number is compared" },
	{ "no rows or columns, an unknown flag or a reserved field gives EINVAL",
	  bad_loads, "3-errors.md#the-idea",
	  "a check is missing, or comes after the file has been changed" },
	{ "an endpoint outside the grid or on a wall gives EINVAL",
	  bad_endpoints, "3-errors.md#the-idea",
	  "a check is missing, or comes after the file has been changed" },
	{ "an unknown algorithm, query flag or order gives EINVAL",
	  bad_queries, "3-errors.md#the-idea",
	  "a check is missing, or comes after the file has been changed" },
	{ "too many rows, columns or cells give EFBIG before the grid is read",
	  too_large, "3-errors.md#the-usual-mistake",
	  "a limit is not tested, or rows * cols overflows 32 bits" },
	{ "read, SOLVE, RESUME and MARKS give ENODATA before a load",
	  no_grid, "3-errors.md#the-idea",
	  "a call does not look whether there is a grid" },
	{ "a short struct gives EINVAL",
	  short_structs, "3-errors.md#the-idea",
	  "the size in the request's number is not tested, or is part of the switch" },
	{ "a longer struct's extra bytes are zero both ways, or give E2BIG",
	  long_structs, "3-errors.md#the-kernel-calls",
	  "copy_struct_from_user() or clear_user() is missing" },
	{ "a small marks buffer gives ERANGE",
	  small_marks_buffer, "3-errors.md#the-idea",
	  "the buffer's size is not compared with rows * cols" },
	{ "a bad pointer gives EFAULT",
	  bad_pointers, "3-errors.md#the-idea",
	  "a copy's result is not tested, or the file is changed before the copy" },
	{ "a fault in read gives EFAULT or a short read, and loses nothing",
	  read_faults, "3-errors.md#the-idea",
	  "the position does not move by just the bytes that arrived" },
	{ "EFAULT on writing the result undoes nothing",
	  unwritable_result, "3-errors.md#the-idea",
	  "the last copy's result is not tested, or its failure drops the new grid" },
	{ "each allocation that fails gives ENOMEM, and leaks and changes nothing",
	  failed_allocations, "3-errors.md#the-idea",
	  "it is not tested for NULL, or the old grid is freed too early", WATCHER },
	{ "each copy that fails gives EFAULT, and leaks and changes nothing",
	  failed_copies, "3-errors.md#the-idea",
	  "its result is not tested, or the file is changed before the copy", WATCHER },
	{}
};
