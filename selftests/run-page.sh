#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: run-page.sh [-n] PAGE
#
# Runs the commands of a reStructuredText or Markdown page in the current folder,
# in one shell, and stops at the first that fails. Each is shown as "$ COMMAND"
# before its output. With -n, prints the script instead, to be run elsewhere.
#
# In a block of type "console", a command follows "$ "; the rest is sample output.
# In a block of type "sh", every line is a command. A comment directly before a
# block, as ".. test: WHAT" or "<!-- test: WHAT -->", changes what it means:
#
#   test: skip (why)   the block is left out
#   test: file NAME    the block, of any type, is written to NAME
set -eu

dry_run=
if [ "${1-}" = -n ]; then
	dry_run=1
	shift
fi
if [ $# -ne 1 ]; then
	echo "usage: $0 [-n] PAGE" >&2
	exit 2
fi

script=$(awk -f "$(dirname "$0")/page.awk" "$1")
if [ -n "$dry_run" ]; then
	printf '%s\n' "$script"
else
	exec sh -c "$script" </dev/null
fi
