# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034 # for the host and the guest
#
# The lines of the kernel's log that report a fault. A WARNING further along its line is about
# the CPU's flaws, as in "RETBleed: WARNING: ...".
KERNEL_REPORTS='BUG:|(^|] )WARNING:|Oops|KASAN:|UBSAN:|INFO: task|detected stall'
