// SPDX-License-Identifier: GPL-2.0 OR MIT
/* usage: maze-test [--local] STAGE. Prints TAP, and exits 0, 1 or, without the device, 4. */
#include <stdarg.h>
#include <sys/wait.h>

#include "harness.h"

#define SECONDS_PER_TEST	400

static const struct {
	const char *name;
	const struct test *tests;
} stages[] = {
	{ "open", open_tests },
	{ "load", load_tests },
	{ "errors", error_tests },
	{ "stack", stack_tests },
	{ "pausing", pause_tests },
	{ "concurrency", concurrency_tests },
	{ "searches", search_tests },
	{ "astar", astar_tests },
	{ "memory", memory_tests },
	{ "limits", limit_tests },
};

bool use_local_engine;
static __thread char about[256];

void context(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(about, sizeof(about), format, arguments);
	va_end(arguments);
}

void broken(const char *file, int line, const char *format, ...)
{
	va_list arguments;

	printf("# %s:%d: %s%s", file, line, about, *about ? ": " : "");
	va_start(arguments, format);
	vprintf(format, arguments);
	va_end(arguments);
	putchar('\n');
	_exit(1);
}

void expect_equal(const char *file, int line, const char *what, long long got, long long wanted)
{
	if (got != wanted)
		broken(file, line, "%s is %lld, expected %lld", what, got, wanted);
}

void expect_error(const char *file, int line, const char *what, long got, int wanted)
{
	if (got != -wanted)
		broken(file, line, "%s gave %s, expected %s", what,
		       got < 0 ? strerrorname_np((int)-got) : got ? "a positive number" : "success",
		       wanted ? strerrorname_np(wanted) : "success");
}

static bool passes(const struct test *test)
{
	pid_t child = fork();
	int status;

	if (!child) {
		alarm(SECONDS_PER_TEST);
		test->run();
		exit(0);
	}
	if (child < 0 || waitpid(child, &status, 0) < 0)
		return false;
	if (WIFSIGNALED(status))
		printf("# ended by a signal: %s\n", strsignal(WTERMSIG(status)));
	return !status;
}

static int run_stage(const struct test *tests)
{
	int count = 0, failed = 0;

	for (const struct test *test = tests; test->rule; test++) {
		bool ok = passes(test);

		printf("%sok %d - %s\n", ok ? "" : "not ", ++count, test->rule);
		failed += !ok;
	}
	printf("1..%d\n", count);
	return failed > 0;
}

int main(int argc, char **argv)
{
	setlinebuf(stdout);
	use_local_engine = argc == 3 && !strcmp(argv[1], "--local");
	if (!use_local_engine && access(DEFAULT_DEVICE, F_OK)) {
		puts("# there is no " DEFAULT_DEVICE
		     ": the module must register a misc device, maze");
		puts("1..0 # SKIP");
		return 4;
	}
	for (size_t i = 0; i < ARRAY_SIZE(stages); i++)
		if (!strcmp(argv[argc - 1], stages[i].name))
			return run_stage(stages[i].tests);
	puts("Bail out! no such stage");
	return 1;
}
