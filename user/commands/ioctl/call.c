// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stdio.h>

#include "blame.h"
#include "call.h"
#include "layout.h"
#include "base/progress.h"

#define BYTES_PER_LINE	16

void show_request(unsigned long request)
{
	const struct layout *layout = layout_of_request(request);
	static const char *const directions[_IOC_DIRMASK + 1] = {
		[_IOC_NONE]			= "_IO: none",
		[_IOC_WRITE]			= "_IOW: write",
		[_IOC_READ]			= "_IOR: read",
		[_IOC_WRITE | _IOC_READ]	= "_IOWR: write and read",
	};

	printf("request    0x%08lx", request);
	if (layout)
		printf(request == layout->request ? "  %s" : "  like %s", layout->name);
	printf("\ndirection  %lu (%s)\n", _IOC_DIR(request), directions[_IOC_DIR(request)] ?: "?");
	printf("size       %lu\nmagic      0x%02lx\nnumber     %lu\n", _IOC_SIZE(request),
	       _IOC_TYPE(request), _IOC_NR(request));
}

void show_bytes(const char *title, const u8 *bytes, size_t size)
{
	if (size)
		printf("\n%s\n", title);
	for (size_t i = 0; i < size; i++) {
		if (i % BYTES_PER_LINE == 0)
			printf("%6zu", i);
		printf("%s %02x", i % 4 ? "" : " ", bytes[i]);
		if (i % BYTES_PER_LINE == BYTES_PER_LINE - 1 || i + 1 == size)
			putchar('\n');
	}
}

int show_outcome(long returned)
{
	if (returned >= 0) {
		printf("\nreturned   %ld\n", returned);
		return STATUS_OK;
	}
	printf("\nreturned   -1\nerrno      %s (%ld, %s)\n",
	       strerrorname_np((int)-returned) ?: "unknown", -returned, strerror((int)-returned));
	return returned == -EBADF ? STATUS_DEVICE : STATUS_NO;
}

int show_ioctl(struct engine *engine, unsigned long request, u8 *argument, size_t size,
	       bool can_follow)
{
	const struct layout *layout = layout_of_request(request);
	static u8 before[ARGUMENT_BYTES] __attribute__((__aligned__(8)));
	int returned, status;

	memcpy(before, argument, size);
	progress_begin("calling", 0);
	returned = engine->ops->call(engine, request, argument);
	progress_end();

	show_request(request);
	if (layout)
		layout_print(layout, before, argument, size);
	show_bytes("bytes before", before, size);
	show_bytes("bytes after", argument, size);
	status = show_outcome(returned);
	blame_ioctl(engine, request, before, can_follow, returned);
	return status;
}
