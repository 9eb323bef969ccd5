#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What is hard for the libraries of --lttng: sizes, signals, forks, exits and other libraries.

# shellcheck source=selftests/ust/lib.sh
. "$LTT_SRC/selftests/ust/lib.sh"

probes=$ust/probes.so
real=$(pkg-config --variable=libdir lttng-ust)

# Each run of one letter becomes that letter and its length.
squeezed()
{
	shown "$@" | python3 -c 'import re, sys
print(re.sub(r"([a-z])\1{2,}", lambda run: run[1] + str(len(run[0])), sys.stdin.read()), end="")'
}

for program in program program-inline; do
	gives "$program: errno is left alone" 'number n:1' -- "$ust/$program" plain "$probes"
	gives "$program: dlclose() waits" 'call before:thread,result:7,after:thread' \
		-- "$ust/$program" unload "$probes"
	gives "$program: a child is recorded, and its exit waits for no thread of the parent's" \
		'number n:2; call before:thread,result:7,after:thread' -- "$ust/$program" fork "$probes"
	gives "$program: exit() within a probe ends the program" 'number n:1' \
		-- "$ust/$program" exit "$probes"
done

check_eq 'events within the fields of others' 0 "$(record -- "$ust/program" nest "$probes")"
check_eq '... are whole, also where the thread has no more room' \
	"$(for each in f:6 e:5 d:4 c:3 b:2; do
		echo "call before:${each%:*}399,result:${each#*:},after:${each%:*}399"
	done | paste -sd ';' | sed 's/;/; /g')" "$(squeezed)"

check_eq 'a signal handler writes amid the loop' 0 "$(record -- "$ust/program" interrupt "$probes")"
check_eq '... and each event of both is whole' "$(cat out)" \
	"$(ltt print trace | awk '/"from the handler"/ { a++ } /"from the loop"/ { b++ }
		END { print a, b }')"

check_eq 'long, and negative, lengths' 0 "$(record -- "$ust/program" sizes "$probes")"
check_eq '... are whole up to 64 KiB, and then cut' \
	'sized text:,length:0; sized text:x2100,length:2100; sized text:x65000,length:65000; sized text:x65524,length:1048576,ltt_cut:true; sized text:x3,length:3; narrow text:x255; string text:x65530[cut]' \
	"$(squeezed -e 'built:*')"
check_match '... and what cannot be read is told of' ' 4 events did not fit a schema' "$(cat said)"

gives 'an event that no trace wants is left out' '' -x built:number -- "$ust/program" plain "$probes"
check_lacks '... and LTTng is not blamed' 'go to LTTng' cat said
check_empty 'with no trace, no field is evaluated' \
	env LD_LIBRARY_PATH="$libraries" "$ust/program" evaluate "$probes"
check_eq '... but with one it is' '0 evaluated' \
	"$(record -- "$ust/program" evaluate "$probes") $(cat out)"

gives 'a probe with other arguments is not called' '' \
	-- "$ust/program" plain "$ust/probes-other.so"
check_match '... and both are named' 'built:number is not recorded.*\(long, n\).*\(const char' \
	"$(cat said)"

for helper in fork fd dl; do
	check_eq "LTTng's own liblttng-ust-$helper may be preloaded" '0 number n:2' \
		"$(record -- env LD_PRELOAD="$real/liblttng-ust-$helper.so.1" "$ust/program" fork \
			"$probes") $(shown -e built:number)"
done
check_eq "... and so may its wrapper of malloc()" 0 \
	"$(record -- env LD_PRELOAD="$real/liblttng-ust-libc-wrapper.so.1" "$ust/program" sizes "$probes")"
check_match '... which is recorded' 'calloc nmemb:1,size:17825793,' \
	"$(shown -e lttng_ust_libc:calloc)"
check_eq 'a program that loads the real library by its path still runs' 0 \
	"$(record -- env LD_PRELOAD="$real/liblttng-ust.so.1" "$ust/program" plain "$probes")"
check_eq "so do LTTng's commands" 0 "$(record -- lttng-sessiond --version)"

gives 'an RPATH keeps the libraries away' '' -- "$ust/program-pinned" plain "$probes"
cure=$(sed -n "s/.*'ltt record --lttng -- \(env LD_PRELOAD=[^ ]*\) PROGRAM'.*/\1/p" said)
# shellcheck disable=SC2086 # words
gives '... until the cure is applied' 'number n:1' -- $cure "$ust/program-pinned" plain "$probes"

ltt record -f -o trace -- "$ust/program" plain "$probes" 2>said
check_match 'without --lttng, the advice is to give it' "'ltt record --lttng -- PROGRAM'" "$(cat said)"

# A service is given the folder that the advice names, and traces come and go while it runs.
mkfifo ask answer
env "$(grep -o 'LD_LIBRARY_PATH=[^ ]*' said)" "$ust/program" serve "$probes" <ask >answer &
service=$!
exec 3>ask 4<answer
request()
{
	echo "$1" >&3 && read -r _ <&4
}
request 1
check_match "a service's events are listed" 'built:sized +debug.* text.* length' \
	"$(ltt list -p $service)"
ltt start service -p $service 2>/dev/null
request 2
ltt set service -x built:number 2>/dev/null
request 3
ltt set service -e built:number 2>/dev/null
request 4
check_eq '... it has no thread of ours' 1 "$(find /proc/$service/task -mindepth 1 -maxdepth 1 | wc -l)"
ltt snapshot service -f -o trace 2>/dev/null
ltt stop service 2>/dev/null
exec 3>&-
check '... it ends well' wait $service
check_eq '... and its events follow the rules of the moment' 'number n:2; number n:4' "$(shown)"

mkdir manual
check_match "the manual's example works" 'lttng_ust_tracef:event: .*vtid = .*"the answer is 42"' \
	"$(cd manual && "$LTT_SRC/selftests/run-page.sh" "$LTT_SRC/Documentation/lttng.rst" 2>&1)"

check_eq 'valgrind finds nothing' '0 number n:1' \
	"$(record -- valgrind -q --error-exitcode=9 "$ust/program" plain "$probes") $(shown)"
check_eq '... also while the events are off' 0 \
	"$(record -e other:event -- valgrind -q --error-exitcode=9 "$ust/program" sizes "$probes")"
tap_done
