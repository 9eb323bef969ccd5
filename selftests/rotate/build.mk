# SPDX-License-Identifier: GPL-2.0
#
# What the tests of rotation, and of recorders that are left running, need beside those of cli/.

ROTATE_DIR := $(O)/selftests/rotate

$(ROTATE_DIR)/meddler: selftests/rotate/meddler.c selftests/cli/scenario.h
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(LDFLAGS) -static -pthread -o $@ $<

$(ROTATE_DIR)/kill-at.so: selftests/rotate/kill-at.c
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -fPIC -shared -o $@ $<

TEST_PROGRAMS += $(ROTATE_DIR)/meddler $(ROTATE_DIR)/kill-at.so
