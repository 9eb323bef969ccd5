#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: big_trace.sh FOLDER EVENTS CPUS
#
# Makes a CTF trace of a busy server, with a thread on each CPU. EVENTS is a
# multiple of 10,000. With KEEP_RAW=1, the raw trace stays as FOLDER.raw.
set -eu

awk -v cpus="$3" 'BEGIN {
	for (id = 0; id < 2000; id++) {
		at = id * 100000
		who = id % cpus " server/100/" 100 + id % cpus
		print at, who, "http:request_begin id=" id, "path=\"/users/" id * 7919 "\""
		print at + 2000, who, "db:query_begin table=\"users\" key=" id * 31
		print at + 3000 + id * 13, who, "db:query_end rows=" id % 5
		print at + 40000, who, "http:reply status=200 bytes=" id * 17
		print at + 41000 + id * 7, who, "http:request_end"
	}
}' | "$(dirname "$0")/raw_trace.py" "$1.raw" --repeat $(($2 / 10000))
ltt convert "$1.raw" -o "$1"
[ -n "${KEEP_RAW-}" ] || rm -r "$1.raw"
