// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Reads a request's number as a header or strace writes it, such as _IOR('T', 1, unsigned int). */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "layout.h"
#include "request.h"

#define MOST_ARGUMENTS	4

struct named {
	const char *name;
	u32 value;
};

static const struct named macros[] = {
	{ "_IO", _IOC_NONE }, { "_IOR", _IOC_READ }, { "_IOW", _IOC_WRITE },
	{ "_IOWR", _IOC_READ | _IOC_WRITE }, {}
}, directions[] = {
	{ "_IOC_NONE", _IOC_NONE }, { "_IOC_READ", _IOC_READ }, { "_IOC_WRITE", _IOC_WRITE }, {}
}, plain_types[] = {
	{ "char", 1 }, { "bool", sizeof(bool) }, { "short", sizeof(short) }, { "int", sizeof(int) },
	{ "long", sizeof(long) }, { "long long", sizeof(long long) }, { "float", sizeof(float) },
	{ "double", sizeof(double) }, { "size_t", sizeof(size_t) }, { "ssize_t", sizeof(ssize_t) },
	{ "pid_t", sizeof(pid_t) }, { "loff_t", sizeof(u64) }, { "__aligned_u64", sizeof(u64) },
	{ "_Bool", sizeof(bool) }, { "long double", sizeof(long double) },
	{ "intptr_t", sizeof(void *) }, { "uintptr_t", sizeof(void *) }, {}
};

static long find_named(const struct named *list, const char *name)
{
	for (; list->name; list++)
		if (!strcmp(list->name, name))
			return list->value;
	return -1;
}

static char *trimmed(char *text)
{
	for (size_t length = strlen(text); length && isspace((u8)text[length - 1]); length--)
		text[length - 1] = '\0';
	return text + strspn(text, " \t\n");
}

/* If @text is "NAME(INSIDE)", cuts it after NAME and gives INSIDE. @brackets may also be "[]". */
static char *inside(char *text, const char *brackets)
{
	char *open = brackets[0] == '(' ? strchr(text, '(') : strrchr(text, '[');

	if (!open || text[strlen(text) - 1] != brackets[1])
		return NULL;
	text[strlen(text) - 1] = '\0';
	*open = '\0';
	return trimmed(open + 1);
}

/* Takes off any brackets round the whole of @text. */
static char *bare(char *text)
{
	for (text = trimmed(text); *text == '(' && text[strlen(text) - 1] == ')';)
		text = inside(text, "()");
	return text;
}

/* A number or a character as C writes it, or a constant of maze.h. Anything else is negative. */
static long number_of(char *text)
{
	u64 number;

	text = bare(text);
	if (!strcmp(text, "'\\0'"))
		return 0;
	if (strlen(text) == 3 && text[0] == '\'' && text[2] == '\'')
		return (u8)text[1];
	if (constant_named(text))
		return (long)constant_named(text)->value;
	return parse_any_number(text, &number) ? (long)number : -1;
}

/* The kernel's and <stdint.h>'s names all say their bits, as u8, __le32 and int64_t do. */
static long size_by_bits(const char *name)
{
	static const char *const kinds[] = { "u", "s", "le", "be", "int", "uint" };
	char wanted[16];

	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		for (u32 size = 1; size <= sizeof(u64); size *= 2) {
			snprintf(wanted, sizeof(wanted),
				 strstr(kinds[i], "int") ? "%s%u_t" : "%s%u", kinds[i], 8 * size);
			if (!strcmp(name + strspn(name, "_"), wanted))
				return size;
		}
	}
	return -1;
}

long size_of_type(const char *type)
{
	char *copy = must(strdup(type)), name[128] = "";
	bool has_sign = false;

	for (char *word = strtok(copy, " \t\n"); word; word = strtok(NULL, " \t\n")) {
		const bool is_sign = !strcmp(word, "unsigned") || !strcmp(word, "signed");

		has_sign |= is_sign;
		/* These add nothing to the size, and nor does the int of "long int". */
		if (!is_sign && strcmp(word, "const") != 0 && !(*name && !strcmp(word, "int")))
			append(name, "%s%s", *name ? " " : "", word);
	}
	free(copy);
	if (*name && name[strlen(name) - 1] == '*')
		return sizeof(void *);
	if (!strncmp(name, "enum ", strlen("enum ")))
		return sizeof(int);
	if (type_named(name))
		return type_named(name)->size;
	return max_t(long, find_named(plain_types, !*name && has_sign ? "int" : name),
		     size_by_bits(name));
}

/* A type, an array of one, or a number of bytes. */
static long size_of(char *text)
{
	long count = 1, size;
	char *part;

	if (!strncmp(text, "sizeof", strlen("sizeof")))
		text = inside(text, "()") ?: text;
	while ((part = inside(trimmed(text), "[]"))) {
		size = number_of(part);
		if (size < 0 || size > (long)_IOC_SIZEMASK)
			return -1;
		count = min_t(long, count * size, _IOC_SIZEMASK + 1);
	}
	size = size_of_type(text);
	if (size < 0)
		size = number_of(text);
	return size < 0 || size > (long)_IOC_SIZEMASK ? -1 : size * count;
}

static long direction_of(char *text)
{
	long direction = 0;

	text = bare(text);
	for (char *word; (word = strsep(&text, "|"));)
		direction |= find_named(directions, trimmed(word)) < 0 ?
				     number_of(word) : find_named(directions, trimmed(word));
	return direction;
}

/* A comma between quotes is a character. Gives the number of arguments, and the first few. */
static u32 split_arguments(char *text, char **arguments)
{
	u32 count = 0;

	for (char *comma; text; count++, text = comma) {
		text = trimmed(text);
		comma = strchr(text + (strncmp(text, "','", 3) ? 0 : 3), ',');
		if (comma)
			*comma++ = '\0';
		if (count < MOST_ARGUMENTS)
			arguments[count] = trimmed(text);
	}
	return count;
}

/* The four parts of a request, in the order of _IOC()'s arguments. */
static const struct {
	long (*read)(char *text);
	long most;
	const char *what;
} parts[MOST_ARGUMENTS] = {
	{ direction_of, _IOC_DIRMASK, "direction, such as _IOC_READ|_IOC_WRITE" },
	{ number_of, _IOC_TYPEMASK, "magic byte, such as 0xE7 or 'T'" },
	{ number_of, _IOC_NRMASK, "number from 0 to 255" },
	{ size_of, _IOC_SIZEMASK, "type that mazectl knows, or size that fits; give it in bytes" },
};

static int parse_macro(const char *macro, char *text, u64 *request)
{
	long values[MOST_ARGUMENTS] = { find_named(macros, macro) };
	const u32 first = strcmp(macro, "_IOC") != 0;
	const u32 wanted = MOST_ARGUMENTS - first - !strcmp(macro, "_IO");
	char *arguments[MOST_ARGUMENTS];

	if (first && values[0] < 0)
		return fail(STATUS_BAD, "raw needs a request, and '%s' is none of %s", macro,
			    "_IO, _IOR, _IOW, _IOWR and _IOC");
	if (split_arguments(text, arguments) != wanted)
		return fail(STATUS_BAD, "raw needs a request, and '%s' takes %u arguments", macro,
			    wanted);
	if (first && !strncmp(arguments[wanted - 1], "sizeof", strlen("sizeof")))
		return fail(STATUS_BAD, "%s takes a type, so in C '%s' stands for a size_t; %s",
			    macro, arguments[wanted - 1],
			    "write size_t, or the type that was meant");
	for (u32 i = first; i < first + wanted; i++) {
		char *copy = must(strdup(arguments[i - first]));

		values[i] = parts[i].read(copy);
		free(copy);
		if (values[i] < 0 || values[i] > parts[i].most)
			return fail(STATUS_BAD, "raw needs a request, and '%s' is no %s",
				    arguments[i - first], parts[i].what);
	}
	*request = _IOC((u64)values[0], (u64)values[1], (u64)values[2], (u64)values[3]);
	return STATUS_OK;
}

int parse_request(char *text, u64 *request)
{
	const struct layout *layout;
	char *arguments;

	text = bare(text);
	layout = layout_of_verb(text);
	if (layout) {
		*request = layout->request;
		return STATUS_OK;
	}
	if (parse_any_number(text, request) && *request <= UINT32_MAX)
		return STATUS_OK;
	arguments = inside(text, "()");
	if (arguments)
		return parse_macro(trimmed(text), arguments, request);
	return fail(STATUS_BAD, "raw needs a request, and '%s' is no %s", text,
		    "number of 32 bits, name in maze.h, or whole macro such as _IOR(0xE7, 0, __u64)");
}
