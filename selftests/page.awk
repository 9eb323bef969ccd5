# SPDX-License-Identifier: GPL-2.0
# Turns a page of the manual into a shell script, as run-page.sh describes.

function fail(why)
{
	printf "%s:%d: %s\n", FILENAME, FNR, why >"/dev/stderr"
	failed = 1
	exit 1
}

function quoted(text)
{
	gsub(/'/, "'\"'\"'", text)
	return "'" text "'"
}

function indent_of(line)
{
	match(line, /^[ \t]*/)
	return RLENGTH
}

function begin_block(block_type, block_syntax)
{
	type = block_type
	syntax = block_syntax
	opened_at = indent_of($0)
	margin = syntax == "markdown" ? opened_at : -1
	file = ""
	if (note ~ /^skip/)
		type = "skipped"
	else if (note ~ /^file /)
		file = substr(note, 6)
	else if (note != "")
		fail("unknown note for the test: " note)
	if (file != "")
		print "cat >" quoted(file) " <<'END_OF_BLOCK'"
	note = ""
}

function end_block()
{
	if (command != "")
		fail("a command is cut short")
	if (file != "")
		print "END_OF_BLOCK"
	syntax = ""
}

# `set -e` alone would overlook a failure on the left of &&.
function take_command(line)
{
	command = command line
	if (line ~ /(\\|\||&&)$/) {
		command = command "\n"
		return
	}
	print "printf '$ %s\\n' " quoted(command)
	print "{ " command "\n} || { echo " quoted(FILENAME ":" FNR ": failed") " >&2; exit 1; }"
	command = ""
	num_commands++
}

function take_line(line)
{
	if (file != "")
		print line
	else if (command != "" || (type == "sh" && line !~ /^[ \t]*(#|$)/))
		take_command(line)
	else if (type == "console" && line ~ /^\$ /)
		take_command(substr(line, 3))
}

syntax == "markdown" {
	if ($1 == "```")
		end_block()
	else
		take_line(substr($0, margin + 1))
	next
}

syntax == "rst" && NF && indent_of($0) <= opened_at {
	end_block()
}

syntax == "rst" {
	# Options, and the empty line after them, come before the block's text.
	if (margin < 0 && NF && $1 !~ /^:/)
		margin = indent_of($0)
	if (margin >= 0)
		take_line(substr($0, margin + 1))
	next
}

/^ *(\.\.|<!--) test: / {
	note = $0
	sub(/^[^:]*: /, "", note)
	sub(/ *-->$/, "", note)
	next
}

$1 == ".." && $2 ~ /^code(-block)?::$/ {
	begin_block($3, "rst")
}

$1 ~ /^```/ {
	begin_block(substr($1, 4), "markdown")
}

NF && note != "" {
	fail("no block follows the note for the test")
}

END {
	if (failed)
		exit 1
	if (syntax != "")
		end_block()
	if (!num_commands)
		fail("the page has no commands")
}
