// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Which of a block's blanks are cells: those before the rows, between the cells, and after them. */
#include "block.h"

/* So many rows, and so many cells of each, tell what the blanks are. */
#define SAMPLE_ROWS	64
#define SAMPLE_COLS	1024
/* A grid of hexagons shows only with so many rows and columns. */
#define LEAST_HEXAGONS	3

/**
 * struct blanks - what a block's blank cells are
 * @indent: the blank cells before each row, which are no part of the maze
 * @are_floor: the other blanks are the floor, so rows may have lost some at their ends
 * @has_side: there is something down most of the left side
 * @has_zeroes: it is a grid of numbers, in which an empty cell is an error
 * @rows: the lines that are not empty
 * @widest: the cells of the longest row, with its indent
 */
struct blanks {
	u32 indent;
	bool are_floor;
	bool has_side;
	bool has_zeroes;
	u32 rows;
	u32 widest;
};

/* Blanks are the floor if they outnumber every symbol but one, or if there is only one. */
static void weigh_blanks(const struct block *block, bool costs, struct blanks *blanks)
{
	size_t counts[SYMBOLS] = {}, blank_count = 0, at_ends = 0;
	u32 commoner = 0;

	for (u32 i = 0; i < block->lines.count; i += 1 + block->lines.count / SAMPLE_ROWS) {
		struct splitter splitter = { block->dialect, block->lines.at[i], {} };

		if (is_empty_line(block->dialect, splitter.rest))
			continue;
		for (u32 col = 0; col < SAMPLE_COLS && next_cell(&splitter); col++) {
			if (length_of(splitter.cell))
				counts[*splitter.cell.begin] += col || !block->has_index;
			else
				blank_count += col >= blanks->indent;
		}
		if (block->sheet_cols)
			at_ends += block->sheet_cols -
				   min_t(u32, block->sheet_cols,
					 count_cells(block->dialect, block->lines.at[i]));
	}
	/* Beside another floor, a sheet's empty cells at the ends of rows are only stray. */
	for (const char *floor = OPEN_SYMBOLS "0"; *floor; floor++)
		if (counts[(u8)*floor])
			at_ends = 0;
	blank_count += at_ends;
	for (u32 symbol = 0; symbol < SYMBOLS; symbol++)
		commoner += counts[symbol] > max_t(size_t, blank_count, 1);
	blanks->has_zeroes = block->dialect->separator && counts['0'];
	/* Without a single blank, a short row of 0s or dots is a fault rather than trimmed. */
	if (!blank_count && (block->dialect->separator || costs || counts['0'] || counts['.']))
		return;
	blanks->are_floor = commoner < 2 && !blanks->has_zeroes;
}

static struct blanks blanks_of(const struct block *block, bool costs)
{
	struct blanks blanks = { .indent = UINT32_MAX, .widest = block->ruled_width };
	u32 at_indent = 0;

	for (u32 i = 0; i < block->lines.count; i++) {
		const struct line line = block->lines.at[i];
		const u32 indent = leading_blanks(block->dialect, line);

		if (is_empty_line(block->dialect, line))
			continue;
		at_indent = indent < blanks.indent ? 1 : at_indent + (indent == blanks.indent);
		blanks.indent = min_t(u32, blanks.indent, indent);
		blanks.widest = max_t(u32, blanks.widest, count_cells(block->dialect, line));
		blanks.rows++;
	}
	weigh_blanks(block, costs, &blanks);
	blanks.has_side = is_over(at_indent, HALF, blanks.rows);
	if (block->keeps_blanks || !blanks.rows || (blanks.are_floor && !blanks.has_side))
		blanks.indent = 0;
	return blanks;
}

/* True for an empty line that has a blank for each of about @cols cells. */
bool is_blank_row(const struct dialect *dialect, struct line line, u32 cols)
{
	return is_empty_line(dialect, line) && !memchr(line.begin, '-', length_of(line)) &&
	       length_of(line) + line.blanks + 1 >= max_t(u32, cols, 2);
}

/* An empty line is a row of floor if it is spelled out, or if no wall runs down the left side. */
static bool is_row(const struct block *block, const struct blanks *blanks, struct line line)
{
	const bool is_double_spaced = block->lines.count >= 2 * blanks->rows - 1;

	if (!is_empty_line(block->dialect, line))
		return true;
	/* It is a row if a number has been cut off it. */
	if (block->is_numbered)
		return line.begin[-1] != '\n';
	if (!blanks->are_floor || memchr(line.begin, '-', length_of(line)))
		return false;
	if (is_blank_row(block->dialect, line, blanks->widest))
		return true;
	return !blanks->has_side && !is_double_spaced;
}

/* True if every second column of a drawing is blank from @first on, as if to space it out. */
bool is_spaced(const struct row_layout *layout, u32 first)
{
	if (layout->dialect->separator || layout->cols < 2)
		return false;
	for (u32 i = 0; i < layout->rows.count; i++) {
		const struct line row = layout->rows.at[i];

		for (size_t col = first; col < length_of(row); col += 2)
			if (row.begin[col] != ' ')
				return false;
	}
	return true;
}

static size_t typed_cells(const struct dialect *dialect, struct line row)
{
	return dialect->separator ? sheet_cells(dialect, row) : length_of(row) + row.blanks;
}

/* The cells in each row, blank ones at the end included, or 0 if the rows differ. */
static size_t typed_width(const struct row_layout *layout)
{
	const size_t width = typed_cells(layout->dialect, *layout->rows.at);

	for (u32 i = 1; i < layout->rows.count; i++)
		if (typed_cells(layout->dialect, layout->rows.at[i]) != width)
			return 0;
	return width;
}

/* The maze's columns, if the blanks that are typed after every row count too. */
static size_t typed_cols(const struct row_layout *layout)
{
	const size_t width = max_t(size_t, typed_width(layout), layout->skip) - layout->skip;

	return layout->is_spaced ? DIV_ROUND_UP(width, 2) : width;
}

/* Blanks after every row are taken to be stray, but they may be a last column of floor. */
static void doubt_last_column(struct source *source, const struct row_layout *layout)
{
	struct doubt *doubt = &source->diagnosis->doubts[DOUBT_LAST_COLUMN];
	const size_t typed = typed_cols(layout);

	if (!layout->pads_rows || typed <= layout->cols)
		return;
	doubt->is_raised = true;
	choose(&doubt->ours, READ_COLS, "%u", layout->cols);
	choose(&doubt->rival, READ_COLS, "%zu", typed);
}

static void doubt_first_column(struct source *source, const struct block *block,
			       const struct row_layout *layout)
{
	struct doubt *doubt = &source->diagnosis->doubts[DOUBT_FIRST_COLUMN];
	const u32 step = layout->is_spaced ? 2 : 1;

	if (block->has_index || layout->skip % step || !layout->pads_rows || !layout->skip)
		return;
	doubt->is_raised = true;
	choose(&doubt->ours, READ_COLS, "%u", layout->cols);
	choose(&doubt->rival, READ_COLS, "%u", layout->skip / step + layout->cols);
}

/* Blank rows above and below the others are taken to be stray, but they may be floor. */
static void doubt_blank_rows(struct source *source, const struct block *block,
			     const struct row_layout *layout)
{
	struct doubt *doubt = &source->diagnosis->doubts[DOUBT_BLANK_ROWS];
	const struct line *first = block->lines.at, *last = first + block->lines.count - 1;
	const struct lines all = source->lines;
	/* Some files have an empty line after every row. */
	const u32 rows = layout->rows.count;
	const long step = rows > 1 && block->lines.count == 2 * rows - 1 ? 2 : 1;

	if (!layout->pads_rows || source->options->lines.first || length_of(block->whole))
		return;
	while (first - all.at >= step && is_blank_row(block->dialect, first[-step], layout->cols))
		first -= step;
	while (all.at + all.count - last > step &&
	       is_blank_row(block->dialect, last[step], layout->cols))
		last += step;
	if (last - first < block->lines.count)
		return;
	doubt->is_raised = true;
	choose_lines(&doubt->ours, source, layout->whole);
	choose_lines(&doubt->rival, source, (struct line){ first->begin, last->end, 0 });
}

/* Where blanks are the floor, those between the columns or inside a frame may be floor too. */
static void doubt_spacing(struct source *source, const struct block *block,
			  const struct row_layout *layout, const struct blanks *blanks)
{
	const bool is_open = !layout->is_spaced && !blanks->has_side;
	struct doubt *doubt = &source->diagnosis->doubts[is_open ? DOUBT_FRAME : DOUBT_SPACING];

	if (!(layout->is_spaced || block->has_margin) || !layout->pads_rows || !block->keeps_blanks)
		return;
	doubt->is_raised = true;
	choose(&doubt->ours, READ_COLS, "%u", layout->cols);
	choose(&doubt->rival, READ_COLS, "%zu",
	       max_t(size_t, typed_width(layout), blanks->widest) + 2 * (size_t)block->has_margin);
}

/* A way round the maze may need the blanks on several of its sides. */
static void doubt_margin(struct source *source, const struct row_layout *layout)
{
	struct doubt *doubts = source->diagnosis->doubts, *doubt = &doubts[DOUBT_MARGIN];
	const bool first = doubts[DOUBT_FIRST_COLUMN].is_raised;
	const bool last = doubts[DOUBT_LAST_COLUMN].is_raised;

	if (first + last + doubts[DOUBT_BLANK_ROWS].is_raised < 2)
		return;
	*doubt = doubts[DOUBT_BLANK_ROWS];
	doubt->is_raised = true;
	choose(&doubt->ours, READ_COLS, "%u", layout->cols);
	choose(&doubt->rival, READ_COLS, "%zu",
	       last ? typed_width(layout) - (first ? 0 : layout->skip) :
		      layout->skip + layout->cols);
}

/* Changes what has been guessed about the blanks and labels, until the maze has @cols columns. */
static void obey_cols(const struct block *block, const struct blanks *blanks,
		      struct row_layout *layout, u32 cols)
{
	const u32 all = blanks->widest;

	if (cols == layout->cols)
		return;
	if (layout->is_spaced && cols == typed_cols(layout)) {
		layout->cols = cols;
		return;
	}
	if (layout->is_spaced && layout->skip % 2 == 0 && cols == DIV_ROUND_UP(all, 2))
		layout->skip = 0;
	else
		layout->is_spaced = false;
	/* Beside an index, more columns than are filled are the empty ones at the rows' ends. */
	if (cols == all || cols == typed_width(layout))
		layout->skip = block->has_index && cols < typed_width(layout);
	else if (cols + 1 == all && layout->dialect->separator && rows_are_numbered(block))
		layout->skip = 1;
	/* A list keeps its own width, since it is folded afterwards. */
	if (layout->rows.count > 1 && layout->cols > 1)
		layout->cols = cols;
}

static void restore_margin(struct row_layout *layout)
{
	for (struct line *row = layout->rows.at; row < layout->rows.at + layout->rows.count; row++)
		*row = (struct line){ row->begin - 1, row->end + 1, 0 };
	layout->is_spaced = false;
	layout->cols = length_of(*layout->rows.at);
}

void lay_out_block(struct source *source, const struct block *block, struct row_layout *layout)
{
	const struct blanks blanks = blanks_of(block, source->options->costs);
	const u32 stated = source->options->cols ?: block->ruled_cols;
	const u32 skip = blanks.indent + block->has_index;
	const u32 all = blanks.are_floor ? blanks.widest : block->cols;

	*layout = (struct row_layout){
		.rows.at = must(calloc(block->lines.count, sizeof(struct line))),
		.whole = length_of(block->whole) ? block->whole : span_of(block->lines),
		.dialect = block->dialect,
		.skip = skip,
		.cols = all - min_t(u32, all, skip),
		.pads_rows = blanks.are_floor,
		.allows_empty_cells = !blanks.has_zeroes && !source->options->costs,
		.is_numbered = block->is_numbered,
		.is_flat = block->is_flat,
	};
	for (u32 i = 0; i < block->lines.count; i++)
		if (is_row(block, &blanks, block->lines.at[i]) || !blanks.rows)
			layout->rows.at[layout->rows.count++] = block->lines.at[i];
	layout->is_spaced = is_spaced(layout, skip + 1);
	if (layout->is_spaced)
		layout->cols = DIV_ROUND_UP(layout->cols, 2);

	if (block->has_margin && stated == blanks.widest + 2) {
		restore_margin(layout);
		return;
	}
	doubt_blank_rows(source, block, layout);
	if (block->is_numbered && !source->options->cols)
		choose(guessed(source, "that the rows' numbers are no cells"), READ_COLS, "%u",
		       stated ?: layout->cols);
	if (stated) {
		obey_cols(block, &blanks, layout, stated);
		return;
	}
	doubt_first_column(source, block, layout);
	doubt_last_column(source, layout);
	doubt_margin(source, layout);
	doubt_spacing(source, block, layout, &blanks);
	if (skip || layout->is_spaced || layout->is_flat ||
	    (layout->pads_rows && (block->has_margin || typed_width(layout) != layout->cols)))
		choose(guessed(source, "how many columns the maze has"), READ_COLS, "%u",
		       layout->cols);
}

static size_t indent_of(struct line line)
{
	return without_indent(line).begin - line.begin;
}

/* In a grid of hexagons, every other row is shifted by half a cell. */
static bool is_hexagonal(const struct row_layout *layout)
{
	const struct line *rows = layout->rows.at;
	const bool has_labels = layout->dialect->separator && layout->skip;

	if (layout->rows.count < LEAST_HEXAGONS || layout->cols < LEAST_HEXAGONS || has_labels ||
	    layout->is_array || layout->dialect->separator == '\t')
		return false;
	for (u32 i = 0; i + 1 < layout->rows.count; i++) {
		if (!length_of(rows[i]) || indent_of(rows[i]) == indent_of(rows[i + 1]))
			return false;
		if (i && indent_of(rows[i - 1]) != indent_of(rows[i + 1]))
			return false;
		if (!layout->dialect->separator &&
		    (layout->is_spaced || !is_regular(blanks_dialect, without_indent(rows[i]))))
			return false;
	}
	return true;
}

int check_cells_are_square(struct source *source, const struct row_layout *layout)
{
	if (source->options->cols || !is_hexagonal(layout))
		return STATUS_OK;
	if (layout->pads_rows)
		choose(suggest(source), READ_COLS, "%u", layout->cols);
	return refuse(source, layout->rows.at[1].begin, "%s; only square cells are read",
		      "every other row is indented, as in a grid of hexagons");
}
