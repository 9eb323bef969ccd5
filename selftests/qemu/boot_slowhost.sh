#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# What a guest passes on to the host, and that a guest which fails is not taken for one that passed

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

boot()
{
	KERNEL=small-6.12 "$LTT_SRC/selftests/qemu/boot.sh" "$1" >out 2>err
}

# teardown_after KERNEL_MESSAGE
teardown_after()
{
	boot "echo '$1' >/dev/kmsg; \$LTT_SRC/selftests/qemu/teardown.sh"
}

mkdir 'a folder, with a comma'
cd 'a folder, with a comma' || exit
CPUS=3 boot "nproc; echo \"it's\" >file; echo oops >&2; exit 7"
check_eq "the command's status, output and files arrive" "7 3 oops it's" \
	"$? $(cat out) $(tail -n 1 err) $(cat file)"

boot '/run/ltt/busybox reboot -f'
check_match 'a guest that stops early fails' '^125 .*stopped before' "$? $(tail -n 1 err)"

TIMEOUT=5 boot 'sleep 1000'
check_match 'so does one that hangs' '^125 .*ran out of time' "$? $(tail -n 1 err)"

CLOCKSOURCE=sundial boot true
check_match 'and one with another clock' '^125 .*not sundial' "$? $(grep -a 'clock source is' err)"

mkdir bin
cat >bin/qemu-system-x86_64 <<EOF
#!/bin/sh
[ -e crashed ] || { touch crashed && kill -SEGV \$\$; }
exec $(command -v qemu-system-x86_64) "\$@"
EOF
chmod +x bin/qemu-system-x86_64
PATH=$PWD/bin:$PATH boot 'echo ran'
check_eq 'an emulator that crashes at boot is started again' '0 ran crashed' \
	"$? $(cat out) $(ls crashed)"

for report in BUG WARNING; do
	teardown_after "$report: made up"
	check_match "a $report in the kernel's log fails the last test" \
		'^1 not ok .*reports nothing' "$? $(grep '^not ok' out)"
done
check "a warning about the CPU does not" teardown_after 'RETBleed: WARNING: made up'
tap_done
