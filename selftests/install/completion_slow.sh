#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Completing the names that only a running kernel knows.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"
# shellcheck source=selftests/install/complete.sh
. "$LTT_SRC/selftests/install/complete.sh"

ltt start completed --buffer 64k
check_offers 'ltt snapshot comp' 'completed'
ltt stop completed

setpriv --reuid=1000 --regid=1000 --clear-groups "$(type -P ltt)" start foreign --buffer 64k
id=$(ltt status | awk 'NR > 1 { print $1 }')
check_offers 'ltt stop ' "$id"
ltt stop "$id"

# The example stays, with more complaints to write than the pipe takes.
mkfifo pipe
# shellcheck disable=SC2046 # names of missing files
"$LTT_BUILD/examples/checksum" $(seq -f %0200g 500) 2>pipe &
exec 3<pipe
read -r -u 3
check_offers "ltt record -p $! -e file:s" 'summed'
check_offers "ltt record --pid=$$ -e file:s" ''
check_offers 'ltt start other -e file:s' 'summed'
kill $!
tap_done
