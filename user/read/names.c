// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The symbols that --wall, --open, --start, --goal and --cost name. */
#include "legend.h"

/* The caller frees the decoded text, which is NULL if @value is not UTF-8. */
static u8 *decode(struct source *source, const char *value)
{
	u8 *text = must(strdup(value));
	size_t size = strlen(value);

	if (!symbols_decode(&source->symbols, text, &size)) {
		free(text);
		return NULL;
	}
	text[size] = '\0';
	return text;
}

/* A flag's text is no place in the file, so a message must never point at it. */
static u8 symbol_of_item(struct source *source, const u8 *text, size_t length)
{
	const u8 symbol = symbol_of_text(&source->symbols, text, length, NULL);

	if (source->symbols.first[symbol] == text)
		source->symbols.first[symbol] = NULL;
	return symbol;
}

/* The one symbol that all of @value stands for. */
u8 symbol_of_flag(struct source *source, const char *value)
{
	u8 *text = decode(source, value);
	u8 symbol = text ? symbol_of_item(source, text, strlen((char *)text)) : 0;

	free(text);
	return symbol;
}

/* True for a text such as "12" or ".123", which is a number but could be a list of symbols. */
static bool has_only_different_digits(const u8 *text, size_t length)
{
	for (size_t i = 0; i < length; i++)
		if (!(is_digit(text[i]) || (!i && *text == '.')) || memchr(text, text[i], i))
			return false;
	return true;
}

/* "255", "-1" and "inf" name one cell. So does "12" among costs, and in a list with commas. */
static bool is_one_cell(const struct source *source, const u8 *item, size_t length, bool is_alone)
{
	if (is_alone && !source->options->costs && has_only_different_digits(item, length))
		return false;
	return text_has_cell_form(&source->symbols, item, length);
}

/*
 * Each item between the commas of @value names the cell that is written so. Unless it is one cell
 * by its form, or the grid is known to hold it, it also names each of its characters.
 */
static bool name_list(struct source *source, const u32 *count, struct legend *legend,
		      const char *value, enum named named)
{
	u8 *text = decode(source, value ?: "");

	if (!text)
		return false;
	for (const u8 *at = text, *end; *at; at = end + !!*end) {
		bool is_whole;
		u8 whole;

		end = (const u8 *)strchrnul((const char *)at, ',');
		/* A comma that separates nothing is a symbol. */
		if (*end && (end == at || !end[1]))
			legend->named[','] |= named;
		is_whole = is_one_cell(source, at, end - at, at == text && !*end);
		whole = symbol_of_item(source, at, end - at);
		legend->named[whole] |= named;
		if (is_whole || (count && count[whole]))
			continue;
		for (const u8 *each = at; each < end; each++)
			legend->named[*each] |= named;
	}
	free(text);
	return true;
}

static bool name_all(struct source *source, const u32 *count, struct legend *legend)
{
	const struct read_options *options = source->options;

	*legend = (struct legend){};
	if (!name_list(source, count, legend, options->wall, NAMED_WALL) ||
	    !name_list(source, count, legend, options->open, NAMED_OPEN))
		return false;
	for (enum end end = START; end < ENDS; end++) {
		for (u32 i = 0; i < options->end_count[end]; i++) {
			const struct endpoint *given = &options->ends[end][i];

			if (given->is_symbol)
				legend->named[symbol_of_flag(source, given->text)] |=
					NAMED_START << end;
		}
	}
	for (u32 i = 0; i < options->terrain_count; i++)
		legend->cost[symbol_of_flag(source, options->terrain[i].symbol)] =
			options->terrain[i].cost;
	return true;
}

int name_symbols(struct source *source, struct legend *legend)
{
	if (!name_all(source, NULL, legend))
		return refuse(source, NULL, "the value of --wall or --open is not UTF-8");
	source->symbols.flagged = source->symbols.next;
	return STATUS_OK;
}

/* Once the cells are known, "--wall 12" names only 12 if a cell holds that, and not 1 and 2. */
void rename_symbols(const struct symbol_counts *counts, struct legend *legend)
{
	name_all(counts->source, counts->count, legend);
}

/* Gives @flag the value that names the symbols which are @chosen. */
void choose_symbols(struct choice *choice, enum read_flag flag, const struct symbol_counts *counts,
		    const bool *chosen)
{
	const struct source *source = counts->source;
	char list[2 * VALUE_BYTES] = "";
	bool needs_commas = false;
	u8 symbol;

	/* Commas keep 1 and 0 from being taken for 10. */
	for_each_symbol(symbol, counts)
		needs_commas |= chosen[symbol] &&
				(source->symbols.first[symbol] || is_digit(symbol));
	for_each_symbol(symbol, counts)
		if (chosen[symbol] && symbol != ',')
			append(list, "%s%s", needs_commas && *list ? "," : "",
			       name_of(source, symbol));
	choose(choice, flag, "%s%s", list, chosen[','] ? "," : "");
}
