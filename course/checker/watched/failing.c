// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Makes each allocation, copy or wait of a call fail in turn. marked.c then looks for leaks. */
#include "watched.h"

/* What a call gives when nothing fails, and its file before and after. */
struct expected {
	struct answer answer;
	struct view before, after;
};

static void expect_clean_failure(const struct act *act, const struct expected *expected,
				 const struct watch_report *report, struct answer answer,
				 struct view view)
{
	int error = report->kind & WATCH_ALLOCATION ? ENOMEM :
		    report->kind & WATCH_COPY ? EFAULT : EINTR;
	const char *what = error == ENOMEM ? "allocation" : error == EFAULT ? "copy" : "wait";
	bool copes = error != EFAULT && SAME(answer, expected->answer) &&
		     SAME(view, expected->after);

	/* A driver may do without the memory, and a read may be short. */
	if (copes || (answer.returned > 0 && answer.returned < expected->answer.returned))
		return;
	DEMAND(answer.returned == -error, "The %s at %s failed, and %s gave %s instead of %s", what,
	       report->place, act->name, outcome_name(answer.returned), strerrorname_np(error));
	if (SAME(view, expected->before))
		return;
	/* docs/device.md allows two failures to leave the new search: its own, and its result's. */
	if (act != &read_act && (error == ENOMEM || report->kind == WATCH_COPY_OUT) &&
	    !SAME(expected->before, expected->after) &&
	    (SAME(view, expected->after) || (SAME(view.resumed, expected->after.resumed) &&
					     !SAME(view.resumed, expected->before.resumed))))
		return;
	DEMAND(false, "The %s at %s failed, and %s gave %s, but it had changed the file", what,
	       report->place, act->name, strerrorname_np(error));
}

static void expect_restart(enum scene scene, const struct act *act, u32 kinds, u32 nth)
{
	struct client *client = file_in(scene);
	struct watch_report report;
	struct answer answer;

	restart_calls(true);
	begin_order(WATCH_FAIL, kinds, nth);
	answer = perform(act, client, 0);
	report = end_order();
	restart_calls(false);
	client_free(client);
	DEMAND(answer.returned != -EINTR,
	       "A signal with SA_RESTART ended the wait at %s, and %s gave EINTR: return -ERESTARTSYS",
	       report.place, act->name);
}

static void fail_each(enum scene scene, const struct act *act, u32 kinds)
{
	struct expected expected = { .before = last_view_of(file_in(scene)) };
	struct client *client = file_in(scene);

	expected.answer = perform(act, client, 0);
	EXPECT_OK(min_t(long, expected.answer.returned, 0));
	expected.after = last_view_of(client);
	for (u32 nth = 1; nth < MOST_EVENTS; nth++) {
		struct watch_report report;
		struct answer answer;
		struct view view;

		context("%s, with step %u of those that can fail made to fail", act->name, nth);
		client = file_in(scene);
		begin_order(WATCH_FAIL, kinds, nth);
		answer = perform(act, client, 0);
		report = end_order();
		view = last_view_of(client);
		if (report.events < nth)
			return;
		expect_clean_failure(act, &expected, &report, answer, view);
		if (report.kind & WATCH_INTERRUPTIBLE)
			expect_restart(scene, act, kinds, nth);
	}
}

void fail_in_turn(enum scene scene, const struct act *const *acts, u32 kinds)
{
	for (; *acts; acts++)
		fail_each(scene, *acts, kinds);
}
