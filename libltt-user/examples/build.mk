# SPDX-License-Identifier: MIT

CHECKSUM_OBJECTS := $(patsubst %.c,$(O)/%.o,$(wildcard libltt-user/examples/checksum/*.c))

$(CHECKSUM_OBJECTS): $(O)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(WARNINGS) $(LIBLTT_CPPFLAGS) -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 \
		-DLTT_USE_KERNEL $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP -c -o $@ $<

$(O)/examples/checksum: $(CHECKSUM_OBJECTS) $(LIBLTT_SHARED) $(LIBLTT_STATIC)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $(CHECKSUM_OBJECTS) $(LIBLTT_LIBS)

SIMPLE_EXAMPLES := $(O)/examples/kv-server $(O)/examples/shop

$(SIMPLE_EXAMPLES): $(O)/examples/%: libltt-user/examples/%.c $(LIBLTT_SHARED) $(LIBLTT_STATIC)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(WARNINGS) $(LIBLTT_CPPFLAGS) -D_GNU_SOURCE -DLTT_USE_KERNEL $(CPPFLAGS) \
		$(CFLAGS) $(LDFLAGS) -pthread -MMD -MP -o $@ $< $(LIBLTT_LIBS)

PRODUCTS += $(O)/examples/checksum $(SIMPLE_EXAMPLES)

-include $(CHECKSUM_OBJECTS:.o=.d) $(SIMPLE_EXAMPLES:=.d)
