#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# A row or a boot that is run again after a fault of QEMU's hides nothing. The runner and boot.sh
# run here on a tree of their own, with scripts in the place of the guest and of QEMU.
# shellcheck disable=SC2016 # for those scripts

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

readonly HARNESS=tree/selftests/qemu RESULTS=build/results
export LTT_BUILD=$PWD/build KERNEL=debian-6.1 STATE=$PWD/state
mkdir -p tree/selftests/some bin fake/{bin,drivers}
cp -r "$LTT_SRC"/selftests/{run.sh,run-list.sh,verdict.awk,qemu} tree/selftests/
rm $HARNESS/*_*.sh

# script FILE TEXT
script()
{
	printf '#!/bin/bash\n%s\n' "$2" >"$1"
	chmod +x "$1"
}

# boot MESSAGES: QEMU crashes once after the kernel has said that. Prints boot.sh's status.
boot()
{
	rm -rf "$STATE" console*
	mkdir "$STATE"
	PATH=$PWD/bin:$PATH MESSAGES=$1 CONSOLE=$PWD/console $HARNESS/boot.sh true </dev/null >&2
	echo $?
}

touch fake/bin/busybox
script $HARNESS/kernel.sh "echo '$PWD/fake'"
cp $HARNESS/{kernel,fetch}.sh
script bin/qemu-system-x86_64 'for word; do
	[[ $word != file:* ]] || console=${word#file:}
	[[ ! $word =~ id=channel,path=([^,]*) ]] || channel=${BASH_REMATCH[1]}
done
mkdir "$STATE/crashed" 2>/dev/null && echo "$MESSAGES" >"$console" && exit 139
echo second boot >"$console"
echo 0 >"$channel/status"'

check_eq 'a boot that QEMU upset is tried again' 0 "$(boot 'first boot')"
check_eq 'and both consoles are kept' 'first boot QEMU crashed | second boot' \
	"$(xargs <console.1) | $(cat console)"
check_eq 'but not if the kernel had reported a fault' '125 BUG: ours QEMU crashed' \
	"$(boot 'BUG: ours') $(xargs <console)"

# The guest of the first CRASHES tries says MESSAGES, and ends before b_test has a verdict.
script $HARNESS/programs.sh true
script $HARNESS/teardown.sh 'echo 1..1; echo ok 1'
script $HARNESS/boot.sh 'echo >>"$STATE/tries"
export TRY=$(wc -l <"$STATE/tries")
echo "try $TRY" >"$CONSOLE"
bash -c "$1"
[ "$TRY" -gt "$CRASHES" ] && exit
rm -r some/b_test.verdict qemu
echo "$MESSAGES" >>"$CONSOLE"
exit 125'
for name in a b; do
	script tree/selftests/some/${name}_test.sh \
		"echo 1..1; [ \"\$FAILS\" != $name\$TRY ] || echo -n 'not '; echo ok 1 try \$TRY"
done

# row CRASHES MESSAGES [FAILS]: the exit status and the totals. FAILS is a test and a try.
row()
{
	rm -rf "$STATE"
	mkdir "$STATE"
	CRASHES=$1 MESSAGES=$2 FAILS=${3-} TESTS=some tree/selftests/run.sh test >log 2>&1
	echo "$?: $(tail -n 1 log)"
}

check_eq 'a row that QEMU cut short is run again, and its passes count once' \
	'0: 3 passed, 0 failed' "$(row 2 'QEMU crashed')"
check_eq "each try's console is kept" 'try 1 try 2 try 3' \
	"$(head -qn 1 $RESULTS/$KERNEL{.try1,.try2,}/console | xargs)"
check_eq 'and its results' 'ok 1 try 1 ok 1 try 2 ok 1 try 3' \
	"$(tail -qn 1 $RESULTS/$KERNEL{.try1,.try2,}/some/a_test.out | xargs)"

check_eq 'a failure in an earlier try counts' '1: 3 passed, 1 failed' "$(row 1 'QEMU crashed' a1)"
check_match 'and is named' "^  $KERNEL.try1/some/a_test\$" "$(cat log)"
check_eq 'also in the test that was cut short' '1: 3 passed, 1 failed' "$(row 2 'QEMU crashed' b2)"
check_eq "the int3 is QEMU's fault, though the kernel reports it" '0: 3 passed, 0 failed' \
	"$(row 1 $'[1.0] Oops: int3: 0000 [#1]\n[1.1] BUG: what follows from it')"
check_eq "the kernel's own report ends the row" '1: 1 passed, 3 failed 1' \
	"$(row 1 $'[1.0] BUG: ours\nQEMU crashed') $(wc -l <"$STATE/tries")"
check_eq 'so does a third crash' '1: 1 passed, 3 failed 3' \
	"$(row 3 'QEMU crashed') $(wc -l <"$STATE/tries")"
tap_done
