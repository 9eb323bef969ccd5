#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# --unit knows where systemd will put a unit that has not run yet.

# shellcheck source=selftests/systemd/lib.sh
. "$LTT_SRC/selftests/systemd/lib.sh"

# finds TEST NAME [UNIT]
finds()
{
	ltt record --unit "$2" -f -- systemctl start "${3:-$2}" 2>said
	check_eq "$1" '500 0' "$(summary said)"
}

# refuses TEST NAME PATTERN
refuses()
{
	check_match "$1" "^125 .*$3" "$(outcome ltt record --unit "$2" -o refused -- true)"
}

for name in web 123 my-pool@ real memory _low cpu.hog; do
	define $name
done
define nested Slice=cpu-b-c.slice
define top Slice=-.slice
define member Slice=group.slice
ln -s real.service /etc/systemd/system/alias.service
ln -s /dev/null /etc/systemd/system/masked.service
printf '%s\n' '[Timer]' OnCalendar=yearly >/etc/systemd/system/web.timer

finds 'a name with no suffix' web
finds 'a number, which systemctl would take for a job' 123 123.service
finds "an instance, in its template's escaped slice" my-pool@a.b.service
finds 'an alias' alias
finds 'nested slices, of which one is named as a controller is' nested
finds 'the root slice' top
finds 'a whole slice' group.slice member
finds 'a service that is named as a controller is' memory
finds 'one whose name only begins so' cpu.hog
finds 'a name with an underscore first' _low
ltt record --unit web.service -f -- systemctl stop web 2>said
check_eq 'a unit that runs' '500 0' "$(summary said)"

refuses 'an unknown unit' wbe 'has no unit wbe.service'
refuses 'a template' my-pool@.service 'is a template. Name an instance, as in my-pool@NAME'
refuses 'a pattern' 'w*' 'not the name of one unit'
refuses 'a masked unit' masked "its state is 'masked'"
refuses 'a timer' web.timer 'no processes of its own. Name web.service'
# shellcheck disable=SC2016 # not to be expanded
refuses 'a name is no command' '$(touch ran)' 'has no unit'
refuses '... and no option' --version 'has no unit --version.service'
check_match 'the doctor refuses likewise' '^1 ltt doctor: .*has no unit wbe.service' \
	"$(outcome ltt doctor --unit wbe)"
tap_done
