#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/python/lib.sh
. "$LTT_SRC/selftests/python/lib.sh"

record others -x 'switched:*' -- "$python"
relay "$python" -X dev "$here/behaviour.py" untraced
relay ltt record -o traced --mode overwrite -- "$python" -X dev "$here/behaviour.py" traced
tap_done
