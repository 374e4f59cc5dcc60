// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Stage 3: every errno, and a file that is as it was after each. */
#include <sys/mman.h>

#include "../generated/generated.h"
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

static void unknown_requests(void)
{
	sweep(ERRORS, ALL_VERBS, REQUEST_PARTS);
}

static void bad_loads(void)
{
	sweep(ERRORS, BIT(LOAD), BIT(FLAGS) | BIT(RESERVED));
}

static void bad_endpoints(void)
{
	sweep(ERRORS, ALL_VERBS, ENDPOINTS);
}

static void bad_queries(void)
{
	sweep(ERRORS, ALL_VERBS, BIT(ALGORITHM) | BIT(QUERY_FLAGS) | BIT(ORDER));
}

static void too_large(void)
{
	sweep(ERRORS, BIT(LOAD), BIT(ROWS) | BIT(COLS));
	sweep_rows_and_cols();
}

static void no_grid(void)
{
	sweep_without_grid(ERRORS, ALL_VERBS);
}

static void short_structs(void)
{
	sweep_sizes(ERRORS, ALL_VERBS, false);
}

static void long_structs(void)
{
	sweep_sizes(ERRORS, ALL_VERBS, true);
}

static void small_marks_buffer(void)
{
	sweep(ERRORS, BIT(MARKS) | BIT(READ), BIT(BYTES));
}

static void bad_pointers(void)
{
	struct maze_load load = good_load();

	for (size_t i = 0; i < ARRAY_SIZE(requests); i++) {
		refused("a NULL struct", requests[i], NULL, EFAULT);
		refused("extra bytes that end in an unmapped page",
			resized(requests[i], _IOC_SIZE(requests[i]) + 8),
			before_unmapped_page(_IOC_SIZE(requests[i]) + 4), EFAULT);
		refused("a struct that ends in an unmapped page", requests[i],
			before_unmapped_page(_IOC_SIZE(requests[i]) - 1), EFAULT);
	}
	for (load.rows = 3; load.rows <= 9000; load.rows *= 3000) {
		load.cells = (uintptr_t)before_unmapped_page((size_t)load.rows * load.cols - 1);
		refused("cells that end in an unmapped page", MAZE_IOC_LOAD, &load, EFAULT);
	}
	refused("marks that end in an unmapped page", MAZE_IOC_MARKS,
		&(struct maze_marks){ (uintptr_t)before_unmapped_page(11), 12 }, EFAULT);
	sweep(ERRORS, ALL_VERBS, BIT(ADDRESS));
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

static void sequences(void)
{
	random_sequences(ERRORS);
}

const struct test error_tests[] = {
	{ "another magic, number or direction gives ENOTTY",
	  unknown_requests, "3-errors.md#the-idea",
	  "only a part of the request's number is compared" },
	{ "an unknown flag or a reserved field gives EINVAL",
	  bad_loads, "3-errors.md#the-idea",
	  "a check is missing, or comes after the file has been changed" },
	{ "an endpoint outside the grid or on a wall gives EINVAL",
	  bad_endpoints, "3-errors.md#the-idea",
	  "a check is missing, or comes after the file has been changed" },
	{ "an unknown algorithm, query flag or order gives EINVAL",
	  bad_queries, "3-errors.md#the-idea",
	  "a check is missing, or comes after the file has been changed" },
	{ "no rows or columns give EINVAL, and too many give EFBIG before the grid is read",
	  too_large, "3-errors.md#the-usual-mistake",
	  "a limit is not tested, rows * cols overflows 32 bits, or __GFP_NOWARN is missing" },
	{ "read, SOLVE, RESUME and MARKS give ENODATA before a load",
	  no_grid, "3-errors.md#the-idea",
	  "a call does not look whether there is a grid" },
	{ "a short struct gives EINVAL",
	  short_structs, "3-errors.md#the-idea",
	  "the size in the request's number is not tested, or is part of the switch" },
	{ "a longer struct's extra bytes are zero both ways, or give E2BIG",
	  long_structs, "3-errors.md#the-kernel-calls",
	  "copy_struct_from_user() or clear_user() is missing" },
	{ "a small marks buffer gives ERANGE, and any other buffer will do",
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
	{ "random sequences of calls, with refused ones among them, get a right driver's answers",
	  sequences, "3-errors.md#the-idea",
	  "a call that is refused changes something" },
	{}
};
