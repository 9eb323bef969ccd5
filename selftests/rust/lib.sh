# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# What the tests of the Rust crate share. RUST_PROFILE names another build than the unoptimised one.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

here=$LTT_SRC/selftests/rust
# shellcheck disable=SC2034 # for the tests
bin=$LTT_BUILD/rust/target/${RUST_PROFILE:-debug}

# events TRACE [OPTION...]: each one's name and fields. Random span ids become #1, #2 and so on.
events()
{
	ltt print --json "$@" |
		sed 's/.*"facility":"\([^"]*\)","event":"\([^"]*\)","fields":\(.*\)}$/\1:\2 \3/' |
		awk '{
			while (match($0, /span_id":[0-9][0-9][0-9][0-9]+/)) {
				id = substr($0, RSTART + 9, RLENGTH - 9)
				if (!(id in number))
					number[id] = ++count
				$0 = substr($0, 1, RSTART + 8) "#" number[id] substr($0, RSTART + RLENGTH)
			}
			print
		}'
}

# check_file NAME FILE COMMAND...: it prints what FILE in expected/ holds
check_file()
{
	name=$1 expected=$here/expected/$2
	shift 2
	"$@" >actual
	check "$name" diff -u "$expected" actual
}
