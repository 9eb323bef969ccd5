#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# By the manual's recipe, CMake projects link ltt however they use LTTng-UST, and whether or
# not the machine has that.

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

readonly WAYS='target libraries pkg_config plain'
# shellcheck disable=SC2016 # the backquotes are the page's
recipe=$(sed -n 's/.*``\(-DCMAKE_PROJECT_INCLUDE=.*\)``.*/\1/p' \
	"$LTT_SRC/Documentation/lttng-building.rst")

# install_ltt PREFIX ARGUMENT...
install_ltt()
{
	export PKG_CONFIG_PATH="$PWD/$1/lib/pkgconfig"
	prefix=$PWD/$1
	shift
	make -s -C "$LTT_SRC" PREFIX="$prefix" "$@" install-ltt-lttng
}

# build FOLDER ARGUMENT...: leaves what was printed in FOLDER.log
build()
{
	folder=$1
	shift
	{ cmake -S "$here/cmake" -B "$folder" "$@" && cmake --build "$folder"; } >"$folder.log" 2>&1 ||
		! cat "$folder.log" >&2
}

# check_ways FOLDER
check_ways()
{
	check_match "$1: CMake finds the version, tracef and tracelog" \
		'version 2\.13\.[0-9]+, tracef TRUE, tracelog TRUE' "$(cat "$1.log")"
	check_match "$1: and a header and a function" 'has the header: 1, the function: 1' "$(cat "$1.log")"
	for way in $WAYS; do
		check_eq "$1, $way: links libltt-user alone, and has ltt's events" \
			'libltt-user.so.1 like_ros2:publish like_ros2:spin' \
			"$(tracers "$1/lib${way}_probes.so") $(ltt list "$1/lib${way}_probes.so" |
				cut -d ' ' -f 1 | xargs)"
	done
}

check 'ltt installs' install_ltt native O="$LTT_BUILD"
check 'this machine has LTTng' pkg-config --exists lttng-ust
check 'the project builds' eval "build with_lttng $recipe"
check_ways with_lttng
check 'it installs' cmake --install with_lttng --prefix installed
for way in $WAYS; do
	check "$way: the installed program runs" env LD_LIBRARY_PATH=installed/lib "installed/bin/$way"
done

private=$(pkg-config --variable=prefix ltt-lttng)
check 'CMAKE_PREFIX_PATH is enough for the imported target' \
	build prefix_path -DCMAKE_PREFIX_PATH="$private" -DWAYS=target
check_eq 'which links libltt-user' libltt-user.so.1 "$(tracers prefix_path/libtarget_probes.so)"
check 'and runs' prefix_path/target
build prefix_path -DWAYS=pkg_config 2>/dev/null
check_match "but pkg-config's libraries alone fail to link, rather than link LTTng" \
	'^1 .*cannot find -lltt-lttng' "$? $(xargs -d '\n' <prefix_path.log)"

# The cross compiler is a machine without LTTng.
cross=i686-linux-gnu-
export PKG_CONFIG_LIBDIR="$PWD/nothing"
check 'ltt installs for another machine' install_ltt cross O="$PWD/build" CROSS_COMPILE=$cross CFLAGS=-O0
check_match 'which has no LTTng' 'lttng/tracepoint.h: No such file' \
	"$(LC_ALL=C ${cross}gcc -E -include lttng/tracepoint.h -x c /dev/null 2>&1)"
check 'the project builds there' eval "build without_lttng -DCMAKE_C_COMPILER=${cross}gcc $recipe"
check_ways without_lttng
tap_done
