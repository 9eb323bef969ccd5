# SPDX-License-Identifier: GPL-2.0
"""Settings for `make docs`. In a kernel tree, the kernel's own take their place."""

project: str = "ltt"
author: str = "the ltt developers"
highlight_language: str = "none"
html_show_copyright: bool = False
html_show_sourcelink: bool = False
html_theme_options: dict[str, str] = {
    "description": "Userspace tracing done by the Linux kernel",
    "page_width": "1100px",
}
