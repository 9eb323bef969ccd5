#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ltt built with libbabeltrace2 2.1, from Debian 13, reads CTF 2 and still reads CTF 1.8.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

root=$("$LTT_SRC/selftests/qemu/fetch.sh" packages trixie libbabeltrace2-dev libbabeltrace2-0 \
	babeltrace2 libatomic1 libc6 libgcc-s1 libglib2.0-0t64 libpcre2-8-0 libstdc++6) || exit
libraries=$root/usr/lib/x86_64-linux-gnu

check 'it builds' make -s -j2 -C "$LTT_SRC" O="$PWD/build" WERROR=1 "$PWD/build/bin/ltt" \
	CPPFLAGS="-isystem $root/usr/include -isystem $root/usr/include/x86_64-linux-gnu" \
	LIBBABELTRACE2_LIBS="$libraries/libbabeltrace2.so -Wl,--allow-shlib-undefined"

# That library needs its own release's libc.
newer()
{
	LIBBABELTRACE2_PLUGIN_PROVIDER_DIR=$PWD BABELTRACE_PLUGIN_PATH=$libraries/babeltrace2/plugins \
		"$libraries/ld-linux-x86-64.so.2" --library-path "$libraries" build/bin/ltt "$@"
}

"$HERE/foreign_trace.py" ctf2 ctf2
check_eq 'every field of CTF 2' \
	'{"fixed":[104,105],"data":[0,1,255],"yes":true,"kind":0,"there":-5,"bits":4660,"flags":1,"long":300,"state":{"value":2,"label":"BUSY"},"wide":"é"}' \
	"$(newer print --json ctf2 | jq -c .fields)"
check_match 'a blob is shown as bytes' 'fixed=<68 69> \|hi\| ' "$(newer print ctf2)"

printf '%s\n' '10 0 a/1/1 t:one n=1' '15 0 lose 3' '30 1 io@pool/1/2 t:three' | ctf ours
unindexed ours unindexed
check_eq 'it merges with CTF 1.8' 'one lost types three' \
	"$(newer print --json unindexed ctf2 | jq -r .event | words)"
for trace in unindexed "$LTT_SRC/selftests/cli/format-1/ctf"; do
	for command in print stats; do
		check_prints "$command of ${trace##*/} is as under the older library" \
			"$(ltt $command --json "$trace")" newer $command --json "$trace"
	done
done

tap_done
