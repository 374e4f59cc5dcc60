/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Reads a maze that is drawn with #, ., S and G, so that the lab can be about the device alone. */
#ifndef DRAWING_H
#define DRAWING_H

#include <err.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "maze.h"

struct drawing {
	/* A byte for each cell, row by row: 1 for a wall, and 0 for an open cell. */
	uint8_t *walls;
	uint32_t rows, cols;
	struct maze_point start, goal;
};

static struct drawing read_drawing(const char *name)
{
	struct drawing maze = { 0 };
	FILE *file = fopen(name, "r");
	char *line = NULL;
	size_t room = 0;
	int starts = 0, goals = 0;

	if (!file)
		err(2, "%s", name);
	for (; getline(&line, &room, file) > 1; maze.rows++) {
		if (maze.rows && strcspn(line, "\r\n") != maze.cols)
			errx(2, "%s: its rows differ in length", name);
		maze.cols = strcspn(line, "\r\n");
		if (strspn(line, "#.SG") != maze.cols)
			errx(2, "%s: a maze must be drawn with #, ., S and G alone", name);
		maze.walls = reallocarray(maze.walls, maze.rows + 1, maze.cols);
		if (!maze.walls)
			err(2, "%s", name);
		for (uint32_t col = 0; col < maze.cols; col++) {
			maze.walls[(size_t)maze.rows * maze.cols + col] = line[col] == '#';
			starts += line[col] == 'S';
			goals += line[col] == 'G';
			if (line[col] == 'S')
				maze.start = (struct maze_point){ maze.rows, col };
			if (line[col] == 'G')
				maze.goal = (struct maze_point){ maze.rows, col };
		}
	}
	if (starts != 1 || goals != 1)
		errx(2, "%s: a maze must have one S and one G", name);
	free(line);
	fclose(file);
	return maze;
}

#endif
