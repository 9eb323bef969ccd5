# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# TAP output for shell tests. Source it, make checks, and end with tap_done:
# a test that stops before tap_done has no plan, and so fails.

tap_count=0
tap_failed=0
echo 'TAP version 13'

# tap_result STATUS NAME
tap_result()
{
	tap_count=$((tap_count + 1))
	if [ "$1" -eq 0 ]; then
		printf 'ok %d %s\n' "$tap_count" "$2"
	else
		tap_failed=$((tap_failed + 1))
		printf 'not ok %d %s\n' "$tap_count" "$2"
	fi
}

# tap_note TEXT: a comment, of any number of lines
tap_note()
{
	printf '%s\n' "$*" | sed 's/^/# /'
}

# check NAME COMMAND...: COMMAND succeeds. It runs in this shell, and what it
# prints goes to stderr, where it cannot be taken for a result.
check()
{
	tap_name=$1
	shift
	if "$@" >&2; then
		tap_result 0 "$tap_name"
	else
		tap_note "exit status $? from: $*"
		tap_result 1 "$tap_name"
	fi
}

# check_eq NAME EXPECTED ACTUAL
check_eq()
{
	if [ "$2" = "$3" ]; then
		tap_result 0 "$1"
	else
		tap_note "expected: $2"
		tap_note "actual:   $3"
		tap_result 1 "$1"
	fi
}

# check_prints NAME EXPECTED COMMAND...: COMMAND succeeds, and prints that. Use it where
# EXPECTED is ltt's own output, since two runs that crash print the same.
check_prints()
{
	tap_name=$1 tap_expected=$2
	shift 2
	tap_output=$("$@")
	check_eq "$tap_name" "status 0: $tap_expected" "status $?: $tap_output"
}

# check_empty NAME COMMAND...: COMMAND succeeds, and prints nothing
check_empty()
{
	tap_name=$1
	shift
	check_prints "$tap_name" '' "$@"
}

# check_lacks NAME PATTERN COMMAND...: COMMAND succeeds, and no line that it prints matches
check_lacks()
{
	tap_name=$1 tap_pattern=$2
	shift 2
	tap_output=$("$@")
	tap_status=$?
	tap_output=$(printf '%s\n' "$tap_output" | grep -Ea -e "$tap_pattern")
	check_eq "$tap_name" 'status 0, grep 1' "status $tap_status, grep $?${tap_output:+: $tap_output}"
}

# check_match NAME PATTERN TEXT: a line of TEXT matches the extended regular expression
check_match()
{
	if printf '%s\n' "$3" | grep -Ea -e "$2" >/dev/null; then
		tap_result 0 "$1"
	else
		tap_note "no match for: $2"
		tap_note "in:           $3"
		tap_result 1 "$1"
	fi
}

tap_done()
{
	echo "1..$tap_count"
	exit $((tap_failed != 0))
}
