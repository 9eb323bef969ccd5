# SPDX-License-Identifier: GPL-2.0
"""Usage: bench.py EVENTS <COMMANDS

Times bench.sh's commands, of which the first is the reference, and judges the targets.
"""
import resource
import statistics
import subprocess
import sys
from typing import NamedTuple

ROUNDS = 3
Target = tuple[str, float, float]


class Cost(NamedTuple):
    seconds: float
    mib: float


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: str) -> Cost:
    """A child of ours would have Python's memory in its peak, and time(1) rounds seconds."""
    before = children_seconds()
    result = subprocess.run(["/usr/bin/time", "-f", "%M", *command.split()], check=True, text=True,
                            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return Cost(children_seconds() - before, int(result.stderr.split()[-1]) / 1024)


def where_targets(costs: dict[str, Cost]) -> list[Target]:
    cases = [(choice, "trace") for choice in ("id==13", "$duration>48us", "id>=0")]
    return [(f"stats --where {choice} {traces}: ratio to stats",
             costs[f"ltt stats --where {choice} {traces}"].seconds
             / costs[f"ltt stats {traces}"].seconds, 1.5)
            for choice, traces in cases + [("id==13", "main trace")]]


def growth_targets(costs: dict[str, Cost]) -> list[Target]:
    groups = "ltt stats --by id groups-"
    cases = [("the groups", groups + "30000", groups + "300000", 10.0)]
    cases += [(f"the events, {command.replace(' tenth', '')}", command,
               command.replace("tenth", "trace"), 1.5)
              for command in costs if command.endswith(" tenth")]
    targets: list[Target] = []
    for what, few, many, memory_limit in cases:
        targets += [
            (f"ten times {what}: ratio of CPU time", costs[many].seconds / costs[few].seconds, 15),
            (f"ten times {what}: ratio of memory", costs[many].mib / costs[few].mib, memory_limit),
        ]
    return targets


def main(events: int, commands: list[str]) -> bool:
    rounds = []
    for number in range(1, ROUNDS + 1):
        print(f"ltt: timing the reading commands, round {number} of {ROUNDS}", file=sys.stderr)
        rounds.append([measure(command) for command in commands])
    costs = {command: Cost(statistics.median(run.seconds for run in runs),
                           max(run.mib for run in runs))
             for command, runs in zip(commands, zip(*rounds))}
    reference = costs[commands[0]].seconds

    print(f"{f'{events:,} events':<44}{'CPU s':>8}{'ratio':>8}{'peak MiB':>10}")
    for command, (seconds, mib) in costs.items():
        print(f"{command:<44}{seconds:8.3f}{seconds / reference:8.3f}{mib:10.1f}")

    stats, printing = costs["ltt stats trace"], costs["ltt print trace"]
    few, many = costs["ltt stats names-3000"], costs["ltt stats names-30000"]
    targets: list[Target] = [
        ("stats: ratio to babeltrace2 -o dummy", stats.seconds / reference, 0.2),
        ("print: ratio to babeltrace2 -o dummy", printing.seconds / reference, 0.5),
        ("stats: peak MiB", stats.mib, 32),
        ("print: peak MiB", printing.mib, 32),
        # Linear is 10, and a larger heap has more cache misses.
        ("ten times the span names: ratio of CPU time", many.seconds / few.seconds, 15),
        ("ten times the span names: ratio of memory", many.mib / few.mib, 10),
    ]
    targets += where_targets(costs) + growth_targets(costs)
    for name, value, limit in targets:
        print(f"{'met' if value <= limit else 'MISSED':<6} {name}: {value:.2f}, at most {limit}")
    return all(value <= limit for _, value, limit in targets)


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]), sys.stdin.read().splitlines()))
