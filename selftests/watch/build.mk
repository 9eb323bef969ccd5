# SPDX-License-Identifier: GPL-2.0
#
# The program that the tests of `ltt watch` trace, and the test of its engine.

WATCH_DIR := $(O)/selftests/watch

# A static program starts several times faster in a guest.
$(WATCH_DIR)/server: selftests/watch/server.c $(LIBLTT_STATIC)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE -DLTT_USE_KERNEL $(LIBLTT_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) \
		$(CFLAGS) $(LDFLAGS) -pthread -static -MMD -MP -o $@ $< $(LIBLTT_STATIC)

$(WATCH_DIR)/fire: selftests/watch/fire.c \
		$(filter $(addprefix $(O)/tools/ltt/,base/% event/%),$(LTT_OBJECTS))
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(LTT_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

TEST_PROGRAMS += $(WATCH_DIR)/server $(WATCH_DIR)/fire

-include $(WATCH_DIR)/server.d
