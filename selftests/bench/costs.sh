#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: costs.sh FIGURES MACHINE NAME SIZES PROGRAM [OPTION...]
#
# Runs one of the cost-* programs for each of SIZES, often as a recorder's command. Appends
# MACHINE/NAME/SIZE and its cost to the file FIGURES, and prints how many events it wrote.
set -eu

figures=$1 machine=$2 name=$3 sizes=$4 program=$5
shift 5

# Counts of instructions repeat, so they take the mean. In real time, whatever else runs
# can only add to a batch, so the best one counts.
case $machine in
native | model) options='-b 20' column=2 ;;
wall) options='-a -b 10' column=2 ;;
*) options=-a column=1 ;;
esac

total=0
for size in $sizes; do
	# shellcheck disable=SC2086 # a list
	result=$("$program" $options "$@" "$size")
	echo "$machine/$name/$size $(echo "$result" | cut -d ' ' -f $column)" >>"$figures"
	total=$((total + ${result##* }))
done
echo $total
