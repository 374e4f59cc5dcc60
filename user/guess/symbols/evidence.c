// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Three kinds of evidence say which of two symbols is the wall: custom, the border and the shape.
 * Each names the wall, or gives 0 if it has nothing to say. Whether there is a path is no evidence.
 */
#include "guess/border.h"
#include "symbols.h"

/* The shape is measured on a part of a large maze, with so many cells a side. */
#define WINDOW			256
/* The rows and columns together of a small maze. */
#define SMALL_SIDES		20
/*
 * So much of an outer wall may be open: for a way in and a way out, and for more doors than that.
 */
#define MOST_OPEN_WITH_TWO_DOORS	SHARE(1, 4)
#define MOST_OPEN_WITH_MORE_DOORS	SHARE(1, 10)
/* An outer wall has at least so much floor inside it. */
#define LEAST_FLOOR		SHARE(1, 4)
/* A floor hangs together if it has no more pieces than a few, plus this share of its cells. */
#define FEW_PIECES		2
#define MOST_PIECES_OF_FLOOR	SHARE(1, 8)
/* A wall is scattered if it has at least many pieces, plus this share of its cells. */
#define MANY_PIECES		8
#define LEAST_PIECES_OF_WALL	SHARE(1, 16)

/**
 * struct shape - how one symbol's cells lie
 * @cells: how many there are
 * @pieces: the pieces that they make, less the holes in those. It is small if they hang together.
 */
struct shape {
	long cells;
	long pieces;
};

/**
 * struct contact - how the endpoints that are marked or stated lie to one symbol
 * @ends: how many such endpoints there are
 * @touching: those that are on the symbol, or are markers next to it
 */
struct contact {
	u32 ends;
	u32 touching;
};

/* By Euler's formula that is the cells, less the pairs of neighbours, plus the squares of four. */
static struct shape shape_of(const struct symbol_grid *grid, u8 symbol)
{
	struct shape shape = {};

	for (u32 row = 0; row < grid->rows && row < WINDOW; row++) {
		const u8 *cells = grid_row(grid, row), *above = grid_row(grid, row - !!row);

		for (u32 col = 0; col < grid->cols && col < WINDOW; col++) {
			const bool left = col && cells[col - 1] == symbol;
			const bool up = row && above[col] == symbol;

			if (cells[col] != symbol)
				continue;
			shape.cells++;
			shape.pieces += 1 - left - up + (left && up && above[col - 1] == symbol);
		}
	}
	return shape;
}

static bool hangs_together(struct shape shape)
{
	return shape.pieces <= FEW_PIECES + (long)share_of(MOST_PIECES_OF_FLOOR, shape.cells);
}

static bool is_scattered(struct shape shape)
{
	return shape.pieces >= MANY_PIECES + (long)share_of(LEAST_PIECES_OF_WALL, shape.cells);
}

/* The symbol at @cell, or 0 outside the grid. */
static u8 symbol_at(const struct symbol_grid *grid, struct maze_point cell)
{
	return cell.row < grid->rows && cell.col < grid->cols ? grid_at(grid, cell) : 0;
}

static struct contact contact_with(const struct symbol_counts *counts, const struct legend *legend,
				   u8 terrain)
{
	const enum end last = counts->source->options->closest ? START : GOAL;
	struct contact contact = {};
	struct maze_point cell;
	u8 symbol;

	for_each_symbol(symbol, counts) {
		bool touches = false;

		if (!is_marker(legend, symbol))
			continue;
		cell = counts->first[symbol];
		for (u32 move = 0; move < STRAIGHT_MOVES; move++)
			touches |= symbol_at(counts->grid, point_after(cell, move)) == terrain;
		contact.touching += touches;
		contact.ends++;
	}
	for (enum end end = START; end <= last; end++) {
		if (!given_cell(counts, end, &cell) ||
		    is_marker(legend, symbol_at(counts->grid, cell)))
			continue;
		contact.touching += symbol_at(counts->grid, cell) == terrain;
		contact.ends++;
	}
	return contact;
}

/* True if @wall holds the corners and nearly all of the border. Counts the @doors in it. */
static bool holds_border(const struct symbol_grid *grid, u8 wall, u8 floor, u32 *doors)
{
	const struct box box = { 0, 0, grid->rows - 1, grid->cols - 1 };
	const u8 *top = grid_row(grid, 0), *bottom = grid_row(grid, box.bottom);
	const u32 length = border_length(box);
	bool was_open = false;
	u32 open = 0;

	*doors = 0;
	if (*top != wall || top[box.right] != wall || *bottom != wall || bottom[box.right] != wall)
		return false;
	for (u32 place = 0; place < length; place++) {
		const bool is_open = grid_at(grid, border_cell(box, place)) == floor;

		*doors += is_open && !was_open;
		open += is_open;
		was_open = is_open;
	}
	return is_at_most(open,
			  *doors <= ENDS ? MOST_OPEN_WITH_TWO_DOORS : MOST_OPEN_WITH_MORE_DOORS,
			  length);
}

/*
 * In a maze without an outer wall, each piece of wall that meets the edge looks like a door. Such a
 * maze has no single marker, and only a small one has as few as two of those pieces.
 */
static bool may_lack_outer_wall(const struct symbol_grid *grid, struct shape inner, u32 doors,
				u32 ends)
{
	if (!doors || ends == 1 || (doors <= ENDS && grid->rows + grid->cols > SMALL_SIDES))
		return false;
	return inner.pieces > 1 || ends >= ENDS;
}

/*
 * True if so many @cells could be one straight line. That is a barrier, and hardly a maze's floor.
 */
static bool fit_in_one_line(const struct symbol_grid *grid, u32 cells)
{
	return cells <= max_t(u32, grid->rows, grid->cols);
}

/* True if @wall is an outer wall: it has more in it than specks, and the endpoints are inside. */
static bool is_outer_wall(const struct symbol_counts *counts, const struct legend *legend, u8 wall,
			  u8 floor, bool against_custom)
{
	const struct symbol_grid *grid = counts->grid;
	const struct contact contact = contact_with(counts, legend, floor);
	struct shape shape;
	u32 doors;

	if (grid->rows <= 2 || grid->cols <= 2 || !holds_border(grid, wall, floor, &doors))
		return false;
	shape = shape_of(grid, floor);
	if (contact.touching < contact.ends || !hangs_together(shape) ||
	    is_under(counts->count[floor], LEAST_FLOOR, (grid->rows - 2ULL) * (grid->cols - 2)))
		return false;
	if (!against_custom)
		return !may_lack_outer_wall(grid, shape, doors, contact.ends);
	/*
	 * Against custom, the border needs more evidence: the floor must be larger than one
	 * straight line, and touch an endpoint. Files differ on 0 and 1, so there two doors will do
	 * instead.
	 */
	if (fit_in_one_line(grid, counts->count[floor] + contact.ends))
		return false;
	return contact.ends || (doors == ENDS && floor == '1');
}

static u8 by_border(const struct symbol_counts *counts, const struct legend *legend, u8 one,
		    u8 other, u8 custom)
{
	if (is_outer_wall(counts, legend, one, other, custom == other))
		return one;
	return is_outer_wall(counts, legend, other, one, custom == one) ? other : 0;
}

/* The floor hangs together while the wall is in many pieces, or only it touches the endpoints. */
static bool has_shape_of_floor(const struct symbol_counts *counts, const struct legend *legend,
			       u8 floor, u8 wall)
{
	const struct shape ours = shape_of(counts->grid, floor), its = shape_of(counts->grid, wall);
	const struct contact contact = contact_with(counts, legend, floor);
	const bool has_both_ends = contact.ends >= ENDS;

	if (contact.touching < contact.ends)
		return false;
	if (has_both_ends && !contact_with(counts, legend, wall).touching)
		return true;
	/* 1 is the floor in many files, so one piece of it that has both ends is evidence too. */
	if (floor == '1' && has_both_ends && ours.pieces <= 1 && its.pieces > 1)
		return true;
	return ours.pieces <= 0 && is_scattered(its);
}

static u8 by_shape(const struct symbol_counts *counts, const struct legend *legend, u8 one,
		   u8 other)
{
	if (has_shape_of_floor(counts, legend, other, one))
		return one;
	return has_shape_of_floor(counts, legend, one, other) ? other : 0;
}

/* 1 is the wall, unless the endpoints, or else both corners, are 1s that are no outer wall. */
static u8 wall_among_digits(const struct symbol_counts *counts)
{
	const struct symbol_grid *grid = counts->grid;
	const struct maze_point last = { grid->rows - 1, grid->cols - 1 };
	struct maze_point start, goal;
	const bool has_start = given_cell(counts, START, &start);
	const bool has_goal = given_cell(counts, GOAL, &goal);
	const bool has_markers = counts->kinds > 2;
	u32 doors;

	if (holds_border(grid, '1', '0', &doors) || (has_markers && !has_start))
		return '1';
	if (!has_start)
		start = (struct maze_point){};
	if (!has_goal || counts->source->options->closest)
		goal = has_start ? start : last;
	return symbol_at(grid, start) == '1' && symbol_at(grid, goal) == '1' ? '0' : '1';
}

/* 0 is a wall so often that it says nothing by itself. */
static bool speaks_alone(u8 symbol)
{
	return symbol != '0' && (firm_role(symbol) == ROLE_WALL || firm_role(symbol) == ROLE_OPEN);
}

/* A few symbols mean the same whatever stands beside them. The others do so only in pairs. */
static bool is_custom(const struct source *source, u8 wall, u8 floor)
{
	const enum role of_wall = wall == '1' ? ROLE_WALL : customary_role(source, wall);
	const enum role of_floor = floor == '1' ? ROLE_WALL : customary_role(source, floor);

	if (of_wall == ROLE_OPEN || of_floor == ROLE_WALL)
		return false;
	return (of_wall == ROLE_WALL && (of_floor == ROLE_OPEN || floor == '0')) ||
	       speaks_alone(wall) || speaks_alone(floor);
}

static u8 by_custom(const struct symbol_counts *counts, u8 one, u8 other)
{
	if (is_one_of(one, "01") && is_one_of(other, "01"))
		return wall_among_digits(counts);
	if (is_custom(counts->source, one, other))
		return one;
	return is_custom(counts->source, other, one) ? other : 0;
}

/* Where nothing else decides, a star is whichever of wall and floor the @other symbol is not. */
static u8 beside_star(const struct source *source, u8 other)
{
	if (customary_role(source, other) == ROLE_WALL)
		return other;
	return customary_role(source, other) == ROLE_OPEN ? '*' : 0;
}

u8 choose_wall(const struct symbol_counts *counts, const struct legend *legend, u8 one, u8 other,
	       const char **why)
{
	const struct source *source = counts->source;
	const u8 custom = by_custom(counts, one, other);
	const u8 border = by_border(counts, legend, one, other, custom);
	/* With # and dots, specks of floor or a walled-in start only mean that there is no path. */
	const bool both_are_customary = customary_role(source, one) &&
					customary_role(source, other);
	const bool is_settled = custom && (both_are_customary || custom == border);
	const u8 shape = is_settled ? 0 : by_shape(counts, legend, one, other);
	const u8 wall = custom ?: border ?: shape;

	*why = wall ? "custom and the maze's shape disagree on which symbol is the wall" :
		      "nothing shows which symbol is the wall";
	if (!wall && (one == '*' || other == '*'))
		return beside_star(source, one == '*' ? other : one);
	return (border && border != wall) || (shape && shape != wall) ? 0 : wall;
}

/*
 * True if the other way round is no reading at all, even where this one has no path. An outer wall
 * is itself a corridor, so a path along it would prove nothing against a symbol that is made for
 * walls.
 */
bool wall_is_certain(const struct symbol_counts *counts, u8 wall, u8 floor)
{
	const struct source *source = counts->source;
	const bool is_made_for_walls = wall == '1' || (customary_role(source, wall) == ROLE_WALL &&
						       !is_number(source, wall));
	u32 doors;

	if ((speaks_alone(wall) && wall != '1') || (speaks_alone(floor) && floor != '1'))
		return true;
	if (!is_made_for_walls)
		return false;
	return holds_border(counts->grid, wall, floor, &doors) ||
	       fit_in_one_line(counts->grid, counts->count[wall]);
}
