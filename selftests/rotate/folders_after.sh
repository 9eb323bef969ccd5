#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What folders_test.sh recorded.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

enter_traces

check 'by size, there are several folders' test -d sized/000005
check_eq 'each opens alone in babeltrace2' '4000 0' "$(each_alone sized)"
check_eq 'together they have each event once, and in order' '0 3999' "$(runs sized)"
check_eq 'also if they are named twice, and out of order' '0 3999' \
	"$(cp -r sized/000002 copy && runs sized/000003 copy sized)"
check_empty 'none passes the size by more than a packet' \
	find sized -name 'cpu*' -size +28k

check_match '--keep leaves so many' '^([0-9]{6} ?){3}$' "$(listing kept)"
check_match 'which are the latest' '^[1-9][0-9]* 1999$' "$(runs kept | xargs)"
check_match 'and the summary counts them' \
	"keeps the last 3 of [0-9]+ folders, with $(counted kept | cut -d' ' -f1) events" \
	"$(cat kept.log)"

spans()
{
	ltt spans --json "$@" | jq -s 'map(select(.duration_ns)) | length'
}

check_eq 'spans pair across folders' 150 "$(spans spans)"
check 'as some must' test "$(spans spans/000001)" -lt "$(ltt print spans/000001 | grep -c _begin)"

check 'a small buffer lost events' test "$(summary lossy.log | cut -d' ' -f2)" -gt 0
check_eq 'each loss is in one folder' "$(summary lossy.log)" "$(each_alone lossy)"
check_eq 'and ltt adds them up' "$(summary lossy.log)" "$(counted lossy)"
check_eq 'also beside another trace' "$(summary lossy.log | awk '{ print $1 + 4000, $2 }')" \
	"$(counted lossy sized)"
expected=$(ltt print --json lossy | cksum)
rm lossy/*[13579]/.ltt-index
check_eq 'folders with no index read the same' "$expected" "$(ltt print --json lossy | cksum)"
tap_done
