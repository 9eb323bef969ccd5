/* SPDX-License-Identifier: GPL-2.0 */
#ifndef BENCH_CLOCK_H
#define BENCH_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Under QEMU's -icount shift=0, a nanosecond is an instruction. */
static inline uint64_t clock_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

/* What a lane's writer reads, on the two architectures that have lanes */
static inline uint64_t counter_read(void)
{
#ifdef __aarch64__
	uint64_t cycles;

	__asm__ volatile("mrs %0, cntvct_el0" : "=r"(cycles));
	return cycles;
#else
	return __builtin_ia32_rdtsc();
#endif
}

#endif
