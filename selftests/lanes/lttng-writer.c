// SPDX-License-Identifier: GPL-2.0
/* writer.c's events, from a program that was written for LTTng-UST */
#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "lttng-writer.h"

int main(void)
{
	for (uint32_t round = 0; round < 1000; round++) {
		lttng_ust_tracepoint(writer, number, round);
		lttng_ust_tracepoint(writer, text, "some words", round);
	}
	return 0;
}
