# SPDX-License-Identifier: GPL-2.0
#
# What ltt must not do to a program, or to a machine on which it is left running.

HARM := $(O)/selftests/harm
HARM_TESTS := $(patsubst %.c,$(O)/%,$(wildcard selftests/harm/*_test.c))
HARM_PROGRAMS := $(addprefix $(HARM)/,churn subject wide)
HARM_CC = $(CC) -std=gnu11 $(TEST_CPPFLAGS) $(LIBLTT_CPPFLAGS) -DLTT_USE_KERNEL $(CPPFLAGS) \
	$(WARNINGS) $(CFLAGS) -MMD -MP

$(HARM_TESTS:=.o): $(O)/%.o: %.c $(KSELFTEST_HARNESS)
	@mkdir -p $(@D)
	$(HARM_CC) -O1 -c -o $@ $<

# These use the helpers of selftests/lanes/, whose makefile is read after this one.
$(HARM_TESTS): %: %.o $(O)/selftests/lanes/lanes.o $(filter-out %_test.o,$(ABI_OBJECTS)) \
		$(LIBLTT_STATIC)
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^

# A static program forks and exits several times faster in a guest.
$(HARM)/churn $(HARM)/wide: $(HARM)/%: selftests/harm/%.c $(LIBLTT_STATIC)
	@mkdir -p $(@D)
	$(HARM_CC) $(LDFLAGS) -static -o $@ $< $(LIBLTT_STATIC)

$(HARM)/subject: selftests/harm/subject.c $(LIBLTT_SHARED)
	@mkdir -p $(@D)
	$(HARM_CC) $(LDFLAGS) -pthread -o $@ $< $(LIBLTT_LIBS)

TEST_PROGRAMS += $(HARM_TESTS) $(HARM_PROGRAMS)

-include $(HARM_TESTS:=.d) $(HARM_PROGRAMS:=.d)
