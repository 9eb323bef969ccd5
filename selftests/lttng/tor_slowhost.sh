#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Debian's tor, unmodified, gives the same events under ltt as under LTTng. Its
# tests never see a network: LTTng's run is in an empty namespace, and ltt's in a
# guest, which this script boots so that it happens on one kernel only.

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

suites='circuit.. conflux/.. congestion_control/..'
# Without a seed, the number of circuits changes from run to run.
export TOR_TEST_RNG_SEED=000102030405060708090a0b0c0d0e0f

# tor_events TRACE: less the one value that is an address
tor_events()
{
	events "$1" | sed -E 's/(circuit_ptr) = [0-9]+/\1/'
}

# counts FILE
counts()
{
	cut -d ' ' -f 2 "$1" | sort | uniq -c
}

# Every checkout uses the same build of tor, so they take turns.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/ltt/tor
mkdir -p "$cache"
exec 9>"$cache/test.lock"
flock 9

reference=$("$here/build-tor.sh" lttng)
tap_result $? "tor builds against LTTng"
tor=$("$here/build-tor.sh" ltt)
tap_result $? "tor builds against ltt-lttng"
[ "$tap_failed" -eq 0 ] || tap_done

check_eq "it links libltt-user, and no LTTng library" libltt-user.so.1 \
	"$(ldd "$tor" | awk '/libltt/ { print $1 }')"
check_eq "none of its objects has read a header of LTTng's" "" \
	"$(grep -rhoE --include='*.Po' '/usr/include/([^/ ]*/)?lttng/[^ ]*' "${tor%/test/test}")"
check_eq "ltt list sees every event that its providers declare" \
	"$(cat "${tor%/test/test}"/core/or/lttng_*.inc | grep -cE '^TRACEPOINT_EVENT(_INSTANCE)?\(')" \
	"$(ltt list "$tor" | grep -c 'tor_[a-z]*:[a-z]')"

no_network='unshare --net'
[ "$(id -u)" -eq 0 ] || no_network="$no_network --map-current-user"
# shellcheck disable=SC2086 # lists
check "its tests pass under LTTng" \
	"$LTT_SRC/selftests/lttng-record.sh" -e 'tor_*' real.trace $no_network "$reference" $suites
check "its tests pass under ltt record" \
	env KERNEL=debian-6.1 GUEST_ENV="TOR_TEST_RNG_SEED=$TOR_TEST_RNG_SEED" \
	"$LTT_SRC/selftests/qemu/boot.sh" \
	"TMPDIR=/tmp ltt record --mode block --wait 10 -o ours.trace -- '$tor' $suites"

tor_events real.trace >real
tor_events ours.trace >ours
tap_note "$(counts ours; wc -l ours)"
check "there are over 10,000 events" test "$(wc -l <real)" -gt 10000
check "of at least 10 kinds" test "$(counts real | wc -l)" -ge 10
check_eq "each kind has the count that LTTng has" "$(counts real)" "$(counts ours)"
check_eq "the order and the values are LTTng's too" "" "$(diff real ours | head)"
tap_done
