/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef MAZECTL_VERIFY_SETTINGS_H
#define MAZECTL_VERIFY_SETTINGS_H

#include "commands/flags.h"
#include "judge.h"

/**
 * struct verify_settings - the command line of verify
 * @search: the search flags
 * @file: the maze
 * @moves: --moves, or NULL
 * @path: --path, or NULL
 * @answer: how to read that file
 * @shortest: --shortest
 * @exact: --exact
 */
struct verify_settings {
	struct search_settings search;
	const char *file;
	const char *moves;
	const char *path;
	struct answer_options answer;
	bool shortest;
	bool exact;
};

/* marking.c: gives STATUS_OK or STATUS_NO with a @verdict, or else says why there is none. */
int mark_answers(struct search *search, struct answers *answers,
		 const struct verify_settings *settings, struct verdict *verdict);

#endif
