#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# `ltt list` of files, and what `ltt emit` refuses.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

lists()
{
	check "$1" same "$here/fields.list" ltt list "$2"
}

# poke FILE OFFSET BYTES
poke()
{
	printf %b "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

library()
{
	compile "$@" -DLTT_USE_KERNEL -shared -fPIC "$here/programs/fields.c" "$here/programs/fields_probes.c"
}

lists 'a position-independent executable' "$bin/fields"
lists 'one at a fixed address' "$bin/fields-reversed"
lists 'a static one' "$bin/fields-static"
sed 's/8 f_/32 f_/g' "$here/fields.list" >c++.list
check 'one in C++, where a bit-field has its declared type' same c++.list ltt list "$bin/fields-g++"
strip -o stripped "$bin/fields"
lists 'a stripped one' stripped
poke stripped 40 '\0\0\0\0\0\0\0\0'
poke stripped 60 '\0\0\0\0'
lists 'one with no section headers' stripped
library gcc -Wl,-z,pack-relative-relocs -o packed.so
lists 'a library with packed relocations' packed.so
library i686-linux-gnu-gcc -s -o 32.so
sed '/^all:widths/s/u64 \(ul\|z\)/u32 \1/g; s/s64 l$/s32 l/; s/hex64 \(p\|pointer\)$/hex32 \1/' \
	"$here/fields.list" >32.list
check 'a stripped 32-bit library' same 32.list ltt list 32.so
check_eq "a template's instances" 'cxx:store debug s32 item
cxx:store debug string item' "$(ltt list "$bin/cxx-g++" | grep store | tr -s ' ')"
check_eq '2,000 events' 2000 "$(ltt list "$bin/many-2000" | wc -l)"

size=$(wc -c <packed.so)
for length in 4 20 64 500 $((size / 2)) $((size - 1)); do
	head -c "$length" packed.so >short
	refuses "a file cut at byte $length" 1 'short is cut short' ltt list short
done
: >empty
mkfifo fifo
objcopy --only-keep-debug "$bin/fields" debug
compile gcc -DLTT_USE_KERNEL -c "$here/programs/plugin.c"
cp packed.so newer
poke newer $(($(readelf -SW newer | sed -n 's/.*\.note\.ltt *NOTE *[^ ]* \([^ ]*\).*/0x\1/p') + 8)) '\02'
refuses 'an empty file' 1 'not an ELF file' ltt list empty
refuses 'a script' 1 'not an ELF file' ltt list "$0"
refuses 'a folder' 1 'not a regular file' ltt list .
refuses 'a FIFO' 1 'not a regular file' ltt list fifo
refuses 'a missing file' 1 'No such file' ltt list missing
refuses 'an archive' 1 'is an archive' ltt list "$LTT_BUILD/lib/libltt-user.a"
refuses 'an object file' 1 'object file' ltt list plugin.o
refuses 'a file of debugging information' 1 'only debugging information' ltt list debug
refuses 'a newer note' 1 'newer ltt' ltt list newer
refuses 'a program with no events' 0 'has no ltt events' ltt list "$bin/backends"
refuses 'a file and a process' 2 'one FILE, or processes with -p' ltt list -p 1 empty

refuses 'emit with no event' 2 'name the event' ltt emit
refuses 'with no facility' 2 "has no ':'" ltt emit event
refuses 'with an empty name' 2 'from 1 to 255' ltt emit a:
refuses 'with a glob for a name' 2 'only letters' ltt emit 'a:*'
refuses 'with no value' 2 "has no '='" ltt emit a:b key
refuses 'with a bad key' 2 'only letters' ltt emit a:b 'my key=1'
refuses 'with a key twice' 2 'comes twice' ltt emit a:b k=1 k=2
refuses 'with an unknown type' 2 'not a type' ltt emit a:b k:real=1
refuses 'with a value of another type' 2 'not a value of type u64' ltt emit a:b k:u64=-1
refuses 'with a double that overflows' 2 'not a value of type double' ltt emit a:b k:double=1e999
# shellcheck disable=SC2046
refuses 'with 33 fields' 2 'at most 32 fields' ltt emit a:b $(seq -f k%g=1 33)
for command in list emit; do
	check_match "$command --help has an example" "^  ltt $command " "$(ltt $command --help)"
done
tap_done
