// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Requests as the tests make them: outputs poisoned first, and success demanded where it is due. */
#include "harness.h"

struct client *client_new(void)
{
	struct client *client = calloc(1, sizeof(*client));

	EXPECT(client);
	client->ops = ops_in_use;
	calling("open");
	EXPECT_OK(client->ops->open(client));
	return client;
}

void client_free(struct client *client)
{
	client->ops->close(client);
	free(client);
}

int call(struct client *client, unsigned long request, void *argument)
{
	static const char *const names[] = {
		[_IOC_NR(MAZE_IOC_INFO)] = "INFO", [_IOC_NR(MAZE_IOC_LOAD)] = "LOAD",
		[_IOC_NR(MAZE_IOC_SOLVE)] = "SOLVE", [_IOC_NR(MAZE_IOC_RESUME)] = "RESUME",
		[_IOC_NR(MAZE_IOC_MARKS)] = "MARKS", [_IOC_NR(MAZE_IOC_FLOOD)] = "FLOOD",
		[_IOC_NR(MAZE_IOC_RESULT)] = "RESULT",
	};

	calling(_IOC_NR(request) < ARRAY_SIZE(names) ? names[_IOC_NR(request)] : "the ioctl");
	return client->ops->call(client, request, argument);
}

long read_bytes(struct client *client, void *buffer, size_t size)
{
	calling("read");
	return client->ops->read(client, buffer, size);
}

struct maze_load load_request(const struct sample *sample)
{
	struct maze_load request = {
		.cells = (uintptr_t)sample->cells, .rows = sample->rows, .cols = sample->cols,
		.query = query_of(sample, MAZE_DFS),
	};

	memset(&request.result, POISON, sizeof(request.result));
	return request;
}

struct maze_solve solve_request(struct maze_query query)
{
	struct maze_solve request = { .query = query };

	memset(&request.result, POISON, sizeof(request.result));
	return request;
}

struct maze_info info_of(struct client *client)
{
	struct maze_info info;

	memset(&info, POISON, sizeof(info));
	EXPECT_OK(call(client, MAZE_IOC_INFO, &info));
	return info;
}

struct maze_result load_query(struct client *client, const struct sample *sample,
			      struct maze_query query)
{
	struct maze_load request = load_request(sample);

	request.query = query;
	EXPECT_OK(call(client, MAZE_IOC_LOAD, &request));
	return request.result;
}

struct maze_result load(struct client *client, const struct sample *sample)
{
	return load_query(client, sample, query_of(sample, MAZE_DFS));
}

struct maze_result solve(struct client *client, struct maze_query query)
{
	struct maze_solve request = solve_request(query);

	EXPECT_OK(call(client, MAZE_IOC_SOLVE, &request));
	return request.result;
}

struct maze_result resume(struct client *client, u64 max_steps)
{
	struct maze_resume request = { .max_steps = max_steps };

	memset(&request.result, POISON, sizeof(request.result));
	EXPECT_OK(call(client, MAZE_IOC_RESUME, &request));
	return request.result;
}

/* The caller frees the marks. */
u8 *marks_of(struct client *client, const struct sample *sample)
{
	size_t cells = (size_t)sample->rows * sample->cols;
	u8 *marks = malloc(cells + 1);
	struct maze_marks request = { (uintptr_t)marks, cells + 1 };

	EXPECT(marks);
	memset(marks, POISON, cells + 1);
	EXPECT_OK(call(client, MAZE_IOC_MARKS, &request));
	DEMAND(marks[cells] == POISON, "MARKS wrote more than a byte for each cell");
	return marks;
}

/* Reads to the end, which must come after exactly @cells records. The caller frees them. */
struct maze_point *read_path(struct client *client, u32 cells)
{
	size_t room = (cells + (size_t)1) * sizeof(struct maze_point), bytes_read = 0;
	struct maze_point *path = malloc(room);
	long got;

	EXPECT(path);
	memset(path, POISON, room);
	do {
		got = read_bytes(client, (u8 *)path + bytes_read, room - bytes_read);
		DEMAND(got >= 0, "The driver answered read with %s", outcome_name(got));
		DEMAND(got || bytes_read >= cells * sizeof(*path) ||
		       ((u8 *)path)[bytes_read] == POISON,
		       "read copied a part of the path but returned 0, as copy_to_user() does. It must return how many bytes it has copied");
		bytes_read += got;
	} while (got && bytes_read < room);
	DEMAND(bytes_read == cells * sizeof(*path),
	       "read gave %s%zu bytes in all, but the %u cells that were left of the path take %zu",
	       got ? "at least " : "", bytes_read, cells, cells * sizeof(*path));
	return path;
}

void expect_cell(const struct maze_point *path, u32 index, struct maze_point wanted)
{
	DEMAND(same_point(path[index], wanted),
	       "read gave %u,%u as cell %u of the path, but that should be %u,%u", path[index].row,
	       path[index].col, index, wanted.row, wanted.col);
}

/* Any path of @cells open cells, from the sample's start to its goal. */
void expect_path(struct client *client, const struct sample *sample, u32 cells)
{
	struct maze_point *path = read_path(client, cells);

	expect_cell(path, 0, sample->start);
	expect_cell(path, cells - 1, sample->goal);
	for (u32 i = 1; i < cells; i++)
		DEMAND(path[i].row < sample->rows && path[i].col < sample->cols &&
		       !sample->cells[path[i].row * sample->cols + path[i].col] &&
		       move_between(path[i - 1], path[i]) < STRAIGHT_MOVES,
		       "Cell %u of the path is %u,%u, which is no open neighbour of the one before",
		       i, path[i].row, path[i].col);
	free(path);
}

void expect_moves(struct client *client, struct maze_point start, const char *moves)
{
	struct maze_point *path = read_path(client, strlen(moves) + 1);

	expect_cell(path, 0, start);
	for (u32 i = 0; moves[i]; i++) {
		start.row += (moves[i] == 'D') - (moves[i] == 'U');
		start.col += (moves[i] == 'R') - (moves[i] == 'L');
		expect_cell(path, i + 1, start);
	}
	free(path);
}

/* A file in the middle of reading a path, for a call that must then change nothing. */
struct client *client_with_state(void)
{
	struct sample sample = sample_drawn("S.#./#.#./#..G");
	struct client *client = client_new();
	struct maze_point first;

	load(client, &sample);
	EXPECT_BYTES(read_bytes(client, &first, sizeof(first)), sizeof(first));
	free(sample.cells);
	return client;
}

/* Frees the client too. */
void expect_state_unchanged(struct client *client)
{
	EXPECT_EQUAL(info_of(client).rows, 3);
	EXPECT_EQUAL(info_of(client).cols, 4);
	expect_moves(client, (struct maze_point){ 0, 1 }, "DDRR");
	client_free(client);
}
