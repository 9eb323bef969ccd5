#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Holds ltt-lttng's headers against those of the LTTng-UST that is installed.

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

export LC_ALL=C
ours=-I$LTT_BUILD/lib/ltt-lttng/include

# headers ARGUMENT...: those that a file gets, apart from the tracer's own
headers()
{
	gcc -M -MT : "$@" | tr ' ' '\n' | grep '^/usr/' | grep -v /lttng/
}

# macros ARGUMENT...: those that providers are written with
macros()
{
	gcc -E -dM "$@" | sed 's/^#define \([A-Za-z0-9_]*\).*/\1/' |
		grep -E '^(ctf_|lttng_ust_field_|TRACE_|TP_(ARGS|FIELDS|ENUM)|(LTTNG_UST_)?TRACEPOINT_(E|LOG|MOD))' |
		grep -v _is_supported
}

# check_has_all LISTER NAME ARGUMENT...: what LISTER finds with LTTng, it finds with ltt
check_has_all()
{
	lister=$1 name=$2
	shift 2
	$lister -I"$here" "$@" | sort -u >expected
	$lister -I"$here" "$ours" "$@" | sort -u >actual
	[ -s expected ] || echo 'nothing to compare' >expected
	check_eq "$name gets all the $lister that LTTng gives it" '' "$(comm -23 expected actual)"
}

# exported FLAG...: the kinds of symbol that a library of tracepoints and probes exports
exported()
{
	gcc -I"$here" "$ours" -shared -fPIC -o probes.so "$@" "$here/ros2/tp.c" &&
		nm -D --defined-only probes.so | grep -oE 'ltt_lttng_(hook|probe_for)_' | sort -u | xargs
}

for language in c c++; do
	check_has_all headers "a caller in $language" -x $language "$here/tor/tp.h"
	check_has_all headers "a provider in $language" -x $language "$here/tor/tp.c"
done
check_has_all headers 'a caller with _LGPL_SOURCE' -D_LGPL_SOURCE "$here/tor/tp.h"
check_has_all macros 'a provider' "$here/tor/tp.c"

# The cross compiler is a machine without LTTng or liburcu.
check_match 'the cross compiler has no liburcu' 'urcu/uatomic.h: No such file' \
	"$(i686-linux-gnu-gcc -E -include urcu/uatomic.h -x c /dev/null 2>&1)"
check "its usual macros are there all the same" \
	i686-linux-gnu-gcc -Wall -Werror -fsyntax-only -I"$here" "$ours" "$here"/habits/*.c
for header in "$LTT_SRC"/libltt-user/lttng/include/lttng/ust-*.h; do
	echo "#include <lttng/${header##*/}>" >"alone-${header##*/}.c"
done
check 'each header compiles alone there' \
	i686-linux-gnu-gcc -Wall -Werror -fsyntax-only "$ours" alone-*.c
check "those of LTTng's headers that ltt lacks still compile behind ours" \
	gcc -Werror -fsyntax-only "$ours" -include lttng/tracepoint.h -include lttng/ust-events.h \
	-include lttng/ust-ringbuffer-context.h -include lttng/ust-ctl.h -x c /dev/null

check_eq 'tracepoints and probes are exported, whatever the default' \
	'ltt_lttng_hook_ ltt_lttng_probe_for_' "$(exported -fvisibility=hidden)"
check_eq 'unless the tracepoints are to be hidden' ltt_lttng_probe_for_ \
	"$(exported -DLTTNG_UST_TRACEPOINT_HIDDEN_DEFINITION)"
check_eq 'or the probes' ltt_lttng_hook_ \
	"$(exported -DLTTNG_UST_TRACEPOINT_PROVIDER_HIDDEN_DEFINITION)"

cat >hook.c <<'EOT'
#include <lttng/tracef.h>
#include <lttng/tracelog.h>
#define TRACEPOINT_CREATE_PROBES
#include "ros2/tp.h"

lttng_ust_notrace void on_entry(void)
{
	tracepoint(like_ros2, spin);
	tracef("entry");
	tracelog(TRACE_INFO, "entry");
}
EOT
gcc -I"$here" "$ours" -finstrument-functions -S hook.c
check_match 'with -finstrument-functions, a hook can trace' '^on_entry:' "$(cat hook.s)"
check_eq 'since nothing on its way to the library calls the hook again' '' \
	"$(awk '/^[a-z_0-9]+:/ { name = $1 } /__cyg_profile_func_enter/ { print name }' hook.s |
		grep -vE '^(ltt__module_register|ltt_lttng_(start_|stop_|provider_))')"
tap_done
