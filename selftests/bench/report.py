# SPDX-License-Identifier: GPL-2.0
"""Turns the figures that bench.sh took into tables, verdicts, JSON and a chart."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

import chart
from targets import PAIRS, Figures, Verdict, judge

SIZES = {0: "0 B", 16: "16 B", 81: "string", 256: "256 B", 4096: "4096 B"}

MACHINES = {
    "device": "Instructions per event: Debian 6.1, TSC",
    "no-tsc": "Instructions per event: Debian 6.1, ACPI timer",
    "syscall": "Instructions per event: small 6.12, TSC",
    "wall": "Emulated nanoseconds per event: Debian 6.1, TSC",
    "model": "Nanoseconds per event on this machine: a MODEL",
    "native": "Nanoseconds per event on this machine",
}

CIRCUMSTANCES = {
    "all": "recorded with -a",
    "user": "recorded with -u",
    "cgroup": "recorded with --cgroup",
    "threaded": "in a program with threads",
    "mixed": "from two facilities in turn",
    "unprivileged": "recorded by an ordinary user",
    "two-traces": "in two traces",
    "crowd1": "among 100 processes",
    "crowd10": "among 1,000 processes",
}

ROWS = {
    "loop": "the empty loop, which all include",
    "getppid": "getppid",
    "ioctl": "empty ioctl",
    "counter": "reading the CPU's counter",
    "disabled": "ltt, disabled",
    "lane": "ltt, typed, by lane",
    "typed": "ltt, typed, by {way}",
    "untyped": "ltt, untyped, by {way}",
    "device": "ltt, untyped, by device",
    "lttng": "LTTng-UST, with pid and tid",
    "lttng_inline": "LTTng-UST, the same with _LGPL_SOURCE",
    "built": "LTTng-UST's program under ltt record --lttng",
    "built_inline": "the same program with _LGPL_SOURCE, likewise",
    "user_events": "user_events, by writev()",
    "user_events_write": "user_events, by write()",
    "marker": "trace_marker_raw",
    "usdt": "USDT under a uprobe",
    **{prefix + row: f"ltt, by {way}, {label}"
       for prefix, way in (("lane-", "lane"), ("", "call"))
       for row, label in CIRCUMSTANCES.items()},
    "rust-disabled": "Rust's mark!, disabled",
    "rust-lane": "Rust's mark!, by lane",
    "rust-call": "Rust's mark!, by {way}",
    **{f"layer{kind}-{row}": f"{what}, {label}"
       for kind, what in (("", "tracing's event"), ("-span", "half of tracing's span"))
       for row, label in (("disabled", "disabled"), ("shared", "off, beside others"),
                          ("lane", "by lane"))},
    "total-lane": "ltt, by lane, with its recorder",
    "total-typed": "ltt, by call, with its recorder",
    "total-lttng": "LTTng-UST, with its consumer",
    "total-lttng_inline": "the same with _LGPL_SOURCE",
}

# Figures that are no cost of an event. What a target shows is left out.
OTHERS = {
    "device/startup/none": "instructions to start and exit, with no tracer",
    "device/startup/ltt": "the same with 100 ltt events",
    "device/startup/lttng": "the same with 100 LTTng-UST events",
    "device/threads/lttng": "threads that LTTng-UST starts",
    "host/read-only/library": "bytes of libltt-user.so's text and read-only data",
    "host/read-only/module": "the same for ltt.ko, with its unwind and symbol tables",
    "device/wakeup/disabled/threads": "instructions for a wake-up and four disabled events",
    "device/wakeup/lane/threads": "the same, recorded by lane",
    "device/wakeup/call/threads": "the same, recorded by call",
    "device/sched/none": "instructions for a switch and its wake-up",
    "device/sched/process": "the same, recorded with --sched -p",
    "device/sched/ftrace": "the same, with ftrace's sched_switch and sched_waking",
    **{f"{figure}/{writers}{suffix}": label.format(writers=writers, way=way)
       for way, figure in PAIRS.items() for writers in ("processes", "threads")
       for suffix, label in (("", "two {writers} by {way}: the median gain over one"),
                             ("/control", "  getppid's, in the same rounds"))},
    "host/load": "this machine's load average, before timing in real time",
}


def read_figures(path: Path) -> Figures:
    """A figure that was taken again replaces the earlier one."""
    pairs = (line.split() for line in path.read_text().splitlines())
    return {name: float(value) for name, value in pairs}


def number(value: float) -> str:
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{value:.{3 if abs(value) < 1 else 2}f}".rstrip("0").rstrip(".")


def cell(cost: float) -> str:
    return f"{cost:,.0f}" if cost >= 100 else f"{cost:.1f}"


def print_costs(figures: Figures, machine: str) -> None:
    way = {"syscall": "syscall", "native": "call"}.get(machine, "device")
    lines = []
    for row, label in ROWS.items():
        values = [figures.get(f"{machine}/{row}/{size}") for size in SIZES]
        if any(value is not None for value in values):
            cells = "".join(f"{'-' if v is None else cell(v):>9}" for v in values)
            lines.append(f"  {label.format(way=way):<46}{cells}")
    if lines:
        heads = "".join(f"{head:>9}" for head in SIZES.values())
        print(f"\n{MACHINES[machine]:<48}{heads}", *lines, sep="\n")


def print_others(figures: Figures) -> None:
    others = {label: figures[name] for name, label in OTHERS.items() if name in figures}
    for machine, kind in (("wall", "emulated time"), ("native", "time")):
        ours, theirs = (figures.get(f"{machine}/{row}/16") for row in ("lane", "lttng_inline"))
        if ours and theirs:
            others[f"ltt's {kind} for 16 bytes by lane, as a ratio to LTTng-UST's"] = ours / theirs
    if others:
        print()
    for label, value in others.items():
        print(f"  {label:<70}{number(value):>12}")


def print_verdicts(verdicts: list[Verdict]) -> None:
    if verdicts:
        print(f"\n{'Targets, for a 16-byte typed event':<63}{'measured':>9}{'target':>12}")
    for verdict in verdicts:
        bound = f"{verdict.relation} {number(verdict.bound)}"
        result = "met" if verdict.met else "MISSED"
        print(f"  {verdict.measure:<61}{number(verdict.value):>9}{bound:>12}  {result}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="lines of a name and a number")
    parser.add_argument("--json", type=Path, required=True)
    parser.add_argument("--chart", type=Path, required=True, help="left alone by a partial run")
    args = parser.parse_args()

    figures = read_figures(args.figures)
    verdicts = judge(figures)
    for machine in MACHINES:
        print_costs(figures, machine)
    print_others(figures)
    print_verdicts(verdicts)

    results = {"figures": figures, "targets": [asdict(verdict) for verdict in verdicts]}
    args.json.write_text(json.dumps(results, indent=1) + "\n")
    print(f"\nWrote {args.json.resolve()}")
    if chart.can_draw(figures):
        args.chart.write_text(chart.draw(figures))
        print(f"Wrote {args.chart}")
    missed = sum(not verdict.met for verdict in verdicts)
    if missed:
        sys.exit(f"{missed} of {len(verdicts)} targets missed")


if __name__ == "__main__":
    main()
