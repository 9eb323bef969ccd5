# SPDX-License-Identifier: GPL-2.0
"""What a program can see of the package, which is the same with and without a trace or ltt."""

from __future__ import annotations

import asyncio
import contextlib
import contextvars
import gc
import inspect
import logging
import os
import sys
import tracemalloc
import types
import warnings
import weakref
from typing import Any

import ltt
from cases import equal, report


def raises(kind: type[BaseException], text: str, function: Any, *args: object) -> None:
    try:
        function(*args)
    except kind as exception:
        assert text in str(exception), exception
    else:
        raise AssertionError(f"no {kind.__name__} for {args}")


def test_mistakes() -> None:
    """a mistake in a name or a level raises, each time"""
    for function in [ltt.mark, ltt.span, ltt.enabled] * 2:
        for name in "plain", ":b", "a:", "", "a:b\0", "a:\udc80":
            raises(ValueError, "'subsystem:event'", function, name)
        for name in "a" * 256 + ":b", "a:" + "é" * 128:
            raises(ValueError, "255 bytes", function, name)
        raises(TypeError, "is a str, not bytes", function, b"a:b")
        raises(ValueError, "not 'error'", function, "a:b", "error")
        raises(TypeError, "not 20", function, "a:b", logging.INFO)
        raises(TypeError, "(0 given)", function)
        raises(TypeError, "(3 given)", function, "a:b", "info", 1)
        function("a" * 255 + ":" + "b" * 249)
    ltt.mark("a:" + "b" * 255)
    raises(ValueError, "249 after it", ltt.span, "a:" + "b" * 250)
    raises(TypeError, "(1 given)", ltt.counter, "a:b")
    raises(TypeError, "decorates a function", ltt.span("a:b"), 7)


def test_functions() -> None:
    """a decorated function or method keeps its name, arguments, result and exception"""
    class Shop:
        @ltt.span("a:b")
        def method(self, x: int, *, function: int = 2) -> float:
            """Text"""
            return x / function

        @ltt.span("a:b")
        @classmethod
        def of_class(cls) -> type:
            return cls

        @ltt.span("a:b")
        @staticmethod
        def static(x: int) -> int:
            return x

    equal([Shop().method(1, function=4), Shop().of_class(), Shop().static(3)], [0.25, Shop, 3])
    equal([Shop.method.__name__, Shop.method.__doc__], ["method", "Text"])
    equal(list(inspect.signature(Shop.method).parameters), ["self", "x", "function"])
    raises(ZeroDivisionError, "", lambda: Shop().method(1, function=0))


def test_generators() -> None:
    """a decorated generator is one, and passes on what is sent, thrown and returned"""
    @ltt.span("a:b")
    def echo() -> Any:
        try:
            yield (yield 1)
        except KeyError:
            return "caught"

    assert inspect.isgeneratorfunction(echo)
    items = echo()
    equal([next(items), items.send(2)], [1, 2])
    raises(StopIteration, "caught", items.throw, KeyError())


def test_async() -> None:
    """so do coroutines and asynchronous generators, which the loop can still close"""
    seen: list[object] = []

    @ltt.span("a:b")
    @types.coroutine
    def pause() -> Any:
        yield

    @ltt.span("a:b")
    async def echo() -> Any:
        try:
            yield (yield 1)
        except KeyError:
            yield "caught"
        finally:
            await pause()
            seen.append("closed")

    @ltt.span("a:b")
    async def main() -> list[object]:
        asyncio.get_running_loop().set_exception_handler(lambda _, error: seen.append(error))
        items = echo()
        seen.extend([await items.asend(None), await items.asend(2), await items.athrow(KeyError())])
        await items.aclose()
        seen.append([item async for item in echo()])
        abandoned = echo()
        await abandoned.asend(None)
        return [abandoned]

    assert inspect.isasyncgenfunction(echo) and inspect.iscoroutinefunction(main)
    assert asyncio.run(main())
    equal(seen, [1, 2, "caught", "closed", "closed", [1, None], "closed"])


def test_cycle() -> None:
    """a span in a cycle is collected"""
    class Request:
        def __init__(self) -> None:
            self.span = ltt.span("a:b", request=self)
            self.span.__enter__()

    reference = weakref.ref(Request())
    gc.collect()
    assert reference() is None


def test_leaks() -> None:
    """no reference and no memory is leaked"""
    class Broken:
        def __str__(self) -> str:
            raise ValueError

    values = [2**70, 2**63, "é\0", "é" * 9, b"x" * 9, bytearray(9), memoryview(b"abc")[::2], 0.5,
              [], Broken()]
    fields = {f"key{i}": value for i, value in enumerate(values)}
    watched = [*values, *fields, Broken, ValueError]

    @ltt.span("leak:generator", **fields)
    def items() -> Any:
        with ltt.span("leak:inner", span_id=values[1]):
            yield

    async def job(last: ltt.span) -> ltt.span:
        """Each begins inside the one before, and outlives it."""
        span = ltt.span("leak:chain")
        span.__enter__()
        last.__exit__(None, None, None)
        return span

    def run(rounds: int) -> tuple[int, list[int]]:
        last, context = ltt.span("leak:chain"), contextvars.Context()
        for i in range(rounds):
            ltt.mark("leak:mark", **fields)
            ltt.mark("leak:folded", **fields, **{"": 1})
            ltt.counter("leak:counter", i)
            with contextlib.suppress(ValueError), ltt.span("leak:span", **fields):
                next(items())
                ltt.mark("mistake")
            try:
                context.run(job(last).send, None)
            except StopIteration as stop:
                last = stop.value
        gc.collect()
        return tracemalloc.get_traced_memory()[0], [sys.getrefcount(each) for each in watched]

    tracemalloc.start()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        before, after = run(20), run(1000)
    tracemalloc.stop()
    equal(after[1], before[1])
    assert after[0] - before[0] < 8000, (before, after)


def test_quiet() -> None:
    """there is no thread, and events are enabled just if there is a trace"""
    equal(len(os.listdir("/proc/self/task")), 1)
    equal(ltt.enabled("a:b"), sys.argv[1] == "traced")


def test_names() -> None:
    """without ltt, ever new names take no memory"""
    def run(start: int, stop: int) -> int:
        for i in range(start, stop):
            ltt.mark(f"name:mark{i}", **{f"key{i}": i})
            with ltt.span(f"name:span{i}"):
                pass
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    before, after = run(0, 5000), run(5000, 25000)
    tracemalloc.stop()
    assert after - before < 300000, (before, after)


warnings.simplefilter("error")
for test in [test_mistakes, test_functions, test_generators, test_async, test_cycle, test_leaks,
             test_quiet, *[test_names] * (sys.argv[1] == "absent")]:
    report(f"{sys.argv[1]}: {test.__doc__}", test)
