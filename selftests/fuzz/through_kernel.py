# SPDX-License-Identifier: GPL-2.0
"""Usage: through_kernel.py write | check TRACE: the cases, through the real module."""
import array
import fcntl
import os
import struct
import sys
from pathlib import Path

import cases

CASES = 2024, 40, 200
LTT_IOC_TRACE, LTT_IOC_REGISTER_TYPED = 0x4018D701, 0xD703
REGISTER_TYPED_ARGS = struct.Struct("=IIQQIIQ")


def register(device: int, kind: cases.Kind) -> int:
    info = array.array("B", struct.pack("=4096s7I", kind.facility, 1, 0, 0, 4, 8, 8, 8))
    schema = array.array("B", kind.schema())
    args = REGISTER_TYPED_ARGS.pack(REGISTER_TYPED_ARGS.size, 0, info.buffer_info()[0],
                                    *schema.buffer_info(), 0, 0)
    return REGISTER_TYPED_ARGS.unpack(fcntl.ioctl(device, LTT_IOC_REGISTER_TYPED, args))[5]


def write() -> None:
    kinds, events = cases.make(*CASES)
    device = os.open("/dev/ltt", os.O_RDWR)
    ids = [register(device, kind) for kind in kinds]
    for event in events:
        payload = array.array("B", event.payload)
        args = struct.pack("=IIQQ", ids[event.kind], 0, *payload.buffer_info())
        fcntl.ioctl(device, LTT_IOC_TRACE, args)


def check(trace: Path) -> None:
    # Loading babeltrace2 in the guest would take seconds.
    import reading

    kinds, events = cases.make(*CASES)
    seen, lost = reading.read(trace)
    assert (len(seen), lost) == (len(events), 0)
    for event, got in zip(events, seen):
        reading.assert_same(kinds[event.kind], event, got)


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write()
    else:
        check(Path(sys.argv[2]))
