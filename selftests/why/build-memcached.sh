#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: build-memcached.sh PROGRAM
#
# Builds Debian's memcached as PROGRAM, with a span around each request and the faults of
# faults.c. It is built once in the cache as it comes, and only the two files that get those
# lines are compiled each time.

# shellcheck source=selftests/qemu/lib.sh
. "$(dirname "$0")/../qemu/lib.sh"

readonly HERE=$LTT_SRC/selftests/why

fill_unchanged()
(
	say "building memcached, once"
	cp -a "$("$HARNESS/fetch.sh" package-source memcached)/." "$1"
	cd "$1"
	# Debian's patches must not make the generated files look out of date.
	touch aclocal.m4 configure Makefile.in config.h.in
	logged configure.out ./configure --disable-extstore --disable-docs --disable-coverage \
		CFLAGS='-O1 -w'
	logged make.out fresh_make memcached
)

# add_line FILE FUNCTION PATTERN LINE: copies FILE, with LINE after that function's first match
add_line()
{
	awk -v name=" \\\\*?$2\\\\(.*\\\\{$" -v pattern="$3" -v line="$4" '
		{ print }
		$0 ~ name { inside = 1 }
		inside && !done && index($0, pattern) { print line; done = 1 }
		END { exit !done }' "$tree/$1" >"$scratch/$1" ||
		die "memcached's $1 no longer has '$3' in $2()"
}

[ $# -eq 1 ] || die "usage: $0 PROGRAM"
tree=$(cached memcached/unchanged fill_unchanged)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

add_line proto_text.c process_command_ascii 'int comm;' 'ltt_span(mc, request, command);'
add_line thread.c item_get 'item_lock(hv);' 'fault_by_key(key, nkey);'

mapfile -t objects < <(find "$tree" -name 'memcached-*.o' ! -name '*-proto_text.o' ! -name '*-thread.o')
logged "$scratch/log" gcc -static -pthread -D_GNU_SOURCE -DHAVE_CONFIG_H -DNDEBUG -DLTT_USE_KERNEL \
	-I"$tree" -I"$LTT_SRC/libltt-user/include" -I"$LTT_SRC/uapi" -include ltt/trace.h \
	-include "$HERE/faults.h" -o "$1" "$scratch"/*.c "$HERE/faults.c" "${objects[@]}" \
	"$LTT_BUILD/lib/libltt-user.a" -levent
