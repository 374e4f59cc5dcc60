// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <ctype.h>
#include <regex.h>

#include "answer.h"
#include "words.h"

#define PATH		"(path|solution|route)"
#define ADJECTIVES	"((the|best|final|shortest|cheapest) )*"
#define REMARK		"( found| is| \\([^)]*\\))?"
#define CELL		"\\(?[0-9]+, ?[0-9]+\\)?"
#define END		"(" CELL "|any of the [0-9]+ [a-z]+|(the )?(start|goal|end|exit))"
#define SUBJECT		"(sorry,? )?(there is |(the )?maze (has|is) |(the )?(goal|exit) is )?"
#define NO_SUCH		"no[ _-]" PATH "( found| exists)?( from " END " to " END ")?"
#define NULL_VALUE	"none|-1"
#define NOTHING		"unsolvable|unreachable|impossible|" NULL_VALUE
#define NEGATED		"(not|n.t|unable to) ([a-z]+ ){0,2}(solv|reach|find|found)"
#define BROKE		"todo|implemented|usage|cannot|failed|fault|no such|denied|invalid"
#define NO_INPUT	"(not|n.t) (open|read|load)|file not found|gave up"
#define STOPPED		"paused|closest|full|overflow|limit|timed? ?out|out of|expected"
#define FIGURE		"\\b(length|steps|cost|distance) *([:=]|is) *[1-9]"
#define PLAIN_NO	"^ *(no|false)[.! ]*$"
#define MOVE		"(up|down|left|right|north|east|south|west|[urdlnesw])"
#define MANY		"([2-9]|[1-9][0-9]+|two|three|four|five|twice)"
#define UNIT		" ?([x*]|times|steps|cells|squares|spaces|units)? ?(to the )?"

static const char *const patterns[PATTERNS] = {
	[LABEL] = "^ *" ADJECTIVES "(" PATH "|moves|directions|answer)" REMARK
		  "( *[:=]| *-+>| is\\b) *",
	[NUMBERING] = "^ *((step|move) *[0-9]* *:|[0-9]+(:|[.)] ))",
	[NO_PATH] = "^ *" SUBJECT "(" NO_SUCH "|" PATH " (not found|does(n.t| not) exist)|" NOTHING
		    ")[.! ]*$",
	[BEGINS_AS_CELL] = "^[[( ]*[0-9]+([,;]| +[0-9])",
	[TROUBLE] = "(error|exception)\\b|\\b(" BROKE "|" NO_INPUT "|" STOPPED ")\\b",
	[FOUND] = "^ *(found a|" PATH " found)",
	[CLAIM] = "\\b(solved|solvable|reached|exists|found the)\\b|^ *(true|yes)[.! ]*$|" FIGURE,
	[BARE] = "^ *(" NULL_VALUE ") *$",
	[COLUMN_FIRST] = "(^ *|\\()col(umn)?[ ,;]+row\\b",
	[OTHER_ORDER] = "\\bx[ ,;]+y\\b|goal (to|first)|revers|backward",
	[TRACE] = "\\b(visit|explor|expand|example)",
	[NO_STEPS] = "^ *\\[ *(\\([0-9, ]*\\)|\\[[0-9, ]*\\])? *\\] *$",
	[GOAL_LABEL] = "^ *(goal|end|exit|target|destination) *$",
	[LENGTH_REMARK] = "^\\(([0-9]+ (moves|steps|cells)|(length|cost)[ :=]*[0-9.]+)\\)[. ]*$",
	[COUNT_AFTER] = "\\b" MOVE "( by| for|[ x*:=(,'\"])*" MANY "($|[^0-9,]|, *[^0-9 ])",
	[COUNT_BEFORE] = "\\b" MANY UNIT MOVE "\\b",
	[DENIAL] = "\\bno (way|exit|" PATH ")|" NEGATED "|unreachable|unsolvable|" PLAIN_NO,
};

size_t match(enum pattern pattern, const char *text)
{
	static regex_t compiled[PATTERNS];
	static bool ready[PATTERNS];
	regmatch_t place;
	int outcome;

	/* The patterns are fixed, so only a lack of memory can fail here. */
	if (!ready[pattern] &&
	    regcomp(&compiled[pattern], patterns[pattern], REG_EXTENDED | REG_ICASE))
		must(NULL);
	ready[pattern] = true;
	errno = 0;
	outcome = regexec(&compiled[pattern], text, 1, &place, 0);
	if (outcome && errno == ENOMEM)
		must(NULL);
	return outcome ? 0 : place.rm_eo;
}

char *simplify(char *text)
{
	static const char *const swaps[][2] = {
		{ "\r\n", "\n" }, { "\r", "\n" }, { "\n", "\n" },
		{ "\t", " " }, { "\u00a0", " " }, { "\ufeff", "" }, { "█", "#" },
		{ "↗", "9" }, { "↘", "3" }, { "↙", "1" }, { "↖", "7" },
		{ "↑", "^" }, { "→", ">" }, { "↓", "v" }, { "←", "<" },
	};
	char *out = text;

	while (*text) {
		size_t i = 0;

		/* "=>" is an arrow, and not the end of a label. */
		if (*text == '=') {
			const size_t run = strspn(text, "=");

			memset(out, text[run] == '>' ? '-' : '=', run);
			out += run;
			text += run;
			continue;
		}
		if (isascii(*text) && isprint(*text)) {
			*out++ = *text++;
			continue;
		}
		if (text[0] == '\033' && text[1] == '[') {
			text += 2 + strspn(text + 2, "0123456789;");
			text += !!*text;
			continue;
		}
		while (i < ARRAY_SIZE(swaps) &&
		       strncmp(text, swaps[i][0], strlen(swaps[i][0])) != 0)
			i++;
		text += i < ARRAY_SIZE(swaps) ? strlen(swaps[i][0]) : 1;
		*out = i < ARRAY_SIZE(swaps) ? swaps[i][1][0] : '?';
		out += !!*out;
	}
	*out = '\0';
	return out;
}

/* numpy prints a number as np.int64(1), and a cell as array([1, 2]). The brackets may stay. */
void blank_numpy_types(char *text)
{
	static const char *const types[] = { "np.int", "np.uint", "np.array", "array" };

	for (size_t i = 0; i < ARRAY_SIZE(types); i++) {
		for (char *at = text; (at = strstr(at, types[i])); at++) {
			const size_t length = strlen(types[i]) +
					      strspn(at + strlen(types[i]), "123468p");

			if (at[length] == '(')
				memset(at, ' ', length);
		}
	}
}
