/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The stages of guessing at a picture: its shades, its coloured spots, and the outline of its maze.
 * They work on a draft. That has the form of a puzzle, but only picture.c's choices come out of it.
 */
#ifndef MAZECTL_GUESS_STAGES_H
#define MAZECTL_GUESS_STAGES_H

#include "guess/share.h"
#include "read/pictures/decode.h"

/* A maze with a shorter side than this has a pixel for each cell, and no room for curves. */
#define SMALL_SIDE	32
#define SHADES		256
/* With no more shades than this, a picture has no blurred edges. */
#define FEW_SHADES	4
/* Blur may close a corridor that is no wider than this, and move or erase a smaller spot. */
#define WIDEST_SMEARED	3
/* What is common in a picture shows at so many pixels, which a large prime scatters over it. */
#define SAMPLES		1024
#define SCATTER		2654435761ULL
/* Counted along the rows and along the columns, a maze's corridors cover more of it than this. */
#define LEAST_CORRIDOR	SHARE(1, 4)

/**
 * struct shades - which pixels are walls
 * @light: each pixel's shade, from 0 for black to 255; NULL for a black-and-white file
 * @rgb: each pixel's red, green and blue, which the image owns; NULL for a grey file
 * @hues: each pixel's strong colour, or 0; NULL if none has one
 * @used: how many shades there are
 * @threshold: a pixel is dark if its light is less than this
 * @means: the mean shade of the dark pixels, and of the light ones
 * @is_soft: there are more than two shades, so the edges of walls may be ragged
 * @is_dark: three quarters of the pixels are dark
 * @is_map: the shades are those of a robot's map
 * @light_walls: the light pixels are the walls
 */
struct shades {
	u8 *light;
	const u8 *rgb;
	u8 *hues;
	u32 used;
	u32 threshold;
	u32 means[2];
	bool is_soft;
	bool is_dark;
	bool is_map;
	bool light_walls;
};

/* A patch of one strong colour, with @size pixels, which begin at @first in reading order. */
struct spot {
	struct box box;
	struct maze_point first, middle;
	u32 size;
	u8 hue;
};

/* With more than fit in @at, @count goes on counting. */
struct spots {
	struct spot at[64];
	u32 count;
};

/* The columns of one row that lie inside an outline, both ends included. */
struct span {
	int left, right;
};

/* A flood paints a multiple of MOVES, and adds the move by which it came, to show the way back. */
enum paint {
	PAINT_OPEN, PAINT_WALL, PAINT_OUTSIDE, PAINT_LANE, PAINT_SEEN = MOVES,
	PAINT_MAZE = 2 * MOVES, PAINT_WAY_IN = 3 * MOVES,
};

/* A byte of @paint for each pixel, and the @count @pixels last painted, the nearest first. */
struct flood {
	u32 rows, cols;
	u8 *paint;
	u32 *pixels;
	u32 count;
};

/**
 * struct outline - the convex outline of a cluster of walls
 * @box: the box round it
 * @spans: one for each row of the picture
 * @flood: its paint tells the maze's floor, as PAINT_MAZE, from the outside
 * @doors: the middle of each door, in reading order
 * @door_count: how many
 * @widest_door: its width in pixels
 * @area: the pixels inside the outline
 * @open: the open ones among them
 * @reached: those of the largest region that has a door
 * @inlets: how many regions of floor reach the outline
 * @in_inlets: the pixels of all those
 * @corridor: the corridor of its pieces, as cluster.c measures it
 * @centre: the centre of that area
 * @is_walled: an outer wall runs along the outline
 * @has_door: the cluster is closed but for a door or two, so its outer piece is no frame
 * @is_framed: a frame or a desk had to be taken away to find it
 * @has_rival: something else in the picture could be the maze
 * @rival: the box round that
 * @ends_at_centre: for want of a second door, the centre has been taken for the goal
 */
struct outline {
	struct box box;
	struct span *spans;
	struct flood flood;
	struct maze_point *doors;
	u32 door_count;
	u32 widest_door;
	u64 area, open, reached, inlets, in_inlets, corridor;
	struct maze_point centre;
	bool is_walled, has_door, is_framed, has_rival;
	struct box rival;
	bool ends_at_centre;
};

/* shades.c */
void shades_init(struct shades *shades, struct image *image);
void shades_free(struct shades *shades);
u32 tint_of(const struct shades *shades, size_t pixel);
void choose_threshold(struct shades *shades, const struct spots *spots, const struct puzzle *draft,
		      struct box area, u32 given);

/* tones.c, rings.c and cells.c */
int check_threshold(struct source *source, const struct shades *shades, const struct spots *spots,
		    const struct puzzle *draft);
int check_centre(struct source *source, const struct shades *shades, const struct puzzle *draft);
int check_rings(struct source *source, const struct puzzle *draft);
int check_cell(struct source *source, const struct puzzle *draft, enum end end,
	       struct maze_point point);
bool is_in_slit(const struct puzzle *draft, struct maze_point point, u32 widest);
u32 joint_width(const struct puzzle *draft);

/* smears.c */
int check_smears(struct source *source, const struct shades *shades, const struct spots *spots,
		 const struct puzzle *draft);
bool has_fine_corridors(const struct puzzle *draft, u32 widest);

/* pale.c and faint.c */
int check_pale_spots(struct source *source, const struct shades *shades, const struct puzzle *draft,
		     struct box maze);
int check_faint_maze(struct source *source, const struct shades *shades, const struct puzzle *draft,
		     struct box maze);

/* negative.c */
bool may_be_negative(const struct outline *outline, const struct spots *spots,
		     const struct puzzle *draft);
bool spots_touch_light_walls(const struct spots *spots, const struct shades *shades,
			     const struct puzzle *draft);
int refuse_negative(struct source *source, const struct spots *spots, const struct puzzle *draft,
		    struct box box);

/* spots.c */
struct spot last_patch(const struct flood *flood, u8 hue);
void find_spots(struct spots *spots, const struct shades *shades, const struct puzzle *draft,
		struct box area);
bool spots_lie_on_dark(const struct spots *spots, const struct shades *shades,
		       const struct puzzle *draft);
void paint_spot(const struct spot *spot, const struct shades *shades, struct puzzle *draft,
		bool open);
void drop_captions(struct spots *spots, const struct outline *outline);
int use_spots(struct source *source, const struct spots *spots,
	      const struct shades *shades, const struct outline *outline, struct puzzle *draft);

/* hull.c */
struct box wall_bounds(const struct puzzle *draft, struct span *spans);
struct box wall_box(const struct puzzle *draft);
u64 make_convex(struct span *spans, struct box box);

/* rectangle.c */
u32 open_border(const struct puzzle *draft, u32 *widest);
bool is_pixel_grid(const struct puzzle *draft, bool is_soft);
bool take_as_rectangle(struct source *source, bool lacks_ends, struct puzzle *draft);

/* cluster.c and outline.c */
void find_maze(struct outline *outline, const struct puzzle *draft, bool is_soft);
void outline_survey(struct outline *outline, const struct puzzle *draft, bool is_soft);
void outline_free(struct outline *outline);

/* doors.c */
void choose_crop(struct choice *choice, const struct puzzle *draft, struct box box);
int refuse_two_mazes(struct source *source, const struct puzzle *draft, struct box one,
		     struct box other);
int use_outline(struct source *source, struct outline *outline,
		struct puzzle *draft);

/* flood.c */
struct flood flood_of_walls(const struct puzzle *draft);
struct flood flood_of_box(const struct puzzle *draft, struct box box);
void flood_free(struct flood *flood);
void flood_paint_box(struct flood *flood, struct box box, u8 to);
void flood_spread(struct flood *flood, u8 from, u8 to, u32 moves);
void flood_from(struct flood *flood, u32 pixel, u8 to, u32 moves);
struct box flood_bounds(const struct flood *flood);
u32 flood_step_back(const struct flood *flood, u32 pixel);

static inline struct maze_point flood_point(const struct flood *flood, u32 pixel)
{
	return (struct maze_point){ pixel / flood->cols, pixel % flood->cols };
}

/* Makes @pixel one of those from which flood_spread() starts. */
static inline void flood_seed(struct flood *flood, u32 pixel, u8 to)
{
	flood->paint[pixel] = to;
	flood->pixels[flood->count++] = pixel;
}

static inline bool is_painted(const struct flood *flood, u32 pixel, enum paint paint)
{
	return flood->paint[pixel] / MOVES == paint / MOVES;
}

/* True for walls with corridors between them, and false for a mere box or a solid shape. */
static inline bool is_winding(const struct outline *outline)
{
	return is_over(outline->corridor, LEAST_CORRIDOR, outline->area);
}

static inline bool is_blurred(const struct shades *shades)
{
	return shades->used > FEW_SHADES;
}

/* How far a shade lies toward the floor's end of the scale. */
static inline u32 openness(const struct shades *shades, u32 shade)
{
	return shades->light_walls ? UINT8_MAX - shade : shade;
}

static inline u32 spots_kept(const struct spots *spots)
{
	return min_t(u32, spots->count, ARRAY_SIZE(spots->at));
}

static inline struct maze_point next_in_box(struct box box, struct maze_point point)
{
	if (point.col < box.right)
		return (struct maze_point){ point.row, point.col + 1 };
	return (struct maze_point){ point.row + 1, box.left };
}

#define for_each_point(point, box) \
	for (struct maze_point point = { (box).top, (box).left }; (point).row <= (box).bottom; \
	     (point) = next_in_box(box, point))

/* True if @box touches no edge of the picture. */
static inline bool has_margin(const struct puzzle *draft, struct box box)
{
	return box.top && box.left && box.bottom < draft->rows - 1 && box.right < draft->cols - 1;
}

static inline struct box box_of(struct maze_point point)
{
	return (struct box){ point.row, point.col, point.row, point.col };
}

static inline struct box box_union(struct box a, struct box b)
{
	return (struct box){ min_t(u32, a.top, b.top), min_t(u32, a.left, b.left),
			     max_t(u32, a.bottom, b.bottom), max_t(u32, a.right, b.right) };
}

static inline bool boxes_overlap(struct box a, struct box b)
{
	return a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}

/* @box with @by more pixels on each side, as far as the picture goes. */
static inline struct box box_widened(const struct puzzle *draft, struct box box, u32 by)
{
	return (struct box){ box.top - min_t(u32, box.top, by), box.left - min_t(u32, box.left, by),
			     min_t(u32, box.bottom + by, draft->rows - 1),
			     min_t(u32, box.right + by, draft->cols - 1) };
}

static inline u32 longer_side(struct box box)
{
	return max_t(u32, box.bottom - box.top, box.right - box.left) + 1;
}

static inline u32 shorter_side(struct box box)
{
	return min_t(u32, box.bottom - box.top, box.right - box.left) + 1;
}

static inline u64 box_area(struct box box)
{
	return (u64)longer_side(box) * shorter_side(box);
}

static inline struct maze_point sample_point(struct box box, u32 sample)
{
	const u64 pixel = sample * SCATTER % box_area(box), cols = box.right - box.left + 1;

	return (struct maze_point){ box.top + pixel / cols, box.left + pixel % cols };
}

#endif
