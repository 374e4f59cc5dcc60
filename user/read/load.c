// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Reads a whole file or pipe into memory, up to the limit. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "load.h"

#define MAX_FILE_BYTES	((size_t)1 << 30)
#define FIRST_READ	65536

const char *file_label(const char *file)
{
	return strcmp(file, "-") ? file : "<stdin>";
}

/* Returns 0 or a negative errno. */
static int read_all(int fd, u8 **bytes, size_t *size)
{
	size_t room = FIRST_READ;
	struct stat info;
	ssize_t got = 1;

	if (!fstat(fd, &info) && S_ISREG(info.st_mode)) {
		if (info.st_size > (off_t)MAX_FILE_BYTES)
			return -EFBIG;
		room += info.st_size;
	}
	/* One byte past the limit shows that there is more. */
	for (; got; room *= 2) {
		u8 *larger;

		room = min_t(size_t, room, MAX_FILE_BYTES + 1);
		larger = *bytes ? realloc(*bytes, room) : large_malloc(room);
		if (!larger)
			return -ENOMEM;
		*bytes = larger;
		while (got && *size < room) {
			got = TEMP_FAILURE_RETRY(read(fd, larger + *size, room - *size));
			if (got < 0)
				return -errno;
			*size += got;
		}
		if (*size > MAX_FILE_BYTES)
			return -EFBIG;
	}
	(*bytes)[*size] = '\0';
	return 0;
}

int load_file(const char *file, u8 **bytes, size_t *size)
{
	bool named = strcmp(file, "-");
	int fd = named ? open(file, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
	int err;

	*bytes = NULL;
	*size = 0;
	if (fd < 0)
		return fail(STATUS_BAD, "%s: %s", file, strerror(errno));
	if (!named && isatty(fd))
		note("reading from the keyboard; end with Ctrl-D");
	err = read_all(fd, bytes, size);
	if (named)
		close(fd);
	if (!err)
		return STATUS_OK;

	free(*bytes);
	if (err == -EFBIG)
		return fail(STATUS_LIMIT, "%s: past the limit of 1 GiB a file", file_label(file));
	if (err == -ENOMEM)
		return fail(STATUS_LIMIT, "%s: out of memory", file_label(file));
	return fail(STATUS_BAD, "%s: %s", file_label(file), strerror(-err));
}

int input_open(struct input *input, const char *file)
{
	struct stat info;

	*input = (struct input){ .name = file_label(file) };
	if (strcmp(file, "-") != 0 && !stat(file, &info) && S_ISREG(info.st_mode))
		input->path = file;
	return load_file(file, &input->bytes, &input->size);
}

static bool load_again(const char *path, u8 **bytes, size_t *size)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC), err;

	*bytes = NULL;
	*size = 0;
	if (fd < 0)
		return false;
	err = read_all(fd, bytes, size);
	close(fd);
	if (err == -ENOMEM)
		must(NULL);
	if (err)
		free(*bytes);
	return !err;
}

bool input_take(struct input *input, u8 **bytes, size_t *size)
{
	if (!input->bytes)
		return load_again(input->path, bytes, size);
	*size = input->size;
	if (input->path) {
		*bytes = input->bytes;
		input->bytes = NULL;
	} else {
		*bytes = memcpy(must(large_malloc(input->size + 1)), input->bytes, input->size + 1);
	}
	return true;
}

void input_close(struct input *input)
{
	free(input->bytes);
}
