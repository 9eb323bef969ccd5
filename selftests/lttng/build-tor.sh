#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: build-tor.sh lttng|ltt
#
# Builds the unit tests of Debian's tor, unmodified, in the cache, and prints the
# program's path. For `ltt`, this checkout's library is installed beside it each
# time, so that tor's make compiles again the files that read our headers.

# shellcheck source=selftests/qemu/lib.sh
. "$(dirname "$0")/../qemu/lib.sh"

readonly PREFIX=$CACHE/tor/prefix

# configure FOLDER [VARIABLE=VALUE...]
configure()
(
	say "building tor in $1 (a few minutes, once)"
	mkdir -p "$1"
	cp -a "$("$HARNESS/fetch.sh" package-source tor)/." "$1"
	cd "$1"
	logged configure.out ./configure --enable-tracing-instrumentation-lttng --disable-asciidoc \
		CFLAGS=-O0 "${@:2}"
)

# build FOLDER
build()
{
	logged "$1/make.out" fresh_make -C "$1" micro-revision.i
	logged "$1/make.out" fresh_make -C "$1" src/test/test
}

fill_reference()
{
	configure "$1"
	build "$1"
}

# build_against_ltt FOLDER
build_against_ltt()
{
	mkdir -p "$1"
	rm -rf "$PREFIX"
	logged "$1/install.out" fresh_make -C "$LTT_SRC" O="$LTT_BUILD" PREFIX="$PREFIX" \
		install-ltt-lttng
	export PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig
	[ -e "$1/Makefile" ] || configure "$1" CPPFLAGS="$(pkg-config --cflags ltt-lttng)" \
		LDFLAGS="$(pkg-config --libs ltt-lttng)"
	build "$1"
}

[[ ${1-} =~ ^(lttng|ltt)$ ]] || die "usage: $0 lttng|ltt"
"$LTT_SRC/tools/need-packages.sh" libevent-dev liblttng-ust-dev libssl-dev zlib1g-dev
renice -n 10 $$ >/dev/null || true

if [ "$1" = lttng ]; then
	dir=$(cached "tor/lttng-$(pkg-config --modversion lttng-ust)" fill_reference)
else
	dir=$CACHE/tor/ltt
	locked "$dir" build_against_ltt "$dir"
fi
echo "$dir/src/test/test"
