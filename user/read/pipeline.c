// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The way from a file's bytes to a puzzle. Each step takes what the flags and the file state, and
 * asks guess/ only about what that leaves open. No other file of the reader calls on guess/.
 */
#include "attempt.h"
#include "endpoints.h"
#include "foreign.h"
#include "formats/formats.h"
#include "guess/guess.h"
#include "pictures/picture.h"

/* The endpoints that a guess has chosen join those that are stated. */
static int take_ends(struct source *source, struct end_choices *chosen, struct puzzle *puzzle)
{
	int status = STATUS_OK;

	for (enum end end = START; end < ENDS; end++)
		for (u32 i = 0; i < chosen->count[end] && !status; i++)
			status = puzzle_add_end(source, puzzle, end, chosen->cells[end][i]);
	if (status)
		return status;
	return check_ends(source, puzzle);
}

static void free_ends(struct end_choices *chosen)
{
	free(chosen->cells[START]);
	free(chosen->cells[GOAL]);
}

static int read_picture(struct source *source, struct image *image, struct puzzle *puzzle)
{
	struct picture_choices chosen = {};
	struct box crop;
	int status;

	status = begin_picture(source, image, puzzle, &crop);
	if (status)
		return status;
	status = guess_picture(source, image, puzzle, crop, &chosen);
	if (!status) {
		place_walls(puzzle, crop, chosen.walls, chosen.inside);
		status = take_ends(source, &chosen.ends, puzzle);
	}
	free_ends(&chosen.ends);
	return status;
}

static int read_hex_digits(struct source *source, struct symbol_grid *grid)
{
	struct hex_rows hex;
	int status = NOT_MINE;

	if (!find_hex_rows(source, &hex))
		return NOT_MINE;
	if (guess_hex_order(&hex))
		status = read_hex(source, &hex, grid);
	free(hex.digits);
	return status;
}

static int read_rows(struct source *source, const struct row_layout *layout,
		     struct symbol_grid *grid)
{
	int status = check_cells_are_square(source, layout);

	if (status)
		return status;
	return fill_grid(source, layout, grid);
}

/* A table, a drawing or an array in a program gets a @layout. Other formats have their own. */
static int find_cells(struct source *source, const struct legend *legend,
		      struct row_layout *layout, struct symbol_grid *grid)
{
	/* Decoding overwrites the bytes that the JSON library needs. */
	int status = read_json(source, grid);

	if (status != NOT_MINE)
		return status;
	status = decode_text(source);
	if (status)
		return status;
	status = read_pyamaze(source, grid);
	if (status != NOT_MINE)
		return status;
	split_lines(source);
	status = read_movingai(source, grid);
	if (status != NOT_MINE)
		return status;
	if (find_plain_rows(source, legend, layout))
		return read_rows(source, layout, grid);

	guess_long_string(source);
	status = read_hex_digits(source, grid);
	if (status == NOT_MINE)
		status = read_drawing(source, grid);
	if (status != NOT_MINE)
		return status;
	status = guess_rows(source, layout, grid);
	if (status)
		return status;
	return read_rows(source, layout, grid);
}

static int find_legend(const struct symbol_counts *counts, struct legend *legend)
{
	int status = state_legend(counts, legend);

	if (status || (walls_are_stated(counts) && legend_is_complete(counts, legend)))
		return status;
	return guess_legend(counts, legend);
}

static int find_ends(const struct symbol_counts *counts, struct legend *legend,
		     struct puzzle *puzzle)
{
	struct source *source = counts->source;
	struct end_choices chosen = {};
	int status;

	status = add_typed_ends(source, puzzle);
	if (status)
		return status;
	status = check_loose_keys(counts, puzzle);
	if (status)
		return status;
	status = add_named_ends(counts, puzzle);
	if (status)
		return status;
	status = guess_markers(counts, legend, puzzle) ?: check_key_to_ends(counts, legend);
	if (status)
		return status;
	status = add_marked_ends(counts, legend, puzzle);
	if (status)
		return status;
	if (puzzle->walls_assumed)
		note_legend(counts, legend);
	status = check_ends(source, puzzle);
	if (status || (!lacks_end(source, puzzle, START) && !lacks_end(source, puzzle, GOAL)))
		return status;

	status = guess_grid_ends(counts, legend, puzzle, &chosen);
	if (!status)
		status = take_ends(source, &chosen, puzzle);
	free_ends(&chosen);
	return status;
}

static int read_grid(struct source *source, struct row_layout *layout, struct symbol_grid *grid,
		     struct puzzle *puzzle)
{
	struct symbol_counts counts;
	struct legend legend;
	int status;

	status = name_symbols(source, &legend);
	if (status)
		return status;
	status = find_cells(source, &legend, layout, grid);
	if (status != STATUS_BAD && status != STATUS_OK)
		return status;
	suggest_folds(source, layout, grid);
	if (status)
		return status;
	status = check_list_size(source, layout, grid);
	if (status)
		return status;
	status = check_flags_fit(source, grid);
	if (status)
		return status;
	count_symbols(&counts, source, grid);
	status = check_nothing_is_lost(&counts, layout, grid);
	if (status)
		return status;
	status = find_legend(&counts, &legend);
	if (status)
		return status;
	status = check_key_to_walls(&counts, &legend) ?: check_stripes(&counts, &legend, layout) ?:
		 check_code(&counts, layout);
	if (status)
		return status;
	note_unused_flags(&counts, &legend);
	make_walls(grid, &counts, &legend, puzzle);
	status = find_ends(&counts, &legend, puzzle);
	if (status == STATUS_BAD)
		suggest_swapped_ends(&counts, puzzle);
	return status;
}

static int read_text(struct source *source, struct puzzle *puzzle)
{
	struct row_layout layout = {};
	struct symbol_grid grid = {};
	int status;

	status = refuse_foreign(source);
	if (status)
		return status;
	status = select_lines(source);
	if (status)
		return status;
	status = read_grid(source, &layout, &grid, puzzle);
	free(layout.rows.at);
	grid_free(&grid);
	return status;
}

int read_bytes(const char *name, u8 *bytes, size_t size, const struct read_options *options,
	       struct puzzle *puzzle, struct diagnosis *diagnosis)
{
	struct source source = {
		.options = options, .text = bytes, .size = size, .diagnosis = diagnosis,
	};
	struct image image;
	int status;

	memset(diagnosis, 0, sizeof(*diagnosis));
	*puzzle = (struct puzzle){
		.name = name, .base = options->base, .diagonal = options->diagonal,
	};
	symbols_init(&source.symbols);
	status = decode_image(&source, &image);
	if (status == NOT_MINE)
		status = read_text(&source, puzzle);
	else if (!status)
		status = read_picture(&source, &image, puzzle);

	if (status)
		puzzle_free(puzzle);
	image_free(&image);
	symbols_free(&source.symbols);
	free(source.lines.at);
	free(source.text);
	return status;
}
