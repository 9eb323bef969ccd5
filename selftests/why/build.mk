# SPDX-License-Identifier: GPL-2.0
#
# The programs whose time the scheduler's events explain. They are static, so that loading
# libraries from the host adds no waits of its own.

WHY_PROGRAMS := $(addprefix $(O)/selftests/why/,actor client plain)

$(WHY_PROGRAMS): $(O)/%: %.c $(LIBLTT_STATIC)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE -DLTT_USE_KERNEL $(LIBLTT_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) \
		$(CFLAGS) $(LDFLAGS) -static -pthread -MMD -MP -o $@ $< $(LIBLTT_STATIC)

TEST_PROGRAMS += $(WHY_PROGRAMS)

-include $(WHY_PROGRAMS:=.d)
