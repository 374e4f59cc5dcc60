// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Nothing goes unexplained. A line that is left out must not look like a row, for it could be a
 * lost part of the maze, or a second one. It looks like a row if it mixes two or more of the maze's
 * symbols and has nothing else, unless it is a few numbers or column labels.
 */
#include "block.h"

/* What may stand between and round the cells of a row, in any dialect. */
#define PUNCTUATION	" \t,;|:/&[](){}\"'`\\"
#define BRACKETS	"[](){}"
#define ROW_LABELS	"ROWrow_0123456789"
#define DRAWN_WALLS	"+-|_oO.*: "
#define FIRM_MARKERS	"SGE"
#define FIRM_SYMBOLS	"#.01" FIRM_MARKERS
/* So much of the first row shows how longer cells are spelled, as in "1.0e+00" or "True". */
#define SAMPLE		256
/* Lines that are shorter than this look like rows too easily. */
#define LEAST_LENGTH	3

/* What a character is to an &struct alphabet. */
enum part { FOREIGN, BETWEEN, CELL };

enum likeness { NO_ROW, ONE_SYMBOL, MIXED };

/* The @part of each character, and a character that each row @must_have, or 0. */
struct alphabet {
	u8 part[SYMBOLS];
	u8 must_have;
};

/**
 * struct leftovers - what is needed to judge the lines that are left out
 * @counts: the maze's symbols
 * @layout: its rows, if it is a table, a drawing or an array
 * @whole: the lines that it takes
 * @own: its own characters
 * @firm: those that any other maze is likely to have
 */
struct leftovers {
	const struct symbol_counts *counts;
	const struct row_layout *layout;
	struct line whole;
	struct alphabet own;
	struct alphabet firm;
};

static void set_parts(struct alphabet *alphabet, const char *characters, enum part part)
{
	for (; *characters; characters++)
		alphabet->part[(u8)*characters] = part;
}

static struct alphabet own_alphabet(const struct symbol_counts *counts,
				    const struct row_layout *layout)
{
	const struct line row = layout->rows.count ? *layout->rows.at : (struct line){};
	struct alphabet own = {};
	u8 symbol;

	set_parts(&own, PUNCTUATION, BETWEEN);
	if (layout->is_numbered)
		set_parts(&own, ROW_LABELS, BETWEEN);
	set_parts(&own, FIRM_MARKERS, CELL);
	for (size_t i = 0; i < length_of(row) && i < SAMPLE; i++)
		if (own.part[row.begin[i]] == FOREIGN)
			own.part[row.begin[i]] = is_digit(row.begin[i]) ? CELL : BETWEEN;
	for_each_symbol(symbol, counts) {
		if (counts->source->symbols.first[symbol])
			set_parts(&own, name_of(counts->source, symbol), CELL);
		else
			own.part[symbol] = CELL;
	}
	if (counts->source->options->costs)
		set_parts(&own, "0123456789", CELL);
	if (counts->grid->walls_between) {
		set_parts(&own, DRAWN_WALLS, CELL);
		own.must_have = '|';
	}
	return own;
}

static enum likeness likeness_of(const struct alphabet *alphabet, struct line line)
{
	enum likeness likeness = NO_ROW;
	u8 first = 0;

	for (const u8 *at = line.begin; at < line.end; at++) {
		if (alphabet->part[*at] == FOREIGN)
			return NO_ROW;
		if (alphabet->part[*at] != CELL)
			continue;
		if (!first)
			first = *at;
		likeness = max_t(int, likeness, *at == first ? ONE_SYMBOL : MIXED);
	}
	if (likeness == MIXED && alphabet->must_have &&
	    !memchr(line.begin, alphabet->must_have, length_of(line)))
		return ONE_SYMBOL;
	return likeness;
}

/* The line that begins at @at. The first row of a long string may follow its opening quotes. */
static struct line line_at(const u8 *at)
{
	static const char *const fences[] = { "\"\"\"", "'''", "`" };
	struct line line = without_indent(trimmed(at, line_end(at)));

	while (length_of(line) && line.end[-1] == '\r')
		line = trimmed(line.begin, line.end - 1);
	for (size_t i = 0; i < ARRAY_SIZE(fences); i++) {
		const u8 *fence = memmem(line.begin, length_of(line), fences[i], strlen(fences[i]));

		if (fence && memchr(line.begin, '=', fence - line.begin))
			line.begin = fence + strlen(fences[i]);
	}
	return line;
}

/* True for a number that is one of the maze's sides, even if it looks like a row, as 101 does. */
static bool is_side(const struct symbol_grid *grid, struct line line)
{
	u64 number;

	return parse_numbers(line.begin, line.end, &number, 1) == 1 &&
	       (number == grid->rows || number == grid->cols);
}

/* A line of numbers is a size or some endpoints, unless it has the shape of the line @beside it. */
static bool is_explained(const struct leftovers *leftovers, struct line line, struct line beside)
{
	const struct symbol_grid *grid = leftovers->counts->grid;
	const struct row_layout *layout = leftovers->layout;
	u32 labels;

	/* Rows in brackets belong to an array, and those are judged as a whole. */
	if (layout->is_array && holds_any(line, BRACKETS))
		return true;
	if (layout->rows.count && is_header(layout->dialect, line, &labels) && labels >= grid->cols)
		return true;
	if (!is_number_line(line))
		return false;
	if (is_number_pair(line) && grid->cols != 2)
		return true;
	if (is_side(grid, line) || length_of(line) < LEAST_LENGTH)
		return true;
	if (layout->rows.count && length_of(line) == length_of(without_indent(*layout->rows.at)))
		return is_number_pair(line) && length_of(beside) != length_of(line);
	return length_of(beside) != length_of(line) || !likeness_of(&leftovers->firm, beside);
}

/* How much a line that is left out looks like a row. Other symbols count only in equal lines. */
static enum likeness judge_line(const struct leftovers *leftovers, struct line above,
				struct line line, struct line below)
{
	const struct line beside = length_of(above) == length_of(line) ? above : below;
	enum likeness likeness = likeness_of(&leftovers->own, line);

	if (likeness != MIXED && length_of(line) >= LEAST_LENGTH &&
	    length_of(beside) == length_of(line) && likeness_of(&leftovers->firm, beside))
		likeness = max_t(int, likeness, likeness_of(&leftovers->firm, line));
	return likeness && is_explained(leftovers, line, beside) ? NO_ROW : likeness;
}

/**
 * struct findings - the rows that have been found outside the maze
 * @first: the first that is mixed, or NULL
 * @groups: how many groups of them have been suggested
 */
struct findings {
	const u8 *first;
	u32 groups;
};

static void end_group(struct source *source, struct findings *findings, struct line group)
{
	if (findings->groups++ < MOST_CHOICES && memchr(group.begin, '\n', length_of(group)))
		choose_lines(suggest(source), source, group);
}

/* Looks at the lines of @text, and suggests each group of them that could be a maze. */
static void find_rows_in(const struct leftovers *leftovers, struct line text,
			 struct findings *findings)
{
	struct source *source = leftovers->counts->source;
	struct line above = {}, group = {};
	bool is_mixed = false;

	for (const u8 *at = text.begin; at < text.end; at = line_end(at) + 1) {
		const u8 *next = line_end(at) + 1;
		const struct line line = line_at(at);
		const struct line below = next < text.end ? line_at(next) : (struct line){};
		const enum likeness likeness = judge_line(leftovers, above, line, below);

		if (likeness) {
			group = (struct line){ group.begin ?: line.begin, line.end, 0 };
			is_mixed |= likeness == MIXED;
		}
		if (likeness == MIXED && !findings->first)
			findings->first = line.begin;
		if (!likeness || next >= text.end) {
			if (is_mixed)
				end_group(source, findings, group);
			group = (struct line){};
			is_mixed = false;
		}
		above = line;
	}
}

static bool is_like_maze(const struct leftovers *leftovers, const struct block *array)
{
	bool own = true, firm = true, mixed = false;

	for (u32 i = 0; i < array->lines.count; i++) {
		const enum likeness by_own = likeness_of(&leftovers->own, array->lines.at[i]);
		const enum likeness by_firm = likeness_of(&leftovers->firm, array->lines.at[i]);

		own &= by_own != NO_ROW;
		firm &= by_firm != NO_ROW;
		mixed |= by_own == MIXED || by_firm == MIXED;
	}
	return (own || firm) && mixed;
}

/* Rows of two cells are moves or points, unless the array is called a maze. */
static bool is_list_of_pairs(const struct source *source, const struct block *array)
{
	const struct line name = { line_begin(source, array->whole.begin), array->whole.begin, 0 };

	return array->cols <= 2 && !contains(name, "maze") && !contains(name, "grid");
}

/* Finds the arrays that lie in @text and could be mazes. */
static void find_arrays_in(const struct leftovers *leftovers, const struct arrays *arrays,
			   struct line text, struct findings *findings)
{
	struct source *source = leftovers->counts->source;

	for (u32 i = 0; i < arrays->count; i++) {
		const struct block *array = &arrays->at[i];
		const u8 *begin = array->lines.at->begin;

		if (begin < text.begin || begin >= text.end || array->rows < 2 ||
		    is_list_of_pairs(source, array) || !is_like_maze(leftovers, array))
			continue;
		if (!findings->first)
			findings->first = begin;
		choose_lines(suggest(source), source, array->whole);
	}
}

/* A row of one symbol may be an ornament, unless only a scrap of a line parts it from the maze. */
static const u8 *find_cut_off_row(const struct leftovers *leftovers, struct lines lines)
{
	const struct row_layout *layout = leftovers->layout;

	for (u32 i = 0; layout->rows.count && !layout->is_array && i + 2 < lines.count; i++) {
		const struct line *three = lines.at + i;
		const bool is_above = three[2].begin == layout->rows.at->begin;
		const bool is_below = three[0].end == layout->whole.end;
		const struct line row = three[is_above ? 0 : 2];

		if ((is_above || is_below) && length_of(three[1]) && !is_wordy(three[1]) &&
		    !is_number_line(three[1]) && !is_number_line(row) &&
		    count_cells(layout->dialect, row) == layout->skip + layout->cols &&
		    likeness_of(&leftovers->own, without_indent(row)))
			return three[1].begin;
	}
	return NULL;
}

/* Where @line has a whole row among its words, as in "Maze: S#." or "S#. <- start", or NULL. */
static const u8 *find_row_among_words(const struct leftovers *leftovers, struct line line)
{
	const struct row_layout *layout = leftovers->layout;
	const size_t width = length_of(without_indent(*layout->rows.at));
	const struct line head = {
		line.begin, line.begin + min_t(size_t, width, length_of(line)), 0
	};
	const u8 *part = leftovers->own.part;
	u32 labels;

	if (is_header(layout->dialect, line, &labels) && labels >= layout->cols)
		return NULL;
	if (length_of(line) > width && width >= LEAST_LENGTH && is_blank(*head.end) &&
	    likeness_of(&leftovers->own, head) == MIXED && !is_number_pair(head))
		return line.begin;
	for (const u8 *at = line.begin; at < line.end; at++) {
		struct line row = { at, at, 0 };

		if (part[*at] != CELL || *at == ' ')
			continue;
		for (; at < line.end && part[*at] != FOREIGN; at++)
			if (part[*at] == CELL && *at != ' ')
				row.end = at + 1;
		if (length_of(row) >= LEAST_LENGTH && !is_number_pair(row) &&
		    !is_side(leftovers->counts->grid, row) &&
		    count_cells(layout->dialect, row) == layout->cols &&
		    likeness_of(&leftovers->own, row) == MIXED &&
		    (layout->dialect->separator || !memchr(row.begin, ' ', length_of(row))))
			return row.begin;
	}
	return NULL;
}

static bool has_text(struct line text)
{
	return length_of(text) && !has_only(text, " \t\r\n");
}

static int check_leftovers(const struct leftovers *leftovers)
{
	struct source *source = leftovers->counts->source;
	const struct line whole = leftovers->whole;
	const u8 *end = source->text + source->size, *last = line_end(whole.end), *cut_off;
	const u8 *past_last_cell = whole.end < end ? whole.end + 1 : end;
	const struct line before = { source->text, line_begin(source, whole.begin), 0 };
	const struct line after = { last + (last < end), end, 0 };
	const u32 suggested = source->diagnosis->suggestion_count;
	struct findings findings = {};
	struct arrays arrays = {};

	if (source->decoded && (has_text((struct line){ source->text, whole.begin, 0 }) ||
				has_text((struct line){ past_last_cell, end, 0 })))
		find_arrays(source, &arrays);
	find_rows_in(leftovers, before, &findings);
	find_arrays_in(leftovers, &arrays, (struct line){ source->text, whole.begin, 0 },
		       &findings);
	choose_lines(suggest(source), source, whole);
	find_rows_in(leftovers, after, &findings);
	find_arrays_in(leftovers, &arrays, (struct line){ whole.end, end, 0 }, &findings);
	arrays_free(&arrays);
	if (findings.first)
		return refuse(source, findings.first, "%s lines %u to %u; give --lines",
			      "this looks like a row of a maze, but lies apart from the one in",
			      source_line(source, whole.begin), source_line(source, whole.end));
	cut_off = find_cut_off_row(leftovers, source->lines);
	if (cut_off)
		return refuse(source, cut_off, "this is no row, yet the line beyond it is one; %s",
			      "mend it, or give --lines");
	if (leftovers->layout->rows.count && !leftovers->layout->is_array) {
		const u8 *above = length_of(before) ? line_begin(source, before.end - 1) : end;
		const u8 *row = find_row_among_words(leftovers, line_at(above)) ?:
				find_row_among_words(leftovers, line_at(after.begin));

		if (row) {
			/* The lines that have been found would be a maze without that row. */
			source->diagnosis->suggestion_count = suggested;
			return refuse(source, row, "this looks like a row, but has words beside %s",
				      "it; take those away, or give --lines to leave it out");
		}
	}

	source->diagnosis->suggestion_count = suggested;
	if (!has_text(before) && !has_text(after))
		return STATUS_OK;
	if (!source->options->lines.first && !leftovers->layout->is_plain)
		choose_lines(guessed(source, "which lines are the maze"), source, whole);
	return STATUS_OK;
}

/* Tells the user which lines are the maze, if there is anything on the others. */
static void note_lines(struct source *source, struct line span)
{
	const u8 *text = source->text, *after = line_end(span.end);

	if (line_end(text + strspn((const char *)text, " \t\n")) < span.begin ||
	    after[strspn((const char *)after, " \t\n")])
		assume(source, "the maze is lines %u to %u", source_line(source, span.begin),
		       source_line(source, span.end));
}

/* A list that has been folded, and an array in one pair of brackets, are one maze in any case. */
static int check_rows(const struct symbol_counts *counts, const struct row_layout *layout,
		      struct symbol_grid *grid)
{
	struct source *source = counts->source;
	const bool is_enclosed = layout->whole.begin != grid->span.begin;
	bool has_size = false;
	int status;

	status = layout->is_array ? STATUS_OK : check_size_line(source, layout, grid, &has_size);
	if (status)
		return status;
	if (source->options->lines.first)
		return STATUS_OK;
	status = check_scraps(counts, layout);
	if (status)
		return status;
	note_lines(source, grid->span);
	if (is_enclosed || grid->rows != layout->rows.count)
		return STATUS_OK;
	return check_gaps(counts, layout, has_size);
}

int check_nothing_is_lost(const struct symbol_counts *counts, const struct row_layout *layout,
			  struct symbol_grid *grid)
{
	struct leftovers leftovers = {
		.counts = counts,
		.layout = layout,
		.whole = layout->rows.count ? layout->whole : grid->span,
		.own = own_alphabet(counts, layout),
	};
	int status;

	set_parts(&leftovers.firm, PUNCTUATION, BETWEEN);
	set_parts(&leftovers.firm, FIRM_SYMBOLS, CELL);
	leftovers.firm.part[SYMBOL_BLOCK] = CELL;
	status = check_leftovers(&leftovers);
	if (status)
		return status;
	if (!layout->rows.count)
		return has_only_sides(grid) ? check_stacked_sides(counts->source, grid) : STATUS_OK;
	status = check_side_by_side(counts->source, layout);
	if (status)
		return status;
	return check_rows(counts, layout, grid);
}
