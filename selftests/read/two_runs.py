#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0
"""Usage: two_runs.py PAIRS REQUESTS FACTOR SHAPE...

Makes seeded pairs of traces, and prints how many of them `ltt diff` finds to differ.
A request has two steps. In the second run, one of them takes so much longer that the whole
takes FACTOR times as long, on average. The pairs take turns at the shapes.
"""
import json
import math
import random
import subprocess
import sys
from pathlib import Path
from typing import Callable, Iterator

from raw_trace import Trace

Shape = Callable[[random.Random], Iterator[float]]


def independent(draw: Callable[[random.Random], float]) -> Shape:
    def shape(rng: random.Random) -> Iterator[float]:
        while True:
            yield draw(rng)
    return shape


def drifting(rng: random.Random) -> Iterator[float]:
    """Each is much like the one before, as on a machine whose load comes and goes."""
    level = rng.gauss(0, 0.3)
    while True:
        level = 0.9 * level + rng.gauss(0, 0.3 * math.sqrt(1 - 0.9**2))
        yield math.exp(level)


SHAPES: dict[str, Shape] = {
    "lognormal": independent(lambda rng: rng.lognormvariate(0, 0.5)),
    "exponential": independent(lambda rng: rng.expovariate(1)),
    "pareto": independent(lambda rng: rng.paretovariate(1.5)),
    "bimodal": independent(lambda rng: rng.gauss(50 if rng.random() < 0.02 else 1, 0.1)),
    "drifting": drifting,
}


def write(folder: Path, durations: Iterator[float], requests: int, factor: float) -> None:
    trace, time = Trace(), 0
    for _ in range(requests):
        ns = 10_000 * next(durations)
        for name, gap in (("request_begin", 100), ("parse_begin", 0), ("parse_end", ns / 2),
                          ("query_begin", 0), ("query_end", ns * (factor - 0.5)),
                          ("request_end", 0)):
            time += round(gap)
            trace.add_line(f"{time} 0 a/1/1 t:{name}")
    folder.mkdir(exist_ok=True)
    (folder / "facilities").write_bytes(trace.facilities_file("alpha", 0, 0))
    (folder / "cpu0").write_bytes(b"".join(trace.cpu_file(0, 1)))


def main(pairs: int, requests: int, factor: float, shapes: list[str]) -> None:
    alarms = 0
    for seed in range(pairs):
        rng, shape = random.Random(seed), SHAPES[shapes[seed % len(shapes)]]
        write(Path("before"), shape(rng), requests, 1)
        write(Path("after"), shape(rng), requests, factor)
        lines = subprocess.check_output(["ltt", "diff", "--json", "before", "after"]).splitlines()
        rows = [json.loads(line) for line in lines]
        assert len(rows) == 3 and all(row["after"]["count"] == requests for row in rows), rows
        alarms += any(row["beyond_noise"] for row in rows
                      if factor == 1 or row["name"] == "t:request")
    print(alarms)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), sys.argv[4:])
