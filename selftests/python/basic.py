# SPDX-License-Identifier: GPL-2.0
"""The cases of `make test`. They share a process, since Python is slow to start in a guest."""

import sys

# For the same reason, asyncio does without OpenSSL.
sys.modules["ssl"] = None  # type: ignore[assignment]

import cases  # noqa: E402
import spans  # noqa: E402
import values  # noqa: E402

cases.main(*values.CASES, *spans.CASES)
