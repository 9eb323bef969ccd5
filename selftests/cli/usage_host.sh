#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Help, and mistakes on the command line, none of which needs the kernel.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

for command in record tail start set snapshot watch stop status doctor \
	convert list emit print stats report export; do
	check_match "$command --help has an example" "^0 Usage: ltt $command.* Examples?: .*ltt $command" \
		"$(outcome ltt $command --help)"
	check_lacks "$command --help fits 80 columns" '.{81}' ltt $command --help
done

# refuses STATUS PATTERN ARGUMENT...
refuses()
{
	status=$1 pattern=$2
	shift 2
	check_match "ltt $(echo "$*" | cut -c-50)" "^$status .*$pattern" "$(outcome ltt "$@")"
}

refuses 2 "Did you mean 'record'" recrod
refuses 2 "Did you mean 'status' or 'stats'\?" stat
refuses 0 'Usage: ltt stats' STATS --help
refuses 125 "'--bogus' is not an option" record --bogus
refuses 125 '-o needs a value' record -o
refuses 125 'name of a folder' record -o -- true
refuses 2 'name of a folder' snapshot flight -o -
refuses 125 'discard, block or overwrite' record --mode fast true
refuses 125 'such as 64k' record --buffer big true
refuses 125 'from 16k to 1G' record --buffer 15k true
refuses 125 'from 16k to 1G' record --buffer 4GiB true
refuses 125 'from 1ms to 10s' record --mode block --wait 11 true
refuses 125 'from 1ms to 10s' record --mode block --wait 0 true
refuses 2 'needs --mode block' start flight --wait 1
refuses 125 'above 0' record -d 0
refuses 125 'takes seconds' record -d -1
refuses 125 'emerg, alert' record -l loud true
refuses 125 'only one of' record -a -p 1
refuses 125 '-p takes a number' record -p nginx
refuses 125 "no user 'nobody-at-all'" record -u nobody-at-all
refuses 125 'no such folder' record --cgroup /no/such/../group
refuses 125 'not in a cgroup v2' record --cgroup "$PWD"
refuses 125 'not an empty word' record -e '' true
refuses 125 'at most 64 patterns' record -e "$(printf '%2047s' x)" true
# shellcheck disable=SC2046 # a list
refuses 125 'at most 64 patterns' record $(seq -f '-e%g' 65) true
refuses 2 "'--mode' is not an option" tail --mode block
refuses 2 'above 0' tail -d 0
refuses 2 'wall, date' tail --time x
# The last option is the wrong one, so those before it were understood.
refuses 125 "'--bogus' is not" record -f --mode BLOCK --wait 500MS -d 1min --buffer '4 MiB' --bogus
refuses 2 "'--bogus' is not" tail -d '1 Hour' --time Delta --color NEVER -l Critical --bogus
refuses 2 "'--bogus' is not" snapshot -f --bogus
refuses 2 "give the trace's name" start
refuses 2 'cannot name a trace' start a/b
refuses 2 'cannot name a trace. Use up to 63' start "$(printf 'a%063d' 0)"
refuses 2 'taken for an ID' start 12
refuses 2 "'b' is a second" snapshot a b
refuses 2 'say what to wait for' watch flight
refuses 2 "give the trace's name" watch --when 1
refuses 2 '--when id = 1 .*use ==' watch flight --when 'id = 1'
refuses 2 '--max takes a number from 1' watch flight --when 1 --max 0
refuses 2 '--after takes seconds' watch flight --when 1 --after soon
refuses 2 '--run takes one command' watch flight --when 1 --run ''
refuses 2 "give the trace's name" stop
refuses 2 'takes no argument' status x
refuses 2 'name one raw trace' convert
check_empty 'no mistake leaves a folder' ls
tap_done
