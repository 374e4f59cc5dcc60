// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stdarg.h>
#include <stdio.h>

#include "blame.h"
#include "call.h"
#include "layout.h"
#include "base/progress.h"

#define BYTES_PER_LINE	16
/* The C library takes only -1 to -4095 for errors. A handler may return any other number. */
#define MAX_ERRNO	4095

/* Whether the one line of --quiet has been begun. */
static bool is_line_begun;

void show(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (!quiet)
		vprintf(format, arguments);
	va_end(arguments);
}

void show_briefly(const char *format, ...)
{
	va_list arguments;

	if (!quiet)
		return;
	if (is_line_begun)
		putchar(' ');
	is_line_begun = true;
	va_start(arguments, format);
	vprintf(format, arguments);
	va_end(arguments);
}

void end_brief_line(void)
{
	if (is_line_begun)
		putchar('\n');
}

void show_hex_briefly(const char *name, const u8 *bytes, size_t size)
{
	show_briefly("%s=", name);
	for (size_t i = 0; quiet && i < size; i++)
		printf("%02x", bytes[i]);
}

void show_request(unsigned long request)
{
	const struct layout *layout = layout_of_request(request);
	static const char *const directions[_IOC_DIRMASK + 1] = {
		[_IOC_NONE]			= "_IO: none",
		[_IOC_WRITE]			= "_IOW: write",
		[_IOC_READ]			= "_IOR: read",
		[_IOC_WRITE | _IOC_READ]	= "_IOWR: write and read",
	};

	show("request    0x%08lx", request);
	if (layout)
		show(request == layout->request ? "  %s" : "  like %s", layout->name);
	show("\ndirection  %lu (%s)\n", _IOC_DIR(request), directions[_IOC_DIR(request)] ?: "?");
	show("size       %lu\nmagic      0x%02lx\nnumber     %lu\n", _IOC_SIZE(request),
	     _IOC_TYPE(request), _IOC_NR(request));
}

void show_bytes(const char *title, const u8 *bytes, size_t size)
{
	if (size)
		show("\n%s\n", title);
	for (size_t i = 0; i < size; i++) {
		if (i % BYTES_PER_LINE == 0)
			show("%6zu", i);
		show("%s %02x", i % 4 ? "" : " ", bytes[i]);
		if (i % BYTES_PER_LINE == BYTES_PER_LINE - 1 || i + 1 == size)
			show("\n");
	}
}

int show_outcome(long returned)
{
	if (returned >= 0 || returned < -MAX_ERRNO) {
		show("\nreturned   %ld\n", returned);
		show_briefly("returned=%ld", returned);
		return STATUS_OK;
	}
	show("\nreturned   -1\nerrno      %s (%ld, %s)\n",
	     strerrorname_np((int)-returned) ?: "unknown", -returned, strerror((int)-returned));
	show_briefly("returned=-1 errno=%s", strerrorname_np((int)-returned) ?: "unknown");
	return returned == -EBADF ? STATUS_DEVICE : STATUS_NO;
}

/* An old request has no size in its number. Zeroes follow the argument, so a change there shows. */
static size_t size_with_changes(const u8 *argument, size_t size)
{
	size_t end = ARGUMENT_BYTES;

	while (end > size && !argument[end - 1])
		end--;
	return end > size ? DIV_ROUND_UP(end, sizeof(int)) * sizeof(int) : size;
}

int show_ioctl(struct engine *engine, unsigned long request, u8 *argument, size_t size,
	       bool can_follow)
{
	const struct layout *layout = layout_of_request(request);
	static u8 before[ARGUMENT_BYTES] __attribute__((__aligned__(8)));
	int returned, status;
	bool is_blank;

	memcpy(before, argument, size);
	progress_begin("calling", 0);
	returned = engine->ops->call(engine, request, argument);
	progress_end();
	size = size_with_changes(argument, size);
	/* An old request may well have answered with an int that is 0. */
	is_blank = !size && returned >= 0 && !layout;
	if (is_blank)
		size = sizeof(int);

	show_request(request);
	if (layout)
		layout_print(layout, before, argument, size);
	show_bytes("bytes before", before, size);
	show_bytes("bytes after", argument, size);
	if (is_blank)
		show("\nIts number names no size, so it has written either zeroes or nothing.\n");
	if (returned >= 0 && layout && (_IOC_DIR(request) & _IOC_READ ||
					memcmp(before, argument, size) != 0))
		layout_print_briefly(layout, argument, size);
	if (returned >= 0 && (!layout || layout_hides_change(layout, before, argument, size)))
		show_hex_briefly("bytes", argument, size);
	status = show_outcome(returned);
	blame_ioctl(engine, request, before, can_follow, returned);
	return status;
}
