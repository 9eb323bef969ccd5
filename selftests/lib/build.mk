# SPDX-License-Identifier: GPL-2.0
#
# The same few sources, built in many ways. A warning is an error here, since the
# headers promise that there is none.

LIB_OUT := $(O)/selftests/lib
LIB_SRC := selftests/lib/programs
LIB_NEEDS := $(LIBLTT_SHARED) $(LIBLTT_STATIC) $(wildcard $(LIB_SRC)/*.h $(LIB_SRC)/*.hpp \
	libltt-user/include/ltt/*.h libltt-user/include/ltt/internal/*.h)
LIB_WARNINGS := -Wall -Wextra -Werror
LIB_KERNEL := $(LIBLTT_CPPFLAGS) -DLTT_USE_KERNEL
LIB_LTO := -O2 -fPIC -flto -ffunction-sections -fdata-sections -Wl,--gc-sections,-z,start-stop-gc
LIB_FIELDS := $(LIB_SRC)/fields.c $(LIB_SRC)/fields_probes.c
LIB_CXX := $(LIB_SRC)/cxx.cpp $(LIB_SRC)/cxx_other.cpp

# $(call lib_program,name,sources,compiler and flags[,libraries])
define lib_rule
$(LIB_OUT)/$1: $2 $(LIB_NEEDS)
	@mkdir -p $$(@D)
	$3 $(LIB_WARNINGS) -o $$@ $2 $4
TEST_PROGRAMS += $(LIB_OUT)/$1
endef
lib_program = $(eval $(call lib_rule,$1,$2,$3,$4))
lib_traced = $(call lib_program,$1,$2,$3 $(LIB_KERNEL),$(LIBLTT_LIBS))

LIB_CC = $(CC) -std=gnu11 -D_GNU_SOURCE= $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)

$(call lib_traced,fields,$(LIB_FIELDS),$(LIB_CC))
$(call lib_traced,fields-reversed,$(word 2,$(LIB_FIELDS)) $(word 1,$(LIB_FIELDS)),gcc -O0 -no-pie)
$(call lib_traced,fields-static,$(LIB_FIELDS),gcc -std=c11 -static $(LIB_LTO))
$(call lib_traced,fields-clang,$(LIB_FIELDS),clang -std=c11 $(LIB_LTO))
$(call lib_traced,fields-g++,$(LIB_FIELDS),g++ -std=c++17 -O2 -fstack-protector-strong)
$(call lib_traced,fields-clang++,$(LIB_FIELDS),clang++ -std=c++17 -O0 -x c++)
$(call lib_traced,cxx-g++,$(LIB_CXX),g++ -std=c++17 $(LIB_LTO))
$(call lib_traced,cxx-clang++,$(LIB_CXX),clang++ -std=c++17 $(LIB_LTO))
$(call lib_traced,inline-gcc,$(LIB_SRC)/inline.c,gcc -std=c11 -O1)
$(call lib_traced,inline-clang++,$(LIB_SRC)/inline.c,clang++ -std=c++17 -O0 -x c++)

$(call lib_traced,requests-epoll,$(LIB_SRC)/epoll.c,$(LIB_CC))
$(call lib_traced,requests-fibres-gcc,$(LIB_SRC)/fibres.c,$(LIB_CC))
$(call lib_traced,requests-fibres-clang,$(LIB_SRC)/fibres.c,clang -D_GNU_SOURCE -O2)
$(call lib_traced,requests-coroutines-g++,$(LIB_SRC)/coroutines.cpp,g++ -std=c++20 -O2 -pthread)
$(call lib_traced,requests-coroutines-clang++,$(LIB_SRC)/coroutines.cpp,clang++ -std=c++20 -O2 -pthread)

$(call lib_traced,processes,$(LIB_SRC)/processes.c,$(LIB_CC) -static -pthread)
$(call lib_traced,payloads,$(LIB_SRC)/payloads.c,$(LIB_CC))
$(call lib_traced,steps,$(LIB_SRC)/steps.c,gcc -D_GNU_SOURCE -O2)
$(call lib_traced,plugin-a.so,$(LIB_SRC)/plugin.c,$(LIB_CC) -shared -fPIC)
$(call lib_traced,plugin-b.so,$(LIB_SRC)/plugin.c,clang -shared -fPIC)
$(call lib_traced,new,$(LIB_SRC)/plugin.c,$(LIB_CC) -DNEW)
$(call lib_program,loader,$(LIB_SRC)/loader.c,$(LIB_CC) -Iuapi,-ldl)

# With the one command that the manual gives.
$(call lib_program,old,$(LIB_SRC)/plugin.c,cc -DLTT_USE_KERNEL, \
	$$$$(PKG_CONFIG_PATH=$(dir $(LIBLTT_PC)) pkg-config --cflags --libs ltt-user))
$(LIB_OUT)/old: $(LIBLTT_PC)

$(call lib_traced,calls_test,selftests/lib/calls_test.c,$(LIB_CC) $(TEST_CPPFLAGS) -O0)
$(call lib_traced,descriptor_test,selftests/lib/descriptor_test.c,$(LIB_CC) $(TEST_CPPFLAGS) -pthread)
$(LIB_OUT)/calls_test $(LIB_OUT)/descriptor_test: $(KSELFTEST_HARNESS) selftests/lib/harness.h
$(LIB_OUT)/descriptor_test: selftests/abi/pin.h

# All 16 choices of back ends: backends, backends-KERNEL, ..., backends-KERNEL-DEBUG-USDT-LTTNG.
# Each links only the libraries that its choice is documented to need.
lib_with = $1 $(addsuffix -$2,$1)
LIB_CHOICES := $(call lib_with,$(call lib_with,$(call lib_with,$(call \
	lib_with,backends,KERNEL),DEBUG),USDT),LTTNG)
$(foreach name,$(LIB_CHOICES),$(call lib_program,$(name),$(LIB_SRC)/backends.c, \
	gcc -std=c11 -O1 $(LIBLTT_CPPFLAGS) $(subst -, -DLTT_USE_,$(name:backends%=%)), \
	$(if $(findstring KERNEL,$(name)),$(LIBLTT_LIBS)) \
	$(if $(findstring LTTNG,$(name)),-llttng-ust)))

LIB_MANY := $(foreach n,0 1 2 3 4,$(LIB_OUT)/many$(n).o)
$(LIB_MANY): $(LIB_OUT)/many%.o: $(LIB_SRC)/many.awk $(LIB_NEEDS)
	@mkdir -p $(@D)
	awk -v part=$* -f $< | clang $(LIB_WARNINGS) $(LIB_KERNEL) -x c -c -o $@ -
$(call lib_traced,many-400,$(LIB_SRC)/many.c $(firstword $(LIB_MANY)),$(LIB_CC))
$(call lib_traced,many-2000,$(LIB_SRC)/many.c $(LIB_MANY),$(LIB_CC))

# With 32 bits of address randomisation, a PIE sometimes lands on AddressSanitizer's heap.
$(call lib_program,fuzz_elf,$(LIB_SRC)/fuzz_elf.c libltt-user/src/encode.c \
	$(addprefix tools/ltt/,sink/event_list.c sink/render.c source/elf.c source/sites.c \
		raw/schema.c event/event.c $(patsubst %,base/%.c,alloc error map message outbuf text)), \
	clang -std=gnu11 -O1 -g -no-pie $(LTT_CPPFLAGS) -fsanitize=fuzzer -fsanitize=address \
		-fsanitize=undefined -fno-sanitize-recover=all,$(LIBELF_LIBS))
$(LIB_OUT)/fuzz_elf: $(wildcard tools/ltt/*/*.h)
