#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# programs: selftests/embedded/writer
#
# The guest's own ltt, which is static and cross-built on other machines, records a grandchild.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

out=$LTT_SHARED/recorded
mkdir "$out"
check 'ltt record runs' ltt record -o "$out/trace" -- \
	sh -c "'$LTT_BUILD/selftests/embedded/writer' | cat >'$out/writer'"
tap_done
