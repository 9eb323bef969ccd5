# SPDX-License-Identifier: GPL-2.0
"""The cases that need more packages, more processes or more time."""

from __future__ import annotations

import multiprocessing
import subprocess
from typing import TYPE_CHECKING, Any

import ltt
from cases import brief, equal, main
from nesting import BY_THREAD, TOP, Nesting

if TYPE_CHECKING:
    from cases import Events


class Greenlets(Nesting):
    """greenlets have ids, but for the main one"""

    count = 5

    def write(self) -> None:
        import greenlet

        def job() -> None:
            with self.span("job", TOP):
                greenlet.getcurrent().parent.switch()
                self.span("inner", "job")(lambda: None)()

        with self.span("main", BY_THREAD):
            for each in [greenlet.greenlet(job), greenlet.greenlet(job)] * 2:
                each.switch()


class Trio(Nesting):
    """trio's tasks nest as asyncio's do"""

    count = 5

    def write(self) -> None:
        import trio

        @self.span("job", "main")
        async def job() -> None:
            await trio.sleep(0)
            self.span("inner", "job")(lambda: None)()

        @self.span("main", TOP)
        async def start() -> None:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(job)
                nursery.start_soon(job)

        trio.run(start)


@ltt.span("workers:job")
def job(method: str) -> None:
    ltt.mark(f"workers:{method}", method=method)


class Workers:
    """multiprocessing's workers write old events, and define new ones"""

    METHODS = ["fork", "spawn", "forkserver"]

    def write(self) -> None:
        job("parent")
        for method in self.METHODS:
            context: Any = multiprocessing.get_context(method)
            with context.Pool(1) as pool:
                pool.apply(job, [method])

    def check(self, events: Events, _: None) -> None:
        equal(len({event["pid"] for event in events}), 4)
        equal(brief(events), [
            event for method in ["parent", *self.METHODS]
            for event in [("job_begin", {}), (method, {"method": method}), ("job_end", {})]])


class Late:
    """a running program follows a change of the traces, and ends only the spans that it began"""

    def write(self) -> list[bool]:
        states = []
        shared = ltt.span("switched:span")
        with shared:
            ltt.mark("switched:mark", number=1)
            states.append(ltt.enabled("switched:mark"))
            subprocess.run(["ltt", "start", "late", "-a", "-e", "switched:*"], check=True)
            states.append(ltt.enabled("switched:mark"))
            with shared:
                ltt.mark("switched:mark", number=2)
        subprocess.run(["ltt", "snapshot", "late", "-o", "late"], check=True)
        subprocess.run(["ltt", "stop", "late"], check=True)
        states.append(ltt.enabled("switched:mark"))
        lines = subprocess.check_output(["ltt", "print", "late"], text=True).splitlines()
        ltt.mark("late:seen", text=" ".join(line.split("switched:")[1].strip() for line in lines))
        return states

    def check(self, events: Events, states: list[bool]) -> None:
        equal(states, [False, True, False])
        equal(events[0]["fields"]["text"].split(), ["span_begin", "mark", "number=2", "span_end"])


if __name__ == "__main__":
    main(Workers, Greenlets, Trio, Late)
