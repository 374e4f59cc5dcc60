// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A random depth-first walk: long winding corridors, and few dead ends. */
#include <stdlib.h>

#include "generator.h"

void carve_backtracker(struct site *site)
{
	u32 *stack = must(calloc(room_count(site), sizeof(*stack)));
	u32 depth = 1, opened = 1;

	stack[0] = room_at(site, 0);
	site->walls[stack[0]] = 0;
	while (depth) {
		u32 room = stack[depth - 1], door = random_door(site, room, 1);

		if (!door) {
			depth--;
			continue;
		}
		stack[depth++] = room_beyond(room, door);
		site->walls[room_beyond(room, door)] = 0;
		site->walls[door] = 0;
		progress_at(++opened);
	}
	free(stack);
}
