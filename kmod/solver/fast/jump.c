// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Jump point search: A* for octile moves on cells that all cost the same, after Daniel Harabor and
 * Alban Grastien.
 *
 * Between two cells there are usually many cheapest paths, which make the same moves in different
 * orders. It is enough to look at those that make each diagonal move as early as they can. Such a
 * path leaves a diagonal only for one of the two straight moves beside it, and leaves a straight
 * run only where a wall beside it has just ended. A cell of that second kind is a jump point:
 *
 *	. . . . . . .		Running right from c, the wall below ends at J. No earlier
 *	c . . . J . .		diagonal could have gone round it, so from J the search also tries
 *	# # # # . . .		down and down-right.
 *
 * Only jump points are queued. A step takes one, and from there follows each way on: a straight
 * run to the next jump point, or a diagonal with two straight runs from each of its cells. A run
 * looks at many cells at once, with shifts and masks; see runs.h. So from one jump point to the
 * next, a path is some diagonal moves and then some straight ones, and each of the points needs to
 * remember only the one before it.
 *
 * A long run or diagonal is cut short, and the cell where it stopped is queued to carry it on. This
 * bounds the work of a step, and puts off the ways that lead away from the goal.
 */
#include "buckets.h"
#include "lane.h"
#include "runs.h"

/*
 * A word that is read from a byte's address holds at least 57 cells from any spot in that byte. A
 * run may stop at any of them but the last, since it also needs to see the cell after its end.
 */
#define WORD_REACH	55
#define RUN_REACH	(2 * WORD_REACH)
#define DIAGONAL_REACH	48
/* A diagonal is also cut short once it has raised the priority by so much. */
#define PUT_OFF		(64 * MAZE_STRAIGHT)

/* A move away from the goal raises both the cost so far and the estimate of the rest. */
static_assert(PUT_OFF + 2 * RUN_REACH * MAZE_STRAIGHT < MAZE_BUCKETS, "a rise must fit the ring");

/* The most entries that a step can queue. */
#define STEP_ENTRIES	(MAZE_MOVES * (2 * DIAGONAL_REACH + 2))

/**
 * struct point - a jump point that the search has taken
 * @row: its row
 * @col: its column
 * @parent: the number of the point before it
 */
struct point {
	u16 row;
	u16 col;
	u32 parent;
};

/**
 * struct jump - the search's own state
 * @runs: the walls, turned for scanning
 * @has_runs: they have been filled in, which the grid's first such query does
 * @goal: the goal
 * @goal_spot: its spot in the copy for each move
 * @points: the jump points that have been taken, in that order
 * @point_count: how many
 * @tracing: the number of the point that the path has been traced back to
 * @buckets: the jump points that wait, each with a bit for each of its ways on. An entry's extra
 *	number is that of the point which it comes from.
 */
struct jump {
	struct maze_runs runs;
	bool has_runs;
	struct maze_point goal;
	u32 goal_spot[MAZE_MOVES];
	struct maze_array points;
	u32 point_count;
	u32 tracing;
	struct maze_buckets buckets;
};

/**
 * struct place - how far a way has come
 * @point: the cell that it has reached
 * @length: the moves from the start to there
 * @parent: the number of the jump point that it came from
 * @cost: the cost from the start to there, less the priority of that jump point
 */
struct place {
	struct maze_point point;
	u32 length;
	u32 parent;
	int cost;
};

static inline struct point *point_at(const struct jump *jump, u32 number)
{
	return maze_array_at(&jump->points, number, sizeof(struct point));
}

static __always_inline u32 estimate(const struct jump *jump, struct maze_point point)
{
	return maze_estimate(point, jump->goal, MAZE_STRAIGHT, MAZE_DIAGONAL);
}

static __always_inline void go(struct place *at, u32 move, u32 count)
{
	struct maze_point change = maze_point_after((struct maze_point){}, move);

	at->point.row += count * change.row;
	at->point.col += count * change.col;
	at->length += count;
	at->cost += count * (move < MAZE_MOVES ? MAZE_STRAIGHT : MAZE_DIAGONAL);
}

static __always_inline void queue(struct jump *jump, struct place at, u32 ways)
{
	struct maze_waiting waiting = {
		.row = at.point.row,
		.col = at.point.col,
		.length = at.length,
		.extra = at.parent,
		.moves = ways,
	};

	maze_buckets_push(&jump->buckets, at.cost + estimate(jump, at.point), waiting);
}

/* The open cells of @line that come just after a wall. */
static __always_inline u64 after_walls(u64 line)
{
	return line & ~line << 1;
}

/*
 * The ways on from cell number @end of a run along @move. They are first worked out as if the run
 * went up, and then turned: with the four bits written twice, a shift does that.
 */
static __always_inline u32 ways_on(struct maze_view view, u32 end, u32 move)
{
	u32 on = view.ahead >> end >> 1 & 1;
	u32 right = after_walls(view.right) >> end & 1, left = after_walls(view.left) >> end & 1;
	u32 straight = on << MAZE_UP | right << MAZE_RIGHT | left << MAZE_LEFT;
	u32 diagonal = (on & right & (view.right >> end >> 1)) << MAZE_UP |
		       (on & left & (view.left >> end >> 1)) << MAZE_LEFT;

	return (straight * 0x11 << move >> 4 & 0x0f) | (diagonal * 0x11 << move & 0xf0);
}

/*
 * Runs straight from @at, whose spot is @spot, and queues the cell where it stops unless that is a
 * wall. Returns whether the run's first move was open.
 */
static __always_inline bool run(struct jump *jump, struct place at, u32 move, u32 spot)
{
	struct maze_view view = maze_look(&jump->runs, move, spot);
	const bool began = view.ahead & 2;
	u32 moves = 0, end;

	for (;;) {
		u64 stops = ~view.ahead | after_walls(view.left) | after_walls(view.right);

		/* For a goal that is behind, the difference wraps round to a huge number. */
		end = min_t(u32, __ffs64(stops | 1ULL << WORD_REACH), jump->goal_spot[move] - spot);
		moves += end;
		if (likely(end < WORD_REACH) || stops >> end & 1 || moves == RUN_REACH)
			break;
		spot += end;
		view = maze_look(&jump->runs, move, spot);
	}
	if (view.ahead >> end & 1) {
		go(&at, move, moves);
		queue(jump, at, ways_on(view, end, move));
	}
	return began;
}

/* Follows a diagonal whose first move is open, and makes two runs from each of its cells. */
static __always_inline void follow_diagonal(struct jump *jump, struct place at, u32 move)
{
	const struct maze_runs *runs = &jump->runs;
	const u32 one = maze_beside(move, 0), other = maze_beside(move, 1);
	/* The diagonal leads ahead and right in the first copy, and ahead and left in the other. */
	const u32 step = 1 + 8 * runs->turned[one].clockwise;
	const u32 other_step = 1 - 8 * runs->turned[other].clockwise;
	u32 spot = maze_spot(&runs->turned[one], at.point);
	u32 other_spot = maze_spot(&runs->turned[other], at.point);
	bool one_open, other_open;

	for (u32 moves = 1;; moves++) {
		go(&at, move, 1);
		spot += step;
		other_spot += other_step;
		if (moves == DIAGONAL_REACH || at.cost + estimate(jump, at.point) > PUT_OFF)
			break;
		one_open = run(jump, at, one, spot);
		other_open = run(jump, at, other, other_spot);
		if (!(one_open & other_open & maze_spot_is_open(runs, spot + step)))
			return;
	}
	one_open = maze_spot_is_open(runs, spot + 1);
	other_open = maze_spot_is_open(runs, other_spot + 1);
	queue(jump, at, one_open << one | other_open << other |
	      (one_open & other_open & maze_spot_is_open(runs, spot + step)) << move);
}

static __always_inline void follow_ways(struct jump *jump, struct maze_waiting from, u32 number)
{
	struct place at = { maze_waiting_point(from), from.length, number, 0 };
	u32 straight = from.moves & 0x0f, diagonal = from.moves & 0xf0;

	at.cost = -estimate(jump, at.point);
	for (; straight; straight &= straight - 1) {
		u32 move = __ffs64(straight);

		run(jump, at, move, maze_spot(&jump->runs.turned[move], at.point));
	}
	for (; diagonal; diagonal &= diagonal - 1)
		follow_diagonal(jump, at, __ffs64(diagonal));
}

static __always_inline int make_room(struct maze_account *account, struct jump *jump)
{
	if (maze_array_reserve(account, &jump->points, jump->point_count + 1, sizeof(struct point)))
		return -ENOMEM;
	return maze_buckets_reserve(account, &jump->buckets, jump->buckets.count + STEP_ENTRIES);
}

static int jump_advance(struct maze_solver *solver, u32 steps)
{
	struct jump *jump = solver->state;
	struct maze_buckets *buckets = &jump->buckets;

	/* These steps are long ones, so a slice has fewer of them. */
	for (steps = min_t(u32, steps, MAZE_SLICE / 8); steps && buckets->count; steps--) {
		struct maze_waiting next = maze_buckets_peek(buckets);
		u32 cell = maze_cell(&solver->grid, maze_waiting_point(next));
		u32 number = jump->point_count;

		if (make_room(&solver->account, jump))
			return -ENOMEM;
		if (cell == solver->task.goal && !maze_reach_goal(solver, cell, next.length))
			return 0;
		maze_buckets_pop(buckets);
		solver->result.steps++;
		if (!maze_test(solver->untouched, cell))
			continue;

		maze_clear(solver->untouched, cell);
		solver->cell = cell;
		*point_at(jump, number) = (struct point){ next.row, next.col, next.extra };
		jump->point_count++;
		if (cell == solver->task.goal) {
			jump->tracing = number;
			return 0;
		}
		follow_ways(jump, next, number);
	}
	if (!buckets->count)
		solver->result.status = MAZE_NO_PATH;
	return 0;
}

/* Puts @count equal moves on the stack, in front of those that have been traced already. */
static void trace_moves(struct maze_solver *solver, u32 move, u32 count)
{
	struct maze_stack *stack = &solver->stack;

	solver->untraced -= count;
	maze_fill_moves(stack->moves, solver->untraced + 1, count, move % MAZE_MOVES);
	maze_fill_bits(stack->diagonal, solver->untraced + 1, count, move < MAZE_MOVES ? 0 : ~0ULL);
}

static void jump_trace(struct maze_solver *solver, u32 moves)
{
	struct jump *jump = solver->state;
	const u32 end = solver->untraced - moves;

	while (solver->untraced > end) {
		const struct point *to = point_at(jump, jump->tracing);
		const struct point *from = point_at(jump, to->parent);
		u32 rows = abs(to->row - from->row), cols = abs(to->col - from->col);
		u32 vertical = to->row > from->row ? MAZE_DOWN : MAZE_UP;
		u32 sideways = to->col > from->col ? MAZE_RIGHT : MAZE_LEFT;
		u32 first = (vertical + 1) % MAZE_MOVES == sideways ? vertical : sideways;
		u32 diagonals = min_t(u32, rows, cols);

		trace_moves(solver, rows > cols ? vertical : sideways, rows + cols - 2 * diagonals);
		trace_moves(solver, MAZE_MOVES + first, diagonals);
		jump->tracing = to->parent;
	}
	solver->stack.top = solver->task.start;
}

static bool jump_suits(const struct maze_grid *grid, const struct maze_query *query,
		       const struct maze_task *task)
{
	return task->flags & MAZE_QUERY_OCTILE && !grid->costs &&
	       grid->rows * grid->cols >= MAZE_LEAST_TUNED_CELLS;
}

static int jump_reserve(struct maze_solver *solver, void *state, u32 starts)
{
	struct jump *jump = state;

	jump->runs.bytes = maze_alloc(&solver->account, maze_runs_bytes(&solver->grid));
	if (!jump->runs.bytes)
		return -ENOMEM;
	return maze_buckets_reserve(&solver->account, &jump->buckets, 1);
}

static void jump_release(struct maze_solver *solver, void *state)
{
	struct jump *jump = state;

	maze_array_free(&solver->account, &jump->buckets.pool);
	maze_array_free(&solver->account, &jump->points);
	maze_free(&solver->account, jump->runs.bytes, maze_runs_bytes(&solver->grid));
}

static void jump_begin(struct maze_solver *solver)
{
	const struct maze_grid *grid = &solver->grid;
	struct jump *jump = solver->state;
	struct place at = { .point = maze_point_of(grid, solver->task.start) };

	if (!jump->has_runs)
		maze_runs_fill(&jump->runs, grid);
	jump->has_runs = true;
	jump->goal = maze_point_of(grid, solver->task.goal);
	for (u32 move = 0; move < MAZE_MOVES; move++)
		jump->goal_spot[move] = maze_spot(&jump->runs.turned[move], jump->goal);
	jump->point_count = 0;
	maze_set(solver->untouched, solver->task.start);
	maze_buckets_clear(&jump->buckets);
	at.cost = -estimate(jump, at.point);
	queue(jump, at, maze_octile_ways(maze_ways_into(grid, grid->open, solver->task.start,
							MAZE_ALL_MOVES)));
}

static int jump_mark_waiting(const struct maze_solver *solver, u64 *plane)
{
	const struct jump *jump = solver->state;

	return maze_buckets_mark(&jump->buckets, solver, maze_is_untouched, plane);
}

static void jump_untouch(struct maze_solver *solver)
{
	const struct jump *jump = solver->state;

	if (jump->point_count > solver->grid.tiles / 8) {
		maze_untouch_all(solver);
		return;
	}
	for (u32 number = 0; number < jump->point_count; number++) {
		const struct point *point = point_at(jump, number);
		u32 cell = maze_cell(&solver->grid, (struct maze_point){ point->row, point->col });

		solver->untouched[maze_tile(cell)] = solver->grid.open[maze_tile(cell)];
		if (number % MAZE_SLICE == MAZE_SLICE - 1)
			maze_yield();
	}
}

static void jump_tile_edited(const struct maze_solver *solver, void *state, u32 tile)
{
	struct jump *jump = state;

	if (jump->has_runs)
		maze_runs_update(&jump->runs, &solver->grid, tile);
}

const struct maze_search maze_jump_astar = {
	.algorithm	= MAZE_ASTAR,
	.diagonals	= true,
	.suits		= jump_suits,
	.state_size	= sizeof(struct jump),
	.reserve	= jump_reserve,
	.release	= jump_release,
	.begin		= jump_begin,
	.advance	= jump_advance,
	.trace		= jump_trace,
	.mark_waiting	= jump_mark_waiting,
	.untouch	= jump_untouch,
	.tile_edited	= jump_tile_edited,
};
