# SPDX-License-Identifier: GPL-2.0
#
# What ltt does to files, under AddressSanitizer and UBSan: three libFuzzer targets, and an
# ltt that has only the commands that read files, and no libbabeltrace2.

FUZZ_CC ?= clang
FUZZ_DIR := $(O)/selftests/fuzz
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
# Where vm.mmap_rnd_bits is 32, a PIE sometimes lands on the memory that clang 14's ASan needs.
FUZZ_LDFLAGS := $(FUZZ_FLAGS) -no-pie
FUZZ_LIVE_COMMANDS := doctor emit findings flight record recording sifting set snapshot start \
	status stop tail trace_options watch watch_incident watch_jobs
FUZZ_SUBJECTS := $(patsubst %.c,$(FUZZ_DIR)/%.o, \
	$(filter-out $(addprefix tools/ltt/,main.c control/% doctor/% source/live% source/lookout%), \
		$(filter-out $(FUZZ_LIVE_COMMANDS:%=tools/ltt/commands/%.c),$(LTT_CORE_SOURCES))))
FUZZ_TARGETS := $(FUZZ_DIR)/fuzz_raw $(FUZZ_DIR)/fuzz_schema $(FUZZ_DIR)/fuzz_where

$(FUZZ_DIR)/%.o: %.c
	@mkdir -p $(@D)
	$(FUZZ_CC) -std=gnu11 $(filter-out -DHAVE_%,$(LTT_CPPFLAGS)) $(WARNINGS) $(FUZZ_FLAGS) \
		-DBACKLOG_BYTES_MAX=8192 -fsanitize=fuzzer-no-link -MMD -MP -c -o $@ $<

$(FUZZ_DIR)/tools/ltt/sink/report/html.o: $(LTT_REPORT_FILES)

$(FUZZ_TARGETS): $(FUZZ_DIR)/%: $(FUZZ_DIR)/selftests/fuzz/%.o $(FUZZ_DIR)/selftests/fuzz/raw.o \
		$(FUZZ_SUBJECTS)
	$(FUZZ_CC) $(FUZZ_LDFLAGS) -fsanitize=fuzzer -o $@ $^ -lm

$(FUZZ_DIR)/ltt: $(FUZZ_DIR)/selftests/fuzz/ltt.o $(FUZZ_SUBJECTS)
	$(FUZZ_CC) $(FUZZ_LDFLAGS) -Wl,--wrap=pwrite64 -o $@ $^ -lm

TEST_PROGRAMS += $(FUZZ_TARGETS) $(FUZZ_DIR)/ltt

-include $(FUZZ_SUBJECTS:.o=.d) $(wildcard $(FUZZ_DIR)/selftests/fuzz/*.d)
