// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Runs the rules of a stage. */
#include "harness.h"

static int run_tests(const struct test *tests)
{
	int count = 0, failed = 0;

	for (const struct test *test = tests; test->rule; test++) {
		bool ok;

		if (test->needs)
			continue;
		ok = passes_and_restores(test);
		printf("%sok %d - %s\n", ok ? "" : "not ", ++count, test->rule);
		failed += !ok;
	}
	printf("1..%d\n", count);
	return failed > 0;
}

/*
 * Prints TAP, and returns 0, 1 or, without the device, 4. If @flag is --list, it only prints the
 * rules and their sections, and for --marked see marked.c. TEST_SECONDS limits each test.
 */
int run_stage(const struct test *tests, const char *flag)
{
	setlinebuf(stdout);
	if (!tests) {
		puts("Bail out! no such stage");
		return 1;
	}
	if (!strcmp(flag, "--list")) {
		for (; tests->rule; tests++)
			printf("%s\t%s\n", tests->rule, tests->section ?: "");
		return 0;
	}
	if (!strcmp(flag, "--marked"))
		return run_marked(tests);
	if (!use_local_engine && access(DEFAULT_DEVICE, F_OK)) {
		puts("# there is no /dev/maze: the module must register a device named maze");
		puts("1..0 # SKIP");
		return 4;
	}
	return run_tests(tests);
}
