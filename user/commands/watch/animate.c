// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Animates a search: takes steps at the chosen speed, and obeys the keyboard. */
#include <stdlib.h>

#include "frame.h"
#include "write/pictures/scene.h"
#include "screen.h"

#define SECOND_NS	1000000000ULL
#define FRAME_MS	25
#define TOP_SPEED	(1 << 20)

/* A larger maze starts faster, though never too fast to follow. */
static u32 first_speed(const struct puzzle *puzzle)
{
	u32 speed = 8;

	while (speed < 128 && speed * 32 < puzzle_cells(puzzle))
		speed *= 2;
	return speed;
}

/* Takes up to @count steps. It stops early to keep the keys responsive, and at each new path. */
static int take_steps(struct frame *frame, struct stepper *stepper, u64 count)
{
	u64 deadline = now_ns() + SECOND_NS / 10, paths = stepper->paths;

	while (count && !stepper_done(stepper) && stepper->paths == paths) {
		int status = stepper_next(stepper);

		if (status)
			return status;
		if (!stepper->line[0])
			continue;
		memcpy(frame->action, stepper->line, sizeof(frame->action));
		if (--count % 64 == 0 && now_ns() > deadline)
			break;
	}
	return STATUS_OK;
}

/* Returns the steps that the key asks for: any key without a job of its own takes one. */
static u64 obey(struct frame *frame, int key)
{
	if (key == ' ') {
		frame->held = !frame->held;
	} else if (key == '+' || key == '=') {
		frame->speed = min_t(u32, frame->speed * 2, TOP_SPEED);
	} else if (key == '-' || key == '_') {
		frame->speed = max_t(u32, frame->speed / 2, 1);
	} else if (key < KEY_NONE) {
		frame->held = true;
		return 1;
	}
	return 0;
}

int animate(struct stepper *stepper)
{
	const struct puzzle *puzzle = &stepper->search->puzzle;
	struct frame frame = {
		.scene = scene_create(puzzle, &(struct path){}),
		.speed = first_speed(puzzle),
	};
	bool has_keys = screen_open();
	int status = STATUS_OK, key = KEY_REDRAW;
	u64 stepped_ns = now_ns();

	while (!status && key != 'q' && key != 'Q' && key != KEY_HANG_UP) {
		u64 now = now_ns(), steps = obey(&frame, key);
		bool running = !frame.held && !stepper_done(stepper);

		if (running)
			steps = min_t(u64, now - stepped_ns, SECOND_NS) * frame.speed / SECOND_NS;
		if (steps || !running)
			stepped_ns = running && steps < frame.speed / 4 ?
				     stepped_ns + steps * SECOND_NS / frame.speed : now;
		if (steps || key != KEY_NONE) {
			status = take_steps(&frame, stepper, steps);
			if (!status)
				status = frame_draw(&frame, stepper);
		}
		if (!has_keys && stepper_done(stepper))
			break;
		key = screen_key(running ? FRAME_MS : 200);
	}
	screen_close();
	free(frame.scene);
	return status;
}
