#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# With too few descriptors, too little memory or no output, ltt names that cause.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

seq 0 11 | sed 's|.*|& & a/1/1 t:many|' | raw raw
ltt convert raw -o indexed
unindexed indexed unindexed

# outcomes OPTION CAUSE TRACE LIMIT...: the different things that happen under those limits.
# Status 127 is the dynamic linker's, which fails before ltt can say anything.
outcomes()
{
	option=$1 cause=$2 trace=$3
	shift 3
	for limit; do
		prlimit "$option=$limit" ltt print "$trace" >stdout 2>stderr
		case $?,$(wc -l <stdout),$(cat stderr) in
		127,0,*'error while loading'* | 127,0,*'cannot allocate'*) ;;
		*damaged* | *missing*) echo "blames the trace at $limit" ;;
		0,12,) echo works ;;
		1,*"$cause"*) echo named ;;
		*) echo "fails at $limit: $(cat stderr)" ;;
		esac
	done | sort -u | words
}

for trace in raw indexed unindexed; do
	# shellcheck disable=SC2046 # a list
	check_eq "$trace, with few descriptors" 'named works' \
		"$(outcomes --nofile 'too many open files' $trace $(seq 4 19))"
done

# The least in which ltt starts, to 64 KiB
low=0 high=$((64 << 20))
while [ $((high - low)) -gt 65536 ]; do
	middle=$(((low + high) / 2))
	if prlimit --as=$middle ltt --version >/dev/null 2>&1; then high=$middle; else low=$middle; fi
done
# shellcheck disable=SC2046 # a list
for trace in raw unindexed; do
	check_eq "$trace, with little memory" 'named works' "$(outcomes --as 'out of memory' $trace \
		$(seq $high 65536 $((high + (3 << 20)))) $((high + (8 << 20))) $((1 << 30)))"
done

# libbabeltrace2 does not always say why it could not map a large stream.
"$HERE/big_trace.sh" large 100000 1 && rm large/.ltt-index
# shellcheck disable=SC2046 # a list
check_eq 'a large trace, with little memory' named "$(outcomes --as 'out of memory' large \
	$(seq $high 262144 $((high + (4 << 20)))))"

for command in print stats 'export --perfetto -o -'; do
	for trace in raw indexed unindexed; do
		check_fails "${command%% *} of $trace, with stdout closed" 1 'standard output: it is closed' \
			sh -c "exec ltt $command $trace >&-"
	done
done
check 'a file can be exported with all three closed' \
	sh -c 'ltt export --perfetto indexed -o out.json <&- >&- 2>&- && jq -e .otherData out.json'

tap_done
