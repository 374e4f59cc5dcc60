// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "blame.h"
#include "call.h"
#include "file_calls.h"
#include "layout.h"
#include "query_flags.h"

#define MAX_READ	(1 << 26)
#define CELLS_SHOWN	4096

/* Takes at most @most numbers, and leaves the rest of @numbers as they are. */
static bool parse_numbers(char **words, int count, u64 *numbers, int most)
{
	for (int i = 0; i < count; i++)
		if (i == most || !parse_any_number(words[i], &numbers[i]))
			return false;
	return true;
}

int call_read(struct engine *engine, char **words, int count, const struct options *options)
{
	struct maze_point *records;
	u64 size = 4096;
	size_t shown;
	ssize_t got;

	if (!parse_numbers(words, count, &size, 1) || size > MAX_READ)
		return fail(STATUS_BAD, "read takes one number of bytes, up to %u", MAX_READ);
	records = must(calloc(size + 1, 1));
	got = engine->ops->read(engine, records, size);
	shown = got < 0 ? 0 : min_t(size_t, got, size);

	show("read       %llu bytes at most\n", size);
	show_bytes("bytes", (u8 *)records, shown);
	if (shown >= sizeof(*records))
		show("\nrecords, if the read began at one\n");
	for (size_t i = 0; i < shown / sizeof(*records); i++)
		show("%6zu  %u,%u\n", i * sizeof(*records), records[i].row, records[i].col);
	if (got >= 0)
		show_hex_briefly("bytes", (u8 *)records, shown);
	free(records);
	return show_outcome(got);
}

static int parse_edit(char *word, u32 base, struct maze_edit *edit)
{
	char *equals = strchr(word, '=');
	u64 value;

	if (!equals || !parse_any_number(equals + 1, &value) || value > UINT32_MAX)
		return fail(STATUS_BAD, "expected an edit as ROW,COL=NUMBER, not '%s'", word);
	edit->value = value;
	*equals = '\0';
	return set_cell(word, base, &edit->cell);
}

static int show_write(struct engine *engine, const struct maze_edit *edits, size_t size)
{
	ssize_t taken = engine->ops->write(engine, edits, size);
	int status;

	show("write      %zu bytes\n", size);
	show_bytes("bytes", (const u8 *)edits, size);
	status = show_outcome(taken);
	if (taken == -EINVAL || (taken >= 0 && (size_t)taken < size))
		blame_write(engine, edits, size, taken);
	return status;
}

int call_write(struct engine *engine, char **words, int count, const struct options *options)
{
	const bool cut = count && !strncmp(words[count - 1], "count=", 6);
	const int records = count - cut;
	const u64 whole = records * sizeof(struct maze_edit);
	struct maze_edit *edits;
	int status = STATUS_OK;
	u64 size = whole;

	if (!records)
		return fail(STATUS_BAD, "write needs edits as ROW,COL=NUMBER, such as 2,3=1");
	if (cut && (!parse_any_number(words[records] + 6, &size) || size > whole))
		return fail(STATUS_BAD, "count takes a number of bytes, up to %llu", whole);
	edits = must(calloc(records, sizeof(*edits)));
	for (int i = 0; i < records && !status; i++)
		status = parse_edit(words[i], !!options->value[FLAG_ONE_BASED], &edits[i]);
	if (!status)
		status = show_write(engine, edits, size);
	free(edits);
	return status;
}

int call_poll(struct engine *engine, char **words, int count, const struct options *options)
{
	struct pollfd file = { .fd = engine->fd, .events = POLLIN | POLLOUT };
	int ready, status;
	u64 wait = 0;

	if (!parse_numbers(words, count, &wait, 1) || wait > INT_MAX)
		return fail(STATUS_BAD, "poll takes one number of milliseconds, up to %d", INT_MAX);
	ready = poll(&file, 1, (int)wait);
	if (ready < 0)
		ready = -errno;
	show("poll       for POLLIN and POLLOUT, %llu ms at most\n", wait);
	show("revents    %#x%s%s%s\n", file.revents, file.revents & POLLIN ? " POLLIN" : "",
	     file.revents & POLLOUT ? " POLLOUT" : "", file.revents & POLLNVAL ? " POLLNVAL" : "");
	show_briefly("revents=%#x", file.revents);
	status = show_outcome(ready);
	return !status && file.revents & POLLNVAL ? STATUS_DEVICE : status;
}

static void show_distances(const u32 *distances, u64 cells, u32 cols)
{
	const u32 shown = min_t(u64, cells, CELLS_SHOWN);

	show("\n%s\n", shown < cells ? "the first distances" : "distances");
	show_briefly("distances=");
	for (u32 i = 0; i < shown; i++) {
		char text[16] = "-";

		if (distances[i] != MAZE_UNREACHED)
			snprintf(text, sizeof(text), "%u", distances[i]);
		show(" %3s", text);
		if (quiet)
			printf(i ? ",%s" : "%s", text);
		if ((i + 1) % cols == 0 || i + 1 == shown)
			show("\n");
	}
}

int call_map(struct engine *engine, char **words, int count, const struct options *options)
{
	enum { LENGTH, OFFSET, NUMBERS };
	const struct maze_info info = info_of(engine);
	const u64 cells = (u64)info.rows * info.cols;
	u64 given[NUMBERS] = { [LENGTH] = (cells ?: 1) * sizeof(u32) };
	u32 *distances;
	int err, status;

	if (!parse_numbers(words, count, given, NUMBERS))
		return fail(STATUS_BAD, "map takes a length and an offset, both in bytes");
	distances = mmap(NULL, given[LENGTH], PROT_READ, MAP_SHARED, engine->fd, given[OFFSET]);
	err = distances == MAP_FAILED ? -errno : 0;

	show("mmap       %llu bytes from offset %llu\n", given[LENGTH], given[OFFSET]);
	if (!err) {
		show_distances(distances, min_t(u64, cells, given[LENGTH] / sizeof(u32)),
			       info.cols);
		munmap(distances, given[LENGTH]);
	}
	status = show_outcome(err);
	if (err == -EINVAL)
		blame_map(&info, given[LENGTH], given[OFFSET]);
	return status;
}
