/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * Turns the flags that several commands share into typed settings. A command fills its settings
 * once, before it does anything, and does not look at the command line again.
 */
#ifndef MAZECTL_FLAGS_H
#define MAZECTL_FLAGS_H

#include "base/options.h"
#include "engine/search.h"
#include "read/read.h"

enum engine_kind { ENGINE_AUTO, ENGINE_DEVICE, ENGINE_LOCAL };

/* --engine, --device or NULL, and whether the command is of use on any driver's node. */
struct engine_settings {
	enum engine_kind kind;
	const char *device;
	bool takes_any_device;
};

/**
 * struct search_defaults - what a command does where the flags are silent
 * @algorithm: its usual search
 * @diagonal: its usual moves
 * @runs_dfs_too: it runs dfs beside the chosen search, so that --order has an effect with any
 */
struct search_defaults {
	u32 algorithm;
	enum diagonal diagonal;
	bool runs_dfs_too;
};

/**
 * struct search_settings - the flags of every command that searches
 * @read: how to read the maze
 * @engine: where to search it
 * @query: the search, with its order and its stack limit
 * @max_steps: --max-steps, or its default
 * @names_algorithm: -a was given
 * @implied_by: the flag that has made dfs or backtrack the default, or NULL
 * @names_max_steps: --max-steps was given
 */
struct search_settings {
	struct read_options read;
	struct engine_settings engine;
	struct maze_query query;
	u64 max_steps;
	bool names_algorithm;
	const char *implied_by;
	bool names_max_steps;
};

/* Each function that returns an int gives an &enum status. */
int parse_read_flags(struct read_options *read, const struct options *options);
int parse_engine_flags(struct engine_settings *engine, const struct options *options,
		       enum engine_kind usual);
int parse_search_flags(struct search_settings *settings, const struct options *options,
		       struct search_defaults defaults);
/* @path is to hold a picture of the maze in @file. */
int check_picture_name(const char *file, const char *path);

/* @access is as for open(2). */
int engine_open(struct engine *engine, const struct engine_settings *settings, int access);
/* The first that @engine has of astar, dijkstra, bfs and dfs, but none after @least. */
u32 best_search_of(struct engine *engine, u32 least);

/* Fills in @search, but opens no engine. */
void search_init(struct search *search, const struct search_settings *settings);
/* The same, and opens the engine. If this succeeds, the caller ends with search_close(). */
int search_open(struct search *search, const struct search_settings *settings);
/* Makes the maze in @file the one to search, in place of any earlier one. */
int search_read(struct search *search, const char *file, const struct read_options *read);

#endif
