# SPDX-License-Identifier: GPL-2.0

SYSTEMD_SERVER := $(O)/selftests/systemd/server

$(SYSTEMD_SERVER): selftests/systemd/server.c $(LIBLTT_STATIC)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE -DLTT_USE_KERNEL $(LIBLTT_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) \
		$(CFLAGS) $(LDFLAGS) -pthread -MMD -MP -o $@ $< $(LIBLTT_STATIC)

TEST_PROGRAMS += $(SYSTEMD_SERVER)

-include $(SYSTEMD_SERVER).d
