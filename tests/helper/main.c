// SPDX-License-Identifier: GPL-2.0 OR MIT
/* usage: maze-test [--local|--list] STAGE... */
#include "harness.h"

static const struct stage stages[] = {
	{ "searches", search_tests },
	{ "astar", astar_tests },
	{ "shortcuts", shortcut_tests },
	{ "costs", cost_tests },
	{ "series", series_tests },
	{ "bits", bit_tests },
	{ "overflow", overflow_tests },
	{ "background", background_tests },
	{ "races", race_tests },
	{ "sharing", sharing_tests },
	{ "charge", charge_tests },
	{ "memory", memory_tests },
	{ "limits", limit_tests },
	{ "abi", abi_tests },
	{ "random", random_tests },
	{ "reasons", reason_tests },
	{ "twin", twin_tests },
	{ "signals", signal_tests },
	{ "faults", fault_tests },
	{}
};

/* The tests of the stages in @names, as one list. NULL if there is no name, or an unknown one. */
static const struct test *tests_of(char **names)
{
	static struct test all[1024];
	size_t count = 0;

	for (; *names; names++) {
		const struct test *test = find_stage(course_stages, *names);

		if (!test)
			test = find_stage(stages, *names);
		if (!test)
			return NULL;
		for (; test->rule; test++) {
			EXPECT(count < ARRAY_SIZE(all) - 1);
			all[count++] = *test;
		}
	}
	return count ? all : NULL;
}

int main(int argc, char **argv)
{
	char **names = argv + 1;
	const char *flag = "";

	if (argc > 1 && argv[1][0] == '-')
		flag = *names++;
	if (!strcmp(flag, "--local"))
		ops_in_use = &local_ops;
	return run_stage(tests_of(names), flag);
}
