#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The providers of Debian's Qt 6 build unchanged, and give the events that they give under
# LTTng. They are made from its source as its build makes them, but with the packaged tracegen
# and headers, so that Qt itself need not be built.

# shellcheck source=selftests/lttng/projects/lib.sh
. "$LTT_SRC/selftests/lttng/projects/lib.sh"

# generate: leaves a header and a source for each provider
# shellcheck disable=SC2317 # called by check
generate()
{
	for file in "$source"/src/*/*.tracepoints; do
		name=$(basename "$file" .tracepoints)_tracepoints
		/usr/lib/qt6/libexec/tracegen lttng "$file" "${name}_p.h" 2>tracegen.log || return
		printf '#define TRACEPOINT_%s\n' CREATE_PROBES DEFINE >"$name.cpp"
		echo "#include \"${name}_p.h\"" >>"$name.cpp"
	done
}

# build real|ours
# shellcheck disable=SC2317,SC2046,SC2086 # called by check; lists
build()
{
	use_tracer "$1"
	mkdir "$1"
	for file in ./*_tracepoints.cpp "$here/projects/qt.cpp"; do
		# With any tracer, QtGui's provider counts on that module's precompiled header.
		case ${file##*/} in
		qtgui_* | qt.cpp) first="-include $source/src/gui/kernel/qt_gui_pch.h" ;;
		*) first= ;;
		esac
		g++ -std=c++17 -fPIC -DQ_TRACEPOINT -I. $includes $(pkg-config --cflags lttng-ust) \
			$first -c "$file" -o "$1/${file##*/}.o" || return
	done
	g++ -o "$1/driver" "$1"/*.o $(pkg-config --libs lttng-ust) -lQt6Core
}

check "Qt's headers and tools install" "$LTT_SRC/tools/need-packages.sh" libqt6opengl6-dev \
	qt6-base-private-dev
source=$("$LTT_SRC/selftests/qemu/fetch.sh" package-source qt6-base)
check "tracegen makes the providers" generate

root=/usr/include/$(gcc -print-multiarch)/qt6
includes=-I$root
for module in QtCore QtGui QtOpenGL QtWidgets; do
	for folder in "$root/$module" "$root/$module"/6.* "$root/$module"/6.*/"$module"; do
		includes="$includes -I$folder"
	done
done
check "they build against LTTng" build real
check "and against ltt-lttng" build ours
check_drivers 'qt*' "$(cat ./*_tracepoints_p.h | grep -c '^TRACEPOINT_EVENT(')" 7
tap_done
