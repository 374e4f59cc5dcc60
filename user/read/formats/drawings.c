// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Finds a wall drawing among other lines. guess/ sees to it that those are no second one. */
#include <stdlib.h>

#include "formats.h"

/* A program may have each line in quotes, perhaps with a \n before the closing one. */
static struct line unquoted(struct line line)
{
	const u8 *open = line.begin + strcspn((const char *)line.begin, "\"'\n;"), *close;

	if (open >= line.end || *open == ';')
		return line;
	close = memchr(open + 1, *open, line.end - open - 1);
	if (!close)
		return line;
	return trimmed(open + 1, memchr(open, '\\', close - open) ?: close);
}

/* Copies the drawing that begins at line @next, without its empty lines, and moves @next on. */
static u32 copy_run(struct lines all, const struct drawing_kind *kind, u32 *next, struct line *copy)
{
	u32 count = 0;

	for (; *next < all.count; ++*next) {
		struct line line = unquoted(all.at[*next]);

		if (!length_of(line))
			continue;
		if (count && !kind->goes_on(copy[count - 1], line))
			break;
		copy[count++] = line;
	}
	return count;
}

/* Reads the drawing that has most lines. */
static int read_kind(struct source *source, struct symbol_grid *grid,
		     const struct drawing_kind *kind)
{
	struct line *copy = must(calloc(source->lines.count + 1, sizeof(*copy)));
	struct lines best = {}, run = { .at = copy };
	int status = NOT_MINE;

	for (u32 next = 0; next < source->lines.count;) {
		if (!kind->is_top(without_indent(unquoted(source->lines.at[next])))) {
			next++;
			continue;
		}
		run.at += run.count;
		run.count = copy_run(source->lines, kind, &next, run.at);
		if (run.count > best.count)
			best = run;
	}
	if (best.count > 1)
		status = kind->read(source, grid, best);
	free(copy);
	return status;
}

/* With --wall or --open, the user has said that each character is a cell. */
int read_drawing(struct source *source, struct symbol_grid *grid)
{
	int status;

	if (names_symbols(source->options) || !has_any(source, "|"))
		return NOT_MINE;
	status = read_kind(source, grid, &drawing_with_posts);
	if (status == NOT_MINE)
		status = read_kind(source, grid, &drawing_with_underscores);
	if (!status)
		grid->walls = "#";
	return status;
}
