#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records every kind of field, and a loss, for json_after.sh.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

check 'record every kind of field' ltt record -o fields -- "$LTT_BUILD/selftests/lttng/gcc/fields"

# The recorder is stopped meanwhile, so the buffer must overflow.
# shellcheck disable=SC2016
check 'record a loss' ltt record -o lossy --buffer 16k -- sh -c '
	kill -STOP $PPID
	until grep -q "^State:.T" /proc/$PPID/status; do sleep 0.1; done
	seq 1000 | sed "s/^/get /" | "$LTT_BUILD/examples/kv-server" >/dev/null
	kill -CONT $PPID'

mkdir "$LTT_SHARED/json"
check 'the traces go to the host' cp -R fields lossy "$LTT_SHARED/json"

tap_done
