#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The commands of answers.rst run as they are written. answers_after.sh reads what they said.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

mkdir build
ln -s "$LTT_BUILD/examples" build/
"$LTT_SRC/selftests/run-page.sh" "$LTT_SRC/Documentation/answers.rst" >"$LTT_SHARED/answers.txt"
check_eq 'every command succeeds' 0 $?
tap_done
