# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# What the scripts of the QEMU harness share: messages, the cache and the kernel matrix.
set -euo pipefail
shopt -s inherit_errexit

LTT_SRC=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
LTT_BUILD=$(realpath -m "${LTT_BUILD:-$LTT_SRC/build}")
export LTT_SRC LTT_BUILD PATH=$PATH:/usr/sbin:/sbin
HARNESS=$LTT_SRC/selftests/qemu
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/ltt

# shellcheck source=selftests/qemu/reports.sh
. "$HARNESS/reports.sh"

say()
{
	echo "ltt: $*" >&2
}

die()
{
	say "$@"
	exit 1
}

# A make that takes no variable from the one that runs us
fresh_make()
{
	env -u MAKEFLAGS -u MFLAGS -u MAKELEVEL -u O -u KDIR -u ARCH -u CROSS_COMPILE -u CC -u CFLAGS \
		-u LDFLAGS -u WERROR make -j"$(nproc)" "$@"
}

# logged LOG COMMAND...: be quiet unless COMMAND fails
logged()
{
	"${@:2}" >"$1" 2>&1 && return
	tail -n 40 "$1" >&2
	die "failed: ${*:2} (the whole log is $1)"
}

digest()
{
	sha256sum | cut -c1-16
}

# locked PATH COMMAND...: several checkouts may use the cache at once
locked()
(
	mkdir -p "${1%/*}"
	exec {lock}>"$1.lock"
	flock -n $lock || { say "waiting for another run that is making $1" && flock $lock; }
	"${@:2}"
)

# cached NAME COMMAND...: print the path of a folder in the cache. If it is missing,
# `COMMAND... FOLDER` fills it first. A folder appears whole, and never changes afterwards.
cached()
{
	local dir=$CACHE/$1

	[ -d "$dir" ] || locked "$dir" cache_fill "$dir" "${@:2}" >&2
	echo "$dir"
}

cache_fill()
{
	[ ! -d "$1" ] || return 0
	rm -rf "$1.part"
	mkdir "$1.part"
	"${@:2}" "$1.part"
	mv "$1.part" "$1"
}

# With a thread for each CPU, QEMU 7.2 has faults that are not the guest's. It may go on running
# an int3 that the kernel put in its code for a moment, and it now and then crashes, which boot.sh
# notes in the console's file.
QEMU_BUGS=' int3: 0000 \[#1\]|^QEMU crashed$'

# emulation_failed CONSOLE [PATTERN]: it shows one of QEMU's bugs, or PATTERN. If the kernel had
# reported a fault before that, the fault is ours, and another try must not hide it.
emulation_failed()
{
	local faults=$QEMU_BUGS${2:+|$2} first

	first=$(grep -asE -m 1 "$faults|$KERNEL_REPORTS" "$1") && grep -qaE "$faults" <<<"$first"
}

# mirror_of SUFFIX: where this machine gets its own release from
mirror_of()
{
	local release

	release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)$1
	# shellcheck disable=SC2016 # the variables are apt's
	apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $release" \
		'Component: main' 'Created-By: Packages' | sed -n 1p
}

rows()
{
	basename -s .config "$HARNESS"/kernels/*.config
}

# row_files ROW: its file, then all that this includes
row_files()
{
	local file=$HARNESS/kernels/$1.config names name

	[ -f "$file" ] || die "no kernel named '$1'. There are: $(rows | xargs)"
	echo "$file"
	read -ra names <<<"$(sed -n 's/^# include: //p' "$file")"
	for name in "${names[@]}"; do
		row_files "$name"
	done
}

# row_get ROW KEY [DEFAULT]: the value on the first '# KEY: value' line
row_get()
{
	local files value

	files=$(row_files "$1")
	value=$(xargs -d '\n' sed -n "s/^# $2: //p" <<<"$files" | sed -n 1p)
	echo "${value:-${3-}}"
}
