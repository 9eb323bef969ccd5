# SPDX-License-Identifier: MIT
#
# The libraries that `ltt record --lttng` gives a program in place of LTTng-UST's. They are built
# against LTTng's own headers, and are left out if there are none or with WITH_LTTNG_UST=0.

UST := $(O)/lib/ltt/lttng
UST_LIBRARIES := $(UST)/liblttng-ust-tracepoint.so.1 $(UST)/liblttng-ust.so.1
UST_OBJECTS := $(patsubst %.c,$(O)/%.o,$(wildcard libltt-user/ust/*.c))
UST_NOTIFY := $(O)/libltt-user/ust/notify.o
UST_LDFLAGS = $(filter-out -static -static-pie -pie,$(LDFLAGS)) -shared

# The header and the library both came with 2.13.
ifndef WITH_LTTNG_UST
WITH_LTTNG_UST := $(shell $(CC) $(CPPFLAGS) $(UST_LDFLAGS) -include lttng/ust-fork.h -x c \
	-o /dev/null /dev/null -x none -llttng-ust-common 2>/dev/null && echo 1 || echo 0)
endif

# An event looks its thread's storage up three times. On arm64 this is the default.
UST_TLS = $(shell $(CC) -Werror -mtls-dialect=gnu2 -E - </dev/null >/dev/null 2>&1 && \
	echo -mtls-dialect=gnu2)

UST_COMPILE = $(CC) -std=gnu11 $(WARNINGS) $(UST_CPPFLAGS) $(LIBLTT_CPPFLAGS) -Ilibltt-user \
	-D_GNU_SOURCE $(CPPFLAGS) $(CFLAGS) -fPIC -fno-plt $(UST_TLS) -MMD -MP -c -o $@ $<

$(UST_OBJECTS): $(O)/%.o: %.c
	@mkdir -p $(@D)
	$(UST_COMPILE)

$(UST_NOTIFY): libltt-user/lttng/nonshared/notify.c
	@mkdir -p $(@D)
	$(UST_COMPILE)

$(O)/libltt-user/ust/exports.o: UST_CPPFLAGS := -D_LGPL_SOURCE
$(O)/libltt-user/ust/messages.o: UST_CPPFLAGS := -Ilibltt-user/lttng/include

# A program that has tracepoints and no probes opens only this one, so all the code is here.
# Programs also close it, while other threads may be in it.
$(UST)/liblttng-ust-tracepoint.so.1: $(UST_OBJECTS) $(UST_NOTIFY) \
		$(addprefix $(O)/libltt-user/src/,pages.o valgrind.o) libltt-user/ust/exports.map $(LIBLTT_SHARED)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(UST_LDFLAGS) -pthread -o $@ $(filter %.o,$^) \
		-Wl,-soname,$(@F),--version-script,libltt-user/ust/exports.map \
		-Wl,-z,now,-z,relro,-z,nodelete,-z,defs,--enable-new-dtags,-rpath,'$$ORIGIN/../..' \
		-L$(O)/lib -lltt-user -llttng-ust-common

$(UST)/liblttng-ust.so.1: $(UST)/liblttng-ust-tracepoint.so.1
	$(CC) $(CFLAGS) $(UST_LDFLAGS) -o $@ -Wl,-soname,$(@F),--enable-new-dtags,-rpath,'$$ORIGIN' \
		-Wl,--no-as-needed $<

.PHONY: install-ust no-ust
install-ust: $(UST_LIBRARIES)
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)/ltt/lttng' $^

no-ust:
	@echo "note: this ltt cannot record programs that were built against LTTng (no liblttng-ust-dev)"

ifeq ($(WITH_LTTNG_UST),1)
PRODUCTS += $(UST_LIBRARIES)
INSTALL_TARGETS += install-ust
else
PRODUCTS += no-ust
endif

-include $(UST_OBJECTS:.o=.d)
