// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Finds the answers in a program's output. A line holds an answer and nothing else, or is prose. */
#include <ctype.h>
#include <jansson.h>

#include "prose.h"
#include "words.h"

#define WHITE	"\n "

struct reader {
	struct answers *answers;
	const struct puzzle *puzzle;
	const char *name;
	size_t line;
	struct answer list;	/* the list that the next line may continue */
	size_t trouble;		/* a line which says that the program did not finish, or 0 */
	size_t other_claim;	/* a line which is at odds with "no path", or 0 */
	size_t bare_null;	/* a line of only "None" or "-1", or 0 */
	bool is_none;		/* that line is "None" */
	size_t empty_label;	/* a line with "Path:" and no list, or 0 */
	size_t denial;		/* a line of prose which says that there is no path, or 0 */
	size_t column_first;	/* a line which says that cells are COL,ROW, or 0 */
	bool found;		/* a line says that a path was found */
	size_t other_order;	/* a line which says that cells are X,Y or goal first, or 0 */
	size_t trace;		/* a line which speaks of visited cells or of an example, or 0 */
	size_t no_steps;	/* a line with a list that is empty or has one cell, or 0 */
	u64 step;		/* the number before the latest line of @list, plus 1, or else 0 */
	size_t prose_lines;
	size_t drawings;	/* the grids of the maze's size */
	bool unread_grids;	/* there are such grids, but none shows the maze */
	struct prose prose;
};

static int doubt(const struct reader *reader, size_t line, const char *why)
{
	return fail(STATUS_BAD, "%s:%zu: %s", reader->name, line, why);
}

static void pass_over(struct reader *reader, size_t line)
{
	if (!reader->answers->passed_over)
		reader->answers->passed_over = line;
}

/* A lone cell, such as the maze's size, is a path only where a start is also a goal. */
static bool is_stray_cell(const struct puzzle *puzzle, const struct answer *list)
{
	struct maze_point cell;

	if (list->form != FORM_CELLS || list->count > 1)
		return false;
	cell = cell_point(puzzle, list->cells[0]);
	return !puzzle_is_start(puzzle, cell) || !puzzle_is_goal(puzzle, cell);
}

/* Ends the answer that is being read, if there is one, and begins one of @form. */
static int begin(struct reader *reader, enum form form)
{
	struct answers *answers = reader->answers;

	if (is_stray_cell(reader->puzzle, &reader->list)) {
		pass_over(reader, reader->list.line);
		prose_add(&reader->prose, &reader->list);
	}
	list_weigh_habits(&reader->list, reader->puzzle->diagonal);
	if (reader->list.form == FORM_CELLS && reader->other_order)
		reader->list.doubt = "the file says that it is not ROW,COL from the start on";
	if (is_list(&reader->list) && reader->trace && reader->trace + 1 == reader->list.line)
		reader->list.doubt = "the line above it may call it something else than the path";
	if (reader->list.form && answers->count == MAX_ANSWERS)
		return doubt(reader, reader->list.line, "too many separate answers; give one");
	if (reader->list.form)
		answers->each[answers->count++] = reader->list;
	reader->list = (struct answer){ .form = form, .line = reader->line };
	return STATUS_OK;
}

static bool is_size_heading(const struct puzzle *puzzle, const struct answer *list)
{
	return list->form == FORM_CELLS && list->count == 1 &&
	       !puzzle_is_start(puzzle, cell_point(puzzle, list->cells[0])) &&
	       !puzzle_is_goal(puzzle, cell_point(puzzle, list->cells[0])) &&
	       list->cells[0].row == puzzle_own_rows(puzzle) &&
	       list->cells[0].col == puzzle_own_cols(puzzle);
}

/* A program may print one path after another, such as that of bfs and then that of dfs. */
static bool begins_second_path(const struct puzzle *puzzle, const struct answer *list,
			       const struct answer *line, bool is_one_line)
{
	const u32 moves = puzzle->diagonal ? MOVES : STRAIGHT_MOVES;

	if (line->count > 2 && is_path(puzzle, line, false))
		return true;
	if (list->form == FORM_MOVES)
		return is_one_line && list->count > 1 && is_path(puzzle, list, false);
	return list->count > 1 &&
	       (is_one_line || puzzle_is_start(puzzle, cell_point(puzzle, *line->cells))) &&
	       puzzle_is_goal(puzzle, cell_point(puzzle, list->cells[list->count - 1])) &&
	       !same_cell(*line->cells, list->cells[list->count - 1]) &&
	       move_between(cell_point(puzzle, *line->cells),
			    cell_point(puzzle, list->cells[list->count - 1])) >= moves;
}

/* False if @text is no part of the list that is being read. */
static bool continue_list(struct reader *reader, const char *text)
{
	struct answer *list = &reader->list;
	struct answer line = {
		.form = list->form, .spelling = list->spelling, .habits = list->habits,
	};
	const bool continues = is_list(list) && !is_size_heading(reader->puzzle, list) &&
			       list_extend(&line, text, reader->puzzle->diagonal) &&
			       !begins_second_path(reader->puzzle, list, &line,
						   list->line + 1 == reader->line);

	if (continues && list->form == FORM_MOVES && list->line + 1 == reader->line &&
	    ((list->count > 2 && line.count == 1) || (list->count == 1 && line.count > 2)))
		list->doubt = "its first two lines may not belong together; print the path alone";
	/* A line such as "(0,1) -> (0,2)" may repeat the last cell. A lone cell may not. */
	if (continues && line.form == FORM_CELLS && line.count == 1)
		list_add_cell(list, *line.cells);
	else if (continues)
		list_append(list, &line);
	if (continues) {
		list->spelling = line.spelling;
		list->habits = line.habits;
		list->last_line = reader->line;
		list->doubt = list->doubt ?: line.doubt;
	}
	answer_free(&line);
	return continues;
}

static bool follows_list_like_it(const struct reader *reader, enum form form)
{
	const struct answers *answers = reader->answers;

	return answers->count && answers->each[answers->count - 1].form == form;
}

/* Keeps what a line that is no answer says. @goes_on: it is numbered as a step of the last list. */
static int read_prose(struct reader *reader, char *line, bool goes_on)
{
	const size_t pieces = reader->prose.count;
	const char *tail = strrchr(line, ':');

	pass_over(reader, reader->line);
	reader->prose_lines++;
	if (match(TRACE, line))
		reader->trace = reader->line;
	if (match(DENIAL, line))
		reader->denial = reader->line;
	else if (match(CLAIM, line))
		reader->other_claim = reader->line;
	if (tail && match(DENIAL, tail) && match(NO_PATH, tail + 1))
		reader->answers->in_prose = (struct answer){ FORM_NO_PATH, .line = reader->line };
	prose_add_line(&reader->prose, reader->line, line, reader->puzzle);
	if (goes_on && reader->prose.count > pieces)
		return doubt(reader, reader->line, "expected only a step here");
	return STATUS_OK;
}

/* Notes what the words of @line say about the answers. @text is what follows its label. */
static void note_words(struct reader *reader, const char *line, const char *text, bool has_label)
{
	if (match(BARE, line)) {
		reader->bare_null = reader->line;
		reader->is_none = !strchr(line, '-');
	}
	if (strcasestr(line, "row") && match(COLUMN_FIRST, line))
		reader->column_first = reader->line;
	if (strpbrk(line, "xXgGvVbB") && match(OTHER_ORDER, line))
		reader->other_order = reader->line;
	if ((has_label || !line[strspn(line, " []")]) && match(NO_STEPS, text))
		reader->no_steps = reader->line;
}

/* Steps whose numbers do not rise are printed backward, or the numbers are counts of moves. */
static void check_step_number(struct reader *reader, const char *line, size_t numbering)
{
	const size_t digits = strcspn(line, "0123456789");
	const u64 step = digits < numbering ? strtoull(line + digits, NULL, 10) + 1 : 0;
	struct answer *list = &reader->list;

	if (step && step <= reader->step && list->line != reader->line)
		*(list->form == FORM_MOVES ? &list->rival : &list->doubt) =
			"the numbers of its steps do not count up; print the steps in order";
	reader->step = step;
}

/* A remark such as "(5 moves)" after a list is no step. After one move it may be a count. */
static void cut_length_remark(struct reader *reader, char *line)
{
	char *remark = strrchr(line, '(');
	struct answer list = {};

	if (!remark || !match(LENGTH_REMARK, remark))
		return;
	*remark = '\0';
	list_begin(&list, strrchr(line, ':') ? strrchr(line, ':') + 1 : line, reader->puzzle);
	if (list.count >= LEAST_STEPS)
		pass_over(reader, reader->line);
	else
		*remark = '(';
	answer_free(&list);
}

static int read_line(struct reader *reader, char *line)
{
	const size_t label = match(LABEL, line), numbering = label ? 0 : match(NUMBERING, line);
	const bool was_in_list = is_list(&reader->list);
	const char *text = line + label + numbering;
	int status;

	note_words(reader, line, text, label);
	if (!line[strspn(line, " ,;[]")])
		return STATUS_OK;
	if (match(NO_PATH, line + label))
		return begin(reader, FORM_NO_PATH);
	if (!label && continue_list(reader, text)) {
		check_step_number(reader, line, numbering);
		return STATUS_OK;
	}
	status = begin(reader, FORM_NONE);
	if (status)
		return status;
	list_begin(&reader->list, text, reader->puzzle);
	check_step_number(reader, line, numbering);
	if (!strcasecmp(line, "n"))
		reader->list.doubt = "N may mean no; print \"no path\"";
	/* This may be the rest of the last list, and the line between them a misspelt step. */
	if (!label && !was_in_list && is_list(&reader->list) &&
	    follows_list_like_it(reader, reader->list.form))
		reader->list.mending_line = reader->line - 1;
	/* Passing over a spoiled line would blame the student for a jump. */
	if (!reader->list.form && match(BEGINS_AS_CELL, text))
		return doubt(reader, reader->line, "expected only cells here, each as ROW,COL");
	if (match(TROUBLE, line))
		reader->trouble = reader->line;
	if (match(FOUND, line) || (label && *text))
		reader->other_claim = reader->line;
	reader->found |= match(FOUND, line) > 0;
	if (label && !reader->list.form)
		reader->empty_label = reader->line;
	if (reader->list.form || (label && !*text))
		return STATUS_OK;
	return read_prose(reader, line, numbering && was_in_list);
}

static bool starts_at_goal(const struct puzzle *puzzle)
{
	for (u32 i = 0; i < puzzle->start_count; i++)
		if (puzzle_is_goal(puzzle, puzzle->starts[i]))
			return true;
	return false;
}

static int read_text(struct reader *reader, char *text, char *end)
{
	struct answer drawing = { .form = FORM_DRAWING };
	int status = STATUS_OK;
	bool marked;

	/* This is how solve writes a path of no moves. */
	if (!strcmp(text, "\n") && starts_at_goal(reader->puzzle))
		return begin(reader, FORM_MOVES);
	for (char *at = text; (at = strchr(at, '\n')); at++)
		*at = '\0';
	marked = take_drawing(&drawing, text, end, reader->puzzle, &reader->drawings);
	reader->unread_grids = reader->drawings && !drawing.drawing;
	for (char *line = text, *next; !status && line < end; line = next, reader->line++) {
		next = next_line(line);
		cut_length_remark(reader, line);
		status = read_line(reader, line);
	}
	if (!status)
		status = begin(reader, FORM_NONE);
	/* A path from a start to the goal beside it leaves no mark, so only the words tell. */
	if (!status && drawing.drawing && (marked || (reader->found && !reader->answers->count)))
		reader->list = drawing;
	else
		answer_free(&drawing);
	return status;
}

static int read_json_list(struct reader *reader, const json_t *value)
{
	const bool no_moves = json_is_string(value) && !json_string_length(value);
	int status = begin(reader, no_moves ? FORM_MOVES : FORM_NONE);
	char *text = json_dumps(value, JSON_ENCODE_ANY);

	if (!status && !no_moves && (json_is_array(value) || json_is_string(value))) {
		simplify(must(text));
		list_begin(&reader->list, text, reader->puzzle);
	}
	free(text);
	return status;
}

static int read_json(struct reader *reader, const char *text)
{
	json_error_t error;
	json_t *object = json_loads(text, JSON_REJECT_DUPLICATES, &error);
	json_t *value;
	const char *key;
	const json_t *stated = json_object_get(object, "status");
	const char *word = stated ? json_string_value(stated) ?: "" : "found";
	int status = STATUS_OK;

	if (!object)
		return doubt(reader, error.line, error.text);
	if (!strcmp(word, "no-path"))
		status = begin(reader, FORM_NO_PATH);
	else if (strcmp(word, "found") != 0)
		status = doubt(reader, 1, "the status is neither \"found\" nor \"no-path\"");
	if (!status)
		status = read_json_list(reader, json_object_get(object, "moves"));
	if (!status)
		status = read_json_list(reader, json_object_get(object, "path"));
	json_object_foreach(object, key, value) {
		char *member = must(json_dumps(value, JSON_ENCODE_ANY));

		if (json_is_false(value) && (strcasestr(key, "found") || strcasestr(key, "solv")))
			reader->denial = 1;
		if (strcmp(key, "path") != 0 && json_array_size(value) == 2)
			prose_add_line(&reader->prose, 1, member, reader->puzzle);
		free(member);
	}
	json_decref(object);
	return status;
}

/*
 * Python prints None for a function that has printed the path itself, in whatever form. A -1 is
 * suspect only beside enough text to be a drawing.
 */
static bool is_stray(const struct reader *reader)
{
	if (reader->is_none)
		return reader->answers->passed_over || reader->drawings ||
		       reader->answers->count > 1;
	return reader->puzzle->rows > 1 &&
	       (reader->unread_grids || reader->prose_lines >= reader->puzzle->rows);
}

/* A list proves itself. But a program that broke down may well print "no path" or half a path. */
static int check_answer(const struct reader *reader, const struct answer *answer)
{
	const size_t claim = reader->other_claim ?: reader->answers->other_list_line;

	if (answer->form >= FORM_DRAWING && reader->trouble)
		return doubt(reader, reader->trouble, "it seems that the search did not finish");
	if (answer->form == FORM_NO_PATH && claim)
		return doubt(reader, claim, "this line contradicts \"no path\"");
	if (answer->form == FORM_NO_PATH && answer->line == reader->bare_null && is_stray(reader))
		return doubt(reader, answer->line,
			     "this may not mean \"no path\"; print those words");
	if (answer->form == FORM_CELLS && reader->column_first)
		return doubt(reader, reader->column_first, "cells must be written row first");
	if (answer->form != FORM_NO_PATH && reader->denial)
		return doubt(reader, reader->denial, "this line contradicts the path");
	if (answer->form != FORM_NO_PATH && reader->no_steps && reader->no_steps != answer->line)
		return doubt(reader, reader->no_steps, "this list without steps may be the answer");
	if (reader->empty_label && reader->empty_label == reader->answers->other_list_line)
		return doubt(reader, reader->empty_label, "expected only steps after this label");
	if (answer->rival)
		return doubt(reader, answer->line, answer->rival);
	if (answer->count > MAZE_MAX_CELLS / (answer->form == FORM_CELLS ? 8 : 1))
		return fail(STATUS_LIMIT, "%s: past the limit of 2^28 moves, or 2^25 cells",
			    reader->name);
	return STATUS_OK;
}

/* Nothing says that such a line is the answer, so nothing else in the file may cast doubt on it. */
static int check_prose_answer(const struct reader *reader)
{
	const size_t line = reader->answers->in_prose.line;
	const size_t rival = reader->trouble ?: reader->empty_label ?:
			     reader->answers->other_list_line ?:
			     reader->answers->prose_is_trace ? line : 0;

	if (rival)
		return doubt(reader, rival,
			     "it is unclear which line is the answer; label it \"Path:\"");
	return check_answer(reader, &reader->answers->in_prose);
}

static int check_nothing_else(const struct reader *reader)
{
	const struct answers *answers = reader->answers;

	if (answers->passed_over)
		return doubt(reader, answers->passed_over,
			     "this line is no part of an answer, and --no-guess allows nothing else");
	if (answers->count > 1 ||
	    reader->drawings > (answers->count && answers->each->form == FORM_DRAWING))
		return fail(STATUS_BAD, "%s: --no-guess allows one answer, and no other %s",
			    reader->name, "list or drawing");
	return STATUS_OK;
}

int answers_parse(struct answers *answers, const char *name, char *text, size_t size,
		  const struct puzzle *puzzle, struct answer_options options)
{
	struct reader reader = { .answers = answers, .puzzle = puzzle, .name = name, .line = 1 };
	const char *first;
	char *end;
	int status;

	if (strlen(text) < size)
		return fail(STATUS_BAD, "%s: not UTF-8 text; if it is UTF-16, save it again", name);
	end = simplify(text);
	blank_numpy_types(text);
	first = text + strspn(text, WHITE);
	if (*first == '{' && first[1 + strspn(first + 1, WHITE)] == '"')
		status = read_json(&reader, text);
	else
		status = read_text(&reader, text, end);
	if (!status)
		status = begin(&reader, FORM_NONE);
	answer_free(&reader.list);
	if (!status && options.no_guess)
		status = check_nothing_else(&reader);
	if (!status)
		weigh_prose(answers, &reader.prose, puzzle, options.reverse);
	answers->prose_is_trace = reader.trace && reader.trace == answers->in_prose.line;
	prose_free(&reader.prose);
	for (u32 i = 0; !status && i < answers->count; i++)
		status = check_answer(&reader, &answers->each[i]);
	if (!status && !answers->count && answers->in_prose.form)
		return check_prose_answer(&reader);
	if (status || answers->count)
		return status;
	return fail(STATUS_BAD, "%s: no answer here: expected a line of only %s, %s", name,
		    "moves (URDL or NESW; a diagonal needs --diagonal), cells (ROW,COL) or \"no path\"",
		    "or the maze with its path drawn in");
}

int answers_from_moves(struct answers *answers, const char *moves, const struct puzzle *puzzle)
{
	struct answer *list = &answers->each[answers->count++];
	char *text = must(strdup(moves));
	bool valid;

	simplify(text);
	list->form = FORM_MOVES;
	valid = !*text || list_extend(list, text, puzzle->diagonal);
	free(text);
	if (valid)
		return STATUS_OK;
	return fail(STATUS_BAD,
		    "--moves takes U, R, D and L, compass letters, words or arrows, not '%.40s'%s",
		    moves, strpbrk(moves, "1379") ? "; a digit needs --diagonal" : "");
}

void answers_free(struct answers *answers)
{
	while (answers->count)
		answer_free(&answers->each[--answers->count]);
	answer_free(&answers->in_prose);
}
