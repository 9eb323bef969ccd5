#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# A clean Debian 12 system in a folder. Needs root.
#
#   root.sh fetch                  print the cached one's folder, which is not to be changed
#   root.sh run FOLDER COMMAND...  run COMMAND in a copy of it, with no network

# shellcheck source=selftests/qemu/lib.sh
. "$(dirname "$0")/../qemu/lib.sh"

# The cloud kernel is the smallest. It boots with no initramfs, but its package wants one.
readonly PACKAGES=(systemd-sysv udev tiny-initramfs linux-{image,headers}-cloud-amd64 dkms
	gcc libc6-dev pkg-config libelf1 libbabeltrace2-0 liblttng-ust-common1 libseccomp2 openssl
	python3 sudo)

# Whatever a package's scripts try, they cannot load or unload this machine's
# modules, signal its processes, or leave a mount behind.
confined()
{
	unshare --mount --pid --fork --kill-child setpriv --bounding-set -sys_module \
		--inh-caps -sys_module "$@"
}

# inside FOLDER COMMAND...
inside()
{
	confined env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
		${http_proxy:+"http_proxy=$http_proxy"} \
		chroot "$1" sh -c 'mount -t proc -o ro proc /proc && exec "$@"' sh "${@:2}"
}

fill_root()
{
	local root=$1/root mirror

	mirror=$(mirror_of '')
	[ -n "$mirror" ] || die "apt's sources name no Debian mirror"
	say "installing Debian 12 into $root (about three minutes)"
	mkdir -p "$root/etc/dpkg/dpkg.cfg.d"
	echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/no-sync"
	logged "$1/log" confined debootstrap --variant=minbase bookworm "$root" "$mirror"
	cp /etc/hosts "$root/etc/"
	logged "$1/log" inside "$root" apt-get -q update
	logged "$1/log" inside "$root" apt-get -q install -y --no-install-recommends "${PACKAGES[@]}"
	inside "$root" sh -c 'apt-get clean && rm -r /var/lib/apt/lists/*'
}

case ${1-} in
fetch)
	cache=$(cached "debian/root-$(digest <<<"${PACKAGES[*]}")" fill_root)
	echo "$cache/root"
	;;
run)
	inside "$2" unshare --net "${@:3}"
	;;
*)
	die "usage: $0 fetch | run FOLDER COMMAND..."
	;;
esac
