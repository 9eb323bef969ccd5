# SPDX-License-Identifier: GPL-2.0

PROVIDER_PROGRAMS := $(addprefix $(O)/selftests/provider/,writer define_host)

$(PROVIDER_PROGRAMS): $(O)/%: %.c $(LIBLTT_SHARED) $(KSELFTEST_HARNESS)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(WARNINGS) $(TEST_CPPFLAGS) $(LIBLTT_CPPFLAGS) $(CPPFLAGS) $(CFLAGS) \
		$(LDFLAGS) -pthread -o $@ $< $(LIBLTT_LIBS)

TEST_PROGRAMS += $(PROVIDER_PROGRAMS)
