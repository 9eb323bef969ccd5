# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034 # the variables are for the tests

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

here=$LTT_SRC/selftests/lttng
built=$LTT_BUILD/selftests/lttng
variants='gcc clang g++ clang++ static'

# events TRACE: babeltrace2's warnings, and "LEVEL PROVIDER:EVENT: { FIELDS }" for each event
events()
{
	babeltrace2 --no-delta --fields=loglevel "$1" 2>&1 | LC_ALL=C sed -E \
		's/^\[[^]]*\] TRACE_([A-Z_]+) \([0-9]+\)/\1/
		s/\{ cpu_id = [0-9]+ \}, (\{ v?pid = [^}]* \}, )?//'
}

# tracers FILE: the tracing libraries that it needs
tracers()
{
	readelf -d "$1" | sed -n 's/.*NEEDED.*\[\(libltt.*\)\]/\1/p' | xargs
}
