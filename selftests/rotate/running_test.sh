#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What befalls a recorder that is left running, in brief. trouble_slow.sh and clock_slow.sh go further.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

converse meddler thread
hear
record_in_background thread -p "$heard"
hang_up
wait $recorder
check_match "record -p THREAD_ID ends with the process" \
	"^0 .* is a thread of process $partner.* process $partner has ended" "$? $(xargs <thread.log)"

check_match 'a folder that is removed is an error' '^125 .*gone, or a file in it, was removed' \
	"$(outcome ltt record -o gone -- sh -c 'writer count 2 && rm -r gone')"

record_echo flight --mode overwrite
say one
kill -USR2 $partner
eventually grep -q 'snapshot of 1 event.* in flight/000001' flight.log
meddler forward 3600
eventually grep -q 'jumped forward by 1h00m00s' flight.log
say two
hang_up
check_eq 'SIGUSR2 does not end a flight recorder' 0 $?
meddler back 3600
check_eq 'but takes a snapshot' one "$(lines flight/000001)"
# The last moments overlap the snapshot, and so are shown by its clock.
check_match 'a reader is told of a step of the wall clock' \
	'jumped forward by 1h00m00s .* after that are shown 1h00m00s too early' \
	"$(ltt stats flight 2>&1)"
check_eq 'and gets each event once' 'one two' "$(lines flight)"
tap_done
