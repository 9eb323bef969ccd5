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
    empty: bool
    discarded: int


def packets(stream: Path) -> Iterator[Packet]:
    data, offset = stream.read_bytes(), 0
    while offset < len(data):
        *_, discarded, content_bits, packet_bits, _ = HEADER.unpack_from(data, offset)
        yield Packet(content_bits == 8 * HEADER.size, discarded)
        offset += packet_bits // 8


def assert_none(trace: Path, killed: bool = False) -> None:
    """A recorder that is killed in a long write leaves padding, with no event after it."""
    for stream in trace.glob("cpu*"):
        empty = [packet.empty for packet in packets(stream)][1:]
        assert empty == sorted(empty) if killed else not any(empty), stream


if __name__ == "__main__":
    for folder in map(Path, sys.argv[1:]):
        assert any(folder.glob("cpu*")), f"{folder} has no stream"
        assert_none(folder)
