# SPDX-License-Identifier: GPL-2.0
#
# What the tests of rotation, and of recorders that are left running, need beside those of cli/.

ROTATE_DIR := $(O)/selftests/rotate

$(ROTATE_DIR)/meddler: selftests/rotate/meddler.c selftests/cli/scenario.h
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(LDFLAGS) -static -pthread -o $@ $<

$(ROTATE_DIR)/churner: selftests/rotate/churner.c selftests/cli/scenario.h $(LIBLTT_STATIC)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE -DLTT_USE_KERNEL $(LIBLTT_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) \
		$(CFLAGS) $(LDFLAGS) -static -pthread -o $@ $< $(LIBLTT_STATIC)

$(ROTATE_DIR)/kill-at.so: selftests/rotate/kill-at.c
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -fPIC -shared -o $@ $<

TEST_PROGRAMS += $(addprefix $(ROTATE_DIR)/,churner kill-at.so meddler)
