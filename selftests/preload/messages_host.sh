#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What --with and --lttng say before a trace starts. No trace does start: -p names no process.

# shellcheck source=selftests/preload/lib.sh
. "$LTT_SRC/selftests/preload/lib.sh"

# says LTT ARGUMENT...: all but the last line, which is of the module or the process
says()
{
	ltt=$1
	shift
	"$ltt" tail -p 2147483647 "$@" 2>&1 | sed '$d'
}

check_match '--with needs a COMMAND' "^125 .*needs a COMMAND.*LD_PRELOAD" \
	"$(outcome ltt record --with malloc -p 1)"
for list in heap malloc,heap '' ','; do
	check_match "'$list' is refused" "^2 .*takes malloc, mutex or functions.*not '${list#malloc,}'" \
		"$(outcome ltt tail --with "$list" true)"
done
for options in --with=functions,malloc '--with=MALLOC,,Functions,' '--with=malloc --with=functions'; do
	# shellcheck disable=SC2086 # words
	check_eq "$options is understood" '' "$(says ltt $options calls)"
done
check_match 'so is a list with a space' 'own defines malloc itself.* cannot see its allocations' \
	"$(says ltt --with 'mutex, malloc' own)"
check_eq "a program's own allocator does not concern --with mutex" '' "$(says ltt --with mutex own)"
check_match 'a static program is named' 'hello-static is linked statically' \
	"$(says ltt --with malloc hello-static)"
check_eq 'the dynamic linker is not taken for one' '' \
	"$(says ltt --with malloc "$(ldd "$programs/hello" | grep -o '/[^ ]*/ld-[^ ]*')")"
check_match 'so is another word size' 'another machine or word size' "$(says ltt --with mutex hello-32)"
check_match 'and another C library' 'another C library \(libc.so\)' "$(says ltt --with mutex hello-musl)"
check_match 'and a program that is not instrumented' 'not built with -finstrument-functions' \
	"$(says ltt --with functions hello)"

mkdir -p alone/bin
cp "$LTT_BUILD/bin/ltt" alone/bin
check_match 'an ltt with no libraries refuses --with' \
	"^125 .*--with mutex: there is no $PWD/alone/lib/ltt/libltt-mutex.so. 'make install'" \
	"$(outcome alone/bin/ltt record --with mutex true)"
mkdir -p alone/lib/ltt
check_match 'one that was built without libelf says so' '^1 .*built without libelf' \
	"$(outcome alone/bin/ltt tail --with functions true)"
check_match "--lttng goes on without its libraries, and says what they need" \
	'will not be recorded: .*built without .*liblttng-ust-dev' "$(says alone/bin/ltt --lttng true)"
check_eq 'with no COMMAND it needs none' '' "$(says alone/bin/ltt --lttng)"
cp "$LTT_BUILD/lib/ltt/libltt-mutex.so" alone/lib/ltt
ln -s alone/bin/ltt link
check_eq 'a link to ltt leads to its libraries' '' "$(says ./link --with mutex true)"
mv alone a:b
check_match 'a folder that the dynamic linker cannot take is refused' "^1 .*has a ':' in it" \
	"$(outcome a:b/bin/ltt tail --with mutex true)"
tap_done
