// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Runs one rule in a process of its own. */
#include <signal.h>
#include <sys/wait.h>

#include "harness.h"

/* The process of the test that is running, and the signal that has asked us to stop. Or 0. */
static volatile sig_atomic_t running_test, stop_signal;

void restart_time_limit(void)
{
	alarm(setting("TEST_SECONDS", 400));
}

/* A test has a process group of its own, so Ctrl-C reaches it only through us. */
static void stop_test(int number)
{
	stop_signal = number;
	if (running_test)
		kill(-running_test, SIGKILL);
}

/* A signal that was ignored when we started, as under nohup, stays ignored. */
static void on_stop_signals(void (*handler)(int))
{
	static const int numbers[] = { SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM };

	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++)
		if (signal(numbers[i], handler) == SIG_IGN)
			signal(numbers[i], SIG_IGN);
}

bool passes(const struct test *test)
{
	pid_t child, ended;
	int status;

	child = fork();
	if (!child) {
		setpgid(0, 0);
		on_stop_signals(SIG_DFL);
		restart_time_limit();
		test_in_hand = test;
		test->run();
		exit(0);
	}
	if (child < 0)
		return false;
	/* Both processes make the group, since either may run first. */
	setpgid(child, child);
	running_test = child;
	if (stop_signal)
		kill(-child, SIGKILL);
	ended = waitpid(child, &status, 0);
	running_test = 0;
	if (ended < 0)
		return false;
	/* A test that failed may have left a child in an endless search. */
	kill(-child, SIGKILL);
	if (WIFSIGNALED(status))
		printf("# The checker was ended by a signal: %s.\n", strsignal(WTERMSIG(status)));
	return !status;
}

/* The module's parameters are put back whether the test passes, fails or is interrupted. */
bool passes_and_restores(const struct test *test)
{
	bool passed, restored;

	if (use_local_engine)
		return passes(test);
	save_parameters();
	on_stop_signals(stop_test);
	passed = passes(test);
	restored = restore_parameters();
	on_stop_signals(SIG_DFL);
	if (stop_signal)
		raise(stop_signal);
	return passed && restored;
}
