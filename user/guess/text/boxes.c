// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A ruled table, or one of Markdown, has a bar on both sides of every cell. So it shows all its
 * rows and columns, even the empty ones.
 */
#include "block.h"

/* Two cells take three bars. With only two, the lines are a frame. */
#define LEAST_BARS	3
/* So many labels, or numbered rows, could be cells by chance. */
#define FEW_LABELS	2
#define FEW_ROWS	3

static bool is_in_table(struct line line)
{
	return is_ruled(line) || !length_of(line) || line.end[-1] == '|';
}

static u32 count_bars(struct line line)
{
	u32 bars = 0;

	for (const u8 *at = line.begin; at < line.end; at++)
		bars += *at == '|';
	return bars;
}

/* The lines of the table that has a line of @run in it, with its rules and any empty lines. */
static struct lines table_round(const struct source *source, const struct block *run)
{
	const struct lines all = source->lines;
	struct line *first = run->lines.at + run->lines.count / 2, *end = first;

	while (end < all.at + all.count && is_in_table(*end))
		end++;
	while (end > first && first > all.at && is_in_table(first[-1]))
		first--;
	while (first < end && !length_of(*first))
		first++;
	while (first < end && !length_of(end[-1]))
		end--;
	return (struct lines){ first, end - first };
}

/* Markdown has a line of dashes below its first, and one dash a cell will do. */
static bool is_markdown(struct lines table)
{
	return table.count > 1 && !is_ruled(table.at[0]) && has_only(table.at[1], "-|: ") &&
	       contains(table.at[1], "-");
}

static bool has_header(const struct source *source, const struct row_layout *layout, bool markdown,
		       u32 *labels)
{
	const struct line top = *layout->rows.at;

	*labels = 0;
	if (markdown && has_only(top, "| "))
		return true;
	if (!is_header(layout->dialect, top, labels))
		return false;
	if (markdown)
		return *labels > FEW_LABELS || !memchr(top.begin, '1', length_of(top)) ||
		       *labels < layout->cols;
	return *labels > FEW_LABELS && (*labels < layout->cols || !source->options->costs);
}

static void drop_labels(const struct source *source, struct row_layout *layout, bool markdown)
{
	struct block body = { .dialect = layout->dialect };
	struct lines *rows = &layout->rows;
	bool has_corner = false;
	u32 labels;

	if (rows->count > 1 && has_header(source, layout, markdown, &labels)) {
		has_corner = labels + 1 == layout->cols;
		memmove(rows->at, rows->at + 1, --rows->count * sizeof(*rows->at));
	}
	body.lines = *rows;
	/* Labels before the first bar are left out with the indent. */
	if (*without_indent(*rows->at).begin != '|' || !rows_are_numbered(&body) ||
	    first_number(&body) > 1 || first_number(&body) < 0)
		return;
	if (has_corner || (rows->count > FEW_ROWS && !source->options->costs)) {
		layout->skip++;
		layout->cols--;
	}
}

/* False unless all the rows of @table have the same number of bars. */
static bool take_rows(struct lines table, bool markdown, struct row_layout *layout)
{
	struct lines *rows = &layout->rows;

	rows->at = must(calloc(table.count + 1, sizeof(*rows->at)));
	for (u32 i = 0; i < table.count; i++) {
		const struct line line = table.at[i], inner = without_indent(line);

		/* An empty line may part two tables, which is for gaps.c to weigh. */
		if (!length_of(line))
			return false;
		if (is_ruled(line) || (markdown && i == 1))
			continue;
		if (count_bars(line) < LEAST_BARS ||
		    (rows->count && count_bars(line) != layout->cols + 1))
			return false;
		/* Only a row's number may stand before its first bar. */
		if (*inner.begin != '|' &&
		    inner.begin[strspn((const char *)inner.begin, "0123456789 ")] != '|')
			return false;
		layout->cols = count_bars(line) - 1;
		rows->at[rows->count++] = line;
	}
	return rows->count;
}

int lay_out_table(struct source *source, const struct block *run, struct row_layout *layout)
{
	const struct read_options *options = source->options;
	const struct lines table = table_round(source, run);
	const bool markdown = is_markdown(table);
	struct row_layout found = { .dialect = bars_dialect, .skip = 1 };

	if (strchr(options->wall ?: "", '|') || !take_rows(table, markdown, &found) ||
	    (found.rows.count == table.count && *without_indent(*table.at).begin != '|')) {
		free(found.rows.at);
		return NOT_MINE;
	}
	drop_labels(source, &found, markdown);
	found.whole = span_of(table);
	found.cols = options->cols ?: found.cols;
	found.allows_empty_cells = !options->costs && !contains(span_of(found.rows), " 0 ") &&
				   !contains(span_of(found.rows), "|0|");
	found.allows_empty_cells |= found.skip > 1 && !options->costs;
	found.pads_rows = found.allows_empty_cells;
	*layout = found;
	if (markdown && !is_ruled(table.at[1]) &&
	    memchr(table.at[1].end, '-', found.whole.end - table.at[1].end))
		return refuse(source, table.at[1].begin, "this may be a row of floor, or %s",
			      "Markdown's rule; write a rule with three dashes a cell");
	return STATUS_OK;
}
