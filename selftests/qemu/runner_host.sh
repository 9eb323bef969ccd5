#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The runner passes nothing but a whole, clean TAP stream. It runs here on a tree of its own.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

mkdir -p tree/selftests/some
cp -r "$LTT_SRC"/selftests/{run.sh,run-list.sh,verdict.awk,qemu} tree/selftests/
rm tree/selftests/qemu/*_*.sh

# verdict TESTS: the exit status, and the last line
verdict()
{
	LTT_BUILD=$PWD/build KERNEL=host TESTS=$1 tree/selftests/run.sh test >log 2>&1
	echo "$?: $(tail -n 1 log)"
}

# check_script NAME EXPECTED SCRIPT
check_script()
{
	printf '#!/bin/sh\n%s\n' "$3" >"tree/selftests/some/$1_host.sh"
	chmod +x "tree/selftests/some/$1_host.sh"
	check_eq "$1" "$2" "$(verdict "some/$1_host")"
}

check_script good '0: 2 passed, 0 failed' 'echo 1..2; echo ok 1; echo ok 2'
check_script bad '1: 1 passed, 1 failed' 'echo 1..2; echo ok 1; echo not ok 2'
check_script skip '1: 0 passed, 1 failed' 'echo 1..1; echo "ok 1 # SKIP no module"'
check_script skip_all '1: 0 passed, 1 failed' 'echo "1..0 # SKIP no module"'
check_script silent '1: 0 passed, 1 failed' 'true'
check_script unplanned '1: 1 passed, 1 failed' 'echo ok 1'
check_script short '1: 1 passed, 1 failed' 'echo 1..2; echo ok 1'
check_script status '1: 1 passed, 1 failed' 'echo 1..1; echo ok 1; exit 3'
check_script killed '1: 1 passed, 1 failed' 'echo 1..1; echo ok 1; kill -KILL $$'

check_eq 'a folder stands for its tests' '1: 7 passed, 8 failed' "$(verdict some)"
check_eq '! excludes' '1: 5 passed, 3 failed' "$(verdict 'some !some/s*')"
check_match 'no test is no pass' '^1: .*no test matches' "$(verdict other)"

check_script leaver '0: 1 passed, 0 failed' \
	"exec 3>'$PWD/held'; flock 3; sleep 1000 & echo 1..1; echo ok 1"
check 'what a test leaves running is ended' flock -n held true

umask 077
trap '' PIPE
# shellcheck disable=SC2016 # for the script
LANG=C LC_ALL=C check_script environment '0: 3 passed, 0 failed' 'echo 1..3
	[ "$(umask)" = 0022 ] && echo ok 1
	[ "$(locale charmap)" = UTF-8 ] && echo ok 2
	sh -c "kill -PIPE \$\$" || echo ok 3'
tap_done
