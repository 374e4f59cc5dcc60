# SPDX-License-Identifier: GPL-2.0 OR MIT
#
# Reads what the preprocessor makes of maze.h, and writes its structs, requests and constants as the tables that
# layout.c includes. Only names are taken from the text. The compiler works out each offset, size and value.

function trimmed(text) {
	gsub(/^ +| +$/, "", text)
	return text
}

# The row for one declarator, such as "order[4]", of a member of `type`. A bit field or an array of no size has none.
function member(type, declarator,    name, element, strides, inner) {
	if (declarator ~ /:|\[ *\]/ || !match(declarator, /[A-Za-z_][A-Za-z0-9_]* *(\[.*)?$/))
		return ""
	name = element = substr(declarator, RSTART)
	sub(/ *\[.*/, "", name)
	inner = gsub(/\[[^]]*\]/, "", element)
	for (element = name; inner--; strides = strides "SIZE_OF(@" element "), ")
		element = element "[0]"
	inner = type in tables && declarator !~ /\*/ ? tables[type] : "NULL"
	return "\tMEMBER(@" name ", @" element ", " inner ", " (type ~ /__(aligned_)?be[0-9]/) ", " strides "0),\n"
}

# The rows for a declaration such as "__u32 rows, cols".
function members(declaration,    parts, count, type, rows, i) {
	count = split(declaration, parts, ",")
	type = trimmed(parts[1])
	sub(/ *[A-Za-z_][A-Za-z0-9_]* *(\[.*)?$/, "", type)
	for (i = 1; i <= count; i++)
		rows = rows member(type, trimmed(parts[i]))
	return rows
}

# Each member's name in `rows` has an @ before it, where the name of an outer member may still go.
function print_struct(type, rows,    table) {
	table = tables[type] = "members_" ++table_count
	gsub(/MEMBER\(/, "MEMBER(" type ", ", rows)
	gsub(/SIZE_OF\(/, "SIZE_OF(" type ", ", rows)
	gsub(/@/, "", rows)
	printf "static const struct member %s[] = {\n%s\t{}\n};\n\n", table, rows
	structs = structs "\t{ \"" type "\", sizeof(" type "), " table " },\n"
}

function take_enum(name, body,    parts, count, i) {
	count = split(body, parts, ",")
	for (i = 1; i <= count; i++)
		if (match(parts[i], /[A-Za-z_][A-Za-z0-9_]*/))
			constants = constants "\tCONSTANT(" substr(parts[i], RSTART, RLENGTH) ", \"" name "\"),\n"
}

# Goes from one brace or semicolon to the next. A block's name, if it has one, comes after its closing brace.
function take_declarations(text,    depth, heads, rows, closed, piece, end) {
	for (depth = 0; match(text, /[{};]/); closed = end == "}") {
		end = substr(text, RSTART, 1)
		piece = trimmed(substr(text, 1, RSTART - 1))
		text = substr(text, RSTART + 1)
		if (end == "{") {
			heads[++depth] = piece
			rows[depth] = ""
		} else if (end == "}") {
			if (heads[depth--] ~ /^(typedef )?enum/)
				take_enum(heads[depth + 1], piece)
		} else if (!closed) {
			rows[depth] = rows[depth] members(piece)
		} else if (depth && piece !~ /[[,]/) {
			gsub(/@/, piece == "" ? "@" : "@" piece ".", rows[depth + 1])
			rows[depth] = rows[depth] rows[depth + 1]
		} else if (!depth && heads[1] ~ /^(typedef )?(struct|union)/) {
			print_struct(heads[1] ~ /^typedef/ ? piece : heads[1], rows[1])
		}
	}
}

# A request whose argument is no struct gets one, with the single member `value`.
function take_request(name, definition,    type, dimensions) {
	for (type = trimmed(definition); type ~ /^\(.*\)$/;)
		type = trimmed(substr(type, 2, length(type) - 2))
	if (!sub(/^_IO(R|W|WR) *\([^,]*,[^,]*, */, "", type) || !sub(/ *\) *$/, "", type) || type ~ /^sizeof/)
		type = ""
	if (type != "" && !(type in tables)) {
		dimensions = match(type, /\[.*/) ? substr(type, RSTART) : ""
		type = substr(type, 1, length(type) - length(dimensions)) " value" dimensions
		printf "struct %s_argument { %s; };\n", name, type
		print_struct("struct " name "_argument", members(type))
		type = "struct " name "_argument"
	}
	layouts = layouts "\t{ \"" name "\", " name ", " (type == "" ? "NULL" : "\"" type "\"") " },\n"
}

{ gsub(/[ \t]+/, " ") }
/^# [0-9]+ "/ { is_ours = $3 ~ /maze\.h"$/ }
!is_ours { next }
$1 == "#define" && $0 ~ /^#define [^ ]+ [( ]*_IO/ && $2 ~ /^MAZE_IOC_[A-Z0-9_]+$/ {
	requests[++request_count] = $2
	definitions[$2] = substr($0, length($1 $2) + 3)
}
$1 == "#define" && $0 ~ /^#define MAZE_[A-Z0-9_]+ [-(~ ]*[0-9][-+*|<>~() 0-9a-fA-FxXuUlL]*$/ {
	constants = constants "\tCONSTANT(" $2 ", \"\"),\n"
}
!/^#/ { code = code " " $0 }

END {
	gsub(/ +/, " ", code)
	gsub(/__attribute__ ?\(\(([^()]|\([^()]*\))*\)\)/, "", code)
	gsub(/ +/, " ", code)
	print "/* header.awk has made this from maze.h. */\n"
	take_declarations(code)
	for (i = 1; i <= request_count; i++)
		take_request(requests[i], definitions[requests[i]])
	printf "static const struct type types[] = {\n%s};\n\n", structs
	printf "static const struct layout layouts[] = {\n%s};\n\n", layouts
	printf "static const struct constant constants[] = {\n%s};\n", constants
}
