# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# What the tests of --sched share, beside the helpers of the recording commands' tests.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

PATH=$LTT_BUILD/selftests/why:$PATH
kept=${LTT_SHARED-}/why-${topic%_*}.tar
