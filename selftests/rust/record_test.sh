#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Runs the Rust programs under traces, which record_after.sh reads.

# shellcheck source=selftests/rust/lib.sh
. "$LTT_SRC/selftests/rust/lib.sh"

# shellcheck disable=SC2317 # called by check
record()
{
	name=$1
	shift
	ltt record -o "$name" "$@" >"$name.out"
}

check 'the macros run' record macros -- "$bin/cases" syntax generic spans values fork allocator list
check 'the layer runs' record layer -x 'unwanted:*' -- \
	"$bin/cases" layer layer-names layer-spans layer-values list
check 'the requests are served' record requests -- "$bin/requests"
check 'macros evaluate, and a layer formats, only while a later trace runs' \
	"$bin/cases" late layer layer-late
check 'a layer that is alone disables the fields too' "$bin/cases" layer-alone

mkdir -p "$LTT_SHARED/rust"
check 'the traces go to the host' cp -R ./* "$LTT_SHARED/rust"
tap_done
