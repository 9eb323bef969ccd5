#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# `ltt list` of running processes, and `ltt emit`. commands_after.sh reads the trace.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

as_nobody()
{
	setpriv --reuid=65534 --regid=65534 --clear-groups ./ltt "$@"
}

mkdir -p "$traces"
cp "$(command -v ltt)" .
chmod 755 . ltt
mkfifo input ready
"$bin/processes" linger <input >ready &
exec 3>input
read -r _ <ready

ltt list -p $! | tr -s ' ' >running
cp running "$traces/running"
check_eq 'a process shows its untyped facility, with the name made safe' \
	'raw\x1b[31m:* debug (untyped, with ids 0 to 2)' "$(grep untyped running)"
check_eq 'the system has them too' "$(cat running)" "$(ltt list | tr -s ' ')"
check_eq '-p may be repeated, and take a list' "$(cat running)" \
	"$(ltt list -p $! -p $$,1 | tr -s ' ')"
refuses "another user's process is refused" 1 'may not trace process' as_nobody list -p $!
refuses "and left out of the system's list" 0 'no running process' as_nobody list
refuses 'a process with no events' 0 'has registered no ltt events' ltt list -p $$
exec 3>&-
wait
refuses 'a process that has gone' 1 'there is no process' ltt list -p $!

check 'emit succeeds with nobody listening' as_nobody emit script:unheard n=1
cat >script <<'EOT'
set -e
ltt emit script:guessed a=-9223372036854775808 b=18446744073709551615 c=0x2a d=-0.5 e=true f='x = y' g=
ltt emit script:text a=007 b=1e5 c=18446744073709551616 d=1.2.3 e=nan f=+1 g=0x
ltt emit script:typed a:string=1.10 b:double=3 c:u64=010 d:hex=ff e:bool=0 f:s64=+1
ltt emit -l err my-app.sh:failed
EOT
check 'a script is recorded' record emit -- sh script
refuses 'a lost event is reported' 1 'counted the event as lost' \
	ltt record --buffer 16k -- ltt emit script:large "text=$(printf %60000s x)"
tap_done
