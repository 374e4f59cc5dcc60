// SPDX-License-Identifier: GPL-2.0 OR MIT
/* What the tests need of the system, apart from the device. */
#include <sys/mman.h>
#include <sys/wait.h>

#include "harness.h"

/* A whole number from the environment. */
unsigned long setting(const char *name, unsigned long otherwise)
{
	const char *text = getenv(name);

	return text && *text ? strtoul(text, NULL, 10) : otherwise;
}

/* Returns @size zero bytes, after which comes a page that cannot be touched. */
void *before_unmapped_page(size_t size)
{
	size_t page = getpagesize(), mapped = DIV_ROUND_UP(size, page) * page;
	u8 *memory = mmap(NULL, mapped + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
			  -1, 0);

	EXPECT(memory != MAP_FAILED && !mprotect(memory + mapped, page, PROT_NONE));
	return memory + mapped - size;
}

void expect_success(pid_t child)
{
	int status;

	EXPECT(child > 0 && waitpid(child, &status, 0) == child);
	DEMAND(!status, "A child process failed, or was ended by a signal");
}

void read_text(const char *path, char *text, size_t size)
{
	FILE *file = fopen(path, "r");

	EXPECT(file);
	text[fread(text, 1, size - 1, file)] = '\0';
	fclose(file);
}

/* These two return 0 or a negative errno. */
int write_file(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY);
	int err = fd < 0 || write(fd, text, strlen(text)) < 0 ? -errno : 0;

	close(fd);
	return err;
}

int set_parameter(const char *name, const char *value)
{
	char path[96];

	snprintf(path, sizeof(path), "/sys/module/maze/parameters/%s", name);
	return write_file(path, value);
}

/* 0 stands for a default. */
void set_limits(u64 max_cells, u64 max_steps, u64 max_bytes)
{
	const char *const names[] = { "max_cells", "max_steps", "max_bytes" };
	const u64 values[] = { max_cells ?: 1 << 28, max_steps ?: 1 << 30, max_bytes ?: 448 << 20 };
	char text[24];

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		snprintf(text, sizeof(text), "%llu\n", values[i]);
		EXPECT_OK(set_parameter(names[i], text));
	}
}
