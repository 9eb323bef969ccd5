#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# libFuzzer on the module's collecting loop. The seeds are sound lanes, one of them full.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

runs=100000
[ -z "${LTT_LONG-}" ] || runs=5000000

mkdir corpus
/usr/bin/python3 -B - <<'PYTHON'
import struct

for name, sizes in ("few", (0, 1, 16, 17, 3)), ("full", [16] * 146), ("large", (1024, 3016)):
    with open(f"corpus/{name}", "wb") as seed:
        seed.write(struct.pack("<Q4I3B5x", 1 << 31, 2**32 - 500, 10, 9000, 7, 0xf6, 9, 0x20))
        for i, size in enumerate(sizes):
            seed.write(struct.pack("<3I", 50 * i, 1 + i // 4 % 3, i % 5 << 17 | size))
            seed.write(bytes([i + 1]) * (size + -size % 4))
PYTHON

check "$runs lanes give no report, and what a plain walk gives" \
	"$LTT_BUILD/selftests/lanes/fuzz_collect" -seed=1 -runs=$runs -max_len=4200 -verbosity=0 \
	-reload=0 corpus
tap_done
