// SPDX-License-Identifier: GPL-2.0
/* One file with ltt's own macros, tracef(), and the probes of three headers in two spellings. */
#define LTT_USE_KERNEL
#include <ltt/trace.h>
#include <lttng/tracef.h>
#include <lttng/tracelog.h>

#define TRACEPOINT_DEFINE
#define TRACEPOINT_CREATE_PROBES
#include "qemu/block.h"
#include "classes/base.h"
#include "qemu/net.h"

int main(void)
{
	int step = 1;

	ltt_mark(native, step, step);
	tracepoint(like_qemu, block_flush);
	tracepoint(like_qemu, net_receive, NULL, 2);
	tracepoint(classes_base, own, 3, "three");
	tracef("four");
	/* The C locale has no such character, so the format stands in for the text. */
	tracef("five %ls", L"\x20ac");
	tracelog(TRACE_ERR, "six %ls", L"\x20ac");
	return 0;
}
