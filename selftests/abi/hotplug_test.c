// SPDX-License-Identifier: GPL-2.0
/* CPUs that go and come while a trace runs. */
#include "harness.h"

/* clang-format off */
FIXTURE(hotplug) {};
/* clang-format on */

FIXTURE_SETUP(hotplug)
{
	ASSERT_GE(sysconf(_SC_NPROCESSORS_ONLN), 2);
}

FIXTURE_TEARDOWN(hotplug)
{
	set_cpu_online(1, true);
}

TEST_F(hotplug, buffer_outlives_its_cpu)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, LTT_BUFFER_MIN));
	struct log *log;

	pin_to_cpu(1);
	ASSERT_EQ(0, act_write(1));
	set_cpu_online(1, false);
	log = drain(trace);
	ASSERT_EQ(1, log->count);
	ASSERT_EQ(1, log->events[0].cpu);
}

TEST_F(hotplug, cpu_that_comes_later_gets_a_buffer)
{
	struct log log = {};
	int trace, fd;

	set_cpu_online(1, false);
	trace = start(make_start_self(LTT_MODE_OVERWRITE, LTT_BUFFER_MIN));
	log_collect(&log, trace, LTT_READ_SNAPSHOT);
	fd = call_buffer(trace, 1, LTT_READ_FOLLOW);
	log_read(&log, fd);

	set_cpu_online(1, true);
	pin_to_cpu(1);
	ASSERT_EQ(0, act_write(1));
	flush(trace);
	log_read(&log, fd);
	ASSERT_EQ(1, log.count);
	ASSERT_EQ(1, log.events[0].cpu);
}
