# SPDX-License-Identifier: GPL-2.0
"""Runs cases that write events in a guest, and check the trace on the host.

A case is a class. Its write() returns notes, which its check() gets back with the
events of the facility that has the class's name in lower case.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Events = list[dict[str, Any]]


def equal(actual: object, expected: object) -> None:
    """By repr, which tells 1 from True and 1.0, and 0.0 from -0.0."""
    assert repr(actual) == repr(expected), f"\n{repr(actual)[:999]} is not\n{repr(expected)[:999]}"


def report(name: str | None, test: Callable[[], object]) -> None:
    import traceback

    try:
        test()
        print("ok", name)
    except Exception:
        print(traceback.format_exc() + "not ok", name)


def read(*command: str) -> Events:
    import json
    import subprocess

    output = subprocess.check_output(["ltt", *command, "--json", sys.argv[3]])
    return [json.loads(line) for line in output.splitlines()]


def brief(events: Events) -> list[tuple[str, dict[str, Any]]]:
    return [(event["event"], event["fields"]) for event in events]


def main(*cases: Any) -> None:
    if sys.argv[1] == "write":
        with open(sys.argv[2], "w") as file:
            file.write(ascii([case().write() for case in cases]))
        return

    import ast

    with open(sys.argv[2]) as file:
        notes = ast.literal_eval(file.read())
    events = read("print")
    for case, note in zip(cases, notes):
        own = [event for event in events if event["facility"] == case.__name__.lower()]
        report(case.__doc__, lambda: case().check(own, note))
