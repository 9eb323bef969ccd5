#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: need-packages.sh PACKAGE...
#
# Installs those of the Debian packages that are missing. Without apt, lists them.
set -euo pipefail

if ! command -v apt-get >/dev/null; then
	echo "ltt: no apt here. This needs your system's equivalents of: $*" >&2
	exit 0
fi

installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
mapfile -t missing < <(printf '%s\n' "$@" | sort -u | grep -vxF -f <(echo "$installed") -e '')
[ ${#missing[@]} -gt 0 ] || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600 -o Acquire::Retries=3)
if [ "$(id -u)" -ne 0 ]; then
	if ! command -v sudo >/dev/null; then
		echo "ltt: as root, run: apt-get install ${missing[*]}" >&2
		exit 1
	fi
	apt=(sudo "${apt[@]}")
fi

echo "ltt: installing ${missing[*]}" >&2
# apt gives up at once on a mirror's errors, and on lists that another apt has locked.
for pause in 10 30 ''; do
	# A source that is down need not be one that we use.
	"${apt[@]}" -q update >&2 || true
	! "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 || exit 0
	[ -n "$pause" ] || exit 1
	echo "ltt: apt failed; trying again in $pause s" >&2
	sleep "$pause"
done
