// SPDX-License-Identifier: GPL-2.0 OR MIT
/* One call of each kind on a small grid, and a view of all that a file then holds. */
#include <sys/mman.h>

#include "watched.h"

/* Each has another shape. No search here meets a dead end, so a fault in that costs no more. */
static const char *const grids[] = { "S..#..G/#.....#", "S./../#./../G#" };
static const char *const first_grids[] = { "S.#./#.#./#..G", "G..../#..#./#.#.S" };
/* The loads' requests lie here, where another thread can change them. */
static struct maze_load loads[2];
static u8 cells[2][MOST_CELLS];

static struct maze_query query_for(u32 side)
{
	return (struct maze_query){
		.start = { 1, 1 }, .goal = { 0, side }, .order = { 'U', 'L', 'D', 'R' },
	};
}

/* The time that a search takes differs from run to run. */
static long keep(struct answer *answer, long returned, const struct maze_result *result)
{
	if (!returned) {
		answer->result = *result;
		answer->result.solve_ns = 0;
	}
	return returned;
}

static long make_open(struct client *client, u32 side, struct answer *answer)
{
	/* The file stays open, so that what it holds is still there to be seen. */
	return client->ops->open(&(struct client){});
}

static long make_info(struct client *client, u32 side, struct answer *answer)
{
	long returned = call(client, MAZE_IOC_INFO, &answer->info);

	answer->info = (struct maze_info){ .rows = answer->info.rows, .cols = answer->info.cols };
	return returned;
}

static long make_load(struct client *client, u32 side, struct answer *answer)
{
	return keep(answer, call(client, MAZE_IOC_LOAD, &loads[side]), &loads[side].result);
}

static long make_solve(struct client *client, u32 side, struct answer *answer)
{
	struct maze_solve request = solve_request(query_for(side));

	return keep(answer, call(client, MAZE_IOC_SOLVE, &request), &request.result);
}

static long resume_by(struct client *client, u32 steps, struct answer *answer)
{
	struct maze_resume request = { .max_steps = steps };

	return keep(answer, call(client, MAZE_IOC_RESUME, &request), &request.result);
}

static long make_resume(struct client *client, u32 side, struct answer *answer)
{
	return resume_by(client, 1 + side, answer);
}

static long make_result(struct client *client, u32 side, struct answer *answer)
{
	struct maze_result result;

	return keep(answer, call(client, MAZE_IOC_RESULT, &result), &result);
}

static long make_marks(struct client *client, u32 side, struct answer *answer)
{
	return call(client, MAZE_IOC_MARKS,
		    &(struct maze_marks){ (uintptr_t)answer->marks, sizeof(answer->marks) });
}

static long make_read(struct client *client, u32 side, struct answer *answer)
{
	return read_bytes(client, answer->path, sizeof(struct maze_point));
}

static long make_write(struct client *client, u32 side, struct answer *answer)
{
	struct maze_edit record = { { 1, side }, side };

	return write_bytes(client, &record, sizeof(record));
}

static long make_flood(struct client *client, u32 side, struct answer *answer)
{
	struct maze_point start = { 0, side };
	struct maze_flood request = {
		.starts = (uintptr_t)&start, .start_count = 1, .query.algorithm = MAZE_BFS,
	};

	return keep(answer, call(client, MAZE_IOC_FLOOD, &request), &request.result);
}

static long make_mmap(struct client *client, u32 side, struct answer *answer)
{
	const u32 *map;
	long returned = client->ops->map(client, 1, &map);

	if (!returned)
		client->ops->unmap(map, 1);
	return returned;
}

/* These two call nobody. They change the request of a load that may be under way. */
static long make_resize(struct client *client, u32 side, struct answer *answer)
{
	loads[0].rows++;
	loads[0].query = (struct maze_query){ .goal = { 2, 1 }, .order = { 'D', 'R', 'U', 'L' } };
	return 0;
}

static long make_wall(struct client *client, u32 side, struct answer *answer)
{
	cells[0][0] = 1;
	return 0;
}

const struct act open_act = { "open", make_open }, info_act = { "INFO", make_info },
	load_act = { "LOAD", make_load }, solve_act = { "SOLVE", make_solve },
	resume_act = { "RESUME", make_resume }, marks_act = { "MARKS", make_marks },
	read_act = { "read", make_read }, write_act = { "write", make_write },
	result_act = { "RESULT", make_result }, flood_act = { "FLOOD", make_flood },
	mmap_act = { "mmap", make_mmap }, resize_act = { "a change to its request", make_resize },
	wall_act = { "a wall on its start", make_wall };

struct answer perform(const struct act *act, struct client *client, u32 side)
{
	struct answer answer;

	memset(&answer, 0, sizeof(answer));
	answer.returned = act->make(client, side, &answer);
	return answer;
}

static struct client *file_with(const char *grid, enum scene scene)
{
	struct sample sample;
	struct maze_query query;
	struct client *client = client_new();

	for (u32 side = 0; side < 2; side++) {
		sample = sample_drawn(grids[side]);
		memset(cells[side], 0, MOST_CELLS);
		memcpy(cells[side], sample.cells, (size_t)sample.rows * sample.cols);
		loads[side] = load_request(&sample);
		loads[side].cells = (uintptr_t)cells[side];
		free(sample.cells);
	}
	if (scene == NEW_FILE)
		return client;
	sample = sample_drawn(grid);
	query = query_of(&sample, MAZE_DFS);
	query.max_steps = scene == PAUSED ? 2 : 0;
	load_query(client, &sample, scene == RUNNING ? in_background(query) : query);
	free(sample.cells);
	if (scene == FLOODED)
		EXPECT_OK(perform(&flood_act, client, 1).returned);
	else if (scene != RUNNING)
		EXPECT_BYTES(perform(&read_act, client, 0).returned, sizeof(struct maze_point));
	return client;
}

struct client *file_in(enum scene scene)
{
	return file_with(first_grids[0], scene);
}

/* This has another grid, so that whatever two files wrongly share holds different things. */
struct client *other_file_in(enum scene scene)
{
	return file_with(first_grids[1], scene);
}

static long read_rest(struct client *client, struct answer *answer)
{
	return read_bytes(client, answer->path, sizeof(answer->path));
}

static long copy_map(struct client *client, struct answer *answer)
{
	const u32 *map;
	long returned = client->ops->map(client, 1, &map);

	if (!returned) {
		/* Every grid has ten cells or more, and what lies past its map is not laid down. */
		memcpy(answer->map, map, 10 * sizeof(*map));
		client->ops->unmap(map, 1);
	}
	return returned;
}

/* Looking uses the path up, so this closes the file. A call that the driver lacks just fails. */
struct view last_view_of(struct client *client)
{
	struct view view;

	memset(&view, 0, sizeof(view));
	view.now[0] = perform(&info_act, client, 0);
	view.now[1].returned = read_rest(client, &view.now[1]);
	view.now[2] = perform(&marks_act, client, 0);
	view.now[3].returned = copy_map(client, &view.now[3]);
	view.resumed[0].returned = resume_by(client, 0, &view.resumed[0]);
	view.resumed[1].returned = read_rest(client, &view.resumed[1]);
	view.resumed[2] = perform(&solve_act, client, 0);
	client_free(client);
	return view;
}
