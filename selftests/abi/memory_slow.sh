#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

LTT_CYCLES=${LTT_CYCLES:-100000} exec "$LTT_BUILD/selftests/abi/memory_test"
