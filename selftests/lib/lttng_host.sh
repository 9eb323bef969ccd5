#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The LTTng-UST back end gives real LTTng the names and values that the kernel gets.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

# On one CPU, since babeltrace2 2.0 may show an empty string as an earlier one in other orders.
lttng_record()
{
	taskset -c "$(taskset -cp $$ | sed 's/.*[ ,-]//')" "$LTT_SRC/selftests/lttng-record.sh" "$@"
}

build()
{
	compile "$@" -Wall -Wextra -Werror -DLTT_USE_LTTNG -DLTT_USE_USDT -llttng-ust
}

build gcc -o fields "$here/programs/fields.c" "$here/programs/fields_probes.c"
lttng_record -e 'all:*,linux:*,marks:*,app:*' fields.trace ./fields
sed 's/= 0.5, \[1\] = -2, \[2\] = 1e+300/= 0x3FE0000000000000, [1] = 0xC000000000000000, [2] = 0x7E37E43C8800759C/' \
	"$here/fields.expected" >expected
check 'every kind of field, with listed floats as their bits' same expected events fields.trace
check_match 'levels' 'TRACE_WARNING \(4\) all:texts' "$(babeltrace2 -f loglevel fields.trace)"

# With 32 bits of address randomisation, a PIE sometimes lands on AddressSanitizer's heap.
# What it would report as leaks depends on where LTTng's threads are at exit.
export ASAN_OPTIONS=detect_leaks=0
build g++ -fsanitize=address -no-pie -o cxx "$here/programs/cxx.cpp" "$here/programs/cxx_other.cpp"
check 'C++ runs, and no temporary dies early' lttng_record -e 'cxx:*' cxx.trace ./cxx
sed '/"text"/s/store/store_2/' "$here/cxx.expected" >expected
check "C++, with a suffix for a name's second layout" same expected events cxx.trace

lttng_record -e all:texts -f 's == "n*" && b[1] == 0xc3 && after == 2' texts.trace ./fields
check_eq 'a filter sees strings and sequences' "$(grep né "$here/fields.expected")" "$(events texts.trace)"
lttng_record -e all:signs -f 's8 < 0 && l == -1' signs.trace ./fields
check_eq 'and signs' "$(head -n 1 "$here/fields.expected")" "$(events signs.trace)"
lttng_record -e all:reals -f 'f == 0.25 && d == 0.25' reals.trace ./fields
check_eq 'and floats' 'all:reals: { f = 0.25, d = 0.25 }' "$(events reals.trace)"

build gcc -shared -fPIC -o plugin-a.so "$here/programs/plugin.c"
build gcc -shared -fPIC -DNEW -o plugin-b.so "$here/programs/plugin.c"
cat >host.c <<'EOT'
#include <dlfcn.h>
int main(void)
{
	for (int n = 0; n < 2; n++) {
		void *plugins[] = { dlopen("./plugin-a.so", RTLD_NOW), dlopen("./plugin-b.so", RTLD_NOW) };

		for (int i = 0; i < 2; i++)
			((void (*)(int))dlsym(plugins[i], "plugin_call"))(n);
		dlclose(plugins[0]);
		dlclose(plugins[1]);
	}
}
EOT
gcc -o host host.c -ldl
check 'plugins load and unload' lttng_record -e 'plugin:*' plugins.trace ./host
check_eq 'and each event is recorded once, with its own fields' 'plugin:called: { n = 0 }
plugin:called: { build = "new", n = 0 }
plugin:called: { n = 1 }
plugin:called: { build = "new", n = 1 }' "$(events plugins.trace)"

check_match 'the linker names a missing probes file' 'needs_a_file_that_includes_ltt_probes_h' \
	"$(build gcc "$here/programs/fields.c" 2>&1)"
tap_done
