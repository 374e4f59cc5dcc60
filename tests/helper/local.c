// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Offers mazectl's local engine to the checker, which knows nothing of mazectl. */
#include "engine/engine.h"
#include "harness.h"

/* Made on first use, so that a test may declare a local engine without opening it. */
static struct engine *inner(struct client *client)
{
	if (!client->state)
		client->state = calloc(1, sizeof(struct engine));
	EXPECT(client->state);
	return client->state;
}

static int local_open(struct client *client)
{
	return 0;
}

static int local_call(struct client *client, unsigned long request, void *argument)
{
	return local_engine.call(inner(client), request, argument);
}

static ssize_t local_read(struct client *client, void *buffer, size_t size)
{
	return local_engine.read(inner(client), buffer, size);
}

static ssize_t local_write(struct client *client, const void *edits, size_t size)
{
	return local_engine.write(inner(client), edits, size);
}

static int local_map(struct client *client, size_t size, const u32 **distances)
{
	return local_engine.map(inner(client), size, distances);
}

static void local_unmap(const u32 *distances, size_t size)
{
	local_engine.unmap(distances, size);
}

static void local_close(struct client *client)
{
	local_engine.close(inner(client));
	free(client->state);
	client->state = NULL;
}

const struct client_ops local_ops = {
	.open	= local_open,
	.call	= local_call,
	.read	= local_read,
	.write	= local_write,
	.map	= local_map,
	.unmap	= local_unmap,
	.close	= local_close,
};
