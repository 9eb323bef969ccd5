# SPDX-License-Identifier: GPL-2.0

BENCH := $(O)/selftests/bench
BENCH_TRACERS := $(notdir $(basename $(wildcard selftests/bench/tracers/*.c))) \
	lttng_inline user_events_write model
BENCH_PROGRAMS := $(addprefix $(BENCH)/,$(BENCH_TRACERS:%=cost-%) pair-typed wakeups-typed \
	wakeups-loop launch neighbour hundred-none hundred-ltt hundred-lttng)
BENCH_RUST := $(BENCH)/cost-rust $(BENCH)/cost-rust_layer
BENCH_DEPENDS := $(wildcard selftests/bench/*.h selftests/bench/tracers/*.h \
	selftests/abi/pin.h \
	libltt-user/include/ltt/*.h libltt-user/include/ltt/*/*.h) $(LIBLTT_SHARED)
BENCH_LTTNG = $(shell $(PKG_CONFIG) --libs lttng-ust)
BENCH_LTT = $(LIBLTT_LIBS)

# Every program is offered every library, and keeps those that it uses.
define bench_link
@mkdir -p $(@D)
$(CC) -std=gnu11 $(WARNINGS) -Wno-unused-parameter -D_GNU_SOURCE -Iselftests/bench \
	$(LIBLTT_CPPFLAGS) $1 $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $(filter %.c,$^) \
	-Wl,--as-needed $(BENCH_LTT) $(BENCH_LTTNG)
endef

$(BENCH)/cost-%: selftests/bench/cost.c selftests/bench/tracers/%.c $(BENCH_DEPENDS)
	$(bench_link)

$(BENCH)/cost-lttng_inline: selftests/bench/cost.c selftests/bench/tracers/lttng.c $(BENCH_DEPENDS)
	$(call bench_link,-D_LGPL_SOURCE)

$(BENCH)/cost-user_events_write: selftests/bench/cost.c selftests/bench/tracers/user_events.c \
	$(BENCH_DEPENDS)
	$(call bench_link,-DBENCH_WRITE)

$(BENCH)/pair-%: selftests/bench/pair.c selftests/bench/tracers/%.c $(BENCH_DEPENDS)
	$(bench_link)

$(BENCH)/wakeups-%: selftests/bench/wakeups.c selftests/bench/tracers/%.c $(BENCH_DEPENDS)
	$(bench_link)

# As in the kernel, the collecting loop has no vector registers.
$(BENCH)/libltt-model.so: selftests/bench/model.c \
	$(filter-out %/descriptor.o %/device.o,$(LIBLTT_OBJECTS)) \
	kernel/collect.h selftests/lanes/collect.h $(BENCH_DEPENDS)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(WARNINGS) -Wno-unused-parameter -D_GNU_SOURCE $(LIBLTT_CPPFLAGS) \
		$(CPPFLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -fno-strict-aliasing -mgeneral-regs-only -shared \
		-Wl,-z,now,-Bsymbolic-functions -o $@ $(filter %.c %.o,$^)

$(BENCH)/cost-model: BENCH_LTT = -L$(BENCH) -lltt-model -Wl,-rpath,$(abspath $(BENCH))
$(BENCH)/cost-model: selftests/bench/cost.c selftests/bench/tracers/typed.c $(BENCH)/libltt-model.so
	$(bench_link)

# The tracers in Rust are static libraries, and have libltt-user inside.
$(BENCH_RUST): BENCH_LTT = $(O)/rust/target/release/examples/lib$*.a -ldl -lm
$(BENCH_RUST): $(BENCH)/cost-%: selftests/bench/cost.c bench-rust-tracers
	$(bench_link)

.PHONY: bench-rust-tracers
bench-rust-tracers:
	@selftests/rust/cargo.sh build --quiet --release --workspace --examples

$(BENCH)/launch: selftests/bench/launch.c $(BENCH_DEPENDS)
	$(bench_link)

$(BENCH)/neighbour: selftests/bench/neighbour.c $(addprefix selftests/abi/,calls.c decode.c system.c) \
	$(wildcard selftests/abi/*.h) $(BENCH_DEPENDS)
	$(bench_link)

BENCH_FLAGS_ltt := -DLTT_USE_KERNEL
BENCH_FLAGS_lttng := -DBENCH_LTTNG

# As if installed: a run-time search path would add to the start-up.
$(BENCH)/hundred-%: BENCH_LTT = -L$(O)/lib -lltt-user
$(BENCH)/hundred-%: selftests/bench/hundred.c $(BENCH_DEPENDS)
	$(call bench_link,$(BENCH_FLAGS_$*))

TEST_PROGRAMS += $(addprefix $(BENCH)/,cost-loop cost-ioctl cost-typed wakeups-typed \
	wakeups-loop hundred-ltt)

.PHONY: bench bench-native bench-programs

bench-programs: all $(BENCH_PROGRAMS) $(BENCH_RUST)

bench bench-native:
	@tools/need-packages.sh $(BUILD_PACKAGES) $(shell cat selftests/bench/packages selftests/rust/packages)
	@$(MAKE) -s $(JOBS) bench-programs
	@selftests/bench/bench.sh $(if $(filter bench-native,$@),native,$(PARTS))
