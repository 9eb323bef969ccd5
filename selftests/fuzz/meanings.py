# SPDX-License-Identifier: GPL-2.0
"""Properties of the fields that have a meaning: span_id and its like, flow and counter."""
import json
import math
import random
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from ways import SANITIZED, SANITIZERS, report_data

RAW_TRACE = Path(__file__).parent.parent / "read/raw_trace.py"
STATES = ("running_ns", "runnable_ns", "blocked_ns", "unknown_ns")


@dataclass
class Span:
    number: int
    name: str
    pid: int
    span_id: int
    flow: int
    begin: int
    end: int = 0
    children: list["Span"] = field(default_factory=list)


def write(folder: Path, lines: list[str], *options: str) -> None:
    subprocess.run([sys.executable, "-B", RAW_TRACE, folder / "raw", *options], check=True,
                   input="\n".join(lines).encode())


def run(folder: Path, *arguments: str) -> bytes:
    result = subprocess.run([SANITIZED, *arguments, folder / "raw"], check=False, env=SANITIZERS,
                            capture_output=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def stats(folder: Path, *options: str) -> dict[str, list[Any]]:
    by_type = defaultdict(list)
    for line in run(folder, "stats", "--json", "-n", "1000", *options).splitlines():
        row = json.loads(line)
        by_type[row["type"]].append(row)
    return by_type


def check_timeline(folder: Path, *options: str) -> None:
    """As a viewer reads it, by time: each track's slices nest, and each arrow has a start."""
    records = json.loads(run(folder, "export", "--perfetto", "-o", "-", *options))["traceEvents"]
    tracks, flows = defaultdict(list), set()
    for record in sorted((each for each in records if "ts" in each), key=lambda each: each["ts"]):
        assert not record.get("flow_in") or record["bind_id"] in flows, record
        flows.add(record.get("bind_id"))
        if record["ph"] in "be":
            stack = tracks[record["pid"], record["cat"], record["id2"]["local"]]
            if record["ph"] == "b":
                stack.append(record["name"])
            else:
                assert stack.pop() == record["name"], record
    assert not any(tracks.values())


def check_report(folder: Path, *options: str) -> None:
    """It has the slowest spans of stats, and a row of a waterfall begins after its parent."""
    data = report_data(run(folder, "report", "-o", "-", *options))
    spans, instances = stats(folder, *options)["span"], data["instances"]["items"]
    assert len(data["spans"]["items"]) == len(spans)
    for index, (ours, theirs) in enumerate(zip(data["spans"]["items"], spans)):
        assert sum(sum(column[3:]) for column in ours["latency"]["columns"]) == theirs["count"]
        assert ([each["ns"] for each in instances
                 if each["span"] == index and each["list"] == "slowest"] ==
                [each["duration_ns"] for each in theirs["slowest"][:10]]), ours["name"]
    for instance in instances:
        rows = instance["steps"]["items"] + instance["marks"]["items"]
        begins = {instance["id"]: 0} | {row["id"]: row["at"] for row in rows}
        assert len(begins) == len(rows) + 1, instance
        assert all(row["at"] >= begins.get(row["parent"], 0) for row in rows), instance


def make_spans(rng: random.Random) -> tuple[list[Span], list[str]]:
    """Three processes use the same few ids, in types that differ between the halves."""
    spans: list[Span] = []
    live: dict[tuple[int, int], Span] = {}
    lines, time = [], 0
    while len(spans) < 500 or live:
        time += rng.randrange(4)
        pid, span_id = rng.choice([10, 20, 30]), rng.randrange(1, 12)
        head = f"{time} 0 p/{pid}/{pid + rng.randrange(3)}"
        key = f"span_id:{rng.choice('bHiQ')}={span_id}"
        if span := live.pop((pid, span_id), None):
            span.end = time
            lines.append(f"{head} {span.name.split()[0]}_end {key}")
        elif len(spans) < 500:
            kind, name = rng.choice(["a:x", "b:y"]), rng.choice("PQ")
            span = Span(len(spans), f"{kind} {name}", pid, span_id, rng.randrange(100), time)
            parent_id = rng.randrange(12)
            if parent := live.get((pid, parent_id)):
                parent.children.append(span)
            lines.append(f"{head} {kind}_begin {key} parent_span_id={parent_id} "
                         f"span_name='{name}' flow={span.flow} n={span.number}")
            live[pid, span_id] = span
            spans.append(span)
    return spans, lines


def async_spans(folder: Path, seed: int) -> None:
    """Lengths, self times, steps and flows are those found by counting nanoseconds."""
    spans, lines = make_spans(random.Random(seed))
    write(folder, lines)
    rows = stats(folder)
    got = {each["fields"]["n"]: each for row in rows["span"] for each in row["slowest"]}
    assert len(got) == len(spans)
    for span in spans:
        inside = [range(child.begin, min(child.end, span.end)) for child in span.children]
        row = got[span.number]
        assert (row["name"], row["duration_ns"]) == (span.name, span.end - span.begin), row
        assert row["self_ns"] == row["duration_ns"] - len(set().union(*inside)), row
        assert sum(step["total_ns"] for step in row["steps"]) == sum(map(len, inside)), row

    flows = {each["flow"]: each for row in rows["flow"] for each in row["slowest"]}
    assert set(flows) == {span.flow for span in spans}
    for value, flow in flows.items():
        steps = [span for span in spans if span.flow == value]
        busy = set().union(*(range(span.begin, span.end) for span in steps))
        assert ([(step["name"], step["pid"], step["duration_ns"]) for step in flow["steps"]] ==
                [(span.name, span.pid, span.end - span.begin) for span in steps]), flow
        assert flow["duration_ns"] == max(span.end for span in steps) - steps[0].begin, flow
        assert (sum(step["wait_ns"] or 0 for step in flow["steps"] if not step["depth"]) ==
                flow["duration_ns"] - len(busy)), flow
    check_timeline(folder)
    check_report(folder)


def counters(folder: Path, seed: int) -> None:
    """With samples of any types, the limits are exact and the mean is as near as can be."""
    rng = random.Random(seed)
    pools: list[list[float]] = [
        [2**64 - 1, 2**64 - 2, 2**63, 2**64 - 1000], [-2**63, -2**63 + 1, -2**62 - 1],
        [2**64 - 1, -2**63, 1, 0, -7], [0, 1, 2, 10], [0.1, 0.7, -0.25, 3],
        [1.7e308, 1.6e308, 5.0], [2**53 + 1, 2.0**53, -2**53 - 1, -2.0**53, 2.0**64, 2**64 - 1]]
    samples = {f"c:{number}x": rng.choices(pools[number % len(pools)], k=rng.randrange(1, 9))
               for number in range(140)}
    write(folder, [f"1 0 p/1/1 {name} counter={value!r}"
                   for name, values in samples.items() for value in values])
    rows = stats(folder)["counter"]
    assert len(rows) == len(samples)
    for row in rows:
        values = samples[row["name"]]
        mean = sum(map(Fraction, values), Fraction()) / len(values)
        assert (row["count"], row["min"], row["max"]) == (len(values), min(values), max(values))
        if all(isinstance(value, int) for value in values):
            room = min(0.5, math.ulp(mean))
        else:
            room = 4 * math.ulp(max(map(abs, values)))
        assert abs(Fraction(row["mean"]) - mean) <= room, (row, values)


def check_where(folder: Path, *options: str) -> None:
    """What is always true changes nothing, and every format copes with a part of the spans."""
    otlp = ("export", "--otlp", "-o", "-")
    for command in (("stats", "--json"), ("export", "--perfetto", "-o", "-"), otlp,
                    ("report", "-o", "-")):
        whole = run(folder, *command, *options)
        assert run(folder, *command, *options, "--where", "1") == whole, command
    options += ("--where", "id == 1 && $duration < 9ns || flow == 2")
    check_timeline(folder, *options)
    check_report(folder, *options)
    assert run(folder, *otlp, *options)
    for row in stats(folder, *options)["span"]:
        assert row["total_ns"] == sum(row[state] for state in STATES), row["name"]


def any_meanings(folder: Path, seed: int) -> None:
    """Halves come in any order and thread, with any of the fields, of any type."""
    rng = random.Random(seed)
    names = ["span_id", "parent_span_id", "span_name", "id", "flow", "counter"]
    values = ["0", "1", "2", "-1", "'1'", "''", "'\\x1b'", "None", "nan", "True", "[1]", "b'1'"]
    share, lines, time = rng.choice([0.1, 0.4]), [], 0
    for _ in range(1500):
        time += rng.randrange(3)
        fields = [f"{name}={rng.choice(values[:rng.choice([3, 99])])}"
                  for name in names if rng.random() < (0.7 if name == "id" else share)]
        name = rng.choice(["t:a", "t:b"]) + rng.choice(["_begin", "_end", "_end", "_begin", ""])
        thread = rng.choice(["p/1/1", "p/1/1", "p/1/2", "q/3/3"])
        lines.append(f"{time} 0 {thread} {name} {' '.join(fields)}")
    lines.insert(20, lines[20].split()[0] + " 0 lose 1")
    write(folder, lines, "--sched")

    for options in ((), ("--span", "t:a,t:b_end,flow", "--span", "t:a_begin,t:b")):
        rows = stats(folder, *options)
        for row in rows["span"]:
            assert row["total_ns"] <= sum(each["duration_ns"] for each in row["slowest"]), row
            assert row["total_ns"] == sum(row[state] for state in STATES), row["name"]
            assert all(each["self_ns"] <= each["duration_ns"] for each in row["slowest"]), row
        for row in rows["flow"]:
            assert all(each["wait_ns"] <= each["duration_ns"] for each in row["slowest"]), row
        assert b"\x1b" not in run(folder, "stats", *options)
        check_timeline(folder, *options)
        check_report(folder, *options)
    check_where(folder, *options)
