# SPDX-License-Identifier: MIT
#
# The libraries of `ltt record --with`. Each has a hidden copy of libltt-user, so that it cannot
# disturb one that the program has, and so that this copy can be kept from the program's allocator.
# tools/ltt/build.mk has looked for libelf.

PRELOAD_OUT := $(O)/libltt-user/preload
PRELOAD_LIBRARIES := $(patsubst %,$(O)/lib/ltt/libltt-%.so, \
	malloc malloc-lttng mutex mutex-lttng $(if $(filter 1,$(WITH_LIBELF)),functions))
# A thread that is cancelled or exits unwinds through these functions.
PRELOAD_COMPILE = $(CC) -std=gnu11 $(WARNINGS) $(LIBLTT_CPPFLAGS) -D_GNU_SOURCE \
	-D_FILE_OFFSET_BITS=64 -DLTT_USE_KERNEL $(PRELOAD_CPPFLAGS) $(CPPFLAGS) $(CFLAGS) -fPIC \
	-fno-plt -fno-lto -fvisibility=hidden -fasynchronous-unwind-tables -MMD -MP -c -o $@ $<
PRELOAD_OBJECTS := $(patsubst %.c,$(O)/%.o,$(wildcard libltt-user/preload/*.c))
PRELOAD_LTTNG_OBJECTS := $(PRELOAD_OUT)/malloc-lttng.o $(PRELOAD_OUT)/mutex-lttng.o

$(PRELOAD_OBJECTS): $(O)/%.o: %.c
	@mkdir -p $(@D)
	$(PRELOAD_COMPILE)

$(PRELOAD_LTTNG_OBJECTS): $(O)/%-lttng.o: %.c
	@mkdir -p $(@D)
	$(PRELOAD_COMPILE) -DLTTNG_NAMES

$(PRELOAD_OUT)/symbols.o: PRELOAD_CPPFLAGS = $(LIBELF_CFLAGS)
$(O)/lib/ltt/libltt-functions.so: $(PRELOAD_OUT)/objects.o $(PRELOAD_OUT)/symbols.o
$(O)/lib/ltt/libltt-functions.so: PRELOAD_LIBS = $(LIBELF_LIBS)

# Before glibc 2.34, dlsym() is in libdl.
$(PRELOAD_LIBRARIES): $(O)/lib/ltt/libltt-%.so: $(addprefix $(PRELOAD_OUT)/,%.o heap.o preload.o) \
		$(LIBLTT_STATIC)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(filter-out -static -static-pie -pie,$(LDFLAGS)) -shared -pthread \
		-Wl,-z,now,-z,relro,--exclude-libs,ALL,--wrap=calloc,--wrap=free -o $@ \
		$(filter %.o,$^) $(LIBLTT_STATIC) $(PRELOAD_LIBS) -ldl

.PHONY: install-preload
install-preload: $(PRELOAD_LIBRARIES)
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)/ltt' $^

PRODUCTS += $(PRELOAD_LIBRARIES)
INSTALL_TARGETS += install-preload

-include $(PRELOAD_OBJECTS:.o=.d) $(PRELOAD_LTTNG_OBJECTS:.o=.d)
