// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Which pieces of wall are the maze, and which are a frame, a desk, a title bar or a caption. */
#include "stages.h"

/* The most frames that may lie one inside another. */
#define FRAMES	4
/* A piece that is shorter than this share of the picture is a letter or a speck. */
#define LONGEST_LETTER		SHARE(1, 16)
/* A piece joins a cluster only if it is at least this share of the length of its core. */
#define SHORTEST_MEMBER		SHARE(1, 4)
/* One whole side of an outer wall is about as long as the cluster is. */
#define SHORTEST_SIDE		SHARE(3, 4)
#define LONGEST_SIDE		SHARE(5, 4)
/* A piece has corridors of its own if it has this share of those of the core. */
#define SOME_CORRIDOR		SHARE(1, 8)
/* A second maze has more than this share of the corridors of the first. */
#define SMALLEST_RIVAL		SHARE(1, 12)
/* Where the core has no corridor to measure, one is taken to be this share of a piece's length. */
#define USUAL_CORRIDOR		SHARE(1, 4)
/* The paper round a maze is looked at for this share of its length. */
#define SURROUNDINGS		SHARE(1, 4)
/* Less wall than this share of its own lies outside a maze, or else that wall is much sparser. */
#define MOST_WALL_OUTSIDE	SHARE(1, 4)
#define MOST_DENSITY_OUTSIDE	SHARE(1, 3)
/* A desk is so many times as thick as a wall. */
#define THICKNESS_OF_DESK	4
/* A piece is itself a maze if its corridors cover this share of its box. */
#define CORRIDOR_OF_MAZE	SHARE(1, 3)
/* At one pixel a cell, corridors measure this on average, across and along taken together. */
#define CORRIDOR_OF_PIXELS	2

/**
 * struct piece - wall pixels that hang together
 * @pixel: one of them
 * @box: the box round them
 * @thickness: their mean run along a row or a column, roughly
 * @corridor: the open pixels between them, counted along the rows and along the columns
 * @width: the mean width of that corridor
 * @role: what has been made of the piece
 */
struct piece {
	u32 pixel;
	struct box box;
	double thickness;
	u64 corridor;
	u32 width;
	enum { APART, IN_CLUSTER, FRAME } role;
};

struct pieces {
	struct piece *at;
	u32 count;
};

#define for_each_piece(pos, pieces) \
	for (struct piece *(pos) = (pieces)->at; (pos) < (pieces)->at + (pieces)->count; (pos)++)

/* The corridor that @move crosses from @point. A gap of half the piece's @face is a room. */
static u32 corridor_after(const struct flood *flood, const struct puzzle *draft,
			  struct maze_point point, u32 move, struct box face)
{
	const u32 extent = move == MOVE_RIGHT ? face.right - face.left : face.bottom - face.top;
	u32 gap = 0;

	for (point = point_after(point, move); puzzle_is_open(draft, point); gap++)
		point = point_after(point, move);
	if (is_over(gap, HALF, extent) || !puzzle_holds(draft, point))
		return 0;
	return is_painted(flood, puzzle_index(draft, point), PAINT_MAZE) ? gap : 0;
}

/*
 * Measures the piece that was painted last, which alone has PAINT_MAZE. Its extent is that of its
 * face to the floor, so that the paper on a large desk is not taken for a corridor.
 */
static struct piece measure(const struct flood *flood, const struct puzzle *draft, struct box box)
{
	struct piece piece = { .pixel = flood->pixels[0], .box = box };
	struct box face = { draft->rows, draft->cols, 0, 0 };
	u64 runs = 0, gaps = 0;

	for (u32 i = 0; i < flood->count; i++) {
		struct maze_point point = flood_point(flood, flood->pixels[i]);

		for (u32 move = MOVE_RIGHT; move <= MOVE_DOWN; move++) {
			struct maze_point next = point_after(point, move);

			runs += !puzzle_holds(draft, next) || puzzle_is_open(draft, next);
			if (puzzle_is_open(draft, next))
				face = box_union(face, box_of(point));
		}
	}
	for (u32 i = 0; i < flood->count; i++) {
		struct maze_point point = flood_point(flood, flood->pixels[i]);

		for (u32 move = MOVE_RIGHT; move <= MOVE_DOWN; move++) {
			u32 gap = corridor_after(flood, draft, point, move, face);

			piece.corridor += gap;
			gaps += gap > 0;
		}
	}
	piece.width = gaps ? piece.corridor / gaps : 0;
	piece.thickness = (double)flood->count / runs;
	return piece;
}

/* Lists the pieces, but for letters and specks. */
static struct pieces find_pieces(const struct puzzle *draft)
{
	const u32 least = share_of(LONGEST_LETTER, longer_side(draft->inside)) + 1;
	const size_t most = puzzle_cells(draft) / least;
	struct pieces pieces = { .at = must(calloc(most + 1, sizeof(struct piece))) };
	struct flood flood = flood_of_walls(draft);

	for (u32 pixel = 0; pixel < puzzle_cells(draft); pixel++) {
		struct box box;

		if (flood.paint[pixel] != PAINT_WALL)
			continue;
		flood_from(&flood, pixel, PAINT_MAZE, MOVES);
		box = flood_bounds(&flood);
		if (longer_side(box) >= least)
			pieces.at[pieces.count++] = measure(&flood, draft, box);
		for (u32 i = 0; i < flood.count; i++)
			flood.paint[flood.pixels[i]] = PAINT_SEEN;
	}
	flood_free(&flood);
	return pieces;
}

/* The piece with the most corridor, or failing that the largest. A cluster grows from it. */
static struct piece *find_core(const struct pieces *pieces)
{
	struct piece *core = NULL;

	for_each_piece(piece, pieces) {
		if (piece->role == FRAME)
			continue;
		piece->role = APART;
		if (!core || piece->corridor + longer_side(piece->box) >
			     core->corridor + longer_side(core->box))
			core = piece;
	}
	return core;
}

/*
 * A long piece joins a cluster whose @box it overlaps. It need only be a corridor away if it has
 * corridors itself, or could be one whole side of the outer wall.
 */
static bool belongs(const struct piece *piece, const struct piece *core, struct box box,
		    const struct puzzle *draft)
{
	const u32 side = longer_side(piece->box);
	const bool is_side = is_at_least(side, SHORTEST_SIDE, shorter_side(box)) &&
			     is_at_most(side, LONGEST_SIDE, longer_side(box));
	const u32 corridor = core->width ? core->width + 2 : share_of(USUAL_CORRIDOR, side);

	if (is_side || is_at_least(piece->corridor, SOME_CORRIDOR, core->corridor))
		box = box_widened(draft, box, corridor);
	return piece->role == APART && is_at_least(side, SHORTEST_MEMBER, longer_side(core->box)) &&
	       boxes_overlap(piece->box, box);
}

/* Widens the outline's spans to hold @piece. */
static void add_piece(struct outline *outline, struct piece *piece)
{
	struct flood *flood = &outline->flood;

	piece->role = IN_CLUSTER;
	outline->box = box_union(outline->box, piece->box);
	outline->corridor += piece->corridor;
	flood_from(flood, piece->pixel, PAINT_SEEN, MOVES);
	for (u32 i = 0; i < flood->count; i++) {
		struct maze_point point = flood_point(flood, flood->pixels[i]);
		struct span *span = &outline->spans[point.row];

		span->left = min_t(int, span->left, point.col);
		span->right = max_t(int, span->right, point.col);
	}
}

/* True for a frame round @box, and for a long, plain piece along the picture's edge. */
static bool is_scenery(const struct piece *piece, struct box box, const struct puzzle *draft)
{
	const bool is_plain = piece->corridor < longer_side(piece->box);

	if (piece->role == FRAME)
		return is_plain || box_area(box_union(piece->box, box)) == box_area(piece->box);
	return piece->role == APART && is_plain && !has_margin(draft, piece->box) &&
	       is_over(longer_side(piece->box), HALF, longer_side(box));
}

/*
 * True for a cluster that is only part of a field of obstacles, or of a maze with no outer wall.
 * A maze has far more wall than lies outside it, frames aside, or else has clear paper round it.
 */
static bool is_crowded(struct outline *outline, const struct pieces *pieces,
		       const struct puzzle *draft)
{
	const struct box box = outline->box;
	const struct box band = box_widened(draft, box, share_of(SURROUNDINGS, longer_side(box)));
	struct flood *flood = &outline->flood;
	u64 inside = 0, outside = 0, near = 0;

	for_each_piece(piece, pieces)
		if (is_scenery(piece, box, draft))
			flood_from(flood, piece->pixel, PAINT_MAZE, MOVES);
	for_each_point(point, draft->inside) {
		u32 pixel = puzzle_index(draft, point);
		bool is_other = flood->paint[pixel] == PAINT_WALL && !box_holds(box, point);

		inside += is_painted(flood, pixel, PAINT_SEEN);
		outside += is_other;
		near += is_other && box_holds(band, point);
	}
	if (is_under(outside, MOST_WALL_OUTSIDE, inside))
		return false;
	return is_at_most(outline->corridor, LEAST_CORRIDOR, box_area(box)) ||
	       longer_side(box) < SMALL_SIDE ||
	       is_over(near * box_area(box), MOST_DENSITY_OUTSIDE,
		       inside * (box_area(band) - box_area(box)));
}

/* A piece apart from the maze is a second one if it is nearly as large, or is a maze in itself. */
static bool is_rival(const struct piece *piece, const struct piece *core)
{
	return is_over(piece->corridor, HALF, core->corridor) ||
	       (is_over(piece->corridor, SMALLEST_RIVAL, core->corridor) &&
		is_over(piece->corridor, LEAST_CORRIDOR, box_area(piece->box)) &&
		is_over(shorter_side(piece->box), HALF, longer_side(piece->box)));
}

static struct outline outline_cluster(const struct pieces *pieces, const struct piece *core,
				      const struct puzzle *draft, bool is_soft)
{
	struct outline outline = {
		.box = core->box,
		.spans = must(calloc(draft->rows, sizeof(struct span))),
		.flood = flood_of_walls(draft),
	};
	bool crowded;

	for (u32 row = 0; row < draft->rows; row++)
		outline.spans[row] = (struct span){ draft->cols, -1 };
	for (bool grew = true; grew;) {
		grew = false;
		for_each_piece(piece, pieces) {
			if (!belongs(piece, core, outline.box, draft))
				continue;
			add_piece(&outline, piece);
			grew = true;
		}
	}
	crowded = is_crowded(&outline, pieces, draft);
	/* At one pixel a cell no edge is ragged, and a notch of two pixels is a door. */
	outline_survey(&outline, draft, is_soft && core->width > CORRIDOR_OF_PIXELS);
	outline.has_door = outline.is_walled && outline.door_count && outline.door_count <= ENDS;
	outline.is_walled &= !crowded;
	for_each_piece(piece, pieces) {
		if (piece->role != APART || !is_rival(piece, core))
			continue;
		outline.has_rival = outline.is_walled && is_winding(&outline);
		outline.rival = piece->box;
	}
	return outline;
}

/* A desk or a title bar is far thicker than the walls, or lies at an edge that they keep off. */
static bool is_desk(const struct piece *piece, const struct piece *core, bool has_door,
		    const struct puzzle *draft)
{
	return piece->thickness > THICKNESS_OF_DESK * core->thickness ||
	       (!has_door && has_margin(draft, core->box) && !has_margin(draft, piece->box));
}

/* A few boxes on a worksheet are no loss. A piece that is itself a maze adds to @lost. */
static void take_out(struct piece *piece, u64 *lost)
{
	piece->role = FRAME;
	if (is_over(piece->corridor, CORRIDOR_OF_MAZE, box_area(piece->box)))
		*lost += piece->corridor;
}

/* Takes the desk out of a cluster, or else the largest piece, unless that is a wall with a door. */
static bool peel(const struct pieces *pieces, struct piece *core, bool has_door,
		 const struct puzzle *draft, u64 *lost)
{
	struct piece *largest = core;
	bool peeled = false;

	for_each_piece(piece, pieces) {
		if (piece->role != IN_CLUSTER)
			continue;
		if (box_area(piece->box) > box_area(largest->box))
			largest = piece;
		if (is_desk(piece, core, has_door, draft)) {
			take_out(piece, lost);
			peeled = true;
		}
	}
	if (peeled || has_door)
		return peeled;
	take_out(largest, lost);
	return true;
}

/* Gives the innermost maze that has more corridor than its frames, or else the whole cluster. */
void find_maze(struct outline *outline, const struct puzzle *draft, bool is_soft)
{
	struct pieces pieces = find_pieces(draft);
	u64 lost = 0;

	outline_free(outline);
	for (u32 frames = 0; frames <= FRAMES; frames++) {
		struct piece *core = find_core(&pieces);
		struct outline next;
		bool has_door, is_maze;

		if (!core)
			break;
		next = outline_cluster(&pieces, core, draft, is_soft);
		has_door = next.has_door;
		is_maze = next.is_walled && longer_side(next.box) >= SMALL_SIDE &&
			  (is_winding(&next) || next.door_count == ENDS);
		if (!frames || (is_maze && next.corridor >= lost)) {
			outline_free(outline);
			*outline = next;
			outline->is_framed = frames;
		} else {
			if (is_maze && has_door && next.door_count > 1) {
				outline->has_rival = true;
				outline->rival = next.box;
			}
			outline_free(&next);
		}
		if (!peel(&pieces, core, has_door, draft, &lost))
			break;
	}
	free(pieces.at);
}
