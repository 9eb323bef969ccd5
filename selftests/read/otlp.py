#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0
"""Usage: otlp.py FILE

Parses each line of FILE with OpenTelemetry's own protobuf classes, which must be on the path,
and checks the rules that those leave to a receiver. It then prints one JSON array of the spans
as the classes have them, in the order in which they began. Times count from raw_trace.py's 0,
a trace's number is the order in which it first came, and a parent or a link is an index.
"""
import base64
import json
import math
import re
import sys
from typing import Any, Iterable, Iterator

from google.protobuf import json_format
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from raw_trace import START_NS

LINE_BYTES_MAX = 512 << 10
ID_DIGITS = {"traceId": 32, "spanId": 16, "parentSpanId": 16}


def require(condition: Any, what: str) -> None:
    if not condition:
        sys.exit(f"otlp.py: {what}")


def to_protobuf_json(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """OTLP/JSON differs from protobuf's JSON in its hex ids, and allows fewer spellings."""
    members = dict(pairs)
    require(len(members) == len(pairs), "a member comes twice")
    for key, value in pairs:
        require("_" not in key, f"{key} is not in lowerCamelCase")
        require(key != "kind" or isinstance(value, int), "an enum is no integer")
        require(not key.endswith(("UnixNano", "intValue")) or isinstance(value, str),
                f"{key} is no string")
        if key == "bytesValue":
            require(base64.b64encode(base64.b64decode(value)).decode() == value, "bad base64")
        if key in ID_DIGITS:
            require(re.fullmatch(f"[0-9a-f]{{{ID_DIGITS[key]}}}", value) and int(value, 16),
                    f"{key} {value} is not hex of the right length, or is zero")
            members[key] = base64.b64encode(bytes.fromhex(value)).decode()
    return members


def parse(line: bytes) -> Any:
    require(line.endswith(b"\n") and len(line) <= LINE_BYTES_MAX, f"a line of {len(line)} bytes")
    tree = json.loads(line.decode(), object_pairs_hook=to_protobuf_json,
                      parse_constant=lambda word: require(False, f"{word} is not JSON"))
    request = json_format.ParseDict(tree, ExportTraceServiceRequest(), ignore_unknown_fields=False)
    require(request.resource_spans, "an empty request")
    return ExportTraceServiceRequest.FromString(request.SerializeToString())


def plain(value: Any) -> Any:
    """What JSON or jq would spoil is an object that is named after its type."""
    kind = value.WhichOneof("value")
    inner = getattr(value, kind) if kind else None
    if kind == "array_value":
        return [plain(item) for item in inner.values]
    if kind == "kvlist_value":
        return attributes(inner.values)
    if kind == "bytes_value":
        return {"bytes": inner.hex()}
    if kind == "double_value" and not math.isfinite(inner):
        return {"double": repr(inner)}
    if kind == "int_value" and abs(inner) > 2**53:
        return {"int": str(inner)}
    return inner


def attributes(pairs: Any) -> dict[str, Any]:
    result = {pair.key: plain(pair.value) for pair in pairs}
    require(len(result) == len(pairs), "a key comes twice")
    return result


def spans_of(lines: Iterable[bytes]) -> Iterator[tuple[Any, Any]]:
    for line in lines:
        for group in parse(line).resource_spans:
            for scope in group.scope_spans:
                yield from ((span, group.resource) for span in scope.spans)


def describe(spans: list[tuple[Any, Any]]) -> Iterator[dict[str, Any]]:
    indexes = {(span.trace_id, span.span_id): i for i, (span, _) in enumerate(spans)}
    require(len({span.span_id for span, _ in spans}) == len(spans), "two spans have one id")
    traces: dict[bytes, int] = {}

    def index(trace_id: bytes, span_id: bytes) -> int:
        require((trace_id, span_id) in indexes, "a parent or a link is not in its trace")
        return indexes[trace_id, span_id]

    for span, resource in spans:
        require(span.name and span.start_time_unix_nano <= span.end_time_unix_nano,
                "a span has no name, or ends before it begins")
        yield {
            "name": span.name,
            "begin": span.start_time_unix_nano - START_NS,
            "end": span.end_time_unix_nano - START_NS,
            "trace": traces.setdefault(span.trace_id, len(traces)),
            "parent": index(span.trace_id, span.parent_span_id) if span.parent_span_id else None,
            "links": [index(link.trace_id, link.span_id) for link in span.links],
            "resource": attributes(resource.attributes),
            "attributes": attributes(span.attributes),
            "events": [[event.name, event.time_unix_nano - START_NS, attributes(event.attributes)]
                       for event in span.events],
            "dropped_attributes": span.dropped_attributes_count,
            "dropped_events": span.dropped_events_count,
        }


def check_trees(spans: list[dict[str, Any]]) -> None:
    roots = [span["trace"] for span in spans if span["parent"] is None]
    require(len(roots) == len(set(roots)), "a trace has two roots")
    for span in spans:
        for _ in spans:
            if span["parent"] is None:
                break
            span = spans[span["parent"]]
        require(span["parent"] is None, "a span is its own ancestor")


def main(path: str) -> None:
    with open(path, "rb") as file:
        spans = sorted(spans_of(file), key=lambda pair: (
            pair[0].start_time_unix_nano, -pair[0].end_time_unix_nano, pair[0].name))
    described = list(describe(spans))
    check_trees(described)
    print(json.dumps(described))


if __name__ == "__main__":
    main(sys.argv[1])
