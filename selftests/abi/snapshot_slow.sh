#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# An ordinary user's quota is too small for these buffers.
LTT_BUFFER_MB=64 exec "$LTT_BUILD/selftests/abi/snapshot_test" -V user
