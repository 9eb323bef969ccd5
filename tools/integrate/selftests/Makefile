# SPDX-License-Identifier: GPL-2.0

# The last resort for <linux/ltt.h> spares a `make headers`.
CFLAGS += -Wall -D_GNU_SOURCE= -I.. $(KHDR_INCLUDES) -idirafter $(top_srcdir)/include/uapi
LDLIBS += -pthread

# These need a kernel with fault injection, and the path of ltt.ko in $LTT_MODULE.
TEST_GEN_PROGS_EXTENDED := fault_test unload_test
TEST_GEN_PROGS := $(filter-out $(TEST_GEN_PROGS_EXTENDED),$(patsubst %.c,%,$(wildcard *_test.c)))
LOCAL_HDRS := $(wildcard *.h)

HELPERS = $(patsubst %.c,$(OUTPUT)/%.o,$(filter-out %_test.c,$(wildcard *.c)))
EXTRA_CLEAN = $(HELPERS)

include ../lib.mk

$(TEST_GEN_PROGS) $(TEST_GEN_PROGS_EXTENDED): $(HELPERS)

$(HELPERS): $(OUTPUT)/%.o: %.c $(LOCAL_HDRS)
	$(COMPILE.c) $< -o $@
