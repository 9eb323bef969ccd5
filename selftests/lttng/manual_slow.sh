#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The commands and the code of the page on building LTTng's sources do what it says.

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

export PKG_CONFIG_PATH="$LTT_BUILD/lib/pkgconfig"
"$LTT_SRC/selftests/run-page.sh" "$LTT_SRC/Documentation/lttng-building.rst" >output 2>&1
check_eq 'every command succeeds' 0 $?
check_match 'tracef gives its message' 'msg = "the answer is 42"' "$(cat output)"
check_match "lttng-gen-tp's provider gives its event" 'shop:sale .*cents ?= ?250' "$(cat output)"
check_eq 'and links no LTTng library' libltt-user.so.1 "$(tracers till)"
tap_done
