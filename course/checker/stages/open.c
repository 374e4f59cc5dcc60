// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Stage 1: open and info. */
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "../watched/watched.h"

static void node(void)
{
	struct stat info;

	EXPECT(!stat(DEFAULT_DEVICE, &info) && S_ISCHR(info.st_mode));
	DEMAND((info.st_mode & 0777) == 0600, "/dev/maze has the mode 0%o", info.st_mode & 0777);
}

static void opens(void)
{
	struct client *first = client_new(), *second = client_new();

	client_free(first);
	client_free(second);
}

static void limits(void)
{
	struct maze_info info = info_of(client_new());

	EXPECT_EQUAL(info.max_side, 65536);
	EXPECT_EQUAL(info.max_cells, 1 << 28);
	EXPECT_EQUAL(info.max_steps, 1 << 30);
	DEMAND(info.algorithms & 1 << MAZE_DFS && info.algorithms != POISON * 0x01010101U,
	       "INFO gave %#x as algorithms, which should have the bit of MAZE_DFS",
	       info.algorithms);
}

static void no_grid(void)
{
	struct maze_info info = info_of(client_new());

	EXPECT_EQUAL(info.rows, 0);
	EXPECT_EQUAL(info.cols, 0);
	DEMAND(info.bytes_held < 1 << 20, "INFO says that a new file holds %llu bytes",
	       info.bytes_held);
}

static void stream(void)
{
	int fd = client_new()->fd;

	calling("lseek");
	EXPECT_ERROR(lseek(fd, 0, SEEK_SET) < 0 ? -errno : 0, ESPIPE);
	DEMAND(mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, 0) == MAP_FAILED,
	       "A file without a grid could be mapped");
}

static void failures(void)
{
	fail_in_turn(NEW_FILE, ACTS(&open_act, &info_act), WATCH_ALLOCATION | WATCH_COPY);
}

static void charged(void)
{
	expect_charged(NEW_FILE, &open_act);
}

static void owned(void)
{
	int before = module_users();

	client_new();
	DEMAND(module_users() > before, "The module could be unloaded while a file is open");
}

static void give_up(int number)
{
	static const char unable[] = "unable\n";

	_exit(write(host_port, unable, sizeof(unable) - 1) < 0);
}

/* On x86 any program may make the system calls of a 32-bit one, if the kernel has them. */
static void compat(void)
{
#ifdef __x86_64__
	enum { GETPID_32 = 20, IOCTL_32 = 54 };
	struct maze_info *info = mmap(NULL, sizeof(*info), PROT_READ | PROT_WRITE,
				      MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
	int fd = client_new()->fd, returned;

	EXPECT(info != MAP_FAILED);
	signal(SIGSEGV, give_up);
	asm volatile("int $0x80" : "=a"(returned) : "a"(GETPID_32) : "r8", "r9", "r10", "r11");
	asm volatile("int $0x80" : "=a"(returned)
		     : "a"(IOCTL_32), "b"(fd), "c"(MAZE_IOC_INFO), "d"(info)
		     : "memory", "r8", "r9", "r10", "r11");
	calling("a 32-bit INFO");
	EXPECT_OK(returned);
	EXPECT_EQUAL(info->max_side, MAZE_MAX_SIDE);
#else
	give_up(0);
#endif
}

/* A driver may do without what it could not get, so only a crash or a leftover fails this. */
static void failing_init(void)
{
	for (u32 nth = 1; nth < MOST_EVENTS && unload_driver() && !report_leftovers(); nth++) {
		report_leaks();
		context("step %u of the init function's steps that can fail was made to fail", nth);
		begin_order(WATCH_FAIL, WATCH_ALLOCATION | WATCH_SET_UP, nth);
		load_driver();
		if (end_order().events < nth)
			return;
		close(open(DEFAULT_DEVICE, O_RDWR));
	}
}

const struct test open_tests[] = {
	{ "/dev/maze is a character device of mode 0600",
	  node, "1-open.md#the-idea",
	  "the device's .mode is not the starter's" },
	{ "it can be open twice at once",
	  opens, "1-open.md#the-idea",
	  "open keeps something outside filp->private_data" },
	{ "INFO gives the limits, and a bit for each algorithm",
	  limits, "1-open.md#the-idea",
	  "a field of struct maze_info is not set as the starter sets it" },
	{ "INFO gives 0 x 0 before a load",
	  no_grid, "1-open.md#what-keeps-the-starter-safe",
	  "the file's state, or the struct, is not zeroed first" },
	{ "lseek gives ESPIPE, and an mmap before a load fails",
	  stream, "1-open.md#the-kernel-calls",
	  "open does not call stream_open()" },
	{ "open and INFO give ENOMEM or EFAULT when an allocation or a copy fails",
	  failures, "1-open.md#what-keeps-the-starter-safe",
	  "its result is not tested", WATCHER },
	{ "a file's memory is charged to the program that opened it",
	  charged, "1-open.md#what-keeps-the-starter-safe",
	  "GFP_KERNEL stands where GFP_KERNEL_ACCOUNT should", WATCHER },
	{ "an open file keeps the module loaded",
	  owned, "1-open.md#what-keeps-the-starter-safe",
	  "the table of file operations lacks .owner = THIS_MODULE", WATCHER },
	{ "unloading leaves nothing registered, running or allocated",
	  opens, "1-open.md#what-keeps-the-starter-safe",
	  "the exit function does not undo all that loading did", UNLOADING },
	{ "a 32-bit program can make requests too",
	  compat, "1-open.md#what-keeps-the-starter-safe",
	  "the table of file operations lacks .compat_ioctl = compat_ptr_ioctl", WATCHER },
	{ "an init function that fails half way undoes what it has done",
	  failing_init, "1-open.md#what-keeps-the-starter-safe",
	  "a result is not tested, or the way out misses a step", UNLOADING },
	{}
};
