# SPDX-License-Identifier: GPL-2.0
"""Usage: lengths.py TRACE. Checks the strings that the case "values" wrote as length:*."""

import json
import subprocess
import sys

CUT = "[cut]"


def fields(event):
    lines = subprocess.check_output(["ltt", "print", "--json", "-e", event, sys.argv[1]])
    return [json.loads(line)["fields"] for line in lines.splitlines()]


def digits(length):
    return ("0123456789" * length)[:length]


def check_cut(text, whole):
    assert text.endswith(CUT) and whole.startswith(text[:-len(CUT)]), text[-20:]
    assert len(text.encode()) > 65000, len(text)


*whole, cut = fields("length:text")
assert whole == [{"length": n, "a": digits(n), "b": "é" * (n % 100)} for n in [*range(300), 60000]]
check_cut(cut["a"], digits(70000))
check_cut(fields("length:formatted")[0]["a"], "é" * 70000)
assert fields("length:nul") == [{"a": f'"{"a" * n}\\0{"b" * (49 - n)}"'} for n in range(50)]
