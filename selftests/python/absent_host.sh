#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# On a machine with no ltt, the package does nothing, and says nothing.

# shellcheck source=selftests/python/lib.sh
. "$LTT_SRC/selftests/python/lib.sh"

# A developer's machine may have the module loaded.
mode=absent
[ ! -e /dev/ltt ] || mode=untraced
relay "$python" -X dev "$here/behaviour.py" $mode 2>said
check_empty 'nothing is printed' cat said
tap_done
