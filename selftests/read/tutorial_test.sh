#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The tutorial's commands run as they are written. tutorial_after.sh reads what they left.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

mkdir build
ln -s "$LTT_BUILD/examples" build/
"$LTT_SRC/selftests/run-page.sh" "$LTT_SRC/Documentation/tutorial.rst" >transcript
check_eq 'every command succeeds' 0 $?

rm build/examples
mkdir "$LTT_SHARED/tutorial"
check 'the results go to the host' cp -R transcript build/* "$LTT_SHARED/tutorial"

tap_done
