// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The tuned searches take short cuts on grids of certain shapes, which random grids seldom have.
 * This stage builds those shapes, and compares each answer with the reference.
 */
#include "../harness.h"

static u32 rounds(u32 most)
{
	return use_local_engine ? most : most / 12;
}

/* Asks in pieces of @piece steps, or all at once for 0. */
static struct maze_result ask_in_pieces(struct client *client, struct problem *problem, u32 piece)
{
	struct maze_result result;

	problem->query.max_steps = piece;
	result = ask(client, problem);
	while (result.status == MAZE_PAUSED)
		result = resume(client, piece);
	return result;
}

static struct maze_result expect_right(struct client *client, struct problem *problem, u32 piece)
{
	struct maze_result result = ask_in_pieces(client, problem, piece);
	double *costs = least_costs(problem);

	expect_answer(client, problem, costs, result);
	free(costs);
	return result;
}

/* The reference is too slow for a large grid. */
static void expect_status_of_dijkstra(struct client *client, struct problem *problem)
{
	struct maze_query plain = problem->query;

	plain.algorithm = MAZE_DIJKSTRA;
	plain.max_steps = 0;
	EXPECT_EQUAL(ask_in_pieces(client, problem, 0).status, solve(client, plain).status);
}

static void set_cell(struct client *client, struct problem *problem, u32 row, u32 col, bool wall)
{
	const u32 cell = row * problem->sample.cols + col;

	problem->sample.cells[cell] = wall;
	problem->bytes[cell] = problem->load_flags ? !wall : wall;
	edit(client, row, col, problem->bytes[cell]);
}

/* Scattered walls, and a square of walls whose top left cell is at @corner, @corner. */
static struct sample sample_boxed_goal(u32 side, u32 corner, u32 box)
{
	struct sample sample = sample_open(side, side);

	for (u32 cell = side * 2; cell < side * side; cell++)
		sample.cells[cell] = random_below(100) < 20;
	for (u32 row = 0; row < box; row++)
		for (u32 col = 0; col < box; col++)
			sample.cells[(corner + row) * side + corner + col] =
				!(row % (box - 1)) || !(col % (box - 1));
	sample.goal = (struct maze_point){ corner + box / 2, corner + box / 2 };
	return sample;
}

static void walled_in_goal(void)
{
	static const u32 diagonals[] = { 0, MAZE_QUERY_OCTILE, MAZE_QUERY_KING };
	const u32 side = use_local_engine ? 700 : 300;
	struct client *client = client_new();

	for (u32 round = 0; round < rounds(24); round++) {
		const u32 box = round % 4 == 3 ? 120 : 3 + round, corner = side - box - 5 - round;
		struct problem problem;
		struct maze_result whole;

		seed_random(round);
		context("round %u", round);
		problem = problem_of(sample_boxed_goal(side, corner, box),
				     round % 2 ? 0 : MAZE_LOAD_COSTS, 9);
		problem.query.algorithm = MAZE_ASTAR;
		problem.query.flags = diagonals[round % 3];
		upload(client, &problem);
		whole = ask_in_pieces(client, &problem, 0);
		EXPECT_EQUAL(whole.status, MAZE_NO_PATH);
		if (box < 120 && problem.query.flags != MAZE_QUERY_KING)
			EXPECT(whole.steps < 10000);
		expect_same_result(ask_in_pieces(client, &problem, 1 + random_below(5000)), whole);

		/* Only a king gets through a missing corner, and anyone through a door. */
		set_cell(client, &problem, corner + box - 1, corner + box - 1, false);
		expect_status_of_dijkstra(client, &problem);
		set_cell(client, &problem, corner + box - 1, corner + box - 2, false);
		expect_status_of_dijkstra(client, &problem);
		problem_free(&problem);
	}
	client_free(client);
}

/* One corridor that coils inward from the top left, and so runs in all four directions. */
static struct sample sample_coil(u32 side)
{
	struct sample sample = sample_open(side, side);
	int row = 0, col = 0, down = 0, right = 1, turned;

	memset(sample.cells + 1, 1, side * side - 1);
	for (int leg = 0, length = side - 1; length > 0; leg++) {
		for (int i = 0; i < length; i++) {
			row += down;
			col += right;
			sample.cells[row * side + col] = 0;
		}
		turned = down;
		down = right;
		right = -turned;
		length -= leg >= 2 && leg % 2 == 0 ? 2 : 0;
	}
	sample.goal = (struct maze_point){ row, col };
	return sample;
}

static void long_corridors(void)
{
	struct client *client = client_new();

	for (u32 round = 0; round < rounds(120); round++) {
		const u32 side = 41 + 2 * round % 60;
		struct sample sample = round % 2 ? sample_coil(side) : sample_snake(side);
		struct problem problem;

		seed_random(round);
		context("round %u", round);
		/* A hole makes a short cut, or a fork in a corridor. */
		for (u32 holes = round % 5; holes--;)
			sample.cells[random_below(side * side)] = 0;
		if (round % 3 == 0)
			pick_endpoints(&sample);
		problem = problem_of(sample, 0, 1);
		problem.query.algorithm = MAZE_ASTAR;
		problem.query.flags = round % 4 < 2 ? 0 : MAZE_QUERY_MOVES;
		upload(client, &problem);
		expect_same_result(expect_right(client, &problem, 1 + random_below(40)),
				   expect_right(client, &problem, 0));
		problem_free(&problem);
	}
	client_free(client);
}

static void paused_batches(void)
{
	struct client *client = client_new();

	for (u32 round = 0; round < rounds(24); round++) {
		struct problem problem;

		seed_random(round);
		context("round %u", round);
		problem = problem_of(sample_open(90, 90), MAZE_LOAD_COSTS, 9);
		problem.query.algorithm = MAZE_ASTAR;
		upload(client, &problem);
		expect_same_result(ask_in_pieces(client, &problem, 1 + round % 3),
				   expect_right(client, &problem, 0));
		problem_free(&problem);
	}
	client_free(client);
}

/* Each post that is taken away opens four squares. The posts lie on and off the edges of tiles. */
static void first_open_square(void)
{
	const u32 side = 33;
	struct client *client = client_new();

	for (u32 round = 0; round < rounds(side * side); round++) {
		const u32 row = round * 7 % (side * side) / side, col = round * 7 % side;
		const u32 shift = round / 3 % 2;
		struct sample sample = sample_open(side, side);
		struct problem problem;

		for (u32 cell = 0; cell < side * side; cell++)
			sample.cells[cell] = cell / side % 2 == row % 2 &&
					     cell % side % 2 == col % 2;
		sample.start = (struct maze_point){ row ? row - 1 : 1, col };
		sample.goal = (struct maze_point){ row, col == side - 1 || (col && shift) ?
								col - 1 :
								col + 1 };
		context("the post at %u,%u", row, col);
		problem = problem_of(sample, 0, 1);
		problem.floods = round % 3 == 2;
		problem.query.algorithm = round % 3 ? MAZE_DIJKSTRA : MAZE_ASTAR;
		problem.query.flags = MAZE_QUERY_OCTILE;
		upload(client, &problem);
		expect_right(client, &problem, 0);
		set_cell(client, &problem, row, col, false);
		expect_right(client, &problem, 0);
		upload(client, &problem);
		expect_right(client, &problem, 0);
		problem_free(&problem);
	}
	client_free(client);
}

const struct test shortcut_tests[] = {
	{ "astar soon sees that a goal is walled in, and only if it is", walled_in_goal },
	{ "a path through long corridors is traced whole, however it is paused", long_corridors },
	{ "astar over costs takes the same steps, however it is paused", paused_batches },
	{ "octile moves use the first open square that a load or an edit makes",
	  first_open_square },
	{}
};
