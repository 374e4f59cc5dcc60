// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <ctype.h>
#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "call.h"
#include "layout.h"

#define NAME_SIZE	128
#define VALUE_SIZE	80
#define QUERY		"query."
#define RESULT		"result."
#define NAME_RULE	"; a name must fit just one constant of maze.h that this field takes"

/**
 * struct field - a number, or an array of bytes, at any depth of a request's struct
 * @name: such as "query.start.row" or "counts[2]"
 * @offset: where it lies in the request's struct
 * @size: its size
 * @member: what it is, or is an element of
 */
struct field {
	char name[NAME_SIZE];
	u32 offset, size;
	const struct member *member;
};

struct fields {
	struct field *list;
	u32 count;
};

/* maze.h has only types of fixed width, so its one text, the order of moves, is made of __u8. */
static bool is_letters(const struct member *member)
{
	return member->element_size == 1 && member->size > 1 &&
	       (member->kind == CHARACTER || !strcmp(member->name, "order"));
}

/* The size of one field of @member. A row of letters is one text. */
static u32 field_size(const struct member *member)
{
	u32 size = member->size;

	if (!is_letters(member))
		return member->element_size;
	for (const u32 *stride = member->strides; stride[1]; stride++)
		size = *stride;
	return size;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes only as deep as the structs of maze.h do. */
static void add_fields(struct fields *fields, const struct member *members, const char *prefix,
		       u32 offset)
{
	for (const struct member *member = members; member->name; member++) {
		const u32 size = field_size(member);

		for (u32 at = 0; at < member->size; at += size) {
			struct field field = { "", offset + member->offset + at, size, member };

			append(field.name, "%s%s", prefix, member->name);
			for (u32 i = 0, rest = at; member->strides[i] >= size; i++) {
				append(field.name, "[%u]", rest / member->strides[i]);
				rest %= member->strides[i];
			}
			if (member->members) {
				append(field.name, ".");
				add_fields(fields, member->members, field.name, field.offset);
				continue;
			}
			fields->list =
				must(reallocarray(fields->list, fields->count + 1, sizeof(field)));
			fields->list[fields->count++] = field;
		}
	}
}

/* The caller frees the list. */
static struct fields fields_of(const struct layout *layout)
{
	const struct type *type = type_named(layout->type);
	struct fields fields = {};

	if (type)
		add_fields(&fields, type->members, "", 0);
	return fields;
}

static bool begins(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

/* "query." may be left out, unless the struct has a field of that name itself. */
static const struct field *find_field(struct fields fields, const char *name)
{
	const struct field *found = NULL;

	for (const struct field *field = fields.list; field < fields.list + fields.count; field++) {
		if (!strcmp(field->name, name))
			return field;
		if (begins(field->name, QUERY) && !strcmp(field->name + strlen(QUERY), name))
			found = field;
	}
	return found;
}

static bool is_flags(const struct field *field)
{
	return !strcmp(field->member->name, "flags");
}

/* The name of the struct that has the field, without "struct". */
static const char *owner_of(const struct field *field)
{
	const char *name = field->member->owner;

	return strchr(name, ' ') ? strchr(name, ' ') + 1 : name;
}

static bool is_field(const struct field *field, const char *full_name)
{
	char name[NAME_SIZE] = "";

	append(name, "%s.%s", owner_of(field), field->member->name);
	return !strcmp(name, full_name);
}

/*
 * A constant's name without its prefix, or NULL if it is not known to be meant for this field.
 * The `flags` of struct maze_load take MAZE_LOAD_*, and likewise for any struct.
 */
static const char *short_name(const struct field *field, const struct constant *constant)
{
	char prefix[NAME_SIZE] = "";

	if (is_flags(field) && !strstr(constant->name, "_SIZE_VER"))
		append(prefix, "%s_", owner_of(field));
	else if (!strcmp(constant->enum_name, "enum maze_status"))
		append(prefix, "%s", is_field(field, "maze_result.status") ? "maze_" : "");
	else if (!strcmp(constant->enum_name, "enum maze_algorithm"))
		append(prefix, "%s", is_field(field, "maze_query.algorithm") ? "maze_" : "");
	if (!*prefix || strncasecmp(constant->name, prefix, strlen(prefix)) != 0)
		return NULL;
	return constant->name + strlen(prefix);
}

/* A number as C writes it, such as -1, 0x1fU or the octal 0644. */
bool parse_any_number(const char *text, u64 *number)
{
	char *end;

	errno = 0;
	*number = strchr(text, '-') ? (u64)strtoll(text, &end, 0) : strtoull(text, &end, 0);
	return end > text && !end[strspn(end, "uUlL")] && !errno;
}

/* A field that has constants of its own takes no others. */
static bool parse_term(const struct field *field, const char *text, u64 *number)
{
	const struct constant *constant;
	bool has_own = false;

	if (parse_any_number(text, number))
		return true;
	for (u32 i = 0; (constant = constant_number(i)); i++) {
		const char *name = short_name(field, constant);

		*number = constant->value;
		if (name && (is_name(text, name) || is_name(text, constant->name)))
			return true;
		has_own |= !!name;
	}
	constant = has_own ? NULL : constant_named(text) ?: constant_ending(text);
	*number = constant ? constant->value : 0;
	return constant;
}

/* Flags may be joined with | as in C, or with commas, which a shell leaves alone. */
static bool parse_value(const struct field *field, const char *text, u64 *number)
{
	const char *joints = is_flags(field) ? "|, " : "";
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

/* Where the low @size bytes of a u64 lie. */
static u32 low_bytes(u32 size)
{
	return htobe16(1) == 1 ? sizeof(u64) - size : 0;
}

bool store_number(void *bytes, u32 size, u64 number)
{
	if (size > sizeof(number))
		return false;
	memcpy(bytes, (u8 *)&number + low_bytes(size), size);
	return size == sizeof(number) || !(number >> 8 * size) || -number <= 1ULL << (8 * size - 1);
}

/* Turns a field's bytes from this machine's order into its own, or back. */
static void reorder(const struct field *field, u8 *bytes, u32 size)
{
	for (u32 i = 0; field->member->is_big_endian && htobe16(1) != 1 && i < size / 2; i++)
		swap(bytes[i], bytes[size - 1 - i]);
}

static u64 load_number(const struct field *field, const u8 *bytes)
{
	const u32 size = min_t(u32, field->size, sizeof(u64));
	const u64 sign = field->member->kind == SIGNED ? 1ULL << (8 * size - 1) : 0;
	u64 number = 0;

	memcpy((u8 *)&number + low_bytes(size), bytes + field->offset, size);
	reorder(field, (u8 *)&number, size);
	return (number ^ sign) - sign;
}

static bool set_field(const struct field *field, u8 *bytes, const char *value)
{
	u64 number;

	if (!is_letters(field->member)) {
		if (!parse_value(field, value, &number) ||
		    !store_number(bytes + field->offset, field->size, number))
			return false;
		reorder(field, bytes + field->offset, field->size);
		return true;
	}
	memset(bytes + field->offset, 0, field->size);
	memcpy(bytes + field->offset, value, strnlen(value, field->size));
	return strlen(value) <= field->size;
}

/* The only values refused are those that the field cannot hold. */
int layout_set(const struct layout *layout, void *bytes, const char *name, const char *value)
{
	const struct fields fields = fields_of(layout);
	const struct field *field = find_field(fields, name);
	int status = STATUS_OK;

	if (!field)
		status = fail(STATUS_BAD, "%s has no field %s that can be set", layout->name, name);
	else if (field->member->kind == NO_INTEGER)
		status = fail(STATUS_BAD, "%s is no integer; send its bytes with raw", field->name);
	else if (!set_field(field, bytes, value))
		status = fail(STATUS_BAD, "the %u byte%s of %s cannot hold '%s'%s", field->size,
			      plural(field->size), field->name, value,
			      isalpha((u8)*value) && !is_letters(field->member) ? NAME_RULE : "");
	free(fields.list);
	return status;
}

struct text {
	char text[VALUE_SIZE];
};

/* The zeroes at the end of a long array are left out, and dots stand for what does not fit. */
static struct text letters_of(const u8 *bytes, u32 count)
{
	struct text letters = { "\"" };
	u32 i;

	while (count > sizeof(u32) && !bytes[count - 1])
		count--;
	for (i = 0; i < count && strlen(letters.text) < VALUE_SIZE - sizeof("\\377\"..."); i++)
		append(letters.text, isgraph(bytes[i]) && !strchr("\"\\", bytes[i]) ? "%c" : "\\%o",
		       bytes[i]);
	append(letters.text, i < count ? "\"..." : "\"");
	return letters;
}

/* The name of an enum's value, as mazectl spells it, or "". */
static struct text meaning_of(const struct field *field, u64 number)
{
	const struct constant *constant;
	struct text meaning = {};

	for (u32 i = 0; !is_flags(field) && (constant = constant_number(i)); i++)
		if (constant->value == number && short_name(field, constant) && !*meaning.text)
			append(meaning.text, "%s", short_name(field, constant));
	for (char *letter = meaning.text; *letter; letter++)
		*letter = (char)(*letter == '_' ? '-' : tolower((u8)*letter));
	return meaning;
}

/* maze.h keeps an address in a __u64, so only its comments tell one from a count. */
static bool is_shown_in_hex(const struct field *field)
{
	static const char *const in_hex[] = {
		"maze_load.cells", "maze_marks.cells", "maze_flood.starts", "maze_flood.goals",
		"maze_info.algorithms",
	};

	for (size_t i = 0; i < ARRAY_SIZE(in_hex); i++)
		if (is_field(field, in_hex[i]))
			return true;
	return false;
}

static struct text value_of(const struct field *field, const u8 *bytes, bool briefly)
{
	const u64 number = load_number(field, bytes);
	struct text value = {}, meaning;

	if (is_letters(field->member))
		return letters_of(bytes + field->offset, field->size);
	if (field->member->kind == NO_INTEGER)
		return (struct text){ "?" };
	meaning = meaning_of(field, number);
	if (*meaning.text && briefly)
		return meaning;
	if (field->member->kind == SIGNED)
		append(value.text, "%lld", (long long)number);
	else
		append(value.text, is_shown_in_hex(field) ? "%#llx" : "%llu", number);
	if (*meaning.text)
		append(value.text, " (%.40s)", meaning.text);
	return value;
}

/* The fields that lie within @size bytes, with a star at each that the call changed. */
void layout_print(const struct layout *layout, const u8 *before, const u8 *after, size_t size)
{
	const struct fields fields = fields_of(layout);

	if (fields.count)
		show("\n%6s  %-18s %-20s %s\n", "offset", "field", "before", "after");
	for (const struct field *field = fields.list; field < fields.list + fields.count; field++)
		if (field->offset + field->size <= size)
			show("%6u  %-18s %-20s %s%s\n", field->offset, field->name,
			     value_of(field, before, false).text,
			     value_of(field, after, false).text,
			     memcmp(before + field->offset, after + field->offset, field->size) ?
				     " *" :
				     "");
	free(fields.list);
}

void layout_print_briefly(const struct layout *layout, const u8 *bytes, size_t size)
{
	const struct fields fields = fields_of(layout);
	/* A request that you add may answer in any of its fields. */
	const bool is_added = _IOC_NR(layout->request) > _IOC_NR(MAZE_IOC_RESULT);
	const char *prefix = !is_added && find_field(fields, RESULT "status") ? RESULT : "";

	for (const struct field *field = fields.list; field < fields.list + fields.count; field++)
		if (field->offset + field->size <= size && begins(field->name, prefix))
			show_briefly("%s=%s", field->name + strlen(prefix),
				     value_of(field, bytes, true).text);
	free(fields.list);
}

/* True if the call has changed a byte that no field shows, such as one of a bit field. */
bool layout_hides_change(const struct layout *layout, const u8 *before, const u8 *after,
			 size_t size)
{
	const struct fields fields = fields_of(layout);
	u8 *shown = must(malloc(size + 1));
	bool hides;

	memcpy(shown, before, size);
	for (const struct field *field = fields.list; field < fields.list + fields.count; field++)
		if (field->offset + field->size <= size && field->member->kind != NO_INTEGER)
			memcpy(shown + field->offset, after + field->offset, field->size);
	hides = memcmp(shown, after, size) != 0;
	free(shown);
	free(fields.list);
	return hides;
}
