#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What build systems, and people who make mistakes, see of ltt-lttng.

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

# imports FILE: what it takes from a library, of the means to bind probes and to write fields
imports()
{
	nm -Du "$1" | grep -oE 'ltt_lttng_[a-z_]+|dl_iterate_phdr|qsort|vsnprintf' | LC_ALL=C sort | xargs
}

# compile DEFINES TEXT: prints the errors for a provider header that holds TEXT
compile()
{
	cat >bad.h <<-EOT
		#if !defined(BAD_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
		#define BAD_H
		#include <lttng/tracepoint.h>
		$2
		#endif
		#include <lttng/tracepoint-event.h>
	EOT
	printf '#include "bad.h"\nint main(void) { return 0; }\n' >bad.c
	# shellcheck disable=SC2046,SC2086 # lists
	LC_ALL=C gcc -I. $1 bad.c $(pkg-config --cflags --libs ltt-lttng) 2>&1 && echo compiled
}

# array_event LENGTH: an event with that many ints, in two arrays
array_event()
{
	echo "TRACEPOINT_EVENT(p, e, TP_ARGS(int *, i),
		TP_FIELDS(ctf_array(int, v, i, 1) ctf_array(int, w, i, $1 - 1)))"
}

check_match "the reference build links LTTng" liblttng-ust "$(tracers "$built/real/fields")"
check_eq "ours links libltt-user alone" libltt-user.so.1 "$(tracers "$built/gcc/fields")"
check_eq "with dynamic linkage, the program links neither" "" "$(tracers "$built/gcc/ceph")"
check_eq "probes leave binding and copying to the library, where a fix needs no rebuild" \
	"ltt_lttng_add_module ltt_lttng_copy_field ltt_lttng_remove_module" \
	"$(imports "$built/gcc/limits.so")"
check_eq "and tracelog leaves formatting to it" ltt_lttng_emit_vlog "$(imports "$built/gcc/messages")"
for variant in $variants; do
	check_eq "$variant: with no module the programs run, quietly" "0" \
		"$("$here/programs.sh" "$variant" 2>&1; echo $?)"
done

for file in gcc/fields clang++/fields static/fields; do
	check_eq "ltt list sees every event of $file" 22 \
		"$(ltt list "$built/$file" | grep -c 'fields:[a-zA-Z_]')"
done
check_match "ltt list sees a library of probes" like_ceph:write "$(ltt list "$built/gcc/ceph.so")"
check_match "ltt list sees tracef" lttng_ust_tracef:event "$(ltt list "$built/gcc/messages")"

# Staged and then moved, as a package is.
check "it installs" make -s -C "$LTT_SRC" O="$LTT_BUILD" DESTDIR="$PWD/stage" PREFIX="$PWD/prefix" \
	install-ltt-lttng
mv "stage$PWD/prefix" prefix
export PKG_CONFIG_PATH="$PWD/prefix/lib/pkgconfig"
private=$(pkg-config --variable=prefix ltt-lttng)
check_eq "every link leads somewhere" "" "$(find prefix -xtype l)"
check_eq "nothing outside the private folder has LTTng's names" "" \
	"$(find prefix -path "prefix${private#"$PWD/prefix"}" -prune -o \
		\( -name 'lttng*' -o -name 'liblttng*' \) -print)"

check "a hard-coded -llttng-ust finds the private folder" \
	env CPATH="$private/include" LIBRARY_PATH="$private/lib" gcc -o hard-coded \
	"$here/messages/main.c" -Wl,-rpath,"$private/lib" -llttng-ust -llttng-ust-common -ldl
check_eq "and links libltt-user" libltt-user.so.1 "$(tracers hard-coded)"
check "and runs" ./hard-coded

for probe in lttng-ust:lttng_ust_init_thread lttng-ust:lttng_ust_probe_register lttng-ust-fork:main; do
	# As autoconf's AC_CHECK_LIB does
	echo "int ${probe#*:}(); int main() { return ${probe#*:}(); }" >probe.c
	rm -f probe
	gcc -o probe probe.c -L"$private/lib" -Wl,--no-as-needed -l"${probe%:*}"
	check_eq "a probe for ${probe#*:} in ${probe%:*} finds ltt" libltt-user.so.1 "$(tracers probe)"
done
check "LTTng's functions are there for a static program" gcc -static -I"$here" -I"$private/include" \
	-o static "$here"/habits/*.c -L"$private/lib" -llttng-ust
check_empty "a script may still preload liblttng-ust-fork.so" \
	sh -c "LD_PRELOAD='$private/lib/liblttng-ust-fork.so' ./hard-coded 2>&1"
gcc -I"$here" -fPIC -c "$here/ros2/tp.c" -o stale.o
check_match "an object that was compiled against LTTng does not link" 'undefined reference' \
	"$(LC_ALL=C gcc -I"$here" "$here/ros2/main.c" stale.o -L"$private/lib" -llttng-ust 2>&1)"
gcc -shared -o stale.so stale.o -L"$private/lib" -Wl,-z,lazy -llttng-ust
check_match "in a library it does, and then says what is wrong" "compiled against LTTng's headers" \
	"$( (LD_LIBRARY_PATH=$private/lib LD_PRELOAD=./stale.so ./hard-coded; :) 2>&1)"

ln -sf libltt-user.so.1 "$private/lib/liblttng-ust.so"
make -s -C "$LTT_SRC" O="$LTT_BUILD" PREFIX="$PWD/prefix" install-ltt-lttng
check "an upgrade does not write through the link that liblttng-ust.so once was" \
	cmp prefix/lib/libltt-user.so.1 "$LTT_BUILD/lib/libltt-user.so.1"

check_eq "lttng-ust.pc gives the same flags" "$(pkg-config --cflags --libs ltt-lttng)" \
	"$(PKG_CONFIG_PATH=$private/lib/pkgconfig pkg-config --cflags --libs 'lttng-ust >= 2.13')"

probes='-DTRACEPOINT_DEFINE -DTRACEPOINT_CREATE_PROBES -DTRACEPOINT_INCLUDE_FILE=./bad.h'
event='TRACEPOINT_EVENT(p, e, TP_ARGS(int, n), TP_FIELDS(ctf_integer(int, n, n)))'
check_eq "the path may be TRACEPOINT_INCLUDE_FILE, and the language C89" compiled \
	"$(compile "-std=gnu89 $probes" "$event")"
check_eq "a provider may have no event" compiled "$(compile "$probes" '')"
check_eq "the header brings in stdio, stdlib, string, stdbool, unistd and dlfcn" compiled \
	"$(compile '' 'void *all[] = { puts, exit, strlen, getpid, dlopen }; bool b = true;')"
check_match "a missing path is named" 'must define LTTNG_UST_TRACEPOINT_INCLUDE' \
	"$(compile -DTRACEPOINT_CREATE_PROBES "$event")"
check_match "missing probes are named" 'undefined reference to .ltt_lttng_probe_for_p___e' \
	"$(compile -DTRACEPOINT_DEFINE "$event")"
check_match "an argument without a name is refused" 'pairs of a type and a name' \
	"$(compile '' 'TRACEPOINT_EVENT(p, e, TP_ARGS(int, n, int), TP_FIELDS())')"
check_match "a 128-bit field is refused" 'too wide a type for big' \
	"$(compile "$probes" 'TRACEPOINT_EVENT(p, e, TP_ARGS(), TP_FIELDS(ctf_integer(__int128, big, 0)))')"
check_match "so is one of 3 bytes" 'type of odd is not 1, 2, 4 or 8 bytes' \
	"$(compile "-x c++ $probes" 'TRACEPOINT_EVENT(p, e, TP_ARGS(), TP_FIELDS(ctf_integer(char[3], odd, 0)))')"
check_match "arrays that together pass 64 KiB are refused" 'arrays of p:e do not fit' \
	"$(compile "$probes" "$(array_event 16385)")"
check_eq "but not those that fill it" compiled "$(compile "$probes" "$(array_event 16384)")"
check_eq "a length may be a const variable" compiled \
	"$(compile "$probes" "$(printf '#ifndef N\n#define N n\nstatic const int n = 2;\n#endif\n' &&
		array_event N)")"
check_match "an instance must have its class's arguments" 'conflicting types' \
	"$(compile "$probes" "$event TRACEPOINT_EVENT_INSTANCE(p, e, i, TP_ARGS(char *, n))")"
tap_done
