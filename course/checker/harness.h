/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The checker of a /dev/maze driver. Each test is a function that states one rule, and
 * runs in a process of its own; the first expectation that fails ends it.
 */
#ifndef CHECKER_HARNESS_H
#define CHECKER_HARNESS_H

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "basics.h"

#define DEFAULT_DEVICE	"/dev/maze"

/* Fills every output before a call, so that a field which the driver skips cannot pass as 0. */
#define POISON	0xa5

/* No version of the driver will ever accept these, so a test can count on their refusal. */
#define RESERVED_REQUEST	255
#define RESERVED_ALGORITHM	255
#define RESERVED_FLAG		(1U << 31)

/* As in the kernel, an initialiser may leave out the last fields. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* Only scripts/conform can check a rule that needs the watcher, or that unloads the driver. */
enum needs { NOTHING, WATCHER, UNLOADING };

/* A failure names the @section of the course that teaches the rule, and its likely @cause. */
struct test {
	const char *rule;
	void (*run)(void);
	const char *section;
	const char *cause;
	enum needs needs;
};

/* A stage is a list of tests. It ends with an empty one, as a list of stages does. */
struct stage {
	const char *name;
	const struct test *tests;
};

extern const struct test open_tests[], load_tests[], error_tests[], stack_tests[], pause_tests[],
	concurrency_tests[], write_tests[], wait_tests[], map_tests[];
extern const struct stage course_stages[];

const struct test *find_stage(const struct stage *stages, const char *name);
int run_stage(const struct test *tests, const char *flag);
int run_marked(const struct test *tests);
bool passes(const struct test *test);
bool passes_and_restores(const struct test *test);

/* A client has an open /dev/maze, or something with a @state of its own that answers like one. */
struct client {
	const struct client_ops *ops;
	int fd;
	void *state;
};

/* Those that can fail return a negative errno. */
struct client_ops {
	int (*open)(struct client *client);
	int (*call)(struct client *client, unsigned long request, void *argument);
	ssize_t (*read)(struct client *client, void *buffer, size_t size);
	ssize_t (*write)(struct client *client, const void *edits, size_t size);
	int (*map)(struct client *client, size_t size, const u32 **distances);
	void (*unmap)(const u32 *distances, size_t size);
	void (*close)(struct client *client);
};

/* What client_new() opens. It is the device, unless the program has chosen a solver of its own. */
extern const struct client_ops device_ops, *ops_in_use;
#define use_local_engine	(ops_in_use != &device_ops)

/* A test whose length is a setting calls this as it goes, so that only a hang ends it. */
void restart_time_limit(void);

__attribute__((__noreturn__)) __printf(3, 4) void broken(const char *file, int line,
							 const char *format, ...);
/* Begins a new piece of a test, and says what a failure from now on was about. */
__printf(1, 2) void context(const char *format, ...);
/* Tells the host of a mistake that other rules may meet too. marked.c says how it is written. */
__printf(1, 2) void report_finding(const char *format, ...);
/* Says that this piece is a long one, for which a driver needs more time. */
void allow_more_time(void);
/* If it is not negative, the host hears of both through this descriptor. */
extern int host_port;
extern const struct test *test_in_hand;
/* Names the call that this thread is about to make, for the failures that follow it. */
void calling(const char *name);
const char *outcome_name(long returned);
const char *status_name(u32 status);
void expect_equal(const char *file, int line, const char *what, long long got, long long wanted);
bool expect_count(const char *file, int line, const char *what, long long got, long long wanted);
void expect_status(const char *file, int line, u32 got, u32 wanted);
void expect_returned(const char *file, int line, long got, long wanted);

/* For what no driver can spoil. A rule uses the others, which say what the driver did. */
#define EXPECT(condition) \
	((condition) ? (void)0 : broken(__FILE__, __LINE__, "This is not true: %s", #condition))
/* The other arguments are as for printf(). */
#define DEMAND(condition, ...) \
	((condition) ? (void)0 : broken(__FILE__, __LINE__, __VA_ARGS__))
/* For a count in a result, such as "steps". Many rules see a wrong one, so it is charged once. */
#define EXPECT_COUNT(got, wanted)	expect_count(__FILE__, __LINE__, #got, got, wanted)
#define EXPECT_EQUAL(got, wanted) \
	expect_equal(__FILE__, __LINE__, #got, (long long)(got), (long long)(wanted))
#define EXPECT_STATUS(got, wanted)	expect_status(__FILE__, __LINE__, got, wanted)
/* For a call that returns 0, a count of bytes or a negative errno. */
#define EXPECT_BYTES(call, wanted)	expect_returned(__FILE__, __LINE__, call, wanted)
#define EXPECT_ERROR(call, wanted)	EXPECT_BYTES(call, -(wanted))
#define EXPECT_OK(call)			EXPECT_BYTES(call, 0)

/* loader.c and module.c, for the guest of scripts/conform */
#define DRIVER_FILE	"/boot/maze.ko"

int load_watched(const char *path);
int load_driver(void);
bool unload_driver(void);
int module_users(void);
bool holds_more_than_when_loaded(void);
void report_leaks(void);
bool report_leftovers(void);

/* parameters.c */
void save_parameters(void);
bool restore_parameters(void);

/* samples.c */
struct sample {
	u32 rows, cols;
	u8 *cells;
	struct maze_point start, goal;
};

#define RANDOM_SIDE	100

void seed_random(u64 sequence);
u32 random_below(u32 bound);
struct sample sample_drawn(const char *rows);
struct sample sample_open(u32 rows, u32 cols);
struct sample sample_snake(u32 side);
struct sample sample_hall(u32 side);
void pick_endpoints(struct sample *sample);
struct sample sample_random(u32 rows, u32 cols);
struct maze_query random_query(const struct sample *sample, u32 algorithm);

/* client.c */
struct client *client_new(void);
void client_free(struct client *client);
int call(struct client *client, unsigned long request, void *argument);
long read_bytes(struct client *client, void *buffer, size_t size);
struct maze_load load_request(const struct sample *sample);
struct maze_solve solve_request(struct maze_query query);
struct maze_info info_of(struct client *client);
struct maze_result load(struct client *client, const struct sample *sample);
struct maze_result load_query(struct client *client, const struct sample *sample,
			      struct maze_query query);
struct maze_result solve(struct client *client, struct maze_query query);
struct maze_result resume(struct client *client, u64 max_steps);
u8 *marks_of(struct client *client, const struct sample *sample);
struct maze_point *read_path(struct client *client, u32 cells);
void expect_cell(const struct maze_point *path, u32 index, struct maze_point wanted);
void expect_path(struct client *client, const struct sample *sample, u32 cells);
void expect_moves(struct client *client, struct maze_point start, const char *moves);
struct client *client_with_state(void);
void expect_state_unchanged(struct client *client);

/* system.c */
unsigned long setting(const char *name, unsigned long otherwise);
void *before_unmapped_page(size_t size);
void expect_success(pid_t child);
void read_text(const char *path, char *text, size_t size);
int write_file(const char *path, const char *text);
int set_parameter(const char *name, const char *value);
void set_limits(u64 max_cells, u64 max_steps, u64 max_bytes);

static inline struct maze_query query_of(const struct sample *sample, u32 algorithm)
{
	return (struct maze_query){ .start = sample->start, .goal = sample->goal,
				    .algorithm = algorithm };
}

static inline unsigned long resized(unsigned long request, size_t size)
{
	return _IOC(_IOC_DIR(request), _IOC_TYPE(request), _IOC_NR(request), size);
}

static inline void expect_same_result(struct maze_result got, struct maze_result wanted)
{
	got.solve_ns = wanted.solve_ns;
	EXPECT_STATUS(got.status, wanted.status);
	EXPECT_EQUAL(got.steps, wanted.steps);
	DEMAND(!memcmp(&got, &wanted, sizeof(got)), "The same search gave two different results");
}

/* waiting.c */
long write_bytes(struct client *client, const void *edits, size_t size);
void edit(struct client *client, u32 row, u32 col, u32 value);
struct maze_result result_of(struct client *client);
struct maze_query in_background(struct maze_query query);
int events_of(struct client *client, int timeout);

/* processors.c */
void take_processors(void);

/* reference.c */
struct outcome {
	struct maze_result result;
	struct maze_point path[RANDOM_SIDE * RANDOM_SIDE];
	u8 marks[RANDOM_SIDE * RANDOM_SIDE];
};

void reference(const struct sample *sample, struct maze_query query, u32 paths_to_skip,
	       struct outcome *outcome);
void expect_outcome(struct client *client, const struct sample *sample, struct maze_result result,
		    const struct outcome *wanted, bool with_marks);

/* problems.c */
#define MOST_ENDS	16

/* A grid and a question. @bytes are the sample as @load_flags spell it. */
struct problem {
	struct sample sample;
	u8 *bytes;
	u32 load_flags;
	struct maze_query query;
	bool floods;
	struct maze_point starts[MOST_ENDS], goals[MOST_ENDS];
	u32 start_count, goal_count;
};

struct problem problem_of(struct sample sample, u32 load_flags, u32 dearest);
struct problem flood_of(struct sample sample);
void problem_free(struct problem *problem);
struct maze_load problem_load(const struct problem *problem);
void upload(struct client *client, const struct problem *problem);
struct maze_flood flood_request(const struct problem *problem);
struct maze_result ask(struct client *client, const struct problem *problem);
struct client *client_after(const struct problem *problem);
size_t map_size(const struct problem *problem);
const u32 *map_of(struct client *client, const struct problem *problem);

/* cheapest.c */
double *least_costs(const struct problem *problem);
void expect_map(const struct problem *problem, const double *costs, const u32 *map);
struct maze_point *path_of(struct client *client, const struct problem *problem, u32 cells);
u32 expect_sound_marks(const struct problem *problem, const double *costs, const u8 *marks);
void expect_answer(struct client *client, const struct problem *problem, const double *costs,
		   struct maze_result result);

/* agree.c */
enum comparison { WHOLE, AT_THE_LIMIT, IN_PIECES, PATH_AFTER_PATH };

void agree_with_reference(enum comparison comparison, u32 algorithm, bool with_marks);

#endif
