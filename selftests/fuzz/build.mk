# SPDX-License-Identifier: GPL-2.0
#
# The recorder's parsers under AddressSanitizer and UBSan: two libFuzzer targets,
# and `ltt convert` as a program of its own.

FUZZ_CC ?= clang
FUZZ_DIR := $(O)/selftests/fuzz
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
# Where vm.mmap_rnd_bits is 32, a PIE sometimes lands on the memory that clang 14's ASan needs.
FUZZ_LDFLAGS := $(FUZZ_FLAGS) -no-pie
FUZZ_SUBJECTS := $(patsubst %.c,$(FUZZ_DIR)/%.o,tools/ltt/commands/convert.c \
	tools/ltt/commands/options.c tools/ltt/event/event.c \
	$(wildcard $(addprefix tools/ltt/,base/*.c raw/*.c sink/format*.c sink/ctf/*.c)))
FUZZ_TARGETS := $(FUZZ_DIR)/fuzz_raw $(FUZZ_DIR)/fuzz_schema

$(FUZZ_DIR)/%.o: %.c
	@mkdir -p $(@D)
	$(FUZZ_CC) -std=gnu11 $(LTT_CPPFLAGS) $(WARNINGS) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link \
		-MMD -MP -c -o $@ $<

$(FUZZ_TARGETS): $(FUZZ_DIR)/%: $(FUZZ_DIR)/selftests/fuzz/%.o $(FUZZ_DIR)/selftests/fuzz/raw.o \
		$(FUZZ_SUBJECTS)
	$(FUZZ_CC) $(FUZZ_LDFLAGS) -fsanitize=fuzzer -o $@ $^ -lm

$(FUZZ_DIR)/convert: $(FUZZ_DIR)/selftests/fuzz/convert.o $(FUZZ_SUBJECTS)
	$(FUZZ_CC) $(FUZZ_LDFLAGS) -Wl,--wrap=pwrite64 -o $@ $^ -lm

TEST_PROGRAMS += $(FUZZ_TARGETS) $(FUZZ_DIR)/convert

-include $(FUZZ_SUBJECTS:.o=.d) $(wildcard $(FUZZ_DIR)/selftests/fuzz/*.d)
