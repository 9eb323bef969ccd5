#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A process has as many different events as the manual says, and can learn why it has no more.

# shellcheck source=selftests/rust/lib.sh
. "$LTT_SRC/selftests/rust/lib.sh"

check_prints 'the event after 16,384 fails, and says why' '16384
cannot register many:bits: the process has too many events' \
	ltt record --mode block -o trace -- "$bin/cases" many error
events trace >found
check_eq 'all the others are recorded, and go on working' "$(seq 0 16383 && echo 0)" \
	"$(sed 's/.*"n":\([0-9]*\).*/\1/' found)"
check_eq 'each with types of its own' 16384 "$(sed 's/"n":[0-9]*//' found | sort -u | wc -l)"

check 'two threads write 10,000 names' ltt record --mode block -o names -- "$bin/cases" layer many-names
check_eq 'each is recorded twice, under its own name' "$(seq 0 9999 | sed p)" \
	"$(events names | sed -n 's/^many:e\([0-9]*\) {"n":\1}$/\1/p' | sort -n)"

quota=/sys/module/ltt/parameters/user_facility_kb
usual=$(cat $quota)
echo 16 >$quota
check_match "past a user's quota, that is the cause" "many:bits: the user's quota is used up" \
	"$(ltt record -o quota -- setpriv --reuid=4242 --regid=4242 --clear-groups "$bin/cases" many error)"
echo "$usual" >$quota
tap_done
