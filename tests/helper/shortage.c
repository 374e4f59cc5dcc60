// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Makes the allocations of a call fail in turn. Each engine and kernel has its own means:
 *
 * - The local engine is linked with --wrap, so that the solver's allocations come through here.
 * - The debug kernel has fail-nth, which fails copies too; see its Documentation/fault-injection.
 * - On any other kernel, max_bytes starts with no room at all and rises with each turn.
 */
#include "harness.h"

static int fail_nth = -1;
static u32 countdown;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_maze_alloc(void *account, size_t size);
void *__real_maze_map_create(void *account, size_t size);

void *__wrap_maze_alloc(void *account, size_t size)
{
	return countdown && !--countdown ? NULL : __real_maze_alloc(account, size);
}

void *__wrap_maze_map_create(void *account, size_t size)
{
	return countdown && !--countdown ? NULL : __real_maze_map_create(account, size);
}

/* NOLINTEND(bugprone-reserved-identifier) */

/* False if the kernel has no fault injection. */
bool prepare_faults(void)
{
	static const char *const switches[] = {
		"failslab/ignore-gfp-wait", "failslab/verbose", "fail_page_alloc/ignore-gfp-wait",
		"fail_page_alloc/ignore-gfp-highmem", "fail_page_alloc/min-order",
		"fail_page_alloc/verbose", "fail_usercopy/verbose",
	};
	char path[80];

	for (size_t i = 0; i < ARRAY_SIZE(switches); i++) {
		snprintf(path, sizeof(path), "/sys/kernel/debug/%s", switches[i]);
		if (write_file(path, "0"))
			return false;
	}
	fail_nth = open("/proc/thread-self/fail-nth", O_RDWR);
	return fail_nth >= 0;
}

void arm_fault(u32 nth)
{
	EXPECT(dprintf(fail_nth, "%u", nth) > 0);
}

/* True if the fault has happened. If it has not, it may strike these very calls. */
bool disarm_fault(void)
{
	char left[16] = "";
	bool struck = pread(fail_nth, left, sizeof(left), 0) > 0 && left[0] == '0';

	while (write(fail_nth, "0", 1) != 1)
		EXPECT(errno == EFAULT || errno == ENOMEM);
	return struck;
}

/* Makes the call with its @nth allocation failing. All open files together hold @held bytes. */
int call_in_shortage(struct client *client, unsigned long request, void *argument, u32 nth,
		     u64 held)
{
	int err;

	if (use_local_engine)
		countdown = nth;
	else if (fail_nth >= 0)
		arm_fault(nth);
	else
		set_limits(0, 0, held + (1ULL << nth));
	err = call(client, request, argument);
	if (use_local_engine)
		countdown = 0;
	else if (fail_nth >= 0)
		disarm_fault();
	else
		set_limits(0, 0, 0);
	return err;
}
