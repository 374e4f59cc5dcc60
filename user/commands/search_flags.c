// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Sets up the search that the flags ask for. */
#include <ctype.h>
#include <strings.h>

#include "base/progress.h"
#include "flags.h"
#include "write/names.h"

/* The same as the default of the module's max_steps. */
#define DEFAULT_MAX_STEPS	(1 << 30)

static int parse_order(const char *text, u8 *order)
{
	bool valid = strlen(text) == STRAIGHT_MOVES;

	for (u32 i = 0; valid && i < STRAIGHT_MOVES; i++) {
		order[i] = toupper((u8)text[i]);
		valid = !is_diagonal(move_of_letter(order[i])) && !memchr(order, order[i], i);
	}
	if (!valid)
		return fail(STATUS_BAD, "--order takes U, R, D and L once each, not '%s'", text);
	return STATUS_OK;
}

static void show_progress(u64 steps)
{
	progress_begin("searching", 0);
	progress_at(steps);
}

/* Only astar and dijkstra can search such a maze. */
static bool needs_weights(const struct read_options *read)
{
	return read->costs || read->terrain_count || read->diagonal;
}

/* These flags are about the classic search itself. Gives one of them that is there, or NULL. */
static const char *classic_flag(const struct options *options)
{
	const char *const *given = options->value;

	if (given[FLAG_STACK_LIMIT])
		return "--stack-limit";
	if (given[FLAG_ORDER])
		return "--order";
	if (given[FLAG_EXACT])
		return "--exact";
	return strcasecmp(given[FLAG_FORMAT] ?: "", "marks") ? NULL : "--format marks";
}

static void choose_default(struct search_settings *settings, const struct options *options,
			   u32 usual)
{
	if (options->value[FLAG_ALL]) {
		settings->implied_by = "--all";
		settings->query.algorithm = MAZE_BACKTRACK;
	} else if (needs_weights(&settings->read)) {
		settings->query.algorithm = MAZE_ASTAR;
	} else {
		settings->implied_by = classic_flag(options);
		settings->query.algorithm = settings->implied_by ? MAZE_DFS : usual;
	}
}

static int check_flags_suit(const struct options *options, const struct search_settings *settings,
			    bool runs_dfs_too)
{
	const u32 algorithm = settings->query.algorithm;

	if (options->value[FLAG_ALL] && algorithm != MAZE_BACKTRACK)
		return fail(STATUS_BAD, "--all needs -a backtrack, the one search that can go on");
	if (settings->read.diagonal && !promises_cheapest(algorithm))
		return fail(STATUS_BAD, "%s makes no diagonal moves; only astar and dijkstra do",
			    algorithm_name(algorithm));
	if (promises_cheapest(algorithm) && (!runs_dfs_too || settings->read.diagonal))
		return options_refuse(options, TAKES(ORDER), "on astar and dijkstra");
	return STATUS_OK;
}

int parse_search_flags(struct search_settings *settings, const struct options *options,
		       struct search_defaults defaults)
{
	struct maze_query *query = &settings->query;
	u64 stack_limit = 0;

	*settings = (struct search_settings){
		.read.diagonal = defaults.diagonal,
		.names_algorithm = options->value[FLAG_ALGORITHM],
		.names_max_steps = options->value[FLAG_MAX_STEPS],
	};
	if (parse_read_flags(&settings->read, options))
		return STATUS_BAD;
	choose_default(settings, options, defaults.algorithm);
	if (option_choice(options, FLAG_ALGORITHM, algorithm_name, &query->algorithm) ||
	    parse_order(options->value[FLAG_ORDER] ?: "URDL", query->order) ||
	    option_number(options, FLAG_STACK_LIMIT, 0, UINT32_MAX, &stack_limit) ||
	    option_number(options, FLAG_MAX_STEPS, 0, UINT64_MAX, &settings->max_steps) ||
	    parse_engine_flags(&settings->engine, options, ENGINE_AUTO))
		return STATUS_BAD;

	query->stack_limit = stack_limit;
	/* --max-steps 0 means the default, as it does for the device. */
	if (!settings->max_steps)
		settings->max_steps = DEFAULT_MAX_STEPS;
	return check_flags_suit(options, settings, defaults.runs_dfs_too);
}

void search_init(struct search *search, const struct search_settings *settings)
{
	*search = (struct search){
		.query = settings->query,
		.max_steps = settings->max_steps,
		.on_progress = show_progress,
	};
}

u32 best_search_of(struct engine *engine, u32 least)
{
	static const u32 best_first[] = { MAZE_ASTAR, MAZE_DIJKSTRA, MAZE_BFS, MAZE_DFS };
	struct maze_info info = {};
	size_t i = 0;

	/* If this is no maze device at all, the search itself will say so. */
	if (engine_call(engine, MAZE_IOC_INFO, &info))
		return MAZE_ASTAR;
	while (best_first[i] != least && !(info.algorithms >> best_first[i] & 1))
		i++;
	return best_first[i];
}

int search_open(struct search *search, const struct search_settings *settings)
{
	const u32 least = needs_weights(&settings->read) ? MAZE_DIJKSTRA : MAZE_DFS;
	int status;

	search_init(search, settings);
	status = engine_open(&search->engine, &settings->engine, O_RDONLY);
	if (status || settings->names_algorithm || search->query.algorithm != MAZE_ASTAR)
		return status;
	search->query.algorithm = best_search_of(&search->engine, least);
	if (search->query.algorithm == MAZE_DFS)
		note("this driver has only dfs, which does not promise a shortest path");
	return STATUS_OK;
}

int search_read(struct search *search, const char *file, const struct read_options *read)
{
	search_drop_puzzle(search);
	return puzzle_read(&search->puzzle, file, read);
}
