# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# What the tests of print, stats and export share.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

HERE=$LTT_SRC/selftests/read
export TZ=UTC LC_ALL=C
unset NO_COLOR

# raw FOLDER [OPTION...] <SCRIPT: a raw trace, as raw_trace.py describes
raw()
{
	"$HERE/raw_trace.py" "$@"
}

# trace [OPTION...] <SCRIPT: a raw one in place of ltt-trace
# shellcheck disable=SC2120 # not every test gives options
trace()
{
	rm -rf ltt-trace
	raw ltt-trace "$@"
}

# ctf FOLDER [OPTION...] <SCRIPT
ctf()
{
	ctf_folder=$1
	shift
	raw .raw "$@" && ltt convert .raw -o "$ctf_folder" 2>.raw/log && rm -r .raw
}

# unindexed FOLDER COPY: a copy of a CTF trace, which only libbabeltrace2 can read
unindexed()
{
	cp -R "$1" "$2" && rm "$2/.ltt-index"
}

# check_fails NAME STATUS PATTERN COMMAND...: it exits so, and its stderr matches
check_fails()
{
	fails_name=$1 fails_pattern="^$2 .*$3"
	shift 3
	"$@" >/dev/null 2>stderr
	check_match "$fails_name" "$fails_pattern" "$? $(tr '\n' ' ' <stderr)"
}

# on_terminal COMMAND: what a terminal gets from a line of shell
on_terminal()
{
	TERM=xterm script -qec "$1" /dev/null </dev/null
}

# Joins the lines of stdin with spaces.
words()
{
	paste -sd ' '
}

# span NAME FILTER OPTION...: part of what --json says of the spans of that name
span()
{
	span_name=$1 span_filter=$2
	shift 2
	ltt stats --json "$@" | jq -c "select(.name == \"$span_name\") | $span_filter"
}

# check_agrees NAME FOLDER...: --json has a line for each of babeltrace2's, and the same values
check_agrees()
{
	agrees_name=$1
	shift
	agrees_count=$(babeltrace2 "$@" -c sink.utils.counter --params=step=+0 |
		awk '/ (Event|Discarded event) messages?$/ { count += $1 } END { print count + 0 }')
	[ "$agrees_count" -gt 0 ] || agrees_count='some events'
	check_eq "--json agrees with babeltrace2: $agrees_name" "$agrees_count" "$("$HERE/agree.py" "$@")"
}

# span_lengths FOLDER: "NAME NS" for each span of big_trace.sh, by babeltrace2's times, sorted
span_lengths()
{
	babeltrace2 --clock-cycles --no-delta "$1" | tr -d '[]' | awk '
		{ name = $3; sub(/_(begin|end):$/, "", name) }
		$3 ~ /_begin:$/ { began[name] = $1 }
		$3 ~ /_end:$/ { print name, $1 - began[name] }' | sort
}
