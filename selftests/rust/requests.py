# SPDX-License-Identifier: GPL-2.0
"""Usage: requests.py TRACE BOUNDS. Holds the spans against what the program measured itself."""

import json
import subprocess
import sys

REQUESTS = 1000


def ltt(*arguments):
    lines = subprocess.check_output(["ltt", *arguments, "--json", sys.argv[1]])
    return [json.loads(line) for line in lines.splitlines()]


with open(sys.argv[2]) as file:
    bounds = {int(id): (int(least), int(most)) for id, least, most in map(str.split, file)}
assert sorted(bounds) == list(range(REQUESTS))

# Pairing by thread, or by order, must be wrong for this trace.
halves = ltt("print", "-e", "requests:request_*")
begins, ends = halves[:REQUESTS], halves[REQUESTS:]
assert {event["event"] for event in begins} == {"request_begin"}
begun_in = {event["fields"]["id"]: event["tid"] for event in begins}
assert any(event["tid"] != begun_in[event["fields"]["answer"]] for event in ends)
assert [event["fields"]["answer"] for event in ends] not in (list(begun_in), list(begun_in)[::-1])

span, = (row for row in ltt("stats", "-n", str(REQUESTS))
         if row["type"] == "span" and row["name"] == "requests:request")
assert (span["count"], span["unfinished"], span["unbegun"]) == (REQUESTS, 0, 0)
assert sorted(request["fields"]["id"] for request in span["slowest"]) == sorted(bounds)
for request in span["slowest"]:
    id = request["fields"]["id"]
    least, most = bounds[id]
    assert least <= request["duration_ns"] <= most, (least, most, request)
    assert request["end_fields"]["answer"] == id, request
    assert [step["count"] for step in request["steps"]] == [1], request
    assert request["longest_step"]["fields"]["id"] == id, request
