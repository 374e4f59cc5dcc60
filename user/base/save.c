// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Writes a temporary file beside the target, and renames it to the target once it is complete. */
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "progress.h"
#include "save.h"

/* As many as the kernel follows. */
#define MOST_LINKS	40

typedef bool writer(FILE *out, const void *content);

static char *unfinished;

static void remove_unfinished(void)
{
	if (unfinished)
		unlink(unfinished);
}

static void on_signal(int number)
{
	remove_unfinished();
	signal(number, SIG_DFL);
	raise(number);
}

static void guard_unfinished(void)
{
	static const int fatal[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };

	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++)
		if (signal(fatal[i], on_signal) == SIG_IGN)
			signal(fatal[i], SIG_IGN);
	atexit(remove_unfinished);
}

/* Returns 0 or a negative errno, as replace() and save_named() do. */
static int write_and_close(FILE *out, writer *write, const void *content)
{
	int err = 0;

	if (!out)
		return -errno;
	errno = 0;
	/* A pipe or a device cannot be synchronised, and need not be. */
	if (!write(out, content) || fflush(out) || ferror(out) ||
	    (fsync(fileno(out)) && errno != EINVAL))
		err = -errno ?: -EIO;
	return fclose(out) && !err ? -errno : err;
}

/* The length of @path up to and including its last slash. */
static int folder_length(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 - path : 0;
}

static int replace(const char *target, mode_t mode, writer *write, const void *content)
{
	char *name;
	int fd, err;

	if (asprintf(&name, "%.*s.mazectl-XXXXXX", folder_length(target), target) < 0)
		return -ENOMEM;
	guard_unfinished();
	fd = mkstemp(name);
	err = -errno;
	if (fd >= 0) {
		unfinished = name;
		/* Some file systems have no modes, which is no reason to fail. */
		fchmod(fd, mode);
		err = write_and_close(fdopen(fd, "w"), write, content);
		if (!err && rename(name, target))
			err = -errno;
		if (err)
			remove_unfinished();
		unfinished = NULL;
	}
	free(name);
	return err;
}

/*
 * Returns the name at the end of a chain of symbolic links, which the caller frees. Unlike
 * realpath(), this works when no file has that name yet.
 */
static char *follow_links(const char *path)
{
	char *name = must(strdup(path)), link[PATH_MAX];

	for (int followed = 0; followed < MOST_LINKS; followed++) {
		int length = readlink(name, link, sizeof(link));
		char *next;

		if (length <= 0)
			break;
		/* A relative link starts from the folder that holds it. */
		if (asprintf(&next, "%.*s%.*s", link[0] == '/' ? 0 : folder_length(name), name,
			     length, link) < 0)
			next = NULL;
		free(name);
		name = must(next);
	}
	return name;
}

static int save_named(const char *path, writer *write, const void *content)
{
	mode_t mask = umask(0), mode = 0666 & ~mask;
	struct stat old;
	char *target;
	int err;

	umask(mask);
	if (!stat(path, &old)) {
		if (!S_ISREG(old.st_mode))
			return write_and_close(fopen(path, "w"), write, content);
		/* A read-only file stays as it is. */
		if (access(path, W_OK))
			return -errno;
		mode = old.st_mode & 0777;
	} else if (errno != ENOENT) {
		return -errno;
	}
	target = follow_links(path);
	err = replace(target, mode, write, content);
	free(target);
	return err;
}

static int cannot_write(const char *what, int cause)
{
	if (cause == ENOMEM)
		return fail(STATUS_LIMIT, "cannot write %s: out of memory", what);
	return fail(STATUS_BAD, "cannot write %s: %s", what, strerror(cause));
}

int save(const char *path, writer *write, const void *content)
{
	int err;

	if (!strcmp(path, "-")) {
		progress_end();
		/* main() reports a failure of the stream itself. */
		if (!write(stdout, content) && !ferror(stdout))
			return cannot_write("the output", errno);
		return flush_output() ? STATUS_BAD : STATUS_OK;
	}
	progress_begin("writing", 0);
	err = save_named(path, write, content);
	progress_end();
	return err ? cannot_write(path, -err) : STATUS_OK;
}

bool has_extension(const char *path, const char *extension)
{
	const char *dot = strrchr(path, '.');

	return dot && !strcasecmp(dot, extension);
}
