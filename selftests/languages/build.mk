# SPDX-License-Identifier: GPL-2.0

$(O)/selftests/languages/submit: $(O)/%: %.c $(LIBLTT_SHARED)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(WARNINGS) -DLTT_USE_KERNEL $(LIBLTT_CPPFLAGS) $(CPPFLAGS) $(CFLAGS) \
		$(LDFLAGS) -o $@ $< $(LIBLTT_LIBS)

TEST_PROGRAMS += $(O)/selftests/languages/submit
