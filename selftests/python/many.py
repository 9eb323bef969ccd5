# SPDX-License-Identifier: GPL-2.0
"""Usage: many.py COUNT

Writes COUNT different spans, and then uses its first one again. Prints by how many KiB the
process grew during the last quarter.
"""

import contextlib
import resource
import sys

import ltt


def write(start: int, stop: int) -> int:
    for number in range(start, stop):
        with ltt.span(f"many:span{number}", number=number):
            pass
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


count = int(sys.argv[1])
before = write(0, count * 3 // 4)
print(write(count * 3 // 4, count) - before)
with contextlib.suppress(KeyError), ltt.span("many:span0", number=-1):
    raise KeyError
