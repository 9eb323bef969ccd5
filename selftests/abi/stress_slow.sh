#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

LTT_STRESS_SECONDS=${LTT_STRESS_SECONDS:-600} exec "$LTT_BUILD/selftests/abi/stress_test"
