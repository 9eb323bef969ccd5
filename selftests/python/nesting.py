# SPDX-License-Identifier: GPL-2.0
"""A base for the cases whose spans say themselves how they should nest."""

from __future__ import annotations

import ltt
from cases import TYPE_CHECKING, equal

if TYPE_CHECKING:
    from cases import Events

BY_THREAD = "(no id)"
TOP = "(no parent)"


class Nesting:
    count = 0  # of the spans that write() runs

    def span(self, me: str, inside: str) -> ltt.span:
        return ltt.span(f"{type(self).__name__.lower()}:{me}", inside=inside)

    def check(self, events: Events, _: None) -> None:
        names, opened = {0: TOP}, []
        for event in events:
            me, half = event["event"].rsplit("_", 1)
            fields = event["fields"]
            own_id = fields.get("span_id")
            if half == "end":
                opened.remove((me, own_id))
                continue
            opened.append((me, own_id))
            found = BY_THREAD if own_id is None else names[fields["parent_span_id"]]
            equal((me, found), (me, fields["inside"]))
            if own_id is not None:
                assert own_id not in names
                names[own_id] = me
        equal((len(events), opened), (2 * self.count, []))
