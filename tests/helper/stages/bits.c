// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Grids that are loaded as a bit a cell. This stage runs on the local engine too. */
#include "../harness.h"

/* The bits end where the client's memory does, and their padding is random. */
static struct maze_load bits_request(const struct sample *sample, bool zero_is_wall)
{
	const u32 width = (sample->cols + 7) / 8;
	u8 *bits = before_unmapped_page((size_t)width * sample->rows);
	struct maze_load request = load_request(sample);

	for (u32 row = 0; row < sample->rows; row++) {
		for (u32 col = 0; col < 8 * width; col++) {
			bool set = col >= sample->cols ? random_below(2) :
				   !sample->cells[row * sample->cols + col] == zero_is_wall;
			u8 *byte = &bits[row * width + col / 8];

			*byte = *byte << 1 | set;
		}
	}
	request.cells = (uintptr_t)bits;
	request.flags = MAZE_LOAD_BITS | (zero_is_wall ? MAZE_LOAD_ZERO_IS_WALL : 0);
	return request;
}

static void same_as_bytes(void)
{
	static const u32 sides[] = { 1, 2, 7, 8, 9, 17, 63, 64, 65, 4095, 4096, 4097, 8201 };
	struct client *bits = client_new(), *bytes = client_new();

	for (u32 round = 0; round < 3 * ARRAY_SIZE(sides); round++) {
		struct sample sample = sample_random(1 + random_below(18), sides[round / 3]);
		struct maze_load request = bits_request(&sample, round % 2);
		u8 *marks, *wanted;

		context("%u x %u, with the flags %u", sample.rows, sample.cols, request.flags);
		EXPECT_OK(call(bits, MAZE_IOC_LOAD, &request));
		expect_same_result(request.result, load(bytes, &sample));
		marks = marks_of(bits, &sample);
		wanted = marks_of(bytes, &sample);
		EXPECT(!memcmp(marks, wanted, (size_t)sample.rows * sample.cols));
		free(marks);
		free(wanted);
		free(sample.cells);
	}
	client_free(bits);
	client_free(bytes);
}

static void edits(void)
{
	const struct maze_edit too_large = { { 0, 2 }, 2 };
	struct sample corridor = sample_open(1, 5);
	struct maze_query query = query_of(&corridor, MAZE_DFS);
	struct client *client = client_new();

	for (u32 zero_is_wall = 0; zero_is_wall < 2; zero_is_wall++) {
		struct maze_load request = bits_request(&corridor, zero_is_wall);

		EXPECT_OK(call(client, MAZE_IOC_LOAD, &request));
		EXPECT_ERROR(write_bytes(client, &too_large, sizeof(too_large)), EINVAL);
		expect_moves(client, corridor.start, "RRRR");
		edit(client, 0, 2, !zero_is_wall);
		EXPECT_EQUAL(solve(client, query).status, MAZE_NO_PATH);
		edit(client, 0, 2, zero_is_wall);
		EXPECT_EQUAL(solve(client, query).status, MAZE_FOUND);
	}
	free(corridor.cells);
	client_free(client);
}

static void refusals(void)
{
	struct sample sample = sample_open(9, 20);
	struct maze_load request = bits_request(&sample, true);
	struct client *client = client_with_state();

	request.flags = MAZE_LOAD_BITS | MAZE_LOAD_COSTS;
	EXPECT_ERROR(call(client, MAZE_IOC_LOAD, &request), EINVAL);
	request.flags = MAZE_LOAD_BITS;
	request.cells++;
	if (!use_local_engine)
		EXPECT_ERROR(call(client, MAZE_IOC_LOAD, &request), EFAULT);
	expect_state_unchanged(client);
	free(sample.cells);
}

const struct test bit_tests[] = {
	{ "bits give the same grid as bytes, at any width and with any padding", same_as_bytes },
	{ "an edit of such a grid takes 0 or 1, and means what the bit meant", edits },
	{ "bits with costs give EINVAL, and bits that are cut short EFAULT", refusals },
	{}
};
