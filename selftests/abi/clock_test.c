// SPDX-License-Identifier: GPL-2.0
/* Time stays right across silences longer than the hardware counter's period. */
#include "harness.h"

WAYS_FIXTURE

/* A 24-bit ACPI timer wraps after 4.7 s, and a record's 32 bits after 4.3 s. */
#define TWO_PERIODS_US 9500000

static void check_times(int trace, uint32_t id, const unsigned int *pauses_us, size_t count)
{
	uint64_t before[count], after[count];
	struct log *log;

	for (size_t i = 0; i < count; i++) {
		if (pauses_us[i])
			usleep(pauses_us[i]);
		before[i] = now_ns();
		must_eq(0, write_number(id, i));
		after[i] = now_ns();
	}

	/* Decoding checks that time never goes back. */
	log = drain(trace);
	must_eq(count, log->count);
	for (size_t i = 0; i < count; i++)
		must(log->events[i].time >= before[i] && log->events[i].time <= after[i]);
}

TEST(machine_is_the_one_that_was_asked_for)
{
	const char *clock =
		read_text("/sys/devices/system/clocksource/clocksource0/current_clocksource");

	ASSERT_NE(NULL, strstr(clock, getenv("LTT_CLOCKSOURCE") ?: ""));
	ASSERT_TRUE(!getenv("LTT_NO_TSC") || !strstr(read_text("/proc/cpuinfo"), " tsc"));
}

TEST_F(ways, events_lie_between_clock_readings)
{
	static const unsigned int pauses[2000];

	pin_to_cpu(0);
	check_times(start(make_start_self(LTT_MODE_DISCARD, 64 << 10)), hold("busy"), pauses,
		    ARRAY_SIZE(pauses));
}

/* Within one packet. A quick run waits only as long as a record's time needs to wrap. */
TEST(long_silence_loses_no_time)
{
	unsigned int silence = getenv("LTT_LONG") ? TWO_PERIODS_US : 4400000;
	const unsigned int pauses[] = { 0, silence, 0, 1000 };

	way_in = has_syscalls() ? BY_SYSCALL : BY_DEVICE;
	pin_to_cpu(0);
	check_times(start(make_start_self(LTT_MODE_DISCARD, 64 << 10)), hold("quiet"), pauses,
		    ARRAY_SIZE(pauses));
}
