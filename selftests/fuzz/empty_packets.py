#!/usr/bin/python3 -B
# SPDX-License-Identifier: GPL-2.0
"""Usage: empty_packets.py TRACE...

Fails if a stream has an empty packet after its first, where Trace Compass would stop.
"""
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HEADER = struct.Struct("=2I5Q3I")


class Packet(NamedTuple):
    content: int
    size: int
    discarded: int


def packets(stream: Path) -> Iterator[Packet]:
    data, offset = stream.read_bytes(), 0
    while offset < len(data):
        *_, discarded, content_bits, packet_bits, _ = HEADER.unpack_from(data, offset)
        yield Packet(content_bits // 8, packet_bits // 8, discarded)
        offset += packet_bits // 8


def assert_none(trace: Path) -> None:
    for stream in trace.glob("cpu*"):
        assert all([packet.content > HEADER.size for packet in packets(stream)][1:]), stream


if __name__ == "__main__":
    for folder in map(Path, sys.argv[1:]):
        assert any(folder.glob("cpu*")), f"{folder} has no stream"
        assert_none(folder)
