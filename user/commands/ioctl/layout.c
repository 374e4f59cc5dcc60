// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "layout.h"
#include "engine/search.h"
#include "write/names.h"

enum style { NUMBER, ADDRESS, LETTERS, ALGORITHM, STATUS, LOAD_FLAGS, QUERY_FLAGS };

struct field {
	const char *name;
	u32 offset;
	u32 size;
	enum style style;
};

#define FIELD(type, member, style) \
	{ #member, offsetof(struct type, member), sizeof(((struct type *)0)->member), style }
#define QUERY_FIELDS(type) \
	FIELD(type, query.start.row, NUMBER), FIELD(type, query.start.col, NUMBER), \
	FIELD(type, query.goal.row, NUMBER), FIELD(type, query.goal.col, NUMBER), \
	FIELD(type, query.algorithm, ALGORITHM), FIELD(type, query.order, LETTERS), \
	FIELD(type, query.stack_limit, NUMBER), FIELD(type, query.flags, QUERY_FLAGS), \
	FIELD(type, query.max_steps, NUMBER)
#define RESULT_FIELDS(type) \
	FIELD(type, result.status, STATUS), FIELD(type, result.path_cells, NUMBER), \
	FIELD(type, result.depth, NUMBER), FIELD(type, result.peak_depth, NUMBER), \
	FIELD(type, result.cell.row, NUMBER), FIELD(type, result.cell.col, NUMBER), \
	FIELD(type, result.steps, NUMBER), FIELD(type, result.solve_ns, NUMBER)

static const struct field info_fields[] = {
	FIELD(maze_info, max_cells, NUMBER), FIELD(maze_info, max_steps, NUMBER),
	FIELD(maze_info, bytes_held, NUMBER), FIELD(maze_info, max_side, NUMBER),
	FIELD(maze_info, algorithms, ADDRESS), FIELD(maze_info, rows, NUMBER),
	FIELD(maze_info, cols, NUMBER), {}
};

static const struct field load_fields[] = {
	FIELD(maze_load, cells, ADDRESS), FIELD(maze_load, rows, NUMBER),
	FIELD(maze_load, cols, NUMBER), FIELD(maze_load, flags, LOAD_FLAGS),
	FIELD(maze_load, reserved, NUMBER), QUERY_FIELDS(maze_load), RESULT_FIELDS(maze_load), {}
};

static const struct field solve_fields[] = {
	QUERY_FIELDS(maze_solve), RESULT_FIELDS(maze_solve), {}
};

static const struct field resume_fields[] = {
	FIELD(maze_resume, max_steps, NUMBER), RESULT_FIELDS(maze_resume), {}
};

static const struct field marks_fields[] = {
	FIELD(maze_marks, cells, ADDRESS), FIELD(maze_marks, size, NUMBER), {}
};

static const struct field flood_fields[] = {
	FIELD(maze_flood, starts, ADDRESS), FIELD(maze_flood, goals, ADDRESS),
	FIELD(maze_flood, start_count, NUMBER), FIELD(maze_flood, goal_count, NUMBER),
	QUERY_FIELDS(maze_flood), RESULT_FIELDS(maze_flood), {}
};

static const struct field result_fields[] = {
	FIELD(maze_result, status, STATUS), FIELD(maze_result, path_cells, NUMBER),
	FIELD(maze_result, depth, NUMBER), FIELD(maze_result, peak_depth, NUMBER),
	FIELD(maze_result, cell.row, NUMBER), FIELD(maze_result, cell.col, NUMBER),
	FIELD(maze_result, steps, NUMBER), FIELD(maze_result, solve_ns, NUMBER), {}
};

static const struct layout layouts[] = {
	{ "info", "MAZE_IOC_INFO", MAZE_IOC_INFO, info_fields },
	{ "load", "MAZE_IOC_LOAD", MAZE_IOC_LOAD, load_fields },
	{ "solve", "MAZE_IOC_SOLVE", MAZE_IOC_SOLVE, solve_fields },
	{ "resume", "MAZE_IOC_RESUME", MAZE_IOC_RESUME, resume_fields },
	{ "marks", "MAZE_IOC_MARKS", MAZE_IOC_MARKS, marks_fields },
	{ "flood", "MAZE_IOC_FLOOD", MAZE_IOC_FLOOD, flood_fields },
	{ "result", "MAZE_IOC_RESULT", MAZE_IOC_RESULT, result_fields },
};

const struct layout *layout_of_verb(const char *verb)
{
	for (size_t i = 0; i < ARRAY_SIZE(layouts); i++)
		if (!strcasecmp(verb, layouts[i].verb) || !strcasecmp(verb, layouts[i].name))
			return &layouts[i];
	return NULL;
}

const struct layout *layout_of_request(unsigned long request)
{
	for (size_t i = 0; i < ARRAY_SIZE(layouts); i++)
		if (_IOC_TYPE(request) == MAZE_IOC_MAGIC &&
		    _IOC_NR(request) == _IOC_NR(layouts[i].request))
			return &layouts[i];
	return NULL;
}

bool parse_any_number(const char *text, u64 *number)
{
	char *end;

	errno = 0;
	*number = strtoull(text, &end, strcasestr(text, "0x") ? 16 : 10);
	return end > text && !*end && !errno;
}

/* "query." may be left out, so a struct's own field of that name comes first. */
static const struct field *find_field(const struct layout *layout, const char *name)
{
	for (const struct field *field = layout->fields; field->name; field++)
		if (!strcmp(field->name, name) ||
		    (!strncmp(field->name, "query.", 6) && !strcmp(field->name + 6, name)))
			return field;
	return NULL;
}

#define NAME(style, prefix, name)	{ style, prefix##name, #prefix #name, #name }

/* A value may go by its name in maze.h, with or without the prefix. */
static const struct {
	enum style style;
	u32 value;
	const char *name, *short_name;
} names[] = {
	NAME(ALGORITHM, MAZE_, DFS), NAME(ALGORITHM, MAZE_, BACKTRACK),
	NAME(ALGORITHM, MAZE_, PUSH_ALL), NAME(ALGORITHM, MAZE_, BFS),
	NAME(ALGORITHM, MAZE_, ASTAR), NAME(ALGORITHM, MAZE_, DIJKSTRA),
	NAME(LOAD_FLAGS, MAZE_LOAD_, ZERO_IS_WALL), NAME(LOAD_FLAGS, MAZE_LOAD_, BITS),
	NAME(LOAD_FLAGS, MAZE_LOAD_, COSTS),
	NAME(QUERY_FLAGS, MAZE_QUERY_, BACKGROUND), NAME(QUERY_FLAGS, MAZE_QUERY_, MOVES),
	NAME(QUERY_FLAGS, MAZE_QUERY_, OCTILE), NAME(QUERY_FLAGS, MAZE_QUERY_, KING),
};

static bool parse_term(const struct field *field, char *text, u64 *number)
{
	if (parse_any_number(text, number))
		return field->size == sizeof(u64) || *number <= UINT32_MAX ||
		       -*number <= 1ULL << 31;
	for (char *dash = strchr(text, '-'); dash; dash = strchr(dash, '-'))
		*dash = '_';
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		*number = names[i].value;
		if (names[i].style == field->style &&
		    (!strcasecmp(text, names[i].name) || !strcasecmp(text, names[i].short_name)))
			return true;
	}
	return false;
}

/* Flags may be joined with | as in C, or with commas, which a shell leaves alone. */
static bool parse_value(const struct field *field, const char *text, u64 *number)
{
	const char *joints = field->style == LOAD_FLAGS || field->style == QUERY_FLAGS ? "|, " : "";
	char *copy = must(strdup(text));
	bool valid = false;
	u64 term;

	*number = 0;
	for (char *word = strtok(copy, joints); word; word = strtok(NULL, joints)) {
		valid = parse_term(field, word, &term);
		if (!valid)
			break;
		*number |= term;
	}
	free(copy);
	return valid;
}

/* The only values refused are those that the field cannot hold. */
int layout_set(const struct layout *layout, void *bytes, const char *name, const char *value)
{
	const struct field *field = find_field(layout, name);
	u64 wide;
	u32 narrow;

	if (!field)
		return fail(STATUS_BAD, "%s has no field %s", layout->name, name);
	bytes = (u8 *)bytes + field->offset;
	if (field->style == LETTERS && strlen(value) <= field->size) {
		memset(bytes, 0, field->size);
		memcpy(bytes, value, strnlen(value, field->size));
		return STATUS_OK;
	}
	if (field->style == LETTERS || !parse_value(field, value, &wide))
		return fail(STATUS_BAD, "the %u bytes of %s cannot hold '%s'", field->size,
			    field->name, value);
	narrow = wide;
	memcpy(bytes, field->size == sizeof(wide) ? (void *)&wide : &narrow, field->size);
	return STATUS_OK;
}

static void format_letters(const u8 *bytes, u32 count, char *text)
{
	*text++ = '"';
	for (u32 i = 0; i < count; i++)
		text += sprintf(text, isalnum(bytes[i]) ? "%c" : "\\%o", bytes[i]);
	memcpy(text, "\"", 2);
}

static void format_field(const struct field *field, const u8 *bytes, char *text, size_t size)
{
	const char *meaning = NULL;
	u64 wide;
	u32 narrow;

	memcpy(&narrow, bytes + field->offset, sizeof(narrow));
	wide = narrow;
	if (field->size == sizeof(wide))
		memcpy(&wide, bytes + field->offset, sizeof(wide));
	if (field->style == ALGORITHM || field->style == STATUS)
		meaning = (field->style == STATUS ? status_name : algorithm_name)(narrow);

	if (field->style == LETTERS)
		format_letters(bytes + field->offset, field->size, text);
	else if (meaning)
		snprintf(text, size, "%llu (%s)", wide, meaning);
	else
		snprintf(text, size, field->style == ADDRESS ? "%#llx" : "%llu", wide);
}

/* The fields that lie within @size bytes, with a star at each that the call changed. */
void layout_print(const struct layout *layout, const u8 *before, const u8 *after, size_t size)
{
	printf("\n%6s  %-18s %-20s %s\n", "offset", "field", "before", "after");
	for (const struct field *field = layout->fields;
	     field->name && field->offset + field->size <= size; field++) {
		char old[32], new[32];

		format_field(field, before, old, sizeof(old));
		format_field(field, after, new, sizeof(new));
		printf("%6u  %-18s %-20s %s%s\n", field->offset, field->name, old, new,
		       strcmp(old, new) ? " *" : "");
	}
}
