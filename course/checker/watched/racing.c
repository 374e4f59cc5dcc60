// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Forces races instead of hoping for them. One call is held still at each place where the driver
 * calls the kernel, while a rival thread makes another. With the right locking, the two then give
 * what they give one after the other, in one order or the other.
 *
 * The threads take turns on one processor, so the same driver always gives the same outcome.
 */
#include <pthread.h>
#include <sys/mman.h>

#include "watched.h"

#define RIVAL_STACK_BYTES	(1 << 18)

/* Side 0 is the call that is held, and side 1 its rival. */
struct pair {
	enum scene scene;
	const struct act *acts[2];
	bool apart;
	struct client *files[2];
	struct {
		struct answer answers[2];
		struct view views[2];
	} outcome;
};

static void begin(struct pair *pair)
{
	memset(&pair->outcome, 0, sizeof(pair->outcome));
	pair->files[0] = file_in(pair->scene);
	pair->files[1] = pair->apart ? other_file_in(pair->scene) : pair->files[0];
}

static void play(struct pair *pair, u32 side)
{
	pair->outcome.answers[side] = perform(pair->acts[side], pair->files[side], side);
}

static void end(struct pair *pair)
{
	for (u32 side = 0; side <= pair->apart; side++)
		pair->outcome.views[side] = last_view_of(pair->files[side]);
}

static struct pair in_order(struct pair pair, u32 first)
{
	context("%s and then %s", pair.acts[first]->name, pair.acts[!first]->name);
	begin(&pair);
	play(&pair, first);
	EXPECT_OK(min_t(long, pair.outcome.answers[first].returned, 0));
	play(&pair, !first);
	end(&pair);
	return pair;
}

static void *play_rival(void *pair)
{
	play(pair, 1);
	return NULL;
}

/*
 * A rival that met an absent page would wait for a held mmap(), on some kernels and not on others.
 */
static void start_rival(pthread_t *rival, struct pair *pair)
{
	static u8 stack[RIVAL_STACK_BYTES] __attribute__((__aligned__(64)));
	static bool is_locked;
	pthread_attr_t attributes;

	EXPECT(is_locked || pair->acts[0] != &mmap_act || !mlockall(MCL_CURRENT));
	is_locked |= pair->acts[0] == &mmap_act;
	pthread_attr_init(&attributes);
	pthread_attr_setstack(&attributes, stack, sizeof(stack));
	EXPECT(!pthread_create(rival, &attributes, play_rival, pair));
	pthread_attr_destroy(&attributes);
}

/* The new thread cannot run until this one is held, or waits for it. */
static struct watch_report at_once(struct pair *pair, u32 kinds, u32 nth)
{
	struct watch_report report;
	pthread_t rival;

	context("%s was held still at step %u while another thread made %s%s", pair->acts[0]->name,
		nth, pair->acts[1]->name, pair->apart ? " on another file" : "");
	begin(pair);
	start_rival(&rival, pair);
	begin_order(WATCH_HOLD, kinds, nth);
	play(pair, 0);
	report = end_order();
	pthread_join(rival, NULL);
	end(pair);
	return report;
}

static const char *what_differs(const struct pair *pair, const struct pair *serial)
{
	for (u32 side = 0; side < 2; side++)
		if (!SAME(pair->outcome.answers[side], serial[0].outcome.answers[side]) &&
		    !SAME(pair->outcome.answers[side], serial[1].outcome.answers[side]))
			return side ? "the other thread's answer" : "the held call's answer";
	return "the two answers, with what the file then held,";
}

static void race_pair(struct pair pair)
{
	const struct pair serial[] = { in_order(pair, 0), in_order(pair, 1) };
	/* Under its file's lock a call is safe from that file's users, but not from another's. */
	const u32 kinds = pair.apart ? WATCH_ANY | WATCH_AFTERWARDS : WATCH_ANY;

	for (u32 nth = 1; nth < MOST_EVENTS; nth++) {
		struct watch_report report = at_once(&pair, kinds, nth);

		if (report.events < nth)
			return;
		DEMAND(SAME(pair.outcome, serial[0].outcome) ||
		       SAME(pair.outcome, serial[1].outcome),
		       "It stood at %s, and %s fitted neither order of the two calls", report.place,
		       what_differs(&pair, serial));
	}
}

/* Races each of @acts with each of them and of @others, both ways round. */
void race(enum scene scene, const struct act *const *acts, const struct act *const *others)
{
	take_processors();
	for (const struct act *const *act = acts; *act; act++) {
		for (const struct act *const *other = acts; *other; other++)
			race_pair((struct pair){ scene, { *act, *other } });
		for (const struct act *const *other = others; *other; other++) {
			race_pair((struct pair){ scene, { *act, *other } });
			race_pair((struct pair){ scene, { *other, *act } });
		}
	}
}

void race_on_two_files(enum scene scene, const struct act *const *acts)
{
	take_processors();
	for (const struct act *const *act = acts; *act; act++)
		for (const struct act *const *other = acts; *other; other++)
			race_pair((struct pair){ scene, { *act, *other }, .apart = true });
}

/* A copy can take any time, since its page may be on a disk. Says where the rival waits for one. */
struct watch_report wait_during_copy(enum scene scene, const struct act *held,
				     const struct act *rival)
{
	struct pair pair = { scene, { held, rival } };
	struct watch_report report = {};

	take_processors();
	for (u32 nth = 1; nth < MOST_EVENTS && nth <= report.events + 1 && !*report.waited; nth++)
		report = at_once(&pair, WATCH_COPY, nth);
	return report;
}

/* Each act cancels a search whose worker has not yet run, and lets it run half way through. */
void race_with_worker(const struct act *const *acts)
{
	take_processors();
	for (; *acts; acts++) {
		struct client *client = file_in(HALF_READ);
		struct answer wanted = perform(*acts, client, 0), answer;
		struct view wanted_view = last_view_of(client), view;
		struct watch_report report = {};

		for (u32 nth = 1; nth < MOST_EVENTS && nth <= report.events + 1; nth++) {
			context("%s slept at step %u while a search ran", (*acts)->name, nth);
			client = file_in(RUNNING);
			begin_order(WATCH_DOZE, WATCH_ANY, nth);
			answer = perform(*acts, client, 0);
			report = end_order();
			view = last_view_of(client);
			DEMAND(SAME(answer, wanted) && SAME(view, wanted_view),
			       "It stood at %s, and the worker changed what it did", report.place);
		}
	}
}
