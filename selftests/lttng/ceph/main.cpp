// SPDX-License-Identifier: GPL-2.0
/* Links no tracing library, and loads the probes named by its argument. */
#define TRACEPOINT_DEFINE
#define TRACEPOINT_PROBE_DYNAMIC_LINKAGE
#include "ceph/tp.h"
#undef TRACEPOINT_PROBE_DYNAMIC_LINKAGE
#undef TRACEPOINT_DEFINE

template <typename T> struct pool {
	static void write(const char *data, T result)
	{
		tracepoint(like_ceph, write, "rbd", data, 2, 4096, 1, 6, 70, 0.5, 8, 900);
		tracepoint(like_ceph, done, result);
	}
};

int main(int argc, char **argv)
{
	pool<int>::write("early", 1);
	do_tracepoint(like_ceph, done, 2);
	/* cppcheck-suppress leakReturnValNotUsed */
	if (argc > 1 && !dlopen(argv[1], RTLD_NOW | RTLD_NODELETE)) {
		fprintf(stderr, "%s\n", dlerror());
		return 1;
	}
	pool<int>::write("ab", 3);
	pool<short>::write(nullptr, 4);
	return 0;
}
