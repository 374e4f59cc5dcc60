// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The values of the flags that name cells, lines and pixels. */
#include <ctype.h>

#include "options.h"

/* What may stand round the numbers of a value, as in "(1, 2)" or "3x4". */
#define BETWEEN_NUMBERS	" \t,;\"()[]xX*"

/* True if @text is just @count whole numbers, which may be negative. */
static bool parse_list(const char *text, long long *numbers, u32 count)
{
	for (u32 i = 0; i < count; i++) {
		const size_t gap = strspn(text, BETWEEN_NUMBERS);
		char *end;

		text += gap;
		if ((i && !gap) || !isdigit((u8)text[*text == '-']))
			return false;
		numbers[i] = strtoll(text, &end, 10);
		text = end;
	}
	return !text[strspn(text, BETWEEN_NUMBERS)];
}

bool parse_endpoint(const char *text, struct endpoint *endpoint)
{
	long long numbers[2];

	*endpoint = (struct endpoint){ .text = text };
	if (parse_list(text, numbers, ARRAY_SIZE(numbers))) {
		endpoint->cell = (struct typed_cell){ numbers[0], numbers[1] };
		return true;
	}
	endpoint->is_symbol = true;
	return *text && (!text[1] || !strchr(text, ','));
}

/* One number alone is a range of one line. */
bool parse_line_range(const char *text, struct line_range *lines)
{
	char *end;
	unsigned long first = strtoul(text, &end, 10), last = first;

	if (*end == '-' && isdigit((u8)end[1]))
		last = strtoul(end + 1, &end, 10);
	*lines = (struct line_range){ first, last };
	return isdigit((u8)*text) && !*end && first && first <= last && last <= UINT32_MAX;
}

bool parse_crop(const char *text, struct crop *crop)
{
	long long numbers[4];

	if (!parse_list(text, numbers, ARRAY_SIZE(numbers)))
		return false;
	*crop = (struct crop){ true, { numbers[0], numbers[1] }, { numbers[2], numbers[3] } };
	return true;
}

static u32 resolve(long long typed, u32 base, u32 size)
{
	const long long index = typed < 0 ? typed + size : typed - base;

	return index < 0 || index > UINT32_MAX ? UINT32_MAX : index;
}

struct maze_point resolve_cell(struct typed_cell typed, u32 base, u32 rows, u32 cols)
{
	return (struct maze_point){ resolve(typed.row, base, rows),
				    resolve(typed.col, base, cols) };
}
