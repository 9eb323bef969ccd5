# SPDX-License-Identifier: MIT
"""Events, spans and counters for the ltt tracer.

    ltt.mark("cache:miss", key="colour", size=64)
    with ltt.span("http:request", id=7):
        ltt.counter("queue:depth", 3)
    logging.getLogger().addHandler(ltt.Handler())

Record them with "ltt record -- python3 PROGRAM". Where the kernel has no ltt, they do nothing.
"""

from ._handler import Handler
from ._ltt import counter, enabled, mark, span

__all__ = ["Handler", "counter", "enabled", "mark", "span"]
