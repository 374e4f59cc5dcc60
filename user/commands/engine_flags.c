// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Opens the engine that --engine and --device ask for. */
#include "flags.h"

static const char *engine_name(u32 index)
{
	static const char *const names[] = { "auto", "device", "local", NULL };

	return names[index];
}

/* Reports why device_open() failed, and the cure. */
static int device_unusable(const struct engine_settings *settings, const char *path, int err)
{
	const char *cure = "check the path";

	/* Any other node is another driver's, of which we know nothing. */
	if (strncmp(basename(path), "maze", strlen("maze")) != 0 &&
	    (settings->takes_any_device || err != -ENOENT))
		return fail(STATUS_DEVICE, "cannot open %s: %s", path, strerror(-err));
	if (err == -ENOENT || err == -ENODEV || err == -ENXIO)
		cure = "load the module (sudo modprobe maze, or sudo insmod build/maze.ko)";
	else if (err == -EACCES || err == -EPERM)
		cure = "ask root for permission (the maze group, or chmod), or use sudo";
	return fail(STATUS_DEVICE, "cannot open %s: %s; %s, or use --engine local; %s", path,
		    strerror(-err), cure, "mazectl doctor says more");
}

int parse_engine_flags(struct engine_settings *engine, const struct options *options,
		       enum engine_kind usual)
{
	const char *device = options->value[FLAG_DEVICE];
	u32 kind = usual;

	if (option_choice(options, FLAG_ENGINE, engine_name, &kind))
		return STATUS_BAD;
	if (device && kind == ENGINE_LOCAL)
		return fail(STATUS_BAD, "--device and --engine local contradict each other");
	*engine = (struct engine_settings){ .kind = device ? ENGINE_DEVICE : kind,
					    .device = device };
	return STATUS_OK;
}

int engine_open(struct engine *engine, const struct engine_settings *settings, int access)
{
	const char *path = settings->device ?: DEFAULT_DEVICE;

	if (settings->kind != ENGINE_LOCAL) {
		int err = device_open(engine, path, access);

		if (!err)
			return STATUS_OK;
		if (err != -ENOENT || settings->kind == ENGINE_DEVICE)
			return device_unusable(settings, path, err);
		note("there is no %s, so the local engine is used", path);
	}
	*engine = (struct engine){ .ops = &local_engine };
	return STATUS_OK;
}
