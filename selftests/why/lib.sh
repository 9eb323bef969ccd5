# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# What the tests of --sched share, beside the helpers of the recording commands' tests.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

PATH=$LTT_BUILD/selftests/why:$PATH
kept=${LTT_SHARED-}/why-${topic%_*}.tar

# shellcheck disable=SC2034 # for the tests' jq
PARTS='(.running_ns + .runnable_ns + .blocked_ns + .unknown_ns)'

# instance SPAN FIELD VALUE FILTER <STATS: what that gives for the slow instance with that value
instance()
{
	jq -c --arg span "$1" --arg field "$2" --arg value "$3" \
		"select(.name == \$span) | .slowest[] | select(.fields[\$field] == \$value) | $4"
}
