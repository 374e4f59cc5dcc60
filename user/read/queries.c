// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A query is a line of four numbers with anything between them: the start's row and column, and
 * then the goal's, unless a heading gives another order. A Moving AI scenario has "version 1" and
 * then lines of nine fields, in which x is the column and y the row:
 *
 *	bucket  map's name  width  height  start x  start y  goal x  goal y  cost
 */
#include <ctype.h>
#include <strings.h>

#include "load.h"
#include "queries.h"

#define BYTE_ORDER_MARK	"\xef\xbb\xbf"
/* A line that is too long for a query is skipped, but this much shows that the file is no list. */
#define ENDLESS_LINE	(1 << 20)

/* The numbers at the end of a scenario's line. */
enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, COST, SCENARIO_NUMBERS };

#define refuse_line(queries, format, ...) \
	fail(STATUS_BAD, "%s:%llu: " format, (queries)->name, (queries)->line, ##__VA_ARGS__)

/* A line ends with LF, CR or both. Nothing after its end is read, for that could mean waiting. */
static bool read_line(struct queries *queries)
{
	const size_t room = sizeof(queries->text) - 1;
	int c = getc(queries->in);

	if (c == '\n' && queries->ending == '\r')
		c = getc(queries->in);
	for (queries->length = 0; c != EOF && c != '\n' && c != '\r'; c = getc(queries->in)) {
		if (queries->length < room)
			queries->text[queries->length] = (char)c;
		if (++queries->length == ENDLESS_LINE)
			return false;
	}
	queries->text[min_t(size_t, queries->length, room)] = '\0';
	if (!strncmp(queries->text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
		memset(queries->text, ' ', strlen(BYTE_ORDER_MARK));
	queries->ending = c;
	queries->line++;
	return c != EOF || queries->length;
}

/* False for a line that was cut short, or that holds a NUL as UTF-16 does. */
static bool is_whole(const struct queries *queries)
{
	return strlen(queries->text) == queries->length;
}

/* True for a comment or an empty row, which a spreadsheet saves as its separators. */
static bool says_nothing(const struct queries *queries)
{
	const char *first = queries->text + strspn(queries->text, " \t,;");

	return *first ? *first == '#' || !strncmp(first, "//", 2) : is_whole(queries);
}

/*
 * Counts the numbers in @text, and keeps the last SCENARIO_NUMBERS of them at the end of @numbers.
 * A digit in a word such as "row1" is no number, and the dash in "1,2-3,4" is no minus sign.
 */
static u32 scan_numbers(const char *text, double numbers[SCENARIO_NUMBERS])
{
	u32 count = 0;

	for (const char *at = text + strcspn(text, DIGITS); *at; at += strcspn(at, DIGITS)) {
		bool in_word = at > text && isalpha((u8)at[-1]);
		bool negative = at > text && at[-1] == '-' &&
				(at - 1 == text || !isdigit((u8)at[-2]));
		char *end;
		double number = strtod(at, &end);

		at = end;
		if (in_word)
			continue;
		memmove(numbers, numbers + 1, (SCENARIO_NUMBERS - 1) * sizeof(*numbers));
		numbers[SCENARIO_NUMBERS - 1] = negative ? -number : number;
		count++;
	}
	return count;
}

/* A heading has words. Two symbols, as in "S G", are rather a try at a query. */
static bool has_words(const char *line)
{
	u32 letters = 0;

	for (const char *text = line; *text; text++)
		letters += isalpha((u8)*text) || (u8)*text > 127;
	return letters > 2 || (letters == 2 && strpbrk(line, "xX") && strpbrk(line, "yY"));
}

static bool speaks_of_one(const char *text)
{
	static const char *const phrases[] = { "1-based", "one-based", "1-index", "one-index",
					       "counted from 1", "count from 1",
					       "indices start at 1" };

	for (size_t i = 0; i < ARRAY_SIZE(phrases); i++)
		if (strcasestr(text, phrases[i]))
			return true;
	return false;
}

static int refuse_heading(const struct queries *queries)
{
	return refuse_line(queries, "a heading must name two axes for each end in turn, such as %s",
			   "start_x,start_y,goal_x,goal_y");
}

/* Reads up to the first query, and heeds the headings and comments above it. */
static int read_headings(struct queries *queries)
{
	double numbers[SCENARIO_NUMBERS] = {};
	u64 heading = 0;

	while (!queries->pending && queries->length < ENDLESS_LINE && read_line(queries)) {
		const char *text = queries->text;
		const u32 count = scan_numbers(text, numbers);

		if (speaks_of_one(text))
			note("%s:%llu: cells count from 1 only with --one-based", queries->name,
			     queries->line);
		if (says_nothing(queries)) {
			/* A comment such as "5 cols, 5 rows" gives values, and no order. */
			if (!(count && is_sure_heading(text)) &&
			    read_heading(&queries->order, text))
				continue;
			if (is_sure_heading(text) && !count)
				return refuse_heading(queries);
			heading = queries->line;
			continue;
		}
		queries->has_text = true;
		if (!strncasecmp(text + strspn(text, " \t"), "version", 7)) {
			queries->scenario = true;
			return STATUS_OK;
		}
		if (count || !is_whole(queries) || !has_words(text)) {
			/*
			 * Lines cut from a scenario, as by grep or tail, have lost its "version".
			 */
			queries->scenario = count > SCENARIO_NUMBERS && strstr(text, ".map");
			queries->pending = true;
		} else if (read_heading(&queries->order, text)) {
			heading = queries->line;
		} else {
			return refuse_heading(queries);
		}
	}
	if (heading && !queries->order.names_axes)
		note("%s:%llu: assumed that this line is a heading, and that a query is R,C R,C",
		     queries->name, heading);
	return STATUS_OK;
}

int queries_open(struct queries *queries, const char *file)
{
	int status;

	*queries = (struct queries){ .name = file_label(file) };
	queries->in = strcmp(file, "-") ? fopen(file, "re") : stdin;
	if (!queries->in)
		return fail(STATUS_BAD, "%s: %s", file, strerror(errno));
	status = read_headings(queries);
	if (queries->scenario)
		queries->order = (struct query_order){ true, { true, true }, false };
	if (status)
		queries_close(queries);
	return status;
}

bool queries_next(struct queries *queries)
{
	double numbers[SCENARIO_NUMBERS] = {};
	bool found = queries->pending;

	queries->pending = false;
	while (!found && queries->length < ENDLESS_LINE && read_line(queries)) {
		const char *text = queries->text;
		struct query_order order = {};

		/* Two lists may have been joined, so a heading holds from its own line on. */
		if (queries->scenario || scan_numbers(text, numbers))
			found = !says_nothing(queries);
		else if (read_heading(&order, text) && order.names_axes)
			queries->order = order;
		else
			found = !says_nothing(queries) || is_sure_heading(text);
	}
	return found;
}

static int place_end(const struct queries *queries, const struct query_order *order,
		     const struct puzzle *puzzle, enum end end, const double *pairs,
		     struct maze_point *point)
{
	const size_t place = order->goal_first ? GOAL - end : end;
	const bool col_first = order->col_first[place];
	const char *what = end == START ? "start" : "goal", *axes = col_first ? "x,y " : "";
	const u32 rows = puzzle_own_rows(puzzle), cols = puzzle_own_cols(puzzle);
	const u32 base = queries->scenario ? 0 : puzzle->base;
	const double *pair = pairs + 2 * place;
	const double row = pair[col_first] - base, col = pair[!col_first] - base;

	if (row < 0 || row >= rows || col < 0 || col >= cols)
		return refuse_line(queries, "the %s %s%.10g,%.10g is outside the %u x %u grid",
				   what, axes, pair[0], pair[1], rows, cols);
	if (row != (u32)row || col != (u32)col)
		return refuse_line(queries, "the %s %s%.10g,%.10g is not two whole numbers", what,
				   axes, pair[0], pair[1]);
	*point = puzzle_from_own(puzzle, (struct maze_point){ (u32)row, (u32)col });
	if (!puzzle_is_open(puzzle, *point) && !(end == GOAL && queries->closest))
		return refuse_line(queries, "the %s %s%g,%g is on a wall", what, axes, pair[0],
				   pair[1]);
	return STATUS_OK;
}

int queries_parse(struct queries *queries, const struct puzzle *puzzle,
		  struct maze_point *start, struct maze_point *goal)
{
	u32 rows = puzzle_own_rows(puzzle), cols = puzzle_own_cols(puzzle);
	double numbers[SCENARIO_NUMBERS] = {};
	u32 count = scan_numbers(queries->text, numbers);
	struct query_order order = queries->order;
	const double *pairs = numbers + (queries->scenario ? START_X : SCENARIO_NUMBERS - 4);

	queries->count++;
	if (queries->length >= sizeof(queries->text))
		return refuse_line(queries, "the line is longer than %zu bytes",
				   sizeof(queries->text) - 1);
	if (!is_whole(queries))
		return refuse_line(queries, "this is not UTF-8 text; save the file as UTF-8");
	if (!queries->scenario && count != 4)
		return refuse_line(queries, "a query is four numbers, R,C R,C, but this has %u",
				   count);
	if (queries->scenario && count <= SCENARIO_NUMBERS)
		return refuse_line(queries, "a scenario's line has nine fields: %s",
				   "bucket, map, width, height, x, y, x, y and cost");
	if (queries->scenario && (numbers[WIDTH] != cols || numbers[HEIGHT] != rows))
		return refuse_line(queries, "this is for a map of size %g x %g, but %s is %u x %u",
				   numbers[HEIGHT], numbers[WIDTH], puzzle->name, rows, cols);
	/* A query may label its own numbers, as in "x=0 y=0 x=2 y=0". */
	if (!queries->scenario && !read_heading(&order, queries->text))
		return refuse_line(queries, "these labels must name two axes for each end in turn");
	if (place_end(queries, &order, puzzle, START, pairs, start))
		return STATUS_BAD;
	return place_end(queries, &order, puzzle, GOAL, pairs, goal);
}

int queries_close(struct queries *queries)
{
	int status = STATUS_OK;

	if (ferror(queries->in))
		status = fail(STATUS_BAD, "%s: %s", queries->name, strerror(errno));
	else if (queries->length == ENDLESS_LINE)
		status = fail(STATUS_LIMIT, "%s:%llu: past the limit of 1 MiB a line",
			      queries->name, queries->line + 1);
	if (queries->in != stdin)
		fclose(queries->in);
	return status;
}
