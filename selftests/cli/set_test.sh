#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# `ltt set` replaces a running trace's rules.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

# shown: the options in the column RULES
shown()
{
	ltt status | sed -n '2s/.*  -/-/p'
}

ltt start flight -e 'other:*'
converse writer echo
hear && say unwanted
check_match 'a pattern that matches nothing is named' \
	"^0 ltt set: -e 'tset:\*' matches no event[^;]* has its new rules" \
	"$(outcome ltt set flight -e 'test:*,tset:*' -l DEBUG)"
say wanted
check_eq 'a running program follows the new rules' 1 "$(column BUFFERED)"
ltt set flight -x 'test:*'
say unwanted
hang_up
check_eq 'and what was buffered stays' '1 -x "test:*"' "$(column BUFFERED) $(shown)"
check_match 'with no rules, it says what that means' '^0 .*takes every event' \
	"$(outcome ltt set flight)"
check_match 'an older module is named' '^1 .*too old to change' \
	"$(outcome with_old_module set flight)"
ltt stop flight

record_in_background changed -e 'test:*'
writer count 1
ltt set "$(column ID)" -e 'other:*'
kill $recorder
wait $recorder
check_lacks "a recorder does not take the new rules' verdict for its own" 'matched no' cat changed.log

ltt start flight --sched -x 'linux:*_cpu'
ltt set flight -e 'test:*'
rules='--sched -e "test:*" -x "linux:off_cpu" -x "linux:on_cpu"'
check_eq "the scheduler's events stay as they were" "$rules" "$(shown)"
check_match 'and cannot be changed' '^1 .*fixed when it starts' \
	"$(outcome ltt set flight -x linux:exit)"
check_eq 'which leaves the rules alone' "$rules" "$(shown)"
ltt stop flight
tap_done
