// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <ctype.h>

#include "header.h"

#define PART(type, member)	(((type *)0)->member)
/* The compiler's classes 1 to 5 are the integers, enums, booleans and pointers. */
#define OTHER_KIND(value)	(__builtin_classify_type(value) <= 5 ? UNSIGNED : NO_INTEGER)
#define KIND(value) \
	_Generic(value, char : CHARACTER, signed char : SIGNED, short : SIGNED, int : SIGNED, \
		 long : SIGNED, long long : SIGNED, default : OTHER_KIND(value))
#define SIZE_OF(type, member)	sizeof(PART(type, member))
#define MEMBER(type, name, element, members, is_big_endian, ...) \
	{ #name, offsetof(type, name), SIZE_OF(type, name), SIZE_OF(type, element), \
	  KIND(PART(type, element)), members, #type, is_big_endian, (const u32[]){ __VA_ARGS__ } }
#define CONSTANT(name, enum_name)	{ #name, name, enum_name }

#include "header_tables.h"

const struct layout *layout_number(u32 index)
{
	return index < ARRAY_SIZE(layouts) ? &layouts[index] : NULL;
}

const struct constant *constant_number(u32 index)
{
	return index < ARRAY_SIZE(constants) ? &constants[index] : NULL;
}

bool is_name(const char *typed, const char *name)
{
	for (; *typed && *name; typed++, name++)
		if ((*typed == '-' ? '_' : tolower((u8)*typed)) != tolower((u8)*name))
			return false;
	return *typed == *name;
}

const struct layout *layout_of_verb(const char *verb)
{
	for (size_t i = 0; i < ARRAY_SIZE(layouts); i++)
		if (is_name(verb, verb_of(&layouts[i])) || is_name(verb, layouts[i].name))
			return &layouts[i];
	return NULL;
}

const struct layout *layout_of_request(unsigned long request)
{
	const struct layout *alike = NULL;

	for (size_t i = 0; i < ARRAY_SIZE(layouts); i++) {
		if (request == layouts[i].request)
			return &layouts[i];
		if (_IOC_TYPE(request) == _IOC_TYPE(layouts[i].request) &&
		    _IOC_NR(request) == _IOC_NR(layouts[i].request))
			alike = &layouts[i];
	}
	return alike;
}

const struct type *type_named(const char *name)
{
	for (size_t i = 0; name && i < ARRAY_SIZE(types); i++)
		if (!strcmp(name, types[i].name))
			return &types[i];
	return NULL;
}

const struct constant *constant_named(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(constants); i++)
		if (is_name(name, constants[i].name))
			return &constants[i];
	return NULL;
}

const struct constant *constant_ending(const char *words)
{
	const struct constant *found = NULL;

	for (size_t i = 0; i < ARRAY_SIZE(constants); i++) {
		for (const char *at = constants[i].name; (at = strchr(at, '_')); at++) {
			if (!*constants[i].enum_name && at != strchr(constants[i].name, '_'))
				break;
			if (!is_name(words, at + 1))
				continue;
			if (found)
				return NULL;
			found = &constants[i];
		}
	}
	return found;
}
