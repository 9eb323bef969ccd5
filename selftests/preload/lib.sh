# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

# The static ltt that is first on the path has no libraries beside it.
PATH=$LTT_BUILD/bin:$LTT_BUILD/selftests/preload:$PATH
kept=${LTT_SHARED-}/preload-${topic%_*}.tar
# shellcheck disable=SC2034 # for the tests
programs=$LTT_BUILD/selftests/preload all=malloc,mutex,functions

# fields DIR COMM GLOB: the events of that program, each less its facility, with its fields
fields()
{
	ltt print -e "$3" "$1" | sed -n "s/^[^ ]*  *cpu[0-9]*  *$2 [0-9/]*  *[a-z_]*://p" | tr -s ' '
}

# calls DIR COMM: each thread's calls as a tree. An end with no beginning shows, as does the reverse.
calls()
{
	ltt print --json -e 'function:*' "$1" |
		jq -r --arg comm "$2" 'select(.comm == $comm) | "\(.tid) \(.fields.span_name // "")"' |
		awk '!($1 in depth) { order[++count] = $1; depth[$1] = 0 }
			NF == 1 { if (depth[$1]-- <= 0) tree[$1] = tree[$1] "stray end\n"; next }
			{ tree[$1] = tree[$1] sprintf("%*s%s\n", 2 * depth[$1]++, "", substr($0, length($1) + 2)) }
			END { for (i = 1; i <= count; i++) printf "%s%s", tree[order[i]], depth[order[i]] ? "unfinished\n" : "" }'
}

# count DIR EVENT
count()
{
	ltt print -e "$2" "$1" | wc -l
}
