#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: cargo.sh COMMAND [ARGUMENT...]
#
# Runs Debian's cargo, offline against Debian's crates, on a workspace of the crate, its test
# programs and the manual's examples. The workspace is $LTT_BUILD/rust, and has links to the
# sources, so that Cargo.lock and target/ stay out of the source tree.

# shellcheck source=selftests/qemu/lib.sh
. "$(dirname "$0")/../qemu/lib.sh"

readonly WORKSPACE=$LTT_BUILD/rust REGISTRY=/usr/share/cargo/registry
readonly PAGE=$LTT_SRC/Documentation/rust.rst
readonly MANIFESTS=("$LTT_SRC"/{libltt-user,selftests}/rust/Cargo.toml)

# With none of the caller's settings, nor a toolchain of rustup's that comes first on the path
cargo()
{
	env -i PATH=/usr/bin:/bin CARGO_HOME="$WORKSPACE/home" ${TMPDIR:+TMPDIR="$TMPDIR"} cargo "$@"
}

# The examples have the test programs' dependencies, so that those are compiled once.
write_manifest()
{
	cat <<-EOT
		[workspace]
		members = ["libltt-user/rust", "selftests/rust"]

		[package]
		name = "manual"
		version = "0.0.0"
		edition = "2021"

		[profile.dev]
		debug = false
		incremental = false

		[profile.dev.package."*"]
		opt-level = 1

	EOT
	sed -n '/^\[dependencies\]/,/^$/ { s|\.\./\.\./||; p }' "${MANIFESTS[1]}"
}

write_config()
{
	cat <<-EOT
		[net]
		offline = true

		[source.crates-io]
		replace-with = "debian"

		[source.debian]
		directory = "$REGISTRY"
	EOT
}

write_examples()
{
	rm -rf src
	mkdir -p src/bin
	"$LTT_SRC/selftests/run-page.sh" -n "$PAGE" | sed -n "/^cat >'src/,/^END_OF_BLOCK/p" | sh
}

# compile_dependencies FOLDER. Cargo tells the states of our own crates apart only by their
# files' times, so checkouts cannot share those.
compile_dependencies()
{
	local command

	say "compiling the Rust crate's dependencies"
	for command in build check; do
		cargo $command --quiet --workspace --target-dir "$1/target"
	done
	cargo clean --quiet -p ltt -p ltt-selftests -p manual --target-dir "$1/target"
}

prepare()
{
	local key compiled

	key=$({ /usr/bin/rustc -vV && ls $REGISTRY && cat "${MANIFESTS[@]}" "$SELF"; } | digest)
	if [ "$(cat key 2>/dev/null)" != "$key $LTT_SRC" ]; then
		rm -rf key Cargo.lock target
		mkdir -p home
		ln -sfn -t . "$LTT_SRC"/{libltt-user,selftests}
		write_manifest >Cargo.toml
		write_config >home/config.toml
		write_examples
		compiled=$(cached "rust/$key" compile_dependencies)
		cp -a "$compiled/target" .
		echo "$key $LTT_SRC" >key
	fi
	[ ! "$PAGE" -nt src ] || write_examples
}

SELF=$(realpath "$0")
mkdir -p "$WORKSPACE"
cd "$WORKSPACE"
locked "$WORKSPACE" prepare
cargo "$@"
