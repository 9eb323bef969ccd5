# SPDX-License-Identifier: GPL-2.0

# Static, as on a small target
$(O)/selftests/embedded/writer: selftests/embedded/writer.c $(LIBLTT_STATIC)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(WARNINGS) $(LIBLTT_CPPFLAGS) -DLTT_USE_KERNEL $(CPPFLAGS) $(CFLAGS) \
		$(LDFLAGS) -static -MMD -MP -o $@ $< $(LIBLTT_STATIC)

TEST_PROGRAMS += $(O)/selftests/embedded/writer

-include $(O)/selftests/embedded/writer.d
