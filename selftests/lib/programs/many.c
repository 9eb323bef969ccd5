// SPDX-License-Identifier: GPL-2.0
/* Linked with some of many.awk's parts. Prints the nanoseconds that its constructors took. */
#include <stdio.h>
#include <time.h>

__attribute__((weak)) void trace_part0(void), trace_part1(void), trace_part2(void),
	trace_part3(void), trace_part4(void);

static struct timespec start;

static void note_start(void)
{
	clock_gettime(CLOCK_MONOTONIC, &start);
}

static void (*first)(void) __attribute__((section(".preinit_array"), used)) = note_start;

int main(void)
{
	void (*const parts[])(void) = { trace_part0, trace_part1, trace_part2, trace_part3,
					trace_part4 };
	struct timespec end;

	clock_gettime(CLOCK_MONOTONIC, &end);
	printf("%lld\n", (end.tv_sec - start.tv_sec) * 1000000000LL + end.tv_nsec - start.tv_nsec);
	for (size_t i = 0; i < sizeof(parts) / sizeof(parts[0]) && parts[i]; i++)
		parts[i]();
	return 0;
}
