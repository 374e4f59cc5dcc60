// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Any request at all, with the address of some bytes or a plain number as its argument. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "call.h"
#include "layout.h"

static const struct constant {
	const char *name;
	u32 value;
} directions[] = {
	{ "_IO", _IOC_NONE }, { "_IOR", _IOC_READ }, { "_IOW", _IOC_WRITE },
	{ "_IOWR", _IOC_READ | _IOC_WRITE }, {}
}, magics[] = {
	{ "MAZE_IOC_MAGIC", MAZE_IOC_MAGIC }, {}
}, types[] = {
	{ "char", 1 }, { "int", sizeof(int) }, { "long", sizeof(long) },
	{ "__u8", 1 }, { "__u16", 2 }, { "__u32", 4 }, { "__u64", 8 }, {}
};

static long find_constant(const struct constant *list, const char *name)
{
	for (; list && list->name; list++)
		if (!strcmp(list->name, name))
			return list->value;
	return -1;
}

/* A number or a character as C writes it, or one of @names. Anything else is negative. */
static long macro_argument(const char *text, const struct constant *names)
{
	char *end;
	long number = strtol(text, &end, 0);

	if (strlen(text) == 3 && text[0] == '\'' && text[2] == '\'')
		return (u8)text[1];
	return end > text && !*end ? number : find_constant(names, text);
}

static long size_argument(const char *text)
{
	const struct layout *layout = strncmp(text, "structmaze_", 11) ? NULL :
				      layout_of_verb(text + 11);

	return layout ? (long)_IOC_SIZE(layout->request) : macro_argument(text, types);
}

/* Takes _IO(MAGIC, NUMBER), _IOR(MAGIC, NUMBER, SIZE) and so on, and removes @text's spaces. */
static bool parse_macro(char *text, u64 *request)
{
	char macro[8] = "", words[3][32] = { "", "", "0" }, *kept = text;
	long direction, magic, number, size;
	int found, end = 0;

	for (const char *at = text; *at; at++)
		if (!isspace((u8)*at))
			*kept++ = *at;
	*kept = '\0';
	found = sscanf(text, "%7[^(](%31[^,],%31[^,)]%n,%31[^)]%n", macro, words[0], words[1], &end,
		       words[2], &end);
	direction = find_constant(directions, macro);
	if (direction < 0 || found != (direction == _IOC_NONE ? 3 : 4))
		return false;
	if (strcmp(text + end, ")") != 0)
		return false;
	magic = macro_argument(words[0], magics);
	number = macro_argument(words[1], NULL);
	size = size_argument(words[2]);
	*request = _IOC((u64)direction, (u64)magic, (u64)number, (u64)size);
	return (u64)magic <= _IOC_TYPEMASK && (u64)number <= _IOC_NRMASK &&
	       (u64)size <= _IOC_SIZEMASK;
}

static bool parse_request(char *text, u64 *request)
{
	const struct layout *layout = layout_of_verb(text);

	if (layout) {
		*request = layout->request;
		return true;
	}
	if (parse_any_number(text, request))
		return *request <= UINT32_MAX;
	return parse_macro(text, request);
}

static int parse_hex(const char *text, u8 *bytes, size_t *size)
{
	for (; *text; text++) {
		if (!strncmp(text, "0x", 2))
			text += 2;
		if (*text && strchr(" \t\n,:", *text))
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

/* Bytes that are left out are zeroes. */
int call_raw(struct engine *engine, char **words, int count, const struct options *options)
{
	static u8 bytes[ARGUMENT_BYTES] __attribute__((__aligned__(8)));
	int status = STATUS_OK;
	u64 request, value;
	size_t size = 0;

	if (!count || !parse_request(words[0], &request))
		return fail(STATUS_BAD, "raw needs a request of 32 bits, such as 0x8028e700, %s",
			    "_IO('T', 1) or _IOR(0xE7, 0, 40), where 40 is a size in bytes");
	if (count > 1 && !strncmp(words[1], "value=", 6)) {
		if (count > 2 || !parse_any_number(words[1] + 6, &value))
			return fail(STATUS_BAD, "value takes one number, and no bytes with it");
		show_request(request);
		printf("value      %#lx\n", (unsigned long)value);
		return show_outcome(engine->ops->call(engine, request, (void *)(uintptr_t)value));
	}
	for (int i = 1; i < count && !status; i++)
		status = parse_hex(words[i], bytes, &size);
	if (status)
		return status;
	return show_ioctl(engine, request, bytes, max_t(size_t, size, _IOC_SIZE(request)), false);
}
