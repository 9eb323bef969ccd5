#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records basic.py, whose trace basic_after.sh checks, and runs the manual's example.

# shellcheck source=selftests/python/lib.sh
. "$LTT_SRC/selftests/python/lib.sh"

"$LTT_SRC/selftests/run-page.sh" "$LTT_SRC/Documentation/python.rst" >transcript &
record basic -x 'excluded:*' -x logging:debug -- "$python" -S
wait $!
check_eq "the manual's commands succeed" 0 $?

# shown <TEXT: the events in what `ltt print` wrote, without their context
shown()
{
	sed -n 's/.*  \([a-z]*:[a-z_]*\( \|$\)\)/\1/p' | sed 's/ file=.*//' | tr -s ' '
}
check_eq 'and print what it shows' \
	"$(sed -n '/\$ ltt print/,/^$/p' "$LTT_SRC/Documentation/python.rst" | shown | grep . || echo none)" \
	"$(shown <transcript)"
tap_done
