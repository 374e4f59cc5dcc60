// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Puts an engine's errno into words, with the exit status that goes with it. */
#include "verdict.h"

int engine_failed(struct engine *engine, const char *what, int err)
{
	struct maze_info info = {};

	if (err == -ENOBUFS || (err == -ENOMEM && engine->ops == &local_engine))
		return fail(STATUS_LIMIT, "%s: out of memory", what);
	if (err == -ENOMEM)
		return fail(STATUS_LIMIT, "%s: the device has no memory for this (see %s); %s",
			    what, "/sys/module/maze/parameters/max_bytes", "try --engine local");
	if (err == -EFBIG && !engine_call(engine, MAZE_IOC_INFO, &info))
		return fail(STATUS_LIMIT, "%s: past the device's limit of %llu cells; %s", what,
			    info.max_cells, "try --engine local");
	if (err == -ENOTTY)
		return fail(STATUS_DEVICE, "%s is not a maze device; check --device, or use %s",
			    engine->device, "--engine local");
	return fail(STATUS_DEVICE, "%s: the %s engine failed: %s", what, engine->ops->name,
		    strerror(-err));
}

/* The newest part of the interface that @search uses, or NULL if every driver has them all. */
static const char *newer_feature(const struct search *search)
{
	if (search->puzzle.costs && !search->loaded)
		return search->puzzle.diagonal ? "costs or diagonals" : "costs";
	if (search->puzzle.diagonal)
		return "diagonals";
	return search->query.algorithm == MAZE_DFS ? NULL : algorithm_name(search->query.algorithm);
}

int search_report(struct search *search, int err)
{
	/* mazectl has checked the request, so EINVAL means a flag that the driver does not know. */
	const char *lacking = err == -EINVAL ? newer_feature(search) : NULL;

	if (err == -EOPNOTSUPP)
		lacking = "floods of this kind";
	if (lacking && search->engine.ops != &local_engine)
		return fail(STATUS_DEVICE, "the driver of %s does not support %s; %s",
			    search->engine.device, lacking,
			    "load a newer module, or use --engine local");
	return err ? engine_failed(&search->engine, search->puzzle.name, err) : STATUS_OK;
}
