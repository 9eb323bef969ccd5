// SPDX-License-Identifier: GPL-2.0
/* A second file that uses the same events, and makes their LTTng-UST provider. */
#include "fields.h"

#include <ltt/probes.h>

void trace_elsewhere(void)
{
	ltt_trace(all, empty);
	ltt_mark(marks, nothing);
}
