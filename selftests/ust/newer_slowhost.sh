#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Providers that were built with the headers of LTTng-UST in Debian's sid have a newer ABI, with
# blobs. They give the same events as those built with 2.13's.

# shellcheck source=selftests/ust/lib.sh
. "$LTT_SRC/selftests/ust/lib.sh"

root=$("$LTT_SRC/selftests/qemu/fetch.sh" packages sid liblttng-ust-dev) || exit
headers=$(echo "$root"/usr/include/*-gnu)
tap_note "LTTng-UST $(cat "$root/.version")"

# build OUTPUT SOURCE...
build()
{
	gcc -w -DWITH_REAL_LTTNG -I"$headers" -I"$here" -I. -o "$@" -llttng-ust
}

cat >blobs.h <<-'EOT'
	#undef LTTNG_UST_TRACEPOINT_PROVIDER
	#define LTTNG_UST_TRACEPOINT_PROVIDER newer
	#define LTTNG_UST_TRACEPOINT_INCLUDE "blobs.h"
	#include <lttng/tracepoint.h>
	LTTNG_UST_TRACEPOINT_EVENT(newer, blobs, LTTNG_UST_TP_ARGS(const char *, bytes),
		LTTNG_UST_TP_FIELDS(
			lttng_ust_field_fixed_length_blob(fixed, bytes, 2, "image/png")
			lttng_ust_field_variable_length_blob(variable, bytes, size_t, 3, NULL)
			lttng_ust_field_integer(int, major, LTTNG_UST_PROVIDER_MAJOR)))
	#include <lttng/tracepoint-event.h>
EOT
cat >blobs.c <<-'EOT'
	#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
	#define LTTNG_UST_TRACEPOINT_DEFINE
	#include "blobs.h"
	int main(void) { lttng_ust_tracepoint(newer, blobs, "\1\0\377"); }
EOT
check 'a provider with blobs builds' build blobs blobs.c
check 'so does that of every other field' build fields "$here"/fields/*.c

check 'they are recorded' "$LTT_SRC/selftests/qemu/boot.sh" "ltt record --lttng -- ./blobs &&
	ltt record --lttng -o newer -- ./fields && ltt record --lttng -o older -- $built/real/fields"
check_eq 'blobs are bytes' \
	'DEBUG_LINE newer:blobs: { fixed = [ [0] = 0x1, [1] = 0x0 ], _variable_length = 3, variable = [ [0] = 0x1, [1] = 0x0, [2] = 0xFF ], major = 4 }' \
	"$(events ltt-trace)"
check_match 'the other provider has events' ' fields:' "$(events newer)"
check_eq "... which are those of 2.13's build" "$(events older)" "$(events newer)"
tap_done
