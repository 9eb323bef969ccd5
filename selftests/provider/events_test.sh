#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Events that are defined at run time, by an ordinary user. events_after.sh reads the traces.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

writer=$LTT_BUILD/selftests/provider/writer
mkdir -m 777 traces
cp "$writer" "$LTT_BUILD/lib/libltt-user.so.1" "$(command -v ltt)" traces
cd traces || exit

as_nobody()
{
	LD_LIBRARY_PATH=. setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
}

check 'every type is written' as_nobody ./ltt record -o values -l info -- ./writer values
check_eq '10,000 events are defined one by one' '10000 done' \
	"$(as_nobody ./ltt record -o many -- ./writer many 10000)"
check_eq 'past the limit, the error says so' '16384 EOVERFLOW' "$(as_nobody ./writer many 20000)"

quota=/sys/module/ltt/parameters/user_facility_kb
before=$(cat $quota)
echo 16 >$quota
check_match 'and past the quota it is another' '^[0-9]{2} ENOSPC' "$(as_nobody ./writer many 20000)"
echo 0 >$quota
check_match 'for which ltt emit names the cure' 'quota.*user_facility_kb' "$(as_nobody ./ltt emit a:b 2>&1)"
echo "$before" >$quota

mkdir -p "$LTT_SHARED/provider"
cp -R values many "$LTT_SHARED/provider"
tap_done
