#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# A rotating recorder is killed before each of its changes to the disk in turn.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

# killed_at N DIR OPTION...: false if the recorder made fewer changes than that
killed_at()
{
	changes=$1
	shift
	KILL_AT=$changes LD_PRELOAD=$LTT_BUILD/selftests/rotate/kill-at.so "$LTT_BUILD/bin/ltt" record \
		--mode block --buffer 16k --rotate-size 4k --keep 2 -o "$@" -- writer die 800 0
	[ $? -eq 137 ]
} 2>/dev/null

mkdir killed forced
count=1
while killed_at $count killed/$count; do
	count=$((count + 1))
done
check "a recorder was killed at each of its changes to the disk" test $count -gt 40
whole=killed/$count count=1
while cp -r $whole forced/$count && killed_at $count forced/$count --force; do
	count=$((count + 1))
done
check 'and so was one that replaced a recording' test $count -gt 50

for folder in killed/* forced/*; do
	rm -rf again && cp -r "$folder" again
	ltt record -o again --force --rotate-size 4k -- true 2>/dev/null
	# With no trace to replace, one that was set aside waits for the next --force.
	rm -rf again/.replaced
	listing again
done | sort -u >after
check_eq '--force clears up whatever they left' 000001 "$(cat after)"
keep_traces
tap_done
