// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Decides which lines next to a run are rows too. The middle of the run shows what the maze's cells
 * are like. A line of such cells is a row, even a faulty one, and any other line is a title.
 */
#include <ctype.h>

#include "block.h"

/* So many cells of a line, and so many lines of a run, are looked at. */
#define SAMPLE		256
/* A word of a title has so many characters that the maze lacks, and a rule so many of one kind. */
#define WORD_LENGTH	3
/* Three labels in a row may be chance in a maze of several symbols, but five are not. */
#define FEW_LABELS	3
#define MANY_LABELS	5
/* So many rows may count up by chance. */
#define FEW_ROWS	3
/* A frame has a line above and below, and a bar and perhaps a space on either side. */
#define LEAST_FRAME_LINES	3
#define LEAST_FRAME_COLS	5

/**
 * struct alphabet - the cells that the rows so far have had
 * @seen: how often each has come, up to twice, by key_of()
 * @kinds: the different cells, not counting each row's first, which may be its number
 * @common: how many of those have come twice
 */
struct alphabet {
	u8 seen[SYMBOLS];
	u32 kinds;
	u32 common;
};

/**
 * struct survey - what one line is like
 * @fits: it has as many cells as a usual row
 * @cells: those that are not blank
 * @known: those that the alphabet has
 * @odd: those that differ from the line's first
 */
struct survey {
	bool fits;
	u32 cells;
	u32 known;
	u32 odd;
};

/* A character stands for itself, and a longer cell for a hash of its text. */
static u8 key_of(struct line cell)
{
	u32 hash = 0;

	for (const u8 *at = cell.begin; at < cell.end; at++)
		hash = hash * 31 + *at;
	return length_of(cell) == 1 ? hash : 128 + hash % 127;
}

static void learn(struct alphabet *alphabet, const struct block *block, struct line line)
{
	struct splitter splitter = { block->dialect, line, {} };
	u32 taken = 0;

	while (taken < SAMPLE && next_cell(&splitter)) {
		u8 *seen = &alphabet->seen[key_of(splitter.cell)];

		if (!length_of(splitter.cell) || (!taken++ && block->has_index) || *seen == 2)
			continue;
		alphabet->kinds += !*seen;
		alphabet->common += *seen;
		++*seen;
	}
}

static bool has_many_numbers(const struct source *source, const struct alphabet *alphabet)
{
	return source->options->costs || alphabet->common > 2;
}

static struct survey survey_of(const struct source *source, const struct block *block,
			       const struct alphabet *alphabet, struct line line)
{
	struct survey survey = { .fits = is_as_wide(block, line) };
	struct splitter splitter = { block->dialect, line, {} };
	u8 first = 0;

	while (survey.cells < SAMPLE && next_cell(&splitter)) {
		const u8 key = key_of(splitter.cell), *text = splitter.cell.begin;

		if (!length_of(splitter.cell) || *text == '\t')
			continue;
		first = survey.cells++ ? first : key;
		survey.odd += key != first;
		survey.known += alphabet->seen[key] ||
				(survey.fits && is_digit(*text) &&
				 has_many_numbers(source, alphabet));
	}
	return survey;
}

/*
 * A line of dashes could be a rule or a row. It is a rule if it juts out, or if the maze has other
 * symbols and the row @beside it has no two openings that the line could join.
 */
static bool is_rule(const struct block *block, const struct alphabet *alphabet, struct line line,
		    struct survey survey, struct survey beside)
{
	const u8 symbol = *without_indent(line).begin;

	if (survey.odd || survey.cells < WORD_LENGTH)
		return false;
	if (length_of(line) >= 2 * block->cols)
		return true;
	if (!is_one_of(symbol, RULE_SYMBOLS))
		return false;
	if (length_of(line) > block->cols + 1)
		return true;
	return !alphabet->seen[symbol] && alphabet->common >= 2 && beside.odd <= 1;
}

/* True for column labels with a gap, or a word, above the rows' own labels. */
static bool has_corner(const struct block *block, struct line line)
{
	u32 labels;

	if (!block->dialect->separator || !is_header(block->dialect, line, &labels))
		return false;
	return !is_digit(*line.begin) &&
	       labels + leading_blanks(block->dialect, *block->lines.at) < block->cols;
}

/* Column numbers could be a row of terrain by chance, unless an empty corner goes with them. */
static bool is_column_labels(const struct source *source, const struct block *block,
			     const struct alphabet *alphabet, struct line line)
{
	u32 labels;

	if (!block->dialect->separator || !is_header(block->dialect, line, &labels))
		return false;
	if (has_corner(block, line))
		return true;
	if (labels < FEW_LABELS)
		return false;
	/* Letters are no costs, unless a flag says so. */
	if (source->options->costs)
		return !source->options->terrain_count && !is_digit(*without_indent(line).begin);
	return !has_many_numbers(source, alphabet) &&
	       (labels >= MANY_LABELS || alphabet->kinds <= 2);
}

/* True if @line has at least @count of the @symbols. In a row they come early, so this is quick. */
static bool has_at_least(struct line line, u32 count, const char *symbols)
{
	for (const u8 *at = line.begin; at < line.end && count; at++)
		count -= is_one_of(*at, symbols);
	return !count;
}

static bool has_strange_word(struct survey survey)
{
	return survey.cells - survey.known >= WORD_LENGTH;
}

/* Letters and digits that the maze does not use, such as "MAZE 2". */
static bool is_caption(const struct source *source, struct line line, struct survey survey)
{
	u32 letters = 0;

	for (const u8 *at = line.begin; at < line.end; at++)
		letters += (source->symbols.letter[*at] || is_digit(*at)) &&
			   !is_one_of(*at, "SGXO01");
	return is_number_line(line) || (letters >= WORD_LENGTH && has_strange_word(survey) &&
					survey.odd >= 2);
}

static bool is_drawn_row(const struct source *source, const struct block *block, struct line line,
			 struct survey survey)
{
	const bool has_blanks = survey.cells < min_t(size_t, length_of(line), SAMPLE);

	if (source->options->costs && is_number_pair(line))
		return false;
	/* Words between blanks are a title, unless they follow a whole row. */
	if (has_blanks && is_wordy(line) && has_strange_word(survey))
		return length_of(line) > block->cols && line.begin[block->cols] == ' ' &&
		       survey.known >= block->cols;
	if (survey.fits && (has_at_least(line, 2, "#.") || !is_caption(source, line, survey)))
		return true;
	/* A start or a goal may be all that its row has. */
	if (survey.cells == 1 && length_of(line) <= block->cols && has_at_least(line, 1, "SGEAB"))
		return true;
	if (is_over(survey.known, HALF, survey.cells))
		return true;
	/* If just half of it is known, it is a row unless it is a short title such as "Q1". */
	return is_at_least(survey.known, HALF, survey.cells) &&
	       (!isalpha(*line.begin) || !is_digit(line.end[-1]) || survey.fits);
}

static bool is_table_row(const struct source *source, const struct block *block, struct line line,
			 struct survey survey)
{
	if (!survey.fits)
		return is_over(survey.known, HALF, survey.cells);
	/* A line of two numbers that no row uses is taken for the size, as in "7 11". */
	if (block->cols == 2 && is_number_line(line))
		return survey.known;
	return is_at_least(survey.known, HALF, survey.cells) ||
	       is_mostly_cells(source, block->dialect, line);
}

/* The block's first line for a @step of -1, or its last for 1. */
static struct line *edge_of(const struct block *block, int step)
{
	return block->lines.at + (step < 0 ? 0 : block->lines.count - 1);
}

/* Adds the rows above the block, for a @step of -1, or below it, for 1. */
static void grow(const struct source *source, struct block *block, struct alphabet *alphabet,
		 int step)
{
	struct line *edge = edge_of(block, step);
	const struct lines all = source->lines;
	struct survey beside = survey_of(source, block, alphabet, *edge);

	for (long i = edge - all.at + step; i >= 0 && i < all.count; i += step) {
		const struct line line = all.at[i];
		struct survey survey;

		if (is_empty_line(block->dialect, line))
			continue;
		survey = survey_of(source, block, alphabet, line);
		if (step < 0 && is_column_labels(source, block, alphabet, line))
			break;
		if (block->dialect->separator ? !is_table_row(source, block, line, survey) :
		    !is_drawn_row(source, block, line, survey) ||
		    is_rule(block, alphabet, line, survey, beside))
			break;
		block->lines.count += labs(all.at + i - edge);
		edge = all.at + i;
		if (step < 0)
			block->lines.at = edge;
		if (survey.fits && ++block->rows < SAMPLE)
			learn(alphabet, block, line);
		beside = survey;
	}
}

/* Drops the line at one edge of the block, and the empty ones beside it. */
static void peel(struct block *block, int step)
{
	do {
		block->lines.at += step < 0;
		block->lines.count--;
	} while (block->lines.count > 1 && is_empty_line(block->dialect, *edge_of(block, step)));
}

/* A line of the wrong width is no row if it stands apart from the others, or gives a size. */
static void peel_misfits(struct block *block, int step, bool may_be_size)
{
	while (block->lines.count > 1) {
		const struct line *edge = edge_of(block, step);
		const bool double_spaced = block->lines.count >= 2 * block->rows;

		if (is_as_wide(block, *edge))
			return;
		if (!(may_be_size && is_number_line(*edge)) &&
		    (double_spaced || !is_empty_line(block->dialect, edge[-step])))
			return;
		peel(block, step);
	}
}

/* A closed frame of +, - and | is no part of the maze, and nor is a space down both its sides. */
static bool strip_frame(struct block *block)
{
	struct line *first = block->lines.at, *last = first + block->lines.count - 1;
	u32 margin = 2;

	if (block->lines.count < LEAST_FRAME_LINES || block->cols < LEAST_FRAME_COLS ||
	    !has_only(*first, " +-") || !has_only(*last, " +-"))
		return false;
	for (const struct line *line = first + 1; line < last; line++) {
		const struct line row = without_indent(*line);

		if (length_of(row) < LEAST_FRAME_COLS || *row.begin != '|' || row.end[-1] != '|')
			return false;
		if (row.begin[1] != ' ' || row.end[-2] != ' ')
			margin = 1;
	}
	block->whole = span_of(block->lines);
	for (struct line *line = first + 1; line < last; line++)
		*line = (struct line){ without_indent(*line).begin + margin, line->end - margin,
				       0 };
	block->lines = (struct lines){ first + 1, block->lines.count - 2 };
	block->cols = length_of(first[1]);
	block->keeps_blanks = true;
	block->has_margin = margin > 1;
	return true;
}

/* The top and the bottom of a run may be titles that are as wide as its rows by chance. */
static void keep_middle_half(struct block *block)
{
	for (u32 quarter = block->rows < FEW_ROWS ? 0 : (block->rows + 2) / 4; quarter--;) {
		peel(block, -1);
		peel(block, 1);
		block->rows -= 2;
	}
}

void complete_block(const struct source *source, struct block *block)
{
	struct alphabet alphabet = {};
	const struct line *above;

	if (block->is_numbered || (!block->dialect->separator && strip_frame(block)))
		return;
	keep_middle_half(block);
	block->has_index = block->dialect->separator && block->rows > 1 && rows_are_numbered(block);
	for (u32 i = 0; i < block->lines.count; i += 1 + block->lines.count / SAMPLE)
		learn(&alphabet, block, block->lines.at[i]);
	grow(source, block, &alphabet, -1);
	grow(source, block, &alphabet, 1);

	peel_misfits(block, -1, true);
	for (above = block->lines.at; above > source->lines.at && !length_of(*--above);)
		;
	peel_misfits(block, 1, above < block->lines.at && is_number_line(*above));
	block->has_index = block->dialect->separator && rows_are_numbered(block) &&
			   first_number(block) <= 1 &&
			   (has_corner(block, *above) ||
			    (block->rows > FEW_ROWS && !has_many_numbers(source, &alphabet)));
}
