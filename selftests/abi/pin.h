/* SPDX-License-Identifier: GPL-2.0 */
/* The other folders use this too. It is here because only this one goes into a kernel tree. */
#ifndef ABI_PIN_H
#define ABI_PIN_H

#include <err.h>
#include <sched.h>
#include <unistd.h>

static inline void pin_to_cpu(unsigned int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	if (sched_setaffinity(0, sizeof(set), &set)) {
		warn("cannot run on CPU %u", cpu);
		_exit(1);
	}
}

#endif
