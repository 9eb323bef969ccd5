#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What print, stats and export make of the folders that they are given.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

mkdir -p 'all traces/deeper' nothing
printf '%s\n' '10 0 a/1/1 t:one' '30 0 a/1/1 t:three' | ctf 'all traces/my trace'
printf '%s\n' '20 0 b/1/1 t:two' '40 1 b/1/1 t:four' | raw 'all traces/deeper/raw' --host beta
ln -s .. 'all traces/deeper/loop'
ctf empty </dev/null

events_in()
{
	ltt print --json "$@" | jq -r .event | words
}
check_eq 'a path with spaces' 'one three' "$(events_in 'all traces/my trace/')"
check_eq 'a raw trace' 'two four' "$(events_in 'all traces/deeper/raw')"
check_lacks '... with no copy of it made' 'O_CREAT|mkdir' \
	strace -f -o /dev/stdout -e %file ltt print 'all traces/deeper/raw'
check_eq 'two traces are merged by time' 'one two three four' \
	"$(events_in 'all traces/deeper/raw' 'all traces/my trace')"
check_eq 'a parent folder gives each trace once' 'one two three four' \
	"$(events_in 'all traces' 'all traces/my trace')"
check_eq 'an empty trace beside others changes nothing' 'one three' \
	"$(events_in empty 'all traces/my trace')"
check_eq 'stats tells two hosts apart' '["alpha",1,2] ["beta",1,2]' \
	"$(ltt stats --json 'all traces' | jq -c 'select(.type == "process") | [.hostname, .pid, .count]' |
		sort | words)"

cp -R 'all traces/my trace' bad-metadata
echo 'nonsense' >bad-metadata/metadata
cp -R 'all traces/my trace' cut
truncate -s -3 cut/cpu0
cp -R 'all traces/my trace' stray
echo 'the slow run' >stray/notes.txt
unindexed cut cut-unindexed

for command in print stats 'export --perfetto -o -'; do
	# shellcheck disable=SC2086
	set -- ltt $command
	check_fails "$2: an empty trace" 0 'empty holds no events' "$@" empty
	check_fails "$2: a missing folder" 1 "no folder 'missing'" "$@" missing
	check_fails "$2: no default folder" 1 "no folder 'ltt-trace'.*ltt record" "$@"
	check_fails "$2: a folder with no trace" 1 'no trace in or below nothing' "$@" nothing
	check_fails "$2: a file" 1 'cut/cpu0 is a file' "$@" cut/cpu0
	check_fails "$2: damaged metadata" 1 "bad-metadata: .*'metadata' is damaged" "$@" bad-metadata
	check_fails "$2: a stream that is cut short" 1 'cannot read cut: it is damaged' "$@" cut
	check_fails "$2: ... with no index" 1 'cannot read cut-unindexed: it is damaged' "$@" cut-unindexed
	check_fails "$2: a stray file" 1 "stray: its file 'notes.txt' is no part" "$@" stray
	check_fails "$2: an unknown option" 2 "'--bogus' is not an option" "$@" --bogus
	check_match "$2: --help has an example" "^  ltt $2 " "$("$@" --help | sed -n '/^Example/,$p')"
done
check_empty 'an empty trace has no lines' ltt print empty
check_eq '... a count of 0' '0 events' "$(ltt stats empty)"
check_eq '... and an empty timeline' '[]' "$(ltt export --perfetto empty -o - | jq -c .traceEvents)"

printf '%s\n' '1 0 a/1/1 t:whole' '5000000000 0 a/1/1 t:torn' | raw torn
truncate -s -4 torn/cpu0
check_eq 'a raw trace that is cut short gives its whole packets' whole "$(events_in torn)"
check_fails '... and names the rest' 1 cpu0 ltt print torn

seq 0 39 | sed 's|.*|& & a/1/1 t:many|' | raw many-cpus
check_eq 'more CPUs than the soft limit of descriptors' 40 \
	"$(prlimit --nofile=20: ltt print many-cpus | grep -c t:many)"

static=$LTT_BUILD/selftests/cli/static/ltt
for command in print stats 'export --perfetto -o -'; do
	# shellcheck disable=SC2086
	check_prints "a static ltt has ${command%% *}, for raw traces and its own CTF" \
		"$(ltt $command 'all traces')" "$static" $command 'all traces'
done
unindexed 'all traces/my trace' bare
check_fails '... and says what it lacks for any other' 1 'without libbabeltrace2.*ltt-index' \
	"$static" print bare

echo '1 0 a/1/1 t:other' | ctf other
cp other/.ltt-index bare
check_eq "another trace's index is not believed" 'one three' "$(events_in bare)"
sed -i 's/t:three/t:eerht/' 'all traces/my trace/metadata'
check_eq 'nor one that differs from the metadata' 'one eerht' "$(events_in 'all traces/my trace')"

tap_done
