#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# `ltt status` shows each trace's rules.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

# rules_in <STATUS: each trace's part of the column RULES
rules_in()
{
	awk 'NR == 1 { start = index($0, "RULES"); next } { print substr($0, start) }'
}

# json_rules_in <STATUS
json_rules_in()
{
	sed 's/.*"rules":\(.*\),"lanes".*/\1/'
}

# check_rules NAME TEXT JSON OPTION...: a trace with those options shows so
check_rules()
{
	name=$1 text=$2 json=$3
	shift 3
	ltt start flight "$@" 2>/dev/null
	check_eq "$name" "$text $json" "$(ltt status | rules_in) $(ltt status --json | json_rules_in)"
	ltt stop flight
}

check_rules 'no rules' '' '{"event":[],"exclude":[]}'
check_rules 'rules come in the order given, a list as its globs' \
	'-e "http:*" -x "*:noise" -e "db:*" -e "net:[a,b]*"' \
	'{"event":["http:*","db:*","net:[a,b]*"],"exclude":["*:noise"]}' \
	-e 'http:*' -x '*:noise' -e 'db:*,net:[a,b]*'
check_rules "a span's name is shown without its two events" \
	'-e "pool:job" -x "pool:job_end"' '{"event":["pool:job"],"exclude":["pool:job_end"]}' \
	-e pool:job -x pool:job_end
check_rules 'a glob cannot drive the terminal, or break the JSON' \
	'-x "\x1b[2J\n\"\xff"' '{"event":[],"exclude":["\u001b[2J\n\"\ufffd"]}' \
	-x "$(printf '\033[2J\n"\377')"
longest=$(printf '%02045d*' 0)
check_rules 'the longest rule' "-e \"$longest\"" "{\"event\":[\"$longest\"],\"exclude\":[]}" \
	-e "$longest"

ltt start first -e 'test:*'
check_eq 'a row with rules has a word in each column' - "$(column BY_LANE)"
writer count 2000
check_match 'they follow the share by lane' ' [0-9]+%  -e "test:\*"$' "$(ltt status)"
ltt start second
check_eq "each trace has its own, a running record's too" '-e "test:*"||-x "c:d"' \
	"$(ltt record -x c:d -- ltt status 2>/dev/null | rules_in | paste -sd '|')"
ltt stop second

check_match 'an older module cannot tell them, and status says so' \
	'^0 .* first .* 0 +[0-9]+% ltt status: .*too old to tell' "$(outcome with_old_module status)"
check_eq '... and gives null in JSON' null "$(with_old_module status --json 2>&1 | json_rules_in)"
check '... and a trace is still found by its ID' with_old_module stop "$(column ID)"
tap_done
