# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# What the tests of `ltt watch` share.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

PATH=$LTT_BUILD/selftests/watch:$LTT_BUILD/selftests/cli/static:$PATH
kept=${LTT_SHARED-}/watch-${topic%_*}.tar

has_logged_or_ended()
{
	grep -qse "$2" "$1.log" || ! kill -0 "$watcher" 2>/dev/null
}

# logs DIR PATTERN: that watcher's log comes to have it
logs()
{
	eventually has_logged_or_ended "$@" && grep -qe "$2" "$1.log"
}

# start_watch DIR EXPR OPTION...: of "flight", as $watcher, which is watching on return
start_watch()
{
	folder=$1 when=$2
	shift 2
	ltt watch flight -o "$folder" --when "$when" "$@" 2>"$folder.log" 3>&- 4<&- &
	watcher=$!
	logs "$folder" "watching 'flight'"
}

# It reads all that has happened before it ends.
stop_watch()
{
	kill "$watcher" && wait "$watcher"
}

# numbers DIR: all that it holds, on one line
numbers()
{
	find "$1" -mindepth 1 -maxdepth 1 -printf '%f\n' | sort -n | xargs
}

# The rules and the count of events of the watcher's own trace, which is the last
own_trace()
{
	ltt status --json | tail -n 1
}
