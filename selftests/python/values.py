# SPDX-License-Identifier: GPL-2.0
"""The cases for marks, their values, and logging."""

from __future__ import annotations

import enum
import logging
import sys
import warnings

import ltt
from cases import TYPE_CHECKING, brief, equal, read

if TYPE_CHECKING:
    from typing import Any

    from cases import Events


class Text:
    def __init__(self, make: Any) -> None:
        self.make = make

    def __str__(self) -> str:
        return self.make()  # type: ignore[no-any-return]


def throw(exception: BaseException) -> None:
    raise exception


class Values:
    """values come back exactly, and the rest as their text"""

    def pairs(self) -> list[tuple[object, object]]:
        released = memoryview(b"x")
        released.release()
        colour = enum.IntEnum("Colour", "RED")
        same = [0, -1, 2**63 - 1, -2**63, 2**63, 2**64 - 1, True, False, None, 0.1, -0.0, 1.0,
                5e-324, sys.float_info.max, "", "naïve 日本語 🐍", 'a"\\\n', "x" * 60000]
        return [(value, value) for value in same] + [
            (float("nan"), "NaN"), (float("inf"), "Infinity"), (float("-inf"), "-Infinity"),
            (colour.RED, 1),
            (b"", []), (b"\0\xff", [0, 255]), (bytearray(b"\1\0"), [1, 0]),
            (memoryview(b"\1\2"), [1, 2]), (memoryview(b"\1\2\3")[::2], [1, 3]),
            (2**64, "18446744073709551616"), (-2**63 - 1, "-9223372036854775809"),
            (-16**5000, "-0x1" + "0" * 5000),
            ("a\0b", r"'a\x00b'"), ("é\udc80", r"'é\udc80'"),
            ([1, "é"], "[1, 'é']"), (1j, "1j"), (Text(lambda: "\0"), r"'\x00'"),
            (Text(lambda: 1 / 0), "<unprintable Text: ZeroDivisionError>"),
            (Text(lambda: 7), "<unprintable Text: TypeError>"),
            ([10**5000], "<unprintable list: ValueError>"),
            (released, "<released memory"),
        ]

    def write(self) -> None:
        for value, _ in self.pairs():
            ltt.mark("values:one", value=value, after=7)

    def check(self, events: Events, _: None) -> None:
        last = events[-1]["fields"]
        last["value"] = last["value"].split(" at ")[0]
        equal(len(events), len(self.pairs()))
        for event, (_value, shown) in zip(events, self.pairs()):
            equal(event["fields"], {"value": shown, "after": 7})


class Cut:
    """what passes 64 KiB is cut, and says so"""

    def write(self) -> None:
        ltt.mark("cut:text", value="é" * 40000)
        ltt.mark("cut:bytes", value=bytearray(70000))

    def check(self, events: Events, _: None) -> None:
        text, data = (event["fields"] for event in events)
        assert text["value"].endswith("é[cut]") and len(text["value"]) > 32000
        assert data["ltt_cut"] and len(data["value"]) > 65000


class Methods:
    """a __str__ may trace, change an earlier value, or be interrupted"""

    def write(self) -> None:
        data = bytearray(b"\1\2")
        ltt.mark("methods:outer", data=data,
                 text=Text(lambda: ltt.mark("methods:inner") or data.clear() or "done"))
        endless: Text = Text(lambda: ltt.mark("methods:again", a=endless, b=endless) or "")
        str(endless)
        try:
            ltt.mark("methods:lost", text=Text(lambda: throw(KeyboardInterrupt())))
        except KeyboardInterrupt:
            ltt.mark("methods:interrupted")

    def check(self, events: Events, _: None) -> None:
        equal(brief(events[:2]), [("inner", {}), ("outer", {"data": [1, 2], "text": "done"})])
        equal({event["event"] for event in events[2:-1]}, {"again"})
        equal(events[-1]["event"], "interrupted")


class Names:
    """any keyword is a field, and each set of them has its own definition"""

    def write(self) -> None:
        ltt.mark("names:a", name="n", level=3, self=1, fields=2)
        ltt.mark("names:a", x=1, y=2)
        ltt.mark("names:a", y=1, x=2)
        ltt.mark("".join(["names", ":a"]), **{"".join(["na", "me"]): 5})
        ltt.mark("names:a")
        ltt.mark("names:with:colon")
        ltt.counter("names:depth", 3)
        ltt.counter("names:depth", 0.5, "info")
        ltt.counter("names:depth", type("Real", (), {"__float__": lambda _: 1.5})())
        ltt.counter("names:depth", type("Whole", (), {"__index__": lambda _: 2**60 + 1})())
        ltt.counter("names:depth", 1j)
        with ltt.span("names:job", flow=7, span_name="resize", name="n"):
            pass

    def check(self, events: Events, _: None) -> None:
        equal(brief(events), [
            ("a", {"name": "n", "level": 3, "self": 1, "fields": 2}), ("a", {"x": 1, "y": 2}),
            ("a", {"y": 1, "x": 2}), ("a", {"name": 5}), ("a", {}),
            ("depth", {"counter": 3}), ("depth", {"counter": 0.5}), ("depth", {"counter": 1.5}),
            ("depth", {"counter": 2**60 + 1}), ("depth", {"counter": "1j"}),
            ("job_begin", {"flow": 7, "span_name": "resize", "name": "n"}), ("job_end", {})])
        equal([event["facility"] for event in read("print", "-e", "*:colon")], ["names:with"])


class Folded:
    """fields that no event can have become one text, with one warning for each name"""

    def write(self) -> list[str]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            for _ in range(2):
                ltt.mark("folded:key", **{"": b"1", "a\0": "é"})
            ltt.mark("folded:wide", **{f"k{i}": i for i in range(32)})
            ltt.mark("folded:wide", **{f"k{i}": i for i in range(33)})
            for i in range(258):
                ltt.mark("folded:varied", **{f"k{i}": i})
            ltt.mark("folded:varied", k0=-1)
        return [f"{warning.category.__name__} {warning.message}" for warning in caught]

    def check(self, events: Events, caught: list[str]) -> None:
        equal([event["fields"] for event in events], [
            *[{"ltt_fields": repr({"": b"1", "a\0": "é"})}] * 2,
            {f"k{i}": i for i in range(32)}, {"ltt_fields": repr({f"k{i}": i for i in range(33)})},
            *({f"k{i}": i} for i in range(256)),
            {"ltt_fields": "{'k256': 256}"}, {"ltt_fields": "{'k257': 257}"}, {"k0": -1}])
        equal([text.split(" has ")[0] for text in caught],
              [f"RuntimeWarning ltt: folded:{name}" for name in ("key", "wide", "varied")])


class Levels:
    """each level is its own, and an event that is excluded looks at no value"""

    NAMES: Any = ["emerg", "alert", "crit", "err", "warning", "notice", "info", "debug"]

    def write(self) -> list[object]:
        for level in self.NAMES:
            ltt.mark("levels:mark", level, level=level)
        with ltt.span("levels:span", "notice"):
            pass
        looked: list[object] = []
        for _ in range(2):
            ltt.mark("excluded:mark", text=Text(lambda: looked.append(1)))
            with ltt.span("excluded:span", text=Text(lambda: looked.append(2))):
                pass
        return [looked, ltt.enabled("excluded:mark"), ltt.enabled("excluded:new"),
                ltt.enabled("levels:mark"), ltt.enabled("levels:new", "info")]

    def check(self, events: Events, notes: list[object]) -> None:
        equal(notes, [[], False, False, True, True])
        for i, level in enumerate(self.NAMES):
            kept = read("print", "-e", "levels:*", "-l", level)
            equal([event["fields"].get("level") for event in kept],
                  self.NAMES[:i + 1] + [None, None] * (i >= self.NAMES.index("notice")))


class Logging:
    """a log record has its level, logger, message, place and exception"""

    def write(self) -> list[object]:
        log, handler = logging.getLogger("app.db"), ltt.Handler()
        log.addHandler(handler)
        log.setLevel(1)
        looked: list[object] = []
        log.debug("%s", Text(lambda: looked.append(1)))
        line = sys._getframe().f_lineno + 1
        log.info("%d rows", 3)
        log.log(logging.WARNING + 5, "odd", stack_info=True)
        try:
            throw(KeyError("k"))
        except KeyError:
            log.exception("failed")
        handler.setFormatter(logging.Formatter("<%(message)s>"))
        log.critical("last")
        return [looked, line]

    def check(self, events: Events, notes: list[object]) -> None:
        info, warning, error, critical = (event["fields"] for event in events)
        equal([event["event"] for event in events], ["info", "warning", "error", "critical"])
        equal(notes[0], [])
        assert info.pop("file").endswith("/values.py")
        equal(info, {"logger": "app.db", "message": "3 rows", "line": notes[1],
                     "function": "write"})
        assert "in write" in warning["stack"]
        equal(error["message"], "failed")
        assert "in throw" in error["exception"] and error["exception"].endswith("KeyError: 'k'")
        equal(critical["message"], "<last>")
        for count, level in enumerate(["alert", "crit", "err", "warning", "info"]):
            equal(len(read("print", "-e", "logging:*", "-l", level)), count)


CASES = [Values, Cut, Methods, Names, Folded, Levels, Logging]
