#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The programs record the same when they are optimised, which takes long to build.

# shellcheck source=selftests/rust/lib.sh
. "$LTT_SRC/selftests/rust/lib.sh"

# shellcheck disable=SC2016 # for the guest
readonly RECORD='mkdir /tmp/work && export LTT_SHARED=$PWD && cd /tmp/work &&
	RUST_PROFILE=release $LTT_SRC/selftests/rust/record_test.sh'

check 'they build' "$here/cargo.sh" build --quiet --release --workspace
check "so do the examples in the crate's comments, and run" \
	"$here/cargo.sh" test --quiet --workspace --doc
check 'they run' "$LTT_SRC/selftests/qemu/boot.sh" "$RECORD"
mkdir after && cd after || exit
check 'their traces are right' env LTT_SHARED="$OLDPWD" "$here/record_after.sh"
tap_done
