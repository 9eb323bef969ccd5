# SPDX-License-Identifier: GPL-2.0
"""The README's chart: instructions per 16-byte event, as an SVG."""

from targets import Figures

OURS, PEER, FLOOR = "#1f6feb", "#8c959f", "#d0d7de"

# For each kernel: a bar's label, figure and colour
GROUPS = {
    "Debian's Linux 6.1, unmodified": (
        ("ltt, by lane", "device/lane/16", OURS),
        ("an empty ioctl", "device/ioctl/0", FLOOR),
        ("ltt, by device", "device/typed/16", OURS),
        ("LTTng-UST", "device/lttng_inline/16", PEER),
        ("trace_marker_raw", "device/marker/16", PEER),
        ("USDT and a uprobe", "device/usdt/16", PEER),
    ),
    "The same, with no TSC": (
        ("ltt, by device", "no-tsc/typed/16", OURS),
        ("LTTng-UST", "no-tsc/lttng_inline/16", PEER),
    ),
    "A small Linux 6.12 with ltt's system calls": (
        ("ltt, by lane", "syscall/lane/16", OURS),
        ("getppid", "syscall/getppid/0", FLOOR),
        ("ltt, by syscall", "syscall/typed/16", OURS),
        ("trace_marker_raw", "syscall/marker/16", PEER),
        ("LTTng-UST", "syscall/lttng_inline/16", PEER),
        ("user_events", "syscall/user_events_write/16", PEER),
    ),
}
FIGURES = [figure for bars in GROUPS.values() for _, figure, _ in bars]

TITLE = "Instructions per 16-byte event, x86-64"
CAVEAT = "Each peer in its cheapest build. A system call takes more time than its instructions say."
WIDTH, MARGIN, BAR_START, BAR_MAX, LINE = 620, 14, 160, 400, 20


def can_draw(figures: Figures) -> bool:
    return all(name in figures for name in FIGURES)


def text(x: float, y: int, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y}"{attributes}>{words}</text>'


def draw(figures: Figures) -> str:
    scale = BAR_MAX / max(figures[name] for name in FIGURES)
    y = MARGIN + 12
    shapes = [text(MARGIN, y, TITLE, ' font-size="15" font-weight="bold"')]
    for heading, bars in GROUPS.items():
        y += LINE + 8
        shapes.append(text(MARGIN, y, heading, ' font-weight="bold"'))
        for label, figure, colour in bars:
            y += LINE
            length = figures[figure] * scale
            shapes += [
                text(BAR_START - 8, y, label, ' text-anchor="end"'),
                f'<rect x="{BAR_START}" y="{y - 12}" width="{length:.0f}" height="15"'
                f' fill="{colour}"/>',
                text(BAR_START + length + 6, y, f"{figures[figure]:,.0f}"),
            ]
    y += LINE + 8
    shapes.append(text(MARGIN, y, CAVEAT, ' fill="#57606a"'))
    return "\n".join([
        "<!-- SPDX-License-Identifier: GPL-2.0 -->",
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + MARGIN}"'
        ' font-family="sans-serif" font-size="13" fill="#1f2328" role="img">',
        f"<title>{TITLE}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        *shapes,
        "</svg>\n",
    ])
