#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# One source, whatever the compiler, the linker and the other back ends. See builds_after.sh.
# shellcheck disable=SC2016

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

mkdir files
cp "$LTT_SRC"/LICENSES/* "$bin/fields-static" files
cksum files/* >sums

# One recorder for all, since each takes a second to start under emulation.
cat >script <<'EOT'
set -e
for program in "$1"/fields-* "$1"/cxx-* "$1"/inline-* "$1/many-2000"; do
	"$program" >/dev/null
done
for program in "$1"/backends-KERNEL*; do
	"$program" 2>/dev/null
done >evaluations
"$LTT_BUILD/examples/checksum" files >example
EOT
check 'every build is recorded' record builds -- sh script "$bin"
check_eq 'each of the 8 with the kernel back end evaluates each argument once' \
	'8 have=1 enabled=1 evaluations=1111' "$(uniq -c evaluations | xargs)"
check_eq 'the example agrees with cksum' "$(sort sums)" "$(sort example)"
cp sums "$traces/example.sums"

record selected -l warning -e 'all:*' -- sh -c '"$0/fields" && "$0/backends-KERNEL"' "$bin" >evaluations
check_eq 'a tracepoint that no rule selects evaluates nothing' 'have=1 enabled=0 evaluations=0000' \
	"$(cat evaluations)"

# A trace that nobody reads holds on to both programs' facilities, unless they are the same.
ltt start held -a --buffer 64k
"$bin/fields"
"$bin/fields-reversed"
check_eq 'link order and optimisation do not change a facility' 1 \
	"$(grep -c name=marks /sys/kernel/debug/ltt/facilities)"
ltt stop held
tap_done
