# SPDX-License-Identifier: GPL-2.0
#
# These tests use the kernel's ABI alone, so that they also build in a kernel
# tree. Each *_test.c is a program, linked with the folder's other C files. For
# 32-bit programs and other machines, selftests/qemu/programs.sh runs these same
# rules with a cross compiler.

ABI_OBJECTS := $(patsubst %.c,$(O)/%.o,$(wildcard selftests/abi/*.c))
ABI_TESTS := $(patsubst %.o,%,$(filter %_test.o,$(ABI_OBJECTS)))

# The harness's macros expand to much code, which is not worth optimising.
$(ABI_OBJECTS): $(O)/%.o: %.c $(KSELFTEST_HARNESS)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(TEST_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -O0 -MMD -MP -c -o $@ $<

$(ABI_TESTS): %: %.o $(filter-out %_test.o,$(ABI_OBJECTS))
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^

TEST_PROGRAMS += $(ABI_TESTS)

-include $(ABI_OBJECTS:.o=.d)
