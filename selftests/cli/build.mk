# SPDX-License-Identifier: GPL-2.0
#
# The programs that the tests of the recording commands trace.

CLI_DIR := $(O)/selftests/cli
CLI_PROGRAMS := $(CLI_DIR)/writer $(CLI_DIR)/raw-writer $(CLI_DIR)/two-tracers

# Static programs start several times faster in a guest.
CLI_LIBS := -static
$(CLI_DIR)/two-tracers: CLI_LIBS := -llttng-ust

$(CLI_PROGRAMS): $(CLI_DIR)/%: selftests/cli/%.c $(LIBLTT_STATIC)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE -DLTT_USE_KERNEL $(LIBLTT_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) \
		$(CFLAGS) $(LDFLAGS) -pthread -MMD -MP -o $@ $< $(LIBLTT_STATIC) $(CLI_LIBS)

# ltt as a small target has it. Only four of its files differ from those of the full one.
CLI_LTT_SOURCES := tools/ltt/main.c tools/ltt/commands/trace_options.c tools/ltt/source/foreign.c \
	tools/ltt/sink/calls.c
CLI_LTT_OBJECTS := $(patsubst %.c,$(O)/%.o, \
	$(filter-out $(CLI_LTT_SOURCES),$(LTT_CORE_SOURCES)))

$(CLI_DIR)/static/ltt: $(CLI_LTT_SOURCES) $(CLI_LTT_OBJECTS) $(LIBLTT_STATIC)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(filter-out -DHAVE_%,$(LTT_CPPFLAGS)) -DLTT_STATIC $(CPPFLAGS) $(WARNINGS) \
		$(CFLAGS) $(LDFLAGS) -static -Wl,--fatal-warnings -o $@ $^ -lm

$(CLI_DIR)/two-outputs: selftests/cli/two-outputs.c \
		$(filter $(addprefix $(O)/tools/ltt/,base/% event/% raw/% sink/% commands/output.o), \
			$(LTT_OBJECTS))
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(LTT_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LTT_LIBS)

$(CLI_DIR)/old-module.so: selftests/cli/old-module.c uapi/linux/ltt.h
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE -Iuapi $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -fPIC -shared -o $@ $<

TEST_PROGRAMS += $(CLI_PROGRAMS) $(addprefix $(CLI_DIR)/,static/ltt two-outputs old-module.so)

-include $(CLI_PROGRAMS:=.d)
