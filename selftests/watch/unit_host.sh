#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The unit ltt-watch, as it is installed.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

check 'it is installed' env -u MAKEFLAGS make -s -C "$LTT_SRC" -f tools/systemd/build.mk \
	install-systemd UNITDIR="$PWD/units" BINDIR="$LTT_BUILD/bin"
check_empty 'systemd finds no fault with it' sh -c \
	'systemd-analyze verify --man=no units/ltt-watch.service units/ltt-flight-recorder.service 2>&1'
tap_done
