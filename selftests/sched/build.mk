# SPDX-License-Identifier: GPL-2.0
#
# These tests use the helpers of abi/ and lanes/, and need a kernel with tracepoints.

SCHED := $(O)/selftests/sched
SCHED_TESTS := $(patsubst %.c,$(O)/%,$(wildcard selftests/sched/*_test.c))
SCHED_OBJECTS := $(SCHED_TESTS:=.o) $(SCHED)/events.o

$(SCHED_OBJECTS): $(O)/%.o: %.c $(KSELFTEST_HARNESS)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(TEST_CPPFLAGS) $(LIBLTT_CPPFLAGS) -DLTT_USE_KERNEL $(CPPFLAGS) \
		$(WARNINGS) $(CFLAGS) -O0 -MMD -MP -c -o $@ $<

$(SCHED_TESTS): %: %.o $(SCHED)/events.o $(filter-out %_test.o,$(ABI_OBJECTS))
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $(filter %.o,$^) $(filter %.a,$^)

$(SCHED)/lanes_test $(SCHED)/stress_test: $(LANES)/lanes.o $(LIBLTT_STATIC)

TEST_PROGRAMS += $(SCHED_TESTS)

-include $(SCHED_OBJECTS:.o=.d)
