#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What ltt says of files that were built against LTTng-UST, and how they run with no module.

# shellcheck source=selftests/ust/lib.sh
. "$LTT_SRC/selftests/ust/lib.sh"

# exports LIBRARY...
exports()
{
	nm -D --defined-only --just-symbols "$@" | grep '^lttng_ust_' | sort -u
}

real=$(pkg-config --variable=libdir lttng-ust)
exports "$real/liblttng-ust.so.1" "$real/liblttng-ust-tracepoint.so.1" >theirs
exports "$libraries/liblttng-ust-tracepoint.so.1" >ours
check_eq "of LTTng's symbols we lack only two weak ones, which nothing needs" \
	'lttng_ust_libc_wrapper_malloc_ctor lttng_ust_loaded' "$(comm -23 theirs ours | xargs)"
check_empty 'with no module, a program runs and says nothing' \
	sh -c "LD_LIBRARY_PATH='$libraries' '$ust/program' evaluate '$ust/probes.so' 2>&1"

for file in program probes.so; do
	check_match "ltt list says how to see the events of $file" \
		"built against LTTng-UST.*'ltt record --lttng" "$(ltt list "$ust/$file" 2>&1)"
	check_match "ltt doctor says how to record $file" "'ltt record --lttng -- PROGRAM'" \
		"$(ltt doctor "$ust/$file")"
done

echo 'int main(void) { return 0; }' >main.c
cc -shared -Wl,-soname,liblttng-ust.so.0 -o liblttng-ust.so.0 main.c
cc -o old main.c -Wl,--no-as-needed liblttng-ust.so.0
check_match 'the library of 2.12 is named as one that ltt does not know' \
	'^CAUSE +old was built against another LTTng-UST' "$(ltt doctor old)"
tap_done
