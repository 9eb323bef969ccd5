#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Prints "COMMAND OPTION" for each option that a --help describes, and --help itself.
set -euo pipefail

for command in $(ltt --help | sed -n 's/^  \([a-z]*\)   *[a-z].*/\1/p'); do
	{
		printf '%s\n' -h --help
		ltt "$command" --help | sed -nE '/^(Usage:| {2,6}-)/ { s/(\S)  .*/\1/; s/[][, ]/\n/g; p; }'
	} | grep -E '^--?[a-z]' | sed "s/^/$command /"
done | LC_ALL=C sort -u
