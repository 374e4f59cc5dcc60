// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Any request at all, with the address of some bytes or a plain number as its argument. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "call.h"
#include "layout.h"
#include "request.h"

#define SEPARATORS	" \t\n,:"

/* Words such as "24 80" may be meant as numbers, unless one can only be bytes, as 00 or e8 can. */
static int check_decimals(char **words, int count)
{
	const char *first = NULL;
	int digits;

	for (int i = 0; i < count; i++) {
		if (strchr(words[i], '='))
			continue;
		for (const char *at = words[i]; *(at += strspn(at, SEPARATORS)); at += digits) {
			digits = (int)strspn(at, DIGITS);
			if (!digits || *at == '0')
				return STATUS_OK;
			first = first ?: at;
		}
	}
	if (!first)
		return STATUS_OK;
	digits = (int)strspn(first, DIGITS);
	return fail(STATUS_BAD, "%.*s may be a number or bytes; write int=%.*s, or %s",
		    digits, first, digits, first, "0x before each byte");
}

static int parse_hex(const char *text, u8 *bytes, size_t *size)
{
	for (; *text; text++) {
		if (!strncmp(text, "0x", 2) && strspn(text + 2, "0123456789abcdefABCDEF") > 2)
			return fail(STATUS_BAD, "%s may be a number or bytes; write u32=%s, or %s",
				    text, text, "leave out the 0x");
		if (!strncmp(text, "0x", 2))
			text += 2;
		if (*text && strchr(SEPARATORS, *text))
			continue;
		if (!isxdigit((u8)text[0]) || !isxdigit((u8)text[1]))
			return fail(STATUS_BAD,
				    "expected two hexadecimal digits a byte, not '%.2s'", text);
		if (*size == ARGUMENT_BYTES)
			return fail(STATUS_LIMIT, "past the limit of %zu bytes a struct", *size);
		bytes[(*size)++] = strtoul((char[]){ text[0], text[1], '\0' }, NULL, 16);
		text++;
	}
	return STATUS_OK;
}

/* TYPE=NUMBER goes where a C struct would have it, at the next multiple of its size. */
static int parse_typed(char *word, u8 *bytes, size_t *size)
{
	const char *type = strsep(&word, "=");
	const long width = size_of_type(type);
	u64 number;

	if (width < 1 || width > (long)sizeof(number) || strstr(type, "float") ||
	    strstr(type, "double"))
		return fail(STATUS_BAD, "'%s' is no integer type, such as int, u8 or u64", type);
	*size = (*size + width - 1) / width * width;
	if (*size + width > ARGUMENT_BYTES)
		return fail(STATUS_LIMIT, "past the limit of %zu bytes a struct",
			    (size_t)ARGUMENT_BYTES);
	if (!parse_any_number(word, &number) || !store_number(bytes + *size, width, number))
		return fail(STATUS_BAD, "%s cannot hold '%s'", type, word);
	*size += width;
	return STATUS_OK;
}

/* Bytes that are left out are zeroes. */
int call_raw(struct engine *engine, char **words, int count, const struct options *options)
{
	static u8 bytes[ARGUMENT_BYTES] __attribute__((__aligned__(8)));
	u64 request, value;
	size_t size = 0;
	int status;

	if (!count)
		return fail(STATUS_BAD, "raw needs a request, such as 0x8028e700 or _IO('T', 1)");
	if (parse_request(words[0], &request))
		return STATUS_BAD;
	if (count > 1 && !strncmp(words[1], "value=", 6)) {
		if (count > 2 || !parse_any_number(words[1] + 6, &value))
			return fail(STATUS_BAD, "value takes one number, and no bytes with it");
		show_request(request);
		show("value      %#lx\n", (unsigned long)value);
		return show_outcome(engine->ops->call(engine, request, (void *)(uintptr_t)value));
	}
	status = check_decimals(words + 1, count - 1);
	for (int i = 1; i < count && !status; i++)
		status = strchr(words[i], '=') ? parse_typed(words[i], bytes, &size) :
						 parse_hex(words[i], bytes, &size);
	if (status)
		return status;
	return show_ioctl(engine, request, bytes, max_t(size_t, size, _IOC_SIZE(request)), false);
}
