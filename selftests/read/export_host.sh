#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ltt export: what is in the file. viewer_slowhost.sh gives it to a real viewer.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

ctf ltt-trace <"$HERE/timeline.txt"
check 'export succeeds' ltt export --perfetto --span q:put,q:take,job -o out.json

# records CONDITION VALUE
records()
{
	jq -c ".traceEvents[] | select($1) | $2" out.json | sort | words
}
check_eq 'processes are named after their main threads' '[10,"web"] [20,"cron"]' \
	"$(records '.name == "process_name"' '[.pid, .args.name]')"
check_eq 'threads are named' '[10,10,"web"] [10,11,"worker"] [20,20,"cron"]' \
	"$(records '.name == "thread_name"' '[.pid, .tid, .args.name]')"
check_eq 'spans nest, to the nanosecond, with the fields of both ends' \
	'["db:query",2.001,3.499,{"at end":{"rows":2}}] ["http:request",1,8,{"id":7}]' \
	"$(records '.ph == "X" and .tid == 11 and .ts < 10' '[.name, .ts, .dur, .args]')"
check_eq 'other events are instants with their fields' '["http:accept",0,10,{"peer":"a"}]' \
	"$(records '.ph == "i" and .ts < 16' '[.name, .ts, .tid, .args]')"
check_eq 'spans that cross threads or overlap get tracks of their own' \
	'["q:put..q:take","b",3] ["q:put..q:take","e",10] ["x:second","b",12] ["x:second","e",15]' \
	"$(records .id2 '[.name, .ph, .ts]')"
check_eq 'a loss is a mark across all tracks' '["g",5,0]' \
	"$(records '.name == "ltt:lost"' '[.s, .args.events, .args.cpu]')"
check_eq 'an unfinished span runs to the end, unless its end may have been lost' \
	'["db:query (unfinished)","i",null] ["http:request (unfinished)","X",0.007]' \
	"$(records '.name | endswith("(unfinished)")' '[.name, .ph, .dur]')"
check_eq 'the wall-clock time of 0 is given' 1751292001000000000 "$(jq -r .otherData.origin_ns out.json)"

check_eq 'the file is private' 600 "$(stat -c %a out.json)"
cp out.json before.json
check_fails 'it is not overwritten' 1 'out.json exists.*--force' ltt export --perfetto -o out.json
check_fails '... even by force, for a missing trace' 1 missing ltt export --perfetto missing -f -o out.json
check '... and stays as it was' cmp out.json before.json
check_fails 'it may not spoil a trace' 1 'inside a trace' ltt export --perfetto -o ltt-trace/out.json

# check_harmless NAME PATTERN COMMAND...: it fails, and no file has come, gone or changed
check_harmless()
{
	before=$(find . ! -name stderr ! -type d -exec cksum {} + 2>&1 | sort)
	harmless_name=$1
	shift
	check_fails "$harmless_name" 1 "$@"
	check_eq '... and nothing is lost or left' "$before" \
		"$(find . ! -name stderr ! -type d -exec cksum {} + 2>&1 | sort)"
}

ln -s ltt-trace/cpu0 link.json
ln -s link.json second-link.json
ln -s ltt-trace/new.json dangling.json
ln -s ltt-trace folder
raw raw <"$HERE/timeline.txt"
for path in second-link.json dangling.json folder/metadata raw/cpu0; do
	check_harmless "nor through $path" 'inside a trace' ltt export --perfetto -f -o $path
done
rm dangling.json
check_harmless 'with no room, --force' 'File too large' \
	prlimit --fsize=500 ltt export --perfetto -f -o out.json
check_harmless '... and a new file' 'File too large' prlimit --fsize=500 ltt export --perfetto -o new.json
cp -R ltt-trace cut && truncate -s -70 cut/cpu0
check_harmless 'with a damaged trace, --force' 'out.json has been left as it was' \
	ltt export --perfetto cut -f -o out.json
check_fails '... but a new file gets the rest' 1 'wrote [1-9]' ltt export --perfetto cut -o rest.json
check '... and is whole' jq -e .otherData rest.json
strace -o /dev/null -e inject=write:signal=KILL:when=2 ltt export --perfetto -f -o out.json
check_eq 'killed while it writes, it leaves the old file' '137 same' "$? $(cmp out.json before.json && echo same)"
check_empty '... and no other' find . -name '.ltt-export*'

sum=$(cksum <ltt-trace/cpu0)
ln ltt-trace/cpu0 hard.json
check 'a hard link into the trace is replaced' ltt export --perfetto -f -o hard.json
check_eq '... and not written through' "$sum" "$(cksum <ltt-trace/cpu0)"
: >target.json && ln -s target.json soft.json
ltt export --perfetto -f -o soft.json
check 'a symbolic link elsewhere is followed, and stays' test -L soft.json -a -s target.json

check_fails 'the format must be named' 2 '--perfetto' ltt export -o new.json
check_fails 'so must the file' 2 '-o FILE' ltt export --perfetto
check_fails 'a full disk is an error' 1 '/dev/full: No space left' ltt export --perfetto -o /dev/full

echo '2000000000 0 other/10/10 http:accept' | ctf beta --host beta
check '--force replaces the file' ltt export --perfetto ltt-trace beta --force -o out.json
check_eq 'one pid on two hosts is two processes' '[10,"web"] [20,"cron"] [4194304,"other 10 on beta"]' \
	"$(records '.name == "process_name"' '[.pid, .args.name]')"
check_eq '... and a thread whose number was taken has that in its name' '"other 10"' \
	"$(records '.name == "thread_name" and .pid == 4194304' .args.name)"

ctf odd <"$HERE/timeline_odd.txt"
ltt export --perfetto odd --force -o out.json
check_eq 'of spans that begin together, the outer comes first' 'z:outer z:middle z:inner' \
	"$(jq -r '.traceEvents[] | select(.ts == 0) | .name' out.json | words)"
check_eq 'integers that a viewer would spoil are strings' \
	'{"max":"18446744073709551615","low":"-9007199254740993","exact":9007199254740992,"rows":[1,-2]}' \
	"$(records '.name == "z:numbers"' .args)"
check_eq 'bytes are hex and text' '<68 22 5c ff> |h"\.|' \
	"$(jq -r '.traceEvents[] | select(.name == "z:3") | .args.data' out.json)"

tap_done
