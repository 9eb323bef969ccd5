#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What a tracepoint costs in user space: instructions, system calls and stack.
# shellcheck disable=SC2046

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

check_eq 'disabled: 3 instructions for each event, and no system call' '3 3 0 6 6 9' "$("$bin/steps")"

mkfifo input ready
ltt record -o other -- "$bin/processes" linger <input >ready &
exec 3>input
read -r _ <ready
check_eq 'the same while another process is traced' '3 3 0 6 6 9' "$("$bin/steps")"
exec 3>&-
check 'which went on to its end' wait $!

set -- $(ltt record -o steps -- "$bin/steps")
tap_note "enabled: ltt_trace takes $1 instructions, and ltt_mark $2"
check 'enabled: at most 30 instructions' test "$1" -le 30 -a "$2" -le 30
check_eq 'and one system call each' 2 "$3"

stack=$(ltt record -o stack --mode block --wait 10 -- "$bin/payloads" stack 2>summary)
tap_note "stack: $stack bytes"
check 'no heap, and under 1 KiB of stack' test "$stack" -lt 1024
check_match 'while every event is recorded' ' 32 events, 0 lost' "$(cat summary)"

stack=$(ltt record -o busy --mode block --wait 10 -- "$bin/payloads" busy-stack 2>summary)
tap_note "stack with lanes: $stack bytes"
check 'the same with lanes' test "$stack" -lt 1024
check_match 'which carry most events' ' 1,032 events, 0 lost.* [5-9][0-9]% by lane' "$(cat summary)"
tap_done
