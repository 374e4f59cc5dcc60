// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The code round an array is not run. So an array is a maze only if its statement merely stores the
 * cells that are written out, and no later statement plainly changes them.
 */
#include <ctype.h>

#include "block.h"
#include "guess/remarks.h"

/* After a closing bracket, these index the array or do sums with it. */
#define OPERATORS	"['+-*/^@=<>!&|"

/* Parts of the names of calls that keep the cells as they are, or that use them as a maze. */
static const char *const keepers[] = {
	"array", "tensor", "matrix", "frame", "list", "vec", "rbind", "of(", "reshape", "astype",
	"split", "strip", "join", "map(", "maze", "grid", "solve", "path", "bfs", "dfs", "search",
	"board", "state", "ref(", "copy", "tuple", "freeze",
};

static bool is_in_name(u8 letter)
{
	return isalnum(letter) || letter == '_';
}

static struct line name_at(const u8 *at)
{
	struct line name = { at, at, 0 };

	while (is_in_name(*name.end))
		name.end++;
	return name;
}

static bool has_name(struct line text, struct line name)
{
	const size_t length = length_of(name);

	for (const u8 *at = text.begin; at + length <= text.end; at++)
		if (begins_word(text, at) && !memcmp(at, name.begin, length) &&
		    !is_in_name(at[length]))
			return true;
	return false;
}

static bool keeps_cells(struct line name)
{
	for (const u8 *at = name.begin; at < name.end; at++)
		for (size_t i = 0; i < ARRAY_SIZE(keepers); i++)
			if (starts_with(at, keepers[i]))
				return true;
	/* R's c() only lists its arguments. */
	return length_of(name) == 1 && *name.begin == 'c';
}

/* Where the code between the equals sign and the array works on it, as "1 - np.array(" does. */
static const u8 *find_work_before(struct line head)
{
	for (const u8 *at = head.begin; at < head.end; at++) {
		const struct line name = name_at(at);

		if (is_one_of(*at, "+-*~") || (length_of(name) && *name.end == '(' &&
					       !keeps_cells(name)))
			return at;
		at += length_of(name) ? length_of(name) - 1 : 0;
	}
	return NULL;
}

/* Where the code after the array works on it, as "[::-1]" and ").T" do. */
static const u8 *find_work_after(struct line tail)
{
	for (const u8 *at = tail.begin; at < tail.end; at++) {
		const u8 *next = at + 1 + strspn((const char *)at + 1, " ");

		if (is_one_of(*at, ";#%") || starts_with(at, "//") || starts_with(at, "/*"))
			break;
		if (!is_one_of(*at, CLOSERS))
			continue;
		if (*next == '.' && isalpha(next[1]) && !keeps_cells(name_at(next + 1)))
			return next;
		/* These pairs begin a comment, or what a call gives. */
		if (is_one_of(*next, OPERATORS) && !is_one_of(next[1], "/*") &&
		    !starts_with(next, "-- ") && !starts_with(next, "->"))
			return next;
	}
	return NULL;
}

/* R fills a matrix column by column, unless it is told otherwise. */
static bool is_by_column(struct line head, struct line tail)
{
	return contains(head, "matrix(c(") && !contains(head, "byrow") &&
	       !strstr((const char *)tail.begin, "byrow");
}

/* @equals is the sign that assigns the array, or else the array's own beginning. */
static int check_statement(struct source *source, const u8 *equals, struct line whole)
{
	const struct line head = { equals + (*equals == '<') + 1, whole.begin + 1, 0 };
	const struct line tail = { whole.end, line_end(whole.end), 0 };
	const u8 *work = memmem(whole.begin, length_of(whole), "\n#if", strlen("\n#if"));

	if (!work && head.begin < head.end)
		work = is_by_column(head, tail) ? head.begin : find_work_before(head);
	if (!work)
		work = find_work_after(tail);
	if (work)
		return refuse(source, work, "this code makes another array of the one that is %s",
			      "written; print the finished array, and give that");
	return STATUS_OK;
}

/* C fills an array up with zeroes, to the size in a @declaration such as "int maze[4][4]". */
static int check_declared_size(const struct symbol_counts *counts, struct line declaration)
{
	const u8 *at = memchr(declaration.begin, '[', length_of(declaration));
	const struct symbol_grid *grid = counts->grid;
	u64 rows, cols;

	if (!at || !is_digit(at[1]) || !counts->count['0'])
		return STATUS_OK;
	rows = strtoull((const char *)at + 1, (char **)&at, 10);
	cols = starts_with(at, "][") ? strtoull((const char *)at + 2, NULL, 10) : 0;
	if (!cols || (rows <= grid->rows && cols <= grid->cols))
		return STATUS_OK;
	return refuse(counts->source, declaration.begin, "%s %llu x %llu, but %u x %u %s",
		      "the array is declared as", rows, cols, grid->rows, grid->cols,
		      "cells are written; write the rest, or give --lines to take just these");
}

/* True for the @value in "maze = np.array(maze)", which is the same maze. */
static bool only_wraps(struct line name, struct line value)
{
	const u8 *open = memchr(value.begin, '(', length_of(value));

	return open && has_name((struct line){ open + 1, name_at(open + 1).end, 0 }, name) &&
	       is_one_of(*name_at(open + 1).end, "),") &&
	       !find_work_before((struct line){ value.begin, open + 1, 0 }) &&
	       !find_work_after((struct line){ open, value.end, 0 });
}

/* True if @at lies in a loop that begins at the left edge, and so in no function. */
static bool is_in_outer_loop(struct line text, const u8 *at)
{
	while (at > text.begin && (at[-1] != '\n' || isspace(*at)))
		at--;
	return starts_with(at, "for ") || starts_with(at, "for(");
}

/* Whether the code round @name changes what it names, as in "maze[1][2] = 1" or "maze.pop()". */
static bool is_changed(struct line text, struct line name)
{
	static const char *const changes[] = {
		".append", ".push", ".insert", ".extend", ".pop", ".reverse", ".remove", ".splice",
		".sort", ".fill", "+=", "-=", "*=", "|=", "^=", "++", "<-",
	};
	const u8 *at = name.end + strspn((const char *)name.end, " ");
	const bool has_index = is_one_of(*name.end, "[(");
	/* In a function, a statement with names in its index is likely to be a search's marking. */
	const bool is_top_level = name.begin[-1] == '\n' || is_in_outer_loop(text, name.begin);

	if (name.begin - text.begin >= 4 && starts_with(name.begin - 4, "del "))
		return true;
	while (has_index && is_one_of(*at, "[(")) {
		at += is_top_level ? strcspn((const char *)at, ")]\n") :
				     strspn((const char *)at, "[(0123456789,:- ");
		at += strspn((const char *)at, ")] ");
	}
	for (size_t i = 0; i < ARRAY_SIZE(changes); i++)
		if (starts_with(at, changes[i]))
			return true;
	if (at[0] != '=' || at[1] == '=')
		return false;
	return has_index || (is_top_level && !only_wraps(name, trimmed(at, line_end(at))));
}

/* The name that a @declaration such as "int maze[N][N]" or "maze: list" gives to the array. */
static struct line declared_name(struct line declaration)
{
	const u8 *end = declaration.end, *begin;

	for (const u8 *at = declaration.begin; at < end; at++)
		if (*at == ':' && at[1] == ' ')
			end = at;
	for (int depth = 0; end > declaration.begin && (depth || !is_in_name(end[-1])); end--)
		depth += (end[-1] == ']') - (end[-1] == '[');
	for (begin = end; begin > declaration.begin && is_in_name(begin[-1]);)
		begin--;
	return (struct line){ begin, end, 0 };
}

/* True if a word in the name of a @function begins with one of @count @stems. */
static bool has_stem(struct line function, const char *const *stems, size_t count)
{
	for (const u8 *at = function.begin; at < function.end; at++)
		for (size_t i = 0; i < count && (begins_word(function, at) || isupper(*at)); i++)
			if (starts_with(at, stems[i]))
				return true;
	return false;
}

/*
 * A call whose result is not used is there for its effect. If it is handed the @array, as in
 * "build(maze)" or "maze.open(1, 2)", it may change it, unless its name says that it shows or
 * solves a maze. A call such as "add_wall(1, 2)" may do so without being handed anything.
 */
static bool is_changing_call(struct line statement, struct line array)
{
	static const char *const walls[] = { "wall", "obstacle" };
	static const char *const users[] = {
		"print", "show", "imshow", "matshow", "display", "draw", "plot", "render", "visual",
		"log", "write", "dump", "save", "sol", "search", "find", "short", "bfs", "dfs",
		"astar", "a_star", "dijk", "backtrack", "trav", "explor", "walk", "nav", "ratin",
		"rat_in", "ratmaze", "rat_maze", "main", "run", "test", "assert", "check", "for",
	};
	const u8 *open = statement.begin, *begin = open;
	struct line function;

	for (; is_in_name(*open) || is_one_of(*open, ".:->"); open++)
		begin = is_in_name(*open) ? begin : open + 1;
	function = (struct line){ begin, open, 0 };
	/* A brace or a colon after the brackets makes it a definition, a loop or a condition. */
	if (*open != '(' || is_one_of(statement.end[-1], "{:") || starts_with(begin, "if(") ||
	    starts_with(begin, "while(") || starts_with(begin, "return("))
		return false;
	if (has_stem(function, walls, ARRAY_SIZE(walls)) && holds_any(statement, DIGITS))
		return true;
	return has_name(statement, array) && !has_stem(function, users, ARRAY_SIZE(users));
}

/* The first call that may change the array, of those that run after its @declaration, or NULL. */
static const u8 *find_changing_call(struct line after, struct line declaration)
{
	const size_t depth = strspn((const char *)declaration.begin, " \t");
	const struct line array = declared_name(declaration);

	for (const u8 *at = line_end(after.begin) + 1; at < after.end; at = line_end(at) + 1) {
		const size_t indent = strspn((const char *)at, " \t");

		if (is_changing_call(trimmed(at + indent, line_end(at)), array) &&
		    (!indent || indent == depth || is_in_outer_loop(after, at)))
			return at + indent;
	}
	return NULL;
}

static int check_later_changes(const struct symbol_counts *counts, struct line declaration)
{
	const struct line after = text_after(counts);
	const u8 *change = find_changing_call(after, declaration);

	for (const u8 *at = after.begin; at < after.end && !change; at++) {
		const struct line name = begins_word(after, at) ? name_at(at) : (struct line){};

		if (length_of(name) && has_name(declaration, name) && is_changed(after, name))
			change = at;
	}
	if (!change)
		return STATUS_OK;
	return refuse(counts->source, change, "this may change the array; %s",
		      "put it into the array, or give --lines to leave it out");
}

int check_code(const struct symbol_counts *counts, const struct row_layout *layout)
{
	struct source *source = counts->source;
	const struct line before = text_before(counts), whole = layout->whole;
	const u8 *equals = memrchr(before.begin, '=', length_of(before)) ?:
			   memmem(before.begin, length_of(before), "<-", 2);
	const struct line declaration = { equals ? line_begin(source, equals) : NULL, equals, 0 };
	int status;

	if (!layout->is_array)
		return STATUS_OK;
	status = check_statement(source, equals && equals >= line_begin(source, whole.begin) ?
					 equals : whole.begin, whole);
	if (status || !equals || source->options->lines.first)
		return status;
	if (layout->dialect->separator && !layout->is_flat)
		status = check_declared_size(counts, declaration);
	if (!status)
		status = check_later_changes(counts, declaration);
	if (status)
		choose_lines(suggest(source), source, whole);
	return status;
}
