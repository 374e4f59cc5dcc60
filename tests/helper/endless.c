// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Background searches that need more than the course asks for: one that never ends is backtrack. */
#include <poll.h>

#include "harness.h"

struct maze_result await_result(struct client *client)
{
	EXPECT_EQUAL(events_of(client, -1), POLLIN | POLLOUT);
	return result_of(client);
}

/* A room whose goal is walled in. backtrack has far more paths to try than a call has steps. */
struct sample sample_endless(void)
{
	struct sample sample = sample_open(ENDLESS_SIDE, ENDLESS_SIDE);

	sample.cells[ENDLESS_SIDE * ENDLESS_SIDE - 2] = 1;
	sample.cells[ENDLESS_SIDE * (ENDLESS_SIDE - 1) - 1] = 1;
	return sample;
}

struct client *client_running(void)
{
	struct sample sample = sample_endless();
	struct maze_query query = in_background(query_of(&sample, MAZE_BACKTRACK));
	struct client *client = client_new();

	EXPECT_EQUAL(load_query(client, &sample, query).status, MAZE_RUNNING);
	free(sample.cells);
	return client;
}

/* True if a line of the file at @path contains @text. */
bool file_has(const char *path, const char *text)
{
	FILE *file = fopen(path, "r");
	bool found = false;
	char line[256];

	EXPECT(file);
	while (!found && fgets(line, sizeof(line), file))
		found = strstr(line, text);
	fclose(file);
	return found;
}
