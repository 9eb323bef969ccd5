# SPDX-License-Identifier: GPL-2.0
"""The part of bench.sh that runs in the guest, where a nanosecond is an instruction.

It runs under a trace that excludes off:*, and prints the figures and the targets.
"""

from __future__ import annotations

import logging
import os
import sys
import time
import timeit

import ltt  # noqa: F401 (for the statements)

BATCHES = 4
ROUNDS = 2000


def empty() -> None:
    pass


def empty_with_arguments(name: str, key: str, size: int) -> None:
    pass


def cost(statement: str, rounds: int = ROUNDS) -> float:
    """Of one round of a loop in a function, after a batch in which Python specialises it"""
    timer = timeit.Timer(statement, "key, size = 'colour', 64", time.monotonic_ns, globals())
    batches = []
    for _ in range(1 + BATCHES):
        batches.append(timer.timeit(rounds))
        time.sleep(0.05)  # the recorder's turn
    return sum(batches[1:]) / BATCHES / rounds


def first_uses() -> list[float]:
    """The cost of a new name, for each thousand of 10,000"""
    costs = []
    for thousand in range(10):
        names = [f"off:name{thousand}_{i}" for i in range(1000)]
        start = time.monotonic_ns()
        for name in names:
            ltt.mark(name, key="colour", size=64)
        costs.append((time.monotonic_ns() - start) / len(names))
        time.sleep(0.05)
    return costs


def judge(name: str, ratio: float, target: float) -> bool:
    print(f"{name:58}{ratio:8.3f}  <= {target:<5} {'met' if ratio <= target else 'MISSED'}")
    return ratio <= target


log = logging.getLogger("cache")
log.setLevel(logging.INFO)
log.addHandler(logging.FileHandler("log"))
os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))

loop = cost("pass")
statements = {
    "empty": "empty()",
    "the same arguments": "empty_with_arguments('off:miss', key=key, size=size)",
    "disabled": "ltt.mark('off:miss', key=key, size=size)",
    "disabled span": "with ltt.span('off:get', key=key, size=size): pass",
    "recorded": "ltt.mark('on:miss', key=key, size=size)",
    "recorded span": "with ltt.span('on:get', key=key, size=size): pass",
    "logging": "log.info('miss key=%s size=%d', key, size)",
}
costs = {name: cost(statement) - loop for name, statement in statements.items()}
defining = first_uses()

print(f"Instructions in Python {sys.version.split()[0]}, less the loop's {loop:.0f}")
for name, statement in statements.items():
    print(f"{statement:58}{costs[name]:8,.0f}")
print(f"{'the first use of a name, over 10,000':58}{sum(defining) / len(defining):8,.0f}")
print()
verdicts = [
    judge("Python, disabled mark: ratio to the cheaper empty call",
          costs["disabled"] / min(costs["empty"], costs["the same arguments"]), 1.5),
    judge("Python, recorded mark: ratio to logging to a file",
          costs["recorded"] / costs["logging"], 0.1),
    judge("Python, a new name: the tenth thousand to the first", defining[-1] / defining[0], 1.5),
]
with open("written", "w") as file:
    print((1 + BATCHES) * ROUNDS, file=file)
sys.exit(not all(verdicts))
