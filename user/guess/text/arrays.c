// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Finds the rows of an array in a program's text, whatever the language.
 *
 * A row is a string, or what stands between two brackets with no others inside. In the outermost
 * brackets, a semicolon or a line end also ends a row, as in MATLAB. Rows belong to one array if
 * they lie in the same brackets, or begin their lines alike. Their cells are split like any others.
 */
#include <ctype.h>

#include "block.h"

#define MAX_DEPTH	2048
/* What may stand between two rows that have no brackets round them. */
#define JOINS		OPENERS CLOSERS "\"' \t\n,+\\n"
/* So much of a row is looked at to see what it holds, and so much of a line to compare two. */
#define SAMPLE		128
/* Rows of two cells are more often a list of moves or of points than a maze. */
#define PAIR		2
/* A string up to this long, in a list of lists, is a cell such as "-1". */
#define LONGEST_QUOTED_CELL	3

/**
 * struct array - some rows that belong together
 * @rows: the rows
 * @home: the bracket round the last of them, or NULL
 * @close: the bracket that closes it, or NULL while it is open
 * @nested: a bracket inside one of its rows, as of a call, or NULL
 * @width: that row's length, in cells if it is a list
 * @cells: the cells of the rows that are as wide as the one before, which measures the array
 * @is_mixed: it has two different cells
 * @is_flat: its first row has no brackets of its own and ends with a comma, so the list goes on
 */
struct array {
	struct lines rows;
	const u8 *home;
	const u8 *close;
	const u8 *nested;
	u32 width;
	size_t cells;
	bool is_mixed;
	bool is_flat;
};

/**
 * struct scanner - how far the text has been searched
 * @source: the file
 * @open: the brackets that are open, after a NULL
 * @nested: for each of those, a bracket that lies two levels further in, or NULL
 * @depth: how many
 * @latest: the array that the next row may continue
 * @kept: the largest arrays so far, in order of their size and then of their place
 * @kept_count: how many
 */
struct scanner {
	struct source *source;
	const u8 *open[MAX_DEPTH + 1];
	const u8 *nested[MAX_DEPTH + 1];
	u32 depth;
	struct array latest;
	struct array kept[MOST_ARRAYS + 1];
	u32 kept_count;
};

static size_t rank_of(const struct array *array)
{
	if (array->rows.count > 1)
		return array->cells ? MAZE_MAX_SIDE + 2 * array->cells + array->is_mixed : 0;
	return min_t(size_t, array->width, MAZE_MAX_SIDE);
}

static void end_array(struct scanner *scanner)
{
	const struct array ended = scanner->latest;
	u32 place = scanner->kept_count;

	scanner->latest = (struct array){};
	if (!rank_of(&ended)) {
		free(ended.rows.at);
		return;
	}
	for (; place && rank_of(&scanner->kept[place - 1]) < rank_of(&ended); place--)
		scanner->kept[place] = scanner->kept[place - 1];
	scanner->kept[place] = ended;
	if (scanner->kept_count < MOST_ARRAYS)
		scanner->kept_count++;
	else
		free(scanner->kept[MOST_ARRAYS].rows.at);
}

/* What stands before @row on its line, if that is little. */
static struct line prefix_of(const struct source *source, struct line row)
{
	const u8 *at = row.begin;

	while (at > source->text && at[-1] != '\n' && row.begin - at < SAMPLE)
		at--;
	return without_indent((struct line){ at, row.begin, 0 });
}

/* As in "maze[8] = [" and "maze[9] = [". */
static bool are_alike_but_for_digits(struct line one, struct line other)
{
	for (;; one.begin++, other.begin++) {
		while (one.begin < one.end && is_digit(*one.begin))
			one.begin++;
		while (other.begin < other.end && is_digit(*other.begin))
			other.begin++;
		if (!length_of(one) || !length_of(other) || *one.begin != *other.begin)
			return !length_of(one) && !length_of(other);
	}
}

static bool continues(const struct scanner *scanner, struct line row, const u8 *home, u32 width)
{
	const struct array *array = &scanner->latest;
	const struct line last = array->rows.at[array->rows.count - 1];
	const struct line between = { last.end, row.begin, 0 };
	const struct line prefix = prefix_of(scanner->source, row);
	const u8 *next_line;

	if (home && home == array->home)
		return !memchr(between.begin, '=', length_of(between));
	if (!home && !array->home && *last.end == *row.end && has_only(between, JOINS))
		return true;
	next_line = memchr(between.begin, '\n', length_of(between));
	if (!next_line || next_line + strspn((const char *)next_line, " \t\n") != prefix.begin)
		return false;
	return (!home && !array->home && width == array->width && width > PAIR) ||
	       are_alike_but_for_digits(prefix_of(scanner->source, last), prefix);
}

/* The cells of a list, or 0 if it seems to be code. */
static u32 width_of_list(const struct source *source, struct line row)
{
	const struct dialect *dialect = memchr(row.begin, ',', length_of(row)) ?
					comma_dialect : blanks_dialect;

	if (is_mostly_cells(source, dialect, row))
		return count_cells(dialect, row);
	return text_is_cell(&source->symbols, row.begin, length_of(row));
}

static void add_row(struct scanner *scanner, struct line row, const u8 *home, u32 width)
{
	struct array *array = &scanner->latest;
	struct lines *rows = &array->rows;

	if (rows->count && !continues(scanner, row, home, width))
		end_array(scanner);
	/* The list doubles whenever its length is a power of two. */
	if (!(rows->count & (rows->count - 1)))
		rows->at = must(reallocarray(rows->at, 2 * (size_t)rows->count + 1, sizeof(row)));
	if (rows->count && length_of(row) == length_of(*rows->at))
		array->is_mixed |= memcmp(row.begin, rows->at->begin, length_of(row)) != 0;
	if (rows->count)
		array->cells += min_t(u32, width, array->width) * (rows->count == 1 ? 2 : 1);
	rows->at[rows->count++] = row;
	array->home = home;
	array->width = width;
}

/* Takes the text from @begin to a closer, semicolon, comment or line end as a row, if it is one. */
static void add_list(struct scanner *scanner, const u8 *begin, const u8 *end)
{
	const bool is_whole = is_one_of(begin[-1], OPENERS) && is_one_of(*end, CLOSERS);
	const struct line row = without_indent(trimmed(begin, end));
	const u32 width = width_of_list(scanner->source, row);

	if (!length_of(row) || has_only(row, ",") ||
	    (has_only(row, ".") && (begin[-1] != '\n' || *end != '\n')))
		return;
	/* One number in brackets is an index, unless the brackets are a row among others. */
	if (is_whole && !memchr(row.begin + 1, ',', max_t(size_t, length_of(row), 2) - 2) &&
	    !memchr(row.begin, ' ', length_of(row)) &&
	    (scanner->depth < 2 || !is_one_of(begin[-2], OPENERS ", \t\n")))
		return;
	add_row(scanner, (struct line){ row.begin, row.end, 0 },
		scanner->open[scanner->depth - is_whole], width);
	if (scanner->latest.rows.count == 1)
		scanner->latest.is_flat = !is_whole && *end != ';' && row.end[-1] == ',';
}

/* A string is a row, unless it is a key, a cell of a list, or a cell of a table. */
static bool add_string(struct scanner *scanner, struct line row)
{
	const u8 *after = row.end + 1 + strspn((const char *)row.end + 1, " ");
	const struct line prefix = prefix_of(scanner->source, row);

	if (length_of(row) < 2 || *after == ':')
		return false;
	if (scanner->depth >= 2 && length_of(row) <= LONGEST_QUOTED_CELL && *after == ',' &&
	    text_is_cell(&scanner->source->symbols, row.begin, length_of(row)))
		return false;
	after += strspn((const char *)after, " ,;+\\");
	if (!scanner->depth && (memchr(prefix.begin, *row.end, length_of(prefix) - 1) ||
				(*after && !is_one_of(*after, "\n/"))))
		return false;
	if (length_of(row) > 2 && starts_with(row.end - 2, "\\n"))
		row.end -= 2;
	add_row(scanner, row, scanner->open[scanner->depth], is_wordy(row) ? 0 : length_of(row));
	return true;
}

/* Where the comment that begins at @at ends, or NULL if none does. In "[#, #]", # is a cell. */
static const u8 *comment_end(const u8 *at)
{
	const u8 *next = at + 1 + strspn((const char *)at + 1, " ");

	if (starts_with(at, "/*"))
		return (const u8 *)strstr((const char *)at, "*/") ?: at + strlen((const char *)at);
	if (starts_with(at, "//") || starts_with(at, "-- ") ||
	    (is_one_of(*at, "#%") && !is_one_of(*next, "," CLOSERS)))
		return line_end(at);
	return NULL;
}

static void open_bracket(struct scanner *scanner, const u8 *at)
{
	if (scanner->depth >= 2 && *at == '(' && *scanner->open[scanner->depth] != '(')
		scanner->nested[scanner->depth - 1] = at;
	scanner->open[++scanner->depth] = at;
	scanner->nested[scanner->depth] = NULL;
}

static void close_bracket(struct scanner *scanner, const u8 *at)
{
	const u8 *nested = scanner->nested[scanner->depth];
	const u8 *opener = scanner->open[scanner->depth--];

	for (u32 i = 0; i < scanner->kept_count; i++)
		if (scanner->kept[i].home == opener)
			scanner->kept[i].nested = nested;
	if (scanner->latest.home == opener) {
		scanner->latest.close = at;
		scanner->latest.nested = nested;
	}
}

/* The list in numpy's "array([" or R's "matrix(c(" is the outermost, as the call is no list. */
static bool is_outermost(const struct scanner *scanner)
{
	const u8 *call = scanner->open[1];

	if (scanner->depth != 2 || call == scanner->source->text || !isalpha(call[-1]))
		return scanner->depth == 1;
	return starts_with(call, "([") || starts_with(call - 1, "x(c(");
}

static bool ends_row(const struct scanner *scanner, u8 symbol)
{
	/* Within a list, "[1; 3]" is Rust's way to repeat a cell. */
	if (symbol == ';')
		return scanner->depth < 2 || *scanner->open[scanner->depth - 1] != '[';
	return symbol == '\n' ? is_outermost(scanner) : is_one_of(symbol, CLOSERS);
}

static int scan(struct scanner *scanner)
{
	const u8 *list = NULL, *at = scanner->source->text, *end;

	/* @list is the start of the text that may turn out to be a row, or NULL. */
	for (; *(at += strcspn((const char *)at, OPENERS CLOSERS "\"';\n#%/-")); at++) {
		const u8 *after_comment = comment_end(at);

		if (is_one_of(*at, OPENERS)) {
			if (scanner->depth == MAX_DEPTH)
				return too_big(scanner->source, at,
					       "past the limit of %u levels of nesting", MAX_DEPTH);
			open_bracket(scanner, at);
			list = at + 1;
		} else if (is_one_of(*at, "\"'")) {
			end = at + 1 + strcspn((const char *)at + 1, *at == '"' ? "\"\n" : "'\n");
			if (*end == *at && add_string(scanner, (struct line){ at + 1, end, 0 }))
				list = NULL;
			at = *end == *at ? end : at;
		} else if (after_comment) {
			if (list)
				add_list(scanner, list, at);
			list = NULL;
			at = after_comment - 1;
		} else if (ends_row(scanner, *at)) {
			if (list && scanner->depth)
				add_list(scanner, list, at);
			list = is_one_of(*at, CLOSERS) || !scanner->depth ? NULL : at + 1;
			if (scanner->depth && is_one_of(*at, CLOSERS))
				close_bracket(scanner, at);
		}
	}
	return STATUS_OK;
}

static struct block block_of(const struct array *array)
{
	struct block block = {
		.lines = array->rows, .whole = span_of(array->rows), .rows = array->rows.count,
		.cols = array->width, .is_flat = array->is_flat && array->rows.count > 1,
	};

	if (array->home && array->home < block.whole.begin)
		block.whole.begin = array->home;
	if (array->close > block.whole.end)
		block.whole.end = array->close;
	for (u32 i = 0; i < block.rows && (array->width > PAIR || block.is_flat); i++)
		block.size += length_of(block.lines.at[i]);
	return block;
}

/* Python's usual way to write an endless cost has brackets, but is only a cell. */
static void unwrap_infinities(struct source *source)
{
	static const char call[] = "float(", bare[] = "inf         ";

	for (char *at = (char *)source->text; (at = strstr(at, call)); at++)
		if (starts_with((u8 *)at + strlen(call), "'inf')") ||
		    starts_with((u8 *)at + strlen(call), "\"inf\")"))
			memcpy(at, bare, sizeof(bare) - 1);
}

int find_arrays(struct source *source, struct arrays *arrays)
{
	struct scanner scanner = { .source = source };
	const struct array *best = scanner.kept;
	int status = STATUS_OK;

	if (has_any(source, OPENERS "\"'")) {
		unwrap_infinities(source);
		status = scan(&scanner);
	}
	end_array(&scanner);
	*arrays = (struct arrays){
		.count = scanner.kept_count,
		.nested = best->nested,
		.has_twin = scanner.kept_count > 1 && rank_of(best) == rank_of(best + 1),
	};
	for (u32 i = 0; i < arrays->count && scanner.kept[i].rows.at; i++)
		arrays->at[i] = block_of(&scanner.kept[i]);
	for (u32 depth = 1; depth <= scanner.depth; depth++)
		arrays->is_cut_off |= scanner.open[depth] == best->home;
	return status;
}

void arrays_free(struct arrays *arrays)
{
	for (u32 i = 0; i < arrays->count; i++)
		free(arrays->at[i].lines.at);
}

/* True if the first row is assigned as in "maze[1] = ...". */
bool array_counts_from_one(const struct source *source, const struct block *array)
{
	return contains(prefix_of(source, *array->lines.at), "[1] =");
}
