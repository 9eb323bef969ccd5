# SPDX-License-Identifier: GPL-2.0
"""The second step of each job on stdin. The jobs go on by stdout."""

import sys

import ltt

for line in sys.stdin:
    job = int(line)
    with ltt.span("job:resize", flow=job):
        pass
    print(job)
