// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Which errnos a right driver may give for a call. Where several apply, any of them will do. */
#include "generated.h"

#define ERRNO(number)	(1ULL << (number))
/* No chapter has these flags. A driver may refuse them, but must not pass over them. */
#define OTHER_LOAD_FLAGS	(MAZE_LOAD_BITS | MAZE_LOAD_COSTS)
#define DIAGONALS		(MAZE_QUERY_OCTILE | MAZE_QUERY_KING)
#define KNOWN_QUERY_FLAGS	(MAZE_QUERY_BACKGROUND | MAZE_QUERY_MOVES | DIAGONALS)
/* A read or write of more than this would not fit into a 32-bit program. */
#define MOST_COUNT	(1 << 30)

static void refuse_if(struct refusals *refusals, bool condition, int error)
{
	if (condition)
		refusals->due |= ERRNO(error);
}

static void check_request(struct refusals *refusals, const struct call *call)
{
	const unsigned long request = verbs[call->verb].request;

	refuse_if(refusals, value_of(call, DIRECTION) != _IOC_DIR(request) ||
		  value_of(call, MAGIC) != _IOC_TYPE(request) ||
		  value_of(call, NUMBER) != _IOC_NR(request), ENOTTY);
	refuse_if(refusals, value_of(call, SIZE) < _IOC_SIZE(request), EINVAL);
	refuse_if(refusals, is_set(call, EXTRA) && _IOC_DIR(request) & _IOC_WRITE, E2BIG);
	/* That is the number of another of the driver's requests. */
	refusals->is_untaught |= is_set(call, NUMBER) && value_of(call, NUMBER) <= RESULT;
}

static bool is_order(const u8 *order)
{
	u32 found = 0;

	for (u32 i = 0; i < STRAIGHT_MOVES; i++)
		found += !!memchr(order, MOVE_LETTERS[i], STRAIGHT_MOVES);
	return found == STRAIGHT_MOVES || !memcmp(order, "\0\0\0\0", STRAIGHT_MOVES);
}

/* @algorithms has a bit for each search that the driver says it has. */
static void check_search(struct refusals *refusals, const struct call *call, u32 algorithms)
{
	const struct maze_query query = query_in(call);
	const u32 taught = call->verb == FLOOD ? MAZE_BFS : MAZE_DFS;

	refusals->is_untaught |= query.algorithm != taught && query.algorithm != MAZE_DFS &&
				 query.algorithm < 32 && algorithms & BIT(query.algorithm);
	refusals->is_untaught |= query.flags & (call->verb == FLOOD ? KNOWN_QUERY_FLAGS :
								      MAZE_QUERY_MOVES);
	refuse_if(refusals, query.algorithm != taught || !is_order(query.order) ||
		  query.flags & (DIAGONALS | ~KNOWN_QUERY_FLAGS), EINVAL);
}

/* The bytes of a load that come after its drawing are zero. */
static bool is_open_in(const struct call *call, struct maze_point cell)
{
	const u64 index = cell.row * value_of(call, COLS) + cell.col;
	const size_t cols = strcspn(call->drawing, "/");
	const u64 place = cols ? index + index / cols : UINT64_MAX;
	const bool is_zero = place >= strlen(call->drawing) || call->drawing[place] == '.';

	return is_zero == !value_of(call, FLAGS);
}

static void check_load(struct refusals *refusals, const struct call *call)
{
	const u64 rows = value_of(call, ROWS), cols = value_of(call, COLS);
	const u64 flags = value_of(call, FLAGS);

	refuse_if(refusals, !rows || !cols || value_of(call, RESERVED), EINVAL);
	refuse_if(refusals, flags & ~(MAZE_LOAD_ZERO_IS_WALL | OTHER_LOAD_FLAGS), EINVAL);
	refuse_if(refusals, rows > MAZE_MAX_SIDE || cols > MAZE_MAX_SIDE ||
		  rows * cols > MAZE_MAX_CELLS, EFBIG);
	for (u32 i = 0; i < 2; i++) {
		const struct maze_point cell = end_of(call, i);

		refuse_if(refusals, cell.row >= rows || cell.col >= cols ||
			  (!is_set(call, ADDRESS) && !is_open_in(call, cell)), EINVAL);
	}
	/* A grid that is too large must be refused before it is read. */
	if (!(refusals->due & ERRNO(EFBIG)))
		refuse_if(refusals, is_set(call, ADDRESS), EFAULT);
	if (rows * cols > MOST_ITEMS && !(refusals->due & ERRNO(EFBIG)))
		refusals->allowed |= ERRNO(ENOMEM);
	if (flags == MAZE_LOAD_COSTS)
		refusals->allowed |= ERRNO(EINVAL);
	else
		refusals->is_untaught |= flags & OTHER_LOAD_FLAGS;
	refusals->is_untaught |= rows * cols > MOST_ITEMS && !is_set(call, ADDRESS);
}

static void check_flood(struct refusals *refusals, const struct model *model,
			const struct call *call)
{
	const u64 starts = value_of(call, STARTS), goals = value_of(call, GOALS);

	refuse_if(refusals, !starts || goals, EINVAL);
	refuse_if(refusals, starts > MAZE_MAX_ENDS || goals > MAZE_MAX_ENDS, EFBIG);
	refuse_if(refusals, (is_set(call, ADDRESS) && starts <= MAZE_MAX_ENDS) || goals, EFAULT);
	for (u32 i = 0; i < starts && i < 2 && !is_set(call, ADDRESS); i++)
		refuse_if(refusals, !model_is_open(model, end_of(call, i)), EINVAL);
	if ((starts > MOST_ITEMS && starts <= MAZE_MAX_ENDS) || goals > MOST_ITEMS)
		refusals->allowed |= ERRNO(ENOMEM);
	refusals->is_untaught |= starts > MOST_ITEMS && !is_set(call, ADDRESS);
}

static void check_write(struct refusals *refusals, const struct model *model,
			const struct call *call)
{
	const u64 bytes = value_of(call, BYTES);

	if (bytes % sizeof(struct maze_edit)) {
		refusals->due = ERRNO(EINVAL);
		return;
	}
	refuse_if(refusals, model->state == NO_GRID, ENODATA);
	refuse_if(refusals, is_set(call, ADDRESS), EFAULT);
	if (!refusals->due)
		refuse_if(refusals, !is_good_record(model, call, 0), EINVAL);
}

struct refusals model_refusals(const struct model *model, const struct call *call, u32 algorithms)
{
	const bool lacks_search = model->state < SEARCHED;
	struct refusals refusals = {};

	if (verbs[call->verb].request)
		check_request(&refusals, call);
	else if (call->verb != MAP)
		refusals.is_untaught = !value_of(call, BYTES) || value_of(call, BYTES) > MOST_COUNT;
	if (verbs[call->verb].fields & BIT(ALGORITHM))
		check_search(&refusals, call, algorithms);

	switch (call->verb) {
	case LOAD:
		check_load(&refusals, call);
		break;
	case SOLVE:
		refuse_if(&refusals, model->state == NO_GRID, ENODATA);
		if (model->state != NO_GRID)
			refuse_if(&refusals, !model_is_open(model, end_of(call, 0)) ||
				  !model_is_open(model, end_of(call, 1)), EINVAL);
		break;
	case MARKS:
		refuse_if(&refusals, lacks_search, ENODATA);
		refuse_if(&refusals, value_of(call, BYTES) < model_size(model, call), ERANGE);
		refuse_if(&refusals, is_set(call, ADDRESS), EFAULT);
		break;
	case FLOOD:
		check_flood(&refusals, model, call);
		if (model->state == NO_GRID)
			refusals = (struct refusals){ ERRNO(ENODATA), call->is_set & ~ENDPOINTS ?
						      refusals.due : 0, refusals.is_untaught };
		break;
	case READ:
		refuse_if(&refusals, lacks_search, ENODATA);
		refuse_if(&refusals, is_set(call, ADDRESS) && model_size(model, call), EFAULT);
		if (is_set(call, ADDRESS))
			refusals.allowed |= ERRNO(EFAULT);
		break;
	case WRITE:
		check_write(&refusals, model, call);
		break;
	case MAP:
		refuse_if(&refusals, !model->map, ENODATA);
		break;
	default:
		refuse_if(&refusals, call->verb != INFO && lacks_search, ENODATA);
	}
	return refusals;
}
