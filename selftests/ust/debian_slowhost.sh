#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Debian's miral-kiosk, a display server, gives the same events under `ltt record --lttng` as under
# LTTng. It opens its probes with dlopen(), reports two drivers that it cannot load, and gives up.

# shellcheck source=selftests/ust/lib.sh
. "$LTT_SRC/selftests/ust/lib.sh"

"$LTT_SRC/tools/need-packages.sh" mir-demos >&2 || exit
# Installed, this package would bring an X server along.
tools=$("$LTT_SRC/selftests/qemu/fetch.sh" packages bookworm mir-test-tools) || exit

mkdir drivers
touch drivers/graphics-empty.so
echo 'not a library' >drivers/input-text.so
cat >kiosk <<-EOT
	#!/bin/sh
	export LD_LIBRARY_PATH=\${LD_LIBRARY_PATH:+\$LD_LIBRARY_PATH:}$(echo "$tools"/usr/lib/*/mir/tools)
	XDG_RUNTIME_DIR=\$PWD miral-kiosk --platform-path drivers --console-provider none \\
		--shared-library-prober-report lttng >&2
	[ \$? -eq 1 ]
EOT
chmod +x kiosk

check 'LTTng records it' "$LTT_SRC/selftests/lttng-record.sh" -e 'mir_*' real.trace ./kiosk
check 'ltt records it' "$LTT_SRC/selftests/qemu/boot.sh" 'ltt record --lttng -o ours.trace -- ./kiosk'
events real.trace | sort >real
events ours.trace | sort >ours
check_eq 'there are five events' 5 "$(grep -c ' mir_server_shared_library_prober:' real)"
check 'and both have the same levels, names and values' diff real ours
tap_done
