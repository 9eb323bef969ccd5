#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A user's crate can depend on ltt's repository, with nothing of ltt's installed.

# shellcheck source=selftests/rust/lib.sh
. "$LTT_SRC/selftests/rust/lib.sh"

page=$LTT_SRC/Documentation/rust.rst

cargo()
{
	env -i PATH=/usr/bin:/bin CARGO_HOME="$top/home" cargo "$@"
}

# What the checkout holds now, whether or not that is committed
# shellcheck disable=SC2317 # called by check
make_repository()
{
	mkdir -p ltt/selftests && cp -R "$LTT_SRC/libltt-user" "$LTT_SRC/uapi" ltt &&
		cp -R "$here" ltt/selftests && git -C ltt init -q && git -C ltt add . &&
		git -C ltt -c user.name=test -c user.email=test@example.org commit -qm test
}

top=$PWD
check 'there is a repository' make_repository
mkdir -p home user/src/bin
sed '/^offline/d' "$LTT_BUILD/rust/home/config.toml" >home/config.toml
cd user || exit
"$LTT_SRC/selftests/run-page.sh" -n "$page" | sed -n "/^cat >'src/,/^END_OF_BLOCK/p" | sh

cat >Cargo.toml <<EOT
[package]
name = "user"
version = "0.0.0"
edition = "2021"

[workspace]

[dependencies]
ltt = { git = "file://$top/ltt" }
EOT
check 'the macros build' cargo build --quiet --bin cache
check_eq 'with no other crate than cc' 'cc ltt user' \
	"$(cargo tree --prefix none | cut -d ' ' -f 1 | sort | xargs)"
check 'the program runs' target/debug/cache
check_lacks 'and needs no library of ours' ltt readelf --dynamic target/debug/cache

sed -i '$d' Cargo.toml
sed -n "s|^ *\(ltt = .*\)URL of ltt's repository|\1file://$top/ltt|p" "$page" >>Cargo.toml
echo 'tracing = { version = "0.1", default-features = false }' >>Cargo.toml
check "the layer builds, by the manual's line" cargo build --quiet
check 'that program runs' target/debug/shop

# Not `cargo vendor` itself, which removes the crates that it copies from Debian's folder.
cd "$top/ltt/libltt-user/rust" || exit
check_eq 'a packaged or vendored copy has the C sources' 2 \
	"$(cargo package --list --allow-dirty | grep -cxE 'c/(src/provider.c|uapi/linux/ltt.h)')"
tap_done
