// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Finds a copy of the maze in a program's output, and tells which of its cells are marked. */
#include <ctype.h>

#include "answer.h"

/* The first of these that a drawing has is its mark. A digit marks the endpoints too. */
#define MARKS	"*oxP+32"
#define SYMBOLS	MARKS "#%@X .-_OSGEAB01456789"

/* In a maze this thin, a list of cells has the shape of a drawing. */
static bool is_thin(const struct puzzle *puzzle)
{
	return puzzle->rows == 1 || puzzle->cols <= 2;
}

/* Whether @line is a row, with separators or without. If so, its symbols are now in @cells. */
static bool read_row(const struct puzzle *puzzle, const char *line, char *cells)
{
	const char *separators = is_thin(puzzle) ? " " : " ,;|[]'\"";
	const size_t length = strlen(line), cols = puzzle->cols;
	size_t count = 0, touching = 0;

	for (const char *at = line; *at; at++) {
		if (is_among(*at, separators))
			continue;
		if (count == cols || !is_among(*at, SYMBOLS))
			return false;
		touching += count && !is_among(at[-1], separators);
		cells[count++] = *at;
	}
	/* Either all symbols are set apart or none are, so "10,2" is no row of three. */
	if (count == cols && (!touching || touching == cols - 1))
		return true;
	/* Spaces may be open cells too, and those at the end of a line are easily lost. */
	if (!count || length > cols || strpbrk(line, "0123456789,;|[]'\""))
		return false;
	memset(mempcpy(cells, line, length), ' ', cols - length);
	return true;
}

static size_t count_of(const struct puzzle *puzzle, const char *cells, char symbol, bool on_walls)
{
	size_t count = 0;

	for (const char *at = cells; (at = strchr(at, symbol)); at++)
		count += on_walls == puzzle_is_wall(puzzle, (at - cells) / puzzle->cols,
						    (at - cells) % puzzle->cols);
	return count;
}

/* A symbol that is only on walls, and on several, is the wall's own. */
static bool may_mark(const struct puzzle *puzzle, const char *cells, char symbol)
{
	return count_of(puzzle, cells, symbol, false) || count_of(puzzle, cells, symbol, true) == 1;
}

static char find_mark(const struct puzzle *puzzle, const char *cells)
{
	/* --format marks has 4 for a cell that was tried, and then 2 is not the path. */
	for (const char *mark = MARKS; *mark; mark++)
		if (may_mark(puzzle, cells, *mark) && !(*mark == '2' && strchr(cells, '4')))
			return *mark;
	return strchr(cells, ' ') && strchr(cells, '.') ? '.' : 0;
}

static bool has_unmarked_way(const struct puzzle *puzzle, const char *cells, char mark,
			     struct maze_point from)
{
	for (u32 move = 0; move < MOVES; move++)
		if (puzzle_allows(puzzle, from, move) &&
		    puzzle_is_open(puzzle, point_after(from, move)) &&
		    cells[puzzle_index(puzzle, point_after(from, move))] != mark)
			return true;
	return false;
}

/* Another symbol may be the path, and @mark the dead ends. Or digits may be steps or distances. */
static bool is_doubtful_mark(const struct puzzle *puzzle, const char *cells, char mark)
{
	if (isdigit(mark))
		return strpbrk(cells, "56789#") || (strchr(cells, '2') && strchr(cells, '3'));
	for (const char *other = MARKS; !isdigit(*other); other++)
		if (*other != mark && count_of(puzzle, cells, *other, false))
			return true;
	if ((count_of(puzzle, cells, 'O', false) && strpbrk(cells, ". ")) ||
	    (mark != '.' && strchr(cells, ' ') && count_of(puzzle, cells, '.', false)))
		return true;
	return mark != '*' && has_unmarked_way(puzzle, cells, mark, *puzzle->starts) &&
	       has_unmarked_way(puzzle, cells, mark, *puzzle->goals);
}

/* A maze of costs has 2s and 3s of its own, which mark nothing. */
static bool shows_costs(const struct puzzle *puzzle, const char *cells)
{
	for (size_t i = 0; puzzle->costs && cells[i]; i++)
		if (isdigit(cells[i]) ? puzzle->costs[i] && cells[i] != '0' + puzzle->costs[i] :
					is_among(cells[i], MARKS))
			return false;
	return puzzle->costs;
}

/* In a maze of two columns, a drawing in digits is also a list of cells if it begins at a start. */
static bool may_be_cells(const struct puzzle *puzzle, const char *cells)
{
	const struct written_cell first = { cells[0] - '0', cells[1] - '0' };

	return puzzle->cols == 2 && !cells[strspn(cells, "0123456789")] &&
	       puzzle_is_start(puzzle, cell_point(puzzle, first));
}

/* A copy has one symbol on each wall that is not marked, and that symbol on no open cell. */
static bool is_copy(const struct puzzle *puzzle, const char *cells, char mark)
{
	bool on_open[128] = {}, start_shows = false;
	char wall = 0;

	for (size_t i = 0; cells[i]; i++) {
		struct maze_point point = { i / puzzle->cols, i % puzzle->cols };

		if (puzzle_is_open(puzzle, point)) {
			on_open[(u8)cells[i]] = true;
		} else if (cells[i] != mark && box_holds(puzzle->inside, point)) {
			if (wall && cells[i] != wall)
				return false;
			wall = cells[i];
		}
	}
	for (u32 i = 0; i < puzzle->start_count; i++)
		start_shows |= is_among(cells[puzzle_index(puzzle, puzzle->starts[i])],
					"S4" MARKS);
	return !on_open[(u8)wall] && (start_shows || !is_thin(puzzle));
}

/* A letter names an endpoint wherever the path goes. Among digits, only a sole one goes unsaid. */
static enum drawn classify(const struct puzzle *puzzle, struct maze_point point, char symbol,
			   char mark)
{
	const bool start = puzzle_is_start(puzzle, point), goal = puzzle_is_goal(puzzle, point);
	const bool sole = (start && puzzle->start_count == 1) || (goal && puzzle->goal_count == 1);

	if (symbol == mark)
		return DRAWN_MARK;
	return (isdigit(symbol) ? sole : start || goal) ? DRAWN_ENDPOINT : DRAWN_BLANK;
}

/* Takes @cells in place of the drawing before, whose mark was @earlier, or 0. */
static void keep_drawing(struct answer *answer, const struct puzzle *puzzle, const char *cells,
			 char mark, char earlier)
{
	answer->doubt = is_doubtful_mark(puzzle, cells, mark) ?
			"it is unclear which symbol of this drawing marks the path" : NULL;
	if (earlier)
		answer->doubt = "there is another drawing with marks";
	if (mark && may_be_cells(puzzle, cells))
		answer->rival = "this may be a drawing or a list of cells; print moves instead";
	answer->drawing = must(realloc(answer->drawing, puzzle_cells(puzzle) + 1));
	for (size_t i = 0; cells[i]; i++) {
		struct maze_point point = { i / puzzle->cols, i % puzzle->cols };
		const enum drawn drawn = classify(puzzle, point, cells[i], mark);

		/* A drawing that only adds marks shows the same path, further on. */
		if (mark && mark == earlier && answer->drawing[i] == DRAWN_MARK && !drawn)
			answer->rival = "an earlier drawing shows another path; print one";
		answer->drawing[i] = drawn;
	}
}

/* Programs often print the maze before they solve it, so the last copy counts. */
bool take_drawing(struct answer *answer, char *text, const char *end, const struct puzzle *puzzle,
		  size_t *copies)
{
	char *cells = must(calloc(puzzle_cells(puzzle) + 1, 1)), *first = text, mark;
	size_t rows = 0, number = 1;
	char marked = 0;
	bool copy;

	for (char *line = text; line < end; line = next_line(line), number++) {
		if (!rows)
			first = line;
		rows = read_row(puzzle, line, cells + rows * puzzle->cols) ? rows + 1 : 0;
		if (rows < puzzle->rows)
			continue;
		rows = 0;
		/* These are compass letters, one on each line. */
		if (!cells[strspn(cells, "SE ")])
			continue;
		mark = shows_costs(puzzle, cells) ? 0 : find_mark(puzzle, cells);
		copy = is_copy(puzzle, cells, mark);
		*copies += copy || !is_thin(puzzle);
		/* A grid of digits that cannot be read must not pass for a list of cells. */
		for (; first <= line && (copy || !is_thin(puzzle)); first = next_line(first))
			memset(first, ' ', strlen(first));
		if (!copy)
			continue;
		keep_drawing(answer, puzzle, cells, mark, marked);
		marked = mark;
		answer->line = number + 1 - puzzle->rows;
	}
	free(cells);
	return marked;
}
