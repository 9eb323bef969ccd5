# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# What the tests of threads' states share.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

# sched [OPTION...] <SCRIPT: makes ltt-trace, a raw trace with the scheduler's events
sched()
{
	rm -rf ltt-trace
	raw ltt-trace --sched "$@"
}

# For jq. "parts" gives "RUNNING RUNNABLE BLOCKED UNKNOWN", and then each wait with its cause.
# shellcheck disable=SC2016 # jq's
PARTS='
	def who: if . == null then "-" elif .kind != "thread" then .kind else
		"\(.comm) \(.pid)/\(.tid)" + (.span | if . then " in \(.name) \(.fields)" else "" end) end;
	def rest: if .rest then " (rest)" else "" end;
	def parts: ["\(.running_ns) \(.runnable_ns) \(.blocked_ns) \(.unknown_ns)",
		(.blocked_in[] | "\(.total_ns) \(.call)(\(.arg // "")) by \(.woken_by | who)" + rest),
		(.behind[] | "\(.total_ns) behind \(.task | who)" + rest)] | join(", ");'

# query FILTER [OPTION...]
query()
{
	query_filter=$1
	shift
	ltt stats --json "$@" | jq -r "$PARTS $query_filter"
}

# slowest [OPTION...]: the parts of the slowest span t:s
slowest()
{
	query 'select(.name == "t:s") | .slowest[0] | parts' "$@"
}

# threads [OPTION...]: each thread's tid and parts, by tid
threads()
{
	query 'select(.type == "thread") | "\(.tid): \(parts);"' "$@" | sort -n | words
}

# check_span NAME PARTS [OPTION...] <SCRIPT: what is said of t:s, which thread a/1/1 begins at
# 100 and ends at 1100, on CPU 0
check_span()
{
	span_name=$1 span_parts=$2
	shift 2
	{
		echo '100 0 a/1/1 t:s_begin'
		cat
		echo '1100 0 a/1/1 t:s_end'
	} | sort -sn | sched "$@"
	check_eq "$span_name" "$span_parts" "$(slowest ltt-trace)"
}
