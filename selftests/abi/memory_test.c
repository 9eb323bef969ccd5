// SPDX-License-Identifier: GPL-2.0
/* Processes that register and exit leave nothing behind. LTT_CYCLES sets how many. */
#include "harness.h"

/*
 * Caches come and go by this much. A leak of the smallest object, 32 bytes, is three
 * times as large after 100,000 cycles; one of a process's state shows after 500.
 */
#define NOISE_KB 1024

static long kernel_memory_kb(void)
{
	write_text("/proc/sys/vm/drop_caches", "2");
	write_text("/proc/sys/vm/stat_refresh", "1");
	return read_number("/proc/meminfo", "SUnreclaim:") +
	       read_number("/proc/meminfo", "VmallocUsed:") +
	       read_number("/proc/meminfo", "Percpu:");
}

/* Each registers a facility of its own, under a flight recorder. */
static void run_cycles(int count)
{
	struct ltt_start_args args = make_start_self(LTT_MODE_OVERWRITE, LTT_BUFFER_MIN);
	int trace = start(args);

	for (int i = 0; i < count; i++) {
		pid_t child = spawn();
		char name[32];

		if (!child) {
			sprintf(name, "cycle%d", i);
			become(ALICE);
			leave(write_number(hold_typed(name, "event").id, i));
		}
		must_eq(0, wait_for(child));
	}
	must_eq(count, count_all(trace));
	close(trace);
}

TEST(kernel_memory_returns_to_where_it_was)
{
	int cycles = atoi(getenv("LTT_CYCLES") ?: "500");
	long before, after;

	pin_to_cpu(0);
	run_cycles(100);
	before = kernel_memory_kb();
	run_cycles(cycles);
	ASSERT_STREQ("", read_text(DEBUGFS "/facilities"));
	/* Some of it is freed only after a grace period. */
	eventually((after = kernel_memory_kb()) < before + NOISE_KB);
	TH_LOG("%ld KiB before %d cycles, %ld KiB after", before, cycles, after);
}
