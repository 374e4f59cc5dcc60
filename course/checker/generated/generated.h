/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The rules that make up their own cases. A case is a list of calls. Each call goes to the driver
 * and to a model of a right driver, and the two must answer alike. A case that fails is made as
 * short as it can be, and is printed as words for `ask`, so that a student can repeat it.
 */
#ifndef CHECKER_GENERATED_H
#define CHECKER_GENERATED_H

#include "../harness.h"

#define BIT(number)	(1U << (number))

enum stage_number { LOADING = 2, ERRORS, STACK, PAUSING, CONCURRENCY, WRITING, WAITING, MAPPING };

enum verb { INFO, LOAD, SOLVE, RESUME, MARKS, FLOOD, RESULT, READ, WRITE, MAP, VERBS };

/* All that a caller chooses. course/clients/ask.c has a word for each, and says what it means. */
enum field {
	START_ROW, START_COL, GOAL_ROW, GOAL_COL, ORDER, LIMIT, STEPS, QUERY_FLAGS, ALGORITHM,
	ROWS, COLS, FLAGS, RESERVED, STARTS, GOALS, VALUE, BYTES, ADDRESS,
	SIZE, EXTRA, DIRECTION, MAGIC, NUMBER, FIELDS
};

#define ENDPOINTS	(BIT(START_ROW) | BIT(START_COL) | BIT(GOAL_ROW) | BIT(GOAL_COL))
#define REQUEST_PARTS	(BIT(DIRECTION) | BIT(MAGIC) | BIT(NUMBER))
#define ALL_VERBS	(BIT(VERBS) - 1)

/**
 * struct verb_entry - a row of the table of calls
 * @word: its word for `ask`
 * @name: its name in messages
 * @request: its number, if it is an ioctl
 * @stage: the stage that teaches it
 * @fields: a bit for each field that it has
 */
struct verb_entry {
	const char *word;
	const char *name;
	unsigned long request;
	enum stage_number stage;
	u32 fields;
};

/**
 * struct field_entry - a row of the table of fields
 * @word: its word for `ask`
 * @most: the largest value that it can hold
 * @stage: the stage that teaches it
 */
struct field_entry {
	const char *word;
	u64 most;
	enum stage_number stage;
};

extern const struct verb_entry verbs[VERBS];
extern const struct field_entry fields[FIELDS];

#define MOST_DRAWING	64
/* A call that needs a larger grid or list than this can be made only with a bad address. */
#define MOST_ITEMS	(1 << 23)
/* A write has this many records of its two cells, and then a bad one. */
#define GOOD_RECORDS	1000

/**
 * struct call - one call
 * @verb: which
 * @file: 0 or 1, for descriptor 3 or 4
 * @drawing: a load's grid, as rows of '.' and '#' with '/' between them, or "" for an open one
 * @is_set: a bit for each field that has a value other than its usual one
 * @values: those values
 */
struct call {
	enum verb verb;
	u32 file;
	char drawing[MOST_DRAWING];
	u32 is_set;
	u64 values[FIELDS];
};

#define MOST_CALLS	32

struct sequence {
	struct call calls[MOST_CALLS];
	u32 count;
};

/**
 * struct reply - what a call gives
 * @returned: 0, a count of bytes, or a negative errno
 * @rows: for INFO
 * @cols: likewise
 * @result: for a request that has one. After a background search, this is how it ended.
 * @bytes: what read, MARKS or mmap has given. For the model, NULL means that anything will do.
 * @size: how many of those there should be
 * @fault: something wrong that needs no model to be seen, or NULL
 */
struct reply {
	long returned;
	u32 rows, cols;
	struct maze_result result;
	const u8 *bytes;
	size_t size;
	const char *fault;
};

/* table.c */
u64 value_of(const struct call *call, enum field field);
struct maze_point end_of(const struct call *call, u32 index);
struct maze_query query_in(const struct call *call);
void fill_cells(const struct call *call, u8 *cells);
const char *words_of(const struct sequence *sequence, const char *after_each);

static inline bool is_set(const struct call *call, enum field field)
{
	return call->is_set & BIT(field);
}

static inline void set(struct call *call, enum field field, u64 value)
{
	call->is_set |= BIT(field);
	call->values[field] = value;
}

static inline void set_ends(struct call *call, struct maze_point start, struct maze_point goal)
{
	set(call, START_ROW, start.row);
	set(call, START_COL, start.col);
	set(call, GOAL_ROW, goal.row);
	set(call, GOAL_COL, goal.col);
}

/* calls.c: @size is how many bytes a right driver gives. The reply lasts until the next call. */
struct reply make_call(struct client *client, const struct call *call, size_t size);

/* model.c and refusals.c */
enum model_state { NO_GRID, NO_SEARCH, SEARCHED, HAS_FLOODED };

struct model {
	enum model_state state;
	u32 rows, cols;
	bool zero_is_wall;
	u8 *marks;
	struct maze_point *stack;
	u32 *map;
	struct maze_query query;
	struct maze_result result;
	size_t position;
};

/**
 * struct refusals - how a right driver may refuse a call. Each mask has a bit for each errno.
 * @due: the call must fail, with one of these or of @allowed
 * @allowed: it may fail with one of these, even if none is due
 * @is_untaught: the course leaves the answer open, so the call is not made
 */
struct refusals {
	u64 due;
	u64 allowed;
	bool is_untaught;
};

struct refusals model_refusals(const struct model *model, const struct call *call, u32 algorithms);
size_t model_size(const struct model *model, const struct call *call);
/* For a call that is not refused. */
struct reply model_answer(struct model *model, const struct call *call);
void model_free(struct model *model);

static inline bool model_is_open(const struct model *model, struct maze_point cell)
{
	return cell.row < model->rows && cell.col < model->cols &&
	       model->marks[(size_t)cell.row * model->cols + cell.col] != MAZE_MARK_WALL;
}

static inline bool is_good_record(const struct model *model, const struct call *call, size_t index)
{
	const struct maze_point cell = end_of(call, index);

	return index < GOOD_RECORDS && cell.row < model->rows && cell.col < model->cols &&
	       value_of(call, VALUE) <= UINT8_MAX;
}

/* trial.c */
void begin_trials(enum stage_number stage);
/* Whether the driver must by now, or does in any case, have what this stage teaches. */
bool has_learnt(enum stage_number stage);
/* Whether @call is to be made at all, on a file that stands as @model does. */
bool is_fair(const struct model *model, const struct call *call, struct refusals *refusals);
/* A mistake of this stage ends the rule. One of an earlier stage is reported apart, and once. */
void try_sequence(const struct sequence *sequence);
void end_trials(void);

/* sweep.c: each of these fields of each of these calls takes each of its boundary values. */
void sweep(enum stage_number stage, u32 verb_mask, u32 field_mask);
void sweep_without_grid(enum stage_number stage, u32 verb_mask);
void sweep_sizes(enum stage_number stage, u32 verb_mask, bool longer);
void sweep_rows_and_cols(void);
void twice_on_large_grid(enum stage_number stage);
/* A value at which checks often go wrong, and that costs a right driver little time. */
u64 random_boundary(enum field field);

/* sequences.c */
void random_sequences(enum stage_number stage);

#endif
