// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stdarg.h>

#include "source.h"

u32 source_line(const struct source *source, const u8 *where)
{
	u32 line = max_t(u32, source->options->lines.first, 1);

	for (const u8 *at = source->text; at < where && (at = memchr(at, '\n', where - at)); at++)
		line++;
	return line;
}

void diagnose(struct source *source, const u8 *where, const char *format, ...)
{
	struct diagnosis *diagnosis = source->diagnosis;
	va_list arguments;

	diagnosis->line = where ? source_line(source, where) : 1;
	diagnosis->column = 1;
	/* In UTF-8, the bytes that continue a character are 10xxxxxx. */
	for (const u8 *at = where; at && at > source->text && at[-1] != '\n'; at--)
		diagnosis->column += source->decoded || (at[-1] & 0xc0) != 0x80;
	va_start(arguments, format);
	vsnprintf(diagnosis->cause, sizeof(diagnosis->cause), format, arguments);
	va_end(arguments);
}

/* Adds a clause to the one line that says what was assumed. */
void assume(struct source *source, const char *format, ...)
{
	struct diagnosis *diagnosis = source->diagnosis;
	va_list arguments;
	char clause[1024];

	va_start(arguments, format);
	vsnprintf(clause, sizeof(clause), format, arguments);
	va_end(arguments);
	append(diagnosis->assumed, "%s%s", *diagnosis->assumed ? "; " : "", clause);
}

/* Once the list is full, the spare choice after its end takes the flags, and is never tried. */
struct choice *suggest(struct source *source)
{
	struct diagnosis *diagnosis = source->diagnosis;
	struct choice *choice = &diagnosis->suggestions[diagnosis->suggestion_count];

	*choice = (struct choice){};
	if (diagnosis->suggestion_count < MOST_SUGGESTIONS)
		diagnosis->suggestion_count++;
	return choice;
}

struct choice *guessed(struct source *source, const char *question)
{
	struct diagnosis *diagnosis = source->diagnosis;

	if (!diagnosis->first_guess)
		diagnosis->first_guess = question;
	return &diagnosis->guesses;
}

void choose_lines(struct choice *choice, const struct source *source, struct line span)
{
	choose(choice, READ_LINES, "%u-%u", source_line(source, span.begin),
	       source_line(source, span.end));
}

/* Refuses a grid's size, which stands at @where, before anything is allocated for it. */
int check_size(struct source *source, const u8 *where, u64 rows, u64 cols)
{
	if (rows == 1 && cols > MAZE_MAX_SIDE && cols <= MAZE_MAX_CELLS)
		return too_big(source, where, "1 x %llu is past the limit of %u a side; %s", cols,
			       MAZE_MAX_SIDE, "if this is a flat list, give --cols");
	if (rows > MAZE_MAX_SIDE || cols > MAZE_MAX_SIDE || rows * cols > MAZE_MAX_CELLS)
		return too_big(source, where,
			       "%llu x %llu is past the limit of %u a side and %u cells", rows,
			       cols, MAZE_MAX_SIDE, MAZE_MAX_CELLS);
	if (!rows || !cols)
		return refuse(source, where, "no maze here: the grid is empty");
	return STATUS_OK;
}
