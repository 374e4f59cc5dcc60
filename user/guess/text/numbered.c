// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A row's number may be written in another way than its cells, as in "Row 1: 0,1,0" or "1 #..#".
 * Such numbers are cut off before the rows are split. Those that are cells are left to labels.c.
 */
#include "block.h"

/* Without a colon or a bar after them, so many numbers may count up by chance. */
#define FEW_ROWS	2
/* So many digits after a number may be a second number. */
#define FEW_CELLS	2

/**
 * struct label - the number before a row
 * @number: its value, or -1 if the line has none
 * @length: the characters that it takes from the line's beginning, with its word and its @mark
 * @mark: the colon or the bar after it, or 0
 */
struct label {
	long number;
	size_t length;
	u8 mark;
};

/* True if a number and a blank before @cells cannot be one more of them. */
static bool stands_apart(struct line cells)
{
	if (is_one_of(*cells.begin, ",;\t|&/:"))
		return false;
	for (const u8 *at = cells.begin; at < cells.end; at++)
		if (*at == ' ' && !is_one_of(at[-1], ",;"))
			return !holds_any(cells, DIGITS);
	return length_of(cells) > FEW_CELLS || !holds_any(cells, DIGITS);
}

static struct label label_of(const struct source *source, struct line line)
{
	const u8 *at = without_indent(line).begin, *mark;
	struct label label = { .number = -1 };
	long number;

	if (starts_with(at, "row"))
		at += strlen("row") + strspn((const char *)at + strlen("row"), " _");
	if (at >= line.end || !is_digit(*at))
		return label;
	number = strtol((const char *)at, (char **)&at, 10);
	mark = at + strspn((const char *)at, " ");
	if (mark < line.end && is_one_of(*mark, ":|") &&
	    !memchr(mark + 1, *mark, line.end - mark - 1))
		return (struct label){ number, mark + 1 - line.begin, *mark };
	if (at < line.end && (source->options->costs || mark == at ||
			      !stands_apart((struct line){ mark, line.end, 0 })))
		return label;
	return (struct label){ number, at - line.begin, 0 };
}

/* A mark shows a number to be a label, even if some have been skipped. */
static bool follows(struct label above, struct label own)
{
	return above.number >= 0 && own.mark == above.mark &&
	       (own.mark ? own.number > above.number : own.number - 1 == above.number);
}

/* The last line to which the numbers count on from @edge: upward for a @step of -1, or down. */
static struct line *last_numbered(const struct source *source, struct line *edge, int step)
{
	const struct lines all = source->lines;

	for (long i = edge - all.at + step; i >= 0 && i < all.count; i += step) {
		struct line *line = all.at + i;

		if (!length_of(*line))
			continue;
		if (!follows(label_of(source, *(step < 0 ? line : edge)),
			     label_of(source, *(step < 0 ? edge : line))))
			break;
		edge = line;
	}
	return edge;
}

/* The lines round the middle of @run whose numbers count up, if that can be no chance. */
static struct lines numbered_round(const struct source *source, struct lines run)
{
	struct line *first = run.at + run.count / 2, *last;
	struct label label;

	while (first > run.at && !length_of(*first))
		first--;
	last = last_numbered(source, first, 1);
	first = last_numbered(source, first, -1);
	label = label_of(source, *first);
	if (label.mark ? first == last : label.number > 1 || last - first < FEW_ROWS)
		return (struct lines){};
	return (struct lines){ first, last + 1 - first };
}

static bool are_only_numbers(const struct source *source, struct lines rows)
{
	for (u32 i = 0; i < rows.count; i++)
		if (label_of(source, rows.at[i]).length < length_of(rows.at[i]))
			return false;
	return true;
}

/* How many columns @line numbers, as "0 1 2" and "012" do, or 0. */
static u32 columns_in_ruler(struct line line)
{
	u32 labels;

	if (is_header(blanks_dialect, line, &labels))
		return labels;
	return starts_with(line.begin, "012") || starts_with(line.begin, "123") ? length_of(line) :
										  0;
}

/*
 * Cuts off the first @margin characters of each row, or just its label if cells begin sooner.
 * Returns true if a short label was taken to be padded, though the blanks may as well be cells.
 */
static bool cut_labels(const struct source *source, struct lines rows, size_t margin)
{
	const struct line last = rows.at[rows.count - 1];
	const size_t longest = label_of(source, last).length;
	bool is_aligned = true, has_gap = true, is_padded = false, are_as_wide = true;
	u32 at_margin = 0;

	for (u32 i = 0; i < rows.count; i++) {
		size_t col = label_of(source, rows.at[i]).length;

		is_padded |= col && col < longest;
		are_as_wide &= length_of(rows.at[i]) + rows.at[i].blanks - col ==
			       length_of(last) + last.blanks - longest;
		at_margin += !is_blank(character_at(rows.at[i], margin));
		has_gap &= is_blank(character_at(rows.at[i], col));
		for (; col < margin; col++)
			is_aligned &= is_blank(character_at(rows.at[i], col));
	}
	/* If every row has the same width after its label, no short label has been padded. */
	is_aligned &= !(is_padded && are_as_wide);
	for (struct line *row = rows.at; row < rows.at + rows.count; row++) {
		const size_t label = label_of(source, *row).length;
		const size_t cut = is_aligned ? max_t(size_t, margin, label) : label + has_gap;
		const size_t symbols = min_t(size_t, cut, length_of(*row));

		row->begin += symbols;
		row->blanks -= min_t(size_t, cut - symbols, row->blanks);
	}
	return is_aligned && is_padded && is_at_most(at_margin, HALF, rows.count);
}

bool strip_row_numbers(const struct source *source, struct block *block)
{
	const struct lines rows = numbered_round(source, block->lines);
	struct line above, ruler, whole;
	size_t margin;
	bool may_be_shifted;
	u32 cols;

	/* A key such as "1: wall" may be as wide as the rows, and a list may count up. */
	if (is_at_most(rows.count, HALF, block->lines.count) || are_only_numbers(source, rows))
		return false;
	above = rows.at > source->lines.at ? rows.at[-1] : (struct line){};
	ruler = without_indent(above);
	cols = length_of(ruler) ? columns_in_ruler(ruler) : 0;
	whole = (struct line){ cols ? above.begin : rows.at->begin, span_of(rows).end, 0 };
	margin = label_of(source, rows.at[rows.count - 1]).length + 1;
	if (cols && is_digit(*ruler.begin))
		margin = max_t(size_t, margin - 1, ruler.begin - above.begin);
	may_be_shifted = cut_labels(source, rows, margin);

	*block = largest_run(source, rows);
	/* Between walls and markers alone, uneven blanks are the floor of a drawing. */
	if (block->dialect == blanks_dialect && (block->rows < rows.count || block->cols < cols)) {
		block->dialect = drawing_dialect;
		for (u32 i = 0; i < rows.count; i++)
			if (holds_any(rows.at[i], DIGITS "."))
				block->dialect = blanks_dialect;
	}
	block->lines = rows;
	block->whole = whole;
	block->is_numbered = true;
	block->may_be_shifted = may_be_shifted;
	block->ruled_cols = cols;
	block->ruled_width = cols && !block->dialect->separator ? length_of(ruler) : 0;
	block->keeps_blanks = block->ruled_width;
	return true;
}

/*
 * Where blanks are the floor, they may not show where the cells begin. Nor does a single column of
 * them show that the cells are spaced out, or a pattern of them that is out of step with the gap.
 */
int check_row_numbers(struct source *source, const struct block *block,
		      const struct row_layout *layout)
{
	bool may_be_spaced;

	if (!block->is_numbered || !layout->pads_rows || block->ruled_cols || source->options->cols)
		return STATUS_OK;
	may_be_spaced = layout->is_spaced ? layout->cols <= FEW_CELLS || layout->skip % 2 :
					    is_spaced(layout, layout->skip);
	if (!block->may_be_shifted && !may_be_spaced)
		return STATUS_OK;
	return refuse(source, layout->rows.at->begin, "%s; %s",
		      "the blanks after the rows' numbers may be gaps, or floor",
		      "take the numbers off, or write the floor as dots");
}
