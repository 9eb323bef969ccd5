# SPDX-License-Identifier: GPL-2.0
"""The cases for spans."""

from __future__ import annotations

import asyncio
import contextlib
import os
import threading
import time

import ltt
from cases import TYPE_CHECKING, brief, equal, read
from nesting import BY_THREAD, TOP, Nesting

if TYPE_CHECKING:
    from typing import Any

    from cases import Events


class Requests:
    """1,000 interleaved requests each get their own length, and their own step"""

    def write(self) -> list[tuple[int, int]]:
        bounds = [(0, 0)] * 1000

        async def serve(number: int, turn: asyncio.Future[None]) -> None:
            before = time.monotonic_ns()
            with ltt.span("requests:serve", number=number):
                begun = time.monotonic_ns()
                with ltt.span("requests:step", number=number):
                    await turn
                ending = time.monotonic_ns()
            bounds[number] = (ending - begun, time.monotonic_ns() - before)

        async def main() -> None:
            loop = asyncio.get_running_loop()
            turns = [loop.create_future() for _ in bounds]
            tasks = [loop.create_task(serve(*pair)) for pair in enumerate(turns)]
            await asyncio.sleep(0)
            # All are open, and end in an order that is neither a queue's nor a stack's.
            for i in range(len(turns)):
                turns[i * 387 % len(turns)].set_result(None)
            for task in tasks:
                await task

        asyncio.run(main())
        return bounds

    def check(self, events: Events, bounds: list[tuple[int, int]]) -> None:
        equal({event["event"] for event in events[:2000]}, {"serve_begin", "step_begin"})
        [row] = [row for row in read("stats", "-n", "1000") if row.get("name") == "requests:serve"]
        equal(sorted(span["fields"]["number"] for span in row["slowest"]), list(range(1000)))
        for span in row["slowest"]:
            number = span["fields"]["number"]
            least, most = bounds[number]
            assert least <= span["duration_ns"] <= most, (least, span, most)
            equal(span["longest_step"]["fields"]["number"], number)


class Plain(Nesting):
    """synchronous code writes no id, however it enters its spans"""

    count = 7

    def write(self) -> None:
        @contextlib.contextmanager
        def managed() -> Any:
            with self.span("managed", BY_THREAD):
                yield

        @self.span("function", BY_THREAD)
        def function(depth: int) -> int:
            return depth and function(depth - 1)

        with self.span("outer", BY_THREAD), managed(), contextlib.ExitStack() as stack:
            stack.enter_context(self.span("stacked", BY_THREAD))
            stack.enter_context(managed())
            function(1)
        sum(function(0) for _ in range(1))


class Tasks(Nesting):
    """under asyncio, each span names the one around it"""

    count = 2 * 9 + 3

    def write(self) -> None:
        @contextlib.contextmanager
        def managed() -> Any:
            with self.span("managed", "request"):
                yield

        @contextlib.asynccontextmanager
        async def async_managed() -> Any:
            with self.span("async_managed", "managed"):
                yield

        @self.span("child", "stacked")
        async def child() -> None:
            await asyncio.sleep(0)

        @self.span("request", TOP)
        async def request() -> None:
            with managed():
                async with async_managed():
                    with contextlib.ExitStack() as stack:
                        stack.enter_context(self.span("stacked", "async_managed"))
                        await asyncio.gather(child(), child())
                        self.span("function", "stacked")(lambda: None)()
                        await asyncio.to_thread(self.span("thread", "stacked")(lambda: None))
            with self.span("after", "request"):
                await asyncio.sleep(0)

        async def late() -> None:
            with self.span("late", TOP):
                pass

        async def main() -> None:
            asyncio.get_running_loop().call_soon(self.span("callback", TOP)(lambda: None))
            await asyncio.gather(request(), request())
            with self.span("brief", TOP):
                task = asyncio.create_task(late())
            await task

        asyncio.run(main())


class Generators(Nesting):
    """a generator's span encloses what the generator does, and not what its consumer does"""

    count = 2 * 7 + 2 + 7

    def write(self) -> None:
        @self.span("work", "loop")
        def work() -> None:
            with self.span("detail", "work"):
                pass

        @self.span("source", TOP)
        def source() -> Any:
            with self.span("loop", "source"):
                for _ in range(2):
                    yield work()
            self.span("tail", "source")(lambda: None)()

        first, second = source(), source()
        for _ in zip(first, second):
            with self.span("consumer", BY_THREAD):
                pass
        list(second)

        @self.span("stream", "main")
        async def stream() -> Any:
            for _ in range(2):
                with self.span("fetch", "stream"):
                    await asyncio.sleep(0)
                yield

        @self.span("main", TOP)
        async def main() -> None:
            items = stream()
            await items.asend(None)
            with self.span("between", "main"):
                await items.asend(None)
                self.span("use", "between")(lambda: None)()
            self.span("use", "main")(lambda: None)()
            await items.aclose()

        asyncio.run(main())


class Pause:
    def __await__(self) -> Any:
        yield


class Coroutines(Nesting):
    """coroutines need no asyncio, and may share one span object"""

    count = 6

    def write(self) -> None:
        shared = self.span("shared", TOP)

        def start(stack: contextlib.ExitStack) -> None:
            stack.enter_context(self.span("stacked", TOP))

        async def job() -> None:
            with shared:
                await Pause()
                self.span("inner", "shared")(lambda: None)()
            with contextlib.ExitStack() as stack:
                start(stack)
                await Pause()

        jobs = [job(), job()]
        for each in jobs * 3:
            with contextlib.suppress(StopIteration):
                each.send(None)

    def check(self, events: Events, _: None) -> None:
        super().check(events, None)
        ids = [event["fields"]["span_id"] for event in events if "shared" in event["event"]]
        equal(ids[2:], ids[:2])


class Ends:
    """an end shows the exception that left the span, and repeats the program's own id"""

    def write(self) -> None:
        with contextlib.suppress(KeyError), ltt.span("ends:failed"):
            raise KeyError("k")

        @ltt.span("ends:closed", span_id=5)
        def items() -> Any:
            with ltt.span("ends:inner", span_id="text"):
                yield

        next(items())

    def check(self, events: Events, _: None) -> None:
        equal(brief(events), [
            ("failed_begin", {}), ("failed_end", {"exception": "KeyError", "message": "'k'"}),
            ("closed_begin", {"span_id": 5, "parent_span_id": 0}),
            ("inner_begin", {"span_id": "text", "parent_span_id": 5}),
            ("inner_end", {"span_id": "text"}), ("closed_end", {"span_id": 5})])


class Threads:
    """threads may define and write one event while a __str__ has let go of the GIL"""

    def write(self) -> None:
        barrier = threading.Barrier(3)

        class Waits:
            def __str__(self) -> str:
                barrier.wait()
                return threading.current_thread().name

        @ltt.span("threads:run", name=Waits())
        def run(key: str) -> None:
            ltt.mark("threads:mark", name=Waits(), **{key: 1})

        threads = [threading.Thread(target=run, name=key, args=[key]) for key in "abc"]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()

    def check(self, events: Events, _: None) -> None:
        found = [brief([event for event in events if event["tid"] == tid])
                 for tid in {event["tid"] for event in events}]
        equal(sorted(found, key=repr), [
            [("run_begin", {"name": key}), ("mark", {"name": key, key: 1}), ("run_end", {})]
            for key in "abc"])


class Fork(Nesting):
    """a forked child has ids of its own, and leaves its parent's spans to the parent"""

    count = 3

    def write(self) -> None:
        async def job() -> None:
            with self.span("parent", TOP):
                child = os.fork()
                with self.span("next", "parent" if child else TOP):
                    pass
            if not child:
                os._exit(0)
            assert os.waitpid(child, 0)[1] == 0

        with contextlib.suppress(StopIteration):
            job().send(None)


CASES = [Requests, Plain, Tasks, Generators, Coroutines, Ends, Threads, Fork]
