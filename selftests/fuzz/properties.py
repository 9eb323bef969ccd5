# SPDX-License-Identifier: GPL-2.0
"""Usage: properties.py PROPERTY SEED...

Each property is a function below, or in ways.py, meanings.py or choosing.py. It works in a
folder of its own, and raises if it fails.
"""
import itertools
import os
import random
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import cases
import choosing
import empty_packets
import meanings
import raw_files
import reading
import ways
from raw_files import Packet, Stamped
from ways import SANITIZED, SANITIZERS


def convert(folder: Path, **environment: str) -> "subprocess.CompletedProcess[str]":
    result = subprocess.run([SANITIZED, "convert", "raw", "-o", "ctf", "--force"], cwd=folder,
                            check=False, env=SANITIZERS | environment, stderr=subprocess.PIPE,
                            text=True)
    empty_packets.assert_none(folder / "ctf")
    return result


def events_of(packets: list[Packet]) -> list[Stamped]:
    return [event for packet in packets for event in packet.events]


def assert_events(kinds: list[cases.Kind], wanted: list[Stamped], got: list[reading.Seen]) -> None:
    assert len(got) == len(wanted), f"{len(got)} events, not {len(wanted)}"
    for (time, thread, event), seen in zip(wanted, got):
        context = {"pid": thread.pid, "tid": thread.tid, "procname": thread.comm.decode()}
        if thread[3:6] != raw_files.RECORDER[3:6]:
            context |= {"uid": thread.uid, "vpid": thread.vpid, "pid_ns": thread.pid_ns,
                        "cgroup_id": thread.cgroup_id}
        if thread.process:
            context["process_name"] = thread.process.decode()
        assert (seen.time, seen.context) == (time + raw_files.CLOCK_OFFSET, context), seen
        reading.assert_same(kinds[event.kind], event, seen)


def make_raw(folder: Path, seed: int, num_kinds: int, num_events: int,
             packet_bytes: int) -> tuple[list[cases.Kind], list[Packet]]:
    kinds, events = cases.make(seed, num_kinds, num_events)
    packets = raw_files.make_packets(seed, events, packet_bytes)
    raw_files.write(folder / "raw", kinds, packets)
    return kinds, packets


def survives(folder: Path, seed: int) -> None:
    """Any schema and values reach babeltrace2, which prints no warning and no control."""
    kinds, packets = make_raw(folder, seed, 40, 600, 120_000)
    result = convert(folder)
    assert result.returncode == 0, result.stderr
    seen, lost = reading.read(folder / "ctf")
    assert lost == 0
    assert_events(kinds, events_of(packets), seen)
    text = subprocess.run(["babeltrace2", folder / "ctf"], capture_output=True, check=True)
    assert not text.stderr and b"\x1b" not in text.stdout, text.stderr
    assert text.stdout.count(b"\n") == len(seen)


def clashing_names(folder: Path, seed: int) -> None:
    """Fields whose names clash, or are no identifiers, all keep their values."""
    rng = random.Random(seed)
    names = ("x _x __x x_2 x_length _x_length __x_length __x_length_length ltt_cut _ltt_cut "
             "x.y x_y é").split() + ["", "x" * 300]
    kinds = [cases.make_kind(rng, number)._replace(
        fields=[cases.make_field(rng, name) for name in rng.choices(names, k=12)])
        for number in range(40)]
    unique = [kind._replace(fields=[field._replace(name=f"f{place}")
                                    for place, field in enumerate(kind.fields)]) for kind in kinds]
    events = [cases.make_event(rng, unique) for _ in range(120)]
    raw_files.write(folder / "raw", kinds, raw_files.make_packets(seed, events, 120_000))
    assert convert(folder).returncode == 0
    assert ([list(seen.values.values()) for seen in reading.read(folder / "ctf")[0]] ==
            [list(event.values.values()) for event in events])


def killed(folder: Path, seed: int) -> None:
    """Killed before any page that it writes, it leaves a trace with the events so far.

    No packet is empty, and only placeholders may follow those events.
    """
    kinds, events = cases.make(seed, 3, 24)
    # Both this declaration and these events reach across pages.
    large = cases.Field("text", cases.TEXT, 1, cases.SCALAR, 0, 0, [])
    kinds.append(cases.Kind(b"f" * 4000, b"large", "f" * 4000 + ":large", 6, [large]))
    events[3::8] = [cases.Event(3, b"x" * 9000 + b"\0", {"text": "x" * 9000})] * 3
    # These fill several pages in one write.
    kinds.append(cases.Kind(b"f", b"small", "f:small", 6, [large]))
    events += [cases.Event(4, b"x" * 200 + b"\0", {"text": "x" * 200})] * 60
    packets = raw_files.make_packets(seed, events, 10_000)
    raw_files.write(folder / "raw", kinds, packets)

    counts, placeholders = [0], []
    # Before the first page there is no trace at all.
    for pages in itertools.count(2):
        status = convert(folder, PAGES_TO_LIVE=str(pages)).returncode
        seen, lost = reading.read(folder / "ctf")
        placeholders.append(0)
        while seen and seen[-1].name == "ltt:lost":
            assert not any(seen.pop().context.values())
            placeholders[-1] += 1
        assert lost == 0 and len(seen) >= counts[-1]
        assert_events(kinds, events_of(packets)[:len(seen)], seen)
        # Before the third page there is no index, which this ltt cannot do without.
        assert pages < 3 or ways.run("direct", "print", folder / "ctf").count(b"\n") == len(seen)
        counts.append(len(seen))
        if status != -signal.SIGKILL:
            break
    assert status == 0 and counts[-1] == len(events) and len(set(counts)) > 4, counts
    assert max(placeholders) > 1 and not placeholders[-1], placeholders


def killed_at_short_tail(folder: Path, seed: int) -> None:
    """The same, for a packet that needs less of its last page than a placeholder does."""
    text = cases.Field("text", cases.TEXT, 1, cases.SCALAR, 0, 0, [])
    kinds = [cases.Kind(b"f", b"large", "f:large", 6, [text])]
    # With its header and context, this ends in the first 64 bytes of the second page.
    length = 3950 + seed
    events = [Stamped(1, raw_files.THREADS[0],
                      cases.Event(0, b"x" * length + b"\0", {"text": "x" * length}))]
    raw_files.write(folder / "raw", kinds, [raw_files.make_packet(events, 0, 0)])
    for pages in itertools.count(2):
        status = convert(folder, PAGES_TO_LIVE=str(pages)).returncode
        seen, _ = reading.read(folder / "ctf")
        if status != -signal.SIGKILL:
            break
    assert status == 0
    assert_events(kinds, events, seen)
    first, second = empty_packets.packets(folder / "ctf/cpu0")
    assert 0 < first.size + second.content - 4096 <= 64


def cut_short(folder: Path, seed: int) -> None:
    """A file that ends inside a packet gives the packets before, and names the rest."""
    kinds, packets = make_raw(folder, seed, 4, 40, 600)
    rng = random.Random(seed)
    last = rng.randrange(len(packets))
    whole = sum(len(packet.data) for packet in packets[:last])
    size = whole + rng.choice([1, 63, 64, len(packets[last].data) - 1])
    os.truncate(folder / "raw/cpu0", size)
    result = convert(folder)
    assert result.returncode == 1, result.stderr
    assert f"raw/cpu0: skipped bytes {whole} to {size - 1}: the packet is cut" in result.stderr
    assert_events(kinds, events_of(packets[:last]), reading.read(folder / "ctf")[0])


def one_bad_packet(folder: Path, seed: int) -> None:
    """A damaged packet is named and counted as lost, and all the others are kept."""
    kinds, packets = make_raw(folder, seed, 4, 40, 600)
    bad = random.Random(seed).randrange(1, len(packets) - 1)
    start = sum(len(packet.data) for packet in packets[:bad])
    # The magic, version, header size, size, event count, both times, and a record's size
    little, big = [0, 4, 6, 10, 16, 54, 62, 72], [2, 4, 6, 8, 18, 48, 56, 74]
    offset = (little if packets[bad].data.startswith(b"LTTP") else big)[seed % 8]
    with open(folder / "raw/cpu0", "r+b") as file:
        file.seek(start + offset)
        file.write(b"\xff\xff")
    result = convert(folder)
    assert result.returncode == 1, result.stderr
    assert f"skipped bytes {start} to {start + len(packets[bad].data) - 1}:" in result.stderr
    seen, lost = reading.read(folder / "ctf")
    assert lost == len(packets[bad].events)
    assert_events(kinds, events_of(packets[:bad] + packets[bad + 1:]), seen)


def huge_losses(folder: Path, seed: int) -> None:
    """Damaged counts that are each possible, but not in sum, cost no event."""
    kinds, events = cases.make(seed, 2, 12)
    stamped = events_of(raw_files.make_packets(seed, events, 600))
    raw_files.write(folder / "raw", kinds, [
        raw_files.make_packet([event], i, i, discarded=i % 2 * (2**62 - 1))
        for i, event in enumerate(stamped)])
    result = convert(folder)
    assert result.returncode == 0, result.stderr
    seen, lost = reading.read(folder / "ctf")
    assert lost == 2**62 - 1, lost
    assert_events(kinds, stamped, seen)
    raw, ctf = (ways.events_and_losses(ways.run("direct", "print", "--json", folder / name))
                for name in ("raw", "ctf"))
    assert raw == ctf


def any_damage(folder: Path, seed: int) -> None:
    """Whatever bytes change in either file, it refuses the trace or writes one that opens."""
    make_raw(folder, seed, 3, 20, 600)
    rng = random.Random(seed)
    path = folder / "raw" / rng.choice(["facilities", "cpu0"])
    data = bytearray(path.read_bytes())
    for _ in range(rng.choice([1, 3, 20])):
        data[rng.randrange(rng.choice([64, len(data), len(data)]))] = rng.randrange(256)
    path.write_bytes(data)
    result = convert(folder)
    assert result.returncode in (0, 1), result.stderr
    if (folder / "ctf").exists():
        reading.read(folder / "ctf")
    else:
        assert result.returncode == 1 and "raw/facilities" in result.stderr, result.stderr


def main() -> None:
    properties = (survives, clashing_names, killed, killed_at_short_tail, cut_short,
                  one_bad_packet, huge_losses, any_damage, ways.agree, ways.layouts_agree,
                  ways.bad_index, ways.bad_stream, ways.bad_stored_stream,
                  ways.suits_trace_compass, ways.floats_suit_trace_compass,
                  meanings.async_spans, meanings.counters, meanings.any_meanings,
                  choosing.keeps_whole)
    check = {function.__name__: function for function in properties}[sys.argv[1]]
    for seed in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            try:
                check(Path(folder), int(seed))
            except Exception:
                print(f"failed: properties.py {sys.argv[1]} {seed}", file=sys.stderr)
                raise


if __name__ == "__main__":
    main()
