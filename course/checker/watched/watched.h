/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The rules that need the watcher, a module of the marker's that stands between a driver and the
 * kernel. With it the checker can make an allocation fail, or hold a call still half way.
 *
 * These rules do not know the right answers. They compare a disturbed call with an undisturbed one.
 */
#ifndef CHECKER_WATCHED_H
#define CHECKER_WATCHED_H

#include "../harness.h"
#include "../../watcher/orders.h"

/* A driver that tries again for ever would otherwise never run out of events. */
#define MOST_EVENTS	100

/* orders.c */
void begin_order(enum watch_action action, u32 kinds, u32 nth);
struct watch_report end_order(void);
void restart_calls(bool restarts);
bool late_poll_ends(const struct client *client);

/* acts.c */
#define MOST_CELLS	32

/* All that a call gave, less what may differ from one run to the next. */
struct answer {
	long returned;
	union {
		struct maze_info info;
		struct maze_result result;
		struct maze_point path[MOST_CELLS];
		u8 marks[MOST_CELLS];
		u32 map[MOST_CELLS];
	};
};

/* An act is one call. @side is 0 or 1, so that two of a kind can ask for different things. */
struct act {
	const char *name;
	long (*make)(struct client *client, u32 side, struct answer *answer);
};

extern const struct act open_act, info_act, load_act, solve_act, resume_act, marks_act, read_act,
	write_act, result_act, flood_act, mmap_act, resize_act, wall_act;

/* A list of acts, which ends with NULL. */
#define ACTS(...)	((const struct act *const[]){ __VA_ARGS__, NULL })

/* How a file stands before the acts. */
enum scene { NEW_FILE, HALF_READ, PAUSED, FLOODED, RUNNING };

/* What further calls show of a file: first as it is, and then when its search has been resumed. */
struct view {
	struct answer now[4], resumed[3];
};

struct client *file_in(enum scene scene);
struct client *other_file_in(enum scene scene);
struct answer perform(const struct act *act, struct client *client, u32 side);
struct view last_view_of(struct client *client);

/* Answers are zeroed before they are filled in, so all of their bytes can be compared. */
static inline bool same_bytes(const void *one, const void *other, size_t size)
{
	return !memcmp(one, other, size);
}

#define SAME(one, other)	same_bytes(&(one), &(other), sizeof(one))

/* failing.c */
void fail_in_turn(enum scene scene, const struct act *const *acts, u32 kinds);

/* racing.c */
void race(enum scene scene, const struct act *const *acts, const struct act *const *others);
void race_on_two_files(enum scene scene, const struct act *const *acts);
struct watch_report wait_during_copy(enum scene scene, const struct act *held,
				     const struct act *rival);
void race_with_worker(const struct act *const *acts);

/* habits.c */
void expect_charged(enum scene scene, const struct act *act);
void expect_killable(enum scene scene, const struct act *act);
void expect_upload_to_yield(void);
u32 yields_in(struct client *client, unsigned long request, void *argument);

#endif
