#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# `ltt list` finds a program's events whichever linker made it, and gives them as JSON.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

cc -c -fPIC -O2 -D_GNU_SOURCE -DLTT_USE_KERNEL -I"$LTT_SRC/uapi" -I"$LTT_SRC/libltt-user/include" \
	"$LTT_SRC/selftests/cli/writer.c"
expected=$(ltt list "$LTT_BUILD/selftests/cli/writer")
check_match 'the events of a program' '^test:flood +debug +u32 seq, text text\[\], u32 check$' "$expected"

for linker in bfd gold lld mold; do
	for kind in -pie -no-pie -static -shared '-s -Wl,--gc-sections'; do
		rm -f program
		# shellcheck disable=SC2086 # words
		cc -fuse-ld=$linker $kind -pthread -o program writer.o "$LTT_BUILD/lib/libltt-user.a"
		check_prints "linked by $linker with $kind" "$expected" ltt list program
	done
done

check_eq '--json' \
	'{"facility":"test","event":"flood","level":"debug","fields":[{"name":"seq","type":"u32"},{"name":"text","type":"text[]"},{"name":"check","type":"u32"}]}' \
	"$(ltt list --json program | jq -c 'select(.event == "flood")')"
check_eq '... has each event' "$(echo "$expected" | awk '{ print $1, $2 }')" \
	"$(ltt list --json program | jq -r '"\(.facility):\(.event) \(.level)"')"
tap_done
