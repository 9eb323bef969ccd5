# SPDX-License-Identifier: GPL-2.0
#
# These tests write with the real library, and read with the ABI tests' helpers, whose
# decoder insists on all that the format promises.

LANES := $(O)/selftests/lanes
LANES_TESTS := $(patsubst %.c,$(O)/%,$(wildcard selftests/lanes/*_test.c))
LANES_OBJECTS := $(LANES_TESTS:=.o) $(LANES)/lanes.o $(LANES)/writer.o

$(LANES_OBJECTS): $(O)/%.o: %.c $(KSELFTEST_HARNESS)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(TEST_CPPFLAGS) $(LIBLTT_CPPFLAGS) -DLTT_USE_KERNEL $(CPPFLAGS) \
		$(WARNINGS) $(CFLAGS) -O1 -MMD -MP -c -o $@ $<

$(LANES_TESTS): %: %.o $(LANES)/lanes.o $(filter-out %_test.o,$(ABI_OBJECTS)) $(LIBLTT_STATIC)
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^

$(LANES)/writer: $(LANES)/writer.o $(LIBLTT_SHARED)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $< $(LIBLTT_LIBS)

$(LANES)/lttng-writer: selftests/lanes/lttng-writer.c selftests/lanes/lttng-writer.h \
		$(LTTNG_HEADERS) $(LTTNG_PC) $(LIBLTT_SHARED)
	@mkdir -p $(@D)
	$(CC) $(WARNINGS) $(CFLAGS) -I$(<D) -o $@ $< $$(pkg-config --cflags --libs $(LTTNG_PC))

# The library and the writer, linked statically against musl, which registers no rseq area
$(LANES)/writer-musl: selftests/lanes/writer.c $(wildcard libltt-user/src/*.[ch])
	@mkdir -p $(@D)
	musl-gcc -std=gnu11 -static -O2 -D_GNU_SOURCE -DLTT_USE_KERNEL $(LIBLTT_CPPFLAGS) \
		-idirafter /usr/include -idirafter /usr/include/$(shell $(CC) -print-multiarch) \
		$(WARNINGS) -o $@ $(filter %.c,$^)

$(LANES)/fuzz_collect: selftests/lanes/fuzz_collect.c selftests/lanes/collect.h kernel/collect.h
	@mkdir -p $(@D)
	$(FUZZ_CC) -std=gnu11 -D_GNU_SOURCE -Iuapi $(WARNINGS) -fno-strict-aliasing $(FUZZ_LDFLAGS) \
		-fsanitize=fuzzer -o $@ $<

TEST_PROGRAMS += $(LANES_TESTS) $(addprefix $(LANES)/,writer lttng-writer writer-musl fuzz_collect)

-include $(LANES_OBJECTS:.o=.d)
