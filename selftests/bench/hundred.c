// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: hundred-TRACER [stay]
 *
 * A program that has 100 events, and does nothing else. With an argument it prints
 * a line once it has started, and then waits to be killed.
 */
#include <stdio.h>
#include <unistd.h>

#ifdef BENCH_LTTNG
#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "hundred_lttng.h"
#define TRACE(name) lttng_ust_tracepoint(bench, name, argc, 0)
#else
#include <ltt/trace.h>

#include "hundred.h"
#define DECLARE(name) \
	LTT_EVENT(bench, name, LTT_ARGS(uint64_t a, uint64_t b), ltt_u64(a, a), ltt_u64(b, b))
#define TRACE(name) ltt_trace(bench, name, argc, 0)
HUNDRED(DECLARE)
#endif

#define STATEMENT(name)      \
	{                    \
		TRACE(name); \
	}

int main(int argc, char **argv)
{
	HUNDRED(STATEMENT);
	if (argc > 1) {
		puts(argv[1]);
		fflush(stdout);
		pause();
	}
	return 0;
}
