#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: many_names.sh FOLDER NAMES
#
# Makes a CTF trace of one long span, whose steps have so many different names. Each
# name has three spans, of about 100 ns, 1 us and 10 us.
set -eu

awk -v names="$2" 'BEGIN {
	print at = 0, "0 a/1/1 many:all_begin"
	for (length_ns = 100; length_ns <= 10000; length_ns *= 10) {
		for (name = 0; name < names; name++) {
			printf "%.0f 0 a/1/1 many:n%d_begin\n", at, name
			printf "%.0f 0 a/1/1 many:n%d_end\n", at += length_ns + name % 50, name
		}
	}
	printf "%.0f 0 a/1/1 many:all_end\n", at
}' | "$(dirname "$0")/raw_trace.py" "$1.raw"
ltt convert "$1.raw" -o "$1"
rm -r "$1.raw"
