// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Makes a call of a generated case, with every output poisoned first. */
#include <sys/mman.h>

#include "generated.h"

/* Only the pages that are used take memory. It lies low, so any count of bytes fits behind it. */
#define BUFFER_BYTES	(1 << 27)
#define BUFFER_ADDRESS	((void *)(1UL << 28))

union argument {
	struct maze_info info;
	struct maze_load load;
	struct maze_solve solve;
	struct maze_resume resume;
	struct maze_marks marks;
	struct maze_flood flood;
	struct maze_result result;
	u8 bytes[_IOC_SIZEMASK + 2];
};

static u8 *buffer(void)
{
	static u8 *bytes;

	if (!bytes)
		bytes = mmap(BUFFER_ADDRESS, BUFFER_BYTES, PROT_READ | PROT_WRITE,
			     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	EXPECT(bytes != MAP_FAILED);
	return bytes;
}

static uintptr_t address_in(const struct call *call)
{
	return is_set(call, ADDRESS) ? value_of(call, ADDRESS) : (uintptr_t)buffer();
}

/* Fills in what the request sends. Gives the place of its result, or NULL if it has none. */
static struct maze_result *fill_in(union argument *argument, const struct call *call)
{
	switch (call->verb) {
	case LOAD:
		if (!is_set(call, ADDRESS))
			fill_cells(call, buffer());
		argument->load = (struct maze_load){
			address_in(call), value_of(call, ROWS), value_of(call, COLS),
			value_of(call, FLAGS), value_of(call, RESERVED), query_in(call),
		};
		return &argument->load.result;
	case SOLVE:
		argument->solve.query = query_in(call);
		return &argument->solve.result;
	case RESUME:
		argument->resume.max_steps = value_of(call, STEPS);
		return &argument->resume.result;
	case MARKS:
		argument->marks = (struct maze_marks){ address_in(call), value_of(call, BYTES) };
		return NULL;
	case FLOOD:
		argument->flood = (struct maze_flood){
			address_in(call), 0, value_of(call, STARTS), value_of(call, GOALS),
			query_in(call),
		};
		for (u32 i = 0; !is_set(call, ADDRESS) && i < argument->flood.start_count; i++)
			((struct maze_point *)buffer())[i] = end_of(call, i);
		return &argument->flood.result;
	default:
		return call->verb == RESULT ? &argument->result : NULL;
	}
}

static bool is_all(const void *bytes, u8 value, size_t size)
{
	return !size || (*(const u8 *)bytes == value && !memcmp(bytes, bytes + 1, size - 1));
}

/* This needs neither poll() nor a wake-up, so a fault in those costs only their own rules. */
static void await_result(struct client *client, struct reply *reply)
{
	while (!reply->returned && reply->result.status == MAZE_RUNNING) {
		usleep(100);
		reply->returned = call(client, MAZE_IOC_RESULT, &reply->result);
	}
}

static void make_request(struct client *client, const struct call *sent, struct reply *reply)
{
	static union argument argument;
	const unsigned long usual = verbs[sent->verb].request;
	const size_t ours = _IOC_SIZE(usual), size = value_of(sent, SIZE);
	const size_t room = max_t(size_t, ours, size);
	struct maze_result *result;

	memset(&argument, _IOC_DIR(usual) & _IOC_WRITE ? 0 : POISON, room);
	result = fill_in(&argument, sent);
	if (result)
		memset(result, POISON, sizeof(*result));
	if (is_set(sent, EXTRA))
		argument.bytes[value_of(sent, EXTRA)] = 1;
	argument.bytes[room] = POISON;
	reply->returned = call(client, _IOC(value_of(sent, DIRECTION), value_of(sent, MAGIC),
					    value_of(sent, NUMBER), size), &argument);
	reply->rows = argument.info.rows;
	reply->cols = argument.info.cols;
	if (argument.bytes[room] != POISON)
		reply->fault = "wrote past the end of its struct";
	else if (reply->returned && result && !is_all(result, POISON, sizeof(*result)))
		reply->fault = "was refused, but wrote a result";
	else if (!reply->returned && !is_all(argument.bytes + ours, 0, room - ours))
		reply->fault = "did not zero the extra bytes of its struct";
	if (result)
		reply->result = *result;
	if (result && sent->verb != RESULT)
		await_result(client, reply);
}

static long make_write(struct client *client, const struct call *call)
{
	struct maze_edit *records = (struct maze_edit *)buffer();
	const size_t count = min_t(u64, value_of(call, BYTES) / sizeof(*records), GOOD_RECORDS);

	for (size_t i = 0; i < count; i++)
		records[i] = (struct maze_edit){ end_of(call, i), value_of(call, VALUE) };
	records[count] = (struct maze_edit){ { UINT32_MAX, UINT32_MAX }, 0 };
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): it may be meant to be no address. */
	return write_bytes(client, (void *)address_in(call), value_of(call, BYTES));
}

/* The rest of the map's last page goes to the program too, so it must not hold old bytes. */
static void make_mapping(struct client *client, size_t size, struct reply *reply)
{
	const size_t page = getpagesize(), whole = DIV_ROUND_UP(size ?: 1, page) * page;
	const u32 *map;

	reply->returned = client->ops->map(client, size ?: 1, &map);
	if (reply->returned)
		return;
	memcpy(buffer(), map, size);
	for (size_t i = size / sizeof(*map); size && i < whole / sizeof(*map); i++)
		if (map[i] && map[i] != MAZE_UNREACHED)
			reply->fault =
				"shows memory that was never zeroed, past the map's last cell";
	client->ops->unmap(map, size ?: 1);
}

struct reply make_call(struct client *client, const struct call *call, size_t size)
{
	const bool gives_bytes = call->verb == READ || call->verb == MARKS;
	struct reply reply = { .bytes = buffer() };

	if (gives_bytes)
		memset(buffer(), POISON, size + 1);
	if (call->verb == READ)
		/* NOLINTNEXTLINE(performance-no-int-to-ptr): it may be meant to be no address. */
		reply.returned = read_bytes(client, (void *)address_in(call),
					    value_of(call, BYTES));
	else if (call->verb == WRITE)
		reply.returned = make_write(client, call);
	else if (call->verb == MAP)
		make_mapping(client, size, &reply);
	else
		make_request(client, call, &reply);
	if (gives_bytes && buffer()[size] != POISON)
		reply.fault = "wrote more bytes than it should";
	return reply;
}
