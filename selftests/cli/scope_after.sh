#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What scope_test.sh recorded.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

enter_traces

check_match '-p: a program that started long before, with names, and nothing else' \
	'^test:echo: \{[^}]*procname = "writer" \}, \{ line = "attached" \}$' \
	"$(details attached | tr -d '\n')"
check_eq -a 'raw:3 raw:0 raw:3 test:count disk:failed disk:synced net:slow net:sent' "$(names all)"
check_eq -u test:count "$(names user)"
check_match 'with the uid' '\{ uid = 65534, ' "$(details user)"
check_eq --cgroup 'disk:failed disk:synced' "$(names cgroup)"
check_match "with the writer's cgroup" "cgroup_id = $(cat cgroup.id) " "$(details cgroup)"

# distinct FIELD
distinct()
{
	details containers | grep -o " $1 = [0-9]*" | sort -u | wc -l
}

check_eq 'pid 1 in two containers' 2 "$(details containers | grep -c ' vpid = 1,.*through both')"
check_eq 'has two pids and two namespaces' '2 2' "$(distinct pid) $(distinct pid_ns)"
check_eq 'a recorder in a container shows its own pids' \
	'test:count: { pid = 2, tid = 2, procname = "writer" }, { seq = 0 }' "$(details inside)"

check_eq "an ordinary user's trace" '3 0 1' "$(tally own)"
check_eq "and their flight recorder, without another's events" '2 0 1' "$(tally mine)"
tap_done
