#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0
"""Usage: why_model.py FIRST_SEED COUNT

Holds `ltt stats` against a simulated machine, which knows what each thread did in every
nanosecond, and so needs none of ltt's rules. Its spans nest, recurse and overlap.

Each run is checked whole, and then with some events lost or overwritten. There ltt may call
any time unknown, but must never claim more of anything than is true. Prints each difference.
"""
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

CPUS, THREADS, TICKS = 2, 4, 1500
CALLS = {0: "read", 74: "fsync", 202: "futex"}
Part = tuple[Any, ...]
Line = tuple[int, int, str]


@dataclass
class Span:
    name: str
    number: int
    tid: int
    begin: int
    end: int = 0


@dataclass
class Thread:
    tid: int
    state: str = "runnable"
    call: str = ""
    next: int = 0
    since: int = 0
    ticks: dict[int, Part] = field(default_factory=dict)
    nested: list[Span] = field(default_factory=list)
    jobs: list[Span] = field(default_factory=list)


def task(tid: int) -> str:
    return f"t/1/{tid}" if tid else "idle"


class Machine:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.threads = {tid: Thread(tid) for tid in range(1, THREADS + 1)}
        self.running = [0] * CPUS
        self.history = [list(self.running)]
        self.lines: list[Line] = []
        self.spans: list[Span] = []
        self.now = 0
        for self.now in range(1, TICKS):
            self.step(self.random.randrange(CPUS))
            self.history.append(list(self.running))

    def log(self, cpu: int, tid: int, text: str) -> None:
        self.lines.append((self.now, cpu, f"{task(tid)} {text}"))

    def settle(self, thread: Thread, part: Part, state: str) -> None:
        thread.ticks.update(dict.fromkeys(range(thread.since, self.now), part))
        thread.since, thread.state = self.now, state

    def switch(self, cpu: int, sleeps: bool) -> None:
        ready = [tid for tid, thread in self.threads.items() if thread.state == "runnable"]
        old, new = self.running[cpu], self.random.choice(ready + [0])
        if old:
            number = self.random.choice(list(CALLS))
            why = f"call={number}" if sleeps else "reason=preempted"
            self.log(cpu, old, f"!off_cpu {why} next={task(new)}")
            self.settle(self.threads[old], ("running",), "blocked" if sleeps else "runnable")
            self.threads[old].call, self.threads[old].next = CALLS[number], 0 if sleeps else new
        if new:
            self.log(cpu, new, f"!on_cpu prev={task(old)}")
            thread = self.threads[new]
            for tick in range(thread.since, self.now):
                thread.ticks[tick] = ("runnable", self.history[tick][cpu] or thread.next)
            thread.since, thread.state = self.now, "running"
        self.running[cpu] = new

    def wake(self, cpu: int) -> None:
        thread = self.threads[self.random.randint(1, THREADS)]
        waker = self.random.choice([self.running[cpu], 0])
        if thread.state == "blocked":
            self.log(cpu, thread.tid, f"!wakeup waker={task(waker) if waker else 'interrupt'}")
            inside = self.threads[waker].nested if waker else []
            self.settle(thread, ("blocked", thread.call, waker, inside[-1].number if inside else 0),
                        "runnable")

    def mark(self, cpu: int, thread: Thread) -> None:
        is_job = self.random.random() < 0.3
        spans = thread.jobs if is_job else thread.nested
        if self.random.randrange(5) < len(spans):
            span = spans.pop(self.random.randrange(len(spans)) if is_job else -1)
            span.end = self.now
            self.settle(thread, ("running",), "running")
            self.log(cpu, thread.tid, f"{span.name}_end n={span.number}")
            return
        name = "m:job" if is_job else self.random.choice(["m:a", "m:b"])
        spans.append(Span(name, len(self.spans) + 1, thread.tid, self.now))
        self.spans.append(spans[-1])
        self.log(cpu, thread.tid, f"{name}_begin n={len(self.spans)}")

    def step(self, cpu: int) -> None:
        choice = self.random.random()
        if choice < 0.15:
            self.switch(cpu, self.random.random() < 0.5)
        elif choice < 0.35:
            self.wake(cpu)
        elif choice < 0.7 and self.running[cpu]:
            self.mark(cpu, self.threads[self.running[cpu]])

    def truth(self, tid: int, begin: int, end: int) -> Counter[Part]:
        return Counter(self.threads[tid].ticks[tick] for tick in range(begin, end))

    def damaged(self) -> list[Line]:
        """The lines without a few short runs of one CPU's, and without CPU 0's first ones."""
        start = self.random.randrange(1, TICKS // 5)
        lines = [(start, 0, "overwrite 9")]
        lines += [line for line in self.lines if line[1] or line[0] >= start]
        for begin in self.random.sample(range(start + 1, TICKS), 4):
            cpu, end = self.random.randrange(CPUS), begin + self.random.randrange(1, 40)
            lines = [line for line in lines if line[1] != cpu or not begin <= line[0] <= end]
            lines.append((end, cpu, "lose 1"))
        return sorted(lines, key=lambda line: line[0])


def stats(lines: list[Line]) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([Path(__file__).with_name("raw_trace.py"), f"{folder}/t", "--sched"],
                       input="".join("%d %d %s\n" % line for line in lines), text=True, check=True)
        text = subprocess.check_output(["ltt", "stats", "--json", "-n", "1000", "--span",
                                        "m:job_begin,m:job_end,n", f"{folder}/t"])
    return [row for row in map(json.loads, text.splitlines()) if row["type"] == "span"]


def claims(row: dict[str, Any]) -> Counter[Part]:
    """What ltt names in full. A cause's shorter forms count too."""
    parts: Counter[Part] = Counter({(state,): row[f"{state}_ns"]
                                    for state in ("running", "runnable", "blocked")})
    for wait in row["behind"]:
        if wait["task"]:
            parts["runnable", wait["task"].get("tid", 0)] += wait["total_ns"]
    for wait in row["blocked_in"]:
        cause = [wait["call"]] if wait["call"] != "other" else []
        if waker := wait["woken_by"]:
            cause.append(waker.get("tid", 0))
            if waker.get("span") and waker["span"]["fields"]:
                cause.append(waker["span"]["fields"]["n"])
        for length in range(1, len(cause) + 1):
            parts[("blocked", *cause[:length])] += wait["total_ns"]
    return +parts


def with_shorter_forms(truth: Counter[Part]) -> Counter[Part]:
    parts: Counter[Part] = Counter()
    for part, ticks in truth.items():
        for length in range(1, len(part) + 1 - (part[3:] == (0,))):
            parts[part[:length]] += ticks
    return parts


def differences(row: dict[str, Any], total: int, truth: Counter[Part],
                is_whole: bool) -> Iterator[str]:
    said, real = claims(row), with_shorter_forms(truth)
    if sum(row[f"{state}_ns"] for state in ("running", "runnable", "blocked", "unknown")) != total:
        yield "the parts do not add up"
    for key, state in (("blocked_in", "blocked_ns"), ("behind", "runnable_ns")):
        times = [wait["total_ns"] for wait in row[key]]
        if sum(times) != row[state] or times != sorted(times, reverse=True):
            yield f"{key} is {times}"
    if said - real:
        yield f"it claims {said - real}"
    is_capped = any("rest" in wait for wait in row["blocked_in"]) or "count" in row
    missing = [part for part in real - said if len(part) == 1 or not is_capped]
    if is_whole and missing:
        yield f"it misses {missing}"


def check(machine: Machine, lines: list[Line], tally: Counter[str]) -> Iterator[str]:
    is_whole = lines is machine.lines
    for kind in stats(lines):
        ticks: Counter[tuple[int, int]] = Counter()
        for row in kind["slowest"]:
            # After a loss, an end may have been paired with another span's beginning.
            span = machine.spans[row["fields"]["n"] - 1]
            end = machine.spans[row["end_fields"]["n"] - 1].end
            truth = machine.truth(span.tid, span.begin, end)
            yield from (f"{span}: {text}"
                        for text in differences(row, row["duration_ns"], truth, is_whole))
            ticks.update((span.tid, tick) for tick in range(span.begin, end))
            tally["unknown" if row["unknown_ns"] else "known" if is_whole else "kept"] += 1
        truth = Counter()
        for (tid, tick), count in ticks.items():
            truth[machine.threads[tid].ticks[tick]] += count if kind["name"] == "m:job" else 1
        yield from (f"{kind['name']}: {text}"
                    for text in differences(kind, kind["total_ns"], truth, is_whole))


def main(first: int, count: int) -> None:
    tally: Counter[str] = Counter()
    for seed in range(first, first + count):
        machine = Machine(seed)
        for lines in (machine.lines, machine.damaged()):
            for text in check(machine, lines, tally):
                print(f"seed {seed}: {text}")
    if min(tally["known"], tally["kept"], tally["unknown"]) < 10 * count:
        print(f"too few spans were compared: {tally}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
