#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The provider of Debian's libcamera builds unchanged, by its own Meson files and with their
# -Werror, and gives the events that it gives under LTTng. The rest of libcamera is not built.

# shellcheck source=selftests/lttng/projects/lib.sh
. "$LTT_SRC/selftests/lttng/projects/lib.sh"

# build real|ours
# shellcheck disable=SC2317,SC2046 # called by check; a list
build()
{
	use_tracer "$1"
	# The modules are those of Debian's Python, which need not be the first on the path.
	PATH=/usr/bin:$PATH
	meson setup "$1" libcamera -Dauto_features=disabled -Dtracing=enabled -Dwerror=true \
		-Dpipelines=uvcvideo -Dipas= -Dtest=false >"$1.log" || ! cat "$1.log" || return
	object=$(ninja -C "$1" -t targets all | sed -n 's/\(.*tracepoints\.cpp\.o\):.*/\1/p')
	ninja -C "$1" "$object" &&
		g++ -std=c++17 -DLIBCAMERA_BASE_PRIVATE -include "$1/config.h" -I"$1/include" \
			-Ilibcamera/include -o "$1/driver" "$here/projects/libcamera.cpp" "$1/$object" \
			$(pkg-config --cflags --libs lttng-ust)
}

check "libcamera's tools install" "$LTT_SRC/tools/need-packages.sh" libyaml-dev meson openssl \
	python3-jinja2 python3-ply python3-yaml
# A copy, since its build writes into the source.
cp -a "$("$LTT_SRC/selftests/qemu/fetch.sh" package-source libcamera)" libcamera

check "the provider builds against LTTng" build real
check "and against ltt-lttng" build ours
check_drivers 'libcamera:*' "$(cat libcamera/include/libcamera/internal/tracepoints/*.tp |
	grep -cE '^TRACEPOINT_EVENT(_INSTANCE)?\(')" 2
tap_done
