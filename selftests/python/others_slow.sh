#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/python/lib.sh
. "$LTT_SRC/selftests/python/lib.sh"

record others -x 'switched:*' -- "$python"
relay "$python" -X dev "$here/behaviour.py" untraced
relay ltt record -o traced --mode overwrite -- "$python" -X dev "$here/behaviour.py" traced

# What os.register_at_fork() holds is freed after the modules are gone.
check 'a span works while the interpreter is torn down' ltt record -o last -- "$python" -c '
import os, ltt
class Last:
    def __call__(self): pass
    def __del__(self, span=ltt.span):
        with span("exit:last"): pass
os.register_at_fork(before=Last())'
check_eq 'and is recorded' 2 "$(ltt print last | grep -c exit:last_)"
tap_done
