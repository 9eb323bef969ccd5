#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""Usage: foreign_trace.py KIND FOLDER

Writes a small CTF trace of a kind that ltt does not make:

    no-clock   events with no time
    perf-tod   a clock as `perf data convert --to-ctf --tod` has it: since 1970, but not absolute
    perf       the same without --tod: since the machine's boot
    nested     a span with an enum, a struct, and a struct that is 40 deep
    ctf2       CTF 2, with the types of field that CTF 1.8 lacks
"""
import json
import struct
import sys
from pathlib import Path
from typing import Any

START_NS = 1751292000 * 10**9
HEAD = """/* CTF 1.8 */
typealias integer { size = 64; align = 8; } := u64;
trace { major = 1; minor = 8; byte_order = le; };
"""


def no_clock() -> tuple[str, bytes]:
    return HEAD + """stream { event.header := struct { u64 id; }; };
        event { name = "step:one_begin"; id = 0; fields := struct { u64 n; }; };
        event { name = "step:one_end"; id = 1; fields := struct { u64 n; }; };
        """, struct.pack("<4Q", 0, 1, 1, 2)


def perf(offset: int) -> tuple[str, bytes]:
    return HEAD + f"""clock {{ name = perf_clock; uuid = "3e1637db-820d-42dd-b942-306853bfcb39";
            freq = 1000000000; offset = {offset}; absolute = FALSE; }};
        stream {{ event.header := struct {{
            integer {{ size = 64; align = 8; map = clock.perf_clock.value; }} timestamp; }}; }};
        event {{ name = "cpu-clock"; fields := struct {{ u64 perf_tid; }}; }};
        """, struct.pack("<4Q", 20, 7, 40, 7)


def nested() -> tuple[str, bytes]:
    deep = "struct { " * 40 + "u64 in; " + "} in; " * 39 + "} deep;"
    return HEAD + f"""clock {{ name = boot; freq = 1000000000; }};
        stream {{ event.header := struct {{ u64 id;
            integer {{ size = 64; align = 8; map = clock.boot.value; }} timestamp; }}; }};
        event {{ name = "job_begin"; id = 0; fields := struct {{
            enum : u64 {{ BUSY = 2 }} known; enum : u64 {{ BUSY = 2 }} unknown;
            struct {{ u64 x; u64 y[2]; }} point; }}; }};
        event {{ name = "job_end"; id = 1; fields := struct {{ {deep} }}; }};
        """, struct.pack("<10Q", 0, 20, 2, 3, 4, 5, 6, 1, 40, 7)


def ctf2() -> tuple[str, bytes]:
    def fixed(kind: str, bits: int, **more: Any) -> dict[str, Any]:
        return {"type": f"fixed-length-{kind}", "length": bits, "byte-order": "little-endian",
                "alignment": 8, **more}

    def structure(**members: dict[str, Any]) -> dict[str, Any]:
        return {"type": "structure", "member-classes": [
            {"name": name, "field-class": member} for name, member in members.items()]}

    def located(name: str) -> dict[str, Any]:
        return {"origin": "event-record-payload", "path": [name]}

    def optional(kind: int) -> dict[str, Any]:
        return {"type": "optional", "selector-field-location": located("kind"),
                "selector-field-ranges": [[kind, kind]], "field-class": fixed("signed-integer", 8)}

    payload = structure(
        fixed={"type": "static-length-blob", "length": 2},
        _data_length=fixed("unsigned-integer", 8),
        data={"type": "dynamic-length-blob", "length-field-location": located("_data_length")},
        yes=fixed("boolean", 8), kind=fixed("unsigned-integer", 8), there=optional(0),
        absent=optional(1), bits=fixed("bit-array", 16),
        flags=fixed("bit-map", 8, flags={"low": [[0, 0]]}),
        long={"type": "variable-length-unsigned-integer"},
        state=fixed("unsigned-integer", 8, mappings={"BUSY": [[2, 2]]}),
        wide={"type": "null-terminated-string", "encoding": "utf-16le"})
    fragments = [
        {"type": "preamble", "version": 2},
        {"type": "trace-class"},
        {"type": "clock-class", "id": "wall", "frequency": 10**9, "origin": "unix-epoch"},
        {"type": "data-stream-class", "default-clock-class-id": "wall",
         "packet-context-field-class": structure(
             begin=fixed("unsigned-integer", 64, roles=["default-clock-timestamp"]),
             end=fixed("unsigned-integer", 64, roles=["packet-end-default-clock-timestamp"])),
         "event-record-header-field-class": structure(
             time=fixed("unsigned-integer", 64, roles=["default-clock-timestamp"]))},
        {"type": "event-record-class", "name": "new:types", "payload-field-class": payload}]
    return ("".join(f"\x1e{json.dumps(fragment)}\n" for fragment in fragments),
            struct.pack("<3Q", START_NS, START_NS + 40, START_NS + 20)
            + b"hi\x03\x00\x01\xff\x01\x00\xfb\x34\x12\x01\xac\x02\x02" + "é\0".encode("utf-16le"))


def main(kind: str, folder: Path) -> None:
    metadata, stream = {"no-clock": no_clock(), "perf-tod": perf(START_NS), "perf": perf(0),
                        "nested": nested(), "ctf2": ctf2()}[kind]
    folder.mkdir()
    (folder / "metadata").write_text(metadata)
    (folder / "stream").write_bytes(stream)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
