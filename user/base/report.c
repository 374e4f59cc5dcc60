// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "report.h"

#define MAX_MESSAGE	8192

bool quiet;
void (*before_note)(void);
void (*on_first_error)(const char *message);

int flush_output(void)
{
	static int cause;

	if (!cause && (fflush(stdout) || ferror(stdout)))
		cause = errno ?: EIO;
	return cause;
}

char *printable(const char *text)
{
	json_t *as_utf8 = json_string(text);
	char *copy = must(malloc(4 * strlen(text) + 1)), *out = copy;

	for (const u8 *at = (const u8 *)text; *at; at++) {
		/* U+0080 to U+009F are control characters too. */
		if (as_utf8 && at[0] == 0xc2 && at[1] < 0xa0)
			out += sprintf(out, "\\x%02x", *++at);
		else if (*at < ' ' || *at == 0x7f || (*at > 0x7f && !as_utf8))
			out += sprintf(out, "\\x%02x", *at);
		else
			*out++ = (char)*at;
	}
	*out = '\0';
	json_decref(as_utf8);
	return copy;
}

static void pass_on_error(const char *message)
{
	void (*listener)(const char *message) = on_first_error;

	on_first_error = NULL;
	if (listener)
		listener(message);
}

void print_message(bool is_error, const char *prefix, const char *format, ...)
{
	char message[MAX_MESSAGE];
	va_list arguments;
	char *safe;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	safe = printable(message);
	if (before_note)
		before_note();
	/* If standard output and standard error are the same file, keep their lines in order. */
	flush_output();
	fprintf(stderr, "%s%s\n", prefix, safe);
	if (is_error)
		pass_on_error(safe);
	free(safe);
}

void *must(void *memory)
{
	if (memory)
		return memory;
	if (before_note)
		before_note();
	fputs("mazectl: out of memory\n", stderr);
	pass_on_error("out of memory");
	exit(STATUS_LIMIT);
}

void *must_malloc(size_t size)
{
	return must(malloc(size ?: 1));
}
