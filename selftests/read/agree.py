#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""Usage: agree.py DIR...

Checks `ltt print --json` against babeltrace2's own reading of the same traces,
event for event and value for value, and prints how many events agreed.
"""
import itertools
import json
import math
import re
import struct
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import bt2
from bt2 import _native_bt as native_bt


def is_kind(field: Any, name: str) -> bool:
    return isinstance(field, getattr(bt2, f"_{name}FieldConst"))


def may_be_length(field: Any) -> bool:
    return (is_kind(field, "UnsignedInteger") and not is_kind(field, "Enumeration")
            and field.cls.preferred_display_base == bt2.IntegerDisplayBase.DECIMAL)


def may_be_sequence(field: Any) -> bool:
    """One of floats may be declared with its length, for Trace Compass."""
    return (is_kind(field, "DynamicArray") or is_kind(field, "String")
            or is_kind(field, "StaticArray") and len(field) > 0 and is_kind(field[0], "Real"))


def members(structure: Any) -> dict[str, Any]:
    """A sequence shows its own length."""
    lengths = {f"_{name}_length" for name in structure or () if may_be_sequence(structure[name])}
    return {name: plain(structure[name]) for name in structure or ()
            if name not in lengths or not may_be_length(structure[name])}


def text(field: Any) -> str:
    # The bindings' own conversion refuses bytes that are not UTF-8, and in
    # babeltrace2 2.0.4 an empty string keeps the text of an earlier event.
    if not native_bt.field_string_get_length(field._ptr):
        return ""
    return re.sub("[\udc80-\udcff]", "\ufffd", native_bt.field_string_get_value(field._ptr))


def plain(field: Any) -> Any:
    """A field as the manual says that JSON shows it."""
    if is_kind(field, "Enumeration"):
        label = next(iter(field.labels), None)
        if set(field.cls) == {"false", "true"} and label:
            return label == "true"
        if list(field.cls) == ["(null)"] and label and field.cls.field_value_range == 8:
            return None
        return {"value": int(field), "label": label}
    if is_kind(field, "Integer"):
        return int(field)
    if is_kind(field, "Real"):
        number = float(field)
        if not math.isfinite(number):
            return json.dumps(number)
        return struct.pack("f" if is_kind(field, "SinglePrecisionReal") else "d", number)
    if is_kind(field, "String"):
        return text(field)
    if is_kind(field, "Structure"):
        return members(field)
    return [plain(element) for element in field]


def same(ours: Any, theirs: Any) -> bool:
    if isinstance(theirs, bytes):
        return isinstance(ours, float) and struct.pack("fd"[len(theirs) // 8], ours) == theirs
    if type(ours) is not type(theirs):
        return False
    if isinstance(theirs, Mapping):
        return list(ours) == list(theirs) and same(list(ours.values()), list(theirs.values()))
    if isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(same, ours, theirs))
    return bool(ours == theirs)


def line_of_event(message: Any) -> dict[str, Any]:
    event = message.event
    context = members(event.common_context_field) | members(event.specific_context_field)
    context.pop("process_name", None)
    facility, _, name = event.name.rpartition(":")
    line = {
        "time_ns": message.default_clock_snapshot.ns_from_origin,
        "cpu": int(event.packet.context_field["cpu_id"]),
        "pid": context.pop("pid" if "pid" in context else "vpid", None),
        "tid": context.pop("tid" if "tid" in context else "vtid", None),
        "comm": context.pop("procname", None),
        "facility": facility,
        "event": name,
        "fields": members(event.payload_field),
    }
    return line | {"context": context} if context else line


def is_placeholder(message: Any) -> bool:
    return message.event.name == "ltt:lost" and not message.event["pid"]


def their_lines(folders: Sequence[str]) -> Iterator[dict[str, Any]]:
    """A loss that begins at its stream's next event, and ends later, came after that event."""
    messages = list(bt2.TraceCollectionMessageIterator(list(folders)))
    losses: dict[int, dict[str, Any]] = {}
    for place, message in enumerate(messages):
        if isinstance(message, bt2._EventMessageConst):
            if not is_placeholder(message):
                yield line_of_event(message)
            if message.event.stream.addr in losses:
                yield losses.pop(message.event.stream.addr)
        elif isinstance(message, bt2._DiscardedEventsMessageConst):
            begin = message.beginning_default_clock_snapshot.ns_from_origin
            end = message.end_default_clock_snapshot.ns_from_origin
            after = next((later.default_clock_snapshot.ns_from_origin
                          for later in itertools.islice(messages, place, None)
                          if isinstance(later, bt2._EventMessageConst)
                          and later.event.stream.addr == message.stream.addr), None)
            losses[message.stream.addr] = {"events": message.count, "until_ns": end}
            if not after == begin < end:
                yield losses.pop(message.stream.addr)


def our_lines(folders: Sequence[str]) -> Iterator[dict[str, Any]]:
    command = ["ltt", "print", "--json", *folders]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True)
    for data in output.stdout.splitlines():
        line = json.loads(data.decode(), parse_constant=sys.exit)
        yield line["fields"] if (line["facility"], line["event"]) == ("ltt", "lost") else line


def main(folders: Sequence[str]) -> None:
    count = 0
    for ours, theirs in itertools.zip_longest(our_lines(folders), their_lines(folders)):
        if not same(ours, theirs):
            print(f"line {count + 1} differs:\n{ours!a:.2000}\n{theirs!a:.2000}")
            sys.exit(1)
        count += 1
    print(count)


if __name__ == "__main__":
    main(sys.argv[1:])
