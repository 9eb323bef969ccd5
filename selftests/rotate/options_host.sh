#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The options of rotation are checked before anything is started or written.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

# refuses PATTERN OPTION...
refuses()
{
	pattern=$1
	shift
	check_match "$*" "^125 ltt record: .*$pattern" "$(outcome ltt record "$@" -- true)"
}

refuses 'such as 64k' --rotate-size big
refuses "at least 4k.* not '100'" --rotate-size 100
refuses 'at least 1ms' --rotate-time 0
refuses 'takes seconds' --rotate-time daily
refuses 'a number from 1' --rotate-size 1M --keep 0
refuses 'a number from 1' --rotate-size 1M --keep 2G
refuses 'needs --rotate-size or --rotate-time' --keep 3
refuses 'nothing to rotate' --mode overwrite --rotate-size 1M
refuses 'nothing to rotate' --rotate-time 1h --mode overwrite
refuses "'--bogus' is not" --rotate-size '1.5 GiB' --rotate-time '1H 30Min' --keep 007 --bogus
check 'no folder was made' test ! -e ltt-trace
tap_done
