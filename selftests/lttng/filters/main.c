// SPDX-License-Identifier: GPL-2.0
/* The same 200 events in every run. Every other one has its own CPU in the field "cpu". */
#define _GNU_SOURCE
#include <stdint.h>
#include <sys/prctl.h>

#include "../../abi/pin.h"

#define TRACEPOINT_CREATE_PROBES
#define TRACEPOINT_DEFINE
#include "filters/tp.h"

int main(void)
{
	static const char *const texts[] = { "user34", "192.168.0.1", "a.log",	"a.log.1",
					     "",       "*",	      "a\\b\"c" };
	const int cpu = sched_getcpu();

	pin_to_cpu(cpu);
	prctl(PR_SET_NAME, "lttng-like");
	for (int seq = 0; seq < 200; seq++) {
		const uint32_t x[6] = { [4] = (0x1230U + seq % 9) << 12 };

		tracepoint(filters, sample, seq, cpu + seq % 2, texts[seq % 7], texts[seq % 5], x);
	}
	return 0;
}
