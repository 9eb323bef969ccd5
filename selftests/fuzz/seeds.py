# SPDX-License-Identifier: GPL-2.0
"""Usage: seeds.py raw|schema FOLDER: valid inputs for a fuzz target to start from."""
import struct
import sys
from pathlib import Path

import cases
import raw_files

SIZE_MAX = 2048


def parts(target: str, seed: int) -> tuple[bytes, bytes]:
    if target == "schema":
        kinds, events = cases.make(seed, 1, 1)
        return kinds[0].schema(), events[0].payload
    kinds, events = cases.make(seed, 2, 5)
    packets = raw_files.make_packets(seed, events, 300)
    return raw_files.definitions(kinds), b"".join(packet.data for packet in packets)


def main() -> None:
    folder = Path(sys.argv[2])
    folder.mkdir()
    for seed in range(60):
        first, second = parts(sys.argv[1], seed)
        if len(first + second) < SIZE_MAX:
            (folder / str(seed)).write_bytes(struct.pack("=H", len(first)) + first + second)


if __name__ == "__main__":
    main()
