// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The guest's side of scripts/conform: loads the driver, runs a stage, and looks for leaks.
 *
 * It talks to the host over a virtio port, which printk cannot reach. Each line is one of:
 *
 *	say TEXT		a reason for the next verdict
 *	find TEXT<tab>TEXT...	a mistake that other rules may meet too; the first text names it
 *	find TEXT		the name of such a mistake, which this rule's own failure explains
 *	leak BLOCKS BYTES PLACE	memory that the driver allocated at PLACE, and never freed
 *	about TEXT		a new piece of the rule begins, and this is what it tries.
 *				If that is a list of calls, a tab follows each.
 *	long			this piece takes long
 *	unable			this kernel cannot run the rule
 *	spent			the next rule needs a new guest
 *	booted, loaded, refused	the driver is about to be loaded, has been, or could not be
 *	passed, failed		the next rule's own verdict, whatever has been found besides
 *
 * After a line of the last two kinds it waits for the host's answer. So a crash loses no verdict,
 * and the host knows which part of the console belongs to which rule.
 */
#include <signal.h>
#include <sys/klog.h>
#include <sys/wait.h>

#include "harness.h"

#define PORT		"/dev/vport0p1"
/* The watcher lists here the mistakes that it has seen and that the guest has survived. */
#define FINDINGS	"/proc/maze-findings"

#define SET_CONSOLE_LEVEL	8
#define SHOW_PR_INFO		7

static void tell(const char *word)
{
	char answer;

	dprintf(host_port, "%s\n", word);
	if (read(host_port, &answer, 1) != 1)
		exit(1);
}

static void tell_lines(const char *word, const char *path)
{
	static char text[16384];

	read_text(path, text, sizeof(text));
	for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
		dprintf(host_port, "%s %s\n", word, line);
}

/* The guest boots while the driver is being compiled. Then the host sends its size and bytes. */
static void receive_driver(void)
{
	FILE *in = fdopen(dup(host_port), "r"), *out = fopen(DRIVER_FILE, "w");
	u64 size;

	EXPECT(in && out && fread(&size, sizeof(size), 1, in) == 1);
	while (size--)
		putc(getc(in), out);
	EXPECT(!ferror(in) && !feof(in) && !fclose(in) && !fclose(out));
}

/*
 * Every file is closed by now. Memory that is still held may be a cache, or wait for RCU or a work
 * item to free it, so it has leaked only if it outlives the module. Unloading takes time, and is
 * left out if the driver holds just what it held when it was loaded.
 */
static void look_for_leaks(const struct test *test)
{
	bool unloaded;

	if (test->needs != UNLOADING && !holds_more_than_when_loaded())
		return;
	context("the driver is unloaded after the rule");
	unloaded = unload_driver();
	report_leaks();
	if (!unloaded)
		report_finding("%s\tLikely cause: %s", "The module cannot be unloaded.",
			       "it has no exit function, or a reference to it was never dropped.");
	else if (report_leftovers() || (test[1].rule && load_driver()))
		dprintf(host_port, "spent\n");
}

static bool holds(const struct test *test)
{
	bool ok;

	klogctl(SET_CONSOLE_LEVEL, NULL, SHOW_PR_INFO);
	EXPECT(freopen("/tmp/said", "w", stdout));
	setlinebuf(stdout);
	ok = passes(test);
	/* This is the guest's first process, so it inherits whatever the test left behind. */
	kill(-1, SIGKILL);
	while (wait(NULL) > 0)
		;
	tell_lines("say", "/tmp/said");
	look_for_leaks(test);
	tell_lines("find", FINDINGS);
	write_file(FINDINGS, "\n");
	return ok;
}

/* The host keeps the time, since a clock in the guest runs on while the host is busy. */
int run_marked(const struct test *tests)
{
	int err;

	/* It loads modules and ends every process, which is for a throwaway guest alone. */
	if (getpid() != 1) {
		puts("Bail out! --marked is for the guest of scripts/conform");
		return 1;
	}
	host_port = open(PORT, O_RDWR);
	EXPECT(host_port >= 0);
	setenv("TEST_SECONDS", "0", 1);
	tell("booted");
	receive_driver();
	klogctl(SET_CONSOLE_LEVEL, NULL, SHOW_PR_INFO);
	err = load_driver();
	if (err) {
		dprintf(host_port, "say The module could not be loaded: %s.\n", strerror(-err));
		tell("refused");
	} else if (access(DEFAULT_DEVICE, F_OK)) {
		dprintf(host_port, "say There is no /dev/maze: the module must register it, %s\n",
			"with misc_register(), or with cdev_add() and device_create().");
		tell("refused");
	} else {
		tell("loaded");
		for (; tests->rule; tests++)
			tell(holds(tests) ? "passed" : "failed");
	}
	return pause();
}
