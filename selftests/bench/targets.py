# SPDX-License-Identifier: GPL-2.0
"""What ltt may cost."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

Figures = dict[str, float]

RELATIONS = {"<=": operator.le, ">=": operator.ge}

# The ways in which two writers are measured, and how their figures begin
PAIRS = {"lane": "pair-device/lane", "device": "pair-device/call", "syscall": "pair-syscall/call"}

# The scopes in which --sched is measured, by the names of their figures
SCHED_SCOPES = {"process": "-p", "all": "-a", "own": "-p, no root", "user": "-u, no root",
                "cgroup": "--cgroup, no root"}

# What another user does while a fork is timed, by the names of the figures
NEIGHBOURS = {"start": "starts and stops", "start-four": "does so in four threads",
              "start-large": "does so, 65,536 events", "start-many": "does so, 10,000 facilities",
              "register-large": "registers 1 MiB", "register-new": "registers new facilities",
              "set": "sets rules"}


@dataclass(frozen=True)
class Target:
    measure: str
    relation: str
    bound: float
    inputs: tuple[str, ...]  # the figures that `compute` takes
    compute: Callable[..., float] = float


@dataclass(frozen=True)
class Verdict:
    measure: str
    value: float
    relation: str
    bound: float
    met: bool


def above(measure: str, bound: float, ours: str, floor: str) -> Target:
    return Target(measure, "<=", bound, (ours, floor), operator.sub)


def ratio(measure: str, bound: float, ours: str, theirs: str) -> Target:
    return Target(measure, "<=", bound, (ours, theirs), operator.truediv)


def cheapest(measure: str, bound: float, ours: str, builds: tuple[str, ...]) -> Target:
    """A ratio to whichever of a peer's builds costs least."""
    return Target(measure, "<=", bound, (ours, *builds), lambda cost, *peers: cost / min(peers))


def added_ratio(ours: float, theirs: float, neither: float) -> float:
    return (ours - neither) / (theirs - neither)


def lttng(machine: str, size: int = 16, prefix: str = "") -> tuple[str, ...]:
    return tuple(f"{machine}/{prefix}{build}/{size}" for build in ("lttng", "lttng_inline"))


def kib(measure: str, bound: float, figure: str) -> Target:
    return Target(measure, "<=", bound, (figure,), lambda size: size / 1024)


TARGETS = (
    Target("by lane: instructions", "<=", 140, ("device/lane/16",)),
    cheapest("by lane: ratio to LTTng-UST", 0.125, "device/lane/16", lttng("device")),
    cheapest("by lane, with a 64-byte string: ratio to LTTng-UST", 0.25, "device/lane/81",
             lttng("device", 81)),
    *(cheapest(f"a built LTTng program{label}: ratio to LTTng-UST", 0.35, f"device/{row}/{size}",
               lttng("device", size))
      for label, row, size in (("", "built", 16), (", with _LGPL_SOURCE", "built_inline", 16),
                               (", with a 64-byte string", "built", 81))),
    cheapest("by lane, native model: ratio to LTTng-UST's time", 0.2, "model/lane/16",
             lttng("model")),
    ratio("by lane, native model: ratio to reading the counter", 2.5, "model/lane/16",
          "model/counter/0"),
    *(Target(f"by lane, four for each wake-up, {label}: instructions", "<=", 280,
             (f"device/wakeup/lane/{kind}", f"device/wakeup/disabled/{kind}"),
             lambda on, off: (on - off) / 4)
      for kind, label in (("threads", "by a writer"), ("alone", "by another program"))),
    above("a switch between untraced threads, with lanes: instructions", 80,
          "device/wakeup/untraced-lanes/threads", "device/wakeup/untraced/threads"),
    Target("the same while no trace allows lanes", "<=", 0,
           ("device/wakeup/untraced-no-lanes/threads", "device/wakeup/untraced/threads"),
           lambda traced, plain: round(traced - plain)),
    *(Target(f"a switch, --sched {option}: ratio to ftrace", "<=", 1,
             (f"device/sched/{scope}", "device/sched/ftrace", "device/sched/none"), added_ratio)
      for scope, option in SCHED_SCOPES.items()),
    above("the same between untraced threads: instructions", 120, "device/sched/untraced",
          "device/sched/none"),
    Target("a busy process's lanes, on one CPU: KiB", "<=", 4, ("device/lane-kib/busy",)),
    Target("a quiet process's lanes: KiB", "<=", 0, ("device/lane-kib/quiet",)),
    above("by device: instructions above an empty ioctl", 250, "device/typed/16", "device/ioctl/0"),
    cheapest("by device: ratio to LTTng-UST", 0.70, "device/typed/16", lttng("device")),
    cheapest("by device, no TSC: ratio to LTTng-UST", 0.55, "no-tsc/typed/16", lttng("no-tsc")),
    above("by syscall: instructions above getppid", 200, "syscall/typed/16", "syscall/getppid/0"),
    cheapest("by syscall: ratio to user_events", 0.30, "syscall/typed/16",
             ("syscall/user_events/16", "syscall/user_events_write/16")),
    # Rounded, since the fraction is the timer's interrupts.
    Target("disabled: instructions", "<=", 3, ("device/disabled/16", "device/loop/0"),
           lambda disabled, loop: round(disabled - loop)),
    Target("Rust's macros, disabled: ratio to C's", "<=", 1.2,
           ("device/rust-disabled/16", "device/disabled/16", "device/loop/0"), added_ratio),
    *(Target(f"Rust's macros, {label}: ratio to C's", "<=", 1.2,
             (f"device/{ours}/{size}", f"device/{theirs}/{size}", "device/loop/0"), added_ratio)
      for label, ours, theirs, size in (("by lane", "rust-lane", "lane", 16),
                                        ("by lane, with a string", "rust-lane", "lane", 81),
                                        ("by device", "rust-call", "typed", 16),
                                        ("by device, with a string", "rust-call", "typed", 81))),
    cheapest("writer, recorder and file: ratio to LTTng", 0.33, "device/total-lane/16",
             lttng("device", prefix="total-")),
    # One more link in a hash chain is half a percent.
    ratio("ten times the processes, facilities and traces: ratio", 1.01,
          "device/crowd10/16", "device/crowd1/16"),
    # Where the control gains the full 2, this asks for 1.7.
    *(Target(f"two {writers} by {way}: gain, as a share of getppid's", ">=", 0.85,
             (f"{figure}/{writers}", f"{figure}/{writers}/control"), operator.truediv)
      for way, figure in PAIRS.items() for writers in ("processes", "threads")),
    *(Target(f"fork on {kernel}, another user {label}: ratio", "<=", 2, (f"fork-{kernel}/{kind}",))
      for kernel in ("6.1", "6.12") for kind, label in NEIGHBOURS.items()),
    Target("bytes per event in the kernel's buffer", "<=", 32, ("device/event-bytes",)),
    Target("start-up with 100 events: ratio to what LTTng-UST adds", "<=", 0.1,
           ("device/startup/ltt", "device/startup/lttng", "device/startup/none"), added_ratio),
    Target("start-up: threads", "<=", 0, ("device/threads/ltt",)),
    Target("kernel memory per registered process: KiB", "<=", 16,
           ("device/process-bytes/ltt", "device/process-bytes/none"),
           lambda ours, without: (ours - without) / 1024),
    kib("recorder's memory after 30,000 events: MiB", 8, "device/recorder-kib/1"),
    kib("recorder's memory after 1,100,000 events: MiB", 8, "device/recorder-kib/100"),
    kib("text of libltt-user.so: KiB", 16, "host/text/library"),
    kib("text of ltt.ko: KiB", 48, "host/text/module"),
)


def judge(figures: Figures) -> list[Verdict]:
    """Leaves out the targets whose figures were not taken."""
    verdicts = []
    for target in TARGETS:
        if all(name in figures for name in target.inputs):
            value = target.compute(*(figures[name] for name in target.inputs))
            met = RELATIONS[target.relation](value, target.bound)
            verdicts.append(Verdict(target.measure, value, target.relation, target.bound, met))
    return verdicts
