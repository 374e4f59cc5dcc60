// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Says in a sentence why a rule fails. */
#include <stdarg.h>

#include "harness.h"

#define WRONG_COUNT	"The count \"%s\" is wrong."
#define ITS_CAUSE	"\tLikely cause: %s.\tSee course/%s"

int host_port = -1;
const struct test *test_in_hand;

static __thread char about[4096];
static __thread char last_call[32] = "the call";

void context(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(about, sizeof(about), format, arguments);
	va_end(arguments);
	if (host_port >= 0)
		dprintf(host_port, "about %s\n", about);
}

void allow_more_time(void)
{
	if (host_port >= 0)
		dprintf(host_port, "long\n");
}

void report_finding(const char *format, ...)
{
	char text[sizeof(about) + 1024];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	dprintf(host_port, "find %s\n", text);
}

void calling(const char *name)
{
	strncpy(last_call, name, sizeof(last_call) - 1);
}

void broken(const char *file, int line, const char *format, ...)
{
	va_list arguments;

	/* The lock is never released, so of several threads that fail only the first is heard. */
	flockfile(stdout);
	if (*about)
		printf("# The case: %s\n", about);
	printf("# ");
	va_start(arguments, format);
	vprintf(format, arguments);
	va_end(arguments);
	printf(".\n");
	if (test_in_hand && test_in_hand->cause)
		printf("# Likely cause: %s.\n", test_in_hand->cause);
	printf("# The check is at line %d of %s.\n", line, file);
	_exit(1);
}

/* Of "info_of(engine).rows", a student needs only "rows". */
void expect_equal(const char *file, int line, const char *what, long long got, long long wanted)
{
	const char *field = strrchr(what, '.');

	if (got != wanted)
		broken(file, line, "After %s, %s is %lld, but should be %lld", last_call,
		       field && !strpbrk(field, " )]") ? field + 1 : what, got, wanted);
}

/* The rule goes on after a wrong count, since what it teaches may still hold. False if wrong. */
bool expect_count(const char *file, int line, const char *what, long long got, long long wanted)
{
	static __thread bool has_told;
	const char *field = strrchr(what, '.') + 1;

	if (host_port < 0)
		expect_equal(file, line, what, got, wanted);
	if (got == wanted || has_told)
		return got == wanted;
	has_told = true;
	report_finding(WRONG_COUNT "%s%s\tAfter %s, it is %lld, but should be %lld." ITS_CAUSE,
		       field, *about ? "\tThe case: " : "", about, last_call, got, wanted,
		       test_in_hand->cause, test_in_hand->section);
	return false;
}

const char *status_name(u32 status)
{
	static const char *const names[] = {
		[MAZE_FOUND] = "MAZE_FOUND", [MAZE_NO_PATH] = "MAZE_NO_PATH",
		[MAZE_STACK_FULL] = "MAZE_STACK_FULL", [MAZE_PAUSED] = "MAZE_PAUSED",
		[MAZE_RUNNING] = "MAZE_RUNNING",
	};

	return status && status < ARRAY_SIZE(names) ? names[status] : "never set";
}

void expect_status(const char *file, int line, u32 got, u32 wanted)
{
	if (got != wanted)
		broken(file, line, "After %s, the status is %s, but should be %s", last_call,
		       status_name(got), status_name(wanted));
}

/* The text lasts until the next call but one. */
const char *outcome_name(long returned)
{
	static __thread char texts[2][24];
	static __thread bool turn;

	turn = !turn;
	snprintf(texts[turn], sizeof(texts[turn]), "%ld", returned);
	return (returned < 0 ? strerrorname_np((int)-returned) : NULL) ?: texts[turn];
}

void expect_returned(const char *file, int line, long got, long wanted)
{
	if (got != wanted)
		broken(file, line, "The driver answered %s with %s, but should have given %s",
		       last_call, outcome_name(got), outcome_name(wanted));
}
