#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# From a clone to a prefix, by the getting-started page. With the clone gone,
# that page's and the README's examples work.

# shellcheck source=selftests/install/lib.sh
. "$LTT_SRC/selftests/install/lib.sh"

home=$PWD/home
mkdir "$home"

# as_user SCRIPT: with no ltt in reach but the installed one
as_user()
{
	env -i HOME="$home" PATH=/usr/bin:/bin CFLAGS=-O0 sh -c ". '$home/profile'; $1"
}

touch "$home/profile"
check 'the source clones' clone_source checkout
check 'it installs' as_user "cd checkout; $(section 'Installing from source')
	export -p | grep PATH= >'$home/profile'"
rm -rf checkout
check_eq 'the installed ltt is on the path' "$home/.local/bin/ltt" "$(as_user 'command -v ltt')"
check_eq 'no installed text names the checkout' '' "$(grep -rlIF "$PWD/checkout" "$home")"
check_eq 'no installed link dangles' '' "$(find "$home" -xtype l)"

readme >readme.sh
first_trace >first.sh
# On one CPU QEMU has none of the faults for which run.sh boots a row again.
KERNEL=debian-6.1 CPUS=1 "$LTT_SRC/selftests/qemu/boot.sh" \
	". '$home/profile'; sh readme.sh; echo \$? >readme.status; sh first.sh; echo \$? >first.status" >&2
check_eq "the README's example gives the events that it shows" 0 "$(cat readme.status)"
check_eq 'the first trace has its events' 0 "$(cat first.status)"
check_match 'the examples load the installed library' "=> $home/.local/lib/libltt-user.so.1" \
	"$(ldd hello)"

check 'the CMake example builds' as_user "$(section 'With CMake')"
check_match 'its program has the events' '^jobs:started' "$(as_user 'out/jobs && ltt list out/jobs')"

mv "$home/.local" 'moved prefix'
sed -i 's/ltt::user/&_static/' CMakeLists.txt
check 'CMake finds the static library, in a prefix that has moved' \
	as_user "cmake -B static -DCMAKE_PREFIX_PATH='$PWD/moved prefix' && cmake --build static"
check_empty 'that program runs' sh -c 'static/jobs 2>&1'
check_lacks 'with no library of ours' libltt ldd static/jobs
sed -i 's/ltt-user 1.0/ltt-user 999/' CMakeLists.txt
check_match 'CMake refuses a release that is too old' 'requested version "999"' \
	"$(as_user 'cmake -B static' 2>&1 | xargs -d '\n' | tr -s ' ')"

untested=$(awk '/^=+$/ { title = last } /^\.\. test: skip/ { skip = NR }
	/code-block:: console/ && skip != NR - 1 { print title } { last = $0 }' "$PAGE" |
	while read -r title; do
		grep -qF "section '$title'" "$LTT_SRC"/selftests/install/*.sh || echo "$title"
	done)
check_eq "some test runs each section of the page's commands" '' "$untested"
tap_done
