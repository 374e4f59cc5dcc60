// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Moving AI's benchmark maps: "type", "height", "width" and "map" lines, then the terrain. */
#include "formats.h"

/* Out of bounds, trees and water. '.', 'G' (ground) and 'S' (swamp) can be walked on. */
#define BLOCKED		"@OoTtWw"
#define TERRAIN		BLOCKED ".GgSs"

static bool is_type(struct line line)
{
	return starts_with(line.begin, "type");
}

static bool is_height(struct line line)
{
	return starts_with(line.begin, "height");
}

static bool is_width(struct line line)
{
	return starts_with(line.begin, "width");
}

static bool is_map(struct line line)
{
	return starts_with(line.begin, "map") && length_of(line) == strlen("map");
}

static bool take_size(struct line line, const char *keyword, u64 *size)
{
	return line.begin && parse_numbers(line.begin + strlen(keyword), line.end, size, 1) == 1;
}

int read_movingai(struct source *source, struct symbol_grid *grid)
{
	struct line type = find_near_top(source, is_type);
	struct line height = find_near_top(source, is_height);
	struct line map = find_near_top(source, is_map);
	u64 rows, cols, row = 0;
	int status;

	if (!map.begin || !take_size(height, "height", &rows) ||
	    !take_size(find_near_top(source, is_width), "width", &cols))
		return NOT_MINE;
	status = grid_allocate(source, grid, height.begin, rows, cols);
	if (status)
		return status;
	grid->walls = BLOCKED;
	grid->has_no_markers = true;
	grid->span = type.begin && type.begin < height.begin ? type : height;

	for (u32 i = 0; i < source->lines.count; i++) {
		struct line line = without_indent(source->lines.at[i]);
		const u8 *unknown = line.begin + strspn((const char *)line.begin, TERRAIN);

		if (line.begin < map.end || !length_of(line) || (row >= rows && unknown < line.end))
			continue;
		if (unknown < line.end && !names_symbols(source->options))
			return refuse(source, unknown, "unknown terrain '%s'; give --wall",
				      name_of(source, *unknown));
		if (length_of(line) != cols)
			return refuse(source, line.end,
				      "this row has %zu cells, but the width is %llu",
				      length_of(line), cols);
		if (row < rows) {
			memcpy(grid_row(grid, row), line.begin, cols);
			grid->row_text[row] = line.begin;
		}
		grid->span.end = line.end;
		row++;
	}
	if (row != rows)
		return refuse(source, height.begin, "the height is %llu, but it has %llu row%s",
			      rows, row, plural(row));
	return STATUS_OK;
}
