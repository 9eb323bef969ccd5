#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# libFuzzer on schemas, raw traces and --where. All that it finds worth keeping of the
# first two must also give a trace that babeltrace2 reads.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

# The short run tries the same inputs each time. A seed alone does not see to that: libFuzzer also
# goes by the clock, by the addresses that are compared, and by the order of a folder's files.
runs=3000 hints=0
[ -z "${LTT_LONG-}" ] || runs=100000 hints=1

# fuzz OPTION...: an input that fails goes into the log, as the long run may not find it again.
fuzz()
{
	"$LTT_BUILD/selftests/fuzz/fuzz_$target" -seed=1 -max_len=2048 -close_fd_mask=2 \
		-verbosity=0 -reload=0 -use_cmp="$hints" -use_memmem="$hints" \
		-seed_inputs="$(printf '%s\n' "$target.seeds"/* | LC_ALL=C sort | paste -sd ,)" \
		-exact_artifact_path=failed "$@" "$target.corpus" && return
	echo "The input, in base64: $(base64 -w 0 failed)" >&2
	return 1
}

all_open()
{
	mkdir "$target.ctf"
	FUZZ_KEEP=$target.ctf fuzz -runs=0 || return
	# In groups, as it keeps every stream open.
	printf '%s\n' "$target.ctf"/* | xargs -n 200 babeltrace2 >"$target.txt" 2>"$target.err" ||
		{ cat "$target.err" && return 1; }
	[ "$(grep -vc ltt:malformed "$target.txt")" -gt 20 ] && grep -q ltt:malformed "$target.txt"
}

for target in schema raw; do
	/usr/bin/python3 -B "$LTT_SRC/selftests/fuzz/seeds.py" $target $target.seeds
	mkdir $target.corpus
	check "$target: $runs inputs give no report" fuzz -runs=$runs
	check "$target: babeltrace2 reads what they become" all_open
done

# The seeds' own magic numbers make these raw traces of the other byte order.
target=raw
mkdir other && cd other || exit
FUZZ_ORDER=other /usr/bin/python3 -B "$LTT_SRC/selftests/fuzz/seeds.py" raw raw.seeds
mkdir raw.corpus
check "the other byte order: $runs inputs give no report" fuzz -runs=$runs
check 'the other byte order: babeltrace2 reads what they become' all_open

target=where
mkdir where.seeds where.corpus
split -l 1 "$LTT_SRC/selftests/fuzz/expressions.txt" where.seeds/
check "where: $((10 * runs)) inputs give no report" fuzz -runs=$((10 * runs)) -max_len=5000
tap_done
