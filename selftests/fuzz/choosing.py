# SPDX-License-Identifier: GPL-2.0
"""--where against a model, which chooses lines of the script before any trace is made.

The sanitizers' ltt has a small backlog, so it also has to read ahead.
"""
import itertools
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

from meanings import run, write


@dataclass
class Node:
    """A span, or with no name an event that is in no pair."""
    name: str
    fields: dict[str, int]
    parent: "Node | None"
    times: list[int] = field(default_factory=list)


Test = Callable[[Node, int], bool]
TESTS: dict[str, Test] = {
    "n == 3": lambda node, _: node.fields.get("n") == 3,
    "status != 0": lambda node, _: node.fields.get("status", 0) != 0,
    "$duration > 300us": lambda node, ns: bool(node.name) and ns > 300_000,
    '$span == "t:b" && !(n > 1)': lambda node, _: node.name == "t:b" and node.fields["n"] <= 1,
    "$duration < 20us || flow == 2":
        lambda node, ns: bool(node.name) and ns < 20_000 or node.fields.get("flow") == 2,
}


def make_script(rng: random.Random) -> list[tuple[str, Node]]:
    stacks: dict[int, list[Node]] = {tid: [] for tid in (1, 2, 3)}
    tasks: list[Node] = []
    lines = []
    ids = itertools.count(1)

    def add(node: Node, name: str, **fields: int) -> None:
        node.fields |= fields
        node.times.append(time)
        words = " ".join(f"{key}={value}" for key, value in fields.items())
        lines.append((f"{time} {tid % 2} a/1/{tid} {name} {words}", node))

    time = 0
    for _ in range(1500):
        time += rng.randrange(1, 10_000)
        tid, dice = rng.choice(list(stacks)), rng.random()
        stack = stacks[tid]
        around = stack[-1] if stack else None
        if dice < 0.25 and len(stack) < 5:
            stack.append(Node(rng.choice(("t:a", "t:b", "t:c")), {}, around))
            add(stack[-1], stack[-1].name + "_begin", n=rng.randrange(12))
        elif dice < 0.6 and around:
            add(stack.pop(), around.name + "_end", status=int(rng.random() < 0.1))
        elif dice < 0.65:
            parent = rng.choice(tasks) if tasks and rng.random() < 0.5 else None
            tasks.append(Node("t:task", {}, parent or around))
            add(tasks[-1], "t:task_begin", span_id=next(ids), n=rng.randrange(12),
                parent_span_id=parent.fields["span_id"] if parent else 0)
        elif dice < 0.72 and tasks:
            task = tasks.pop(rng.randrange(len(tasks)))
            add(task, "t:task_end", span_id=task.fields["span_id"])
        else:
            name, key = rng.choice((("t:mark", "n"), ("t:step", "flow"), ("t:depth", "counter"),
                                    ("t:lone_end", "n")))
            add(Node("", {}, around), name, **{key: rng.randrange(12)})
    time += 1
    add(Node("", {}, None), "t:mark", last=1)
    return lines


def is_kept(node: Node | None, test: Test, last: int) -> bool:
    if not node:
        return False
    return test(node, (node.times + [last])[1] - node.times[0]) or is_kept(node.parent, test, last)


def keeps_whole(folder: Path, seed: int) -> None:
    lines = make_script(random.Random(seed))
    last = lines[-1][1].times[-1]
    write(folder, [line for line, _ in lines])
    for number, (expression, test) in enumerate(TESTS.items()):
        # With the last event, the two traces end at the same time.
        expression += " || last"
        chosen = [line for line, node in lines[:-1] if is_kept(node, test, last)] + [lines[-1][0]]
        assert 1 < len(chosen) < len(lines), expression
        model = folder / str(number)
        write(model, chosen)
        for command in (("print", "--json"), ("spans", "--json"), ("stats", "--json"),
                        ("stats", "--by", "n,$tid")):
            assert run(folder, *command, "--where", expression) == run(model, *command), \
                (command, expression)
