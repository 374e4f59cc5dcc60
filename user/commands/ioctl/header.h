/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What maze.h declares, by name. The build makes these tables from it, with header.awk. */
#ifndef MAZECTL_HEADER_H
#define MAZECTL_HEADER_H

#include "base/types.h"
#include "maze.h"

enum member_kind { UNSIGNED, SIGNED, CHARACTER, NO_INTEGER };

/**
 * struct member - a member of a struct. A list of them ends with a nameless one.
 * @name: its name
 * @offset: where it lies in its struct
 * @size: its size
 * @element_size: that of one element, if it is an array, or else @size
 * @kind: what an element is
 * @members: an element's own members, if it is a struct
 * @owner: the type that it is a member of
 * @is_big_endian: its type says so, as __be32 does
 * @strides: for each index of an array, the bytes from one entry to the next, and then 0
 */
struct member {
	const char *name;
	u32 offset, size, element_size;
	enum member_kind kind;
	const struct member *members;
	const char *owner;
	bool is_big_endian;
	const u32 *strides;
};

/* A @name is written as in C, such as "struct maze_load". */
struct type {
	const char *name;
	u32 size;
	const struct member *members;
};

/* A request, and the name of its argument's type, or NULL if it has none. */
struct layout {
	const char *name;
	unsigned long request;
	const char *type;
};

/* @enum_name is "" for a #define, and otherwise such as "enum maze_status". */
struct constant {
	const char *name;
	u64 value;
	const char *enum_name;
};

/* These two give NULL after the last. */
const struct layout *layout_number(u32 index);
const struct constant *constant_number(u32 index);

/* These give NULL if maze.h has no such thing. A verb is a request's name without MAZE_IOC_. */
const struct layout *layout_of_verb(const char *verb);
/* Direction and size need not match. */
const struct layout *layout_of_request(unsigned long request);
const struct type *type_named(const char *name);
const struct constant *constant_named(const char *name);
/*
 * The only constant whose name ends with these words, as MAZE_MAX_SIDE does with "max_side".
 * A #define may lose only its first word, since the next often says which field it is for.
 */
const struct constant *constant_ending(const char *words);

static inline const char *verb_of(const struct layout *layout)
{
	return layout->name + strlen("MAZE_IOC_");
}

/* Letter case does not matter, and a dash stands for an underscore. */
bool is_name(const char *typed, const char *name);

#endif
