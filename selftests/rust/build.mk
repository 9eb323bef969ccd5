# SPDX-License-Identifier: GPL-2.0

# Only cargo knows what is out of date.
.PHONY: rust-programs
rust-programs:
	@selftests/rust/cargo.sh build --quiet --workspace

TEST_PROGRAMS += rust-programs
