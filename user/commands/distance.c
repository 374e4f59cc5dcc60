// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "commands.h"
#include "base/progress.h"
#include "base/save.h"
#include "flags.h"
#include "write/distances.h"
#include "write/verdict.h"

enum { MATRIX, JSON, NO_TEXT };

/**
 * struct distance_settings - the command line of distance
 * @search: the search flags
 * @file: the maze
 * @picture: the heat map to draw, or NULL
 * @format: what to print
 */
struct distance_settings {
	struct search_settings search;
	const char *file;
	const char *picture;
	u32 format;
};

static const char *format_name(u32 index)
{
	static const char *const names[] = { [MATRIX] = "matrix", [JSON] = "json" };

	return index < ARRAY_SIZE(names) ? names[index] : NULL;
}

static int check_algorithm(const struct search_settings *settings)
{
	const struct read_options *read = &settings->read;
	const u32 algorithm = settings->query.algorithm;

	if (settings->names_algorithm && algorithm != MAZE_BFS && algorithm != MAZE_DIJKSTRA)
		return fail(STATUS_BAD, "%s cannot flood; use bfs or dijkstra",
			    algorithm_name(algorithm));
	if (algorithm == MAZE_BFS && (read->costs || read->terrain_count))
		return fail(STATUS_BAD, "-a bfs counts moves, and would ignore --%s; use dijkstra",
			    read->costs ? "costs" : "cost");
	return STATUS_OK;
}

static int parse_flags(struct distance_settings *settings, const struct options *options)
{
	const struct search_defaults defaults = { .algorithm = MAZE_BFS };

	settings->file = only_file(options);
	settings->picture = options->value[FLAG_OUTPUT];
	settings->format = settings->picture ? NO_TEXT : MATRIX;
	if (settings->picture && check_picture_name(settings->file, settings->picture))
		return STATUS_BAD;
	if (option_choice(options, FLAG_MAP_FORMAT, format_name, &settings->format) ||
	    parse_search_flags(&settings->search, options, defaults))
		return STATUS_BAD;
	settings->search.read.needs = NEEDS_START;
	return check_algorithm(&settings->search);
}

static int spread(struct search *search)
{
	int status = search_report(search, search_flood(search, false));

	if (!status && search->result.status != MAZE_NO_PATH)
		return fail(STATUS_LIMIT, "%s: the flood reached --max-steps %llu before its end",
			    search->puzzle.name, search->max_steps);
	return status;
}

static int show(struct search *search, const struct distance_settings *settings)
{
	const char *picture = settings->picture;
	struct distances distances;
	const u32 *map;
	int status = search_report(search, search_map(search, &map));

	if (status)
		return status;
	distances = distances_measure(&search->puzzle, map);
	if (distances.farthest == MAZE_FARTHEST)
		status = fail(STATUS_LIMIT, "%s: a map holds distances below %u; use solve",
			      search->puzzle.name, MAZE_FARTHEST);
	else if (picture)
		status = save(picture, has_extension(picture, ".png") ? write_heat_png :
									write_heat_svg, &distances);
	progress_end();
	if (!status && settings->format == JSON)
		print_distances_json(&distances);
	else if (!status && settings->format == MATRIX)
		print_distances_matrix(&distances);
	search_unmap(search, map);
	return status;
}

static int run(const struct options *options)
{
	struct distance_settings settings;
	struct search search;
	int status;

	status = parse_flags(&settings, options);
	if (status)
		return status;
	status = search_open(&search, &settings.search);
	if (status)
		return status;
	status = search_read(&search, settings.file, &settings.search.read);
	if (!status)
		status = spread(&search);
	if (!status)
		status = show(&search, &settings);
	search_close(&search);
	return status;
}

const struct command distance_command = {
	.name		= "distance",
	.operands	= "[FILE]",
	.max_operands	= 1,
	.summary	= "give each cell's distance from the nearest start",
	.flags		= (READING_FLAGS & ~TAKES(GOAL)) | ENGINE_FLAGS | TAKES(ALGORITHM) |
			  TAKES(MAX_STEPS) | TAKES(MAP_FORMAT) | TAKES(OUTPUT),
	.run		= run,
	.help =
	"The search is bfs, or dijkstra with diagonals or costs, and no goal stops it.\n"
	"-1 means that there is no way. -o draws a PNG or SVG heat map.\n"
	"\n"
	"Examples:\n"
	"  mazectl distance maze.txt --start 1,1 --start 5,7\n"
	"  mazectl distance maze.txt -o heat.png\n",
};
