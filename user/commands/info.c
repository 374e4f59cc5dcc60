// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stdio.h>

#include "commands.h"
#include "flags.h"
#include "write/verdict.h"

static int run(const struct options *options)
{
	struct maze_info info = {};
	struct engine_settings settings;
	struct engine engine;
	int status, err;

	status = parse_engine_flags(&settings, options, ENGINE_AUTO);
	if (status)
		return status;
	status = engine_open(&engine, &settings, O_RDONLY);
	if (status)
		return status;

	err = engine_call(&engine, MAZE_IOC_INFO, &info);
	if (err) {
		status = engine_failed(&engine, "info", err);
	} else {
		printf("engine:     %s\nalgorithms:", engine.ops->name);
		for (u32 i = 0; algorithm_name(i); i++)
			if (info.algorithms >> i & 1)
				printf(" %s", algorithm_name(i));
		printf("\nmax_side:   %u\nmax_cells:  %llu\nmax_steps:  %llu\n", info.max_side,
		       info.max_cells, info.max_steps);
	}
	engine.ops->close(&engine);
	return status;
}

const struct command info_command = {
	.name		= "info",
	.operands	= "",
	.summary	= "show the engine, its searches and its limits",
	.flags		= ENGINE_FLAGS,
	.run		= run,
	.help =
	"Examples:\n"
	"  mazectl info\n"
	"  mazectl info --engine device    # fails with status 4 unless /dev/maze works\n",
};
