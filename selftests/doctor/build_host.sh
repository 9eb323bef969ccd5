#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What ltt doctor says of a file, which needs no module.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

# build OUTPUT FLAG...
build()
{
	output=$1
	shift
	cc -I"$LTT_SRC/libltt-user/include" -I"$LTT_SRC/uapi" -o "$output" "$@"
}

# says NAME PATTERN ARGUMENT...
says()
{
	name=$1 pattern=$2
	shift 2
	check_match "$name" "$pattern" "$(ltt doctor "$@" 2>&1)"
}

library=$LTT_BUILD/lib/libltt-user.a
printf '%s\n' '#include <ltt/trace.h>' 'void work(int n) { ltt_mark(test, work, n); }' >work.c
echo 'void work(int); int main(void) { work(1); }' >main.c
mkdir lib
build main.o -c main.c
build lib/libwork.so -shared -fPIC -s -DLTT_USE_KERNEL work.c "$library"
# shellcheck disable=SC2016 # for the linker
build user main.o -Llib -lwork -Wl,-rpath,'$ORIGIN/lib'
build lost main.o -Llib -lwork
build off main.o work.c
build usdt -s -DLTT_USE_USDT main.o work.c
build lttng main.o work.c -Wl,--no-as-needed -llttng-ust

says 'the kernel back end' '^ok +.*/writer was built with the kernel back end' writer
says 'in a stripped library' '^ok +.*/lib/libwork.so was built with the kernel back end' user
says 'a library that is not found is not vouched for' '^not checked +libwork.so: no such library' lost
check_lacks '... and so no cause is claimed' '^CAUSE +lost' sh -c 'ltt doctor lost; true'
check_match '... until it is' '^ok +lib/libwork.so was built' "$(LD_LIBRARY_PATH=lib ltt doctor lost)"
says 'no back end' '^CAUSE +off has no ltt events, and neither have its libraries' off
says 'only USDT' '^CAUSE +usdt was built with the USDT back end' usdt
says "LTTng's library" '^CAUSE +lttng is linked to liblttng-ust' lttng
says "LTTng's and the kernel's" '^ok +.*two-tracers was built with the kernel' two-tracers
says 'events that are defined at run time' "^ok +.*raw-writer has ltt's library" raw-writer

cp off "$(printf 'a\033[2J\nb')"
says 'a name stays text' '^CAUSE +a\\x1b\[2J\\nb has no' "$(printf 'a\033[2J\nb')"
head -c 1000 off >short
mkfifo fifo
says 'a file that is cut short' 'cannot examine short: it is cut short or damaged' short
says 'an object file' 'neither an executable nor a shared library' main.o
says 'a script' 'it is a script.* -p' "$0"
says 'a FIFO' 'not a regular file' fifo
says 'a missing file' 'cannot examine absent: No such file' absent
check_match 'two targets' '^2 .*name one FILE' "$(outcome ltt doctor off -p 1)"

# Each word of the headers and of the dynamic segment in turn gets all its bits set.
damage()
{
	python3 - <<-'EOT'
		import struct, subprocess
		whole = open('user', 'rb').read()
		heads = [struct.unpack_from('<I4xQ16xQ', whole, 64 + 56 * i) for i in range(whole[56])]
		dynamic = next(range(at, at + size, 8) for kind, at, size in heads if kind == 2)
		for at in [*range(16, 64 + 56 * len(heads), 8), *dynamic]:
		    open('damaged', 'wb').write(whole[:at] + b'\xff' * 8 + whole[at + 8:])
		    status = subprocess.run(['ltt', 'doctor', 'damaged'], capture_output=True).returncode
		    assert status in (0, 1), (at, status)
	EOT
}
check 'no damage crashes it' damage
tap_done
