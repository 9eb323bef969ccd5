# SPDX-License-Identifier: GPL-2.0
#
# Each folder is a program written for LTTng-UST. Each variant builds them its own
# way, and "real" builds them against LTTng itself, to compare the others with.

LTTNG_TEST_IN := selftests/lttng
LTTNG_TEST_OUT := $(O)/selftests/lttng
LTTNG_TEST_STRICT := -O2 -Wall -Wextra -Wpedantic -Wshadow -Wcast-qual -Wundef -Werror

lttng_cc_real := gcc -w -DWITH_REAL_LTTNG
lttng_cxx_real := g++ -w
lttng_cc_gcc := gcc -std=c11 $(LTTNG_TEST_STRICT) -Wstrict-prototypes -Wmissing-prototypes
lttng_cxx_gcc := g++ -std=c++11 $(LTTNG_TEST_STRICT)
lttng_cc_clang := clang $(LTTNG_TEST_STRICT) -Wno-gnu-zero-variadic-macro-arguments
lttng_cxx_clang := clang++ -std=c++17 $(LTTNG_TEST_STRICT) -Wno-gnu-zero-variadic-macro-arguments
lttng_cc_g++ := $(lttng_cxx_gcc) -O0 -x c++
lttng_cc_clang++ := $(lttng_cxx_clang) -O0 -x c++
lttng_cc_static := $(lttng_cc_gcc) -flto -static -ffunction-sections -fdata-sections \
	-Wl,--gc-sections,-z,start-stop-gc

# In a recipe, where the stem is the variant
lttng_config = $(if $(filter real,$*),pkg-config lttng-ust,pkg-config $(LTTNG_PC))
lttng_flags = -I$(LTTNG_TEST_IN) $$($(lttng_config) --cflags)
lttng_libs = -x none $$($(lttng_config) --libs)
lttng_sources = $(filter %.c %.cpp,$^)
lttng_cc = mkdir -p $(@D) && $(lttng_cc_$*) $(lttng_flags) -o $@
lttng_cxx = mkdir -p $(@D) && $(lttng_cxx_$*) $(lttng_flags) -o $@

# $(call lttng_inputs,folder)
lttng_inputs = $(wildcard $(LTTNG_TEST_IN)/$1/*.h) $(LTTNG_HEADERS) $(LTTNG_PC) $(LIBLTT_STATIC) \
	$(wildcard libltt-user/include/ltt/*.h libltt-user/include/ltt/internal/*.h) \
	$(LTTNG_TEST_IN)/build.mk

define lttng_simple_program
$(LTTNG_TEST_OUT)/%/$1: $(wildcard $(LTTNG_TEST_IN)/$1/*.c) $(call lttng_inputs,$1)
	$$(lttng_cc) $$(lttng_sources) $$(lttng_libs)
endef
$(foreach p,fields filters messages mixed qemu tor,$(eval $(call lttng_simple_program,$p)))

$(LTTNG_TEST_OUT)/%/cxx: $(LTTNG_TEST_IN)/cxx/main.cpp $(call lttng_inputs,cxx)
	$(lttng_cxx) $< $(lttng_libs)

$(LTTNG_TEST_OUT)/%/qt: $(wildcard $(LTTNG_TEST_IN)/qt/*.cpp) $(call lttng_inputs,qt)
	$(lttng_cxx) $(lttng_sources) $(lttng_libs)

$(LTTNG_TEST_OUT)/%/habits: $(wildcard $(LTTNG_TEST_IN)/habits/*.c) $(call lttng_inputs,habits)
	$(lttng_cc).so -shared -fPIC -fvisibility=hidden $(LTTNG_TEST_IN)/habits/tp.c $(lttng_libs)
	$(lttng_cc) $(LTTNG_TEST_IN)/habits/main.c -x none $(abspath $@).so $(lttng_libs)

$(LTTNG_TEST_OUT)/%/classes: $(wildcard $(LTTNG_TEST_IN)/classes/*.c) $(call lttng_inputs,classes)
	$(lttng_cc)-base.o -c $(LTTNG_TEST_IN)/classes/base.c
	$(lttng_cc)-derived.o -c $(LTTNG_TEST_IN)/classes/derived.c
	rm -f $@.a && gcc-ar rc $@.a $@-derived.o $@-base.o
	$(lttng_cc) $(LTTNG_TEST_IN)/classes/main.c -x none $@.a $(lttng_libs)

$(LTTNG_TEST_OUT)/%/ros2: $(wildcard $(LTTNG_TEST_IN)/ros2/*.c) $(call lttng_inputs,ros2)
	$(lttng_cc).so -shared -fPIC -fvisibility=hidden $(LTTNG_TEST_IN)/ros2/tp.c $(lttng_libs)
	$(lttng_cc) $(LTTNG_TEST_IN)/ros2/main.c -x none $(abspath $@).so

$(LTTNG_TEST_OUT)/%/ceph: $(wildcard $(LTTNG_TEST_IN)/ceph/*.c*) $(call lttng_inputs,ceph)
	$(lttng_cc).so -shared -fPIC $(LTTNG_TEST_IN)/ceph/tp.c $(lttng_libs)
	$(lttng_cxx) $(LTTNG_TEST_IN)/ceph/main.cpp -ldl

$(LTTNG_TEST_OUT)/%/limits: $(wildcard $(LTTNG_TEST_IN)/limits/*.c*) $(call lttng_inputs,limits)
	$(lttng_cc).so -shared -fPIC $(LTTNG_TEST_IN)/limits/tp.c $(lttng_libs)
	$(lttng_cc)-other.so -shared -fPIC -DOTHER_BUILD $(LTTNG_TEST_IN)/limits/tp.c $(lttng_libs)
	$(lttng_cxx)-plugin.so -shared -fPIC $(LTTNG_TEST_IN)/limits/main.cpp
	$(lttng_cxx) $(LTTNG_TEST_IN)/limits/main.cpp -ldl

$(LTTNG_TEST_OUT)/runtime_host: $(LTTNG_TEST_IN)/runtime_host.c $(LTTNG_HEADERS) $(LTTNG_PC) \
		$(KSELFTEST_HARNESS)
	@mkdir -p $(@D)
	gcc -O2 -Wall -Wextra -Werror $(TEST_CPPFLAGS) -o $@ $< $$(pkg-config --cflags --libs $(LTTNG_PC))

LTTNG_TEST_ALL := ceph classes cxx fields habits messages qemu qt ros2 tor
LTTNG_TEST_PROGRAMS := $(addprefix $(LTTNG_TEST_OUT)/, \
	$(foreach variant,real gcc clang,$(addprefix $(variant)/,$(LTTNG_TEST_ALL))) \
	$(foreach variant,g++ clang++,$(addprefix $(variant)/,classes fields messages ros2)) \
	$(addprefix static/,classes fields messages) g++/habits gcc/limits gcc/mixed \
	real/filters gcc/filters)

TEST_PROGRAMS += $(LTTNG_TEST_PROGRAMS) $(LTTNG_TEST_OUT)/runtime_host
