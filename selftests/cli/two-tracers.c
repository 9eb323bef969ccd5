// SPDX-License-Identifier: GPL-2.0
/* Counts from 0 to 19, with the even numbers in ltt and the odd ones in LTTng. */
#include <ltt/trace.h>
#include <lttng/tracef.h>
#include <unistd.h>

/* Each tracer samples the wall clock's offset for itself, which emulation makes rough. */
#define PAUSE_US 20000

int main(void)
{
	for (int i = 0; i < 20; i += 2) {
		ltt_printf(test, "%d", i);
		usleep(PAUSE_US);
		lttng_ust_tracef("%d", i + 1);
		usleep(PAUSE_US);
	}
	return 0;
}
