# SPDX-License-Identifier: GPL-2.0
"""A CTF trace as babeltrace2 reads it."""
from pathlib import Path
from typing import NamedTuple

import bt2

from cases import Event, Kind, Value


class Seen(NamedTuple):
    time: int
    name: str
    level: int
    context: dict[str, Value]
    values: dict[str, Value]


def plain(field: "bt2._FieldConst") -> Value:
    if isinstance(field, bt2._EnumerationFieldConst):
        # field.labels raises if there is none.
        number = int(field)
        return number, sorted(label for label, mapping in field.cls.items()
                              if any(span.contains(number) for span in mapping.ranges))
    if isinstance(field, bt2._IntegerFieldConst):
        return int(field)
    if isinstance(field, bt2._RealFieldConst):
        return repr(float(field))
    if isinstance(field, bt2._StringFieldConst):
        return str(field)
    return [plain(element) for element in field]


def members(structure: "bt2._StructureFieldConst | None") -> dict[str, Value]:
    return {} if structure is None else {name: plain(structure[name]) for name in structure}


def read(folder: Path) -> tuple[list[Seen], int]:
    """Returns the events and the number lost. Raises if the trace does not open."""
    events, lost = [], 0
    for message in bt2.TraceCollectionMessageIterator(str(folder)):
        assert not isinstance(message, bt2._DiscardedPacketsMessageConst), "a packet is missing"
        if isinstance(message, bt2._DiscardedEventsMessageConst):
            lost += message.count
        if isinstance(message, bt2._EventMessageConst):
            event = message.event
            context = members(event.common_context_field) | members(event.specific_context_field)
            events.append(Seen(message.default_clock_snapshot.ns_from_origin, event.name,
                               event.cls.log_level, context, members(event.payload_field)))
    return events, lost


def assert_same(kind: Kind, event: Event, seen: Seen) -> None:
    wanted = kind.shown, kind.level, list(event.values.items())
    got = seen.name, seen.level, list(seen.values.items())
    assert got == wanted, f"wrote {wanted!a}, read {got!a}"
