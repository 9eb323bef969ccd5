# SPDX-License-Identifier: MIT
"""What a span does as a decorator.

Each run gets a copy of the span, so that its end need not be sought among all that are open.
"""

from __future__ import annotations

import functools
import inspect
import sys
import types
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from typing import Any

from ._ltt import span

_Function = Callable[..., Any]


def _wrap_plain(new_span: Callable[[], span], function: _Function) -> _Function:
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        with new_span():
            return function(*args, **kwargs)

    return wrapper


def _wrap_coroutine(new_span: Callable[[], span], function: _Function) -> _Function:
    async def wrapper(*args: Any, **kwargs: Any) -> Any:
        with new_span():
            return await function(*args, **kwargs)

    return wrapper


def _wrap_generator(new_span: Callable[[], span], function: _Function) -> _Function:
    def wrapper(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
        with new_span():
            return (yield from function(*args, **kwargs))

    code = getattr(function, "__code__", None)
    if code and code.co_flags & inspect.CO_ITERABLE_COROUTINE:
        return types.coroutine(wrapper)
    return wrapper


def _first_step(generator: AsyncGenerator[Any, Any]) -> Awaitable[Any]:
    """Hide it from the event loop, which at its end would close it and its wrapper at once."""
    hooks = sys.get_asyncgen_hooks()
    sys.set_asyncgen_hooks(firstiter=None, finalizer=lambda _: None)
    try:
        return generator.asend(None)
    finally:
        sys.set_asyncgen_hooks(*hooks)


def _wrap_async_generator(new_span: Callable[[], span], function: _Function) -> _Function:
    # There is no "yield from" for these.
    async def wrapper(*args: Any, **kwargs: Any) -> AsyncGenerator[Any, Any]:
        with new_span():
            generator = function(*args, **kwargs)
            step = _first_step(generator)
            while True:
                try:
                    item = await step
                except StopAsyncIteration:
                    return
                try:
                    step = generator.asend((yield item))
                except GeneratorExit:
                    await generator.aclose()
                    raise
                except BaseException as exception:
                    step = generator.athrow(exception)

    return wrapper


def decorate(template: span, function: Any) -> Any:
    if isinstance(function, (classmethod, staticmethod)):
        return type(function)(decorate(template, function.__func__))
    if not callable(function):
        raise TypeError(f"a span decorates a function, not {type(function).__name__}")

    if inspect.isasyncgenfunction(function):
        wrap = _wrap_async_generator
    elif inspect.iscoroutinefunction(function):
        wrap = _wrap_coroutine
    elif inspect.isgeneratorfunction(function):
        wrap = _wrap_generator
    else:
        wrap = _wrap_plain
    return functools.wraps(function)(wrap(template.__copy__, function))
