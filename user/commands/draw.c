// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stdlib.h>
#include <unistd.h>

#include "commands.h"
#include "write/pictures/picture.h"
#include "base/progress.h"
#include "base/save.h"
#include "flags.h"
#include "write/verdict.h"

/**
 * struct draw_settings - the command line of draw
 * @search: the search flags
 * @file: the maze
 * @output: the picture to write, or "-"
 * @marks: --marks
 * @unsolved: --unsolved
 */
struct draw_settings {
	struct search_settings search;
	const char *file;
	const char *output;
	bool marks;
	bool unsolved;
};

/* Adds a title to @picture, saves it with @write, and prints the summary. */
static int finish(struct search *search, struct picture picture,
		  const struct draw_settings *settings,
		  bool (*write)(FILE *out, const void *content))
{
	const char *output = settings->output;
	char line[256], title[1024];
	int status;

	if (settings->unsolved)
		snprintf(line, sizeof(line), "a maze of %u rows and %u columns, unsolved",
			 puzzle_own_rows(&search->puzzle), puzzle_own_cols(&search->puzzle));
	else
		search_describe(search, line, sizeof(line));
	snprintf(title, sizeof(title), "%.512s: %s", search->puzzle.name, line);
	picture.title = title;
	status = save(output, write, &picture);
	if (!status && strcmp(output, "-") != 0)
		puts(line);
	else if (!status && search_status(search) == STATUS_OK)
		note("%s", line);
	return status;
}

/* Gives a @scene of the walls and @path, or with --marks of all marks. The caller frees it. */
static int make_scene(struct search *search, const struct path *path, bool marks, u8 **scene)
{
	*scene = scene_create(&search->puzzle, path);
	if (!marks)
		return STATUS_OK;
	return search_report(search, search_marks(search, *scene));
}

static int draw_cells(struct search *search, const struct path *path,
		      const struct draw_settings *settings)
{
	const char *output = settings->output;
	const struct puzzle *puzzle = &search->puzzle;
	struct picture picture = { .puzzle = puzzle, .path = path };
	u8 *scene;
	int status = make_scene(search, path, settings->marks, &scene);

	picture.scene = scene;
	scene_show_costs(scene, puzzle, SHADE_OPEN);
	if (picture_scale(puzzle) >= LINE_SCALE)
		scene_show_costs(scene, puzzle, SHADE_PATH);
	scene_blank_margin(scene, puzzle);
	if (!status)
		status = finish(search, picture, settings,
				has_extension(output, ".svg") ? write_picture_svg :
								write_picture_png);
	free(scene);
	return status;
}

/*
 * Without -a, the line runs down the middle of the corridors. With it the user wants to see that
 * search's own path. A shortest one is a thin line. Any other may wind to and fro until it fills
 * whole corridors, so it is only a tint.
 */
static int draw_overlay(struct search *search, struct path *path,
			const struct draw_settings *settings)
{
	const char *output = settings->output;
	const struct path none = {};
	bool is_line = promises_shortest(search->query.algorithm);
	struct picture picture = { .puzzle = &search->puzzle, .path = is_line ? path : &none };
	u8 *scene;
	int status = make_scene(search, is_line ? &none : path, settings->marks, &scene);

	picture.scene = scene;
	progress_begin("drawing", 0);
	/* That search is local and its request is sound, so it can fail only for want of memory. */
	if (!status && !settings->search.names_algorithm && is_line && path->cells &&
	    move_to_middle(picture.puzzle, path, &picture.corridors))
		status = search_report(search, -ENOBUFS);
	if (!status)
		status = finish(search, picture, settings,
				has_extension(output, ".svg") ? write_overlay_svg :
								write_overlay_png);
	free(picture.corridors.clearance);
	free(scene);
	return status;
}

static int find_path(struct search *search, struct path *path, const struct draw_settings *settings)
{
	int err = settings->search.read.closest ? search_closest(search) : search_best(search);

	if (!err)
		err = search_path(search, path);
	return search_report(search, err);
}

static int draw(struct search *search, const struct draw_settings *settings)
{
	bool overlay = search->puzzle.is_picture && has_wide_corridors(&search->puzzle);
	struct path path = {};
	int status = settings->unsolved ? STATUS_OK : find_path(search, &path, settings);

	if (!status)
		status = overlay ? draw_overlay(search, &path, settings) :
				   draw_cells(search, &path, settings);
	free(path.moves);
	if (status || settings->unsolved)
		return status;
	return search_conclude(search, strcmp(settings->output, "-"));
}

static int check_output(const char *file, const char *output)
{
	if (!output)
		return fail(STATUS_BAD, "draw needs -o FILE.png or -o FILE.svg");
	if (strcmp(output, "-") != 0)
		return check_picture_name(file, output);
	if (isatty(STDOUT_FILENO))
		return fail(STATUS_BAD, "-o - writes a PNG, which a terminal cannot show; %s",
			    "redirect it, or name a file");
	return STATUS_OK;
}

static int parse_flags(struct draw_settings *settings, const struct options *options)
{
	const struct search_defaults defaults = { .algorithm = MAZE_ASTAR };

	settings->file = only_file(options);
	settings->output = options->value[FLAG_OUTPUT];
	settings->marks = options->value[FLAG_MARKS];
	settings->unsolved = options->value[FLAG_UNSOLVED];
	if (settings->unsolved &&
	    options_refuse(options, QUERY_FLAGS | TAKES(MARKS) | TAKES(CLOSEST), "with --unsolved"))
		return STATUS_BAD;
	if (check_output(settings->file, settings->output) ||
	    parse_search_flags(&settings->search, options, defaults))
		return STATUS_BAD;
	settings->search.read.keep_pixels = true;
	return STATUS_OK;
}

static int run(const struct options *options)
{
	struct draw_settings settings;
	struct search search;
	int status;

	status = parse_flags(&settings, options);
	if (status)
		return status;
	if (settings.unsolved)
		search_init(&search, &settings.search);
	else
		status = search_open(&search, &settings.search);
	if (status)
		return status;
	status = search_read(&search, settings.file, &settings.search.read);
	if (!status)
		status = draw(&search, &settings);
	search_close(&search);
	return status;
}

const struct command draw_command = {
	.name		= "draw",
	.operands	= "[FILE] -o OUT",
	.max_operands	= 1,
	.summary	= "draw a maze and its path as a PNG or an SVG",
	.flags		= SEARCH_FLAGS | TAKES(OUTPUT) | TAKES(MARKS) | TAKES(UNSOLVED) |
			  TAKES(CLOSEST),
	.run		= run,
	.help =
	"The start is a green disc, a goal a blue square, and the path orange. With\n"
	"--marks, tried cells are light blue and waiting ones yellow. With --costs, a\n"
	"dearer cell is a darker grey. -o - writes a PNG to standard output.\n"
	"\n"
	"Without -a the search is that of solve, and a picture with wide corridors gets\n"
	"the route painted down their middle.\n"
	"\n"
	"Examples:\n"
	"  mazectl draw scan.png -o solved.png\n"
	"  mazectl draw maze.txt -o solved.png\n"
	"  mazectl draw maze.txt --unsolved -o worksheet.svg\n"
	"  mazectl draw maze.txt -a bfs --marks --max-steps 40 -o halfway.svg\n",
};
