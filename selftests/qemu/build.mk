# SPDX-License-Identifier: GPL-2.0

# 6.12's harness includes its neighbour, kselftest.h.
$(KSELFTEST_HARNESS):
	@mkdir -p $(@D)
	@source=$$(selftests/qemu/fetch.sh source linux-source-6.12) && \
		cp "$$source"/tools/testing/selftests/kselftest.h \
		   "$$source"/tools/testing/selftests/kselftest_harness.h $(@D)
