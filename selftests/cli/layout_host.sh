#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The layout for LTTng's tools: its stored trace, and what those tools look for.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

stored=$LTT_SRC/selftests/cli/format-1

# environment DIR: the entries by which Trace Compass chooses its analyses
environment()
{
	grep -E '^	(domain|tracer_(name|major|minor)) =' "$1/metadata" | xargs
}

index_version()
{
	od -An -tu4 -j32 -N4 "$1/.ltt-index" | xargs
}

# declared DIR: the names of its event classes
declared()
{
	sed -n 's/^event { name = "\([^"]*\)".*/\1/p' "$1/metadata" | sort -u | xargs
}

expected=$(ltt print --json "$stored/raw" 2>/dev/null)
cp -r "$stored/ctf-lttng" bare && rm bare/.ltt-index
check_prints 'the stored trace opens by its index' "$expected" \
	"$LTT_BUILD/selftests/cli/static/ltt" print --json "$stored/ctf-lttng"
check_prints 'and through libbabeltrace2' "$expected" ltt print --json bare

ltt convert "$stored/raw" -o plain 2>/dev/null
check 'convert takes --lttng' ltt convert "$stored/raw" --lttng -o lttng
check_eq 'and gives what was stored' "$(details bare | grep -v ^WARN)" "$(details lttng | grep -v ^WARN)"
check_eq "it passes for a trace of LTTng-UST's" \
	'domain = ust; tracer_name = lttng-ust; tracer_major = 2; tracer_minor = 13;' "$(environment lttng)"
check_eq 'and the default layout does not' 'tracer_name = ltt;' "$(environment plain)"
check_eq 'each event has vpid, vtid and procname' 19 \
	"$(details lttng | grep -c ': { vpid = [1-9][0-9]*, vtid = [1-9][0-9]*, procname = ')"
check_match "a container's has its own ids, and then the recorder's" \
	'\{ vpid = 1, vtid = 1, procname = "writer" \}, \{ uid = 0, pid = 155, tid = 155, ' "$(details lttng)"
check_eq 'only the default layout has an index that release 1.0 takes' '1 2' \
	"$(index_version plain) $(index_version lttng)"
check_prints 'read together, the two give each event once' "$expected" ltt print --json plain lttng

# Only the first of each facility occurs, since the file of CPU 1 goes.
"$LTT_SRC/selftests/read/raw_trace.py" memory <<END
1 0 app/7/7 lttng_ust_libc:malloc size=8 ptr=4096
2 0 app/7/7 app:used
3 1 app/7/7 lttng_ust_libc:posix_memalign out_ptr=8192 size=8
4 1 app/7/7 app:unused
END
rm memory/cpu1
ltt convert memory --lttng -o memory-lttng 2>/dev/null
ltt convert memory -o memory-plain 2>/dev/null
check_eq "the analysis of memory finds all of LTTng's events for it, also those that did not occur" \
	'app:used lttng_ust_libc:malloc lttng_ust_libc:posix_memalign' "$(declared memory-lttng)"
check_prints 'and both layouts print alike' "$(ltt print memory-plain)" ltt print memory-lttng

"$LTT_SRC/selftests/read/raw_trace.py" long <<END
1 0 app/7/7 a:b text="$(printf %05000d 0)"
END
ltt convert long -o long-ctf 2>/dev/null
check_match "a long event's placeholder widens no column" ' a:b  text=' "$(ltt print long-ctf)"
tap_done
