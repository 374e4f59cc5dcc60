// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Finds where a text's maze is, and its dialect: the largest run of lines that split alike. */
#include "block.h"

/* So many cells at the start of a line, of so many characters, tell what kind of line it is. */
#define SAMPLE_CELLS	16
#define LONGEST_CELL	64
/* A table has at most a title and a footer that are as wide as its rows. */
#define MOST_WIDE_TITLES	2

/* How many of a line's first few items are not empty, and how many of those are like @cells. */
struct sample {
	u32 items;
	u32 cells;
};

/* A spreadsheet saves every cell of a row, even empty ones at its end. Other dialects give 0. */
u32 sheet_cells(const struct dialect *dialect, struct line line)
{
	const u8 *end = line.end + line.blanks;
	u32 count = 1;

	if (!dialect->separator || !is_one_of(dialect->separator, ",;\t"))
		return 0;
	if (is_regular(dialect, line) && !line.blanks)
		return length_of(line) / 2 + 1;
	for (const u8 *at = line.begin; at < end; at++)
		count += *at == dialect->separator;
	return count;
}

bool is_as_wide(const struct block *block, struct line line)
{
	return count_cells(block->dialect, line) == block->cols ||
	       (block->sheet_cols > 1 && sheet_cells(block->dialect, line) == block->sheet_cols);
}

/* A cell is a character, a number or a word that a flag names. So is a word that comes again. */
static struct sample sample_of(const struct source *source, const struct dialect *dialect,
			       struct line line)
{
	struct splitter splitter = { dialect, line, {} };
	struct sample sample = {};
	struct line before = {};

	/* A line without a separator is one long cell, so do not go looking for its end. */
	splitter.rest.end = line.begin +
			    min_t(size_t, length_of(line), LONGEST_CELL * SAMPLE_CELLS);
	for (; sample.items < SAMPLE_CELLS && next_cell(&splitter); before = splitter.cell) {
		const struct line cell = splitter.cell;

		if (!length_of(cell))
			continue;
		sample.items++;
		sample.cells += text_is_cell(&source->symbols, cell.begin, length_of(cell)) ||
				(before.begin && length_of(cell) == length_of(before) &&
				 !memcmp(cell.begin, before.begin, length_of(cell)));
	}
	return sample;
}

/* A spreadsheet's row may have just one item among its empty cells. */
static bool has_several(const struct dialect *dialect, struct line line, struct sample sample)
{
	return sample.items >= 2 || (sample.items && sheet_cells(dialect, line) > 1);
}

bool is_mostly_cells(const struct source *source, const struct dialect *dialect, struct line line)
{
	const struct sample sample = sample_of(source, dialect, line);

	return has_several(dialect, line, sample) && is_over(sample.cells, HALF, sample.items);
}

static bool is_all_cells(const struct source *source, const struct dialect *dialect,
			 struct line line)
{
	const struct sample sample = sample_of(source, dialect, line);

	return has_several(dialect, line, sample) && sample.cells == sample.items;
}

/* True for a line such as +---+---+ between a table's rows. */
bool is_ruled(struct line line)
{
	line = without_indent(line);
	return has_only(line, "+-=|: ") && (contains(line, "--") || contains(line, "==") ||
					    contains(line, ":-") || contains(line, "-:"));
}

bool is_empty_line(const struct dialect *dialect, struct line line)
{
	const char separator[] = { (char)dialect->separator, ' ', '\t', '"', '\0' };

	if (!dialect->separator)
		return !length_of(line);
	return has_only(line, separator) || is_ruled(line);
}

/* Any two lines that agree count for more than one alone, and one row for more than a size. */
static size_t rank_of(const struct block *run)
{
	if (run->rows != 1)
		return run->rows ? run->size + MAZE_MAX_SIDE : 0;
	return min_t(size_t, run->size, is_number_line(*run->lines.at) ? 2 : MAZE_MAX_SIDE);
}

static bool is_larger(const struct block *one, const struct block *other)
{
	return rank_of(one) > rank_of(other);
}

/* Words count for little, and so do pairs of numbers, which are more often the cells of a path. */
static size_t size_of(const struct source *source, const struct dialect *dialect, struct line line)
{
	if (is_wordy(line) && (!dialect->separator || !is_all_cells(source, dialect, line)))
		return 1;
	if (is_number_pair(line))
		return 1;
	return length_of(without_indent(line));
}

static struct block run_in(const struct source *source, const struct dialect *dialect,
			   struct lines lines)
{
	struct block best = { .dialect = dialect }, run = best;

	for (u32 i = 0; i < lines.count; i++) {
		struct line *line = &lines.at[i];
		u32 cols = 0;

		if (is_empty_line(dialect, *line))
			continue;
		if (!dialect->separator || is_mostly_cells(source, dialect, *line))
			cols = count_cells(dialect, *line);
		if (!cols || !run.rows || (cols != run.cols && !is_as_wide(&run, *line)))
			run = (struct block){
				.lines.at = line, .dialect = dialect,
				.sheet_cols = cols ? sheet_cells(dialect, *line) : 0,
			};
		run.cols = max_t(u32, run.cols, cols);
		if (!cols || (dialect->separator && cols < 2 && run.sheet_cols < 2))
			continue;
		run.lines.count = line + 1 - run.lines.at;
		run.rows++;
		run.size += size_of(source, dialect, *line);
		if (is_larger(&run, &best))
			best = run;
	}
	return best;
}

static bool holds_line(const struct block *block, const struct line *line)
{
	return line >= block->lines.at && line < block->lines.at + block->lines.count;
}

/* Between walls and two markers alone, blanks are the floor and separate nothing. */
static bool lacks_floor(struct lines rows)
{
	u32 others = 0;
	u8 wall = 0;

	for (u32 i = 0; i < rows.count && others <= ENDS; i++) {
		for (const u8 *at = rows.at[i].begin; at < rows.at[i].end; at++) {
			if (!wall && (is_one_of(*at, WALL_SYMBOLS) || *at == SYMBOL_BLOCK))
				wall = *at;
			if (*at != wall && *at != ' ')
				others += is_one_of(*at, START_LETTERS GOAL_LETTERS) ? 1 : ENDS + 1;
		}
	}
	return others <= ENDS;
}

/*
 * The rows of a table often have one width, so they are a drawing's run too, perhaps with a title
 * of that width. But if the drawing has more rows, the separator was one of its symbols.
 */
static bool is_table(const struct block *table, const struct block *drawing)
{
	const struct line *first = table->lines.at;
	u32 others = 0, labels;

	if (!table->rows || !holds_line(drawing, first))
		return table->rows && !is_larger(drawing, table);
	/* Where blanks part the cells, a bar before them belongs to a frame. */
	if (table->dialect == blanks_dialect && is_ruled(*drawing->lines.at) &&
	    *without_indent(*first).begin == '|')
		return false;
	for (u32 i = 0; i < drawing->lines.count; i++) {
		const struct line *line = &drawing->lines.at[i];

		if (holds_line(table, line) || !length_of(*line) || is_ruled(*line))
			continue;
		if (!is_wordy(*line) && !is_number_line(*line) &&
		    !is_header(table->dialect, *line, &labels) &&
		    memchr(first->begin, *without_indent(*line).begin, length_of(*first)))
			return false;
		others++;
	}
	return others <= MOST_WIDE_TITLES && others < table->rows;
}

struct block largest_run(const struct source *source, struct lines lines)
{
	const struct block drawing = run_in(source, drawing_dialect, lines);
	struct block table = {};

	for (const struct dialect *dialect = dialects; dialect->separator; dialect++) {
		struct block run;

		if (!memchr(source->text, dialect->separator, source->size))
			continue;
		run = run_in(source, dialect, lines);
		if (is_larger(&run, &table) &&
		    (dialect != blanks_dialect || !lacks_floor(run.lines)))
			table = run;
	}
	return is_table(&table, &drawing) ? table : drawing;
}
