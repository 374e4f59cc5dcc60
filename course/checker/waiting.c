// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Edits and background searches, as the tests ask for them. */
#include <poll.h>

#include "harness.h"

long write_bytes(struct client *client, const void *edits, size_t size)
{
	calling("write");
	return client->ops->write(client, edits, size);
}

void edit(struct client *client, u32 row, u32 col, u32 value)
{
	struct maze_edit record = { { row, col }, value };

	EXPECT_BYTES(write_bytes(client, &record, sizeof(record)), sizeof(record));
}

struct maze_result result_of(struct client *client)
{
	struct maze_result result;

	memset(&result, POISON, sizeof(result));
	EXPECT_OK(call(client, MAZE_IOC_RESULT, &result));
	return result;
}

struct maze_query in_background(struct maze_query query)
{
	query.flags |= MAZE_QUERY_BACKGROUND;
	return query;
}

/* What poll() reports within @timeout milliseconds; -1 means no limit. */
int events_of(struct client *client, int timeout)
{
	struct pollfd watched = { .fd = client->fd, .events = POLLIN | POLLOUT };

	EXPECT(poll(&watched, 1, timeout) >= 0);
	return watched.revents;
}
