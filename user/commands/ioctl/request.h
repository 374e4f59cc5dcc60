/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef MAZECTL_REQUEST_H
#define MAZECTL_REQUEST_H

#include "base/report.h"

/* Takes a number, a name in maze.h or a macro, and changes @text. */
int parse_request(char *text, u64 *request);
/* The size of a C type that is no array, or -1 if it is unknown. */
long size_of_type(const char *type);

#endif
