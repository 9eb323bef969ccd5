# SPDX-License-Identifier: GPL-2.0
#
# A program and its probes, all built against real LTTng-UST, for `ltt record --lttng`.

UST_TEST := $(O)/selftests/ust
UST_TEST_PROGRAMS := $(addprefix $(UST_TEST)/,program program-inline program-pinned \
	probes.so probes-second.so probes-future.so probes-other.so)
UST_TEST_CC = mkdir -p $(@D) && gcc -O2 -Wall -Werror -Iselftests/ust -o $@ $< $(UST_TEST_FLAGS)

$(UST_TEST)/program-inline: UST_TEST_FLAGS := -D_LGPL_SOURCE -llttng-ust-common
$(UST_TEST)/program-pinned: UST_TEST_FLAGS = -Wl,--no-as-needed -llttng-ust \
	-Wl,--disable-new-dtags,-rpath,$(shell pkg-config --variable=libdir lttng-ust)
$(UST_TEST)/probes-future.so: UST_TEST_FLAGS := -DMAJOR=99
$(UST_TEST)/probes-other.so: UST_TEST_FLAGS := -DOTHER_SIGNATURE

$(filter-out %.so,$(UST_TEST_PROGRAMS)): selftests/ust/program.c selftests/ust/probes.h
	$(UST_TEST_CC) -pthread

$(filter %.so,$(UST_TEST_PROGRAMS)): selftests/ust/probes.c selftests/ust/probes.h
	$(UST_TEST_CC) -shared -fPIC -llttng-ust

TEST_PROGRAMS += $(UST_TEST_PROGRAMS)
