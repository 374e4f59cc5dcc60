// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * No call keeps a process from its signals, or a CPU from other work, and no signal keeps a call
 * from making progress. A busy host may stall the guest at any moment, so these tests count the
 * work that is done after a signal, and never the time that it takes.
 */
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <time.h>

#include "../harness.h"

#define SLICE_STEPS	16384
#define SIDE		4096
#define BUFFER_BYTES	(SIDE * SIDE)
/* The most of its buffer that a call may still go through after a fatal signal. */
#define LAST_BYTES	(256 << 10)
/* A stall can make a test miss the middle of a call, but not every time. */
#define TRIES		30

static struct client *client;
static struct maze_load endless;
/* Zeroes, which serve as an open grid, as a list of starts, and as room for marks. */
static u8 *buffer;

static void renew_buffer(void)
{
	EXPECT(!buffer || !munmap(buffer, BUFFER_BYTES));
	buffer = shared_memory(BUFFER_BYTES);
}

/* A page of the buffer comes into being when it is first used, and mincore() tells which have. */
static long bytes_touched(void)
{
	static unsigned char present[BUFFER_BYTES / 4096];
	long page = getpagesize(), bytes = 0;

	EXPECT(!mincore(buffer, BUFFER_BYTES, present));
	for (long i = 0; i < BUFFER_BYTES / page; i++)
		bytes += present[i] & 1 ? page : 0;
	return bytes;
}

static void ignore(int number)
{
}

static void set_up(void)
{
	struct sample sample = sample_open(20, 20);

	/* The goal is walled in, so backtracking tries every path there is. */
	sample.cells[20 * 20 - 2] = 1;
	sample.cells[20 * 19 - 1] = 1;
	endless = load_request(&sample);
	endless.query.algorithm = MAZE_BACKTRACK;
	client = client_new();
	set_limits(0, 1ULL << 62, 0);
	renew_buffer();
	/* Without SA_RESTART, a call that gives up shows as EINTR. */
	EXPECT(!sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = ignore }, NULL));
}

static void search_one_slice(void)
{
	EXPECT_OK(call(client, MAZE_IOC_LOAD, &endless));
	EXPECT_EQUAL(endless.result.status, MAZE_PAUSED);
	EXPECT(endless.result.steps >= 1 && endless.result.steps <= SLICE_STEPS);
}

static void search_on(void)
{
	EXPECT_OK(call(client, MAZE_IOC_LOAD, &endless));
}

static void large_load(void)
{
	struct maze_load request = load_request(&(struct sample){ SIDE, SIDE, .cells = buffer });

	request.query.goal = (struct maze_point){ SIDE - 1, SIDE - 1 };
	request.query.max_steps = 1;
	EXPECT_OK(call(client, MAZE_IOC_LOAD, &request));
	EXPECT_EQUAL(request.result.steps, 1);
}

static void large_flood(void)
{
	struct maze_flood request = {
		.starts = (uintptr_t)buffer,
		.start_count = BUFFER_BYTES / sizeof(struct maze_point),
		.query = { .algorithm = MAZE_BFS, .max_steps = 1 },
	};

	EXPECT_OK(call(client, MAZE_IOC_FLOOD, &request));
	EXPECT_EQUAL(request.result.steps, 1);
}

static void large_marks(void)
{
	struct maze_marks request = { (uintptr_t)buffer, BUFFER_BYTES };

	EXPECT_OK(call(client, MAZE_IOC_MARKS, &request));
	EXPECT_EQUAL(bytes_touched(), BUFFER_BYTES);
}

/* The load comes first, since the others need its grid. */
static void on_large_calls(void (*test)(void (*attempt)(void)))
{
	context("a load");
	test(large_load);
	if (!info_of(client).rows)
		large_load();
	context("marks");
	renew_buffer();
	test(large_marks);
	context("a flood");
	renew_buffer();
	test(large_flood);
}

static pid_t in_child(void (*attempt)(void), bool traced)
{
	pid_t child = fork();

	EXPECT(child >= 0);
	if (child)
		return child;
	if (traced)
		EXPECT(!ptrace(PTRACE_TRACEME, 0, NULL, NULL) && !kill(getpid(), SIGSTOP));
	attempt();
	_exit(0);
}

static void expect_stop(pid_t child, int number)
{
	int status;

	EXPECT(waitpid(child, &status, 0) == child && WIFSTOPPED(status));
	EXPECT_EQUAL(WSTOPSIG(status), number);
}

/* The child is held as it enters its first system call, so the signal is pending all through it. */
static void with_signal_pending(void (*attempt)(void))
{
	pid_t child = in_child(attempt, true);

	expect_stop(child, SIGSTOP);
	EXPECT(!ptrace(PTRACE_SYSCALL, child, NULL, NULL));
	expect_stop(child, SIGTRAP);
	EXPECT(!kill(child, SIGUSR1) && !ptrace(PTRACE_DETACH, child, NULL, NULL));
	expect_success(child);
}

static void under_timer(void (*attempt)(void))
{
	const struct timespec period = { .tv_nsec = 5000000 };
	/* SIGALRM and its timer belong to the harness, which ends a hung test with them. */
	struct sigevent event = { .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1 };
	timer_t timer;

	EXPECT(!timer_create(CLOCK_MONOTONIC, &event, &timer));
	EXPECT(!timer_settime(timer, 0, &(struct itimerspec){ period, period }, NULL));
	attempt();
	EXPECT(!timer_delete(timer));
}

/*
 * From now on our children share one CPU with us, and run only while we sleep. The guest's kernel
 * does not preempt, so we wake in the middle of a child's call only if the driver gives way.
 */
static void share_one_cpu(void)
{
	struct sched_param priority = { .sched_priority = 1 };
	cpu_set_t cpus;

	CPU_ZERO(&cpus);
	CPU_SET(0, &cpus);
	EXPECT(!sched_setaffinity(0, sizeof(cpus), &cpus));
	EXPECT(!sched_setscheduler(0, SCHED_FIFO | SCHED_RESET_ON_FORK, &priority));
}

static bool is_running(pid_t child)
{
	siginfo_t ended = {};

	EXPECT(!waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT));
	return !ended.si_pid;
}

static void terminate(pid_t child)
{
	EXPECT(!kill(child, SIGTERM) && waitpid(child, NULL, 0) == child);
}

static void kill_midway(void (*attempt)(void))
{
	long before = BUFFER_BYTES;

	for (u32 try = 0; try < TRIES && before > BUFFER_BYTES / 2; try++) {
		pid_t child;

		renew_buffer();
		child = in_child(attempt, false);
		while (!(before = bytes_touched()) && is_running(child))
			usleep(1000);
		terminate(child);
	}
	EXPECT(before > 0 && before <= BUFFER_BYTES / 2);
	EXPECT(bytes_touched() - before <= LAST_BYTES);
}

static bool is_busy(void)
{
	char text[1024] = "", path[40];
	int fd;

	snprintf(path, sizeof(path), "/proc/self/fdinfo/%d", client->fd);
	fd = open(path, O_RDONLY);
	EXPECT(read(fd, text, sizeof(text) - 1) > 0);
	close(fd);
	return strstr(text, "maze-state:\tbusy\n");
}

static pid_t start_searcher(void)
{
	pid_t child = in_child(search_on, false);

	while (!is_busy()) {
		EXPECT(is_running(child));
		usleep(1000);
	}
	return child;
}

static void search_pauses(void)
{
	set_up();
	with_signal_pending(search_one_slice);
	EXPECT_EQUAL(resume(client, 1).status, MAZE_PAUSED);
	under_timer(search_on);
	EXPECT_EQUAL(endless.result.status, MAZE_PAUSED);
}

static void large_calls_finish(void)
{
	set_up();
	on_large_calls(with_signal_pending);
}

static void large_calls_outlast_timer(void)
{
	set_up();
	on_large_calls(under_timer);
}

static void large_calls_die(void)
{
	set_up();
	share_one_cpu();
	on_large_calls(kill_midway);
}

static void search_gives_way(void)
{
	struct maze_result before, after;
	pid_t child;

	set_up();
	share_one_cpu();
	/* A search that never gives way reaches this limit, and its process ends unseen. */
	endless.query.max_steps = 1 << 28;
	child = start_searcher();
	terminate(child);
	EXPECT_OK(call(client, MAZE_IOC_RESULT, &before));
	EXPECT(before.steps < endless.query.max_steps);
	after = resume(client, 1);
	EXPECT_EQUAL(after.steps, before.steps + 1);
}

static void wait_in_each_call(void)
{
	static const unsigned long requests[] = {
		MAZE_IOC_INFO, MAZE_IOC_SOLVE, MAZE_IOC_RESUME, MAZE_IOC_MARKS, MAZE_IOC_FLOOD,
		MAZE_IOC_RESULT,
	};
	u64 zeroes[32] = {};

	EXPECT_ERROR(read_bytes(client, zeroes, 1), EINTR);
	EXPECT_ERROR(call(client, MAZE_IOC_LOAD, &endless), EINTR);
	for (size_t i = 0; i < ARRAY_SIZE(requests); i++) {
		context("request %lu", (unsigned long)_IOC_NR(requests[i]));
		EXPECT_ERROR(call(client, requests[i], zeroes), EINTR);
	}
}

static void waiting(void)
{
	pid_t searcher;

	set_up();
	searcher = start_searcher();
	under_timer(wait_in_each_call);
	terminate(searcher);
}

static void not_waiting(void)
{
	struct maze_marks marks = {};
	struct maze_edit edit = {};
	pid_t searcher;

	set_up();
	searcher = start_searcher();
	EXPECT(!fcntl(client->fd, F_SETFL, O_NONBLOCK));
	EXPECT_EQUAL(events_of(client, 0), 0);
	EXPECT_ERROR(read_bytes(client, buffer, 1), EAGAIN);
	EXPECT_ERROR(write_bytes(client, &edit, sizeof(edit)), EAGAIN);
	EXPECT_ERROR(call(client, MAZE_IOC_MARKS, &marks), EAGAIN);
	terminate(searcher);
	EXPECT_EQUAL(events_of(client, 0), POLLIN | POLLOUT);
	EXPECT_EQUAL(read_bytes(client, buffer, 1), 1);
}

#define FIELD_SIDE	400
#define FIELD_CELLS	(FIELD_SIDE * FIELD_SIDE)

static const struct maze_query across_field = {
	.goal = { FIELD_SIDE - 1, FIELD_SIDE - 1 }, .algorithm = MAZE_BFS,
};

/* The loop that every client needs. With a stop in each call, each takes one slice. */
static struct maze_result resume_to_the_end(struct maze_result result)
{
	EXPECT_EQUAL(result.status, MAZE_PAUSED);
	EXPECT_EQUAL(result.steps, SLICE_STEPS);
	while (result.status == MAZE_PAUSED)
		result = resume(client, 0);
	EXPECT_EQUAL(result.steps, FIELD_CELLS);
	return result;
}

static struct maze_load field_load(void)
{
	return (struct maze_load){
		.cells = (uintptr_t)buffer, .rows = FIELD_SIDE, .cols = FIELD_SIDE,
		.query = across_field,
	};
}

static void load_to_the_end(void)
{
	struct maze_load request = field_load();

	EXPECT_OK(call(client, MAZE_IOC_LOAD, &request));
	EXPECT_EQUAL(resume_to_the_end(request.result).path_cells, 2 * FIELD_SIDE - 1);
}

static void flood_to_the_end(void)
{
	struct maze_flood request = {
		.starts = (uintptr_t)buffer, .start_count = 1, .query.algorithm = MAZE_BFS,
	};

	EXPECT_OK(call(client, MAZE_IOC_FLOOD, &request));
	EXPECT_EQUAL(resume_to_the_end(request.result).status, MAZE_NO_PATH);
}

static void solve_to_the_end(void)
{
	EXPECT_EQUAL(resume_to_the_end(solve(client, across_field)).path_cells, 2 * FIELD_SIDE - 1);
}

static void read_whole_path(void)
{
	size_t bytes = sizeof(struct maze_point) * FIELD_CELLS;

	EXPECT_EQUAL(read_bytes(client, buffer, BUFFER_BYTES), bytes);
}

/* Lets a stopped @child make a call, with a stop pending all through it. False if it exits. */
static bool stop_in_next_call(pid_t child)
{
	int status;

	EXPECT(!ptrace(PTRACE_SYSCALL, child, NULL, NULL));
	expect_stop(child, SIGTRAP);
	EXPECT(!kill(child, SIGSTOP) && !ptrace(PTRACE_CONT, child, NULL, NULL));
	EXPECT(waitpid(child, &status, 0) == child);
	EXPECT(WIFSTOPPED(status) || !status);
	return WIFSTOPPED(status);
}

/* Stops every call that @attempt makes, and counts them. */
static u32 stops_in(void (*attempt)(void))
{
	pid_t child = in_child(attempt, true);
	u32 stops = 0;

	expect_stop(child, SIGSTOP);
	while (stop_in_next_call(child))
		EXPECT(++stops < 1000);
	return stops;
}

static void stops_only_pause(void)
{
	struct maze_query every_cell = {
		.goal = { FIELD_SIDE - 1, 0 }, .order = { 'R', 'L', 'D', 'U' },
	};

	set_up();
	EXPECT(stops_in(load_to_the_end) > FIELD_CELLS / SLICE_STEPS);
	EXPECT(stops_in(flood_to_the_end) > FIELD_CELLS / SLICE_STEPS);
	EXPECT(stops_in(solve_to_the_end) > FIELD_CELLS / SLICE_STEPS);
	solve(client, every_cell);
	stops_in(read_whole_path);
}

static struct maze_load *shared_load;

static void load_from_shared_struct(void)
{
	call(client, MAZE_IOC_LOAD, shared_load);
}

/* Leaves the shared struct as a caller does that is stopped in mid-search, and never goes on. */
static void abandon_search(void)
{
	pid_t child;

	*shared_load = field_load();
	child = in_child(load_from_shared_struct, true);
	expect_stop(child, SIGSTOP);
	EXPECT(stop_in_next_call(child));
	EXPECT(!kill(child, SIGKILL) && waitpid(child, NULL, 0) == child);
}

static void struct_used_again(void)
{
	set_up();
	shared_load = shared_memory(sizeof(*shared_load));
	abandon_search();
	shared_load->query.algorithm = RESERVED_ALGORITHM;
	EXPECT_ERROR(call(client, MAZE_IOC_LOAD, shared_load), EINVAL);

	abandon_search();
	shared_load->rows = 2;
	shared_load->cols = 2;
	shared_load->query.goal = (struct maze_point){ 0, 1 };
	EXPECT_OK(call(client, MAZE_IOC_LOAD, shared_load));
	EXPECT_EQUAL(shared_load->result.path_cells, 2);
	EXPECT_EQUAL(info_of(client).rows, 2);
}

static void job_control(void)
{
	pid_t searcher;
	int status;

	set_up();
	searcher = start_searcher();
	EXPECT(!kill(searcher, SIGSTOP));
	EXPECT(waitpid(searcher, &status, WUNTRACED) == searcher && WIFSTOPPED(status));
	EXPECT(!is_busy() && !kill(searcher, SIGCONT));
	expect_success(searcher);
	EXPECT_EQUAL(result_of(client).status, MAZE_PAUSED);
}

const struct test signal_tests[] = {
	{ "a caught signal pauses a search, after 1 to 16384 more steps", search_pauses },
	{ "a large load, marks call or flood ends well with a signal pending", large_calls_finish },
	{ "and under a fast periodic timer", large_calls_outlast_timer },
	{ "each lets other tasks run, and stops within 256 KiB when killed", large_calls_die },
	{ "a search lets other tasks run, and is left paused when killed", search_gives_way },
	{ "a call behind another's search gives EINTR, and fdinfo does not wait", waiting },
	{ "with O_NONBLOCK it gives EAGAIN, and poll agrees", not_waiting },
	{ "a client that resumes gets to the end, with a stop in every call", stops_only_pause },
	{ "the struct of a killed caller serves for a new request", struct_used_again },
	{ "a stop by job control pauses a search too", job_control },
	{}
};
