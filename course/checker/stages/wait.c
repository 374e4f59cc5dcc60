// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Stage 8: background searches, poll() and waiting, with dfs alone.
 *
 * Beyond the first six stages, a driver needs MAZE_QUERY_BACKGROUND in LOAD and SOLVE, a RESUME
 * that sets such a search running again, MAZE_IOC_RESULT, poll(), and a read() and a MARKS that
 * wait or obey O_NONBLOCK. One rule asks the same of write(). Any workqueue or thread will do.
 *
 * A dfs is soon over, so these rules do not race it: after take_processors(), the driver's worker
 * runs only while the checker sleeps. The kernel does slip a starved task in about once a second,
 * so a rule that must find the search running tries a few times. One sighting is enough, since a
 * wrong driver cannot give EAGAIN, EBUSY or EINTR by luck.
 */
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/epoll.h>

#include "../callers.h"
#include "../generated/generated.h"
#include "../watched/watched.h"

#define TRIES		8
#define MOST_DOZES	4
#define SNAKE_SIDE	401

static struct sample snake;
static struct client *device;
static int epoll_set;

/* The first three cells of the snake. */
static const struct maze_query short_query = { .goal = { 0, 2 } };

static void set_up(void)
{
	snake = sample_snake(SNAKE_SIDE);
	device = client_new();
	load_query(device, &snake, short_query);
	take_processors();
}

static void start_search(void)
{
	EXPECT_STATUS(solve(device, in_background(query_of(&snake, MAZE_DFS))).status,
		      MAZE_RUNNING);
}

/*
 * This needs neither poll() nor a wake-up, so a fault in those costs only their own rules. The
 * result is all zeroes if there is none, as when a write that was waiting has edited the grid.
 */
static struct maze_result let_search_end(void)
{
	struct maze_result result;

	while (!device->ops->call(device, MAZE_IOC_RESULT, &result)) {
		if (result.status != MAZE_RUNNING)
			return result;
		give_worker_a_turn();
	}
	return (struct maze_result){};
}

/* Returns the answer of @look during a search: @wanted, if any try gives that. */
static long during_search(long (*look)(void), long wanted)
{
	long got = ~wanted;

	for (u32 i = 0; i < TRIES && got != wanted; i++) {
		start_search();
		got = look();
		let_search_end();
	}
	return got;
}

/* The calls. Each returns 0 or a negative errno, unless its name says otherwise. */

static long try_read(void)
{
	struct maze_point cell;

	return min_t(long, read_bytes(device, &cell, sizeof(cell)), 0);
}

static long try_marks(void)
{
	/* It has a row more than the driver is told, for one that overruns it. */
	static u8 marks[SNAKE_SIDE + 1][SNAKE_SIDE];
	struct maze_marks request = { (uintptr_t)marks, sizeof(marks) - SNAKE_SIDE };

	return call(device, MAZE_IOC_MARKS, &request);
}

static long try_write(void)
{
	return min_t(long, write_bytes(device, &(struct maze_edit){}, sizeof(struct maze_edit)), 0);
}

static long try_resume(void)
{
	return call(device, MAZE_IOC_RESUME, &(struct maze_resume){ .max_steps = 1 });
}

static long try_poll(void)
{
	return events_of(device, -1) == (POLLIN | POLLOUT) ? 0 : -EIO;
}

static long try_poll_for_writing(void)
{
	return poll(&(struct pollfd){ device->fd, POLLOUT }, 1, -1) == 1 ? 0 : -EIO;
}

static long try_epoll(void)
{
	struct epoll_event event;

	return epoll_wait(epoll_set, &event, 1, -1) == 1 ? 0 : -EIO;
}

static long bytes_of_path(void)
{
	static struct maze_point path[SNAKE_SIDE * SNAKE_SIDE];

	return read_bytes(device, path, sizeof(path));
}

static long polled_events(void)
{
	return events_of(device, 0);
}

static long status(void)
{
	return result_of(device).status;
}

/* Two threads make @attempt during a search. Both must sleep, and succeed after @stop. */
static void expect_sleep_until(long (*attempt)(void), struct maze_result (*stop)(void))
{
	for (u32 i = 0; i < TRIES; i++) {
		struct caller first, second;
		bool slept;

		start_search();
		start_caller(&first, attempt);
		start_caller(&second, attempt);
		slept = !first.returned && !second.returned;
		stop();
		EXPECT_OK(answer_of(&first));
		EXPECT_OK(answer_of(&second));
		if (slept)
			return;
	}
	broken(__FILE__, __LINE__, "The call did not sleep while the search was running");
}

static void result_repeats(void)
{
	struct sample sample = sample_open(1, 9);
	struct maze_query query = query_of(&sample, MAZE_DFS);
	struct client *client = client_new();
	struct maze_result paused;

	EXPECT_ERROR(call(client, MAZE_IOC_RESULT, &paused), ENODATA);
	query.max_steps = 3;
	paused = load_query(client, &sample, query);
	expect_same_result(result_of(client), paused);
	expect_same_result(result_of(client), paused);

	client = client_with_state();
	EXPECT_STATUS(result_of(client).status, MAZE_FOUND);
	expect_state_unchanged(client);
}

static void same_answer(void)
{
	struct maze_result wanted;

	set_up();
	wanted = load(device, &snake);
	EXPECT_STATUS(load_query(device, &snake, in_background(query_of(&snake, MAZE_DFS))).status,
		      MAZE_RUNNING);
	expect_same_result(let_search_end(), wanted);
	EXPECT_STATUS(during_search(status, MAZE_RUNNING), MAZE_RUNNING);
	expect_same_result(result_of(device), wanted);
	DEMAND(result_of(device).solve_ns, "solve_ns is 0 after a long background search");
	expect_path(device, &snake, wanted.path_cells);
}

static void steps_and_resume(void)
{
	struct sample sample = sample_open(1, 100);
	struct maze_query query = in_background(query_of(&sample, MAZE_DFS));

	device = client_new();
	query.max_steps = 7;
	load_query(device, &sample, query);
	EXPECT_STATUS(let_search_end().status, MAZE_PAUSED);
	EXPECT_COUNT(result_of(device).steps, 7);
	EXPECT_STATUS(resume(device, 5).status, MAZE_RUNNING);
	EXPECT_COUNT(let_search_end().steps, 12);
	EXPECT_STATUS(resume(device, 0).status, MAZE_RUNNING);
	EXPECT_STATUS(let_search_end().status, MAZE_FOUND);
	EXPECT_STATUS(resume(device, 0).status, MAZE_FOUND);
}

/* After its first turn, a worker that keeps the lock makes the next answer wait for the end. */
static bool answers_between_turns(u32 side)
{
	struct sample hall = sample_hall(side);
	u32 answers = 0;

	load_query(device, &hall, in_background(query_of(&hall, MAZE_DFS)));
	free(hall.cells);
	while (answers < 4 && status() == MAZE_RUNNING) {
		give_worker_a_turn();
		EXPECT_EQUAL(info_of(device).rows, side);
		answers += status() == MAZE_RUNNING;
	}
	load_query(device, &snake, short_query);
	give_worker_a_turn();
	return answers == 4;
}

static void answers_midway(void)
{
	static const u32 sides[] = { 512, 1024, 2047, 2047 };

	set_up();
	for (size_t i = 0; i < ARRAY_SIZE(sides); i++)
		if (answers_between_turns(sides[i]))
			return;
	broken(__FILE__, __LINE__, "No answer came until the search had ended");
}

static void expect_ready(void)
{
	DEMAND(polled_events() == (POLLIN | POLLOUT),
	       "No search was running, and poll did not report the file readable and writable");
}

static void poll_tells(void)
{
	device = client_new();
	expect_ready();
	set_up();
	expect_ready();
	DEMAND(!during_search(polled_events, 0), "poll reported the file ready during a search");
	expect_ready();
}

static void poll_wakes(void)
{
	set_up();
	context("poll");
	expect_sleep_until(try_poll, let_search_end);
	context("poll, for POLLOUT alone");
	expect_sleep_until(try_poll_for_writing, let_search_end);
	context("epoll, with a set that was made while no search was running");
	epoll_set = epoll_create1(0);
	EXPECT(!epoll_ctl(epoll_set, EPOLL_CTL_ADD, device->fd, &(struct epoll_event){ EPOLLIN }));
	expect_sleep_until(try_epoll, let_search_end);
}

static void busy(void)
{
	set_up();
	EXPECT_ERROR(during_search(try_resume, -EBUSY), EBUSY);
	EXPECT_STATUS(status(), MAZE_FOUND);
}

static void expect_eagain(long (*attempt)(void))
{
	EXPECT(!fcntl(device->fd, F_SETFL, O_NONBLOCK));
	EXPECT_ERROR(during_search(attempt, -EAGAIN), EAGAIN);
	EXPECT_OK(attempt());
}

static void nonblocking(void)
{
	set_up();
	context("read");
	expect_eagain(try_read);
	context("MARKS");
	expect_eagain(try_marks);
}

static void blocking(void)
{
	set_up();
	context("read");
	expect_sleep_until(try_read, let_search_end);
	context("MARKS");
	expect_sleep_until(try_marks, let_search_end);
}

static void writing(void)
{
	set_up();
	expect_sleep_until(try_write, let_search_end);
	expect_eagain(try_write);
}

static void ignore(int number)
{
}

/* A call that returns only once the search has ended was not ended by the signal. */
static long signalled(long (*attempt)(void))
{
	struct caller caller;
	bool returned;
	long answer;

	start_caller(&caller, attempt);
	pthread_kill(caller.thread, SIGUSR1);
	sched_yield();
	returned = caller.returned;
	let_search_end();
	answer = answer_of(&caller);
	return returned ? answer : 0;
}

static long signalled_read(void)
{
	return signalled(try_read);
}

static long signalled_marks(void)
{
	return signalled(try_marks);
}

static void interrupted(void)
{
	EXPECT(!sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = ignore }, NULL));
	set_up();
	EXPECT_ERROR(during_search(signalled_read, -EINTR), EINTR);
	EXPECT_ERROR(during_search(signalled_marks, -EINTR), EINTR);
	EXPECT_STATUS(status(), MAZE_FOUND);

	context("with SA_RESTART, -ERESTARTSYS makes the kernel repeat the call");
	EXPECT(signal(SIGUSR1, ignore) != SIG_ERR);
	start_search();
	calling("read");
	EXPECT_OK(signalled_read());
}

static struct maze_result solve_anew(void)
{
	return solve(device, short_query);
}

static struct maze_result load_anew(void)
{
	return load_query(device, &snake, short_query);
}

/* Once before the worker has begun, and once after. It must not touch the new search later. */
static void expect_cancelled_by(struct maze_result (*request)(void))
{
	for (u32 turns = 0; turns < 2; turns++) {
		struct maze_result result;

		start_search();
		if (turns)
			give_worker_a_turn();
		result = request();
		EXPECT_STATUS(result.status, MAZE_FOUND);
		expect_same_result(result_of(device), result);
		give_worker_a_turn();
		expect_same_result(result_of(device), result);
		expect_moves(device, short_query.start, "RR");
	}
	expect_sleep_until(try_read, request);
}

static void cancelled(void)
{
	set_up();
	context("SOLVE");
	expect_cancelled_by(solve_anew);
	context("LOAD");
	expect_cancelled_by(load_anew);
}

static struct maze_result load_larger(void)
{
	struct sample larger = sample_open(SNAKE_SIDE + 1, SNAKE_SIDE);
	struct maze_result result = load_query(device, &larger, short_query);

	free(larger.cells);
	return result;
}

static void do_nothing(void)
{
}

static void edit_grid(void)
{
	try_write();
}

/*
 * @wake cancels the search for which @attempt sleeps, and @then follows before it has the mutex
 * again. It must act as if it had been made between the two, or after both. A right driver can
 * seem wrong once, if the worker slips in.
 */
static void expect_fresh_look(long (*attempt)(void), struct maze_result (*wake)(void),
			      void (*then)(void))
{
	long answers[2], got = 0;
	u32 statuses[2];

	for (u32 is_after = 0; is_after < 2; is_after++) {
		wake();
		if (is_after)
			then();
		answers[is_after] = attempt();
		if (!is_after)
			then();
		statuses[is_after] = let_search_end().status;
	}
	for (u32 i = 0; i < TRIES; i++) {
		struct caller sleeper;
		bool may_be_after;
		u32 ending;

		load_anew();
		start_search();
		start_caller(&sleeper, attempt);
		wake();
		then();
		sched_yield();
		may_be_after = then != start_search || !sleeper.returned;
		let_search_end();
		got = answer_of(&sleeper);
		ending = let_search_end().status;
		for (u32 is_after = 0; is_after <= may_be_after; is_after++)
			if (got == answers[is_after] && ending == statuses[is_after])
				return;
	}
	broken(__FILE__, __LINE__, "It gave %s, going by what it had seen before it was woken",
	       outcome_name(got));
}

static void looks_again(void)
{
	static const struct {
		const char *name;
		long (*attempt)(void);
		const struct act *act;
	} sleepers[] = { { "read", bytes_of_path, &read_act }, { "MARKS", try_marks, &marks_act },
			 { "write", try_write, &write_act } };

	set_up();
	/* A driver without write() has lost the rule about that already. */
	for (size_t i = 0, count = ARRAY_SIZE(sleepers) - !!try_write(); i < count; i++) {
		context("%s slept, and another search began", sleepers[i].name);
		expect_fresh_look(sleepers[i].attempt, solve_anew, start_search);
		context("%s slept, and a write ended the file's search", sleepers[i].name);
		expect_fresh_look(sleepers[i].attempt, solve_anew, edit_grid);
		context("%s slept, and a larger grid was loaded", sleepers[i].name);
		expect_fresh_look(sleepers[i].attempt, load_larger, do_nothing);
		load_anew();
		expect_killable(RUNNING, sleepers[i].act);
		fail_in_turn(RUNNING, ACTS(sleepers[i].act), WATCH_INTERRUPTIBLE);
	}
}

static void two_files(void)
{
	struct client *first, *second;
	struct maze_result wanted;

	set_up();
	first = device;
	second = client_with_state();
	wanted = load(first, &snake);
	start_search();
	context("another file's search is running");
	device = second;
	expect_ready();
	solve(second, in_background((struct maze_query){ .goal = { 2, 3 } }));
	EXPECT_EQUAL(let_search_end().path_cells, 6);
	client_free(second);
	device = first;
	expect_same_result(let_search_end(), wanted);
}

static void refused(void)
{
	struct maze_solve outside = solve_request(short_query);
	struct maze_load unreadable;

	set_up();
	outside.query.goal.row = SNAKE_SIDE;
	unreadable = load_request(&snake);
	unreadable.cells = (uintptr_t)before_unmapped_page(0);
	start_search();
	EXPECT_ERROR(call(device, MAZE_IOC_SOLVE, &outside), EINVAL);
	EXPECT_ERROR(call(device, MAZE_IOC_LOAD, &unreadable), EFAULT);
	EXPECT_STATUS(let_search_end().status, MAZE_FOUND);
	DEMAND(same_point(result_of(device).cell, snake.goal), "The search did not reach its goal");
}

/* The guest poisons freed memory, so a worker that outlives its file crashes in its next turn. */
static void closed(void)
{
	set_up();
	start_search();
	close(dup(device->fd));
	EXPECT_STATUS(let_search_end().status, MAZE_FOUND);
	for (u32 i = 0; i < 8; i++) {
		start_search();
		if (i % 2)
			give_worker_a_turn();
		client_free(device);
		give_worker_a_turn();
		device = client_new();
		load_anew();
	}
}

static long (*dozing_attempt)(void);
static u32 dozes_at;

static long try_dozing(void)
{
	long answer;

	begin_order(WATCH_DOZE, WATCH_ANY | WATCH_AFTERWARDS, dozes_at);
	answer = dozing_attempt();
	end_order();
	return answer;
}

/* The worker runs while a call stands still half way. Neither may then miss the other. */
static void expect_no_missed_turn(const char *name, long (*attempt)(void))
{
	dozing_attempt = attempt;
	for (dozes_at = 1; dozes_at <= MOST_DOZES; dozes_at++) {
		struct caller caller;

		context("the worker ran while %s stood still at step %u", name, dozes_at);
		solve(device, in_background(short_query));
		start_caller(&caller, try_dozing);
		answer_of(&caller);
		for (u32 turns = 0; status() == MAZE_RUNNING; turns++) {
			DEMAND(turns < TURNS_TO_WAKE, "The search then never ended");
			give_worker_a_turn();
		}
	}
}

/* The worker stands still at each step of a short search, and meanwhile a long one replaces it. */
static void expect_worker_to_keep_off(void)
{
	for (u32 nth = 1, misses = 0; misses < TRIES && nth < MOST_EVENTS;) {
		context("a SOLVE came while the worker stood still at step %u", nth);
		begin_order(WATCH_DOZE, WATCH_ANY | WATCH_IN_WORKER, nth);
		solve(device, in_background(short_query));
		give_worker_a_turn();
		/* On a slow machine one turn may not bring the worker that far, so try again. */
		if (end_order().events < nth) {
			misses++;
		} else {
			misses = 0;
			nth++;
		}
		start_search();
		DEMAND(let_search_end().status == MAZE_FOUND &&
		       same_point(result_of(device).cell, snake.goal),
		       "The new search did not reach its goal");
	}
}

static void expect_no_lost_wake_up(void)
{
	context("the search ended inside poll_wait(), just before that joined the queue");
	solve(device, in_background(short_query));
	DEMAND(late_poll_ends(device), "poll would sleep for ever: look at the flag after %s",
	       "poll_wait(), and not before");
}

static void expect_worker_to_stop_first(void)
{
	struct client *client = file_in(RUNNING);

	context("the file was closed, and the worker got a turn after each free in release");
	begin_order(WATCH_QUARANTINE, 0, 0);
	client_free(client);
	end_order();
}

static void races(void)
{
	race(PAUSED, ACTS(&result_act), ACTS(&load_act, &solve_act, &resume_act));
	race_with_worker(ACTS(&load_act, &solve_act));
	device = client_new();
	load(device, &(struct sample){ 1, 3, (u8[3]){} });
	expect_no_missed_turn("RESULT", status);
	expect_no_missed_turn("poll", try_poll);
	expect_no_missed_turn("read", try_read);
	expect_no_lost_wake_up();
	expect_worker_to_stop_first();
	set_up();
	expect_worker_to_keep_off();
}

static void bad_requests(void)
{
	sweep(WAITING, BIT(RESULT), REQUEST_PARTS);
	sweep_sizes(WAITING, BIT(RESULT), false);
	sweep_sizes(WAITING, BIT(RESULT), true);
}

static void sequences(void)
{
	random_sequences(WAITING);
}

const struct test wait_tests[] = {
	{ "RESULT repeats the last result, changes nothing, and gives ENODATA before a load",
	  result_repeats, "8-wait.md#the-idea",
	  "MAZE_IOC_RESULT is missing, or shares RESUME's code" },
	{ "a background search returns RUNNING, and ends with the usual answer", same_answer,
	  "8-wait.md#the-idea",
	  "the search is done within the call, or the work does not queue itself again" },
	{ "a background search pauses at max_steps, and RESUME runs it again", steps_and_resume,
	  "8-wait.md#the-idea", "what is left of max_steps is not kept in the file" },
	{ "RESULT and INFO answer in the middle of a long search", answers_midway,
	  "8-wait.md#the-idea",
	  "the work keeps the mutex, or the processor, from one slice to the next" },
	{ "RESUME gives EBUSY while a search is running", busy, "8-wait.md#the-idea",
	  "RESUME does not look at the flag before it changes anything" },
	{ "poll reports nothing while a search is running, and otherwise readable and writable",
	  poll_tells, "8-wait.md#the-idea", "there is no .poll, or it does not look at the flag" },
	{ "a sleeping poll or epoll wakes when the search ends", poll_wakes,
	  "8-wait.md#the-kernel-calls",
	  "poll_wait() is not called every time, or the wake-up is missing or comes too soon" },
	{ "read and MARKS sleep while a search is running, and all wake when it ends", blocking,
	  "8-wait.md#the-usual-mistake",
	  "the call does not wait, or the work does not clear the flag and then wake all" },
	{ "a call that is woken takes the mutex as before, and looks at the file afresh",
	  looks_again, "8-wait.md#the-idea",
	  "the wait is not in a loop, or a check of the file comes before it", WATCHER },
	{ "two files may each have a search running", two_files, "8-wait.md#the-idea",
	  "the flag or the work item is global" },
	{ "with O_NONBLOCK, read and MARKS give EAGAIN while a search is running", nonblocking,
	  "8-wait.md#the-idea", "filp->f_flags is not looked at in each call" },
	{ "a signal ends the sleep of read or MARKS with EINTR, and the search goes on",
	  interrupted, "8-wait.md#the-kernel-calls",
	  "the wait is not wait_event_interruptible(), or a signal gives no -ERESTARTSYS" },
	{ "write waits for a running search too, or gives EAGAIN with O_NONBLOCK", writing,
	  "8-wait.md#the-idea", "write takes the mutex without looking at the flag" },
	{ "a LOAD or SOLVE cancels a running search, and wakes those who wait for it", cancelled,
	  "8-wait.md#the-idea", "the flag is not cleared, or the queue is not woken" },
	{ "a LOAD or SOLVE that is refused leaves the search running", refused,
	  "8-wait.md#the-idea", "the search is cancelled before the last check" },
	{ "neither RESULT nor the work meets another call half done", races, "8-wait.md#the-idea",
	  "the flag is used without the mutex, or two steps are in the wrong order", WATCHER },
	{ "the last close stops a running search before freeing it, and an earlier one does not",
	  closed, "8-wait.md#the-usual-mistake", "release does not call cancel_work_sync() first" },
	{ "unloading after background searches leaves nothing running", closed,
	  "1-open.md#what-keeps-the-starter-safe",
	  "the exit function does not stop a workqueue or a thread", UNLOADING },
	{ "RESULT checks its number and its struct's size as INFO does", bad_requests,
	  "8-wait.md#the-idea", "RESULT is copied out in a way of its own" },
	{ "random sequences of calls, with background searches, get a right driver's answers",
	  sequences, "8-wait.md#the-idea",
	  "something of an earlier call is still there, or has been lost" },
	{}
};
