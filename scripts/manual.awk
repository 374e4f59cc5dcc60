# SPDX-License-Identifier: GPL-2.0 OR MIT
#
# usage: awk -v version=VERSION -v date=YYYY-MM-DD -f scripts/manual.awk PAGE.md
#
# Turns a page of docs/ into man(7). It knows the Markdown that those pages use: a title like `# name(1)`, two levels
# of headings, paragraphs, fenced code, tables, `code` and links.

function escaped(text,    out, i, c) {
	for (i = 1; i <= length(text); i++) {
		c = substr(text, i, 1)
		out = out (c == "\\" ? "\\e" : c == "^" ? "\\(ha" : c)
	}
	return out
}

# What a user may paste must keep its ASCII hyphens and quotes.
function literal(text) {
	text = escaped(text)
	gsub(/-/, "\\-", text)
	gsub(/'/, "\\(aq", text)
	return text
}

function styled(text,    parts, count, i, out, label) {
	while (match(text, /\[[^][]*\]\([^)]*\)/)) {
		label = substr(text, RSTART + 1, RLENGTH)
		text = substr(text, 1, RSTART - 1) substr(label, 1, index(label, "]") - 1) substr(text, RSTART + RLENGTH)
	}
	count = split(text, parts, "`")
	for (i = 1; i <= count; i++)
		out = out (i % 2 ? escaped(parts[i]) : "\\fB" literal(parts[i]) "\\fR")
	return out
}

# A line that starts with a dot or a quote would be a request.
function emit(line) {
	print (line ~ /^[.']/ ? "\\&" : "") line
}

function fill(text,    words, count, i, line) {
	count = split(text, words, " ")
	for (i = 1; i <= count; i++) {
		if (line != "" && length(line words[i]) > 76) {
			emit(line)
			line = ""
		}
		line = line (line == "" ? "" : " ") words[i]
	}
	emit(line)
}

function begin_block() {
	if (apart)
		print ".PP"
	apart = 0
}

/^```/ {
	begin_block()
	begun = 1
	code = !code
	print code ? ".EX" : ".EE"
	next
}

code {
	gsub(/\t/, "    ")
	emit(literal($0))
	next
}

/^# / {
	split($2, title, /[()]/)
	printf ".TH %s %s %s \"maze %s\"\n", toupper(title[1]), title[2], date, version
	print ".ad l\n.nh\n.nr HY 0"
	next
}

/^##/ {
	heading = substr($0, length($1) + 2)
	print $1 == "##" ? ".SH " toupper(heading) : ".SS " heading
	apart = begun = 0
	next
}

/^$/ {
	apart = begun
	columns = 0
	next
}

/^\|---/ { next }

# A table becomes a list. With more than two columns, each cell is labelled.
/^\|/ {
	row = substr($0, 3, length($0) - 4)
	if (!columns) {
		columns = split(row, labels, / \| /)
		next
	}
	split(row, cells, / \| /)
	print ".TP"
	emit(styled(cells[1]))
	for (column = 2; column <= columns; column++) {
		if (column > 2)
			print ".br"
		fill(styled((columns > 2 ? labels[column] ": " : "") cells[column]))
	}
	begun = 1
	next
}

{
	begin_block()
	begun = 1
	text = styled($0)
	if (heading == "Name")
		sub(/ - /, " \\- ", text)
	fill(text)
}
