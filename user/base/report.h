/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Exit statuses, and everything that mazectl says on standard error. */
#ifndef MAZECTL_REPORT_H
#define MAZECTL_REPORT_H

#include <stdio.h>

#include "types.h"

#define __printf(format, first)	__attribute__((__format__(__printf__, format, first)))

/* A function that can fail says why, and returns one of these. */
enum status {
	STATUS_OK	= 0,
	STATUS_NO	= 1,
	STATUS_BAD	= 2,
	STATUS_LIMIT	= 3,
	STATUS_DEVICE	= 4,
};

/* Set by --quiet: note() and the progress line print nothing. The other two are for errors. */
extern bool quiet;

/* Each prints one line, with control characters escaped, so arguments may be anybody's text. */
__printf(3, 4) void print_message(bool is_error, const char *prefix, const char *format, ...);
#define complain_unprefixed(...) print_message(true, "", __VA_ARGS__)
#define complain(...)		print_message(true, "mazectl: ", __VA_ARGS__)
#define note(...)		(quiet ? (void)0 : print_message(false, "mazectl: ", __VA_ARGS__))
#define fail(status, ...)	(complain(__VA_ARGS__), (status))

/*
 * Returns 0, or the errno of the first write to standard output that failed, which main() reports.
 * Use it in place of fflush(stdout): a stream remembers that a write failed, but not why.
 */
int flush_output(void);

/* If set, this clears the terminal of whatever would hide a note. */
extern void (*before_note)(void);

/* If set, this is told the next error, once. */
extern void (*on_first_error)(const char *message);

/* Returns a copy of @text that is safe on a terminal and valid UTF-8. The caller frees it. */
char *printable(const char *text);

/* Returns @memory, the result of an allocation, or ends the program with STATUS_LIMIT. */
__attribute__((__returns_nonnull__)) void *must(void *memory);

/* malloc() for a library, which would report a lack of memory as a fault of the file. */
void *must_malloc(size_t size);

/* Adds to the string in the array @text, as far as there is room. */
#define append(text, ...) \
	snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

static inline const char *plural(u64 count)
{
	return count == 1 ? "" : "s";
}

#endif
