/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* maze-test is the course's checker with more stages, and with the local engine. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "../../course/checker/harness.h"

extern const struct test search_tests[], astar_tests[], memory_tests[], limit_tests[], abi_tests[],
	random_tests[], signal_tests[], fault_tests[], cost_tests[], overflow_tests[],
	charge_tests[], background_tests[], race_tests[], series_tests[], bit_tests[],
	twin_tests[], sharing_tests[], reason_tests[], shortcut_tests[];

extern const struct client_ops local_ops;

/* endless.c */
#define ENDLESS_SIDE	12

struct maze_result await_result(struct client *client);
struct sample sample_endless(void);
struct client *client_running(void);
bool file_has(const char *path, const char *text);

/* workers.c. A worker is a function of its number, and fails as a test does. */
#define WORKERS	8

void in_threads(void (*worker)(u32 number));
void in_processes(void (*worker)(u32 number));
void *shared_memory(size_t size);

/* shortage.c */
bool prepare_faults(void);
void arm_fault(u32 nth);
bool disarm_fault(void);
int call_in_shortage(struct client *client, unsigned long request, void *argument, u32 nth,
		     u64 held);

#endif
