# SPDX-License-Identifier: GPL-2.0
"""What ltt may cost."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

Figures = dict[str, float]

RELATIONS = {"<=": operator.le, ">=": operator.ge}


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


def kib(measure: str, bound: float, figure: str) -> Target:
    return Target(measure, "<=", bound, (figure,), lambda size: size / 1024)


TARGETS = (
    above("by device: instructions above an empty ioctl", 250, "device/typed/16", "device/ioctl/0"),
    ratio("by device: ratio to LTTng-UST", 0.70, "device/typed/16", "device/lttng/16"),
    ratio("by device, no TSC: ratio to LTTng-UST", 0.55, "no-tsc/typed/16", "no-tsc/lttng/16"),
    above("by syscall: instructions above getppid", 200, "syscall/typed/16", "syscall/getppid/0"),
    ratio("by syscall: ratio to user_events", 0.30, "syscall/typed/16", "syscall/user_events/16"),
    # Rounded, since the fraction is the timer's interrupts.
    Target("disabled: instructions", "<=", 3, ("device/disabled/16", "device/loop/0"),
           lambda disabled, loop: round(disabled - loop)),
    ratio("writer, recorder and file: ratio to LTTng", 0.75,
          "device/total-typed/16", "device/total-lttng/16"),
    # One more link in a hash chain is half a percent.
    ratio("ten times the processes, facilities and traces: ratio", 1.01,
          "device/crowd10/16", "device/crowd1/16"),
    *(Target(f"two {writers} by {way}: ratio to one's emulated rate", ">=", 1.7,
             (f"pair-{way}/{writers}",))
      for way in ("device", "syscall") for writers in ("processes", "threads")),
    Target("bytes per event in the kernel's buffer", "<=", 32, ("device/event-bytes",)),
    Target("start-up with 100 events: ratio to what LTTng-UST adds", "<=", 0.1,
           ("device/startup/ltt", "device/startup/lttng", "device/startup/none"),
           lambda ours, theirs, neither: (ours - neither) / (theirs - neither)),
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
