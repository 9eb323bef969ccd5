# SPDX-License-Identifier: GPL-2.0
#
# Programs that know nothing of ltt, for `ltt record --with`.

WITH := $(O)/selftests/preload
WITH_CC = $(CC) -std=gnu11 -D_GNU_SOURCE $(WARNINGS) -O2 -fno-builtin -pthread
WITH_HOOKS := -finstrument-functions
WITH_PLAIN := $(addprefix $(WITH)/,allocs calls hello own storm waits)
WITH_HELLOS := $(addprefix $(WITH)/hello-,32 asan musl static tsan)
WITH_PLUGINS := $(WITH)/one.so $(WITH)/two.so
WITH_PROGRAMS := $(WITH_PLAIN) $(WITH_HELLOS) $(WITH_PLUGINS) \
	$(addprefix $(WITH)/,libearly.so profiler.so stripped.so throws-g++ throws-clang++)

$(WITH_PROGRAMS): | $(WITH)
$(WITH):
	@mkdir -p $@

$(WITH_PLAIN): $(WITH)/%: selftests/preload/%.c
	$(WITH_CC) -o $@ $< $(WITH_FLAGS)
$(addprefix $(WITH)/,calls own storm): private WITH_FLAGS := $(WITH_HOOKS)
$(WITH)/allocs: private WITH_FLAGS := -L$(WITH) -learly -Wl,-rpath,'$$ORIGIN'
$(WITH)/allocs: $(WITH)/libearly.so

$(WITH)/libearly.so: selftests/preload/early.c
	$(WITH_CC) $(WITH_HOOKS) -shared -fPIC -o $@ $<

$(WITH)/profiler.so: selftests/preload/profiler.c
	$(WITH_CC) -shared -fPIC -o $@ $<

$(WITH_PLUGINS): $(WITH)/%.so: selftests/preload/plugin.c
	$(WITH_CC) $(WITH_HOOKS) -DINNER=inner_$* -shared -fPIC -o $@ $<

$(WITH)/stripped.so: $(WITH)/one.so
	strip -o $@ $<

$(WITH)/throws-%: selftests/preload/throws.cc
	$* -O2 $(WITH_HOOKS) -o $@ $<

$(WITH_HELLOS): $(WITH)/%: selftests/preload/hello.c
	$(WITH_$*) -o $@ $<
WITH_hello-32 := i686-linux-gnu-gcc -Wl,--dynamic-linker=/usr/i686-linux-gnu/lib/ld-linux.so.2 \
	-Wl,-rpath,/usr/i686-linux-gnu/lib
WITH_hello-asan := gcc -no-pie -fsanitize=address
WITH_hello-musl := musl-gcc
WITH_hello-static := gcc -static
WITH_hello-tsan := gcc -no-pie -fsanitize=thread

TEST_PROGRAMS += $(WITH_PROGRAMS)
