#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Events that are defined one by one, up to each limit and past it.

# shellcheck source=selftests/python/lib.sh
. "$LTT_SRC/selftests/python/lib.sh"

readonly USER_=(setpriv --reuid 1000 --regid 1000 --clear-groups)
readonly QUOTA=/sys/module/ltt/parameters/user_facility_kb

# The checkout may be out of a user's reach.
cp -R "$PYTHONPATH/ltt" "$here/many.py" .
chmod 777 .

# many TRACE PYTHON-ARGUMENT...: as an ordinary user, whose quota applies
many()
{
	check "$1: the program runs to its end" ltt record -o "$1" --buffer 8M -- sh -c \
		'exec "$@" >grown 2>said' sh "${USER_[@]}" env PYTHONPATH= "$python" "${@:2}"
	ltt print "$1" >events
}

many within many.py 10000
check_eq '10,000 different spans are recorded' '10001 10001' \
	"$(grep -c '_begin ' events) $(grep -c _end events)"
check_empty 'with no warning' cat said

many limit -W always many.py 100000
check_eq 'past the limit there is one warning' 1 "$(grep -c RuntimeWarning said)"
check_match "which names the cause, and the program's line" \
	'many.py:[0-9]+: RuntimeWarning: ltt: .* limit of different events' "$(cat said)"
check_eq 'the earlier spans are whole, and still work' '16385 16385' \
	"$(grep -c '_begin ' events) $(grep -c _end events)"
check 'memory stops growing' test "$(cat grown)" -lt 256

old=$(cat $QUOTA)
echo 64 >$QUOTA
many quota -W error many.py 2000
echo "$old" >$QUOTA
check_eq 'past the quota there is one warning, even if warnings are errors' 1 \
	"$(grep -c 'RuntimeWarning: ltt: .* quota' said)"
check_match 'the first span still works' 'span0_begin +number=-1' "$(cat events)"

old=$(stat -c %a /dev/ltt)
chmod 600 /dev/ltt
many denied many.py 10
chmod "$old" /dev/ltt
check_match 'a device that cannot be opened is named' '/dev/ltt: Permission denied' "$(cat said)"
tap_done
